//! The picture of one light, computed for any size, depth and density.
//!
//! Computing it takes fewer bytes than one stored colour bitmap would.

use crate::ids;
use palmos::bitmap::Bitmap;
use palmos::screen::Format;

/// The bits of a look, which is all that decides how a light is drawn.
pub const LIT: u8 = 1;
pub const MARKED: u8 = 2;
pub const CURSOR: u8 = 4;
pub const LOOKS: usize = 8;

/// The most pixels across a light: the whole board, were it two lights wide at high density.
const WIDEST: usize = 128;

/// Eight shades from the middle outwards, then the outline, then Solve's x.
type Inks = [u8; 10];
const OUTLINE: usize = 8;
const MARK: usize = 9;
/// At every depth.
const BLACK: u8 = 0xFF;

/// Unlit and lit in grey, from 0 for white to 0xF0 for black, and then in colour. A screen takes as
/// many of the top bits as it has. Every lit grey has the first set, and no unlit one does.
const INKS: [Inks; 4] = [
    [0x00, 0x00, 0x10, 0x10, 0x20, 0x20, 0x30, 0x30, 0xA0, 0xF0],
    [0x90, 0xA0, 0xB0, 0xC0, 0xD0, 0xE0, 0xF0, 0xF0, 0xF0, 0x00],
    ids::UNLIT_COLOURS,
    ids::LIT_COLOURS,
];

/// Paints a light that fills a square of `cell` coordinates.
///
/// Lengths here are in half pixels from the middle, so that odd and even sizes are symmetric
/// alike. One quarter is computed, and mirrored.
#[inline(never)] // Its row is on the stack only while it paints.
pub fn paint(bitmap: &mut Bitmap, format: Format, cell: u8, look: u8) {
    let depth = format.depth;
    let inks = &INKS[usize::from(look & LIT | (depth & 8) >> 2)];

    let pixel = 2 * i16::from(format.scale);
    let side = i16::from(cell) * i16::from(format.scale);
    // The cursor is a frame, inside which the light shrinks to leave a white gap.
    let frame = match look & CURSOR {
        0 => side,
        _ if cell < 16 => side - pixel,
        _ => side - 2 * pixel,
    };
    let body = frame - pixel;
    let radius = (body * 3) >> 3;
    let outer = radius * radius;
    let inner = (radius - pixel) * (radius - pixel);
    let band = ((body * body) as u16 >> 5) * 5 + 1;
    // How far the x's strokes reach from their diagonals.
    let stroke = (side * 3) >> 5;

    let row_bytes = usize::from(bitmap.row_bytes());
    let pixels = bitmap.pixels();
    let (mut top, mut bottom) = (0, usize::from(row_bytes as u16 * (side - 1) as u16));
    let mut row = [0_u8; WIDEST];
    let mut y = side - 1;
    while y >= 0 {
        let corner_y = (y + radius - body).max(0);
        for left in 0..(side + 1) >> 1 {
            let x = side - 1 - 2 * left;
            let corner_x = (x + radius - body).max(0);
            let corner = corner_x * corner_x + corner_y * corner_y;
            let ink = if x >= frame || y >= frame {
                BLACK
            } else if corner > outer {
                0
            } else if corner > inner {
                inks[OUTLINE]
            } else if look & MARKED != 0
                && (x - y + stroke) as u16 <= 2 * stroke as u16
                && x + y < side
            {
                inks[MARK]
            } else if depth == 1 {
                inks[0]
            } else {
                // Every other pixel changes shade half a band early, which blurs the rings.
                let dither = if (x + y) & 2 == 0 { 0 } else { band >> 1 };
                inks[usize::from((((x * x + y * y) as u16 + dither) / band).min(7))]
            };
            row[left as usize % WIDEST] = ink;
            row[(left + x) as usize % WIDEST] = ink;
        }
        let (mut from, mut at) = (0_u8, 0);
        while from < side as u8 {
            // Each ink goes in the low byte, and its top bits are shifted out into the high one.
            let (mut bits, mut free) = (0_u16, 8);
            while free != 0 {
                bits = (bits & 0xFF00 | u16::from(row[usize::from(from) % WIDEST])) << depth;
                from += 1;
                free -= depth;
            }
            let [byte, _] = bits.to_be_bytes();
            pixels[top + at] = byte;
            pixels[bottom + at] = byte;
            at += 1;
        }
        top += row_bytes;
        bottom = bottom.wrapping_sub(row_bytes);
        y -= 2;
    }
}
