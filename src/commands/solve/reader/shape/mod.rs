//! Decides where each board begins and ends.

mod lone;
mod paragraph;
mod stream;

use anyhow::{Result, bail};

use super::Dashes;
use super::boards::{Boards, Layout};
use super::piece::{Block, NARROWEST, Numbers, Row, TITLE, side, spacing};
use super::table;
use crate::commands::batch::kind::LONGEST_SIDE;

/// The widest toy. A blank line within one is only a slip.
const WIDEST_TOY: usize = 6;
/// A line of so many cells is more likely a Classic board than a row.
const FLAT_CLASSIC: usize = 25;

/// What is known of where some rows end.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// Brackets hold them together.
    Enclosed,
    /// More may follow at once.
    Unfinished,
}

pub struct Shaper {
    pub boards: Boards,
    dashes: Option<Dashes>,
    /// The width and the height of the boards in a paragraph whose start has been passed on.
    stream: Option<(usize, usize)>,
    /// The size of the last board.
    last: Option<(usize, usize)>,
    /// A line that was passed over, but is the board if there is no other.
    spare: Option<Block>,
    /// The line of the last rule that stood alone.
    rule: Option<usize>,
}

impl Shaper {
    pub fn new(boards: Boards, dashes: Option<Dashes>) -> Self {
        Self {
            boards,
            dashes,
            stream: None,
            last: None,
            spare: None,
            rule: None,
        }
    }

    /// A number before any board may be how many there are.
    pub fn count(&mut self, line: usize, numbers: Numbers) {
        if let (count, None) = numbers {
            self.boards.expect(line, count);
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        if let Some(block) = self.spare.take().filter(|_| self.last.is_none()) {
            self.boards.notes.fresh.clear();
            self.flat(block, None)?;
        }
        self.boards.finish()
    }

    /// Takes a board whose rows were on one line.
    pub fn block(&mut self, block: Block, stated: Option<Numbers>) -> Result<()> {
        self.stream = None;
        if !states(stated, block.size()) {
            self.boards.note_shape(&block);
        }
        self.give(block, Layout::Line)
    }

    fn give(&mut self, block: Block, layout: Layout) -> Result<()> {
        self.last = Some(block.size());
        self.boards.take(block, layout)
    }

    /// Takes all of `rows`, but for an unfinished board.
    pub fn rows(&mut self, rows: &mut Vec<Row>, extent: Extent) -> Result<()> {
        table::clean(rows, &mut self.boards)?;
        if extent == Extent::Enclosed && rows.first().is_some_and(|row| row.width() == rows.len()) {
            rows[1..].iter_mut().for_each(|row| row.gap = 0);
        }
        let stream = self
            .stream
            .take()
            .filter(|_| rows.first().is_some_and(|row| row.gap < TITLE));
        let mut start = 0;
        while start < rows.len() {
            let width = rows[start].width();
            let is_narrow =
                width < NARROWEST && self.boards.size().is_none_or(|size| size.0 != width);
            let goes_on = |row: &&Row| row.width() == width && !(is_narrow && row.gap > 0);
            let end = start + 1 + rows[start + 1..].iter().take_while(goes_on).count();
            if extent == Extent::Unfinished && end == rows.len() {
                let stream = stream.filter(|_| start == 0);
                start += self.unfinished(&rows[start..], stream)?;
                break;
            }
            if extent == Extent::Unfinished && start > 0 && rows.len() - start <= 2 * LONGEST_SIDE {
                break;
            }
            let is_continued =
                start == 0 && rows[0].gap == 0 && stream.is_some_and(|size| size.0 == width);
            let is_heading = is_narrow
                && end - start <= 2
                && rows[start..end].iter().all(Row::is_number)
                && match rows.get(end).filter(|next| next.width() > width) {
                    Some(next) => end - start == 1 || next.gap == 0 || width == 1,
                    // Unless they are the rows of a 2×2 board, or in brackets.
                    None => {
                        end - start == 2
                            && extent != Extent::Enclosed
                            && (width == 1
                                || rows[start..end]
                                    .iter()
                                    .any(|row| row.numbers.is_none() || row.text().contains('2')))
                    }
                };
            if is_heading {
                let (line, numbers) = (
                    rows[start].line,
                    rows[start].numbers.filter(|_| !rows[start].is_enclosed),
                );
                numbers
                    .into_iter()
                    .for_each(|numbers| self.count(line, numbers));
                if end - start == 2 {
                    self.boards.notes.add(
                        line,
                        format_args!("took this line and the next for numbers, not cells"),
                    );
                }
                let stated = rows[end - 1].numbers;
                if let Some(next) = rows.get_mut(end) {
                    (next.stated, next.gap) = (next.stated.or(stated), TITLE);
                }
            } else if extent == Extent::Unfinished && rows.len() - end < NARROWEST {
                start += self.unfinished(&rows[start..end], None)?;
                break;
            } else {
                let before = start
                    .checked_sub(1)
                    .filter(|_| rows[start].gap == 0)
                    .map(|at| &rows[at]);
                let after = rows.get(end).filter(|row| row.gap == 0);
                let place = Place {
                    beside: [before, after],
                    is_enclosed: extent == Extent::Enclosed,
                    is_continued,
                    next_height: None,
                };
                self.run(&rows[start..end], place)?;
            }
            start = end;
        }
        rows.drain(..start);
        Ok(())
    }

    /// Takes neighbouring rows of one width.
    fn run(&mut self, rows: &[Row], place: Place) -> Result<()> {
        let width = rows[0].width();
        let height = self.boards.height(width);
        let spacing = spacing(rows);
        let is_flat = self
            .boards
            .size()
            .map_or(side(width).is_some(), |size| size.0 * size.1 == width);
        if spacing > 0 && is_flat && rows.len() != width {
            return rows.iter().try_for_each(|row| self.lone(row, place));
        }
        let mut parts: Vec<&[Row]> = rows.chunk_by(|_, next| next.gap <= spacing).collect();
        parts.reverse();
        let mut start = 0;
        while let Some(mut part) = parts.pop() {
            // Short paragraphs that add up to a board are one.
            let spare = part.len() % height;
            let sums = parts.iter().rev().scan(spare, |sum, part| {
                *sum += part.len();
                Some(*sum)
            });
            let more = sums
                .take_while(|&sum| sum <= height)
                .position(|sum| sum == height);
            let is_slip = width <= WIDEST_TOY || part.len() == 1 || self.boards.size().is_some();
            let is_meant = spare == 0
                || is_flat && part.len() == 1
                || states(part[0].stated, (width, part.len()));
            match more.filter(|_| is_slip && !is_meant) {
                Some(_)
                    if part.len() > height
                        && parts.last().is_some_and(|next| next[0].gap == TITLE) => {}
                Some(_) if part.len() > height => {
                    let (whole, rest) = part.split_at(part.len() - spare);
                    parts.push(rest);
                    part = whole;
                }
                Some(more) => {
                    parts.truncate(parts.len() - more - 1);
                    part = &rows[start..start + height];
                    self.note_joined(part)?;
                }
                None => {}
            }
            let end = start + part.len();
            let next = parts.last().map(|next| next.len());
            if next.is_some_and(|next| {
                end - start < height
                    && next % height != 0
                    && (end - start + next) % height == 0
                    && next > height
            }) {
                bail!(
                    "line {}: cannot tell where the board that starts on line {} ends: it has a blank line within it and none after it",
                    rows[start + height].line,
                    rows[start].line
                );
            }
            let place = Place {
                beside: [
                    place.beside[0].filter(|_| start == 0),
                    place.beside[1].filter(|_| parts.is_empty()),
                ],
                is_continued: place.is_continued && start == 0,
                next_height: next,
                ..place
            };
            self.paragraph(&rows[start..end], place, rows.len() == end - start)?;
            start = end;
        }
        Ok(())
    }

    fn note_joined(&mut self, rows: &[Row]) -> Result<()> {
        if let Some(row) = rows[1..].iter().find(|row| row.gap == TITLE) {
            self.check_doubts(rows)?;
            bail!(
                "line {}: a title comes between this row and the board that starts on line {}; remove it, or give each board's size with --board",
                row.line,
                rows[0].line
            );
        }
        if self.boards.size().is_none() {
            let note = format_args!(
                "joined rows that have a gap between them into one board; --board gives another size"
            );
            self.boards.notes.add(rows[0].line, note);
        }
        Ok(())
    }

    fn dashes_doubt(&self, line: usize) -> String {
        format!(
            "line {line}: ambiguous: this may be a dark row, or a rule between boards; say which with --dashes rows or --dashes rules"
        )
    }

    fn note_squares(&mut self, line: usize, width: usize) {
        // Rows of three may yet be a Cube.
        if self.boards.size().is_none() && width != 3 {
            let note = format_args!(
                "cut a run of rows into {width}x{width} boards; --board gives another size"
            );
            self.boards.notes.add(line, note);
        }
    }

    fn squares(&mut self, rows: &[Row], height: usize, is_continued: bool) -> Result<()> {
        for (index, board) in rows.chunks(height).enumerate() {
            let is_joined = (index > 0 || is_continued) && board[0].gap == 0;
            self.give(
                Block::of(board),
                if is_joined {
                    Layout::Joined
                } else {
                    Layout::Apart
                },
            )?;
        }
        Ok(())
    }

    fn check_doubts(&self, rows: &[Row]) -> Result<()> {
        match rows.iter().find_map(|row| row.doubt) {
            Some((line, stranger)) => bail!(
                "line {line}: {stranger:?} is not a cell, in what looks like a row of the board beside it"
            ),
            None => Ok(()),
        }
    }
}

/// Whether a line such as `5 6` or `6x5` gives this size, in either order.
fn states(stated: Option<Numbers>, (width, height): (usize, usize)) -> bool {
    stated == Some((width, Some(height))) || stated == Some((height, Some(width)))
}

/// What is around some rows of one width.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The rows of other widths that touch them, above and below.
    beside: [Option<&'a Row>; 2],
    is_enclosed: bool,
    /// Whether they carry on from boards that have been passed on.
    is_continued: bool,
    /// The height of the next paragraph, if it has the same width.
    next_height: Option<usize>,
}

impl Place<'_> {
    /// Rows that are no board by themselves must not touch a row of another width.
    fn check_ragged(&self, first: &Row) -> Result<()> {
        let is_row = |row: &&Row| {
            row.width() >= NARROWEST || row.width() + 1 == first.width() || row.numbers.is_none()
        };
        let (first, other) = match self.beside.map(|row| row.filter(is_row)) {
            [_, Some(after)] => (first, after),
            [Some(before), _] => (before, first),
            _ => return Ok(()),
        };
        bail!(
            "line {}: a row of {} cells, but the row on line {} has {}",
            other.line,
            other.width(),
            first.line,
            first.width()
        )
    }
}
