//! Preferences: the calls of Palm OS 2.0, and the database that Palm OS 1.0 lets an app open.

use anyhow::{Context, Result, bail, ensure};
use palm_db::SavedPreferences;

use super::{Answer, Arguments};
use crate::Builtin;
use crate::memory::Owner;

const NO_PREFERENCE: u32 = 0xFFFF;
/// The open database, and the one of its records that may be in hand. Nothing is mapped at either.
const DATABASE: u32 = 0x3800_0000;
const RECORD: u32 = DATABASE + 2;

/// The database of preferences, while an app has it open.
#[derive(Default)]
pub struct Opened {
    creator: [u8; 4],
    id: u16,
    /// Where the record is, while it is locked.
    place: Option<u32>,
}

impl Builtin {
    pub(super) fn preferences(&mut self, name: &'static str, arguments: Arguments) -> Answer {
        let [a, b, c, d, ..] = arguments;
        let is_open = self.process()?.preferences.is_some();
        Ok(Some(match name {
            "PrefGetAppPreferences" => self.get_preferences(arguments)?,
            "PrefSetAppPreferences" => self.set_preferences(arguments).map(|()| 0)?,
            "PrefGetPreference" => match a {
                9 => u32::from(!self.game_sound),
                31 if self.options.os.0 >= 3 => 64 * u32::from(self.game_sound),
                _ => bail!("Palm OS {} has no preference {a} here", self.options.os),
            },
            "PrefSetAppPreferencesV10" => {
                self.set_preferences([a, 0, b, c, d, 1, 0, 0]).map(|()| 0)?
            }
            "PrefOpenPreferenceDBV10" => {
                ensure!(!is_open, "the database is already open");
                self.process()?.preferences = Some(Opened::default());
                DATABASE
            }
            "DmCloseDatabase" => {
                ensure!(a == DATABASE, "{a:#x} is not a database");
                ensure!(self.opened()?.place.is_none(), "a record is still locked");
                self.process()?.preferences = None;
                0
            }
            "DmGetResource" if is_open && self.saved.get(a.to_be_bytes(), b as u16).is_some() => {
                self.take_up(a, b)?
            }
            "DmNewResource" => {
                ensure!(a == DATABASE, "{a:#x} is not a database");
                self.take_up(b, c)?;
                self.resize(d)?
            }
            "DmResizeResource" if a == RECORD => self.resize(b)?,
            "MemHandleSize" if a == RECORD => self.record()?.len() as u32,
            "MemHandleLock" if a == RECORD => {
                let bytes = self.record()?;
                let place = self.heap.allocate(&mut self.memory, bytes.len() as u32)?;
                self.memory.write(place, &bytes)?;
                self.memory
                    .assign(place, bytes.len() as u32, Owner::Resource);
                ensure!(
                    self.opened()?.place.replace(place).is_none(),
                    "it is locked twice"
                );
                place
            }
            "MemHandleUnlock" if a == RECORD => {
                let place = self.opened()?.place.take().context("it is not locked")?;
                self.heap.free(&mut self.memory, place);
                0
            }
            "DmReleaseResource" if a == RECORD => self.opened().map(|_| 0)?,
            "DmWrite" => {
                ensure!(
                    self.opened()?.place == Some(a),
                    "{a:#x} is not a locked record"
                );
                let (mut bytes, new) = (self.record()?, self.memory.read(c, d)?.to_vec());
                let part = bytes.get_mut(b as usize..b as usize + new.len());
                part.context("the write passes the record's end")?
                    .copy_from_slice(&new);
                self.memory.raw(a + b, d).copy_from_slice(&new);
                self.store(&bytes).map(|()| 0)?
            }
            _ => return Ok(None),
        }))
    }

    fn opened(&mut self) -> Result<&mut Opened> {
        let opened = self.process()?.preferences.as_mut();
        opened.context("the database is not open")
    }

    fn take_up(&mut self, creator: u32, id: u32) -> Result<u32> {
        let opened = self.opened()?;
        ensure!(
            opened.place.is_none(),
            "this emulator locks one record at a time"
        );
        (opened.creator, opened.id) = (creator.to_be_bytes(), id as u16);
        Ok(RECORD)
    }

    /// The bytes of the record in hand, with its version. One that is yet to be made has none.
    fn record(&mut self) -> Result<Vec<u8>> {
        let &mut Opened { creator, id, .. } = self.opened()?;
        Ok(self
            .saved
            .database()
            .resource(&creator, id)
            .unwrap_or_default()
            .to_vec())
    }

    fn store(&mut self, bytes: &[u8]) -> Result<()> {
        let &mut Opened { creator, id, .. } = self.opened()?;
        let (version, data) = bytes
            .split_first_chunk()
            .context("a preference begins with its version")?;
        self.saved
            .put(creator, id, i16::from_be_bytes(*version), data);
        Ok(())
    }

    /// Gives the record in hand a new size and returns its handle, or null if there is no room.
    fn resize(&mut self, size: u32) -> Result<u32> {
        let mut bytes = self.record()?;
        if !self.make_room(bytes.len() as u32, size) {
            return Ok(0);
        }
        bytes.resize(size as usize, 0xA5);
        self.store(&bytes).map(|()| RECORD)
    }

    /// Takes the storage for a save that replaces `old` bytes with `new`, if it is there.
    fn make_room(&mut self, old: u32, new: u32) -> bool {
        let left = self.free_storage.saturating_add(old).checked_sub(new);
        self.free_storage = left.unwrap_or(self.free_storage);
        self.counters.saves += u64::from(left.is_some());
        left.is_some()
    }

    fn get_preferences(
        &mut self,
        [creator, id, buffer, size, saved, ..]: Arguments,
    ) -> Result<u32> {
        let room = self.memory.get(size, 2)? as usize;
        let store = if saved == 0 {
            &self.unsaved
        } else {
            &self.saved
        };
        let Some(found) = store.get(creator.to_be_bytes(), id as u16) else {
            return Ok(NO_PREFERENCE);
        };
        if buffer != 0 {
            self.memory
                .write(buffer, &found.data[..room.min(found.data.len())])?;
        }
        self.memory.set(size, 2, found.data.len() as u32)?;
        Ok(found.version as u32)
    }

    /// With no room it does nothing and says nothing, as Palm OS does.
    fn set_preferences(
        &mut self,
        [creator, id, version, buffer, size, saved, ..]: Arguments,
    ) -> Result<()> {
        let (creator, data) = (
            creator.to_be_bytes(),
            self.memory.read(buffer, size)?.to_vec(),
        );
        let old = self.store_for(saved).get(creator, id as u16);
        let old = old.map_or(0, |old| old.data.len() as u32 + 2);
        if self.make_room(old, size + 2) {
            self.store_for(saved)
                .put(creator, id as u16, version as i16, &data);
        }
        Ok(())
    }

    fn store_for(&mut self, saved: u32) -> &mut SavedPreferences {
        if saved == 0 {
            &mut self.unsaved
        } else {
            &mut self.saved
        }
    }
}
