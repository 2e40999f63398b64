//! A record's outer form: a version, then tagged sections, each with a checksum.

/// A record's size. It never varies, so that saving again never needs more storage.
pub const BYTES: usize = 512;

/// The version of the format that this build writes.
pub const VERSION: u8 = 1;

/// The version and its complement, so that damage does not pass for a later version.
const HEADER: usize = 2;

/// A section's tag and length before its contents, and its checksum after.
const OVERHEAD: usize = 4;

/// What state a stored record was found in, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// Whole, or not there at all.
    Sound,
    /// Part of it was unreadable, and is gone.
    Damaged,
    /// A later format. It must not be overwritten without the player's consent.
    Newer,
}

/// The header, sound sections end to end, then zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record(pub [u8; BYTES]);

impl Record {
    /// Copies every sound section of `stored` into this record, which must have none.
    ///
    /// After a bad section the search goes on from its next byte, so a damaged length takes
    /// nothing else with it.
    pub fn salvage(&mut self, stored: Option<&[u8]>) -> Health {
        self.0[0] = VERSION;
        self.0[1] = !VERSION;
        let Some(stored) = stored else {
            return Health::Sound;
        };
        let [version, check, ref sections @ ..] = *stored else {
            return Health::Damaged;
        };
        let mut rest = sections;
        let mut sound = stored.len() == BYTES && version == VERSION && check == !VERSION;
        while let [tag, ref after @ ..] = *rest {
            if tag != 0 {
                if let Some((section, next)) = split(rest)
                    && checksum(section) == 0
                    && let Some(room) = self.room(tag, section.len())
                {
                    room.copy_from_slice(section);
                    rest = next;
                    continue;
                }
                sound = false;
            }
            rest = after;
        }
        if version > VERSION && check == !version {
            Health::Newer
        } else if sound {
            Health::Sound
        } else {
            Health::Damaged
        }
    }

    /// The contents of a section.
    pub fn get(&self, tag: u8) -> Option<&[u8]> {
        let (section, _) = split(self.0.get(self.find(tag)..)?)?;
        match section {
            [1..=255, _, contents @ .., _, _] => Some(contents),
            _ => None,
        }
    }

    /// Adds or replaces a section, and says whether there was room.
    pub fn put(&mut self, tag: u8, contents: &[u8]) -> bool {
        let Some(section) = self.room(tag, contents.len() + OVERHEAD) else {
            return false;
        };
        let Some((body, sum)) = section.split_last_chunk_mut() else {
            return false;
        };
        let [first, length, rest @ ..] = body else {
            return false;
        };
        *first = tag;
        *length = contents.len() as u8;
        rest.copy_from_slice(contents);
        *sum = checksum(body).to_be_bytes();
        true
    }

    /// Takes a section out, if it is there.
    #[cfg(feature = "family")]
    pub fn remove(&mut self, tag: u8) {
        self.room(tag, 0);
    }

    /// Where the section with this tag starts, or else where the sections end.
    fn find(&self, tag: u8) -> usize {
        let mut at = HEADER;
        while at < BYTES - 1 && self.0[at] != 0 && self.0[at] != tag {
            at += usize::from(self.0[at + 1]) + OVERHEAD;
        }
        at
    }

    /// Space for a section of `size` bytes in all: its old place, or the end.
    fn room(&mut self, tag: u8, size: usize) -> Option<&mut [u8]> {
        loop {
            let at = self.find(tag);
            let tail = self.0.get_mut(at..)?;
            let old = match *tail {
                [1..=255, length, ..] => usize::from(length) + OVERHEAD,
                _ => size,
            };
            if old == size {
                return self.0.get_mut(at..at + size);
            }
            for to in 0..tail.len() {
                tail[to] = tail.get(to + old).copied().unwrap_or(0);
            }
        }
    }
}

/// A record after the first, which is written only when it has changed.
#[cfg(feature = "family")]
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Further {
    pub record: Record,
    /// It differs from what is stored.
    pub unsaved: bool,
}

#[cfg(feature = "family")]
impl Further {
    pub const BLANK: Further = Further {
        record: Record([0; BYTES]),
        unsaved: false,
    };

    /// As [`Record::put`].
    #[inline(never)]
    pub fn put(&mut self, tag: u8, contents: &[u8]) -> bool {
        self.unsaved |= self.record.get(tag) != Some(contents);
        self.record.put(tag, contents)
    }
}

/// The section at the start of `bytes`, going by its length, and what follows it.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.split_at_checked(usize::from(*bytes.get(1)?) + OVERHEAD)
}

/// CRC-16/CCITT-FALSE, a byte at a time without a table. Bytes followed by their own checksum,
/// high byte first, give 0.
pub(crate) fn checksum(bytes: &[u8]) -> u16 {
    let mut crc = 0xFFFF_u16;
    for &byte in bytes {
        let mut x = crc >> 8 ^ u16::from(byte);
        x ^= x >> 4;
        crc = crc << 8 ^ x << 12 ^ x << 5 ^ x;
    }
    crc
}
