//! What the player has won on each board, whichever is in play.

#[cfg(feature = "family")]
use super::MOST_BOARDS;
use super::{PROGRESS_TAG, Save, sections};
use crate::board::Board;
use crate::field::Field;
use crate::game::Progress;

/// A count for each board.
#[cfg(feature = "family")]
const RANDOM_WINS_TAG: u8 = 8;

/// One board's records. Each count stops at the most that it can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The puzzles of the ladder that have been won.
    pub won: u8,
    /// Those of them that have a star.
    pub stars: u8,
    /// The wins in Random mode.
    #[cfg(feature = "family")]
    pub random_wins: u16,
}

impl Save {
    /// The player's records on any board or grid.
    pub fn tally(&self, field: impl Into<Field>) -> Tally {
        let progress = self.progress_on(&field.into());
        Tally {
            won: progress.completed,
            stars: progress.stars(),
            #[cfg(feature = "family")]
            random_wins: progress.random_wins,
        }
    }

    /// The player's progress on any board.
    pub fn progress(&self, board: Board) -> Progress {
        self.progress_on(&board.into())
    }

    /// The same on a board or a grid.
    pub fn progress_on(&self, field: &Field) -> Progress {
        let mut progress = self.game.progress.clone();
        if field.index() == self.game.field.index() {
            return progress;
        }
        progress.start(field);
        #[cfg(feature = "family")]
        if field.grid().is_some() {
            self.grids.read_grid(&mut { *field }, &mut progress);
            return progress;
        }
        if let Some(bytes) = self.record.get(PROGRESS_TAG + field.index()) {
            sections::read_progress(&mut progress, field, bytes, &[]);
        }
        #[cfg(feature = "family")]
        {
            progress.random_wins = self.stored_wins(field.board);
        }
        progress
    }
}

#[cfg(feature = "family")]
impl Save {
    /// A board's wins in Random mode, as the record has them.
    #[inline(never)]
    pub(super) fn stored_wins(&self, board: Board) -> u16 {
        let (counts, _) = self.record.get(RANDOM_WINS_TAG).unwrap_or(&[]).as_chunks();
        let count = counts.get(usize::from(board.index()));
        count.map_or(0, |&count| u16::from_be_bytes(count))
    }

    /// Brings the record's count for the board in play up to date, and says whether it fits.
    #[inline(never)]
    pub(super) fn store_wins(&mut self) -> bool {
        let (board, wins) = (self.game.board(), self.game.progress.random_wins);
        if wins == self.stored_wins(board) {
            return true;
        }
        let mut counts = [[0; 2]; MOST_BOARDS];
        if let Some(stored) = self.record.get(RANDOM_WINS_TAG)
            && stored.len() == size_of_val(&counts)
        {
            counts.as_flattened_mut().copy_from_slice(stored);
        }
        counts[usize::from(board.index())] = wins.to_be_bytes();
        self.record.put(RANDOM_WINS_TAG, counts.as_flattened())
    }
}
