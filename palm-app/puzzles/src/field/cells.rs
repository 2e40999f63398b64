//! Between a board's sets and the digits that serve any field.

use crate::algebra::{Counts, Digits, Position};
use crate::sets::{Lights, Taps};

impl Digits {
    #[inline(never)]
    fn flip(&mut self, lights: Lights) {
        self.0[0][0] ^= lights.low();
        self.0[1][0] ^= lights.high();
    }
}

macro_rules! digits_of_a_set {
    ($digits:ident, $set:ident) => {
        impl $digits {
            /// Those of the first 64 lights whose digit is 1, which on a board is all that there is.
            pub fn as_set(&self) -> $set {
                $set::from_halves(self.0.0[0][0], self.0.0[1][0])
            }

            /// Swaps 0 and 1 for each light of a set.
            pub fn flip(&mut self, set: $set) {
                self.0.flip(Lights::from_halves(set.low(), set.high()));
            }

            /// For lights 32 × `word` and on, a bit for each whose digit is 1, and for each whose
            /// digit is 2. This is the cheapest way to visit the lights in order.
            pub fn bits(&self, word: u8) -> [u32; 2] {
                self.0.0[usize::from(word) % self.0.0.len()]
            }
        }

        impl From<$set> for $digits {
            #[inline(never)]
            fn from(set: $set) -> Self {
                let mut digits = Self::NONE;
                (digits.0.0[0][0], digits.0.0[1][0]) = (set.low(), set.high());
                digits
            }
        }
    };
}

digits_of_a_set!(Position, Lights);
digits_of_a_set!(Counts, Taps);
