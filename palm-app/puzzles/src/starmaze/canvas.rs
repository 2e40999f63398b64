//! A one-bit picture, laid out as a Palm bitmap's pixels are: the leftmost in a byte's top bit.

/// Borrowed pixels, 1 for black. Callers keep within the width; rows outside are ignored.
pub struct Canvas<'a> {
    bits: &'a mut [u8],
    row_bytes: i16,
    rows: i16,
}

/// What [`Canvas::edge`] does along a polygon's side.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    /// Blackens the side itself.
    Line,
    /// Inverts each row between the side and this column. Over a closed polygon the parts outside
    /// cancel, which leaves just the inside inverted, with no sorting and no scratch memory.
    InvertTo(i16),
}

impl<'a> Canvas<'a> {
    /// A view of `rows` rows of `row_bytes` bytes.
    pub fn new(bits: &'a mut [u8], row_bytes: i16, rows: i16) -> Self {
        Self {
            bits,
            row_bytes,
            rows,
        }
    }

    /// Makes every pixel white.
    pub fn clear(&mut self) {
        self.bits.fill(0);
    }

    /// Whether a pixel is black.
    pub fn is_black(&self, x: i16, y: i16) -> bool {
        let byte = self.bits.get(self.index(x, y));
        byte.is_some_and(|byte| byte << (x & 7) >= 0x80)
    }

    /// Inverts a glyph of seven rows, in bits 7 to 1 of each, centred on a point. Each of its
    /// dots is `dot` pixels square.
    #[inline(never)]
    pub fn stamp(&mut self, [x, y]: [i16; 2], glyph: &[u8; 7], dot: i16) {
        let (left, mut y) = (x - 3 * dot, y - 3 * dot);
        for &row in glyph {
            let end = y + dot;
            while y < end {
                let (mut rest, mut x) = (row, left);
                while rest != 0 {
                    if rest >= 0x80 {
                        self.invert(x, x + dot, y);
                    }
                    rest <<= 1;
                    x += dot;
                }
                y += 1;
            }
        }
    }

    /// Draws a black line, both ends included.
    pub fn line(&mut self, from: [i16; 2], to: [i16; 2]) {
        self.edge(from, to, Ink::Line);
    }

    /// Walks from one point to another by Bresenham's method. Filling and outlining share the
    /// walk, so a fill never strays outside its outline.
    #[inline(never)]
    pub(super) fn edge(&mut self, a: [i16; 2], b: [i16; 2], ink: Ink) {
        let ([mut x, mut y], [end_x, end_y]) = if a[1] < b[1] { (a, b) } else { (b, a) };
        if end_y < 0 || y >= self.rows {
            return;
        }
        let (wide, tall) = ((end_x - x).abs(), end_y - y);
        let step = if end_x < x { -1 } else { 1 };
        let mut error = wide - tall;
        loop {
            if let (Ink::Line, Some(byte)) = (ink, self.bits.get_mut(self.index(x, y))) {
                *byte |= 0x80 >> (x & 7);
            }
            if x == end_x && y == end_y {
                return;
            }
            let twice = 2 * error;
            if twice < wide {
                if let Ink::InvertTo(column) = ink {
                    self.invert(x.min(column), x.max(column), y);
                }
                error += wide;
                y += 1;
            }
            if twice > -tall {
                error -= tall;
                x += step;
            }
        }
    }

    /// Inverts row `y` from `left` up to, but not including, `right`.
    #[inline(never)]
    fn invert(&mut self, left: i16, right: i16, y: i16) {
        let (mut at, mut mask) = (self.index(left, y), 0xFF >> (left & 7));
        let mut whole_bytes = (right >> 3) - (left >> 3);
        while let Some(byte) = self.bits.get_mut(at) {
            if whole_bytes == 0 {
                *byte ^= mask ^ 0xFF >> (right & 7);
                return;
            }
            *byte ^= mask;
            (at, mask, whole_bytes) = (at + 1, 0xFF, whole_bytes - 1);
        }
    }

    /// A row above the top gives a negative offset, which as an index is past the end.
    fn index(&self, x: i16, y: i16) -> usize {
        (y * self.row_bytes + (x >> 3)) as usize
    }
}
