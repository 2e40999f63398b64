//! A picture of the screen, as colours and as text.

use anyhow::Result;
use device::{Device, Font, Frame};

use super::text::{self, Area, Text, Typeface};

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
    pub(super) frame: &'a Frame,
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
}
