//! The game's records on a device and in a backup: [`live::backup`], for the game's creator.

use std::path::Path;

use anyhow::Result;
use device::Device;
use live::backup::{self, Backup};
use live::file::BackupFile;
pub use live::file::{open, open_if_there, read_database};
use palm_db::SavedPreferences;
use puzzles::save::{Health, Save};

/// The creator and id under which the game files its first record.
pub const RECORD: ([u8; 4], u16) = (*b"LOrs", 0);

/// A backup that holds all of the game's records as the device has them stored, on any Palm OS.
pub fn records_on(device: &mut (impl Device + ?Sized)) -> Result<SavedPreferences> {
    backup::on(device, RECORD.0)
}

/// The game that a backup's records open as.
pub fn game_in(backup: &SavedPreferences) -> (Save, Health) {
    Save::open_all(|id| {
        let record = backup.get(RECORD.0, id)?;
        Some((record.version, record.data))
    })
}

/// The game's first record as the device has it stored.
pub fn record_on(device: &mut (impl Device + ?Sized)) -> Result<Option<Vec<u8>>> {
    Ok(records_on(device)?
        .get(RECORD.0, RECORD.1)
        .map(|record| record.data.to_vec()))
}

/// Puts the backup's records of the game on the device.
pub fn restore(backup: &SavedPreferences, device: &mut (impl Device + ?Sized)) -> Result<()> {
    backup::restore(backup, RECORD.0, device)
}

/// Writes the device's records of the game into the backup at `path`. Where there is none yet, it
/// becomes a copy of the device's whole database.
pub fn back_up(device: &mut (impl Device + ?Sized), path: &Path) -> Result<()> {
    Backup::open(BackupFile::claim(path)?, RECORD.0)?.update(device)
}
