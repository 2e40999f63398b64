//! A board: its lights, what each tap flips, where they are drawn, and its puzzles.

#[cfg(feature = "family")]
use crate::algebra::{Colours, Position, Rules};
use crate::field::Field;
use crate::sets::{Lights, Taps};
use crate::tables::{self, Id, Spec};

/// One of the boards of `resources/boards.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board(pub(crate) Id);

/// A way for the cursor to move on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the title.
    Up,
    /// Away from the title.
    Down,
    /// Away from the panel.
    Left,
    /// Towards the panel.
    Right,
}

impl Default for Board {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Board {
    /// The 5×5 board.
    pub const CLASSIC: Self = Self(Id::B0);
    /// How many boards this build has.
    pub const COUNT: u8 = tables::IDS.len() as u8;
    /// The most lights that any of them has.
    pub const MAX_LIGHTS: u8 = tables::MAX_LIGHTS;

    /// The board at this place in the Board menu, from 0.
    pub fn from_index(index: u8) -> Option<Self> {
        tables::IDS.get(usize::from(index)).map(|&id| Self(id))
    }

    /// The board's place in the Board menu, which also names it in a saved game.
    pub const fn index(self) -> u8 {
        self.0 as u8
    }

    #[cfg_attr(feature = "family", inline(never))] // One multiplication serves every caller.
    pub(crate) const fn spec(self) -> &'static Spec {
        &tables::SPECS[self.0 as usize]
    }

    /// What the menu and the screen call the board, in ASCII.
    pub fn title(self) -> &'static [u8] {
        let spec = self.spec();
        &spec.title[..usize::from(spec.title_length).min(spec.title.len())]
    }

    /// How many lights the board has.
    pub fn lights(self) -> u8 {
        self.spec().lights
    }

    /// Lights in a row of a face, or of text. Row *r*, column *c* (from 0) is light
    /// `r * columns + c`.
    pub fn columns(self) -> u8 {
        self.spec().side
    }

    /// Every light.
    pub fn all(self) -> Lights {
        tables::set(self.spec().shapes, 0)
    }

    /// The X that is flashed after too long a solution.
    pub fn big_x(self) -> Lights {
        tables::set(self.spec().shapes, 1)
    }

    /// The plus shape that follows the last puzzle.
    pub fn cross(self) -> Lights {
        tables::set(self.spec().shapes, 2)
    }

    /// The light that the winning spiral reaches at `step`, which is below [`lights`](Self::lights).
    pub fn spiral(self, step: u8) -> u8 {
        Field::from(self).spiral(step)
    }

    /// What a tap on `light` flips.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn flips(self, light: u8) -> Lights {
        match self.spec().flips {
            #[cfg(feature = "family")]
            tables::ON_CUBE => crate::reach::on_cube(light),
            #[cfg(feature = "family")]
            tables::DIAGONALLY => crate::reach::diagonally(self.spec().side, light),
            start => tables::set(start, light),
        }
    }

    /// What `taps` flip, all told.
    pub fn flipped_by(self, taps: Taps) -> Lights {
        let (mut left, mut flipped) = (taps.places(), Lights::NONE);
        for light in 0..self.lights() {
            if left.take_lowest() {
                flipped ^= self.flips(light);
            }
        }
        flipped
    }

    /// Whether only lit lights may be tapped.
    pub fn lit_only(self) -> bool {
        self.spec().lit_only
    }

    /// Whether [`trace::fresh`](crate::trace::fresh) makes traces of this board.
    pub fn has_fresh_traces(self) -> bool {
        #[cfg(feature = "family")]
        return self.0 == tables::TRACED;
        #[cfg(not(feature = "family"))]
        false
    }

    /// How many puzzles Puzzle mode has.
    pub fn puzzle_count(self) -> u8 {
        self.spec().puzzle_count
    }

    /// A puzzle, counting from 0 to below [`puzzle_count`](Self::puzzle_count).
    pub fn puzzle(self, index: u8) -> Lights {
        tables::set(self.spec().puzzles, index)
    }

    /// On how many puzzles Hint works: the first half, with the middle one if there is one.
    pub fn hint_levels(self) -> u8 {
        self.puzzle_count().div_ceil(2)
    }

    /// The highest difficulty that Random mode deals.
    pub fn largest_random(self) -> u8 {
        self.spec().largest_random
    }

    /// The side of a light's square, in pixels.
    pub fn cell(self) -> u8 {
        self.spec().cell
    }

    /// The top left corner of a light's square on the screen, as x and y.
    pub fn place(self, light: u8) -> (u8, u8) {
        Field::from(self).place(light)
    }

    /// The x, y, width and height of thin rectangles that show which edges join.
    pub fn guides(self) -> &'static [[u8; 4]] {
        let spec = self.spec();
        let onwards = &tables::GUIDES[spec.guides.into()..];
        &onwards[..spec.guide_count.into()]
    }

    /// The light whose square holds this pixel.
    pub fn light_at(self, x: i16, y: i16) -> Option<u8> {
        Field::from(self).light_at(x, y)
    }

    /// The next light on the screen in `direction`, or after the last the first of that line.
    pub fn neighbour(self, light: u8, direction: Direction) -> u8 {
        Field::from(self).neighbour(light, direction)
    }
}

impl Lights {
    /// The reverse of [`to_bytes`](Self::to_bytes); `None` if a light is not on `board`.
    pub fn from_bytes(bytes: &[u8; 8], board: Board) -> Option<Self> {
        // As a loop this is one copy of the code, where `from_be_bytes` is one in each caller.
        let (mut high, mut low) = (0, 0);
        for &byte in bytes {
            (high, low) = (high << 8 | low >> 24, low << 8 | u32::from(byte));
        }
        let lights = Self::from_halves(low, high);
        (lights.high() == high && lights.without(board.all()).is_empty()).then_some(lights)
    }
}

/// This lets code for any board take these boards too.
#[cfg(feature = "family")]
impl Rules for Board {
    fn lights(&self) -> u8 {
        Board::lights(*self)
    }

    fn colours(&self) -> Colours {
        Colours::Two
    }

    fn reach(&self, light: u8) -> Position {
        self.flips(light).into()
    }
}
