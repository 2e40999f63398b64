//! The lights on the screen. It knows what each one shows, and draws only those that differ.

use super::sprite::{self, CURSOR, LIT, LOOKS, MARKED};
use palmos::bitmap::Bitmap;
use palmos::draw;
use palmos::screen::Format;
use puzzles::{Board, Lights, Taps};

/// The look of a light that is not on the screen.
const UNKNOWN: u8 = 0xFF;

pub struct Grid {
    board: Board,
    format: Format,
    shown: [u8; Board::MAX_LIGHTS as usize],
    /// The pictures of the four looks without the cursor, then one that the looks with it take
    /// in turn, since there is only one cursor.
    sprites: [Option<Bitmap>; LOOKS / 2 + 1],
    /// The look that each sprite holds. Each is painted when first needed.
    painted: [u8; LOOKS / 2 + 1],
}

impl Grid {
    /// A grid that has yet to be drawn.
    pub fn new(board: Board, format: Format) -> Grid {
        Grid {
            board,
            format,
            shown: [UNKNOWN; _],
            sprites: [const { None }; _],
            painted: [UNKNOWN; _],
        }
    }

    /// Takes all the memory that drawing will need, or returns `None` if there is too little.
    pub fn reserve(&mut self) -> Option<()> {
        let cell = self.board.cell();
        for sprite in &mut self.sprites {
            *sprite = Some(Bitmap::new(self.format, cell, cell)?);
        }
        Some(())
    }

    /// Starts over on a blank form.
    pub fn forget(&mut self) {
        self.shown = [UNKNOWN; _];
        for &[x, y, width, height] in self.board.guides() {
            draw::fill(x.into(), y.into(), width.into(), height.into());
        }
    }

    /// Makes the screen show these lights, marks and cursor.
    pub fn show(&mut self, mut lights: Lights, mut marks: Taps, cursor: Option<u8>) {
        for (light, shown) in (0..self.board.lights()).zip(&mut self.shown) {
            let mut look = 0;
            if lights.take_lowest() {
                look |= LIT;
            }
            if marks.take_lowest() {
                look |= MARKED;
            }
            if cursor == Some(light) {
                look |= CURSOR;
            }
            if *shown == look {
                continue;
            }
            *shown = look;
            let slot = usize::from(look.min(CURSOR));
            if let Some(bitmap) = &mut self.sprites[slot] {
                if self.painted[slot] != look {
                    self.painted[slot] = look;
                    sprite::paint(bitmap, self.format, self.board.cell(), look);
                }
                let (x, y) = self.board.place(light);
                bitmap.draw(x.into(), y.into());
            }
        }
    }
}
