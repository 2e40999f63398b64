//! Making moves, and judging a board that went dark.

use super::{Attempt, Game, HINTS, MOST_MOVES, MOST_OVER, Mode, Outcome, Phase, Refusal};
use crate::sets::Lights;

/// After any move, [`Game::conclude`] judges a board that went dark.
impl Game {
    /// Taps a light, and says whether that did anything.
    pub fn tap(&mut self, light: u8) -> bool {
        let acts = match self.phase {
            Phase::Playing => !self.board.lit_only() || self.lights.has(light),
            phase => phase == Phase::Editing,
        };
        if !acts || light >= self.board.lights() {
            return false;
        }
        self.attempt.flags |= Attempt::TAPPED;
        self.attempt.history.push(light);
        self.advance();
        true
    }

    /// Makes a move of a shortest solution for the player, and returns the light it tapped.
    pub fn hint(&mut self) -> Result<u8, Refusal> {
        if self.mode != Mode::Puzzle {
            return Err(Refusal::HintMode);
        }
        self.check_solvable()?;
        if self.puzzle >= self.board.hint_levels() {
            return Err(Refusal::HintLevel);
        }
        if self.attempt.has(Attempt::TAPPED) {
            return Err(Refusal::HintAfterTap);
        }
        if self.attempt.hints >= HINTS {
            return Err(Refusal::HintsSpent);
        }
        let light = self
            .guide
            .marks(self.board, self.lights)
            .first()
            .ok_or(Refusal::Empty)?;
        self.attempt.hints += 1;
        self.attempt.flags |= Attempt::HELPED;
        self.attempt.history.push(light);
        self.advance();
        Ok(light)
    }

    /// Turns on [`Game::marked`] until the puzzle ends or restarts.
    pub fn solve(&mut self) -> Result<(), Refusal> {
        self.check_solvable()?;
        self.attempt.flags |= Attempt::SOLVING | Attempt::HELPED;
        Ok(())
    }

    /// Takes back the last move, and its count.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if self.attempt.history.done == 0 {
            return Err(Refusal::NoUndo);
        }
        self.flip();
        self.attempt.history.done -= 1;
        self.attempt.moves -= 1;
        self.attempt.flags |= Attempt::HELPED;
        self.guide.forget();
        Ok(())
    }

    /// Makes the last undone move again.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        let history = &mut self.attempt.history;
        if history.done == history.len {
            return Err(Refusal::NoRedo);
        }
        history.done += 1;
        self.advance();
        Ok(())
    }

    /// If the board is dark: records the result, and opens whatever comes next.
    pub fn conclude(&mut self) -> Option<Outcome> {
        if self.phase != Phase::Playing || !self.lights.is_empty() {
            return None;
        }
        let over = self.attempt.moves.saturating_sub(self.par.into());
        if over > MOST_OVER.into() {
            self.rewind();
            return Some(Outcome::TooMany);
        }
        if self.mode == Mode::Puzzle {
            self.progress
                .record_win(self.puzzle, over as u8, self.attempt.has(Attempt::HELPED));
            self.puzzle += 1;
        }
        #[cfg(feature = "family")]
        if self.mode == Mode::Random {
            self.progress.random_wins = self.progress.random_wins.saturating_add(1);
        }
        self.begin();
        Some(Outcome::Won(over as u8))
    }

    /// Whether a puzzle that has a solution is in play.
    pub fn check_solvable(&self) -> Result<(), Refusal> {
        match self.phase {
            Phase::Finished => Err(Refusal::Finished),
            Phase::Editing => Err(Refusal::Editing),
            Phase::Dealing => Err(Refusal::Dealing),
            Phase::Playing if self.par == 0 => Err(Refusal::Unsolvable),
            Phase::Playing => Ok(()),
        }
    }

    /// Clears the design, as a move that Undo can take back. A dark one is left as it is, so
    /// that asking twice does not push the design out of Undo's reach.
    pub(super) fn clear(&mut self) {
        if !self.lights.is_empty() {
            self.attempt.history.push_clear(self.lights);
            self.advance();
        }
    }

    /// Makes the history's latest move.
    fn advance(&mut self) {
        self.attempt.moves = (self.attempt.moves + 1).min(MOST_MOVES);
        self.guide.follow(self.attempt.history.latest());
        self.flip();
    }

    /// Flips the lights that the history's latest move does.
    fn flip(&mut self) {
        let history = &self.attempt.history;
        let light = history.latest();
        if self.phase == Phase::Editing {
            self.lights ^= if history.done == history.clear {
                history.cleared
            } else {
                Lights::one(light)
            };
            self.progress.design = self.lights;
            self.given = self.lights;
        } else {
            self.lights ^= self.board.flips(light);
        }
    }
}
