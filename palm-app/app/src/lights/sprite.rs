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
#[inline(never)]
pub fn paint(bitmap: &mut Bitmap, format: Format, cell: u8, look: u8, style: u8) {
    let light = Light::new(format, cell, look, style);
    light.paint(bitmap, format.depth, cell * format.scale);
    #[cfg(feature = "family")]
    if look & MARKED != 0 && style & (THREE | DOT) == THREE {
        let inks = stamp_inks(format, look, style);
        super::stamp::digit(bitmap, format, cell, look & TWICE != 0, inks);
    }
}

/// Packs a row of inks into bytes.
#[cfg_attr(feature = "family", inline(never))] // Its loop has the registers to itself.
fn pack(row: &[u8; WIDEST], depth: u8, negative: u8, bytes: &mut [u8]) {
    let mut inks = row.iter();
    for byte in bytes {
        let (mut word, mut room) = (0_u16, 8_i8);
        while room > 0
            && let Some(&ink) = inks.next()
        {
            word = (word & 0xFF00 | u16::from(ink)) << (depth & 15);
            room -= depth as i8;
        }
        *byte = (word >> 8) as u8 ^ negative;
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
    let byte = |ink| repeated(inks[ink], format.depth);
    [byte(flat(format, look)), byte(MARK)]
}

/// A byte of pixels of one ink.
#[cfg(feature = "family")]
#[inline(never)]
fn repeated(ink: u8, depth: u8) -> u8 {
    match depth {
        1 => !((ink as i8) >> 7) as u8,
        2 => (ink >> 6) * 0x55,
        4 => (ink >> 4) * 0x11,
        _ => ink,
    }
}

/// One look's inks, and its lengths from the middle.
struct Light {
    inks: &'static [u8; FACE + SHADES],
    look: u8,
    style: u8,
    /// The ink of the whole face, unless it glows.
    face: u8,
    glows: bool,
    /// The face has a figure or a mark on it.
    figured: bool,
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
        let mut light = Light {
            inks: inks(format, look, style),
            look,
            style,
            face: BLACK,
            glows: false,
            figured: false,
            negative: if format.depth == 1 { BLACK } else { 0 },
            pixel,
            edge: i16::from(cell) * (COORDINATE / 2),
            frame: 0,
            straight: 0,
            plain: i16::MIN,
            outer: 0,
            inner: 0,
            band: 0,
            stroke: 0,
            reach: 0,
        };
        light.lay_out();
        light.choose_face(format);
        light
    }

    /// Works out the other lengths from the edge.
    #[cfg_attr(feature = "family", inline(never))]
    fn lay_out(&mut self) {
        let full = self.edge - COORDINATE;
        self.stroke = self.edge >> 3;
        self.band = (full * full) as u16 / 6;
        self.reach = full;
        self.frame = match self.look & CURSOR {
            0 => self.edge,
            _ if self.edge < 8 * COORDINATE => full,
            _ => full - COORDINATE,
        };
        let body = self.frame - COORDINATE;
        let radius = if self.is(DIAMOND) {
            self.reach -= full >> 2;
            body - self.pixel
        } else if self.is(BULB) || FAMILY && self.look & GREEN != 0 {
            body
        } else {
            (full * 3) >> 3
        };
        self.straight = body - radius;
        self.outer = Light::measure(self.style, radius);
        self.inner = Light::measure(self.style, radius - self.pixel);
    }

    /// Only a lit light glows, and not in a negative, nor behind a figure.
    #[cfg_attr(feature = "family", inline(never))]
    fn choose_face(&mut self, format: Format) {
        self.figured = self.look & MARKED | self.style & SHAPED != 0;
        let has_digit = FAMILY && self.look & MARKED != 0 && self.style & (THREE | DOT) == THREE;
        if has_digit || self.is(SHAPED) {
            self.face = self.inks[flat(format, self.look)];
            self.look ^= if has_digit { MARKED } else { 0 };
        } else if !self.is_socket() {
            self.face = self.inks[FACE];
            self.glows = self.look & LIT & !self.negative != 0;
        }
        if FAMILY && u8::from(self.glows) | self.look & MARKED | self.style & STAR == 0 {
            self.plain = self.straight;
        }
    }

    #[inline(always)]
    fn is(&self, style: u8) -> bool {
        FAMILY && self.style & style != 0
    }

    #[inline(always)]
    fn is_socket(&self) -> bool {
        self.is(BULB) && self.look & LIT == 0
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

    /// A quarter of the `side` pixels each way is computed and mirrored, or of a star a half.
    #[cfg_attr(feature = "family", inline(never))]
    fn paint(&self, bitmap: &mut Bitmap, depth: u8, side: u8) {
        let row_bytes = bitmap.row_bytes();
        let mut blank = &mut bitmap.pixels()[..usize::from(row_bytes * u16::from(side))];
        let (mut row, mut y) = ([0; WIDEST], self.first());
        while let Some(top) = blank.split_off_mut(..usize::from(row_bytes)) {
            if y + self.pixel > self.plain {
                self.fill(&mut row, side, y);
            }
            pack(&row, depth, self.negative, top);
            if !self.is(STAR)
                && let Some(last) = blank.len().checked_sub(top.len())
                && let Some(bottom) = blank.split_off_mut(last..)
            {
                bottom.copy_from_slice(top);
            }
            y -= self.pixel;
        }
    }

    #[cfg_attr(feature = "family", inline(never))] // Each loop has the registers to itself.
    fn fill(&self, row: &mut [u8; WIDEST], side: u8, y: i16) {
        let mut row = row[..usize::from(side)].iter_mut();
        let (mut x, mut ink) = (self.first(), BLACK);
        while let Some(left) = row.next() {
            if self.is(STAR) {
                ink = self.star_ink(x, y);
            } else if x + self.pixel > self.plain {
                ink = self.ink(x, y);
            }
            *left = ink;
            if let Some(right) = row.next_back() {
                *right = ink;
            }
            x -= self.pixel;
        }
    }

    /// The ink of a point, of which neither length is negative.
    #[cfg_attr(feature = "family", inline(never))]
    fn ink(&self, x: i16, y: i16) -> u8 {
        if x >= self.frame || y >= self.frame {
            return self.inks[FRAME];
        }
        let distance = Light::measure(self.style, x - self.straight)
            + Light::measure(self.style, y - self.straight);
        if distance > self.outer {
            return BLACK;
        }
        if distance > self.inner {
            // A socket is dotted, as Palm OS draws what cannot be used.
            let gap = self.is_socket() && x.min(y) as u8 & COORDINATE as u8 & self.negative != 0;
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
            let is_behind = || self.figured && (x * x + y * y) as u16 <= 3 * self.band;
            if (x ^ y) & COORDINATE != 0 && !is_behind() {
                return BLACK;
            }
        }
        if !self.glows {
            return self.face;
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
