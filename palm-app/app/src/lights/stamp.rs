//! Small figures on a light's face: how often to tap it, or which of its neighbours it flips.

use palmos::bitmap::Bitmap;
use palmos::screen::Format;

/// Three dots to a row, from the lowest bit.
const ONE: u16 = 0b111_010_010_011_010;
const TWO: u16 = 0b111_001_111_100_111;

/// The inks of a figure's gaps and of its dots, each as a byte of pixels.
pub type Inks = [u8; 2];

pub fn digit(bitmap: &mut Bitmap, format: Format, cell: u8, twice: bool, inks: Inks) {
    let side = cell * format.scale;
    let dots = if twice { TWO } else { ONE };
    stamp(
        bitmap,
        format.depth,
        side,
        5,
        (side / 9, side / 9),
        dots,
        inks,
    );
}

/// `steps` has a bit for each of the eight lights around. Gaps are painted too, so one bitmap can
/// show each light's shape in turn.
pub fn shape(bitmap: &mut Bitmap, format: Format, cell: u8, steps: u16, inks: Inks) {
    let (side, pitch) = (cell * format.scale, cell / 5 * format.scale);
    let dots = steps + (steps & 0xF0);
    stamp(
        bitmap,
        format.depth,
        side,
        3,
        (pitch, pitch * 2 / 3),
        dots,
        inks,
    );
}

/// Paints rows of three dots in the middle of a bitmap that has `side` pixels each way.
#[inline(never)]
fn stamp(
    bitmap: &mut Bitmap,
    depth: u8,
    side: u8,
    rows: u8,
    (pitch, dot): (u8, u8),
    mut dots: u16,
    inks: Inks,
) {
    let room = side + 1 + pitch - dot;
    let mut y = (room - rows * pitch) >> 1;
    for _ in 0..rows {
        let mut x = (room - 3 * pitch) >> 1;
        for _ in 0..3 {
            square(bitmap, depth, x, y, dot, inks[usize::from(dots & 1)]);
            dots >>= 1;
            x += pitch;
        }
        y += pitch;
    }
}

/// Fills a square of pixels with a byte of them.
#[inline(never)]
pub fn square(bitmap: &mut Bitmap, depth: u8, x: u8, y: u8, side: u8, ink: u8) {
    let row_bytes = bitmap.row_bytes();
    let pixels = bitmap.pixels();
    let bit = |x: u8| u16::from(x) * u16::from(depth);
    let (mut left, right) = (bit(x), bit(x + side));
    while left < right {
        let (mut mask, next) = (0xFF_u8 >> (left & 7), (left | 7) + 1);
        if next > right {
            mask ^= 0xFF >> (right & 7);
        }
        let mut at = u16::from(y) * row_bytes + (left >> 3);
        for _ in 0..side {
            if let Some(byte) = pixels.get_mut(usize::from(at)) {
                *byte ^= (*byte ^ ink) & mask;
            }
            at += row_bytes;
        }
        left = next;
    }
}
