//! When and how the records go to and from the saved preferences.

use super::{Session, notice};
use crate::ids;
use palmos::prefs;
use palmos::system::Deadline;
use puzzles::save::{self, Health};

/// The ticks from a change to its saving. Saving each move at once would slow the next tap, and
/// wear the flash memory of later devices.
const SAVE_DELAY: u16 = 100;

/// The free storage below which nothing is written: a record, and room for the system to grow
/// its index of preferences.
const ROOM: u32 = 2 * save::BYTES as u32;

impl Session {
    /// Opens the saved game, and tells the player of anything amiss.
    pub(super) fn restore(&mut self) {
        let read = |id, into: &mut _| prefs::read_record(ids::CREATOR, id, into);
        let health = self.save.load(&mut self.stored, read);
        self.may_save = true;
        match health {
            Health::Sound => return,
            Health::Damaged => notice(ids::DAMAGED_TEXT),
            Health::Newer => self.may_save = self.ask(ids::NEWER_TEXT),
        }
        self.changed();
        self.flush();
    }

    /// Notes that something in [`Session::save`] has changed, so that it is saved shortly.
    pub fn changed(&mut self) {
        if self.due.is_none() {
            self.due = Some(Deadline::after(SAVE_DELAY));
        }
    }

    /// Saves now, if anything has changed. A failure is reported once, and the next change, or
    /// leaving, tries again.
    pub fn flush(&mut self) {
        if (self.due.take().is_none() && !self.warned) || !self.may_save {
            return;
        }
        let saved = self.save.store(|id, record| {
            if prefs::free_storage() < ROOM {
                return false;
            }
            prefs::write_record(ids::CREATOR, id, save::VERSION.into(), record);
            prefs::read_record(ids::CREATOR, id, &mut self.stored).is_some()
                && self.stored == *record
        });
        if !saved && !self.warned {
            notice(ids::FULL_TEXT);
        }
        self.warned = !saved;
    }
}
