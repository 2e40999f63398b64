//! Solve, Nudge and Trace: the help that shows a way, and so costs the best result.

#[cfg(feature = "family")]
use super::Phase;
use super::{Attempt, Game, Refusal};
use crate::field::Marks;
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
            Phase::Editing if self.minimum_of(&self.lights).is_some() => self.start(Phase::Playing),
            _ => {}
        }
        let way = self.way();
        self.attempt.end_nudge();
        match (way.first(), self.field.board()) {
            (Some(light), _) => self.attempt.nudged.0.set(light, way.get(light)),
            (None, Some(board)) => {
                let repairs = board.repairs(self.lights());
                self.attempt.nudged.flip(Taps::on(repairs));
            }
            (None, None) => self.mark_repairs(),
        }
        self.attempt.flags =
            self.attempt.flags & !Attempt::SOLVING | Attempt::HELPED | Attempt::SHOWN;
        Ok(())
    }

    /// [`Game::counts`] on a board, as a set.
    pub fn marked(&mut self) -> Taps {
        self.counts().as_set()
    }

    /// How often Solve or Nudge says to tap each light; never, unless one was asked.
    pub fn counts(&mut self) -> Marks {
        if self.is_solving() {
            return self.way();
        }
        #[cfg(feature = "family")]
        return self.attempt.nudged;
        #[cfg(not(feature = "family"))]
        Marks::NONE
    }

    /// The taps that may come next on a shortest way to the dark board; none if there is no way.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn way(&mut self) -> Marks {
        #[cfg(feature = "family")]
        if self.field.grid().is_some() {
            return self.known_way();
        }
        self.guide.marks(self.board(), self.lights()).into()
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
            self.nudged = Marks::NONE;
        }
    }
}
