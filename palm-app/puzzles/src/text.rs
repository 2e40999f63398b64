//! Boards by name and positions as text, for the desktop. The handheld links none of this.

use core::fmt::{self, Display, Write};

use crate::algebra::Colours;
use crate::board::Board;
use crate::field::Field;
use crate::sets::Lights;
use crate::tables;

impl Board {
    /// Every board, in the order of the Board menu.
    pub fn every() -> impl Iterator<Item = Self> + Clone {
        tables::IDS.into_iter().map(Self)
    }

    /// What the command line calls the board.
    pub fn name(self) -> &'static str {
        tables::NAMES[usize::from(self.index())]
    }

    /// The board that the command line calls `name`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::every().find(|board| board.name().eq_ignore_ascii_case(name))
    }

    /// Rows of text: those of each face in turn.
    pub fn rows(self) -> u8 {
        self.lights() / self.columns()
    }

    /// `lights` in the form `...../...../#.#.#/...../.....`.
    pub fn text(self, lights: Lights) -> impl Display {
        Field::from(self).text(move |light| lights.has(light).into())
    }

    /// The exact reverse of [`text`](Self::text).
    pub fn parse(self, text: &str) -> Option<Lights> {
        let mut cells = text.bytes();
        let mut lights = Lights::NONE;
        for light in 0..self.lights() {
            if light > 0 && light.is_multiple_of(self.columns()) && cells.next()? != b'/' {
                return None;
            }
            match cells.next()? {
                b'#' => lights ^= Lights::one(light),
                b'.' => {}
                _ => return None,
            }
        }
        cells.next().is_none().then_some(lights)
    }
}

impl Field {
    /// Every place in the Board menu, with Custom as a new player finds it.
    pub fn every() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).filter_map(Self::from_index)
    }

    /// Rows of text: those of each face in turn.
    pub fn rows(&self) -> u8 {
        self.lights() / self.columns()
    }

    /// A digit for each light, as [`Board::text`] has them or, with three colours, as `0`, `1` and
    /// `2`.
    pub fn text<F: Fn(u8) -> u8>(self, digit: F) -> impl Display {
        let symbols = match self.colours() {
            Colours::Two => ['.', '#', '#'],
            Colours::Three => ['0', '1', '2'],
        };
        fmt::from_fn(move |out| {
            for light in 0..self.lights() {
                if light > 0 && light.is_multiple_of(self.columns()) {
                    out.write_char('/')?;
                }
                out.write_char(symbols[usize::from(digit(light))])?;
            }
            Ok(())
        })
    }
}
