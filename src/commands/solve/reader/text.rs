//! What can be told of text that is not cells.

use super::field::is_integer;
use super::piece::{Numbers, Row, symbols};
use super::symbol::{Symbol, alphabet, is_cell};

/// More digits than this do not count or number boards.
pub const LONGEST_NUMBER: usize = 7;

fn is_filler(character: char) -> bool {
    character.is_whitespace() || ",;|\"'[]{}()/".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_filler).filter(|word| !word.is_empty())
}

/// Whether it has a word that no board is made of.
pub fn has_words(text: &str) -> bool {
    let is_word = |word: &str| {
        let letters = word.chars().filter(|&c| c.is_alphabetic() && !is_cell(c));
        letters.count() > 1 && Symbol::whole(word).is_none()
    };
    words(text).any(is_word)
}

/// Whether it is a line that `solve` prints.
pub fn is_answer(text: &str) -> bool {
    ["  presses ", "  no solution", "\"board\":"]
        .iter()
        .any(|mark| text.contains(mark))
}

fn number(text: &str) -> Option<usize> {
    let is_padded = text.len() > 1 && text.starts_with('0');
    text.parse()
        .ok()
        .filter(|_| is_integer(text) && !is_padded && text.len() <= LONGEST_NUMBER)
}

/// One or two whole numbers and nothing else.
pub fn numbers(text: &str) -> Option<Numbers> {
    let mut parts = text
        .split([' ', '\t', ',', ';', '"'])
        .filter(|part| !part.is_empty());
    let first = number(parts.next()?)?;
    match (parts.next(), parts.next()) {
        (None, _) => Some((first, None)),
        (Some(second), None) => Some((first, Some(number(second)?))),
        _ => None,
    }
}

/// A size that it states, as in `5x6` or `3×3 Matrix{Int64}`.
pub fn size(text: &str) -> Option<Numbers> {
    words(text).find_map(|word| {
        let (one, other) = word.trim_end_matches(':').split_once(['x', '×'])?;
        let sides = (number(one)?, Some(number(other)?));
        (sides.0 > 0 && sides.1 > Some(0)).then_some(sides)
    })
}

/// If it looks like one more of `rows`, mistyped: the first character that is no cell of theirs.
pub fn stranger(text: &str, rows: &[Row]) -> Option<char> {
    let (known, width) = (symbols(rows), rows.last()?.width());
    let is_most = |cells: usize, all: usize| cells >= 2 && 2 * cells >= width && 2 * cells > all;
    let is_known = |word: &&str| {
        let symbol = Symbol::any(word);
        known.contains(&symbol) || known.len() == 1 && symbol.shade().is_some()
    };
    let letters = || text.chars().filter(|&c| !is_filler(c));
    let is_known_letter = |&c: &char| known.contains(&Symbol::of(c));
    if is_most(words(text).filter(is_known).count(), words(text).count()) {
        return words(text).find(|word| !is_known(word))?.chars().next();
    }
    let count = letters().count();
    let is_like =
        count.abs_diff(width) <= 2 && is_most(letters().filter(is_known_letter).count(), count);
    letters().find(|c| !is_known_letter(c)).filter(|_| is_like)
}

/// The titles on the last few lines, which may be a board in symbols too many to be cells.
#[derive(Default)]
pub struct Titles {
    line: usize,
    width: usize,
    /// How many in a row have had that width, and how many have been one word.
    alike: usize,
    words: usize,
}

impl Titles {
    /// Takes one more, and says whether they now make a square, or a list of a square's cells.
    pub fn is_board_with(&mut self, line: usize, text: &str) -> bool {
        let width = text.chars().filter(|&c| !is_filler(c)).count();
        let is_next = line == self.line + 1;
        self.alike = if is_next && width == self.width {
            self.alike + 1
        } else {
            1
        };
        self.words = if words(text).count() == 1 {
            self.words + 1
        } else {
            0
        };
        // Lines of brackets may come between a list's words.
        if line > self.line + 3 || !text.contains([',', '"']) && !is_next {
            self.words = self.words.min(1);
        }
        (self.line, self.width) = (line, width);
        self.alike == width && width >= 3 || self.words == 9
    }
}

/// Whether it might hold a board, or a row, in some form that is not read.
pub fn is_suspect(text: &str) -> bool {
    let width = text.chars().filter(|&c| !is_filler(c)).count();
    if width < 3 {
        return false;
    }
    // Dashes and the like mostly decorate a title.
    let cells = text
        .chars()
        .filter(|&c| is_cell(c) && !"-*_+".contains(c))
        .count();
    let is_assigned = text.contains('=');
    let (mut numbers, mut bits, mut names, mut masks) = (0, 0, 0, 0);
    for token in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|token| !token.is_empty())
    {
        let is_number = token.starts_with(|c: char| c.is_ascii_digit());
        *(if is_number { &mut numbers } else { &mut names }) += 1;
        bits += usize::from(Symbol::whole(token).and_then(Symbol::shade).is_some());
        let is_long =
            token.len() > LONGEST_NUMBER || token.len() >= 5 && (names == 0 || is_assigned);
        masks +=
            usize::from(token.starts_with("0x") || is_number && is_long && !token.contains('x'));
    }
    let words: Vec<Symbol> = words(text).take(100).map(Symbol::word).collect();
    let letters = text.chars().filter(|&c| !is_filler(c));
    let letters: Vec<Symbol> = letters.take(100).map(Symbol::of).collect();
    let parts: Vec<usize> = text
        .trim()
        .split('/')
        .map(|part| part.chars().count())
        .collect();
    let is_date = numbers == 3 && text.contains(['-', '/', '.', ':']);
    let marks = text.chars().filter(|&c| is_cell(c) && !c.is_ascii_digit());
    let marks: Vec<Symbol> = marks.take(1000).map(Symbol::of).collect();
    (cells >= 9 && 2 * cells > width)
        || (marks.len() >= 6 && 3 * marks.len() > 2 * width && alphabet(&marks).len() == 2)
        || bits >= 5
        || self::words(text)
            .filter(|word| word.chars().all(is_cell))
            .count()
            >= 5
        || masks > 0
        || (numbers >= 3 && names == 0 && !is_date)
        || (numbers >= 5 && names <= 2 && !text.contains(':'))
        || (words.len() >= 5 && alphabet(&words).len() <= 3)
        || (width >= 9 && alphabet(&letters).len() <= 3)
        || (parts.len() >= 3 && parts.iter().all(|&part| part == parts[0] && part >= 3))
}
