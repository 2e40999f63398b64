//! The daily puzzle, and the streak of days on which it was won.
//!
//! A *day* counts from Friday 1 January 1904, where a Palm's clock starts.

use crate::board::Board;
use crate::random::{Rng, deal};
use crate::sets::Lights;

/// 31 December 2031, the last day that a Palm can be set to.
pub const LAST_DAY: u16 = 46_751;

/// Mixed into the seed of each day's deal.
const SEED: u32 = 1999;

/// The day of a Palm's clock.
pub fn day(seconds: u32) -> u16 {
    (seconds / 86_400) as u16
}

/// The day's minimum: 6, 7, 9, 10, 12, 13 and 15, from Monday to Sunday.
pub fn minimum(day: u16) -> u8 {
    let weekday = (day.wrapping_add(4) % 7) as u8;
    6 + weekday + weekday / 2
}

/// The day's Classic puzzle. It is the same in every release, so a change to the dealer must leave
/// it as the tests pin it.
pub fn puzzle(day: u16) -> Lights {
    let rng = &mut Rng::new(SEED << 16 | u32::from(day));
    deal(Board::CLASSIC, minimum(day), rng).unwrap_or(Lights::NONE)
}

/// How many wins are remembered.
const WINS: usize = 8;

/// The latest wins, latest first: each one's day, and the streak that it made.
///
/// No win changes an earlier one. So wins under a wrong date leave the true streak where it was, to
/// go on when the clock is put right, unless there are eight of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Streak(pub(crate) [[[u8; 2]; 2]; WINS]);

impl Streak {
    /// No wins.
    pub const NONE: Streak = Streak([[[0; 2]; 2]; WINS]);

    /// The streak that is alive on a day: that of a win on it or the day before, or of the latest
    /// win if the clock has since been set back.
    #[inline(never)]
    pub fn on(&self, today: u16) -> u16 {
        let latest = u16::from_be_bytes(self.0[0][0]).max(today);
        let before = self.made_on(today.wrapping_sub(1));
        before.max(self.made_on(today)).max(self.made_on(latest))
    }

    /// Notes a win of a day's puzzle. Winning it again adds nothing.
    #[inline(never)]
    pub fn win(&mut self, day: u16) {
        let streak = self.made_on(day.wrapping_sub(1)).saturating_add(1);
        if streak > self.made_on(day) {
            let mut win = [day.to_be_bytes(), streak.to_be_bytes()];
            for older in &mut self.0 {
                win = core::mem::replace(older, win);
            }
        }
    }

    /// The streak that the latest win of a day's puzzle made, or 0.
    #[inline(never)]
    fn made_on(&self, day: u16) -> u16 {
        let win = self.0.iter().find(|win| u16::from_be_bytes(win[0]) == day);
        win.map_or(0, |win| u16::from_be_bytes(win[1]))
    }
}
