//! The resources of a user interface, to and from their bytes.
//!
//! Forms and menus are images of the system's own structures, which it copies and fills in, so most
//! of their bytes are zeros. Text has a character for each byte, as in Latin-1.

pub mod advances;
mod alert;
mod bitmap;
mod form;
mod menu;
pub mod palette;

pub use alert::{Alert, AlertKind};
pub use bitmap::Bitmap;
pub use form::{Control, ControlStyle, Form, Object};
pub use menu::{Menu, MenuBar, MenuItem};

use crate::bytes::{Fields, Put};
use anyhow::Result;

/// A rectangle of pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Its left edge.
    pub x: i16,
    /// Its top edge.
    pub y: i16,
    /// Its width.
    pub width: i16,
    /// Its height.
    pub height: i16,
}

impl From<[i16; 4]> for Bounds {
    fn from([x, y, width, height]: [i16; 4]) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }
}

impl Bounds {
    fn read(fields: Fields, at: usize) -> Result<Self> {
        let value = |i: usize| fields.array(at + 2 * i).map(i16::from_be_bytes);
        Ok([value(0)?, value(1)?, value(2)?, value(3)?].into())
    }

    fn write(self, out: &mut Vec<u8>) {
        out.words(&[self.x, self.y, self.width, self.height].map(i16::cast_unsigned));
    }
}

/// `mask` if `set`, and otherwise nothing.
fn flag(set: bool, mask: u16) -> u16 {
    if set { mask } else { 0 }
}
