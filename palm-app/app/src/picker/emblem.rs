//! A board in miniature, with the lights that one tap flips. It is computed, so that it is sharp
//! on any screen and a new board has one.

use crate::ids;
use palmos::bitmap::Bitmap;
use palmos::screen::Format;
use puzzles::Board;

/// The side of its square.
pub const SIDE: u8 = 26;

/// For each board, the light whose tap shows best how it differs from the others.
static TAPPED: [u8; Board::COUNT as usize] = [12, 4, 4, 14, 14, 14, 22];

/// The lines between the lights, an unlit light and a lit one, each as a byte of pixels: in black
/// and white, in grey, and in colour.
static INKS: [[u8; 3]; 3] = [[0xFF, 0, 0xFF], [0x55, 0, 0xFF], ids::EMBLEM_COLOURS];

/// Draws it, if there is room.
#[inline(never)]
pub fn draw(board: Board, format: Format, left: i16, top: i16) {
    let Some(mut bitmap) = Bitmap::new(format, SIDE, SIDE) else {
        return;
    };
    let inks = &INKS[usize::from(format.depth > 1) + usize::from(format.depth > 4)];
    let mut lit = board.flips(TAPPED[usize::from(board.index())]);
    if board.lit_only() {
        // There a tap puts out what is lit.
        lit ^= board.all();
    }
    // The first light and the last lie opposite each other. Counting whole half lights from
    // midway between them closes any gaps between faces.
    let (first, last) = (board.place(0), board.place(board.lights() - 1));
    let (across, down) = (first.0 + last.0, first.1 + last.1);
    let (cell, scale) = (board.cell(), format.scale);
    let rows = (last.1 - first.1) / cell + 1;
    let pitch = i16::from((22 * scale / rows).max(2 * scale));
    let origin = i16::from(SIDE * scale) - 1 - pitch;
    let corner = |at: u8, sum: u8| {
        let halves = (2 * i16::from(at) - i16::from(sum)) / i16::from(cell);
        (origin + halves * pitch) >> 1
    };
    for light in 0..board.lights() {
        let (x, y) = board.place(light);
        let (x, y) = (corner(x, across), corner(y, down));
        let ink = inks[1 + usize::from(lit.take_lowest())];
        square(&mut bitmap, format.depth, x, y, pitch + 1, inks[0]);
        square(&mut bitmap, format.depth, x + 1, y + 1, pitch - 1, ink);
    }
    bitmap.draw(left, top);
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
