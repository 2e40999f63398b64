//! Random numbers.

use crate::sets::Taps;

/// Chris Doty-Humphrey's "small fast chaotic" generator, in its 16-bit form: 64 bits of state,
/// stepped by additions and short shifts of the width that the 68000 does best. Its counter
/// keeps every state, all zeros included, off short cycles.
#[derive(Clone, Debug, Default)]
pub struct Rng {
    a: u16,
    b: u16,
    c: u16,
    counter: u16,
}

impl Rng {
    /// A generator to [`stir`](Self::stir) a seed into.
    pub const UNSEEDED: Self = Self {
        a: 0,
        b: 0,
        c: 0,
        counter: 0,
    };

    /// A generator whose whole sequence follows from `seed`.
    pub fn new(seed: u32) -> Self {
        let mut rng = Self::default();
        rng.stir(seed);
        rng
    }

    /// Mixes in something unpredictable, such as the time of a tap.
    #[inline(never)]
    pub fn stir(&mut self, entropy: u32) {
        self.a ^= entropy as u16;
        self.b ^= (entropy >> 16) as u16;
        // Enough rounds that seeds one apart share nothing.
        for _ in 0..10u8 {
            self.next();
        }
    }

    #[inline(never)]
    fn next(&mut self) -> u16 {
        let result = self.a.wrapping_add(self.b).wrapping_add(self.counter);
        self.counter = self.counter.wrapping_add(1);
        self.a = self.b ^ self.b >> 5;
        self.b = self.c.wrapping_add(self.c << 3);
        self.c = self.c.rotate_left(6).wrapping_add(result);
        result
    }

    /// A number below `limit`, each equally likely; 0 if `limit` is 0.
    #[inline(never)]
    pub fn below(&mut self, limit: u16) -> u16 {
        // Lemire's method: scale, and draw again in the rare case that would favour some results.
        loop {
            let scaled = u32::from(self.next()) * u32::from(limit);
            let fraction = scaled as u16;
            if fraction >= limit || fraction >= limit.wrapping_neg() % limit {
                return (scaled >> 16) as u16;
            }
        }
    }

    /// As [`below`](Self::below), for a `limit` from 1 to eight million.
    pub(crate) fn below_wide(&mut self, limit: u32) -> u32 {
        loop {
            let number =
                u32::from(self.below((limit >> 7) as u16 + 1)) << 7 | u32::from(self.next() & 127);
            if number < limit {
                return number;
            }
        }
    }

    /// `wanted` of the taps in `from`, every such choice equally likely.
    #[inline(never)]
    pub(crate) fn choose(&mut self, mut from: Taps, mut wanted: u8) -> Taps {
        let mut chosen = Taps::NONE;
        let mut left = from.count();
        while wanted > 0 && left > 0 {
            let tap = from.take_first();
            if self.below(left.into()) < wanted.into() {
                chosen ^= tap;
                wanted -= 1;
            }
            left -= 1;
        }
        chosen
    }
}
