//! Lines that stand by themselves.

use anyhow::{Result, bail};

use super::{Place, Shaper, WIDEST_TOY};
use crate::commands::batch::kind::LONGEST_SIDE;
use crate::commands::solve::reader::boards::Layout;
use crate::commands::solve::reader::piece::{Block, NARROWEST, Numbers, Row, side, symbols};
use crate::commands::solve::reader::symbol::Symbol;

impl Shaper {
    /// Takes a row that has none like it above or below: a whole board, a title, or a slip.
    pub(super) fn lone(&mut self, row: &Row, place: Place) -> Result<()> {
        let (line, width) = (row.line, row.width());
        let block = Block::of(std::slice::from_ref(row));
        let named = self.boards.size().map(|size| size.0 * size.1);
        let is_stated = row
            .stated
            .is_some_and(|(one, other)| other.is_some_and(|other| one * other == width));
        let is_flat = named == Some(width) || is_stated || side(width).is_some() && row.group == 0;
        if row.is_all(Symbol::EMPTY) {
            return Ok(());
        }
        if row.is_ruled() && named != Some(width) || width < NARROWEST && !is_flat {
            if is_flat {
                let note = format_args!(
                    "took a line of {width} for a rule; with --board it is a whole board"
                );
                self.boards.notes.add(line, note);
            }
            let is_cells = row.cells.iter().all(|cell| cell.shade().is_some());
            let is_number = row.is_number();
            // Two rules close together may be what is left of a board.
            let is_second =
                !is_number && self.rule.replace(line).is_some_and(|last| last + 2 >= line);
            let is_placed = is_second
                || row.is_spaced
                || row.doubt.is_some()
                || row.stated.is_some()
                || row.has_spare;
            if is_cells && !is_flat && !is_number && (is_placed || width < NARROWEST) {
                self.boards.notes.add(
                    line,
                    format_args!(
                        "passed over '{}', which is too little for a board",
                        row.text()
                    ),
                );
            }
            if is_cells && (is_flat || width < NARROWEST) && !row.is_dressed && self.spare.is_none()
            {
                self.spare = Some(block);
            }
            return Ok(());
        }
        if is_flat {
            return self.flat(block, row.stated);
        }
        if row.group > 0
            && (width > WIDEST_TOY || place.beside.iter().all(Option::is_none))
            && row.numbers.is_none()
        {
            return self.block(block.with_width(row.group.into()), row.stated);
        }
        let known = symbols([row]);
        let is_title = row.numbers.is_some()
            && (width <= 4
                || self.last.is_none()
                    && place.beside[1].is_some_and(|next| next.width().abs_diff(width) > 1))
            || row.is_dressed && width < 9
            || row.text() == "..."
            || width < 9
                && (known.len() > 2 || known.iter().any(|symbol| symbol.shade().is_none()));
        if is_title {
            match row
                .numbers
                .filter(|_| self.last.is_none() && !row.is_dressed)
            {
                Some(numbers) => self.count(line, numbers),
                None => self
                    .boards
                    .notes
                    .add(line, format_args!("took '{}' for a title", row.text())),
            }
            return Ok(());
        }
        self.check_doubts(std::slice::from_ref(row))?;
        place.check_ragged(row)?;
        match self.boards.size() {
            None if width == 54 => self.block(block.with_width(3), None),
            None if width > LONGEST_SIDE => bail!(
                "line {line}: a row of {width} cells, but a board is at most {LONGEST_SIDE}x{LONGEST_SIDE}; if it is a whole board, give --board"
            ),
            None => bail!(
                "line {line}: one row of {width} cells is no square; if it is a whole board, give its size, as in --board {width}x1"
            ),
            Some((named, height)) if named == width => {
                bail!("line {line}: the board that starts here ends after 1 of its {height} rows")
            }
            Some((named, _)) => bail!(
                "line {line}: a row of {width} cells, but {} has rows of {named}",
                self.boards.name()
            ),
        }
    }

    /// Takes a board whose cells are in one list.
    pub(super) fn flat(&mut self, mut block: Block, stated: Option<Numbers>) -> Result<()> {
        let (line, count) = (block.line, block.cells.len());
        let stated =
            stated.and_then(|(height, width)| width.filter(|width| width * height == count));
        block.width = match self.boards.size() {
            Some((width, height)) if width * height == count => width,
            _ => stated.or(side(count)).unwrap_or(count),
        };
        if self.boards.size().is_none() {
            let (width, height) = block.size();
            let note = format_args!(
                "read a list of {count} as a {width}x{height} board, row by row; --board gives another size"
            );
            self.boards.notes.add(line, note);
        }
        self.give(block, Layout::Line)
    }
}
