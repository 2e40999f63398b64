//! Cuts a line at its brackets, and leaves out the subscripts, prompts and frames.

use anyhow::Result;

use super::common;
use super::field::is_integer;
use super::line::Context;
use super::piece::{NARROWEST, PRESSES, Piece};
use super::symbol::Symbol;
use super::text;
use super::tidy::{dot_spaces, tidy, unbox_cells};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

pub struct Source {
    /// The width and the height that `--board` gives.
    size: Option<(usize, usize)>,
    /// Whether the line above was one row, with bars.
    is_in_table: bool,
    /// How deep it is in the list of taps of an answer of our own.
    depth_in_taps: usize,
}

impl Source {
    pub fn new(size: Option<(usize, usize)>) -> Self {
        Self {
            size,
            is_in_table: false,
            depth_in_taps: 0,
        }
    }

    /// Puts the pieces of a line in `out`, which is empty.
    pub fn read(&mut self, line: usize, text: &str, out: &mut Vec<Piece>) -> Result<()> {
        let was_in_table = std::mem::take(&mut self.is_in_table);
        if self.depth_in_taps == 0 && common::read(line, text, out) {
            self.is_in_table = text.trim_end().ends_with('|');
            return Ok(());
        }
        let text = tidy(text);
        let dotted = dot_spaces(&text);
        out.extend(
            dotted
                .is_some()
                .then_some(Piece::Guess("took spaces between quotes for dark cells")),
        );
        let text = dotted
            .or_else(|| unbox_cells(&text))
            .map_or(text, Into::into);
        if is_under_heading(&text, was_in_table) {
            return Ok(());
        }
        if is_frame(&text) {
            out.push(Piece::Blank);
            return Ok(());
        }
        if is_ruler(&text) {
            out.push(Piece::Heading);
            return Ok(());
        }
        if let Some(numbers) = text::numbers(&text).filter(|_| text.contains(is_high_digit)) {
            out.push(Piece::Numbers(numbers));
            return Ok(());
        }
        let has_words = text::has_words(&text);
        let context = Context {
            line,
            size: self.size,
            has_words,
            is_answer: has_words && text::is_answer(&text),
        };
        let mut rest = without_margins(&text);
        if let Some((answer, _)) = rest.split_once("  taps (") {
            rest = answer;
            out.push(PRESSES);
        }
        self.cut(&context, rest, out)?;

        // Pairs such as `(1,2) (3,4)` are places, not rows.
        let is_pair = |piece: &Piece| matches!(piece, Piece::Row(row) if row.width() < NARROWEST && row.numbers.is_some());
        let is_place = |piece: &Piece| {
            is_pair(piece) && matches!(piece, Piece::Row(row) if row.text().contains(is_high_digit))
        };
        if out.iter().any(is_place)
            && out
                .iter()
                .all(|piece| is_pair(piece) || !matches!(piece, Piece::Row(_)))
        {
            out.retain(|piece| !is_pair(piece));
            out.push(Piece::Aside(text.to_string()));
        }
        self.is_in_table = text.contains('|')
            && matches!(out[..], [Piece::Row(_) | Piece::Aside(_) | Piece::Heading]);
        if text.contains('|') && text.contains("---") && out.iter().any(is_dashes) {
            out.push(Piece::Guess(
                "took dashes between bars for a dark board, not for a table's rule",
            ));
        }
        if !out
            .iter()
            .any(|piece| matches!(piece, Piece::Row(_) | Piece::Block(_)))
        {
            let count = out.len();
            out.retain(|piece| !matches!(piece, Piece::Aside(_)));
            if out.len() < count && !out.iter().any(|piece| matches!(piece, Piece::Guess(_))) {
                out.push(Piece::Title(text.into_owned()));
            } else if out.is_empty() {
                out.push(Piece::Blank);
            }
        }
        Ok(())
    }

    fn cut(&mut self, context: &Context, mut rest: &str, out: &mut Vec<Piece>) -> Result<()> {
        let mut before = None;
        loop {
            let end = rest.find(|c| OPENING.contains(&c) || CLOSING.contains(&c));
            let (part, tail) = rest.split_at(end.unwrap_or(rest.len()));
            let bracket = tail.chars().next();
            let opens = bracket.is_some_and(|c| OPENING.contains(&c));
            if self.depth_in_taps > 0 {
                self.depth_in_taps += usize::from(opens);
                self.depth_in_taps -= usize::from(!opens && bracket.is_some());
            } else if opens && part.trim_end().ends_with("\"taps\":") {
                context.read(part, out)?;
                out.push(PRESSES);
                self.depth_in_taps = 1;
            } else {
                let follows_close = before.is_some_and(|c| CLOSING.contains(&c));
                match opens || follows_close {
                    true => read_between(context, part, opens, out)?,
                    false => context.read(part, out)?,
                }
                let is_attached = part.ends_with(char::is_alphanumeric)
                    || part.is_empty() && before == Some('\0');
                if let Some(after) = subscript(tail, is_attached) {
                    out.extend(tail.starts_with("[,").then_some(Piece::Heading));
                    (rest, before) = (after, Some('\0'));
                    continue;
                }
                out.extend(bracket.map(|_| if opens { Piece::Open } else { Piece::Close }));
            }
            if bracket.is_none() {
                return Ok(());
            }
            (rest, before) = (&tail[1..], bracket);
        }
    }
}

fn is_dashes(piece: &Piece) -> bool {
    matches!(piece, Piece::Block(block) if block.cells.iter().all(|&cell| cell == Symbol::of('-')))
}

fn is_high_digit(character: char) -> bool {
    matches!(character, '3'..='9')
}

/// Reads text that has a bracket's back turned to it: mostly a comma, a name or a bullet.
fn read_between(context: &Context, part: &str, opens: bool, out: &mut Vec<Piece>) -> Result<()> {
    if part.chars().all(|c| ",; \t".contains(c)) {
        return Ok(());
    }
    let start = out.len();
    context.read(part, out)?;
    if let [Piece::Row(row)] = &out[start..]
        && (row.width() < NARROWEST || opens && row.width() == NARROWEST && part.trim() == "...")
    {
        out[start] = Piece::Aside(part.into());
    }
    Ok(())
}

/// What follows the subscript that `text` begins with, if it does: `b[5][5]`, `[1,]`, `In [2]:`.
fn subscript(text: &str, is_attached: bool) -> Option<&str> {
    let inside = text.strip_prefix(['[', '('])?;
    let end = inside
        .bytes()
        .take(12)
        .position(|c| b"[]{}()".contains(&c))?;
    let (inside, after) = (&inside[..end], inside[end..].strip_prefix([']', ')'])?);
    let is_square = text.starts_with('[');
    let is_subscript = match inside.split_once(',') {
        Some(("", number) | (number, "")) => is_square && is_integer(number.trim()),
        Some((_, second)) => is_attached && is_square && !second.contains(','),
        None if is_attached && is_square => inside.len() <= 3 && !inside.contains(' '),
        None => {
            let next = after.trim_start().chars().next();
            inside.len() < NARROWEST
                && is_integer(inside)
                && next.is_some_and(|c| !",;[]{}()".contains(c))
        }
    };
    is_subscript.then_some(after)
}

/// Without a prompt, the marks of a quotation or a number such as `1)`, and without whatever joins
/// a string to the next line's.
fn without_margins(text: &str) -> &str {
    let mut text = text;
    let bare = text.trim_start_matches([' ', '>']);
    if text[..text.len() - bare.len()].contains("> ") {
        text = bare;
    }
    if let Some((number, rest)) = bare.split_once(") ")
        && (is_integer(number) || number.len() == 1 && number.starts_with(char::is_alphabetic))
        && rest.contains(|c| !",; ".contains(c) && !CLOSING.contains(&c))
    {
        text = rest;
    }
    let joined = text.trim_end().strip_suffix(['+', '\\']).map(str::trim_end);
    text = joined
        .filter(|text| text.ends_with(['"', '\'', ';']))
        .unwrap_or(text);
    let joined = text.trim_start().strip_prefix('+').map(str::trim_start);
    joined
        .filter(|text| text.starts_with(['"', '\'']))
        .unwrap_or(text)
}

/// Whether it is Markdown's `|---|---|`. Without a frame or a row above, that may be a dark board.
fn is_under_heading(text: &str, is_in_table: bool) -> bool {
    let text = text.trim();
    (is_in_table || text.starts_with('|'))
        && text.chars().all(|c| "-=+|: \t".contains(c))
        && (text.trim_matches('|').contains('|') || text.contains("---+---"))
        && ["--", ":-", "-:", "=="]
            .iter()
            .any(|rule| text.contains(rule))
        && (!text.contains('+') || text.contains("---+---"))
}

/// Whether it numbers columns that have no spaces between them.
fn is_ruler(text: &str) -> bool {
    let text = text.trim();
    let counts_up = |pair: &[u8]| (pair[0] - b'0' + 1) % 10 == pair[1] - b'0';
    is_integer(text)
        && text.starts_with(['0', '1'])
        && text.contains('3')
        && text.as_bytes().windows(2).all(counts_up)
}

fn is_frame(text: &str) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    text.contains(is_drawn) && text.chars().all(|c| is_drawn(c) || "|+ \t".contains(c))
}
