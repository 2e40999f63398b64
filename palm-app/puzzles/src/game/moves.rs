//! Making moves, and judging a board that went dark.

use super::progress::STAR;
use super::{Attempt, Game, HINTS, MOST_MOVES, MOST_OVER, Mode, Outcome, Phase, Refusal, Verdict};
use crate::field::Cells;

/// After any move, [`Game::conclude`] judges a board that went dark.
impl Game {
    /// Taps a light, and says whether that did anything.
    pub fn tap(&mut self, light: u8) -> bool {
        let acts = match self.phase {
            Phase::Playing => !self.field.lit_only() || self.lights().has(light),
            phase => phase == Phase::Editing,
        };
        if !acts || light >= self.field.lights() {
            // The verdict gives way to a line that says why nothing happened.
            if self.field.lit_only() || self.has_guest() {
                self.verdict = Verdict::NONE;
            }
            return false;
        }
        #[cfg(feature = "family")]
        let nudged = self.attempt.nudged;
        if self.verdict.0 != 0 {
            self.verdict = Verdict::SEEN;
        }
        self.attempt.flags |= Attempt::TAPPED;
        self.attempt.history.push(light);
        self.advance();
        #[cfg(feature = "family")]
        if let count @ 1.. = nudged.get(light) {
            // What is left of a repair is one, and a light that needs two taps still needs one.
            self.attempt.nudged = nudged;
            let is_of_use = self.phase == Phase::Editing || self.par != 0;
            self.attempt.nudged.0.set(light, count - 1);
            if !is_of_use {
                self.attempt.end_nudge();
            }
        }
        true
    }

    /// Makes a move of a shortest solution for the player, and returns the light it tapped.
    pub fn hint(&mut self) -> Result<u8, Refusal> {
        if !self.is_in(Mode::Puzzle) {
            return Err(Refusal::HintMode);
        }
        self.check_solvable()?;
        if self.puzzle >= self.field.puzzle_count().div_ceil(2) {
            return Err(Refusal::HintLevel);
        }
        if self.attempt.has(Attempt::TAPPED) {
            return Err(Refusal::HintAfterTap);
        }
        if self.attempt.hints >= HINTS {
            return Err(Refusal::HintsSpent);
        }
        let light = self.way().first().ok_or(Refusal::Empty)?;
        self.attempt.hints += 1;
        self.attempt.flags |= Attempt::HELPED;
        self.attempt.history.push(light);
        self.advance();
        Ok(light)
    }

    /// Takes back the last move, and its count.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if self.attempt.history.done == 0 {
            return Err(Refusal::NoUndo);
        }
        self.flip(true);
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
            self.verdict = Verdict::AGAIN;
            return Some(Outcome::TooMany);
        }
        let over = over as u8;
        // The first release notes Solve only by its marks.
        let (score, verdict) = if self.attempt.has(Attempt::SHOWN | Attempt::SOLVING) {
            (0, Verdict::HELPED)
        } else if over > 0 {
            (STAR - 1 - over, Verdict(over))
        } else if self.attempt.has(Attempt::HELPED) {
            (STAR - 1, Verdict::HELPED)
        } else {
            (STAR, Verdict::PERFECT)
        };
        if self.is_in(Mode::Puzzle) {
            self.progress.record_win(self.puzzle, score);
            self.puzzle += 1;
        }
        #[cfg(feature = "family")]
        if self.is_in(Mode::Random) {
            self.progress.random_wins = self.progress.random_wins.saturating_add(1);
        }
        self.go_on();
        self.verdict = verdict;
        Some(Outcome::Won(over))
    }

    /// Opens what comes after a win. Nothing follows a daily puzzle until the next day.
    fn go_on(&mut self) {
        #[cfg(feature = "family")]
        if let Some(day) = self.day() {
            self.streak.win(day);
            self.given = self.field.cross();
            return self.start(Phase::Finished);
        }
        self.begin();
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
            self.verdict = Verdict::NONE;
            self.advance();
        }
    }

    /// Makes the history's latest move.
    fn advance(&mut self) {
        self.attempt.moves = (self.attempt.moves + 1).min(MOST_MOVES);
        self.guide.follow(self.attempt.history.latest());
        self.flip(false);
    }

    /// Changes the lights as the history's latest move does, or else `back` again.
    fn flip(&mut self, back: bool) {
        self.attempt.end_nudge();
        let history = &self.attempt.history;
        let light = history.latest();
        let times = self.field.times(back);
        if self.phase == Phase::Editing {
            if history.done != history.clear {
                self.lights.advance(light, times, self.field.colours());
            } else if back {
                self.lights = history.cleared;
            } else {
                self.lights = Cells::NONE;
            }
            self.progress.design = self.lights;
            self.given = self.lights;
            self.guide.forget();
        } else {
            self.field.tap(&mut self.lights, light, times);
        }
        #[cfg(feature = "family")]
        self.follow_known(light, back);
    }
}
