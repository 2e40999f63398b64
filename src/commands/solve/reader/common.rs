//! A short cut for the lines that large files are made of. It reads them as the long way does.

use super::piece::{Block, Label, NARROWEST, Piece, Row};
use super::symbol::Symbol;
use super::text::LONGEST_NUMBER;

/// Puts the line's pieces in `out` and says so, unless it needs more care.
pub fn read(line: usize, text: &str, out: &mut Vec<Piece>) -> bool {
    let bare = text.as_bytes().trim_ascii();
    // A tab at either end may be an empty cell.
    if bare.len() < text.len() && text.contains('\t') {
        return false;
    }
    let piece = match bare {
        [] => Some(Piece::Blank),
        [b'[', inside @ .., b']'] | [b'[', inside @ .., b']', b','] => {
            let Some(row) = row(line, inside).filter(|row| !is_drawn(row, inside)) else {
                return false;
            };
            out.extend([Piece::Open, Piece::Row(row)]);
            Some(Piece::Close)
        }
        [b'|', inside @ .., b'|'] => spaced(line, inside, b'|').map(Piece::Row),
        _ => slashed(line, bare)
            .map(Piece::Block)
            .or_else(|| match row(line, bare) {
                Some(row) => (!is_drawn(&row, text.as_bytes())).then_some(Piece::Row(row)),
                None => is_prose(bare).then(|| Piece::Prose(text.into())),
            }),
    };
    piece.map(|piece| out.push(piece)).is_some()
}

/// Whether its spaces may be dark cells.
fn is_drawn(row: &Row, text: &[u8]) -> bool {
    !matches!(row.cells[0].ascii(), Some('0' | '1' | '.' | '-'))
        && row.is_all(row.cells[0])
        && text.contains(&b' ')
}

/// Cells in no more than two of the usual symbols, both digits or neither.
struct Cells {
    all: Vec<Symbol>,
    pair: [u8; 2],
}

impl Cells {
    fn new(room: usize) -> Self {
        Self {
            all: Vec::with_capacity(room),
            pair: [0; 2],
        }
    }

    #[inline(always)]
    fn add(&mut self, byte: u8) -> Option<()> {
        if byte != self.pair[0] && byte != self.pair[1] {
            let is_digit = matches!(byte, b'0' | b'1');
            let is_cell =
                is_digit || matches!(byte, b'#' | b'.' | b'x' | b'X' | b'o' | b'O' | b'-' | b'*');
            match self.pair {
                [0, _] if is_cell => self.pair[0] = byte,
                [other, 0] if is_cell && other.is_ascii_digit() == is_digit => self.pair[1] = byte,
                _ => return None,
            }
        }
        self.all.push(Symbol::of(byte as char));
        Some(())
    }
}

fn slashed(line: usize, text: &[u8]) -> Option<Block> {
    let width = text
        .iter()
        .position(|&byte| byte == b'/')
        .filter(|&width| width >= NARROWEST)?;
    let mut cells = Cells::new(text.len());
    for part in text.split(|&byte| byte == b'/') {
        if part.len() != width {
            return None;
        }
        for &byte in part {
            cells.add(byte)?;
        }
    }
    Some(Block::new(line, width, cells.all))
}

fn row(line: usize, text: &[u8]) -> Option<Row> {
    let (text, has_comma) = text
        .strip_suffix(b",")
        .map_or((text, false), |text| (text, true));
    let is_delimiter = |byte: &&u8| matches!(byte, b',' | b';' | b'\t' | b' ');
    let Some(&delimiter) = text.iter().find(is_delimiter) else {
        return packed(line, unquoted(text));
    };
    let mut row = spaced(line, text, delimiter)?;
    row.has_spare = has_comma;
    (!has_comma || delimiter == b',').then_some(row)
}

fn unquoted(text: &[u8]) -> &[u8] {
    match text {
        [b'"', inside @ .., b'"'] => inside,
        _ => text,
    }
}

fn packed(line: usize, text: &[u8]) -> Option<Row> {
    let mut cells = Cells::new(text.len());
    for &byte in text {
        cells.add(byte)?;
    }
    let mut row = Row::new(line, cells.all);
    if cells.pair[0] == b'1' && text.len() <= LONGEST_NUMBER {
        let number = text
            .iter()
            .fold(0, |all, digit| 10 * all + usize::from(digit - b'0'));
        row.numbers = Some((number, None));
    }
    (row.width() >= NARROWEST).then_some(row)
}

fn spaced(line: usize, text: &[u8], delimiter: u8) -> Option<Row> {
    let mut cells = Cells::new(text.len() / 2 + 1);
    let mut ordinals = [None; 2];
    for mut field in text.split(|&byte| byte == delimiter) {
        while let [b' ', rest @ ..] | [rest @ .., b' '] = field {
            field = rest;
        }
        let (cell, is_whole) = match unquoted(field) {
            [] if field.is_empty() && delimiter == b' ' => continue,
            &[cell] => (cell, true),
            &[cell @ (b'0' | b'1'), b'.', ref rest @ ..] => {
                let zeros = rest.strip_suffix(b"e+00").unwrap_or(rest);
                zeros
                    .iter()
                    .all(|&digit| digit == b'0')
                    .then_some((cell, rest.is_empty()))?
            }
            _ => return None,
        };
        ordinals[1] = (is_whole && cell.is_ascii_digit()).then(|| cell - b'0');
        if cells.all.is_empty() {
            ordinals[0] = ordinals[1];
        }
        cells.add(cell)?;
    }
    let label = |ordinal: u8| Label {
        ordinal: ordinal.into(),
        width: 1,
    };
    let mut row = Row::new(line, cells.all);
    (row.is_spaced, row.labels) = (true, [ordinals[0].map(label), ordinals[1].map(label)]);
    (row.width() >= NARROWEST).then_some(row)
}

/// Whether it is a few different words, of which too few could be cells to make a row.
fn is_prose(text: &[u8]) -> bool {
    let mut words = heapless::Vec::<&[u8], 12>::new();
    let (mut short, mut long) = (0, 0);
    for word in text
        .split(|byte| matches!(byte, b' ' | b','))
        .filter(|word| !word.is_empty())
    {
        let bare = word.strip_suffix(b":").unwrap_or(word);
        let number = bare.strip_prefix(b"#").unwrap_or(bare);
        if number.iter().all(u8::is_ascii_digit) {
            let is_cells = number.len() >= NARROWEST && number.iter().all(|&digit| digit <= b'2');
            if is_cells || number.len() > LONGEST_NUMBER {
                return false;
            }
            short += number.len().clamp(1, 2);
        } else if bare.iter().all(u8::is_ascii_alphabetic) {
            let letters = bare
                .iter()
                .fold(0u32, |set, letter| set | 1 << (letter & 31));
            match letters.count_ones() {
                ..3 if bare.len() >= NARROWEST => return false,
                ..3 => short += 1,
                3 => {}
                _ => long += 1,
            }
        } else {
            return false;
        }
        if words.contains(&word) || words.push(word).is_err() {
            return false;
        }
    }
    words.len() > 1
        && long > 0
        && short <= NARROWEST
        && !words
            .windows(2)
            .any(|pair| pair[0].len() < NARROWEST && pair[1].len() < NARROWEST)
}
