//! Carries an application's records between a device and a HotSync backup of `Saved Preferences`.
//!
//! Only the records of its creator ever move, and none is ever removed. The rest of a backup
//! belongs to other applications and to one version of Palm OS, so it is neither put on the device
//! nor changed in the backup.

use anyhow::{Result, ensure};
use device::Device;
use palm_db::{Database, SavedPreferences};

use crate::records::{self, Records};

const DATABASE: &str = "Saved Preferences";
/// Palm OS 1 has this instead, with the same resources in it.
const OS_1_DATABASE: &str = "System Preferences";
/// A Palm lists a database's resources in one chunk of under 64 KB, at ten bytes each.
const MOST_RECORDS: usize = 6_000;

/// Where a backup is kept between runs.
pub trait Store {
    /// The backup as it is now, if there is one yet.
    fn load(&mut self) -> Result<Option<SavedPreferences>>;
    /// Replaces the backup. A failure leaves the old one whole.
    fn save(&mut self, backup: &SavedPreferences) -> Result<()>;
}

/// The backup that a device has started from, and that follows it.
pub struct Backup<S> {
    store: S,
    creator: [u8; 4],
    /// The records that the store had when it was last read or written.
    known: Records,
}

impl<S: Store> Backup<S> {
    /// Reads what the store has of that creator's.
    pub fn open(mut store: S, creator: [u8; 4]) -> Result<Self> {
        let known = records::read(store.load()?.unwrap_or_default().database(), creator);
        Ok(Self {
            store,
            creator,
            known,
        })
    }

    /// Puts the records on a device.
    pub fn restore(&self, device: &mut (impl Device + ?Sized)) -> Result<()> {
        put(self.known.clone(), self.creator, device)
    }

    /// Writes the device's records into the backup. Where there is none yet, it becomes a copy of
    /// the device's whole database. Records that another has written meanwhile are never undone:
    /// that is an error.
    pub fn update(&mut self, device: &mut (impl Device + ?Sized)) -> Result<()> {
        let present = on(device, self.creator)?;
        let ours = records::read(present.database(), self.creator);
        let are_in = |all: &Records| ours.iter().all(|(id, data)| all.get(id) == Some(data));
        let updated = match self.store.load()? {
            None => present,
            Some(backup) => {
                let stored = records::read(backup.database(), self.creator);
                if are_in(&stored) {
                    self.known = stored;
                    return Ok(());
                }
                ensure!(
                    stored == self.known || stored.is_empty(),
                    "something else has saved to the backup meanwhile, and that is kept"
                );
                with(backup, self.creator, ours)?
            }
        };
        self.store.save(&updated)?;
        self.known = records::read(updated.database(), self.creator);
        Ok(())
    }
}

/// The device's preferences, as a backup holds them. From Palm OS 1 that is only the creator's.
pub fn on(device: &mut (impl Device + ?Sized), creator: [u8; 4]) -> Result<SavedPreferences> {
    let database = exported(device)?;
    if database.name == DATABASE {
        return SavedPreferences::parse(&database.to_bytes());
    }
    let records = records::read(&database, creator);
    with(SavedPreferences::new(), creator, records)
}

/// Puts the backup's records of that creator on the device.
pub fn restore(
    backup: &SavedPreferences,
    creator: [u8; 4],
    device: &mut (impl Device + ?Sized),
) -> Result<()> {
    put(records::read(backup.database(), creator), creator, device)
}

/// The device's database of preferences.
fn exported(device: &mut (impl Device + ?Sized)) -> Result<Database> {
    for name in [DATABASE, OS_1_DATABASE] {
        if let Some(bytes) = device.export(name)? {
            return Database::parse(&bytes);
        }
    }
    Ok(SavedPreferences::new().database().clone())
}

fn with(backup: SavedPreferences, creator: [u8; 4], records: Records) -> Result<SavedPreferences> {
    let bytes = records::written(backup.database().clone(), creator, records)?;
    SavedPreferences::parse(&bytes)
}

fn put(records: Records, creator: [u8; 4], device: &mut (impl Device + ?Sized)) -> Result<()> {
    if records.is_empty() {
        return Ok(());
    }
    ensure!(
        records.len() <= MOST_RECORDS,
        "the backup has {} records of this application, and a Palm can take {MOST_RECORDS}",
        records.len()
    );
    let bytes = records::written(exported(device)?, creator, records)?;
    device.install(&bytes)
}
