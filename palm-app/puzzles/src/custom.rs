//! Boards that are made at run time: any grid up to 10×10, in two colours or three.

use crate::algebra::{Colours, Position, Rules};

/// Steps down and to the right: the eight lights around one, then the knight's moves.
#[rustfmt::skip]
static STEPS: [[i8; 2]; 16] = [
    [-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1],
    [-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1],
];

/// What a tap reaches, besides its own light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tap {
    /// Its side neighbours.
    Plus,
    /// Its diagonal neighbours.
    X,
    /// Every light a knight's move away.
    Knight,
    /// Some of the eight lights around it. Each light has a shape of its own, and all follow
    /// from this seed, so that a few bytes name the board.
    Odd(u16),
}

impl Tap {
    /// A bit for each of the [`STEPS`] that a tap on `light` takes.
    fn steps(self, light: u8) -> u16 {
        match self {
            Self::Plus => 0b0101_1010,
            Self::X => 0b1010_0101,
            Self::Knight => 0xFF00,
            Self::Odd(seed) => {
                let mix = |bits: u16| (bits ^ bits >> 7).wrapping_mul(0x9E37);
                mix(mix(mix(seed).wrapping_add(light.into()))) >> 8
            }
        }
    }
}

/// A grid of lights, numbered from 0, row by row. A [`Solver`](crate::algebra::Solver) solves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u8,
    height: u8,
    colours: Colours,
    tap: Tap,
}

impl Grid {
    /// The most lights along a side.
    pub const LONGEST_SIDE: u8 = 10;

    /// `None` unless each side is from 1 to [`LONGEST_SIDE`](Self::LONGEST_SIDE).
    pub fn new(width: u8, height: u8, colours: Colours, tap: Tap) -> Option<Self> {
        let fits = |side| (1..=Self::LONGEST_SIDE).contains(&side);
        (fits(width) && fits(height)).then_some(Self {
            width,
            height,
            colours,
            tap,
        })
    }

    /// Lights in a row.
    pub fn width(self) -> u8 {
        self.width
    }

    /// Lights in a column.
    pub fn height(self) -> u8 {
        self.height
    }

    /// The kind of tap.
    pub fn kind(self) -> Tap {
        self.tap
    }
}

impl Rules for Grid {
    fn lights(&self) -> u8 {
        self.width * self.height
    }

    fn colours(&self) -> Colours {
        self.colours
    }

    fn reach(&self, light: u8) -> Position {
        let mut reach = Position::NONE;
        if light >= self.lights() {
            return reach;
        }
        reach.set(light, 1);
        let (row, column) = (light / self.width, light % self.width);
        let mut steps = self.tap.steps(light);
        for &[down, right] in &STEPS {
            // A step off the top or the left wraps to far beyond the other edge.
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if steps & 1 == 1 && row < self.height && column < self.width {
                reach.set(row * self.width + column, 1);
            }
            steps >>= 1;
        }
        reach
    }
}
