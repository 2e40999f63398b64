//! When and how the record goes to and from the saved preferences.

use super::{Session, notice};
use crate::ids;
use palmos::prefs;
use palmos::system::Deadline;
use puzzles::save::{self, Health};

/// The ticks from a change to its saving. Saving each move at once would slow the next tap, and
/// wear the flash memory of later devices.
const SAVE_DELAY: u16 = 100;

/// The free storage below which nothing is written: the record, and room for the system to grow
/// its index of preferences.
const ROOM: u32 = 2 * save::BYTES as u32;

impl Session {
    /// Opens the saved game, and tells the player of anything amiss.
    pub(super) fn restore(&mut self) {
        let found = prefs::read(ids::CREATOR, &mut self.stored);
        let mut health = self
            .save
            .restore(found.map(|(_, len)| &self.stored[..len.min(save::BYTES)]));
        if let Some((version, len)) = found {
            if version > save::VERSION.into() {
                health = Health::Newer;
            } else if len > save::BYTES && health == Health::Sound {
                health = Health::Damaged;
            }
        }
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
        let saved = self.save.record().is_some_and(|record| {
            if prefs::free_storage() < ROOM {
                return false;
            }
            prefs::write(ids::CREATOR, save::VERSION.into(), record);
            prefs::read(ids::CREATOR, &mut self.stored).is_some() && self.stored == *record
        });
        if !saved && !self.warned {
            notice(ids::FULL_TEXT);
        }
        self.warned = !saved;
    }
}
