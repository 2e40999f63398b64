//! The lights on the screen. It knows what each one shows, and draws only those that differ.

#[cfg(feature = "family")]
use super::cube::{self, Cube};
#[cfg(feature = "family")]
use super::sprite::{self, GREEN, TWICE};
use super::sprite::{CURSOR, LIT, MARKED};
use super::sprites::{Sprites, UNKNOWN};
use palmos::draw;
use palmos::memory::Chunk;
use palmos::screen::Format;
#[cfg(feature = "family")]
use puzzles::custom::Tap;
use puzzles::{Board, Cells, Field, Marks};

#[repr(C)] // The small fields are within reach of the 68000's short offsets.
pub struct Grid {
    pub field: Field,
    /// The odd shapes that the lights show. Any other tap has none.
    #[cfg(feature = "family")]
    shapes: Tap,
    /// The Cube draws itself, and needs none of what follows.
    #[cfg(feature = "family")]
    pub cube: Option<Chunk<Cube>>,
    shown: [u8; Field::MAX_LIGHTS as usize],
    sprites: Sprites,
}

impl Grid {
    /// All zeros, like [`Sprites::BLANK`] and for its reason.
    const BLANK: Grid = Grid {
        field: Field::CLASSIC,
        #[cfg(feature = "family")]
        shapes: Tap::Plus,
        #[cfg(feature = "family")]
        cube: None,
        shown: [0; _],
        sprites: Sprites::BLANK,
    };

    /// A grid that awaits [`Grid::forget`], or `None` if there is too little memory to draw it.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn new(field: &Field, format: Format) -> Option<Chunk<Grid>> {
        let mut grid = Chunk::new(|| Grid::BLANK)?;
        grid.field = *field;
        #[cfg(feature = "family")]
        if field.board() == Some(puzzles::cube::BOARD) {
            let cube = grid.cube.insert(Chunk::new(|| Cube::BLANK)?);
            cube.reserve(format)?;
            return Some(grid);
        }
        grid.sprites.reserve(format, field.cell())?;
        #[cfg(feature = "family")]
        {
            let mut style = match field.board() {
                Some(board) if board.lit_only() => sprite::BULB,
                Some(board) if !board.flips(0).has(1) => sprite::DIAMOND,
                _ => 0,
            };
            if field.times(true) == 2 {
                style |= sprite::THREE;
                grid.sprites.keep(LIT | GREEN);
            }
            if let Some(odd) = field.grid().filter(|grid| grid.is_odd()) {
                style |= sprite::SHAPED;
                grid.shapes = odd.kind();
            }
            grid.sprites.restyle(style);
        }
        Some(grid)
    }

    /// Says whether the lights are a prize and not a puzzle. From the next [`Grid::show`], those
    /// that are lit are then stars. Classic alone has no room for them.
    pub fn set_trophy(&mut self, _trophy: bool) {
        #[cfg(feature = "family")]
        self.set_style(sprite::STAR, _trophy);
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
        let field = &self.field;
        // The lights bring their own part of the black body, so it needs only its rim.
        if self.sprites.format.depth != 1 {
            let ((x, y), cell) = (field.place(0), field.cell());
            let (width, height) = (field.columns() * cell, field.face_rows() * cell);
            draw::frame(x.into(), y.into(), width.into(), height.into(), true);
        }
        draw_guides(field.board().unwrap_or_default());
    }

    /// Makes the screen show these lights, marks and cursor.
    pub fn show(&mut self, cells: &Cells, marks: &Marks, cursor: Option<u8>) {
        #[cfg(feature = "family")]
        if let Some(cube) = &mut self.cube {
            let mark = match self.sprites.style() {
                sprite::STAR.. => cube::STAR,
                sprite::DOT.. => cube::DOT,
                _ => cube::CROSS,
            };
            cube.set(cells.as_set(), marks.as_set(), mark);
            return cube.show(cursor.unwrap_or(cube::NOWHERE));
        }
        let ([mut red, mut green], [mut once, mut twice]) = ([0; 2], [0; 2]);
        let cursor = cursor.unwrap_or(u8::MAX);
        for light in 0..self.field.lights().min(Field::MAX_LIGHTS) {
            if light & 31 == 0 {
                ([red, green], [once, twice]) = (cells.bits(light >> 5), marks.bits(light >> 5));
            }
            let mut look = if cursor == light { CURSOR } else { 0 };
            let mut take = |bits: &mut u32, means| {
                if *bits & 1 != 0 {
                    look |= means;
                }
                *bits >>= 1;
            };
            take(&mut red, LIT);
            take(&mut once, MARKED);
            #[cfg(feature = "family")]
            {
                take(&mut green, LIT | GREEN);
                take(&mut twice, MARKED | TWICE);
            }
            _ = (green, twice);
            if core::mem::replace(&mut self.shown[usize::from(light)], look) != look {
                self.draw(light, look);
            }
        }
    }

    #[cfg_attr(feature = "family", inline(never))]
    fn draw(&mut self, light: u8, look: u8) {
        #[cfg(feature = "family")]
        let (format, style) = (self.sprites.format, self.sprites.style());
        let Some(bitmap) = self.sprites.get(look) else {
            return;
        };
        #[cfg(feature = "family")]
        if style & sprite::SHAPED != 0 && look & MARKED == 0 {
            let steps = match self.shapes {
                Tap::Odd(_) => self.shapes.steps(light),
                _ => 0,
            };
            let inks = sprite::stamp_inks(format, look, style);
            super::stamp::shape(bitmap, format, self.field.cell(), steps, inks);
        }
        let (x, y) = self.field.place(light);
        bitmap.draw(x.into(), y.into());
    }
}

#[cfg(feature = "family")]
impl Grid {
    /// Makes marks say "just tapped", with a dot, where an x would say "tap this".
    pub fn mark_with_dots(&mut self) {
        self.set_style(sprite::DOT, true);
    }

    /// From the next [`Grid::show`], the lights have this tap's shapes, if they are odd.
    pub fn set_shapes(&mut self, shapes: Tap) {
        if core::mem::replace(&mut self.shapes, shapes) != shapes {
            self.shown = [UNKNOWN; _];
        }
    }

    /// Does a little that will make later moves quicker, and says whether there is more to do.
    pub fn prepare(&mut self) -> bool {
        self.cube.is_none() && self.sprites.prepare()
    }

    #[inline(never)]
    fn set_style(&mut self, bit: u8, on: bool) {
        let style = self.sprites.style();
        if (style & bit != 0) != on {
            self.sprites.restyle(style ^ bit);
            self.shown = [UNKNOWN; _];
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
