//! A position and a set of taps, on a board of two colours and at most 64 lights.
//!
//! Both have a bit for each light, numbered from 0, row by row and face by face. They are two
//! types so that neither can stand in for the other unasked.

use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

#[cfg(feature = "family")]
type Bits = u64;
#[cfg(not(feature = "family"))]
type Bits = u32;

/// 32-bit words in a set: the 68000 has no wider arithmetic, and Classic alone needs just one.
const WORDS: usize = size_of::<Bits>() / 4;

/// The number of bits set in some bytes. Taken by reference, they are fetched one by one, which
/// on the 68000 is quicker than shifting them out of a register.
#[cfg(feature = "family")]
#[inline(never)]
fn ones(bytes: &[u8; 8]) -> u8 {
    crate::ones::in_word(bytes) + crate::ones::in_word(&bytes[4..])
}

/// Classic alone does without the table.
#[cfg(not(feature = "family"))]
fn ones(bytes: &[u8; 4]) -> u8 {
    let (mut bits, mut count) = (u32::from_ne_bytes(*bytes), 0);
    while bits != 0 {
        count += bits as u8 & 1;
        bits >>= 1;
    }
    count
}

/// A position: the lights that are lit. Also the difference between two, such as what a tap flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lights(Bits);

/// A set of taps, at most one on each light and in no order: a solution, or part of one.
///
/// ```compile_fail,E0308
/// let board = puzzles::Board::CLASSIC;
/// board.puzzle(0) ^ board.solution(board.puzzle(0)).unwrap();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Taps(Bits);

macro_rules! set_of_lights {
    ($set:ident) => {
        impl $set {
            /// The empty set.
            pub const NONE: Self = Self(0);

            /// Lights 0 to 31 and 32 to 63. With Classic alone there are none of the latter.
            pub(crate) const fn from_halves(low: u32, high: u32) -> Self {
                Self(((high as u64) << 32 | low as u64) as Bits)
            }

            pub(crate) const fn low(self) -> u32 {
                self.0 as _
            }

            pub(crate) const fn high(self) -> u32 {
                self.0.unbounded_shr(32) as _
            }

            /// The set of just this light.
            pub const fn one(light: u8) -> Self {
                Self(one(light))
            }

            /// Whether `light` is in the set.
            pub const fn has(self, light: u8) -> bool {
                let half = if WORDS == 1 || light < 32 {
                    self.low()
                } else {
                    self.high()
                };
                half >> (light & 31) & 1 == 1
            }

            /// Whether the set has no light.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// How many lights the set has.
            #[inline(always)]
            pub fn count(self) -> u8 {
                count(self.0)
            }

            /// The lowest-numbered light.
            #[inline(always)]
            pub fn first(self) -> Option<u8> {
                first(self.0)
            }

            /// Renumbers every light one lower, and says whether light 0, which drops out, was
            /// there. This is the cheapest way to visit the lights in order.
            pub fn take_lowest(&mut self) -> bool {
                let lowest = self.0 & 1 == 1;
                self.0 >>= 1;
                lowest
            }
        }

        /// In Classic alone the sets stand in for the digits of any field.
        #[cfg(not(feature = "family"))]
        impl $set {
            /// The set itself.
            pub fn as_set(&self) -> Self {
                *self
            }

            /// Flips each light of a set.
            pub fn flip(&mut self, set: Self) {
                self.0 ^= set.0;
            }

            /// The set as a word, and no light of a third colour.
            pub fn bits(&self, _word: u8) -> [u32; 2] {
                [self.0, 0]
            }

            /// Flips one light.
            pub fn advance(&mut self, light: u8, _by: u8, _colours: crate::algebra::Colours) {
                self.0 ^= one(light);
            }
        }

        impl BitXor for $set {
            type Output = Self;

            fn bitxor(self, other: Self) -> Self {
                Self(self.0 ^ other.0)
            }
        }

        impl BitXorAssign for $set {
            fn bitxor_assign(&mut self, other: Self) {
                self.0 ^= other.0;
            }
        }

        impl BitAnd for $set {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}

set_of_lights!(Lights);
set_of_lights!(Taps);

#[cfg_attr(feature = "family", inline(never))]
const fn one(light: u8) -> Bits {
    let bit = 1 << (light & 31);
    if WORDS == 1 || light < 32 {
        Lights::from_halves(bit, 0).0
    } else {
        Lights::from_halves(0, bit).0
    }
}

#[inline(never)]
fn count(bits: Bits) -> u8 {
    ones(&bits.to_ne_bytes())
}

fn first(bits: Bits) -> Option<u8> {
    let (word, before) = match Lights(bits).low() {
        0 if WORDS > 1 => (Lights(bits).high(), 32),
        low => (low, 0),
    };
    // Subtracting one turns exactly the zeros below the lowest light into ones.
    let below = word.checked_sub(1)? & !word;
    Some(
        before
            + if WORDS > 1 {
                crate::ones::count(below)
            } else {
                count(below as Bits)
            },
    )
}

impl Lights {
    /// The lights of this set that are not in `other`.
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The set as a big-endian number whose bit *i* is light *i*.
    pub const fn to_bytes(self) -> [u8; 8] {
        ((self.high() as u64) << 32 | self.low() as u64).to_be_bytes()
    }
}

impl Taps {
    /// A tap on each of `lights`.
    pub const fn on(lights: Lights) -> Self {
        Self(lights.0)
    }

    /// The lights that are tapped, for showing them. What the taps do is
    /// [`Board::flipped_by`](crate::Board::flipped_by).
    pub const fn places(self) -> Lights {
        Lights(self.0)
    }

    /// [`count`](Self::count), for the solver's inner loop.
    #[inline(always)]
    pub(crate) fn count_inline(self) -> u8 {
        ones(&self.0.to_ne_bytes())
    }

    /// Removes the tap on the lowest-numbered light, and returns the set of just that one.
    pub(crate) const fn take_first(&mut self) -> Self {
        let (low, high) = (self.low(), self.high());
        let first = match low {
            0 => Self::from_halves(0, high & high.wrapping_neg()),
            _ => Self::from_halves(low & low.wrapping_neg(), 0),
        };
        self.0 ^= first.0;
        first
    }
}
