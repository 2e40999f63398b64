//! Small figures on a light's face: how often to tap it, or which of its neighbours it flips.

use palmos::bitmap::Bitmap;
use palmos::screen::Format;

/// Three dots to a row, from the lowest bit.
const ONE: u16 = 0b111_010_010_011_010;
const TWO: u16 = 0b111_001_111_100_111;

/// The inks of a figure's gaps and of its dots, each as a byte of pixels.
pub type Inks = [u8; 2];

pub fn digit(bitmap: &mut Bitmap, format: Format, cell: u8, twice: bool, inks: Inks) {
    let dot = cell * format.scale / 9;
    let dots = if twice { TWO } else { ONE };
    stamp(bitmap, format, cell, [5, dot, dot], dots, inks);
}

/// `steps` has a bit for each of the eight lights around. Gaps are painted too, so one bitmap can
/// show each light's shape in turn.
pub fn shape(bitmap: &mut Bitmap, format: Format, cell: u8, steps: u16, inks: Inks) {
    let pitch = cell / 5 * format.scale;
    let dots = steps & 0x0F | (steps & 0xF0) << 1;
    stamp(bitmap, format, cell, [3, pitch, pitch * 2 / 3], dots, inks);
}

#[inline(never)]
fn stamp(bitmap: &mut Bitmap, format: Format, cell: u8, sizes: [u8; 3], mut dots: u16, inks: Inks) {
    let [rows, pitch, dot] = sizes;
    let room = cell * format.scale + 1 + pitch - dot;
    let mut y = (room - rows * pitch) >> 1;
    for _ in 0..rows {
        let mut x = (room - 3 * pitch) >> 1;
        for _ in 0..3 {
            let ink = inks[usize::from(dots & 1)];
            square(bitmap, format.depth, x.into(), y.into(), dot.into(), ink);
            dots >>= 1;
            x += pitch;
        }
        y += pitch;
    }
}

/// Fills a square of pixels with a byte of them.
#[inline(never)]
pub fn square(bitmap: &mut Bitmap, depth: u8, x: i16, y: i16, side: i16, ink: u8) {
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
