//! The maze as a figure: where its cells are, how they are drawn, and which one a tap falls in.

use super::Maze;
use super::canvas::Canvas;
use super::shapes::{Point, shape};
use crate::board::Direction;

/// 128 times the sine of 0°, 3°, … 90°. Every figure's angles are multiples of 3°.
const SINES: [u8; 31] = [
    0, 7, 13, 20, 27, 33, 40, 46, 52, 58, 64, 70, 75, 81, 86, 91, 95, 99, 104, 107, 111, 114, 117,
    119, 122, 124, 125, 126, 127, 128, 128,
];
const RIGHT_ANGLE: u8 = 30;

/// The angle from one yang to the next, in steps of 3°, for 5, 9, … 25 cells.
const PAIR_ANGLES: [u8; 6] = [60, 30, 20, 15, 12, 10];

/// A maze's figure, at some place and size on a [`Canvas`].
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Whose figure it is.
    pub maze: Maze,
    /// The pixel at its middle.
    pub middle: [i16; 2],
    /// Its size, in eighths of [`Figure::SIDE`]; at most 16.
    pub eighths: i16,
}

impl Figure {
    /// The side of the square that holds a figure on a 160-pixel screen.
    pub const SIDE: i16 = 112;

    /// No pixel of a cell is farther than this from its heart either way, at scale 1.
    const REACH: i16 = 34;

    /// The figure that fills a square of `scale` times [`Figure::SIDE`], for a `scale` of 1 or 2.
    pub const fn full(maze: Maze, scale: i16) -> Self {
        Self {
            maze,
            middle: [Self::SIDE / 2 * scale, Self::SIDE / 2 * scale],
            eighths: 8 * scale,
        }
    }

    /// Inverts the insides of the cells in `invert`, and outlines those in `outline`. A blank
    /// canvas needs the pattern and every cell; a move needs only the cells that it flips.
    #[inline(never)]
    pub fn paint(&self, canvas: &mut Canvas, invert: u32, outline: u32) {
        // In a small figure neighbours share pixels, so no outline is drawn before the last fill.
        for (mut cells, fill) in [(invert, true), (outline, false)] {
            let mut cell = 0;
            while cells != 0 {
                if cells & 1 == 1 {
                    let [column, _] = self.heart(cell);
                    let mut last = None;
                    self.outline(cell, |corner| match last.replace(corner) {
                        Some(last) if fill => canvas.sweep(last, corner, column),
                        Some(last) => canvas.line(last, corner),
                        None => {}
                    });
                }
                cells >>= 1;
                cell += 1;
            }
        }
    }

    /// Visits a cell's corners in order, and then the first again.
    pub fn outline(&self, cell: u8, mut visit: impl FnMut([i16; 2])) {
        let corners = &shape(self.maze, cell)[1..];
        let (first, end) = match cell == self.maze.centre() {
            true => (0, cell / 2),
            false => (cell / 2, cell / 2 + 1),
        };
        for pair in first..end {
            for corner in corners {
                visit(self.place(corner, pair));
            }
        }
        visit(self.place(&corners[0], first));
    }

    /// The pixel, well inside a cell, on which its marks are centred.
    #[inline(never)]
    pub fn heart(&self, cell: u8) -> [i16; 2] {
        self.place(&shape(self.maze, cell)[0], cell / 2)
    }

    /// The cell that a tap falls in, on the full figure at scale 1. A tap just beside an outline
    /// counts too, which closes the gaps between cells and covers the finer outline of scale 2.
    ///
    /// Each cell is painted on a strip of three rows around the tap, so what is hit cannot
    /// differ from what is seen.
    pub fn cell_at(maze: Maze, x: i16, y: i16) -> Option<u8> {
        const ROW_BYTES: i16 = Figure::SIDE / 8 + 2;
        if !(0..Self::SIDE).contains(&x) || !(0..Self::SIDE).contains(&y) {
            return None;
        }
        let mut figure = Self::full(maze, 1);
        figure.middle = [figure.middle[0] + 8, figure.middle[1] + 1 - y];
        let mut bits = [0; 3 * ROW_BYTES as usize];
        let mut strip = Canvas::new(&mut bits, ROW_BYTES, 3);
        for cell in 0..maze.cells() {
            let [heart_x, heart_y] = figure.heart(cell);
            if (heart_x - 8 - x).abs().max(heart_y.abs()) > Self::REACH + 2 {
                continue;
            }
            figure.paint(&mut strip, 1 << cell, 1 << cell);
            for row in 0..3 {
                for column in x + 7..x + 10 {
                    if strip.is_black(column, row) {
                        return Some(cell);
                    }
                }
            }
        }
        None
    }

    /// The cell to which a key moves the cursor: the nearest that lies roughly that way, with
    /// distance to the side counting double. `None` at the figure's edge.
    #[inline(never)]
    pub fn neighbour(maze: Maze, from: u8, direction: Direction) -> Option<u8> {
        let figure = Self::full(maze, 1);
        let [from_x, from_y] = figure.heart(from);
        let (mut nearest, mut least) = (None, i16::MAX);
        for cell in 0..maze.cells() {
            let [x, y] = figure.heart(cell);
            let (mut ahead, mut aside) = (x - from_x, y - from_y);
            if matches!(direction, Direction::Up | Direction::Down) {
                (ahead, aside) = (aside, ahead);
            }
            if matches!(direction, Direction::Up | Direction::Left) {
                ahead = -ahead;
            }
            // The centre is large, and so nearer than its heart.
            let distance = (ahead + 2 * aside.abs()) >> u8::from(cell == maze.centre());
            if 2 * ahead > aside.abs() && distance < least {
                (nearest, least) = (Some(cell), distance);
            }
        }
        nearest
    }

    /// Turns a point clockwise by so many pairs of ring places, and scales it.
    #[inline(never)]
    fn place(&self, &[x, y]: &Point, pair: u8) -> [i16; 2] {
        let (mut x, mut y) = (i16::from(x), i16::from(y));
        let mut angle = pair * PAIR_ANGLES[usize::from(self.maze.ring / 4 - 1)];
        while angle >= RIGHT_ANGLE {
            (x, y, angle) = (-y, x, angle - RIGHT_ANGLE);
        }
        let sin = i16::from(SINES[usize::from(angle)]);
        let cos = i16::from(SINES[usize::from(RIGHT_ANGLE - angle)]);
        [
            self.middle[0] + self.pixels(x * cos - y * sin),
            self.middle[1] + self.pixels(x * sin + y * cos),
        ]
    }

    /// Scales a length in 256ths. Rounding away from the middle keeps the figure symmetrical.
    #[inline(never)]
    fn pixels(&self, length: i16) -> i16 {
        let pixels = ((length.unsigned_abs() >> 3) as i16 * self.eighths + 128) >> 8;
        if length < 0 { -pixels } else { pixels }
    }
}
