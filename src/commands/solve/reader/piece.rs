//! What text is made of, as far as one line can tell.

use super::symbol::{Alphabet, Symbol, alphabet};

/// Fewer cells than this are mostly a number or a part of a title.
pub const NARROWEST: usize = 3;

/// The gap that a title makes, which is wider than any of blank lines.
pub const TITLE: u8 = u8::MAX;

pub enum Piece {
    /// An empty line, or a line of a frame.
    Blank,
    /// A line with no cells.
    Title(String),
    /// Words beside cells.
    Aside(String),
    /// One that plainly hides none.
    Prose(String),
    /// The columns' labels.
    Heading,
    /// A guess, as its note.
    Guess(&'static str),
    Numbers(Numbers),
    Open,
    Close,
    Row(Row),
    /// A whole board on one line.
    Block(Block),
}

/// Stands for the taps in an answer of our own.
pub const PRESSES: Piece = Piece::Guess("passed over an earlier answer, and read only its board");

/// One or two whole numbers on a line of their own: a count, a size, or a board's number.
pub type Numbers = (usize, Option<usize>);

/// Cells whose shape is settled.
pub struct Block {
    pub line: usize,
    pub width: usize,
    pub cells: Vec<Symbol>,
    /// The line of each row, unless they share one.
    lines: Vec<usize>,
}

impl Block {
    pub fn new(line: usize, width: usize, cells: Vec<Symbol>) -> Self {
        Self {
            line,
            width,
            cells,
            lines: Vec::new(),
        }
    }

    pub fn of(rows: &[Row]) -> Self {
        let mut cells = Vec::with_capacity(rows.len() * rows[0].width());
        rows.iter().for_each(|row| cells.extend(&row.cells));
        Self {
            line: rows[0].line,
            width: rows[0].width(),
            cells,
            lines: rows.iter().map(|row| row.line).collect(),
        }
    }

    /// The line where a symbol first comes.
    pub fn line_of(&self, symbol: Symbol) -> usize {
        let at = self.cells.iter().position(|&cell| cell == symbol);
        let row = at.map(|at| at * self.lines.len() / self.cells.len());
        row.and_then(|row| self.lines.get(row))
            .map_or(self.line, |&line| line)
    }

    pub fn with_width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }
}

/// A number or a letter at one end of a row, which is a label if the other rows count on from it.
#[derive(Clone, Copy)]
pub struct Label {
    pub ordinal: i32,
    /// How many of the row's cells it accounts for.
    pub width: u8,
}

/// Symbols that may be a row of a board.
#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<Symbol>,
    /// Blank lines or rules since the last row, or [`TITLE`].
    pub gap: u8,
    /// At its start and at its end.
    pub labels: [Option<Label>; 2],
    /// Whether there are words beside it.
    pub is_dressed: bool,
    /// Whether it is known to be no rule.
    pub is_certain: bool,
    /// Whether its cells stand apart.
    pub is_spaced: bool,
    /// Whether it has brackets of its own.
    pub is_enclosed: bool,
    /// Whether it ends in a delimiter, after which there may be an empty cell.
    pub has_spare: bool,
    /// The width of the equal groups that it is written in, or 0.
    pub group: u8,
    /// What it says if it is not cells.
    pub numbers: Option<Numbers>,
    /// What the line above it says.
    pub stated: Option<Numbers>,
    /// A line beside it that looks like one more row, and the character that spoils that.
    pub doubt: Option<(usize, char)>,
    /// Its text, if that is one symbol and spaces: those may be dark cells.
    pub picture: Option<Box<str>>,
}

impl Row {
    pub fn new(line: usize, cells: Vec<Symbol>) -> Self {
        Self {
            line,
            cells,
            ..Self::default()
        }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn is_all(&self, symbol: Symbol) -> bool {
        self.cells.iter().all(|&cell| cell == symbol)
    }

    /// Whether it could as well be a rule: `-----`, `* * *`, `+---+` or `,,,,`.
    pub fn is_ruled(&self) -> bool {
        let is_line = |cell: &Symbol| matches!(cell.ascii(), Some('-' | '=' | '+'));
        match self.cells[0].ascii() {
            Some('\0') => self.is_all(Symbol::EMPTY),
            _ if self.width() < NARROWEST
                || self.is_enclosed
                || self.is_certain
                || self.group > 0 =>
            {
                false
            }
            Some('#' | '*' | '_' | '~' | '=' | '`') => self.is_all(self.cells[0]),
            Some('-' | '+') => {
                self.cells.iter().all(is_line) && self.cells.last() == self.cells.first()
            }
            _ => false,
        }
    }

    /// Whether it is a rule that is also how some people write a dark row.
    pub fn is_dashes(&self) -> bool {
        matches!(self.cells[0].ascii(), Some('-' | '_' | '\0')) && self.is_all(self.cells[0])
    }

    /// Whether it may count or number the boards: `12`, `1.` or `#1`.
    pub fn is_number(&self) -> bool {
        self.numbers.is_some()
            || match self.cells[..] {
                [digit] => digit.number().is_some(),
                [hash, digit] => hash == Symbol::of('#') && digit.number() > Some(0),
                _ => false,
            }
    }

    pub fn text(&self) -> String {
        let cells = self.cells.iter().take(50);
        cells.map(|cell| cell.with_text(str::to_owned)).collect()
    }
}

pub fn symbols<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Alphabet {
    alphabet(rows.into_iter().flat_map(|row| &row.cells))
}

/// The side of the square that so many cells make, if they are enough to be taken for one.
pub fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side >= NARROWEST && side * side == cells)
}

/// The gap that all of these rows have between them, as when they are double-spaced.
pub fn spacing(rows: &[Row]) -> u8 {
    let least = rows.iter().skip(1).map(|row| row.gap).min();
    least.filter(|&gap| gap < TITLE).unwrap_or(0)
}
