//! Sets of lights.

use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

use crate::Board;

/// 32-bit words in a set: the 68000 has no wider arithmetic, and Classic alone needs just one.
const WORDS: usize = size_of::<Bits>() / 4;

/// How many bits each byte has set. The 68000 has no instruction for it, and shifts slowly.
pub(crate) static ONES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// The number of bits set in some bytes. Taken by reference, they are fetched one by one, which
/// on the 68000 is quicker than shifting them out of a register.
#[inline(never)]
fn ones(bytes: &[u8; 4 * WORDS]) -> u8 {
    #[inline(always)]
    fn word(bytes: &[u8]) -> u8 {
        ONES[usize::from(bytes[0])]
            + ONES[usize::from(bytes[1])]
            + ONES[usize::from(bytes[2])]
            + ONES[usize::from(bytes[3])]
    }
    word(bytes) + if WORDS == 1 { 0 } else { word(&bytes[4..]) }
}

#[cfg(feature = "family")]
type Bits = u64;
#[cfg(not(feature = "family"))]
type Bits = u32;

/// A set of lights: those that are lit, or those to tap. Lights are numbered from 0, row by row
/// and face by face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lights(Bits);

impl Lights {
    /// The empty set: a dark board.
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
        let bit = 1 << (light & 31);
        if WORDS == 1 || light < 32 {
            Self::from_halves(bit, 0)
        } else {
            Self::from_halves(0, bit)
        }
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
    #[inline(never)]
    pub fn count(self) -> u8 {
        self.count_inline()
    }

    /// [`count`](Self::count), for the solver's inner loop.
    #[inline(always)]
    pub(crate) fn count_inline(self) -> u8 {
        ones(&self.0.to_ne_bytes())
    }

    /// The lowest-numbered light.
    pub fn first(self) -> Option<u8> {
        // Subtracting one turns exactly the zeros below the lowest light into ones.
        let below = self.0.checked_sub(1)? & !self.0;
        Some(Self(below).count())
    }

    /// Renumbers every light one lower, and says whether light 0, which drops out, was there.
    /// This is the cheapest way to visit the lights in order.
    pub fn take_lowest(&mut self) -> bool {
        let lowest = self.0 & 1 == 1;
        self.0 >>= 1;
        lowest
    }

    /// Removes the lowest-numbered light, and returns the set of just that one.
    pub(crate) const fn take_first(&mut self) -> Self {
        let first = self.0 & self.0.wrapping_neg();
        self.0 ^= first;
        Self(first)
    }

    /// The lights of this set that are not in `other`.
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The set as a big-endian number whose bit *i* is light *i*.
    pub const fn to_bytes(self) -> [u8; 8] {
        ((self.high() as u64) << 32 | self.low() as u64).to_be_bytes()
    }

    /// The reverse of [`to_bytes`](Self::to_bytes); `None` if a light is not on `board`.
    pub fn from_bytes(bytes: &[u8; 8], board: Board) -> Option<Self> {
        let bits = u64::from_be_bytes(*bytes);
        let high = (bits >> 32) as u32;
        let lights = Self::from_halves(bits as u32, high);
        (lights.high() == high && lights.without(board.all()).is_empty()).then_some(lights)
    }
}

impl BitXor for Lights {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Lights {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl BitAnd for Lights {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Lights {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
