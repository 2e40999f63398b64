//! Shortest solutions.
//!
//! Taps commute and cancel in pairs, so a solution is a set, and finding one is linear: add up a
//! column of the inverse for each lit light. Every other solution differs from that one by a
//! quiet pattern, a set of taps that changes nothing, so the shortest is found by trying each.

use crate::lights::ones;
use crate::tables::{self, CLASSIC_INVERSE, CLASSIC_QUIET};
use crate::{Board, Lights};

/// The most independent quiet patterns that the build lets a board have.
const MOST_QUIET: usize = 6;

impl Board {
    /// A smallest set of taps that puts out `position`, or `None` if no set does.
    ///
    /// This ignores the Lit Only rule, for which see [`Plan`](crate::lit_only::Plan).
    #[inline(never)]
    pub fn solve(self, position: Lights) -> Option<Lights> {
        if self == Self::CLASSIC {
            let presses = solve_classic(position.low())?;
            Some(Lights::from_halves(presses, 0))
        } else {
            solve_any(self, position)
        }
    }
}

/// The sum of those sets that `selection` names, of the run that begins at `start`.
pub(crate) fn sum(start: u16, mut selection: Lights) -> Lights {
    let (mut sum, mut index) = (Lights::NONE, 0);
    while !selection.is_empty() {
        if selection.take_lowest() {
            sum ^= tables::set(start, index);
        }
        index += 1;
    }
    sum
}

/// Out of line, so that Classic does not pay for this one's registers and stack.
#[inline(never)]
fn solve_any(board: Board, position: Lights) -> Option<Lights> {
    let spec = board.spec();
    let mut presses = sum(spec.solver, position);
    // A column's bits above the board's own are parity checks, which cancel if it can be solved.
    if !presses.without(board.all()).is_empty() {
        return None;
    }
    let mut quiet = [Lights::NONE; MOST_QUIET];
    for (index, pattern) in (0..spec.quiet_count).zip(&mut quiet) {
        *pattern = tables::set(spec.solver, spec.lights + index);
    }
    let (mut best, mut fewest) = (presses, presses.count());
    // A Gray code reaches every sum of the patterns by adding one at a time.
    for step in 1..1u8 << spec.quiet_count {
        presses ^= quiet[usize::from(ones(u32::from((step - 1) & !step)))];
        let count = presses.count();
        if count < fewest {
            (best, fewest) = (presses, count);
        }
    }
    Some(best)
}

/// The same method in one register, taking four lights at a time.
#[inline(always)]
fn solve_classic(position: u32) -> Option<u32> {
    let column = |nibble: usize| {
        let lit = (position >> (4 * nibble)) as usize & if nibble < 6 { 15 } else { 1 };
        CLASSIC_INVERSE[16 * nibble + lit]
    };
    let presses = column(0) ^ column(1) ^ column(2) ^ column(3) ^ column(4) ^ column(5) ^ column(6);
    if presses >> 25 != 0 {
        return None;
    }
    let [one, other] = CLASSIC_QUIET;
    let (mut best, mut fewest) = (presses, ones(presses));
    for candidate in [presses ^ one, presses ^ other, presses ^ one ^ other] {
        let count = ones(candidate);
        if count < fewest {
            (best, fewest) = (candidate, count);
        }
    }
    Some(best)
}
