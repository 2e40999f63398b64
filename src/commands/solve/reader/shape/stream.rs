//! Paragraphs whose end cannot be waited for.

use anyhow::{Result, bail, ensure};

use super::{FLAT_CLASSIC, Shaper};
use crate::commands::batch::kind::LONGEST_SIDE;
use crate::commands::solve::reader::Dashes;
use crate::commands::solve::reader::boards::Layout;
use crate::commands::solve::reader::piece::{Block, NARROWEST, Row, side};

impl Shaper {
    /// Whether these rows are the next board of a long paragraph.
    pub fn is_next_in_stream(&self, rows: &[Row]) -> bool {
        self.stream.is_some_and(|(width, height)| {
            let is_next = |row: &Row| row.width() == width && row.gap == 0;
            rows.len() == height
                && rows.iter().all(is_next)
                && (self.dashes == Some(Dashes::Rows) || !rows.iter().any(Row::is_dashes))
        })
    }

    /// Takes the whole boards at the start of a paragraph. Gives how many rows that is.
    pub(super) fn unfinished(
        &mut self,
        rows: &[Row],
        stream: Option<(usize, usize)>,
    ) -> Result<usize> {
        let (line, width) = (rows[0].line, rows[0].width());
        let is_named = self.boards.size().is_some();
        let is_flat = self
            .boards
            .size()
            .map_or(width == FLAT_CLASSIC || width > LONGEST_SIDE, |size| {
                size.0 != width
            });
        let height = if is_flat {
            1
        } else {
            self.boards.height(width)
        };
        if is_flat {
            rows.iter()
                .try_for_each(|row| self.flat(Block::of(std::slice::from_ref(row)), None))?;
            self.stream = Some((width, 1));
            return Ok(rows.len());
        }
        if !is_named && (width < NARROWEST || side(width).is_some()) && stream.is_none() {
            bail!(
                "line {line}: cannot tell where the boards end in so many rows of {width}; give --board"
            );
        }
        let is_ruled = |lead: usize| {
            rows.iter()
                .skip(lead)
                .step_by(height + 1)
                .all(Row::is_dashes)
        };
        let lead = [0, height]
            .into_iter()
            .find(|&lead| rows.len() > lead && is_ruled(lead));
        if let Some(lead) =
            lead.filter(|_| self.dashes != Some(Dashes::Rows) && !rows.iter().all(Row::is_dashes))
        {
            ensure!(self.dashes.is_some(), self.dashes_doubt(rows[lead].line));
            let mut used = usize::from(lead == 0);
            for board in rows[used..].chunks_exact(height + 1) {
                self.give(Block::of(&board[..height]), Layout::Apart)?;
                used += height + 1;
            }
            // The last rule stays, to begin the rest.
            return Ok(used.saturating_sub(1));
        }
        let used = rows.len() / height * height;
        if stream.is_none() && used > height {
            self.note_squares(line, width);
        }
        self.squares(&rows[..used], height, stream.is_some())?;
        self.stream = Some((width, height));
        Ok(used)
    }
}
