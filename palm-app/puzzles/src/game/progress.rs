//! What a player keeps on one board, whichever puzzle is in play.

use crate::field::{Cells, Field};
use crate::sets::Lights;

/// The longest ladder that a board may have.
pub(crate) const MAX_PUZZLES: usize = 50;

/// The most moves over the minimum that still win.
pub const MOST_OVER: u8 = 10;

/// The best finish of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    /// Not yet won, or only with Nudge, Solve or Trace.
    None,
    /// Won in this many moves over the minimum.
    Over(u8),
    /// Won in the minimum, without Hint, Nudge, Solve, Undo or Trace.
    Star,
}

/// How far the player has got with one puzzle of a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// An earlier puzzle has yet to be won.
    Locked,
    /// The next to win.
    Open,
    /// Won, with or without a best result.
    Won,
    /// Won with a star.
    Starred,
}

/// A finish as four bits, larger being better: 0 for none, 1 to 11 for 10 to 0 moves over, and
/// this for a star.
pub(crate) const STAR: u8 = MOST_OVER + 2;

/// One board's ladder, difficulty and design.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(crate) completed: u8,
    pub(crate) difficulty: u8,
    pub(crate) design: Cells,
    /// Two scores to a byte, the earlier puzzle's in the low half.
    pub(crate) scores: [u8; MAX_PUZZLES / 2],
    #[cfg(feature = "family")]
    pub(crate) random_wins: u16,
}

impl Progress {
    pub(crate) const BLANK: Progress = Progress {
        completed: 0,
        difficulty: 0,
        design: Cells::NONE,
        scores: [0; _],
        #[cfg(feature = "family")]
        random_wins: 0,
    };

    /// Becomes that of a player new to the board.
    pub(crate) fn start(&mut self, field: &Field) {
        self.forget_ladder();
        self.difficulty = field.most_difficult().min(5);
        self.design = Cells::NONE;
    }

    /// How many puzzles of the ladder have been won.
    pub fn completed(&self) -> u8 {
        self.completed
    }

    /// The minimum of the boards that Random deals.
    pub fn difficulty(&self) -> u8 {
        self.difficulty
    }

    /// The board last drawn in Edit mode.
    pub fn design(&self) -> Lights {
        self.design.as_set()
    }

    /// The best finish of a puzzle, counted from 0.
    pub fn best(&self, puzzle: u8) -> Best {
        match self.score(puzzle) {
            0 => Best::None,
            STAR.. => Best::Star,
            score => Best::Over(STAR - 1 - score),
        }
    }

    /// How far the player has got with a puzzle, counted from 0.
    pub fn standing(&self, puzzle: u8) -> Standing {
        if puzzle > self.completed {
            Standing::Locked
        } else if puzzle == self.completed {
            Standing::Open
        } else if self.score(puzzle) < STAR {
            Standing::Won
        } else {
            Standing::Starred
        }
    }

    /// How many puzzles have a star.
    pub fn stars(&self) -> u8 {
        let mut stars = 0;
        for puzzle in 0..self.completed {
            stars += u8::from(self.score(puzzle) >= STAR);
        }
        stars
    }

    fn score(&self, puzzle: u8) -> u8 {
        let pair = self
            .scores
            .get(usize::from(puzzle / 2))
            .copied()
            .unwrap_or(0);
        if puzzle & 1 == 0 {
            pair & 15
        } else {
            pair >> 4
        }
    }

    /// Notes a win and its score. Neither the ladder nor the best result ever goes down.
    pub(crate) fn record_win(&mut self, puzzle: u8, score: u8) {
        if let Some(pair) = self.scores.get_mut(usize::from(puzzle / 2)) {
            let better = if puzzle & 1 == 0 {
                *pair & 0xF0 | score
            } else {
                *pair & 15 | score << 4
            };
            *pair = better.max(*pair);
        }
        self.completed = self.completed.max(puzzle + 1);
    }

    pub(crate) fn forget_ladder(&mut self) {
        self.completed = 0;
        self.scores = [0; _];
        #[cfg(feature = "family")]
        {
            self.random_wins = 0;
        }
    }
}
