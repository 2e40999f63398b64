//! Reads the screen as a player does: from its pixels, and nothing else.
//!
//! That is what lets one scenario judge both emulators, and what makes it a test of the drawing
//! as well as of the rules.

mod board;
mod shown;
mod starmaze;
mod text;
mod window;

use anyhow::{Result, bail};
use device::{Device, Font, Frame};

pub(crate) use board::title_of;
pub(crate) use shown::json;
pub use shown::{Field, Shown};
use text::Typeface;
pub(crate) use text::{Area, Text};

/// A device's fonts, ready for reading.
pub(crate) struct Fonts([Typeface; 2]);

impl Fonts {
    pub fn of(device: &mut (impl Device + ?Sized)) -> Result<Self> {
        let mut typeface = |font| {
            device
                .glyphs(font)
                .map(|glyphs| Typeface::new(font, &glyphs))
        };
        Ok(Self([typeface(Font::Standard)?, typeface(Font::Bold)?]))
    }
}

/// One picture of the screen, addressed in 160×160 coordinates at any density.
pub(crate) struct Screen<'a> {
    frame: &'a Frame,
    fonts: &'a Fonts,
}

impl<'a> Screen<'a> {
    pub fn new(frame: &'a Frame, fonts: &'a Fonts) -> Self {
        Self { frame, fonts }
    }

    pub fn colour(&self, x: usize, y: usize) -> [u8; 3] {
        self.frame.pixel(x * self.frame.scale, y * self.frame.scale)
    }

    pub fn is_dark(&self, x: usize, y: usize) -> bool {
        text::brightness(self.colour(x, y)) < 128
    }

    /// The text wholly inside `area`, in reading order.
    pub fn text(&self, area: Area) -> Vec<Text> {
        text::find(self.frame, &self.fonts.0, area)
    }

    /// Every field of `show`.
    pub fn read(&self) -> Shown {
        let mut shown = Shown::default();
        if self.has_menu_bar() {
            shown.set(Field::Menu, window::join(&self.menu_items(), ", "));
            return shown;
        }
        self.read_front(&mut shown);
        if !board::read(self, &mut shown) {
            starmaze::read(self, &mut shown);
        }
        shown
    }

    /// The pixel to tap for a row and column of the `lights` field, both from 1.
    pub fn light(&self, row: u16, column: u16) -> Result<(u16, u16)> {
        if let Some(board) = board::on(self) {
            return board::light(board, row, column);
        }
        match starmaze::cell(self, row, column) {
            Some(point) => Ok(point),
            None => bail!("the screen has no light in row {row}, column {column}"),
        }
    }

    /// The pixel to tap for the first light that is marked.
    pub fn first_mark(&self) -> Option<(u16, u16)> {
        let shown = self.read();
        let mut rows = shown.get(Field::Marks)?.split('/').zip(1..);
        let (row, column) = rows.find_map(|(cells, row)| Some((row, cells.find('#')?)))?;
        self.light(row, column as u16 + 1).ok()
    }
}
