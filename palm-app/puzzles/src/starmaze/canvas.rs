//! A one-bit picture, laid out as a Palm bitmap's pixels are: the leftmost in a byte's top bit.
//!
//! It is the plain way to draw a figure. The handheld has a quicker one in [`super::Scanner`].

/// Borrowed pixels, 1 for black. Callers keep within the width; rows outside are ignored, since
/// one above the top has a negative offset, which as an index is past the end.
pub struct Canvas<'a> {
    bits: &'a mut [u8],
    row_bytes: i16,
    rows: i16,
}

/// A line ready for Bresenham's method, from its upper end. Filling and outlining take the same
/// steps along it, so a fill never strays outside its outline.
struct Slope {
    x: i16,
    /// The offset of the upper end's row.
    row: i16,
    rightwards: bool,
    wide: i16,
    tall: i16,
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
        let byte = self.bits.get((y * self.row_bytes + (x >> 3)) as usize);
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
                        self.invert(x, x + dot, y * self.row_bytes);
                    }
                    rest <<= 1;
                    x += dot;
                }
                y += 1;
            }
        }
    }

    /// Keeps one black pixel in four, which turns black to pale grey.
    pub fn fade(&mut self) {
        let (mut mask, mut left) = (0x88u8, self.row_bytes);
        for byte in self.bits.iter_mut() {
            *byte &= mask;
            left -= 1;
            if left == 0 {
                (mask, left) = (mask ^ 0xAA, self.row_bytes);
            }
        }
    }

    /// Draws a black line, both ends included.
    #[inline(never)]
    pub fn line(&mut self, a: [i16; 2], b: [i16; 2]) {
        let Some(Slope {
            x,
            row,
            rightwards,
            wide,
            tall,
        }) = self.slope(a, b)
        else {
            return;
        };
        let (mut at, mut mask) = (row + (x >> 3), 0x80u8 >> (x & 7));
        let (mut error, row_bytes) = (wide - tall, self.row_bytes);
        let mut steps = wide.max(tall);
        loop {
            if let Some(byte) = self.bits.get_mut(at as usize) {
                *byte |= mask;
            }
            if steps == 0 {
                return;
            }
            steps -= 1;
            let twice = 2 * error;
            if twice < wide {
                (at, error) = (at + row_bytes, error + wide);
            }
            if twice > -tall {
                error -= tall;
                (at, mask) = match (rightwards, mask) {
                    (true, 1) => (at + 1, 0x80),
                    (true, _) => (at, mask >> 1),
                    (false, 0x80) => (at - 1, 1),
                    (false, _) => (at, mask << 1),
                };
            }
        }
    }

    /// Inverts each row between a polygon's side and `column`. Over a closed polygon the parts
    /// outside cancel, which leaves just the inside inverted, with no sorting and no scratch memory.
    #[inline(never)]
    pub(super) fn sweep(&mut self, a: [i16; 2], b: [i16; 2], column: i16) {
        let Some(Slope {
            mut x,
            mut row,
            rightwards,
            wide,
            tall,
        }) = self.slope(a, b)
        else {
            return;
        };
        let step = if rightwards { 1 } else { -1 };
        let (mut error, mut rows) = (wide - tall, tall);
        while rows != 0 {
            let twice = 2 * error;
            if twice < wide {
                self.invert(x.min(column), x.max(column), row);
                (row, rows, error) = (row + self.row_bytes, rows - 1, error + wide);
            }
            if twice > -tall {
                (x, error) = (x + step, error - tall);
            }
        }
    }

    /// The line between two points, unless it is wholly above or below the canvas.
    #[inline(always)]
    fn slope(&self, a: [i16; 2], b: [i16; 2]) -> Option<Slope> {
        let ([x, y], [end_x, end_y]) = if a[1] < b[1] { (a, b) } else { (b, a) };
        (end_y >= 0 && y < self.rows).then(|| Slope {
            x,
            row: y * self.row_bytes,
            rightwards: x < end_x,
            wide: (end_x - x).abs(),
            tall: end_y - y,
        })
    }

    /// Inverts the row at offset `row` from `left` up to, but not including, `right`.
    #[inline(never)]
    fn invert(&mut self, left: i16, right: i16, row: i16) {
        let (mut at, mut mask) = (row + (left >> 3), 0xFF >> (left & 7));
        let last = row + (right >> 3);
        while let Some(byte) = self.bits.get_mut(at as usize) {
            if at == last {
                *byte ^= mask ^ 0xFF >> (right & 7);
                return;
            }
            *byte ^= mask;
            (at, mask) = (at + 1, 0xFF);
        }
    }
}
