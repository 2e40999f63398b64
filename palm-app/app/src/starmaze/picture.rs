//! A picture in Starmaze's inks, and the marks that need no outline to be cut up first.

use super::inks::{self, BLACK};
use palmos::brush::{Brush, Span};
use palmos::memory::Chunk;
use palmos::screen::Format;
use puzzles::starmaze::Figure;

/// Not a cell.
pub const NONE: u8 = u8::MAX;
/// Not a pattern.
pub const UNPAINTED: u32 = u32::MAX;

pub struct Picture {
    pub brush: Brush,
    /// The screen's.
    format: Format,
    /// Pixels to a coordinate.
    pub scale: i16,
    /// In pixels.
    width: i16,
    /// The pattern that its figure shows.
    pub held: u32,
}

impl Picture {
    /// A picture of that many coordinates each way, all still to be painted.
    #[inline(never)]
    pub fn new(format: Format, width: u8, height: u8) -> Option<Chunk<Picture>> {
        let brush = Brush::new(format, &inks::TABLE, width, height)?;
        Chunk::new(|| Picture {
            brush,
            format,
            scale: format.scale.into(),
            width: (u16::from(width) * u16::from(format.scale)) as i16,
            held: UNPAINTED,
        })
    }

    /// Chooses the ink of what follows.
    #[inline(never)]
    pub fn dip(&mut self, ink: u8) {
        let (even, odd) = inks::pixels(self.format, ink);
        self.brush.ink = [u16::from(even) * 0x101, u16::from(odd) * 0x101];
        self.brush.flips = false;
    }

    /// Makes what follows swap that ink and black, so that painting it twice leaves no trace.
    #[inline(never)]
    pub fn dip_to_swap(&mut self, ink: u8) {
        self.dip(BLACK);
        let black = self.brush.ink[0];
        self.dip(ink);
        self.brush.ink[0] ^= black;
        self.brush.ink[1] ^= black;
        self.brush.flips = true;
    }

    /// Measures the next shape from the top left corner of a coordinate.
    #[inline(never)]
    pub fn go(&mut self, x: i16, y: i16) {
        (self.brush.x, self.brush.y) = (x * self.scale, y * self.scale);
    }

    /// Paints as much as is in the picture of a row, from the pixel `left` up to `right`.
    #[inline(never)]
    pub fn row(&mut self, y: i16, left: i16, right: i16) {
        let (mut left, right) = (left.max(0), right.min(self.width));
        let mut span = [Span::default()];
        // Its height chooses between the inks of even and odd rows.
        (span[0].up, self.brush.y) = (y as u8 & 1, y & !1);
        while left < right {
            span[0].ends[0][1] = (right - left).min(120) as i8;
            self.brush.x = left;
            self.brush.paint(&span, false, false);
            left += 120;
        }
    }

    /// Paints the picture's whole width, between two rows of pixels.
    #[inline(never)]
    pub fn band(&mut self, top: i16, bottom: i16) {
        self.row(top, 0, self.width);
        self.row(top + 1, 0, self.width);
        self.repeat(top + 2, bottom, 2);
    }

    /// Makes some rows the same as those so far above them.
    #[inline(never)]
    pub fn repeat(&mut self, top: i16, bottom: i16, period: i16) {
        for y in top..bottom {
            self.brush.copy_row((y - period) as u16, y as u16);
        }
    }

    /// Paints a coordinate's worth from a pixel.
    #[inline(never)]
    pub fn dot(&mut self, x: i16, y: i16) {
        for y in y..y + self.scale {
            self.row(y, x, x + self.scale);
        }
    }

    /// Paints a disc around the coordinate whose first pixel that is.
    #[inline(never)]
    pub fn disc(&mut self, at: [i16; 2], radius: i16) {
        let radius = radius * self.scale;
        let (mut reach, mut room) = (radius, radius);
        for up in 0..radius + 1 {
            while room < 0 {
                (room, reach) = (room + 2 * reach - 1, reach - 1);
            }
            self.bar(at, up, reach);
            room -= 2 * up + 1;
        }
    }

    /// Swaps the inks in a ring around a coordinate.
    #[inline(never)]
    pub fn ring(&mut self, at: [i16; 2], radius: i16) {
        self.disc(at, radius);
        self.disc(at, radius - 1);
    }

    /// Swaps the inks in a cross on a coordinate.
    #[inline(never)]
    pub fn cross(&mut self, at: [i16; 2], radius: i16) {
        let radius = radius * self.scale;
        let thickness = (radius + 1) >> 2;
        for up in 0..radius + 1 {
            self.bar(at, up, radius.min(up + thickness));
            if up > thickness {
                self.bar(at, up, up - thickness - 1);
            }
        }
    }

    /// Draws the picture with a cross on one cell and the cursor on another, and then removes them.
    /// The brush must be swapping. Both are larger if `roomy` is 1.
    #[inline(never)]
    pub fn draw_marked(
        &mut self,
        figure: &Figure,
        (cross, cursor): (u8, u8),
        roomy: i16,
        x: i16,
        y: i16,
    ) {
        for turn in 0..2_u8 {
            if cross != NONE {
                self.cross(figure.heart(cross), 2 + roomy);
            }
            if cursor != NONE {
                self.ring(figure.heart(cursor), 3 << roomy);
            }
            if turn == 0 {
                self.brush.draw(x, y);
            }
        }
    }

    /// Paints a row so many pixels above a coordinate, and its reflection.
    #[inline(never)]
    fn bar(&mut self, [x, y]: [i16; 2], up: i16, reach: i16) {
        let (left, right, lower) = (x - reach, x + reach + self.scale, y + up + self.scale - 1);
        self.row(y - up, left, right);
        if lower != y - up {
            self.row(lower, left, right);
        }
    }
}
