//! What stands for a cell, and how bright it looks.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};

/// A character, a number or a word, in UTF-8. The end of a long word gives way to its hash.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symbol(u128);

/// Of two symbols the brighter is lit. That is certain only of `Dark` with `Lit`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Dark,
    Dim,
    Either,
    Bright,
    Lit,
}

const RED: [&str; 5] = ["1", "r", "red", "🟥", "🔴"];
const GREEN: [&str; 5] = ["2", "g", "green", "🟩", "🟢"];

fn shade(text: &str) -> Option<Shade> {
    Some(match text {
        "" | "." | "0" | "-" | "_" | "·" | "⋅" | "—" | "f" | "F" | "n" | "N" | "off" | "false"
        | "no" | "dark" | "unlit" => Shade::Dark,
        "-1" | "⬛" | "⚫" | "□" | "○" | "◯" | "◻" | "▫" | "░" | "☐" | "☆" | "◇" | "❌" | "✗"
        | "🌑" | "black" | "dead" | "empty" | "out" => Shade::Dim,
        "o" | "O" | "⬜" | "⚪" | "white" => Shade::Either,
        "■" | "●" | "◼" | "▪" | "█" | "▓" | "•" | "◆" | "★" | "☒" | "☑" | "✓" | "✔" | "✅"
        | "×" | "🟥" | "🔴" | "🟩" | "🟢" | "🟦" | "🔵" | "🟧" | "🟠" | "🟪" | "🟣" | "🌕"
        | "⭐" | "red" | "green" | "yellow" | "alive" | "light" => Shade::Bright,
        "#" | "1" | "x" | "X" | "*" | "@" | "+" | "t" | "T" | "y" | "Y" | "💡" | "🟨" | "🟡"
        | "on" | "true" | "yes" | "lit" | "bulb" => Shade::Lit,
        _ if text.starts_with("black_") => Shade::Dim,
        _ => return None,
    })
}

/// Whether a string of such characters is cells even in the midst of prose.
pub fn is_cell(character: char) -> bool {
    match character {
        '#' | '.' | '0' | '1' | '2' | '-' | '*' | 'x' | 'X' | 'o' | 'O' | '_' | '+' | '@' => true,
        '\0'..='\x7f' => false,
        _ => shade(character.encode_utf8(&mut [0; 4])).is_some(),
    }
}

impl Symbol {
    /// A field with nothing in it.
    pub const EMPTY: Self = Self(0);

    pub fn of(character: char) -> Self {
        if character.is_ascii() {
            return Self(character as u128);
        }
        let mut bytes = [0; 16];
        character.encode_utf8(&mut bytes);
        Self(u128::from_le_bytes(bytes))
    }

    /// A word is the same in either case.
    pub fn word(word: &str) -> Self {
        let mut text = word.to_lowercase();
        if text.len() > 16 {
            let mut hasher = DefaultHasher::new();
            text.hash(&mut hasher);
            text.truncate(text.floor_char_boundary(10));
            text += &format!("~{:05x}", hasher.finish() >> 44);
        }
        let mut bytes = [0; 16];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self(u128::from_le_bytes(bytes))
    }

    /// The symbol that `text` is as a whole, if that is plain: one character, a number written as
    /// a program writes them, or a word for on or off.
    pub fn whole(text: &str) -> Option<Self> {
        let mut characters = text.chars();
        let first = characters.next()?;
        if characters.next().is_none() {
            return Some(Self::of(first));
        }
        if first.is_ascii_alphabetic() && !text.chars().all(is_cell) {
            // As in `Cell::On`, `State.OFF` and `np.True_`.
            let name = text.rsplit([':', '.']).next()?.trim_end_matches('_');
            let word = (name.len() > 1).then(|| Self::word(name))?;
            return word.shade().map(|_| word);
        }
        match text {
            "-1" | "-1." | "-1.0" => return Some(Self::word("-1")),
            "+1" | "#t" | ".true." => return Some(Self::of('1')),
            "#f" | ".false." | "-0.0" => return Some(Self::of('0')),
            _ => {}
        }
        let rest = text.strip_prefix(['0', '1', '2'])?;
        let rest = match rest.strip_prefix('.') {
            Some(fraction) => fraction.trim_start_matches('0'),
            None => rest,
        };
        let endings = ["", "e+00", "E+00", "f", "L", "u", "u8", "i8", "i32", "u32"];
        endings.contains(&rest).then(|| Self::of(first))
    }

    /// Parses `--lit`.
    pub fn given(text: &str) -> Result<Self> {
        let text = super::tidy::tidy(text);
        let text = text.trim();
        ensure!(!text.is_empty(), "give the symbol of a lit cell, such as O");
        let name = text
            .strip_prefix(':')
            .and_then(|rest| rest.strip_suffix(':'));
        Ok(Self::any(name.unwrap_or(text)))
    }

    pub fn any(text: &str) -> Self {
        Self::whole(text).unwrap_or_else(|| Self::word(text))
    }

    pub fn with_text<T>(self, take: impl FnOnce(&str) -> T) -> T {
        let bytes = self.0.to_le_bytes();
        let length = 16 - self.0.leading_zeros() as usize / 8;
        take(str::from_utf8(&bytes[..length]).unwrap_or_default())
    }

    /// `None` for a symbol that has no usual meaning.
    pub fn shade(self) -> Option<Shade> {
        match self.ascii() {
            Some('.' | '0') => Some(Shade::Dark),
            Some('#' | '1') => Some(Shade::Lit),
            _ => self.with_text(shade),
        }
    }

    /// Its colour of three.
    pub fn colour(self) -> Option<u8> {
        self.folded().with_text(|text| match text {
            _ if RED.contains(&text) => Some(1),
            _ if GREEN.contains(&text) => Some(2),
            "o" | "⬜" | "⚪" => Some(0),
            _ => (shade(text)? <= Shade::Dim && text != "-1").then_some(0),
        })
    }

    pub fn ascii(self) -> Option<char> {
        (self.0 < 128).then_some(self.0 as u8 as char)
    }

    pub fn folded(self) -> Self {
        self.ascii()
            .map_or(self, |c| Self::of(c.to_ascii_lowercase()))
    }

    pub fn number(self) -> Option<u32> {
        match self.ascii() {
            Some(character) => character.to_digit(10),
            None => self.with_text(|text| text.parse().ok()),
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::EMPTY => out.write_str("an empty cell"),
            _ => self.with_text(|text| write!(out, "'{text}'")),
        }
    }
}

/// The different symbols among some, in order of appearance. More than a few are not counted.
pub type Alphabet = heapless::Vec<Symbol, 8>;

pub fn alphabet<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> Alphabet {
    let mut found = Alphabet::new();
    for symbol in symbols {
        if !found.contains(symbol) && found.push(*symbol).is_err() {
            break;
        }
    }
    found
}
