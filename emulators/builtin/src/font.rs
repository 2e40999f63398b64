//! The standard and bold fonts: our own shapes, with the advances of Palm's, so that text breaks
//! and centres at the same pixels as on a real device.

use std::sync::LazyLock;

use device::{Font, Glyph};
use palm_api::Os;
use palm_db::ui::advances;

pub const LINE: i32 = 11;
const TAB: i32 = 20;

/// Palm's Latin encoding is Latin-1 but for these.
const PUNCTUATION: [(u8, char); 8] = [
    (0x85, '…'),
    (0x91, '‘'),
    (0x92, '’'),
    (0x93, '“'),
    (0x94, '”'),
    (0x95, '•'),
    (0x96, '–'),
    (0x97, '—'),
];

pub fn encode(text: &str) -> Vec<u8> {
    let code = |c| match PUNCTUATION.iter().find(|&&(_, known)| known == c) {
        Some(&(code, _)) => code,
        None => u8::try_from(c).unwrap_or(0x7F),
    };
    text.chars().map(code).collect()
}

pub fn decode(text: &[u8]) -> String {
    let character = |&code: &u8| match PUNCTUATION.iter().find(|&&(known, _)| known == code) {
        Some(&(_, mark)) => mark,
        None => code.into(),
    };
    text.iter().map(character).collect()
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The character, if the font draws it as itself.
    character: Option<char>,
    pub advance: i32,
    /// Bit 0 is the leftmost pixel.
    pub rows: [u32; LINE as usize],
}

pub struct Face([Shape; 256]);

pub fn face(font: Font) -> &'static Face {
    static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
        [
            Face::parse(include_str!("../fonts/standard.txt"), advances::STANDARD),
            Face::parse(include_str!("../fonts/bold.txt"), advances::BOLD),
        ]
    });
    &FACES[font as usize]
}

impl Face {
    fn parse(art: &str, advances: [u8; 256]) -> Self {
        let mut shapes = [Shape::default(); 256];
        for (code, advance) in advances.into_iter().enumerate() {
            let shape = &mut shapes[code];
            shape.advance = advance.into();
            if !matches!(code, 0x09 | 0x19 | 0x20 | 0xA0) {
                // A hollow box, unless a strip draws it.
                let right = 1 << (shape.advance - 2);
                shape.rows[2..9].fill(right | 1);
                (shape.rows[2], shape.rows[8]) = (2 * right - 1, 2 * right - 1);
            }
        }
        shapes[usize::from(b' ')].character = Some(' ');
        for strip in art.split("\n\n").skip(1) {
            let lines: Vec<Vec<&str>> = strip
                .lines()
                .map(|l| l.split_whitespace().collect())
                .collect();
            for (column, name) in lines[0].iter().enumerate() {
                let shape = &mut shapes[usize::from(encode(name)[0])];
                shape.character = name.chars().next();
                for (row, line) in shape.rows.iter_mut().zip(&lines[1..]) {
                    assert_eq!(
                        line[column].len() as i32,
                        shape.advance - 1,
                        "the width of {name}"
                    );
                    *row = line[column]
                        .bytes()
                        .rev()
                        .fold(0, |row, dot| row << 1 | u32::from(dot == b'#'));
                }
            }
        }
        Self(shapes)
    }

    pub fn shape(&self, code: u8) -> &Shape {
        &self.0[usize::from(code)]
    }

    pub fn width(&self, text: &[u8]) -> i32 {
        text.iter().map(|&code| self.shape(code).advance).sum()
    }

    /// The length of the first line of `text`, with the blanks or the line feed that end it.
    /// Palm OS 4 began to break after hyphens, and to let a word before a blank touch the margin.
    pub fn wrap(&self, text: &[u8], width: i32, os: Os) -> usize {
        let is_blank = |code: &u8| matches!(code, b' ' | b'\t');
        let (mut used, mut last_break, modern) = (0, None, os.0 >= 4);
        for (at, code) in text.iter().enumerate() {
            let advance = if *code == b'\t' {
                TAB - used % TAB
            } else {
                self.shape(*code).advance
            };
            if *code == b'\n' {
                return at + 1;
            } else if used + advance <= width {
                used += advance;
                if is_blank(code) || modern && *code == b'-' {
                    last_break = Some(at + 1);
                }
            } else if is_blank(code)
                && (modern || used < width || last_break.is_none_or(|after| after == at))
            {
                return at + text[at..].iter().take_while(|code| is_blank(code)).count();
            } else {
                return last_break.unwrap_or(at);
            }
        }
        text.len()
    }

    /// `text` as a field of this width shows it.
    pub fn lines(&self, mut text: &[u8], width: i32, os: Os) -> Vec<Vec<u8>> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let (line, rest) = text.split_at(self.wrap(text, width, os).max(1));
            lines.push(line.trim_ascii_end().to_vec());
            text = rest;
        }
        lines
    }

    pub fn glyphs(&self, scale: usize) -> Vec<Glyph> {
        let glyph = |shape: &Shape| {
            let width = shape.advance as usize * scale;
            let inked = |at: usize| shape.rows[at / width / scale] >> (at % width / scale) & 1 == 1;
            let ink = (0..width * LINE as usize * scale).map(inked).collect();
            Some(Glyph {
                character: shape.character?,
                width,
                ink,
            })
        };
        self.0.iter().filter_map(glyph).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ascii_character_has_a_shape_of_its_own() {
        let glyphs = [Font::Standard, Font::Bold].map(|font| face(font).glyphs(1));
        for font in &glyphs {
            assert!((' '..='~').all(|c| font.iter().any(|glyph| glyph.character == c)));
        }
        let all: Vec<_> = glyphs
            .iter()
            .flatten()
            .filter(|glyph| glyph.character != ' ')
            .collect();
        for (at, glyph) in all.iter().enumerate() {
            let twin = all[..at].iter().find(|other| other.ink == glyph.ink);
            assert!(twin.is_none(), "{:?} looks like {twin:?}", glyph.character);
        }
    }
}
