//! Paints the lights of one face.
//!
//! They all have one shape, so painting one is only filling a few stencils. Each of those is a
//! parallelogram, cut into rows when it is first needed.

use crate::ids;
use palmos::bitmap::{Bitmap, Run};
use puzzles::cube::{Sheet, Size, View};

/// The shapes are a light's three rings from the outside in, the body behind a face, and then the
/// two halves of each mark.
const RINGS: u8 = 3;
const PLATE: u8 = 3;
pub const CROSS: u8 = 4;
pub const DOT: u8 = 6;
pub const STAR: u8 = 8;
const SHAPES: usize = 10;

/// Each shape's sides, unless they are the face's own, and its size in 32nds for each [`Size`].
#[repr(C, align(2))]
struct Shape([[i8; 2]; 2], [u8; 3]);

#[rustfmt::skip]
static RECIPES: [Shape; SHAPES] = [
    Shape([[0; _]; _], [30, 28, 29]),
    Shape([[0; _]; _], [22, 22, 22]),
    Shape([[0; _]; _], [16, 17, 0]),
    Shape([[0; _]; _], [103, 102, 103]),
    Shape([[7, 7], [2, 0]], [32, 19, 0]),
    Shape([[-7, 7], [2, 0]], [32, 19, 0]),
    Shape([[5, 0], [0, 3]], [32, 14, 0]),
    Shape([[3, 0], [0, 5]], [32, 14, 0]),
    Shape([[7, 2], [7, -2]], [32, 16, 0]),
    Shape([[2, 7], [-2, 7]], [32, 16, 0]),
];

/// A look is the sum of these, and of its mark's shape times [`MARK`].
pub const LIT: u8 = 1;
/// It would flip.
pub const OUTLINED: u8 = 2;
/// The cursor or the pen is on it.
pub const AIMED: u8 = 4;
pub const MARK: u8 = 8;
/// The look of a light that has yet to be painted.
pub const UNKNOWN: u8 = 0xFF;

const BLACK: u8 = 0xFF;

/// For 1, 2, 4 and 8 bits to a pixel, and each look: the inks of its rings and of its mark, repeated
/// to fill a byte. As on the other boards, a lit light glows on a black body, or in black and white
/// is ink on paper.
#[rustfmt::skip]
static INKS: [[[u8; 4]; 6]; 4] = {
    const B: u8 = BLACK;
    let [line, pale, dark, unlit, rim, glow, core] = ids::CUBE_COLOURS;
    [
        [
            [0, 0, 0, B], [0, B, B, 0],
            [B, 0, 0, B], [B, 0, B, 0],
            [B, B, 0, B], [B, B, B, 0],
        ],
        [
            [0xAA, 0xAA, 0xAA, 0], [0x55, 0x55, 0, B],
            [0, 0xAA, 0xAA, 0], [0, B, 0, B],
            [0, 0, 0xAA, 0], [0, 0, 0x55, B],
        ],
        [
            [0xBB, 0xBB, 0xBB, 0], [0x66, 0x11, 0x11, B],
            [0, 0xBB, 0xBB, 0], [0, 0xBB, 0x11, B],
            [0, 0, 0xBB, 0], [0, 0, 0x55, B],
        ],
        [
            [unlit, unlit, unlit, pale], [rim, glow, core, dark],
            [line, unlit, unlit, pale], [line, glow, core, dark],
            [line, line, unlit, pale], [line, line, glow, dark],
        ],
    ]
};

/// The row of the screen at which the canvas begins.
pub const TOP: u8 = 16;

/// What is painted on.
pub struct Canvas {
    pub bitmap: Bitmap,
    /// A pixel has two to this power of bits.
    pub shift: u8,
    pub scale: u8,
}

/// A light's middle, its number, and the look that it has on the canvas.
type Spot = [u8; 4];
pub const X: usize = 0;
pub const Y: usize = 1;
pub const LIGHT: usize = 2;
pub const LOOK: usize = 3;

#[repr(C)] // The small fields come first, within reach of the 68000's short offsets.
pub struct Face {
    /// Where each stencil begins among the runs, and its height, which is 0 until it is cut.
    stencils: [[u8; 2]; SHAPES],
    pub spots: [Spot; 9],
    pub sheet: Sheet,
    /// Where the next stencil goes.
    free: u8,
    runs: [Run; 256],
}

impl Face {
    pub const BLANK: Face = Face {
        stencils: [[0; _]; _],
        spots: [[0; _]; _],
        sheet: Sheet {
            ways: [[0; _]; _],
            middle: [0; _],
            slot: 0,
            size: Size::Large,
        },
        free: 0,
        runs: [[0; _]; _],
    };

    /// Lies as a sheet does, and paints its bare body.
    #[inline(never)]
    pub fn begin(&mut self, canvas: &mut Canvas, view: &View, sheet: &Sheet) {
        self.stencils.as_flattened_mut().fill(0);
        (self.sheet, self.free) = (*sheet, 0);
        self.place(X);
        self.place(Y);
        let slot = self.sheet.slot;
        let (first, second) = (view.stride(slot, slot + 1), view.stride(slot, slot + 2));
        self.spread(LIGHT, 9 * view.face(slot) + 4, first, second);
        let [x, y] = self.sheet.middle;
        self.stamp(canvas, x, y, PLATE, BLACK);
        // That stencil is not needed again.
        self.free = 0;
    }

    /// Fills in the x or the y of every spot.
    #[inline(never)]
    fn place(&mut self, xy: usize) {
        let Sheet {
            ways: [u, v],
            middle,
            ..
        } = &self.sheet;
        self.spread(xy, middle[xy & 1], u[xy & 1], v[xy & 1]);
    }

    /// Fills in one part of every spot, from the middle one's and how it changes along each way.
    #[inline(never)]
    fn spread(&mut self, part: usize, middle: u8, u: i8, v: i8) {
        let (mut value, mut left) = (middle.wrapping_add_signed(-u - v), 3_u8);
        for spot in &mut self.spots {
            (spot[part & 3], spot[LOOK]) = (value, UNKNOWN);
            value = value.wrapping_add_signed(v);
            left -= 1;
            if left == 0 {
                (value, left) = (value.wrapping_add_signed(u - 3 * v), 3);
            }
        }
    }

    /// Paints a light from its edge inwards.
    #[inline(never)]
    pub fn paint(&mut self, canvas: &mut Canvas, x: u8, y: u8, look: u8) {
        let inks = &INKS.as_flattened()[usize::from(6 * canvas.shift + look % MARK)];
        let mut under = !inks[0];
        for (ring, &ink) in (0..RINGS).zip(inks) {
            if ink != under {
                self.stamp(canvas, x, y, ring, ink);
            }
            under = ink;
        }
        if look >= MARK {
            self.stamp(canvas, x, y, look / MARK, inks[3]);
            self.stamp(canvas, x, y, look / MARK + 1, inks[3]);
        }
    }

    #[inline(never)]
    fn stamp(&mut self, canvas: &mut Canvas, x: u8, y: u8, shape: u8, ink: u8) {
        let Canvas { shift, scale, .. } = *canvas;
        let stencil = &mut self.stencils[usize::from(shape)];
        if stencil[1] == 0 {
            let Shape(upright, sizes) = &RECIPES[usize::from(shape)];
            let sides = if shape < CROSS {
                &self.sheet.ways
            } else {
                upright
            };
            let size = sizes[self.sheet.size as usize] * scale;
            let height = cut(&mut self.runs, self.free, sides, size, shift);
            *stencil = [self.free, height];
            self.free += height;
        }
        let [first, height] = *stencil;
        let runs = &self.runs[first.into()..first.wrapping_add(height).into()];
        let top = u16::from(y - TOP) * u16::from(scale) - u16::from(height / 2);
        canvas.bitmap.fill_rows(
            u16::from(x) * u16::from(scale << (shift & 7)),
            top,
            runs,
            ink,
        );
    }
}

/// Twice the area of a triangle with these sides.
#[inline(never)]
pub fn area(one: &[i8; 2], other: &[i8; 2]) -> u16 {
    let times = |one: i8, other: i8| i16::from(one) * i16::from(other);
    (times(one[0], other[1]) - times(one[1], other[0])).unsigned_abs()
}

/// Half the width or the height of a parallelogram, at `size` 32nds.
#[inline(never)]
pub fn reach([u, v]: &[[i8; 2]; 2], xy: usize, size: u8) -> u8 {
    let whole = u[xy & 1].unsigned_abs() + v[xy & 1].unsigned_abs();
    ((u16::from(whole) * u16::from(size)) >> 6) as u8
}

/// Cuts a parallelogram into the runs from `first` on, and returns how many. It is what two slanting
/// strips have in common, so each row is narrowed to one and then to the other.
#[inline(never)]
fn cut(runs: &mut [Run; 256], first: u8, sides: &[[i8; 2]; 2], size: u8, shift: u8) -> u8 {
    let half = reach(sides, 1, size);
    let runs = &mut runs[first.into()..first.wrapping_add(2 * half + 1).into()];
    runs.fill([i16::MIN, i16::MAX]);
    for side in sides {
        if side[1] != 0 {
            // These are in 64ths of a pixel.
            let slope = quotient(side[0].into(), side[1]);
            let width = quotient(area(&sides[0], &sides[1]) as i16, side[1]).unsigned_abs();
            let width = ((u32::from(width) * u32::from(size)) >> 6) as i32;
            let left = 64 - i32::from(slope) * i32::from(half) - width;
            // And from here on their high words are bits, which need no shifting.
            let up = 10 + shift;
            narrow(
                runs,
                left << up,
                width << up << 1,
                i32::from(slope) << up,
                -1 << (shift & 7),
            );
        }
    }
    2 * half + 1
}

/// In 64ths. No light's area comes near 512, so a word is enough.
#[inline(never)]
fn quotient(dividend: i16, divisor: i8) -> i16 {
    (dividend << 6).checked_div(divisor.into()).unwrap_or(0)
}

#[inline(never)] // Its loop has the registers to itself.
fn narrow(runs: &mut [Run], mut left: i32, width: i32, slope: i32, whole_pixels: i16) {
    for run in runs {
        let (first, end) = (
            (left >> 16) as i16 & whole_pixels,
            ((left + width) >> 16) as i16 & whole_pixels,
        );
        if first > run[0] {
            run[0] = first;
        }
        if end < run[1] {
            run[1] = end;
        }
        left += slope;
    }
}
