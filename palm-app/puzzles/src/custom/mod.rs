//! Boards that are made at run time: any grid up to 10×10, in two colours or three.

mod dealer;
mod room;

pub use dealer::Dealer;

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
    /// The kinds of tap, from 0, as a saved game and the screens number them.
    pub fn from_index(index: u8, seed: u16) -> Option<Self> {
        Some(match index {
            0 => Self::Plus,
            1 => Self::X,
            2 => Self::Knight,
            3 => Self::Odd(seed),
            _ => return None,
        })
    }

    /// The reverse of [`from_index`](Self::from_index).
    pub fn index(self) -> u8 {
        match self {
            Self::Plus => 0,
            Self::X => 1,
            Self::Knight => 2,
            Self::Odd(_) => 3,
        }
    }

    /// A bit for each step that a tap on `light` takes. The low eight are to the lights around it,
    /// row by row, and the rest are the knight's.
    #[inline(never)]
    pub fn steps(self, light: u8) -> u16 {
        match self {
            Self::Plus => 0b0101_1010,
            Self::X => 0b1010_0101,
            Self::Knight => 0xFF00,
            Self::Odd(seed) => mix(mix(mix(seed).wrapping_add(light.into()))) >> 8,
        }
    }
}

#[inline(never)]
fn mix(bits: u16) -> u16 {
    (bits ^ bits >> 7).wrapping_mul(0x9E37)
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

    /// Lights Out 2000.
    pub const TWO_THOUSAND: Self = Self::plain(5, Colours::Three);

    pub(crate) const fn plain(side: u8, colours: Colours) -> Self {
        Self {
            width: side,
            height: side,
            colours,
            tap: Tap::Plus,
        }
    }

    /// `None` unless each side is from 1 to [`LONGEST_SIDE`](Self::LONGEST_SIDE).
    #[inline(always)] // So that it is built in place.
    pub fn new(width: u8, height: u8, colours: Colours, tap: Tap) -> Option<Self> {
        let fits = |side| (1..=Self::LONGEST_SIDE).contains(&side);
        if !fits(width) || !fits(height) {
            return None;
        }
        Some(Self {
            width,
            height,
            colours,
            tap,
        })
    }

    /// Whether they differ at most in their odd shapes.
    pub fn is_like(&self, other: &Self) -> bool {
        self.choices() == other.choices()
    }

    /// What a player chooses: the width, the height, the count of colours and the tap's index.
    #[inline(never)]
    pub fn choices(&self) -> [u8; 4] {
        [
            self.width,
            self.height,
            self.colours.count(),
            self.tap.index(),
        ]
    }

    /// The reverse of [`choices`](Self::choices), with a seed for any odd shapes.
    pub fn chosen([width, height, colours, tap]: [u8; 4], seed: u16) -> Option<Self> {
        let (colours, tap) = (Colours::from_count(colours)?, Tap::from_index(tap, seed)?);
        Self::new(width, height, colours, tap)
    }

    /// Lights in a row.
    pub fn width(self) -> u8 {
        self.width
    }

    /// Lights in a column.
    pub fn height(self) -> u8 {
        self.height
    }

    /// Those of a light, from 0.
    pub fn row_and_column(&self, light: u8) -> (u8, u8) {
        let row = light / self.width.max(1);
        (row, light - row * self.width)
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
        self.mark_reach(light, &mut reach);
        reach
    }
}

impl Grid {
    fn mark_reach(&self, light: u8, reach: &mut Position) {
        if light >= self.lights() {
            return;
        }
        reach.0.set(light, 1);
        let (row, column) = self.row_and_column(light);
        let mut steps = self.tap.steps(light);
        for &[down, right] in &STEPS {
            // A step off the top or the left wraps to far beyond the other edge.
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if steps & 1 == 1 && row < self.height && column < self.width {
                reach.0.set(row * self.width + column, 1);
            }
            steps >>= 1;
        }
    }
}
