//! Where a field's lights are on the screen, and the figures that they make.

use super::{Cells, Field};
use crate::board::Direction;
use crate::tables;

/// The square that a grid is centred in, which is Classic's: its left, its top and its side.
const SQUARE: (u8, u8, u8) = (4, 25, 115);

impl Field {
    /// Lights in a row of a face, or of text.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn columns(&self) -> u8 {
        self.grid()
            .map_or_else(|| self.board.columns(), |grid| grid.width())
    }

    /// Lights in a column of a face.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn face_rows(&self) -> u8 {
        self.grid()
            .map_or_else(|| self.board.columns(), |grid| grid.height())
    }

    /// The side of a light's square, in pixels.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn cell(&self) -> u8 {
        match self.grid() {
            Some(grid) => SQUARE.2 / grid.width().max(grid.height()).max(1),
            None => self.board.cell(),
        }
    }

    /// The top left corner of a light's square on the screen, as x and y.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn place(&self, light: u8) -> (u8, u8) {
        let (columns, rows, cell) = (self.columns(), self.face_rows(), self.cell());
        let (mut row, mut face) = (light / columns.max(1), 0);
        let column = light - row * columns;
        let [x, y] = if self.grid().is_some() {
            let margin = |lights: u8| (SQUARE.2 - lights * cell) / 2;
            [SQUARE.0 + margin(columns), SQUARE.1 + margin(rows)]
        } else {
            while cfg!(feature = "family") && row >= rows {
                (row, face) = (row - rows, face + 1);
            }
            *tables::pair(self.board.spec().corners, face)
        };
        (x + column * cell, y + row * cell)
    }

    /// The light whose square holds this pixel.
    pub fn light_at(&self, x: i16, y: i16) -> Option<u8> {
        let cell = u16::from(self.cell());
        let within = |at: i16, start: u8| (at as u16).wrapping_sub(start.into()) < cell;
        let mut light = 0;
        while light < self.lights() {
            let (left, top) = self.place(light);
            // A hundred lights are too many to try in a tap, so a row that misses is passed over.
            match within(y, top) {
                true if within(x, left) => return Some(light),
                false if cfg!(feature = "family") => light += self.columns(),
                _ => light += 1,
            }
        }
        None
    }

    /// The next light on the screen in `direction`, or after the last the first of that line.
    pub fn neighbour(&self, light: u8, direction: Direction) -> u8 {
        let (x, y) = self.place(light);
        let (mut nearest, mut least) = (light, u8::MAX);
        for other in 0..self.lights() {
            let (other_x, other_y) = self.place(other);
            // Distances wrap, which puts whatever lies behind beyond all that lies ahead.
            let (right, down) = (other_x.wrapping_sub(x), other_y.wrapping_sub(y));
            let (ahead, aside) = match direction {
                Direction::Up => (down.wrapping_neg(), right),
                Direction::Down => (down, right),
                Direction::Left => (right.wrapping_neg(), down),
                Direction::Right => (right, down),
            };
            if aside == 0 && ahead != 0 && ahead < least {
                (nearest, least) = (other, ahead);
            }
        }
        nearest
    }

    /// The light that the winning spiral reaches at `step`, which is below
    /// [`lights`](Self::lights).
    pub fn spiral(&self, mut step: u8) -> u8 {
        let (columns, rows, mut light) = (self.columns(), self.face_rows(), u8::MAX);
        // The faces take their turns.
        while cfg!(feature = "family") && step >= columns * rows {
            step -= columns * rows;
            light = light.wrapping_add(columns * rows);
        }
        // Each leg is one shorter than the last but one, and a quarter turn from the last.
        let (mut leg, mut next_leg) = (columns, rows - 1);
        let (mut stride, mut next_stride) = (1_u8, columns);
        while step >= leg && next_leg > 0 {
            step -= leg;
            light = light.wrapping_add(stride.wrapping_mul(leg));
            (leg, next_leg) = (next_leg, leg - 1);
            (stride, next_stride) = (next_stride, stride.wrapping_neg());
        }
        light.wrapping_add(stride.wrapping_mul(step + 1))
    }

    /// The X that is flashed after too long a solution.
    pub fn big_x(&self) -> Cells {
        #[cfg(feature = "family")]
        if let Some(grid) = self.grid() {
            // The diagonals, a light for each step along the longer side.
            let (mut cells, width, height) = (Cells::NONE, grid.width(), grid.height());
            let longer = width.max(height);
            for step in 0..longer {
                let (start, column) = (
                    along(height, step, longer) * width,
                    along(width, step, longer),
                );
                cells.0.set(start + column, 1);
                cells.0.set(start + width - 1 - column, 1);
            }
            return cells;
        }
        self.board.big_x().into()
    }

    /// The plus shape that follows the last puzzle. 2000's is Classic's.
    pub fn cross(&self) -> Cells {
        self.board().unwrap_or_default().cross().into()
    }
}

/// How far a diagonal has come along a side, at a step along the `longer` one.
#[cfg(feature = "family")]
#[inline(never)]
fn along(side: u8, step: u8, longer: u8) -> u8 {
    ((side - 1) * step + (longer - 1) / 2) / (longer - 1)
}
