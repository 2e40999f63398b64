//! The picture of one light, computed for any size, depth and density.
//!
//! Computing it takes fewer bytes than one stored colour bitmap would.
//!
//! In grey and in colour a lit light glows on the toy's black body. Black and white cannot glow,
//! so it has the negative of the grey picture: ink on paper.

use crate::ids;
use palmos::bitmap::Bitmap;
use palmos::screen::Format;

/// The bits of a look, which is all that tells one light on the screen from another.
pub const LIT: u8 = 1;
pub const MARKED: u8 = 2;
pub const CURSOR: u8 = 4;
/// A lit light has the third colour. It is also round, and in black and white it is chequered.
pub const GREEN: u8 = 8;
/// A marked light is to be tapped twice.
#[cfg(feature = "family")]
pub const TWICE: u8 = 16;

/// The bits of a style, which all the lights on the screen share. Classic alone has none.
///
/// There are three colours, so a mark is a digit.
pub const THREE: u8 = 1;
/// Each light shows its own shape, for which its face is flat.
pub const SHAPED: u8 = 2;
/// A diamond turns its sides to the lights that it flips.
pub const DIAMOND: u8 = 8;
/// A bulb, which when unlit leaves an empty socket with nothing to press.
pub const BULB: u8 = 16;
/// The mark is a dot, where the pen has been, and not an x, where it should go.
pub const DOT: u8 = 32;
/// A star if lit, and otherwise nothing.
pub const STAR: u8 = 64;

/// The inks of an unlit light, and from [`LIT_INKS`] on those of a lit one. Each has the cursor's
/// frame, an outline, a mark and a face, and a lit face has [`SHADES`] from its middle outwards.
type Inks = [u8; LIT_INKS + FACE + SHADES];
const LIT_INKS: usize = 4;
const FRAME: usize = 0;
const OUTLINE: usize = 1;
const MARK: usize = 2;
const FACE: usize = 3;
const SHADES: usize = 9;
/// At every depth.
const BLACK: u8 = 0xFF;

/// In grey, from 0 for white to 0xF0 for black, and then in colour. A screen takes as many of the
/// top bits as it has. The grey of an unlit face has the first set, and none of a lit one does.
const INKS: [Inks; 2] = [
    [
        0x00, 0x90, 0x00, 0xB0, // Unlit.
        0x00, 0x70, 0xF0, 0x00, 0x00, 0x00, 0x10, 0x20, 0x30, 0x40, 0x50, 0x60,
    ],
    ids::LIGHT_COLOURS,
];

/// The same for a green light, and then in colour for the red one that goes with it.
#[cfg(feature = "family")]
const THREE_INKS: [[u8; FACE + SHADES]; 3] = [
    [
        0x00, 0x00, 0xF0, 0x70, 0x70, 0x70, 0x70, 0x70, 0x70, 0x70, 0x70, 0x70,
    ],
    ids::GREEN_COLOURS,
    ids::RED_COLOURS,
];

/// A coordinate, in the lengths that lights are measured in. Every pixel's middle is then a whole
/// length from the light's, at either density.
const COORDINATE: i16 = 4;

/// Whether this build has styles, and lights of more than one size.
const FAMILY: bool = cfg!(feature = "family");

/// The most pixels across a light: the whole board, were it two lights wide at high density.
const WIDEST: usize = 128;

/// Paints a light that fills a square of `cell` coordinates.
///
/// A quarter is computed and mirrored, or of a star a half.
#[inline(never)] // Its row is on the stack only while it paints.
pub fn paint(bitmap: &mut Bitmap, format: Format, cell: u8, look: u8, style: u8) {
    let light = Light::new(format, cell, look, style);
    let row_bytes = bitmap.row_bytes();
    let side = u16::from(cell) * u16::from(format.scale);
    let (mut top, mut bottom) = (0, usize::from(row_bytes * (side - 1)));
    let pixels = bitmap.pixels();
    let mut row = [0; WIDEST];
    let last = if light.is(STAR) { -light.edge } else { 0 };
    let mut y = light.first();
    while y >= last {
        if y + light.pixel > light.plain {
            light.fill(&mut row, side as u8, y);
        }
        let mirror = if light.is(STAR) { top } else { bottom };
        let ends = [top, top + usize::from(row_bytes), mirror];
        pack(&row, format.depth, light.negative, pixels, ends);
        top += usize::from(row_bytes);
        bottom = bottom.wrapping_sub(row_bytes.into());
        y -= light.pixel;
    }
    #[cfg(feature = "family")]
    if look & MARKED != 0 && style & (THREE | DOT) == THREE {
        let inks = stamp_inks(format, look, style);
        super::stamp::digit(bitmap, format, cell, look & TWICE != 0, inks);
    }
}

/// Packs a row of inks into the bytes from `start` to `end`, and again from `mirror`.
#[cfg_attr(feature = "family", inline(never))] // Its loop has the registers to itself.
fn pack(row: &[u8; WIDEST], depth: u8, negative: u8, pixels: &mut [u8], ends: [usize; 3]) {
    let ([start, end, mut mirror], mut inks) = (ends, row.iter());
    for at in start..end {
        let (mut word, mut room) = (0_u16, 8_i8);
        while room > 0
            && let Some(&ink) = inks.next()
        {
            word = (word & 0xFF00 | u16::from(ink)) << (depth & 15);
            room -= depth as i8;
        }
        let byte = (word >> 8) as u8 ^ negative;
        (pixels[at], pixels[mirror]) = (byte, byte);
        mirror += 1;
    }
}

#[cfg_attr(feature = "family", inline(never))]
fn inks(format: Format, look: u8, _style: u8) -> &'static [u8; FACE + SHADES] {
    let colour = usize::from(format.depth >> 3 & 1);
    #[cfg(feature = "family")]
    if look & GREEN != 0 {
        return &THREE_INKS[colour];
    } else if look & LIT & colour as u8 != 0 && _style & THREE != 0 {
        return &THREE_INKS[2];
    }
    let inks = &INKS[colour][LIT_INKS * usize::from(look & LIT)..];
    inks.first_chunk().unwrap_or(&[0; _])
}

/// The ink of a face that has a figure on it, and so cannot glow. In colour it is a deep shade.
#[inline(always)]
fn flat(format: Format, look: u8) -> usize {
    if format.depth & look << 3 & 8 != 0 {
        FACE + 6
    } else {
        FACE
    }
}

#[cfg(feature = "family")]
#[inline(never)]
pub fn stamp_inks(format: Format, look: u8, style: u8) -> super::stamp::Inks {
    let inks = inks(format, look, style);
    [inks[flat(format, look)], inks[MARK]].map(|ink| match format.depth {
        1 => !((ink as i8) >> 7) as u8,
        2 => (ink >> 6) * 0x55,
        4 => (ink >> 4) * 0x11,
        _ => ink,
    })
}

/// One look's inks, and its lengths from the middle.
struct Light {
    inks: &'static [u8; FACE + SHADES],
    look: u8,
    style: u8,
    /// The ink of the whole face, if it has a figure on it.
    flat: Option<u8>,
    /// All ones in black and white.
    negative: u8,
    pixel: i16,
    edge: i16,
    /// To the cursor, which is a frame. Inside it the light shrinks, to leave a gap.
    frame: i16,
    /// To where the corners begin.
    straight: i16,
    /// To where one row or column is like the next, which is nowhere on a glow or a mark.
    plain: i16,
    /// The outline's limits, as [`Light::measure`] gives them.
    outer: i16,
    inner: i16,
    /// What each shade adds to the square of the distance.
    band: u16,
    /// How far the x's strokes reach from their diagonals, and along them.
    stroke: i16,
    reach: i16,
}

impl Light {
    #[inline(always)] // For Classic alone, most of these are constants.
    fn new(format: Format, cell: u8, look: u8, style: u8) -> Light {
        let pixel = if format.scale == 1 {
            COORDINATE
        } else {
            COORDINATE / 2
        };
        let edge = i16::from(cell) * (COORDINATE / 2);
        let full = edge - COORDINATE;
        let frame = match look & CURSOR {
            0 => edge,
            _ if cell < 16 => edge - COORDINATE,
            _ => edge - 2 * COORDINATE,
        };
        let body = frame - COORDINATE;
        let (radius, reach) = if FAMILY && style & DIAMOND != 0 {
            (body - pixel, full - (full >> 2))
        } else if FAMILY && style & BULB | look & GREEN != 0 {
            (body, full)
        } else {
            ((full * 3) >> 3, full)
        };
        let inks = inks(format, look, style);
        let has_digit = FAMILY && look & MARKED != 0 && style & (THREE | DOT) == THREE;
        let is_flat = has_digit || FAMILY && style & SHAPED != 0;
        let look = if has_digit { look ^ MARKED } else { look };
        let glows = look & LIT != 0 && format.depth != 1 && !is_flat;
        let is_plain = FAMILY && !glows && look & MARKED | style & STAR == 0;
        Light {
            inks,
            look,
            style,
            flat: is_flat.then_some(inks[flat(format, look)]),
            negative: if format.depth == 1 { BLACK } else { 0 },
            pixel,
            edge,
            frame,
            straight: body - radius,
            plain: if is_plain { body - radius } else { i16::MIN },
            outer: Light::measure(style, radius),
            inner: Light::measure(style, radius - pixel),
            band: (full * full) as u16 / 6,
            stroke: edge >> 3,
            reach,
        }
    }

    #[inline(always)]
    fn is(&self, style: u8) -> bool {
        FAMILY && self.style & style != 0
    }

    /// Those of how far a point is into a corner, each way, add up to a measure of its distance.
    #[inline(always)]
    fn measure(style: u8, length: i16) -> i16 {
        match length {
            ..=0 => 0,
            _ if FAMILY && style & DIAMOND != 0 => length,
            _ => length * length,
        }
    }

    /// To the middle of the outermost pixel.
    #[inline(always)]
    fn first(&self) -> i16 {
        self.edge - (self.pixel >> 1)
    }

    #[cfg_attr(feature = "family", inline(never))] // Each loop has the registers to itself.
    fn fill(&self, row: &mut [u8; WIDEST], side: u8, y: i16) {
        let (mut x, mut left, mut right) = (self.first(), 0, usize::from(side));
        let mut ink = BLACK;
        while x >= 0 {
            if self.is(STAR) {
                ink = self.star_ink(x, y);
            } else if x + self.pixel > self.plain {
                ink = self.ink(x, y);
            }
            right -= 1;
            row[left % WIDEST] = ink;
            row[right % WIDEST] = ink;
            left += 1;
            x -= self.pixel;
        }
    }

    /// The ink of a point, of which neither length is negative.
    #[inline(always)]
    fn ink(&self, x: i16, y: i16) -> u8 {
        if x >= self.frame || y >= self.frame {
            return self.inks[FRAME];
        }
        let distance = Light::measure(self.style, x - self.straight)
            + Light::measure(self.style, y - self.straight);
        if distance > self.outer {
            return BLACK;
        }
        let socket = self.is(BULB) && self.look & LIT == 0;
        if distance > self.inner {
            // A socket is dotted, as Palm OS draws what cannot be used.
            let gap = socket && x.min(y) as u8 & COORDINATE as u8 & self.negative != 0;
            return if gap {
                BLACK
            } else {
                self.inks[OUTLINE] & !self.negative
            };
        }
        if self.look & MARKED != 0 {
            let on_mark = if self.is(DOT) {
                (x * x + y * y) as u16 <= (self.band >> 1) + 16
            } else {
                (x - y + self.stroke) as u16 <= 2 * self.stroke as u16 && x + y <= self.reach
            };
            if on_mark {
                return self.inks[MARK];
            }
        }
        if FAMILY && self.look & GREEN & self.negative != 0 {
            // Every other pixel is paper, but for a disc of ink behind any figure.
            let behind = self.flat.is_some() || self.look & MARKED != 0;
            if (x ^ y) & COORDINATE != 0 && !(behind && (x * x + y * y) as u16 <= 3 * self.band) {
                return BLACK;
            }
        }
        if let Some(ink) = self.flat {
            return ink;
        }
        // Only a lit light glows, and not in a negative.
        if self.look & LIT & !self.negative == 0 {
            return if socket { BLACK } else { self.inks[FACE] };
        }
        let (x, y) = if self.is(DIAMOND) { (x + y, 0) } else { (x, y) };
        let shade = (x * x + y * y) as u16 / self.band.max(1);
        self.inks[FACE + usize::from(shade.min(SHADES as u16 - 1))]
    }

    /// Measure a point along each of a star's five arms. The second longest measure is the same all
    /// round a pentagram, and a little of the longest fattens that.
    #[inline(never)]
    fn star_ink(&self, x: i16, y: i16) -> u8 {
        if x >= self.frame || y.abs() >= self.frame {
            return self.inks[FRAME];
        }
        if self.look & LIT == 0 {
            return BLACK;
        }
        let body = self.frame - COORDINATE;
        // A star's middle is below that of its square.
        let y = y + (body >> 3);
        let (mut longest, mut second) = (16 * y, i16::MIN);
        let mut arms = |across: i16, up: i16| {
            second = second.max(up - across).max(longest.min(up + across));
            longest = longest.max(up + across);
        };
        arms(15 * x, 5 * y);
        arms(9 * x, -13 * y);
        match (7 * second + longest) as u16 / (13 * body as u16).max(1) {
            shade @ ..4 => self.inks[FACE + usize::from(shade)],
            _ => BLACK,
        }
    }
}
