//! Holds rows until it is known which of them belong together.

use anyhow::Result;

use super::notes::excerpt;
use super::piece::{NARROWEST, Numbers, Piece, Row, TITLE, side, spacing};
use super::shape::{Extent, Shaper};
use super::text;
use crate::commands::batch::kind::LONGEST_SIDE;

/// So many rows are more than one board's, even with a cell to a line.
const MOST_HELD: usize = LONGEST_SIDE * LONGEST_SIDE + 100;
/// And so are this many cells.
const MOST_CELLS: usize = 40 * LONGEST_SIDE * LONGEST_SIDE;
/// Brackets deeper than this were never closed.
const DEEPEST: usize = 32;

pub struct Gatherer {
    pub shaper: Shaper,
    rows: Vec<Row>,
    cells: usize,
    /// For each open bracket, the first of its rows; `None` if some have been passed on.
    open: Vec<Option<usize>>,
    /// These three are for the next row.
    gap: u8,
    stated: Option<Numbers>,
    above: Option<(usize, String)>,
    /// How many lines of numbers have come since the last row.
    numbers: usize,
    titles: text::Titles,
    /// The first title, in case there is no board.
    pub title: Option<(usize, String)>,
}

impl Gatherer {
    pub fn new(shaper: Shaper) -> Self {
        Self {
            shaper,
            rows: Vec::new(),
            cells: 0,
            open: Vec::new(),
            gap: TITLE,
            stated: None,
            above: None,
            numbers: 0,
            titles: text::Titles::default(),
            title: None,
        }
    }

    pub fn take(&mut self, line: usize, piece: Piece) -> Result<()> {
        let notes = &mut self.shaper.boards.notes;
        match piece {
            Piece::Row(row) => return self.add(row),
            Piece::Block(block) => {
                self.flush()?;
                (self.gap, self.above, self.numbers) = (TITLE, None, 0);
                return self.shaper.block(block, self.stated.take());
            }
            Piece::Blank => return self.part(self.gap.saturating_add(1).min(TITLE - 1)),
            Piece::Title(text) => {
                if self.titles.is_board_with(line, &text) {
                    notes.add(
                        line,
                        format_args!(
                            "passed over lines that are laid out like a board, up to {}",
                            excerpt(&text)
                        ),
                    );
                }
                self.stated = text::size(&text).or(self.stated);
                self.title.get_or_insert_with(|| (line, text.clone()));
                self.pass_over(line, text);
                return self.part(TITLE);
            }
            Piece::Prose(text) => {
                self.title.get_or_insert((line, text));
                return self.part(TITLE);
            }
            Piece::Aside(text) => self.pass_over(line, text),
            Piece::Numbers(numbers) => {
                self.numbers += 1;
                if self.numbers > 2 {
                    notes.add(line, format_args!("passed over numbers that are not cells"));
                }
                if self.rows.is_empty() {
                    self.shaper.count(line, numbers);
                }
                self.title
                    .get_or_insert_with(|| (line, numbers.0.to_string()));
                self.pass_over(line, numbers.0.to_string());
                self.stated = Some(numbers);
                return self.part(TITLE);
            }
            Piece::Heading => return self.part(TITLE),
            Piece::Guess(note) => notes.add(line, format_args!("{note}")),
            Piece::Open => {
                if self.open.len() == DEEPEST {
                    self.open.remove(0);
                }
                self.open.push(Some(self.rows.len()));
            }
            Piece::Close => return self.close(),
        }
        Ok(())
    }

    fn pass_over(&mut self, line: usize, text: String) {
        if text::is_suspect(&text) {
            let note = format_args!(
                "passed over {}, which is no board that can be read",
                excerpt(&text)
            );
            self.shaper.boards.notes.add(line, note);
        }
        let recent = self.rows.len().saturating_sub(4);
        if self.gap == 0
            && let Some(stranger) = text::stranger(&text, &self.rows[recent..])
            && let Some(last) = self.rows.last_mut()
        {
            last.doubt = Some((line, stranger));
        }
        self.above = Some((line, text));
    }

    fn add(&mut self, mut row: Row) -> Result<()> {
        (row.gap, row.stated) = (std::mem::take(&mut self.gap), self.stated.take());
        if let Some((line, text)) = self.above.take().filter(|above| above.0 + 1 >= row.line) {
            row.doubt = text::stranger(&text, std::slice::from_ref(&row)).map(|c| (line, c));
        }
        self.numbers = 0;
        self.cells += row.width();
        self.shaper.boards.check_row(&row, self.rows.last())?;
        self.rows.push(row);
        if self.rows.len() >= MOST_HELD || self.cells >= MOST_CELLS {
            self.make_room()
        } else if self.shaper.is_next_in_stream(&self.rows) {
            self.pass_on(self.rows.len(), Extent::Unfinished)
        } else {
            Ok(())
        }
    }

    fn part(&mut self, gap: u8) -> Result<()> {
        self.gap = self.gap.max(gap);
        match self.is_whole() {
            true => self.flush(),
            false => Ok(()),
        }
    }

    /// Whether the rows are one paragraph of whole boards, which no later row can add to.
    fn is_whole(&self) -> bool {
        let rows = self.without_numbers();
        let Some(width) = rows.first().map(Row::width) else {
            return false;
        };
        rows.len().is_multiple_of(self.shaper.boards.height(width))
            && (width >= NARROWEST
                || self
                    .shaper
                    .boards
                    .size()
                    .is_some_and(|size| size.0 == width))
            && rows[1..]
                .iter()
                .all(|row| row.gap == 0 && row.width() == width)
    }

    fn without_numbers(&self) -> &[Row] {
        let last = self.rows.last().map_or(0, Row::width);
        let is_number = |row: &&Row| row.width() < last.min(NARROWEST) && row.is_number();
        &self.rows[self.rows.iter().take(2).take_while(is_number).count()..]
    }

    /// Someone may be waiting for an answer, so a board of a toy's size is taken to be whole.
    pub fn pause(&mut self) -> Result<()> {
        let Some(width) = self.rows.last().map(Row::width) else {
            return Ok(());
        };
        let is_expected = self.shaper.boards.size().is_some() || matches!(width, 4 | 5);
        let is_open = self.open.iter().any(Option::is_some);
        match is_expected && !is_open && self.is_whole() && !self.rows.iter().any(Row::is_dashes) {
            true => self.pass_on(self.rows.len(), Extent::Unfinished),
            false => Ok(()),
        }
    }

    fn close(&mut self) -> Result<()> {
        let Some(Some(start)) = self.open.pop() else {
            return Ok(());
        };
        let inside = &self.rows[start..];
        // Brackets with a title between them are most likely no pair.
        let is_parted =
            || inside[1..].iter().any(|row| row.gap == TITLE) && inside.len() != inside[1].width();
        if inside.is_empty() || is_parted() {
            return Ok(());
        }
        let is_nested = self.open.last().is_some_and(Option::is_some);
        if is_wrapped(inside, is_nested) {
            let rest: Vec<Row> = self.rows.drain(start + 1..).collect();
            let row = &mut self.rows[start];
            row.cells.extend(rest.into_iter().flat_map(|row| row.cells));
            (row.labels, row.numbers, row.has_spare) = ([None; 2], None, false);
        }
        // A list of strings has a row in each.
        let inside = &self.rows[start..];
        if let group @ 1.. = usize::from(inside[0].group)
            && !inside[0].is_enclosed
            && inside.len() != inside[0].width()
        {
            for row in self.rows.split_off(start) {
                let parts = row
                    .cells
                    .chunks(group)
                    .map(|cells| Row::new(row.line, cells.into()));
                let at = self.rows.len();
                self.rows.extend(parts);
                (self.rows[at].gap, self.rows[at].stated) = (row.gap, row.stated);
            }
        }
        if let [row] = &mut self.rows[start..] {
            (row.is_enclosed, row.labels) = (true, [None; 2]);
            return Ok(());
        }
        self.pass_on(start, Extent::Whole)?;
        self.pass_on(self.rows.len(), Extent::Enclosed)?;
        self.gap = TITLE;
        Ok(())
    }

    /// Passes on the older rows, as far as a place where a board must end.
    fn make_room(&mut self) -> Result<()> {
        let spacing = spacing(&self.rows);
        let widest = self.rows[1..].iter().map(|row| row.gap).max();
        match self.rows.iter().rposition(|row| Some(row.gap) == widest) {
            Some(at) if widest > Some(spacing) => self.pass_on(at, Extent::Whole),
            _ => self.pass_on(self.rows.len(), Extent::Unfinished),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.pass_on(self.rows.len(), Extent::Whole)
    }

    fn pass_on(&mut self, count: usize, extent: Extent) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let later = self.rows.split_off(count);
        self.open.fill(None);
        self.shaper.rows(&mut self.rows, extent)?;
        self.rows.extend(later);
        self.cells = self.rows.iter().map(Row::width).sum();
        Ok(())
    }
}

/// Whether the lines between a pair of brackets are one list, broken wherever the line was full.
fn is_wrapped(rows: &[Row], is_nested: bool) -> bool {
    if rows.len() < 2 || rows.iter().any(|row| row.is_enclosed || row.group > 0) {
        return false;
    }
    let (first, total) = (rows[0].width(), rows.iter().map(Row::width).sum());
    match rows.iter().all(|row| row.width() == first) {
        true => {
            first == 1 || is_nested && first > 12 && rows.len() < first && side(first).is_none()
        }
        false => first > rows.len() && (is_nested || side(total).is_some()),
    }
}
