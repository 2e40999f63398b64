//! A board in miniature, with the lights that one tap flips. It is computed, which makes it sharp
//! on any screen for fewer bytes than stored pictures would take.

use crate::ids;
use crate::lights::stamp::square;
use palmos::bitmap::Bitmap;
use palmos::screen::Format;
use puzzles::Board;
use puzzles::{Cells, Field};

/// The side of its square.
pub const SIDE: u8 = 26;

/// For each board, the light whose tap shows best how it differs from the others.
static TAPPED: [u8; Board::COUNT as usize] = [12, 4, 4, 14, 14, 14, 22];

/// Each face's top left corner, in half faces from the middle: a flat board's, and then the Cube's.
static FACES: [[i8; 2]; 7] = [
    [-1, -1],
    [-1, -4],
    [-3, -2],
    [-1, -2],
    [1, -2],
    [-1, 0],
    [-1, 2],
];

/// The lines between the lights, an unlit light, a lit one and a green one, each as a byte of
/// pixels: in black and white, in grey, and in colour.
static INKS: [[u8; 4]; 3] = [
    [0xFF, 0, 0xFF, 0xAA],
    [0xFF, 0xAA, 0, 0x55],
    ids::EMBLEM_COLOURS,
];

/// Draws it, if there is room.
#[inline(never)]
pub fn draw(field: &Field, format: Format, x: i16, y: i16) {
    let Some(mut bitmap) = Bitmap::new(format, SIDE, SIDE) else {
        return;
    };
    let inks = &INKS[usize::from(format.depth > 1) + usize::from(format.depth > 4)];
    let (columns, rows, scale) = (field.columns(), field.face_rows(), format.scale);
    let tapped = match TAPPED.get(usize::from(field.index())) {
        Some(&light) => light,
        None => rows / 2 * columns + columns / 2,
    };
    let mut cells = Cells::NONE;
    field.tap(&mut cells, tapped, 1);
    if field.times(true) == 2 {
        cells.set(tapped, 2);
    }
    let (one, net) = FACES.split_at(1);
    let (faces, span) = match columns * rows == field.lights() {
        true => (one, columns.max(rows)),
        false => (net, 11),
    };
    let pitch = i16::from(22 * scale / span);
    let (width, height) = (pitch * i16::from(columns), pitch * i16::from(rows));
    let middle = i16::from(SIDE * scale) - 1;
    let mut light = 0;
    for face in faces {
        let left = (middle + i16::from(face[0]) * width) >> 1;
        let top = (middle + i16::from(face[1]) * height) >> 1;
        let mut y = top;
        while y < top + height {
            let mut x = left;
            while x < left + width {
                // In Lit Only a tap puts out what is lit.
                let colour = cells.get(light) ^ u8::from(field.lit_only());
                let ink = inks[usize::from(colour + 1) & 3];
                square(&mut bitmap, format.depth, x, y, pitch + 1, inks[0]);
                square(&mut bitmap, format.depth, x + 1, y + 1, pitch - 1, ink);
                light += 1;
                x += pitch;
            }
            y += pitch;
        }
    }
    bitmap.draw(x, y);
}
