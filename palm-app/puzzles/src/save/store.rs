//! The whole set of records, to and from wherever they are stored.

use super::Save;
use super::record::{BYTES, Health, VERSION};

/// The shelf's id.
#[cfg(feature = "family")]
const SHELF: u16 = 1;

impl Save {
    /// Opens a whole set of records. `find` gives the version and the bytes of the one with an id.
    pub fn open_all<'a>(find: impl Fn(u16) -> Option<(i16, &'a [u8])>) -> (Save, Health) {
        let mut save = Save::BLANK;
        let health = save.load(&mut [0; BYTES], |id, buffer| {
            let (version, bytes) = find(id)?;
            let len = bytes.len().min(BYTES);
            buffer[..len].copy_from_slice(&bytes[..len]);
            Some((version, bytes.len()))
        });
        (save, health)
    }

    /// [`Save::open_all`] in place, on [`Save::BLANK`], with the health of the worst record.
    ///
    /// `read` copies as much of a record as fits into `buffer`, and gives its version and its
    /// whole length.
    pub fn load(
        &mut self,
        buffer: &mut [u8; BYTES],
        mut read: impl FnMut(u16, &mut [u8; BYTES]) -> Option<(i16, usize)>,
    ) -> Health {
        let found = read(0, buffer);
        let health = examine(found, buffer, |stored| self.restore(stored));
        #[cfg(feature = "family")]
        let health = {
            let found = read(SHELF, buffer);
            let shelf = examine(found, buffer, |stored| self.shelf.record.salvage(stored));
            self.shelf.unsaved = shelf != Health::Sound;
            self.tidy_shelf();
            health.max(shelf)
        };
        health
    }

    /// Saves everything, and says whether it could. `write` stores a record under an id, with
    /// [`VERSION`], and says the same.
    ///
    /// A further record is written only if it has changed. Record 0 comes last, so that until it
    /// is written the game that is stored is the one from before.
    pub fn store(&mut self, mut write: impl FnMut(u16, &[u8; BYTES]) -> bool) -> bool {
        if self.record().is_none() {
            return false;
        }
        #[cfg(feature = "family")]
        if self.shelf.unsaved {
            if !write(SHELF, &self.shelf.record.0) {
                return false;
            }
            self.shelf.unsaved = false;
        }
        write(0, &self.record.0)
    }
}

/// Has `open` take up what was read, and adds what the record's version and length tell.
fn examine(
    found: Option<(i16, usize)>,
    buffer: &[u8; BYTES],
    open: impl FnOnce(Option<&[u8]>) -> Health,
) -> Health {
    let health = open(found.map(|(_, len)| &buffer[..len.min(BYTES)]));
    match found {
        Some((version, _)) if version > VERSION.into() => Health::Newer,
        Some((_, len)) if len > BYTES => health.max(Health::Damaged),
        _ => health,
    }
}
