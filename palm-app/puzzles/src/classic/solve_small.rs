//! Classic's solver where it is alone, and bytes count for more than cycles. It gives the same
//! answers as the tuned one, without its 700 bytes of tables.

use crate::sets::{Lights, Taps};
use crate::tables::{self, CLASSIC_CLASSES, SPECS};

/// The quiet patterns, in the order in which the tuned solver prefers them.
static QUIET: [u32; 3] = {
    let [a, b, c, _] = CLASSIC_CLASSES;
    [a | b, a | c, b | c]
};

/// A shortest solution of `position`.
#[inline(always)]
pub fn solve(position: u32) -> Option<u32> {
    const SOLVER: u16 = SPECS[0].solver;
    let [a, b, c, d] = CLASSIC_CLASSES;
    let first = tables::sum(SOLVER, Lights::from_halves(position, 0)).low();
    // The bits above the board's own are parity checks, which cancel if there is a solution.
    if first > a | b | c | d {
        return None;
    }
    let count = |presses| Taps::from_halves(presses, 0).count();
    let mut best = first;
    for pattern in &QUIET {
        if count(first ^ pattern) < count(best) {
            best = first ^ pattern;
        }
    }
    Some(best)
}
