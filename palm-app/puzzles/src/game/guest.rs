//! Puzzles from outside the three modes: the day's, and one that came by code or beam.
//!
//! Such a guest stands in for the ladder's next puzzle, and touches neither the ladder nor the
//! design. Choosing any other puzzle ends its stay.

use super::{Game, Mode, Phase};
use crate::code::Code;
use crate::daily::{self, Streak};
use crate::field::Cells;
use crate::sets::Lights;

/// Which guest is in play, as it is saved: none, a shared puzzle, or from 2 on the puzzle of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guest(pub u16);

impl Guest {
    pub const NONE: Guest = Guest(0);
    pub const SHARED: Guest = Guest(1);

    pub fn daily(day: u16) -> Guest {
        Guest(day.wrapping_add(2))
    }
}

impl Game {
    /// The day, if a daily puzzle is in play or has just been won.
    pub fn day(&self) -> Option<u16> {
        self.guest.0.checked_sub(2)
    }

    /// The player's run of daily puzzles.
    pub fn streak(&self) -> &Streak {
        &self.streak
    }

    /// The code of the puzzle as given, even a daily one that is won, or of the design. It is
    /// empty if there is neither.
    pub fn code(&self) -> Code {
        let mut given = self.given;
        if self.phase == Phase::Finished {
            given = self.day().map_or(Lights::NONE, daily::puzzle).into();
        }
        Code::of(&self.field, &given)
    }

    /// Whether the daily puzzle that shows is another day's, with no move made on it.
    pub fn is_out_of_date(&self, today: u16) -> bool {
        self.day().is_some_and(|day| day != today) && self.attempt.history.len == 0
    }

    /// Starts a day's puzzle afresh, on Classic.
    #[inline(never)]
    pub(crate) fn start_daily(&mut self, day: u16) {
        self.host(Guest::daily(day), &daily::puzzle(day).into());
        self.start(Phase::Playing);
    }

    /// Drops the puzzle in play for a guest, which the caller must start.
    #[inline(never)]
    pub(crate) fn host(&mut self, guest: Guest, cells: &Cells) {
        self.choose_mode(Mode::Puzzle);
        (self.guest, self.given) = (guest, *cells);
    }
}
