//! The lights on the screen. It knows what each one shows, and draws only those that differ.

#[cfg(feature = "family")]
use super::cube::{self, Cube};
use super::sprite::{self, CURSOR, LIT, MARKED};
use palmos::bitmap::Bitmap;
use palmos::draw;
#[cfg(feature = "family")]
use palmos::memory::Chunk;
use palmos::screen::Format;
use puzzles::{Board, Lights, Taps};

/// The look of a light that is not on the screen.
const UNKNOWN: u8 = 0xFF;

/// One for each of the four looks without the cursor, then one that the looks with it take in
/// turn, since there is only one cursor.
const SPRITES: usize = CURSOR as usize + 1;

pub struct Grid {
    board: Board,
    format: Format,
    /// The bits that every light's look has.
    #[cfg(feature = "family")]
    style: u8,
    /// The Cube draws itself, and needs none of what follows.
    #[cfg(feature = "family")]
    pub cube: Option<Chunk<Cube>>,
    shown: [u8; Board::MAX_LIGHTS as usize],
    sprites: [Option<Bitmap>; SPRITES],
    /// The look that each sprite holds. Each is painted when first needed.
    painted: [u8; SPRITES],
}

impl Grid {
    /// A grid that has yet to be drawn.
    pub fn new(board: Board, format: Format) -> Grid {
        Grid {
            board,
            format,
            #[cfg(feature = "family")]
            style: if board.lit_only() {
                sprite::BULB
            } else if board.flips(0).has(1) {
                0
            } else {
                sprite::DIAMOND
            },
            #[cfg(feature = "family")]
            cube: None,
            shown: [UNKNOWN; _],
            sprites: const { [const { None }; _] },
            painted: [UNKNOWN; _],
        }
    }

    /// Takes all the memory that drawing will need, or returns `None` if there is too little.
    pub fn reserve(&mut self) -> Option<()> {
        #[cfg(feature = "family")]
        if self.board == puzzles::cube::BOARD {
            let cube = self.cube.insert(Chunk::new(|| Cube::BLANK)?);
            return cube.reserve(self.format);
        }
        let cell = self.board.cell();
        for sprite in &mut self.sprites {
            *sprite = Some(Bitmap::new(self.format, cell, cell)?);
        }
        Some(())
    }

    /// Says whether the lights are a prize and not a puzzle. From the next [`Grid::show`], those
    /// that are lit are then stars. Classic alone has no room for them.
    pub fn set_trophy(&mut self, trophy: bool) {
        #[cfg(feature = "family")]
        {
            self.style = self.style & !sprite::STAR | if trophy { sprite::STAR } else { 0 };
        }
        _ = trophy;
    }

    /// Makes marks say "just tapped", with a dot, where an x would say "tap this".
    #[cfg(feature = "family")]
    pub fn mark_with_dots(&mut self) {
        self.style |= sprite::DOT;
    }

    /// Starts over on a blank form, whatever the board.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn take_up(&mut self, _session: &crate::session::Session) {
        #[cfg(feature = "family")]
        if let Some(cube) = &mut self.cube {
            return cube.take_up(_session);
        }
        self.forget();
    }

    /// Starts over on a blank form, with a flat board.
    pub fn forget(&mut self) {
        self.shown = [UNKNOWN; _];
        // The lights bring their own part of the black body, so it needs only its rim.
        if self.format.depth != 1 {
            let ((x, y), side) = (
                self.board.place(0),
                self.board.columns() * self.board.cell(),
            );
            draw::frame(x.into(), y.into(), side.into(), side.into(), true);
        }
        draw_guides(self.board);
    }

    /// Makes the screen show these lights, marks and cursor.
    pub fn show(&mut self, mut lights: Lights, mut marks: Taps, cursor: Option<u8>) {
        #[cfg(feature = "family")]
        if let Some(cube) = &mut self.cube {
            let mark = match self.style {
                sprite::STAR.. => cube::STAR,
                sprite::DOT.. => cube::DOT,
                _ => cube::CROSS,
            };
            cube.set(lights, marks, mark);
            return cube.show(cursor.unwrap_or(cube::NOWHERE));
        }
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
            let slot = usize::from(look.min(CURSOR));
            #[cfg(feature = "family")]
            let look = look | self.style;
            if *shown == look {
                continue;
            }
            *shown = look;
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

/// Draws the lines that show which edges join.
#[cfg_attr(feature = "family", inline(never))]
pub fn draw_guides(board: Board) {
    for &[x, y, width, height] in board.guides() {
        draw::fill(x.into(), y.into(), width.into(), height.into());
    }
}
