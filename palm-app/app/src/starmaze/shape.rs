//! A figure's cells, the dragon and the orbs as lists of spans, which are cut once and painted often.

use super::art;
use super::inks::{BLACK, SHADE, WHITE};
use super::picture::{NONE, Picture, UNPAINTED};
use palmos::brush::Span;
use palmos::memory::Chunk;
use palmos::screen::Format;
use puzzles::starmaze::{Figure, Maze, Scanner};

/// The parts that are not cells come after those. The moon follows the sun.
pub const DRAGON: u8 = 25;
pub const SUN: u8 = DRAGON + 1;
pub const PARTS: u8 = SUN + 2;

/// There are never more spans than this for each pixel to a coordinate.
const SPANS: u16 = 560;

pub struct Shapes {
    pub maze: Maze,
    /// The upper half of each part in turn, tagged with its number.
    spans: Chunk<[Span]>,
    /// Where each part's begin. A mask is enough to keep an index within 32.
    starts: [u16; 32],
}

impl Shapes {
    #[inline(never)]
    fn empty(maze: Maze, room: u16) -> Option<Chunk<Shapes>> {
        let spans = Chunk::unwiped(room)?;
        Chunk::new(|| Shapes {
            maze,
            spans,
            starts: [0; _],
        })
    }

    /// Cuts up so many parts.
    #[inline(never)]
    pub fn new(maze: Maze, scale: u8, parts: u8) -> Option<Chunk<Shapes>> {
        let mut shapes = Shapes::empty(maze, SPANS * u16::from(scale))?;
        let mut rows = Chunk::unwiped(u16::from(art::HEIGHT * scale))?;
        let mut scanner = Scanner::new(&mut rows);
        for part in 0..PARTS {
            if part < parts {
                trace(&mut scanner, maze, part, scale);
            }
            shapes.add(&mut scanner, part);
        }
        Some(shapes)
    }

    #[inline(never)]
    fn add(&mut self, scanner: &mut Scanner, part: u8) {
        let mut end = self.starts[usize::from(part % 32)];
        scanner.finish(|up, first, after, before, last| {
            if let Some(span) = self.spans.get_mut(usize::from(end)) {
                (span.up, span.tag) = (up, part);
                (span.ends[0][0], span.ends[0][1]) = (first, last);
                (span.ends[1][0], span.ends[1][1]) = (after, before);
                end += 1;
            }
        });
        self.starts[usize::from((part + 1) % 32)] = end;
    }

    /// The cells' insides at so many sixteenths of their size.
    #[inline(never)]
    pub fn shrunk(&mut self, size: i16) -> Option<Chunk<Shapes>> {
        let mut small = Shapes::empty(self.maze, (self.spans.len() as u16 >> 4) * size as u16)?;
        let mut end = 0;
        for cell in 0..DRAGON {
            for span in self.part(cell) {
                let up = i16::from(span.up) * size;
                if up & 15 < size
                    && let Some(to) = small.spans.get_mut(usize::from(end))
                {
                    to.up = (up >> 4) as u8;
                    to.ends[1][0] = ((i16::from(span.ends[1][0]) * size + 7) >> 4) as i8;
                    to.ends[1][1] = ((i16::from(span.ends[1][1]) * size + 8) >> 4) as i8;
                    end += 1;
                }
            }
            small.starts[usize::from(cell) + 1] = end;
        }
        Some(small)
    }

    /// The spans of the parts from `first` up to `end`.
    #[inline(never)]
    pub fn parts(&mut self, first: u8, end: u8) -> &mut [Span] {
        let start = |part: u8| usize::from(self.starts[usize::from(part % 32)]);
        let (start, end) = (start(first), start(end));
        &mut self.spans[start..end]
    }

    #[inline(never)]
    pub fn part(&mut self, part: u8) -> &mut [Span] {
        self.parts(part, part + 1)
    }

    /// Paints the insides of some cells about the brush's place.
    #[inline(never)]
    pub fn paint(&mut self, picture: &mut Picture, mut cells: u32) {
        let mut cell = 0;
        while cells != 0 {
            if cells & 1 == 1 {
                picture.brush.paint(self.part(cell), true, true);
                let other = self.maze.reflected(cell);
                picture.brush.paint(self.part(other), true, false);
            }
            (cells, cell) = (cells >> 1, cell + 1);
        }
    }

    /// The cell nearest to a pixel, measured from the figure's middle, if any is within `reach`.
    #[inline(never)]
    pub fn cell_at(&mut self, x: i16, y: i16, reach: u8) -> Option<u8> {
        let up = u8::try_from(y.max(!y)).ok()?;
        let (lowest, mut nearest, mut least) = (up.wrapping_sub(reach), None, i16::from(reach));
        for span in &*self.parts(0, DRAGON) {
            if span.up.wrapping_sub(lowest) <= 2 * reach {
                let (left, right) = (i16::from(span.ends[0][0]), i16::from(span.ends[0][1]));
                let distance = (left - x)
                    .max(x + 1 - right)
                    .max((i16::from(span.up) - i16::from(up)).abs());
                if distance <= least {
                    (nearest, least) = (Some(span.tag), distance);
                }
            }
        }
        nearest.map(|cell| {
            if y < 0 {
                cell
            } else {
                self.maze.reflected(cell)
            }
        })
    }
}

/// Gives the scanner a part's corners.
#[inline(never)]
fn trace(scanner: &mut Scanner, maze: Maze, part: u8, scale: u8) {
    if let Some(art) = part.checked_sub(DRAGON) {
        let art = usize::from(art.min(2));
        let corners = art::STARTS[art].into()..art::STARTS[art + 1].into();
        for &[x, up] in &art::CORNERS[corners] {
            scanner.corner([(x >> (2 - scale)).into(), -i16::from(up >> (2 - scale))]);
        }
    } else if maze.is_upper(part) {
        let figure = Figure {
            maze,
            middle: [0; 2],
            eighths: (8 * scale).into(),
        };
        figure.outline(part, |corner| scanner.corner(corner));
    }
}

/// A small figure of nine cells, with a picture to itself.
pub struct Small {
    picture: Chunk<Picture>,
    shapes: Chunk<Shapes>,
    side: u8,
}

impl Small {
    /// The side of the square that holds one on the map and in the Comments.
    pub const SIDE: u8 = 44;

    #[inline(never)]
    pub fn new(format: Format, side: u8) -> Option<Small> {
        Some(Small {
            shapes: Shapes::new(Maze::NINE, format.scale, 9)?.shrunk((side / 7).into())?,
            picture: Picture::new(format, side, side)?,
            side,
        })
    }

    /// Draws a pattern at `x`, `y`, with a cross on the cell, if any, that leads to `next`.
    #[inline(never)]
    pub fn draw(&mut self, pattern: u32, next: u32, x: i16, y: i16) {
        let (maze, picture, middle) = (Maze::NINE, &mut *self.picture, i16::from(self.side / 2));
        if picture.held == UNPAINTED {
            picture.dip(WHITE);
            picture.band(0, 2 * i16::from(Self::SIDE));
            picture.held = pattern ^ maze.womb();
        }
        let changed = core::mem::replace(&mut picture.held, pattern) ^ pattern;
        picture.go(middle, middle);
        picture.dip(SHADE);
        self.shapes.paint(picture, changed & !pattern);
        picture.dip(BLACK);
        self.shapes.paint(picture, changed & pattern);
        let figure = Figure {
            maze,
            middle: [picture.brush.y, picture.brush.y],
            eighths: 3 * picture.scale,
        };
        let tapped = (0..maze.cells()).find(|&cell| pattern ^ maze.flips(cell) == next);
        picture.dip_to_swap(WHITE);
        picture.draw_marked(&figure, (tapped.unwrap_or(NONE), NONE), 0, x, y);
    }
}
