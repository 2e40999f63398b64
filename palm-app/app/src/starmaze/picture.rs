//! A black-and-white bitmap with figures on it, as sharp as the screen allows.

use palmos::bitmap::Bitmap;
use palmos::screen::Format;
use puzzles::starmaze::{Canvas, Figure, Maze};

/// Marks the cell to tap, and the finish on the map.
pub static CROSS: [u8; 7] = [0, 0x44, 0x28, 0x10, 0x28, 0x44, 0];

/// The side of the square that holds a small figure.
pub const SMALL: u8 = 44;

pub struct Picture {
    pub bitmap: Bitmap,
    pub scale: i16,
    rows: i16,
}

impl Picture {
    /// A white picture of that many coordinates each way, with `scale` pixels to each.
    #[inline(never)]
    pub fn new(scale: u8, width: u8, height: u8) -> Option<Picture> {
        let bitmap = Bitmap::new(Format { depth: 1, scale }, width, height)?;
        let scale = scale.into();
        Some(Picture {
            bitmap,
            scale,
            rows: scale * i16::from(height),
        })
    }

    #[inline(never)]
    pub fn canvas(&mut self) -> Canvas<'_> {
        let row_bytes = self.bitmap.row_bytes() as i16;
        Canvas::new(self.bitmap.pixels(), row_bytes, self.rows)
    }

    /// Draws a small figure of nine cells at `x`, `y`, with a cross on the cell, if any, that
    /// leads to the pattern `next`. The picture must be square.
    #[inline(never)]
    pub fn draw_small(&mut self, pattern: u32, next: u32, x: i16, y: i16) {
        let (maze, scale) = (Maze::NINE, self.scale);
        let middle = [self.rows >> 1; 2];
        let figure = Figure {
            maze,
            middle,
            eighths: (self.rows + 2) / (Figure::SIDE / 8),
        };
        let canvas = &mut self.canvas();
        canvas.clear();
        // Outlines would clog so small a figure, so its white cells are shaded instead.
        figure.paint(canvas, pattern ^ maze.womb(), 0);
        canvas.fade();
        figure.paint(canvas, pattern, 0);
        for cell in 0..maze.cells() {
            if pattern ^ maze.flips(cell) == next {
                canvas.stamp(figure.heart(cell), &CROSS, scale);
            }
        }
        self.bitmap.draw(x, y);
    }
}
