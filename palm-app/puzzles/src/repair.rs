//! The fewest lights whose flipping gives a position a solution.
//!
//! A position has one exactly when it meets each quiet pattern in an even number of lights. Those
//! parities, a bit for each pattern, are its *fault*. Each light has a fault of its own, and faults
//! add, so the task is to make one of at most 64 numbers from the fewest of the lights'.

use crate::board::Board;
use crate::sets::Lights;
use crate::solve::MOST_QUIET;
use crate::tables::{self, CLASSIC_CLASSES};

const FAULTS: usize = 1 << MOST_QUIET;

impl Board {
    /// A smallest set of lights to flip, each alone, so that `position` has a solution. It is empty
    /// if it has one already.
    ///
    /// The lowest-numbered lights are preferred, so after flipping some the answer is the rest.
    #[inline(never)]
    pub fn repairs(self, mut position: Lights) -> Lights {
        let mut faults = [0_u8; Board::MAX_LIGHTS as usize];
        let is_classic = self == Board::CLASSIC;
        let spec = self.spec();
        for index in 0..spec.quiet_count {
            let mut pattern = if is_classic {
                let [a, b, c, _] = CLASSIC_CLASSES;
                Lights::from_halves(if index == 0 { a | c } else { b | c }, 0)
            } else {
                tables::set(spec.solver, spec.lights + index)
            };
            for fault in &mut faults {
                *fault = *fault << 1 | u8::from(pattern.take_lowest());
            }
        }

        // The fewest lights that make each fault. No fault needs more than it has bits.
        let mut fewest = [MOST_QUIET as u8; FAULTS];
        fewest[0] = 0;
        let mut left = 0;
        for &fault in &faults {
            if position.take_lowest() {
                left ^= usize::from(fault);
            }
            for from in 0..FAULTS {
                let to = (from ^ usize::from(fault)) % FAULTS;
                fewest[to] = fewest[to].min(fewest[from] + 1);
            }
        }

        let mut repairs = Lights::NONE;
        for (light, &fault) in (0..).zip(&faults) {
            let after = left ^ usize::from(fault);
            if fewest[after % FAULTS] < fewest[left % FAULTS] {
                repairs ^= Lights::one(light);
                left = after;
            }
        }
        repairs
    }
}
