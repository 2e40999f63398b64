//! Bitmaps that the app paints itself, pixel by pixel.

use crate::memory::Chunk;
use crate::screen::Format;
use palmos_sys as sys;

/// The header of version 3. The earlier versions use its first 16 bytes.
const HEADER: u16 = size_of::<sys::BitmapTypeV3>() as u16;
const OLD_HEADER: u16 = size_of::<sys::BitmapTypeV2>() as u16;

/// A picture in the dynamic heap.
pub struct Bitmap {
    chunk: Chunk<[u8]>,
    header: u16,
    row_bytes: u16,
}

impl Bitmap {
    /// A white bitmap of that many coordinates each way, or `None` if there is no room, or this
    /// system cannot draw that format.
    pub fn new(format: Format, width: u8, height: u8) -> Option<Bitmap> {
        if !format.can_be_drawn() {
            return None;
        }
        let dense = format.scale > 1;
        let width = u16::from(width) << u8::from(dense);
        let height = u16::from(height) << u8::from(dense);
        let row_bytes = (width * u16::from(format.depth) + 15) >> 4 << 1;
        let header = if dense { HEADER } else { OLD_HEADER };
        let size = u32::from(row_bytes) * u32::from(height) + u32::from(HEADER);
        let mut chunk = Chunk::zeroed(size.try_into().ok()?)?;
        // SAFETY: the chunk is aligned and holds the longest header, for which zeros are valid.
        let fields = unsafe { &mut *chunk.as_mut_ptr().cast::<sys::BitmapTypeV3>() };
        fields.width = width as i16;
        fields.height = height as i16;
        fields.rowBytes = row_bytes;
        fields.pixelSize = format.depth;
        fields.version = if format.depth == 1 { 1 } else { 2 };
        if dense {
            fields.version = 3;
            fields.size = HEADER as u8;
            fields.density = sys::kDensityDouble;
        }
        Some(Bitmap {
            chunk,
            header,
            row_bytes,
        })
    }

    /// The length of each row of [`Bitmap::pixels`], which is even.
    pub fn row_bytes(&self) -> u16 {
        self.row_bytes
    }

    /// The rows from the top, each with its leftmost pixel in the highest bits. A few spare
    /// bytes may follow.
    pub fn pixels(&mut self) -> &mut [u8] {
        // SAFETY: `new` made the chunk at least as long as the header.
        unsafe { self.chunk.get_unchecked_mut(usize::from(self.header)..) }
    }

    /// Makes it white.
    pub fn clear(&mut self) {
        self.pixels().fill(0);
    }

    /// Fills a run of bits in each row from `y` down, counting from bit `x`. The `ink` is a pixel,
    /// repeated to fill a byte.
    ///
    /// Nothing is clipped: a run that leaves its row is left out, and if a row is missing, all are.
    #[inline(always)]
    pub fn fill_rows(&mut self, x: u16, y: u16, runs: &[Run], ink: u8) {
        // SAFETY: the chunk is aligned and holds the longest header.
        let height = unsafe { (*self.chunk.as_ptr().cast::<sys::BitmapTypeV3>()).height };
        if usize::from(y) + runs.len() <= usize::from(height as u16) {
            let (row_bytes, ink) = (self.row_bytes, u16::from(ink) * 0x101);
            let top = usize::from(y.wrapping_mul(row_bytes));
            // SAFETY: there is a row for each of those runs, and every row is whole, aligned words.
            unsafe { fill(self.pixels().as_mut_ptr().add(top), runs, x, row_bytes, ink) }
        }
    }

    /// Draws it with its top left corner at `x`, `y` (`WinDrawBitmap`).
    pub fn draw(&self, x: i16, y: i16) {
        // SAFETY: the header describes the rows that follow it, and the call only reads them.
        unsafe { sys::WinDrawBitmap(self.chunk.as_ptr().cast_mut().cast(), x, y) }
    }
}

/// Where part of a row begins, and the bit after its last.
pub type Run = [i16; 2];

/// Writes whole words, and then mends the two at the ends.
///
/// # Safety
/// From `row` on there must be `row_bytes` of aligned words for each run.
#[inline(never)] // Its loop has the registers to itself.
unsafe fn fill(mut row: *mut u8, runs: &[Run], x: u16, row_bytes: u16, ink: u16) {
    for run in runs {
        let (first, end) = (x.wrapping_add_signed(run[0]), x.wrapping_add_signed(run[1]));
        let (left, right) = (first >> 3 & !1, end >> 3 & !1);
        if first < end && right < row_bytes {
            // SAFETY: both words are in the row, and the left is not after the right.
            unsafe {
                let left = row.offset((left as i16).into()).cast::<u16>();
                let right = row.offset((right as i16).into()).cast::<u16>();
                let head = (*left ^ ink) & !FROM[usize::from(first & 15)];
                let last = (*right ^ ink) & FROM[usize::from(end & 15)] ^ ink;
                let mut word = left;
                loop {
                    *word = ink;
                    word = word.add(1);
                    if word >= right {
                        break;
                    }
                }
                *right = last;
                *left ^= head;
            }
        }
        row = row.wrapping_add(row_bytes.into());
    }
}

/// The bits of a word from each on. Shifting takes longer.
pub(crate) static FROM: [u16; 16] = {
    let (mut masks, mut bit) = ([0; 16], 0);
    while bit < 16 {
        masks[bit] = u16::MAX >> bit;
        bit += 1;
    }
    masks
};
