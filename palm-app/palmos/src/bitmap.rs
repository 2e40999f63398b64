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

    /// Draws it with its top left corner at `x`, `y` (`WinDrawBitmap`).
    pub fn draw(&self, x: i16, y: i16) {
        // SAFETY: the header describes the rows that follow it, and the call only reads them.
        unsafe { sys::WinDrawBitmap(self.chunk.as_ptr().cast_mut().cast(), x, y) }
    }
}
