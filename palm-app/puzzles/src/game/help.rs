//! Solve, Nudge and Trace: the help that shows a way, and so costs the best result.

#[cfg(feature = "family")]
use super::Phase;
use super::{Attempt, Game, Refusal};
use crate::sets::Taps;

impl Game {
    /// Turns on [`Game::marked`] until the puzzle ends or restarts.
    pub fn solve(&mut self) -> Result<(), Refusal> {
        self.attempt.flags &= !Attempt::SOLVING;
        self.toggle_solve()
    }

    /// As [`Game::solve`], but hides the marks if they are showing.
    pub fn toggle_solve(&mut self) -> Result<(), Refusal> {
        self.reveal()?;
        self.attempt.flags ^= Attempt::SOLVING;
        self.attempt.end_nudge();
        Ok(())
    }

    /// Notes that the player is shown a solution, as Trace does.
    pub fn reveal(&mut self) -> Result<(), Refusal> {
        self.check_solvable()?;
        self.attempt.flags |= Attempt::HELPED | Attempt::SHOWN;
        Ok(())
    }

    /// Marks one light of a shortest solution, until the next move. A design that has none gets
    /// its [repairs](crate::Board::repairs) marked, for as long as the player is making them. One
    /// that has is put in play, since a tap while editing would spoil it.
    #[cfg(feature = "family")]
    #[inline(never)]
    pub fn nudge(&mut self) -> Result<(), Refusal> {
        match self.phase {
            Phase::Finished => return Err(Refusal::Finished),
            Phase::Dealing => return Err(Refusal::Dealing),
            _ if self.lights.is_empty() => return Err(Refusal::Empty),
            Phase::Editing if self.board.minimum(self.lights).is_some() => {
                self.start(Phase::Playing, self.lights);
            }
            _ => {}
        }
        self.attempt.nudged = match self.guide.marks(self.board, self.lights).first() {
            Some(light) => Taps::one(light),
            None => Taps::on(self.board.repairs(self.lights)),
        };
        self.attempt.flags =
            self.attempt.flags & !Attempt::SOLVING | Attempt::HELPED | Attempt::SHOWN;
        Ok(())
    }

    /// The lights that Solve or Nudge marks; none unless one was asked.
    pub fn marked(&mut self) -> Taps {
        if self.is_solving() {
            return self.guide.marks(self.board, self.lights);
        }
        #[cfg(feature = "family")]
        return self.attempt.nudged;
        #[cfg(not(feature = "family"))]
        Taps::NONE
    }

    pub(super) fn is_solving(&self) -> bool {
        self.attempt.has(Attempt::SOLVING)
    }

    pub(crate) fn is_nudging(&self) -> bool {
        #[cfg(feature = "family")]
        return !self.attempt.nudged.is_empty();
        #[cfg(not(feature = "family"))]
        false
    }
}

impl Attempt {
    pub(super) fn end_nudge(&mut self) {
        #[cfg(feature = "family")]
        {
            self.nudged = Taps::NONE;
        }
    }
}
