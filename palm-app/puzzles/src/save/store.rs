//! The whole set of records, to and from wherever they are stored.

use super::Save;
use super::record::{BYTES, Health, VERSION};

/// The ids of the shelf and of the grids' record.
#[cfg(feature = "family")]
const FURTHER: core::ops::Range<u16> = 1..3;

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
            let mut worst = health;
            for id in FURTHER {
                let (found, further) = (read(id, buffer), self.further(id));
                let health = examine(found, buffer, |stored| further.record.salvage(stored));
                further.unsaved = health != Health::Sound;
                worst = worst.max(health);
            }
            self.tidy_shelf();
            self.load_streak();
            if !self.load_grid_in_play() {
                worst = worst.max(Health::Damaged);
            }
            worst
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
        for id in FURTHER {
            let further = self.further(id);
            if further.unsaved && !write(id, &further.record.0) {
                return false;
            }
            further.unsaved = false;
        }
        write(0, &self.record.0)
    }

    #[cfg(feature = "family")]
    fn further(&mut self, id: u16) -> &mut super::record::Further {
        match id {
            1 => &mut self.shelf.kept,
            _ => &mut self.grids,
        }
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
