//! Paints a bitmap a span at a time.
//!
//! Palm OS takes half a millisecond over the smallest rectangle, but copies most of a screen in
//! seven, if the bitmap is in the screen's own format.

use crate::bitmap::FROM;
use crate::memory::{Chunk, Plain};
use crate::screen::Format;
use palmos_sys as sys;

/// Sixteen colours, as a bitmap holds them: a count, and then 0, red, green and blue for each.
pub type Colours = [u8; 2 + 16 * 4];

/// Part of a row of some shape.
#[derive(Clone, Copy, Default)]
#[repr(C, align(2))]
pub struct Span {
    /// Its first pixel and the one after its last: with the shape's outline, and without.
    pub ends: [[i8; 2]; 2],
    /// How many rows lie between it and the shape's axis.
    pub up: u8,
    /// For the shape's owner.
    pub tag: u8,
}

/// Flips that were noted, to be made later, on any bitmap of the same size.
pub struct Notes {
    /// Each has a word's offset in bytes, and its bits.
    flips: Chunk<[[u16; 2]]>,
    count: u16,
    /// The greatest offset.
    reach: u16,
}

impl Notes {
    /// Room for so many, if there is that.
    #[inline(always)]
    pub fn new(room: u16) -> Option<Notes> {
        Some(Notes {
            flips: Chunk::unwiped(room)?,
            count: 0,
            reach: 0,
        })
    }

    /// How many there are.
    pub fn count(&self) -> u16 {
        self.count
    }
}

// SAFETY: it is six bytes.
unsafe impl Plain for Span {}

/// A bitmap, and how the next spans are to be painted on it.
pub struct Brush {
    chunk: Chunk<[u16]>,
    pixels: *mut u8,
    rows: u16,
    row_bytes: u16,
    /// A pixel has two to this power of bits.
    power: u16,
    /// The pixel from which spans are measured, which is just beneath their axis.
    pub x: i16,
    /// Its row.
    pub y: i16,
    /// A word of pixels for the spans whose `up` is even, and one for the odd.
    pub ink: [u16; 2],
    /// Whether the ink's bits flip those beneath, rather than replace them.
    pub flips: bool,
    /// While this has room, flips are noted in it and not made.
    pub notes: Option<Notes>,
}

impl Brush {
    /// A bitmap of that many coordinates each way, all still to be painted; or `None` if there is
    /// no room, or this system cannot draw that format. At high density its pixels are places
    /// among the `colours`, which halves its size: no chunk can pass 64 KB.
    #[inline(always)]
    pub fn new(format: Format, colours: &Colours, width: u8, height: u8) -> Option<Brush> {
        const HAS_COLOURS: u16 = 0x4000;
        if !format.can_be_drawn() {
            return None;
        }
        let dense = format.scale > 1;
        let (mut width, mut rows, mut depth) = (u16::from(width), u16::from(height), format.depth);
        if dense {
            (width, rows, depth) = (2 * width, 2 * rows, 4);
        }
        let row_words = (width * u16::from(depth) + 15) >> 4;
        // The header and the colours come first, and a spare word last.
        const MORE: usize = size_of::<sys::BitmapTypeV3>() + size_of::<Colours>() + 2;
        let words = u32::from(row_words) * u32::from(rows) + MORE as u32 / 2;
        if words >= 0x8000 {
            return None;
        }
        let mut chunk = Chunk::<[u16]>::unwiped(words as u16)?;
        let start = chunk.as_mut_ptr().cast::<u8>();
        // SAFETY: the chunk is aligned and has that room, and any bits are a header.
        let pixels = unsafe {
            start.write_bytes(0, size_of::<sys::BitmapTypeV3>());
            let header = &mut *start.cast::<sys::BitmapTypeV3>();
            (header.width, header.height) = (width as i16, rows as i16);
            (header.rowBytes, header.pixelSize) = (2 * row_words, depth);
            header.version = depth.min(2);
            if dense {
                (header.version, header.flags) = (3, HAS_COLOURS);
                header.size = size_of::<sys::BitmapTypeV3>() as u8;
                header.density = sys::kDensityDouble;
                let table = start.add(size_of::<sys::BitmapTypeV3>()).cast::<Colours>();
                table.copy_from_nonoverlapping(colours, 1);
                table.add(1).cast()
            } else {
                start.add(size_of::<sys::BitmapTypeV2>())
            }
        };
        Some(Brush {
            chunk,
            pixels,
            rows,
            row_bytes: 2 * row_words,
            power: (depth >> 1).min(3).into(),
            x: 0,
            y: 0,
            ink: [0; 2],
            flips: false,
            notes: None,
        })
    }

    /// Draws the bitmap with its top left corner at `x`, `y` (`WinDrawBitmap`).
    pub fn draw(&self, x: i16, y: i16) {
        // SAFETY: the header describes the rows that follow it, and the call only reads them.
        unsafe { sys::WinDrawBitmap(self.chunk.as_ptr().cast_mut().cast(), x, y) }
    }

    /// Makes one row the same as another, if there are both.
    #[inline(never)]
    pub fn copy_row(&mut self, from: u16, to: u16) {
        if from < self.rows && to < self.rows && from != to {
            let length = usize::from(self.row_bytes);
            // SAFETY: they are different rows of the bitmap.
            unsafe {
                let row = |y: u16| self.pixels.add(usize::from(y) * length);
                row(to).copy_from_nonoverlapping(row(from), length);
            }
        }
    }

    /// Makes some of the flips that were noted, in a quarter of the time that painting them takes.
    #[inline(never)]
    pub fn flip(&mut self, notes: &Notes, start: u16, end: u16) {
        if start >= end || end > notes.count || notes.reach > self.rows.wrapping_mul(self.row_bytes)
        {
            return;
        }
        let (pixels, flips) = (self.pixels, notes.flips.as_ptr());
        let (mut flip, end) = (
            flips.wrapping_add(start.into()),
            flips.wrapping_add(end.into()),
        );
        loop {
            // SAFETY: the flip was noted, so its word is aligned; and it is within reach.
            unsafe {
                *pixels.add((*flip)[0].into()).cast::<u16>() ^= (*flip)[1];
                flip = flip.add(1);
            }
            if flip == end {
                return;
            }
        }
    }

    /// Paints spans with or without their outline, above the axis or else reflected below it.
    ///
    /// Nothing is clipped: a span that leaves its row runs on into another, and one that leaves
    /// the bitmap is left out.
    #[inline(never)]
    pub fn paint(&mut self, spans: &[Span], inside: bool, above: bool) {
        // Places are counted in bits from the first pixel.
        let (power, flip, row_bits) = (self.power & 3, -i16::from(above), self.row_bytes << 3);
        let all = u32::from(self.rows) * u32::from(row_bits);
        for span in spans {
            let y = (i16::from(span.up) ^ flip).wrapping_add(self.y) as u16;
            let row = u32::from(y) * u32::from(row_bits);
            let ends = &span.ends[usize::from(inside)];
            let first =
                row.wrapping_add_signed((i16::from(ends[0]).wrapping_add(self.x) << power).into());
            let end =
                row.wrapping_add_signed((i16::from(ends[1]).wrapping_add(self.x) << power).into());
            if first >= end || end > all {
                continue;
            }
            let ink = self.ink[usize::from(span.up & 1)];
            let (head, tail) = (!FROM[first as usize & 15], !FROM[end as usize & 15]);
            // SAFETY: the words are aligned, and are in the bitmap's rows or just after them.
            unsafe {
                let word = |bit: u32| self.pixels.cast::<u16>().add(bit as usize >> 4);
                let (left, right) = (word(first), word(end));
                if self.flips {
                    self.flip_words(left, right, ink & !head, ink, tail);
                    continue;
                }
                // Whole words are painted, and those at the ends are mended.
                let (before, after, mut word) =
                    ((*left ^ ink) & head, (*right ^ ink) & !tail, left);
                loop {
                    *word = ink;
                    word = word.add(1);
                    if word > right {
                        break;
                    }
                }
                *left ^= before;
                *right ^= after;
            }
        }
    }

    /// Flips `bits` in the first word and `ink` in the others, but only the `tail` of the last.
    ///
    /// # Safety
    /// The words must be the bitmap's.
    #[inline(never)]
    unsafe fn flip_words(
        &mut self,
        mut word: *mut u16,
        last: *mut u16,
        mut bits: u16,
        ink: u16,
        tail: u16,
    ) {
        while word <= last {
            if word == last {
                bits &= tail;
            }
            if let Some(notes) = &mut self.notes
                && let Some(note) = notes.flips.get_mut(usize::from(notes.count))
            {
                let at = (word.addr() - self.pixels.addr()) as u16;
                (note[0], note[1]) = (at, bits);
                (notes.count, notes.reach) = (notes.count + 1, notes.reach.max(at));
            } else {
                // SAFETY: the caller's promise.
                unsafe { *word ^= bits };
            }
            (word, bits) = (word.wrapping_add(1), ink);
        }
    }
}
