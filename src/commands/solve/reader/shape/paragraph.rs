//! Rows of one width that belong together.

use anyhow::{Result, bail, ensure};

use super::{FLAT_CLASSIC, Place, Shaper, states};
use crate::commands::batch::kind::LONGEST_SIDE;
use crate::commands::solve::reader::Dashes;
use crate::commands::solve::reader::boards::Layout;
use crate::commands::solve::reader::piece::{Block, NARROWEST, Row, side};
use crate::commands::solve::reader::symbol::Symbol;

impl Shaper {
    /// Takes rows that have nothing between them.
    pub(super) fn paragraph(&mut self, rows: &[Row], place: Place, is_only: bool) -> Result<()> {
        let (line, width, count) = (rows[0].line, rows[0].width(), rows.len());
        let (height, named) = (self.boards.height(width), self.boards.size());
        if named.is_none() && states(rows[0].stated, (width, count)) && count > 1 && count != height
        {
            return self.give(Block::of(rows), Layout::Line);
        }
        let is_row = place.is_continued && !rows[0].is_dashes() || named == Some((width, 1));
        if count == 1
            && !(is_row
                && self
                    .boards
                    .size()
                    .map_or(side(width).is_none(), |size| size.0 == width))
        {
            return self.lone(&rows[0], place);
        }
        if self.wide(rows, place)? {
            return Ok(());
        }
        if let Some((named, _)) = named.filter(|size| size.0 != width) {
            bail!(
                "line {line}: a row of {width} cells, but {} has rows of {named}",
                self.boards.name()
            );
        }
        // `100` may be how many boards there are.
        if let Some((boards, None)) = rows[0].numbers
            && boards > 0
            && count - 1 == boards * height
        {
            self.count(line, (boards, None));
            return self.squares(&rows[1..], height, false);
        }
        if !place.is_enclosed && self.ruled(rows, height)? {
            return Ok(());
        }
        let is_one = place.is_enclosed && named.is_none() && count != height;
        if count.is_multiple_of(height) && !is_one && (width > 1 || named.is_some()) {
            for (line, _) in rows.iter().filter_map(|row| row.doubt) {
                self.boards.notes.add(
                    line,
                    format_args!("took this line for a title, though it is like a row"),
                );
            }
            if count > height
                && !place.is_continued
                && self.boards.expected() != Some(count / height)
            {
                self.note_squares(line, width);
            }
            if named.is_none() && width == FLAT_CLASSIC {
                let note = format_args!(
                    "read 25 lines of 25 cells as one board; --board classic reads a board from each line"
                );
                self.boards.notes.add(line, note);
            }
            return match place.is_enclosed && count == height {
                true => self.give(Block::of(rows), Layout::Enclosed),
                false => self.squares(rows, height, place.is_continued),
            };
        }
        self.oblong(rows, place, is_only)
    }

    /// Takes rows that hold a whole board each, or boards side by side. Says whether they do.
    fn wide(&mut self, rows: &[Row], place: Place) -> Result<bool> {
        let (line, width, count) = (rows[0].line, rows[0].width(), rows.len());
        let group = usize::from(rows[0].group);
        let is_grouped = group > 0 && rows.iter().all(|row| row.group == rows[0].group);
        let is_flat = match self.boards.size() {
            Some(size) if size.0 == width => false,
            Some(size) if is_grouped && size == (group, count) => {
                for at in (0..width).step_by(group) {
                    let cells = rows
                        .iter()
                        .flat_map(|row| &row.cells[at..at + group])
                        .copied();
                    self.give(Block::new(line, group, cells.collect()), Layout::Apart)?;
                }
                return Ok(true);
            }
            Some(size) => size.0 * size.1 == width,
            None if count == width => false,
            None if width == FLAT_CLASSIC => true,
            None if is_grouped && !count.is_multiple_of(width) => bail!(
                "line {line}: these groups of cells may be one board, boards side by side, or a board to a line; say which with --board {width}x{count}, {group}x{count} or {group}x{}",
                width / group
            ),
            None => match side(width) {
                Some(_) if self.boards.expected() == Some(count) => true,
                Some(side) if !count.is_multiple_of(width) && !place.is_enclosed => bail!(
                    "line {line}: {count} lines of {width} cells may be one board, or a board each; say which with --board {width}x{count} or --board {side}x{side}"
                ),
                _ => false,
            },
        };
        if is_flat {
            rows.iter()
                .try_for_each(|row| self.flat(Block::of(std::slice::from_ref(row)), None))?;
        }
        Ok(is_flat)
    }

    /// Takes boards that have rules of their own dark cells between them. Says whether they do.
    fn ruled(&mut self, rows: &[Row], height: usize) -> Result<bool> {
        let Some(first) = rows.iter().find(|row| row.is_dashes()) else {
            return Ok(false);
        };
        if self.dashes == Some(Dashes::Rows) || rows.len() <= height {
            return Ok(false);
        }
        let boards = |lead: usize| rows[lead..].chunks(height + 1);
        let is_ruled = |&lead: &usize| {
            rows[..lead].iter().all(Row::is_dashes)
                && boards(lead).all(|board| {
                    board.len() >= height && board[height..].iter().all(Row::is_dashes)
                })
        };
        let leads: Vec<usize> = [0, 1].into_iter().filter(is_ruled).collect();
        let Some(&lead) = leads.last() else {
            return Ok(false);
        };
        let line = if lead == 1 {
            first.line
        } else {
            rows[height].line
        };
        if self.dashes.is_none() {
            if rows.iter().all(Row::is_dashes) {
                return Ok(false);
            }
            let is_counted = |count| self.boards.expected() == Some(count);
            if rows.len().is_multiple_of(height) && is_counted(rows.len() / height) {
                return Ok(false);
            }
            let is_clear = !rows.len().is_multiple_of(height) || is_counted(boards(lead).count());
            ensure!(is_clear && leads.len() == 1, self.dashes_doubt(line));
        }
        if self.dashes.is_none() || leads.len() > 1 {
            let note = format_args!("took this line for a rule; --dashes rows makes it a dark row");
            self.boards.notes.add(line, note);
        }
        boards(lead).try_for_each(|board| self.give(Block::of(&board[..height]), Layout::Apart))?;
        Ok(true)
    }

    /// Takes rows that are no whole number of squares, unless that seems to be a slip.
    fn oblong(&mut self, rows: &[Row], place: Place, is_only: bool) -> Result<()> {
        let (line, width, count) = (rows[0].line, rows[0].width(), rows.len());
        let height = self.boards.height(width);
        self.check_doubts(rows)?;
        place.check_ragged(&rows[0])?;
        let is_near = |other: usize| other.abs_diff(count) == 1;
        let is_short = self.boards.size().is_some()
            || place.is_continued
            || count > LONGEST_SIDE && !place.is_enclosed && width > 1
            || !place.is_enclosed
                && self
                    .last
                    .is_some_and(|last| last.0 == width && is_near(last.1))
            || place.next_height.is_some_and(is_near);
        if is_short && !count.is_multiple_of(height) {
            let whole = count / height * height;
            let hint = match self.boards.size() {
                None if count > LONGEST_SIDE => {
                    format!("; as one board it is over the limit of {LONGEST_SIDE}x{LONGEST_SIDE}")
                }
                None => format!(
                    "; if it is {width}x{count}, give --board, or that size on the line above"
                ),
                Some(_) => String::new(),
            };
            bail!(
                "line {}: the board that starts here ends after {} of its {height} rows{hint}",
                rows[whole].line,
                count - whole
            );
        }
        if let Some((one, Some(other))) = rows[0].stated
            && (one == width || other == width)
        {
            bail!(
                "line {line}: this board is {width}x{count}, but the line above it says {one} by {other}; --board settles it"
            );
        }
        if rows.iter().any(|row| row.cells.contains(&Symbol::EMPTY)) {
            bail!(
                "line {line}: a cell is empty, and may be dark or a margin; if the board is {width}x{count}, give --board {width}x{count}"
            );
        }
        if width == 1 && side(count).is_some() {
            return self.flat(Block::of(rows), None);
        }
        // A contest's boards follow their count with nothing between them.
        let boards = self.boards.expected().filter(|&boards| {
            is_only
                && self.last.is_none()
                && !place.is_enclosed
                && boards > 1
                && boards != width
                && count.is_multiple_of(boards)
                && count / boards >= NARROWEST
        });
        for board in rows.chunks(count / boards.unwrap_or(1)) {
            let block = Block::of(board);
            self.boards.note_shape(&block);
            self.give(block, Layout::Line)?;
        }
        Ok(())
    }
}
