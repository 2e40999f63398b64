//! The pictures of the lights, each painted once and kept.

use super::sprite::{self, CURSOR};
#[cfg(feature = "family")]
use super::sprite::{GREEN, LIT, MARKED, TWICE};
use palmos::bitmap::Bitmap;
use palmos::screen::Format;

/// A look that no light has.
pub const UNKNOWN: u8 = 0xFF;

/// A look's bitmap has the place of that number. Looks that have none take turns at the place of
/// an unlit light with the cursor, and in Classic alone no look with the cursor has its own.
const PLACES: usize = if cfg!(feature = "family") { 32 } else { 5 };

/// The bytes of heap that bitmaps which only save time must leave to the system.
#[cfg(feature = "family")]
const HEAP_TO_LEAVE: u16 = 3000;

#[repr(C)] // The small fields are within reach of the 68000's short offsets.
pub struct Sprites {
    pub format: Format,
    cell: u8,
    style: u8,
    /// The next look for [`Sprites::prepare`].
    #[cfg(feature = "family")]
    next: u8,
    /// The look that each bitmap holds.
    painted: [u8; PLACES],
    bitmaps: [Option<Bitmap>; PLACES],
}

impl Sprites {
    /// All zeros, so that it is made in place and not on the stack.
    pub const BLANK: Sprites = Sprites {
        format: Format { depth: 0, scale: 0 },
        cell: 0,
        style: 0,
        #[cfg(feature = "family")]
        next: 0,
        painted: [0; _],
        bitmaps: [const { None }; _],
    };

    /// Takes the memory that drawing cannot do without, or returns `None` if there is too little.
    pub fn reserve(&mut self, format: Format, cell: u8) -> Option<()> {
        (self.format, self.cell, self.painted) = (format, cell, [UNKNOWN; _]);
        (0..CURSOR + 1).all(|place| self.make(place)).then_some(())
    }

    /// Makes the bitmap of a place, and says whether there was room.
    #[cfg_attr(feature = "family", inline(never))]
    fn make(&mut self, place: u8) -> bool {
        let bitmap = &mut self.bitmaps[usize::from(place) % PLACES];
        *bitmap = Bitmap::new(self.format, self.cell, self.cell);
        bitmap.is_some()
    }

    /// The picture of a look, painted now if it has to be.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn get(&mut self, look: u8) -> Option<&mut Bitmap> {
        let place = match self.bitmaps.get(usize::from(look)) {
            Some(Some(_)) => usize::from(look),
            _ => usize::from(CURSOR),
        };
        let bitmap = self.bitmaps[place].as_mut()?;
        if self.painted[place] != look {
            self.painted[place] = look;
            sprite::paint(bitmap, self.format, self.cell, look, self.style);
        }
        Some(bitmap)
    }
}

#[cfg(feature = "family")]
impl Sprites {
    pub fn style(&self) -> u8 {
        self.style
    }

    pub fn restyle(&mut self, style: u8) {
        (self.style, self.next, self.painted) = (style, 0, [UNKNOWN; _]);
    }

    /// Gives a look a bitmap of its own, if the heap has plenty of room.
    #[inline(never)]
    pub fn keep(&mut self, look: u8) -> bool {
        self.bitmaps[usize::from(look) % PLACES].is_some()
            || palmos::memory::Chunk::zeroed(HEAP_TO_LEAVE).is_some_and(|_held| self.make(look))
    }

    /// Paints one look before a move needs it, since painting takes longer than a move may. Says
    /// whether there are more.
    #[inline(never)]
    pub fn prepare(&mut self) -> bool {
        let end = if self.style & sprite::THREE == 0 {
            GREEN
        } else {
            PLACES as u8
        };
        while self.next < end {
            let look = self.next;
            self.next += 1;
            let can_be = look & (GREEN | LIT) != GREEN && look & (TWICE | MARKED) != TWICE;
            if can_be && self.painted[usize::from(look) % PLACES] != look && self.keep(look) {
                self.get(look);
                return true;
            }
        }
        false
    }
}
