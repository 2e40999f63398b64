//! A board in miniature, with the lights that one tap flips. It is computed, which makes it sharp
//! on any screen for fewer bytes than stored pictures would take.

use crate::ids;
use palmos::bitmap::Bitmap;
use palmos::screen::Format;
use puzzles::Board;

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

/// The lines between the lights, an unlit light and a lit one, each as a byte of pixels: in black
/// and white, in grey, and in colour.
static INKS: [[u8; 3]; 3] = [[0xFF, 0, 0xFF], [0xFF, 0xAA, 0], ids::EMBLEM_COLOURS];

/// Draws it, if there is room.
#[inline(never)]
pub fn draw(board: Board, format: Format, x: i16, y: i16) {
    let Some(mut bitmap) = Bitmap::new(format, SIDE, SIDE) else {
        return;
    };
    let inks = &INKS[usize::from(format.depth > 1) + usize::from(format.depth > 4)];
    let mut lit = board.flips(TAPPED[usize::from(board.index())]);
    if board.lit_only() {
        // There a tap puts out what is lit.
        lit ^= board.all();
    }
    let (side, scale) = (board.columns(), format.scale);
    let pitch = i16::from((22 * scale / board.rows()).max(2 * scale));
    let width = pitch * i16::from(side);
    let middle = i16::from(SIDE * scale) - 1;
    let (one, net) = FACES.split_at(1);
    for face in if board.rows() == side { one } else { net } {
        let left = (middle + i16::from(face[0]) * width) >> 1;
        let top = (middle + i16::from(face[1]) * width) >> 1;
        square(&mut bitmap, format.depth, left, top, width + 1, inks[0]);
        let mut y = 1;
        while y < width {
            let mut x = 1;
            while x < width {
                let ink = inks[1 + usize::from(lit.take_lowest())];
                square(&mut bitmap, format.depth, left + x, top + y, pitch - 1, ink);
                x += pitch;
            }
            y += pitch;
        }
    }
    bitmap.draw(x, y);
}

#[inline(never)]
fn square(bitmap: &mut Bitmap, depth: u8, x: i16, y: i16, side: i16, ink: u8) {
    let row_bytes = bitmap.row_bytes() as i16;
    let pixels = bitmap.pixels();
    let (left, right) = (x * i16::from(depth), (x + side) * i16::from(depth));
    let mut mask = 0xFF_u8 >> (left & 7);
    for column in left >> 3..(right >> 3) + 1 {
        if column == right >> 3 {
            mask ^= 0xFF >> (right & 7);
        }
        let mut at = y * row_bytes + column;
        for _ in 0..side {
            if let Some(byte) = pixels.get_mut(at as usize) {
                *byte ^= (*byte ^ ink) & mask;
            }
            at += row_bytes;
        }
        mask = 0xFF;
    }
}
