//! The figure between its dragons, under the sky.
//!
//! Every move changes day for night, so there is a picture of each. A move then only swaps black
//! and white in a few cells, and copies one picture to the screen.

use super::art;
use super::inks::{BLACK, ORB, RIM, SKY, WHITE};
use super::picture::{Picture, UNPAINTED};
use super::shape::{DRAGON, PARTS, SUN, Shapes};
use palmos::brush::{Notes, Span};
use palmos::memory::Chunk;
use palmos::screen::Format;
use puzzles::starmaze::{Figure, Maze};

pub const TOP: i16 = 15;
pub const HEIGHT: i16 = Figure::SIDE;
const MIDDLE: i16 = HEIGHT / 2;
/// The width of the strip at each side that belongs to a dragon, beneath a square of sky.
pub const DRAGON_WIDTH: i16 = 24;
const CORNER: i16 = DRAGON_WIDTH / 2;

/// No figure takes more flips than this. A Pilot has no room for them, and does without.
const FLIPS: u16 = 8000;

pub struct Scene {
    shapes: Chunk<Shapes>,
    goal: Chunk<Shapes>,
    /// The day's and the night's.
    pictures: [Chunk<Picture>; 2],
    /// What swaps each cell in turn, and where each one's end.
    flips: Option<Notes>,
    ends: [u16; DRAGON as usize],
}

impl Scene {
    #[inline(always)]
    pub fn new(format: Format, maze: Maze) -> Option<Scene> {
        let picture = || Picture::new(format, 160, HEIGHT as u8);
        let mut shapes = Shapes::new(maze, format.scale, PARTS)?;
        Some(Scene {
            goal: shapes.shrunk(3)?,
            shapes,
            pictures: [picture()?, picture()?],
            flips: None,
            ends: [0; _],
        })
    }

    /// The cell under a point of the screen. One just beside a cell counts, which closes the gaps.
    pub fn cell_at(&mut self, x: i16, y: i16) -> Option<u8> {
        let scale = self.pictures[0].scale;
        self.shapes
            .cell_at((x - 80) * scale, (y - TOP - MIDDLE) * scale, scale as u8)
    }

    /// Draws a pattern, with a cross on the first of two cells and the cursor on the second.
    #[inline(never)]
    pub fn draw(&mut self, pattern: u32, marks: (u8, u8)) {
        let maze = self.shapes.maze;
        let picture = self.prepare(!maze.is_sun(pattern), pattern);
        let figure = Figure {
            maze,
            middle: [80 * picture.scale, picture.brush.y],
            eighths: 8 * picture.scale,
        };
        picture.draw_marked(&figure, marks, (maze.cells() <= 9).into(), 0, TOP);
    }

    /// Makes the day's picture or the night's hold a pattern, and leaves its brush swapping.
    #[inline(never)]
    pub fn prepare(&mut self, night: bool, pattern: u32) -> &mut Picture {
        let is_second = self.pictures[usize::from(!night)].held != UNPAINTED;
        let picture = &mut *self.pictures[usize::from(night)];
        if picture.held == UNPAINTED {
            paint(picture, &mut self.shapes, &mut self.goal, night.into());
            picture.go(80, MIDDLE);
            self.shapes.paint(picture, pattern);
            picture.held = pattern;
            picture.dip_to_swap(WHITE);
            // The player has the first to look at by now.
            if is_second {
                self.flips = note_flips(picture, &mut self.shapes, &mut self.ends);
            }
        }
        picture.go(80, MIDDLE);
        let mut cells = core::mem::replace(&mut picture.held, pattern) ^ pattern;
        if let Some(flips) = &self.flips {
            let mut start = 0;
            for &end in &self.ends {
                if cells & 1 == 1 {
                    picture.brush.flip(flips, start, end);
                }
                (cells, start) = (cells >> 1, end);
            }
        }
        self.shapes.paint(picture, cells);
        picture
    }
}

/// Notes what swaps each cell in turn, and where each one's end, if there is room.
#[inline(always)]
fn note_flips(picture: &mut Picture, shapes: &mut Shapes, ends: &mut [u16]) -> Option<Notes> {
    picture.brush.notes = Some(Notes::new(FLIPS)?);
    let mut cell = 1;
    for end in ends.iter_mut().take(shapes.maze.cells().into()) {
        shapes.paint(picture, cell);
        *end = picture.brush.notes.as_ref().map_or(0, Notes::count);
        cell <<= 1;
    }
    picture.brush.notes.take()
}

/// Paints the scene with every cell white, and leaves the brush black.
#[inline(never)]
fn paint(picture: &mut Picture, shapes: &mut Shapes, goal: &mut Shapes, night: u8) {
    let scale = picture.scale;
    let middle = MIDDLE * scale;
    let (mut top, mut ink) = (0, SKY + night);
    while top < middle {
        picture.dip(ink);
        picture.band(top, top + 19 * scale);
        (top, ink) = (top + 19 * scale, ink + 2);
    }
    picture.go(80, MIDDLE);
    outline(picture, shapes.parts(0, DRAGON), RIM + night, WHITE, true);
    for y in 0..middle {
        picture
            .brush
            .copy_row(y as u16, (2 * middle - 1 - y) as u16);
    }

    paint_side(picture, shapes, night, false);
    paint_side(picture, shapes, night, true);

    // The goal is on a card, since the night would hide it.
    picture.dip(WHITE);
    for y in 0..DRAGON_WIDTH * scale {
        picture.row(y, (160 - DRAGON_WIDTH) * scale, i16::MAX);
    }
    picture.go(160 - CORNER, CORNER);
    picture.dip(BLACK);
    goal.paint(picture, shapes.maze.finish());
}

/// Paints a dragon, and half of the orb: with the left the upper, and with the right the lower.
#[inline(never)]
fn paint_side(picture: &mut Picture, shapes: &mut Shapes, night: u8, right: bool) {
    picture.go(0, CORNER);
    outline(
        picture,
        shapes.part(SUN + night),
        RIM + night,
        ORB + night,
        !right,
    );
    picture.go(if right { 160 } else { 0 }, HEIGHT);
    let dragon = shapes.part(DRAGON);
    outline(picture, dragon, BLACK, WHITE + night, true);
    mirror(dragon);
    picture.dip(BLACK);
    let eye = if right {
        159 - art::EYE[0]
    } else {
        art::EYE[0]
    };
    picture.dot(
        eye * picture.scale,
        (DRAGON_WIDTH + art::EYE[1]) * picture.scale,
    );
}

/// Paints half of a part in two inks: its outline's and its inside's.
#[inline(never)]
fn outline(picture: &mut Picture, spans: &[Span], rim: u8, inside: u8, above: bool) {
    picture.dip(rim);
    picture.brush.paint(spans, false, above);
    picture.dip(inside);
    picture.brush.paint(spans, true, above);
}

/// Changes left for right.
#[inline(never)]
fn mirror(spans: &mut [Span]) {
    for span in spans {
        for [left, right] in &mut span.ends {
            (*left, *right) = (-*right, -*left);
        }
    }
}
