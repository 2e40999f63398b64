//! A digit from 0 to 2 for each light: its colour in a position, or how often it is tapped.

use crate::ones::count;

/// The most lights that a board may have: 10×10.
pub const MOST_LIGHTS: u8 = 100;

const WORDS: usize = MOST_LIGHTS.div_ceil(32) as usize;

/// How many colours a light goes through, counting off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colours {
    /// Off and on.
    Two,
    /// Off, red and green, in that order.
    Three,
}

impl Colours {
    /// The reverse of [`count`](Self::count).
    pub const fn from_count(count: u8) -> Option<Self> {
        match count {
            2 => Some(Self::Two),
            3 => Some(Self::Three),
            _ => None,
        }
    }

    /// 2 or 3.
    pub const fn count(self) -> u8 {
        self as u8 + 2
    }
}

/// For each 32 lights, a word of those whose digit is 1 and a word of those whose digit is 2, so
/// that a few logical operations add 32 digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Digits(pub [[u32; 2]; WORDS]);

impl Digits {
    pub const ZERO: Self = Self([[0; 2]; WORDS]);

    #[inline(never)]
    pub fn get(&self, light: u8) -> u8 {
        let [ones, twos] = self.0[usize::from(light / 32) % WORDS];
        let bit = 1 << (light % 32);
        if ones & bit != 0 {
            1
        } else if twos & bit != 0 {
            2
        } else {
            0
        }
    }

    #[inline(never)]
    pub fn set(&mut self, light: u8, digit: u8) {
        let bit = 1 << (light % 32);
        let [ones, twos] = &mut self.0[usize::from(light / 32) % WORDS];
        *ones &= !bit;
        *twos &= !bit;
        match digit {
            0 => {}
            1 => *ones |= bit,
            _ => *twos |= bit,
        }
    }

    #[inline(never)]
    pub fn advance(&mut self, light: u8, by: u8, colours: Colours) {
        self.set(light, (self.get(light) + by) % colours.count());
    }

    /// Adds `times` times `other`, modulo the number of colours, which `times` is below.
    pub fn add(&mut self, other: &Self, times: u8, colours: Colours) {
        if times == 0 {
            return;
        }
        for at in 0..WORDS {
            let ([ones, twos], [mut its_ones, mut its_twos]) = (self.0[at], other.0[at]);
            if colours == Colours::Two {
                self.0[at][0] = ones ^ its_ones;
                continue;
            }
            if times == 2 {
                (its_ones, its_twos) = (its_twos, its_ones);
            }
            let unequal = (ones | its_twos) ^ (twos | its_ones);
            self.0[at] = [(twos | its_twos) ^ unequal, (ones | its_ones) ^ unequal];
        }
    }

    /// The sum of the digits.
    pub fn total(&self) -> u8 {
        let mut total = 0;
        for [ones, twos] in &self.0 {
            if *ones != 0 {
                total += count(*ones);
            }
            if *twos != 0 {
                total += 2 * count(*twos);
            }
        }
        total
    }

    /// The first light whose digit is other than 0 here, and is or is not so in `other`.
    #[inline(never)]
    pub fn first(&self, other: &Self, shared: bool) -> Option<u8> {
        let mut light = 0;
        for (&[ones, twos], &[its_ones, its_twos]) in self.0.iter().zip(&other.0) {
            let its = its_ones | its_twos;
            let mut bits = (ones | twos) & if shared { its } else { !its };
            if bits != 0 {
                while bits & 1 == 0 {
                    (bits, light) = (bits >> 1, light + 1);
                }
                return Some(light);
            }
            light += 32;
        }
        None
    }

    /// Whether every digit is below the number of colours.
    pub fn suits(&self, colours: Colours) -> bool {
        colours == Colours::Three || self.0.iter().all(|&[_, twos]| twos == 0)
    }
}

/// A position on any board: each light's colour, with 0 for off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) Digits);

/// Taps on any board, in no order: how often each light is tapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts(pub(crate) Digits);

macro_rules! digit_for_each_light {
    ($name:ident) => {
        impl $name {
            /// 0 for every light.
            pub const NONE: Self = Self(Digits::ZERO);

            /// With `digit(light)` for each of the first `lights` lights, and 0 for the rest.
            ///
            /// # Panics
            /// As [`set`](Self::set).
            pub fn from_fn(lights: u8, mut digit: impl FnMut(u8) -> u8) -> Self {
                let mut all = Self::NONE;
                for light in 0..lights {
                    all.set(light, digit(light));
                }
                all
            }

            /// A light's digit: 0, 1 or 2.
            pub fn get(&self, light: u8) -> u8 {
                if light < MOST_LIGHTS {
                    self.0.get(light)
                } else {
                    0
                }
            }

            /// Changes a light's digit.
            ///
            /// # Panics
            /// If the light is not below [`MOST_LIGHTS`], or the digit is over 2.
            pub fn set(&mut self, light: u8, digit: u8) {
                assert!(light < MOST_LIGHTS && digit <= 2);
                self.0.set(light, digit);
            }

            /// Whether every light's digit is 0.
            pub fn is_empty(&self) -> bool {
                self.first().is_none()
            }

            /// The lowest-numbered light whose digit is not 0.
            pub fn first(&self) -> Option<u8> {
                self.0.first(&self.0, true)
            }

            /// Adds to a light's digit, modulo the number of colours.
            pub fn advance(&mut self, light: u8, by: u8, colours: Colours) {
                self.0.advance(light, by, colours);
            }
        }
    };
}

digit_for_each_light!(Position);
digit_for_each_light!(Counts);

impl Counts {
    /// How many taps there are in all.
    pub fn total(&self) -> u8 {
        self.0.total()
    }
}
