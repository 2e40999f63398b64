//! Shortest solutions of the boards that have tables.
//!
//! Taps commute and cancel in pairs, so a solution is a set, and finding one is linear: add up a
//! column of the inverse for each lit light. Every other solution differs from that one by a
//! quiet pattern, a set of taps that changes nothing, so the shortest is found by trying each.

use crate::board::Board;
use crate::sets::{Lights, Taps};
use crate::{classic, tables};

/// The most independent quiet patterns that the build lets a board have.
pub(crate) const MOST_QUIET: usize = 6;

/// Which pattern to add at each step, so as to reach every sum of them once.
static GRAY_CODE: [u8; (1 << MOST_QUIET) - 1] = {
    let mut code = [0; _];
    let mut step = 0;
    while step < code.len() {
        code[step] = step.trailing_ones() as u8;
        step += 1;
    }
    code
};

impl Board {
    /// A smallest set of taps that puts out `position`, or `None` if no set does.
    ///
    /// This ignores the Lit Only rule, for which see [`Plan`](crate::lit_only::Plan).
    #[inline(never)]
    pub fn solution(self, position: Lights) -> Option<Taps> {
        if self == Self::CLASSIC {
            let presses = classic::solve(position.low())?;
            Some(Taps::from_halves(presses, 0))
        } else {
            solve_any(self, position)
        }
    }

    /// How many taps its [`solution`](Self::solution) has.
    pub fn minimum(self, position: Lights) -> Option<u8> {
        self.solution(position).map(Taps::count)
    }
}

/// Out of line, so that Classic does not pay for this one's registers and stack.
#[inline(never)]
fn solve_any(board: Board, position: Lights) -> Option<Taps> {
    let spec = board.spec();
    let sum = tables::sum(spec.solver, position);
    // A column's bits above the board's own are parity checks, which cancel if it can be solved.
    if !sum.without(board.all()).is_empty() {
        return None;
    }
    let mut presses = Taps::on(sum);
    let mut quiet = heapless::Vec::<_, MOST_QUIET, u8>::new();
    for index in 0..spec.quiet_count {
        _ = quiet.push(Taps::on(tables::set(spec.solver, spec.lights + index)));
    }
    let (mut best, mut fewest) = (presses, presses.count());
    for &index in &GRAY_CODE {
        // The code first names a pattern when it has reached every sum of those before.
        let Some(&pattern) = quiet.get(usize::from(index)) else {
            break;
        };
        presses ^= pattern;
        let count = presses.count_inline();
        if count < fewest {
            (best, fewest) = (presses, count);
        }
    }
    Some(best)
}
