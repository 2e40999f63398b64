//! Fresh game traces of the 3×3 board: from a lit board to the dark one, repeating none.

use crate::board::Board;
use crate::rng::Rng;
use crate::sets::{Lights, Taps};
use crate::tables;

/// The board that fresh traces are played on.
pub const BOARD: Board = Board(tables::TRACED);

const LIGHTS: u8 = 9;
/// Every board there is.
const BOARDS: usize = 1 << LIGHTS;

/// The most boards in a trace: all 512, but on the handheld only as many as distinct taps give.
pub const MOST_STATES: u16 = if cfg!(target_arch = "m68k") {
    LIGHTS as u16 + 1
} else {
    BOARDS as u16
};

/// A starting board, and the taps that lead from it to the dark one.
#[derive(Clone, Debug)]
pub struct Trace {
    start: Lights,
    taps: [u8; MOST_STATES as usize - 1],
    length: u16,
}

impl Trace {
    /// The first board.
    pub fn start(&self) -> Lights {
        self.start
    }

    /// The taps in order: one fewer than the boards.
    pub fn taps(&self) -> &[u8] {
        self.taps
            .get(..usize::from(self.length))
            .unwrap_or_default()
    }
}

/// A random trace of `states` boards, or `None` unless that is from 2 to [`MOST_STATES`].
///
/// Up to 10 boards it is a shortest solution, since it taps no light twice.
#[inline(always)] // So that it is built in place.
pub fn fresh(states: u16, rng: &mut Rng) -> Option<Trace> {
    if !(2..=MOST_STATES).contains(&states) {
        return None;
    }
    let (mut start, mut all) = (Lights::NONE, [0; _]);
    let taps = &mut all[..usize::from(states - 1)];
    if taps.len() <= usize::from(LIGHTS) {
        let mut unused = Taps::on(BOARD.all());
        for tap in taps {
            let light = rng.choose(unused, 1);
            unused ^= light;
            *tap = light.first()?;
            start ^= BOARD.flips(*tap);
        }
    } else {
        wander(taps, rng);
        taps.iter().for_each(|&tap| start ^= BOARD.flips(tap));
    }
    Some(Trace {
        start,
        taps: all,
        length: states - 1,
    })
}

/// Fills `taps` with a random walk that never comes to the same board twice.
///
/// A board is known here by its one solution, so a tap changes one bit. The walk grows backwards
/// from the dark board. When it steps onto itself it reverses the loop so made (Pósa's rotation),
/// which keeps its length and gives it a new end to grow from, so it is never trapped.
fn wander(taps: &mut [u8], rng: &mut Rng) {
    let mut walk = [0u16; BOARDS];
    let mut length = 1;
    while length <= taps.len() {
        let next = walk[length - 1] ^ 1 << rng.below(LIGHTS.into());
        if let Some(met) = walk[..length].iter().position(|&board| board == next) {
            walk[met + 1..length].reverse();
        } else {
            walk[length] = next;
            length += 1;
        }
    }
    for (tap, step) in taps.iter_mut().rev().zip(walk.windows(2)) {
        *tap = (step[0] ^ step[1]).trailing_zeros() as u8;
    }
}
