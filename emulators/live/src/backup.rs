//! Carries an application's records between a device and a HotSync backup of `Saved Preferences`.
//!
//! Only the records of its creator ever move. The rest of a backup belongs to other applications
//! and to one version of Palm OS, so it is neither put on the device nor changed in the backup.

use std::collections::BTreeMap;

use anyhow::Result;
use device::Device;
use palm_db::{Preference, SavedPreferences};

const DATABASE: &str = "Saved Preferences";

/// Where a backup is kept between runs.
pub trait Store {
    /// The backup as it is now, if there is one yet.
    fn load(&mut self) -> Result<Option<SavedPreferences>>;
    /// Replaces the backup. A failure leaves the old one whole.
    fn save(&mut self, backup: &SavedPreferences) -> Result<()>;
}

/// One application's records, by id.
pub fn records(backup: &SavedPreferences, creator: [u8; 4]) -> BTreeMap<u16, Preference<'_>> {
    let all = backup.database().all_resources().iter();
    all.filter(|resource| resource.kind == creator)
        .filter_map(|resource| Some((resource.id, backup.get(creator, resource.id)?)))
        .collect()
}

/// The device's preferences.
pub fn on(device: &mut (impl Device + ?Sized)) -> Result<SavedPreferences> {
    let exported = device.export(DATABASE)?;
    exported.map_or_else(
        || Ok(SavedPreferences::new()),
        |bytes| SavedPreferences::parse(&bytes),
    )
}

/// Puts the backup's records of that creator on the device.
pub fn restore(
    backup: &SavedPreferences,
    creator: [u8; 4],
    device: &mut (impl Device + ?Sized),
) -> Result<()> {
    let mut present = on(device)?;
    if copy(backup, creator, &mut present) {
        device.install(&present.to_bytes())?;
    }
    Ok(())
}

/// Writes the device's records of that creator into the store's backup. Where there is none yet,
/// it becomes a copy of the device's whole database.
pub fn back_up(
    device: &mut (impl Device + ?Sized),
    creator: [u8; 4],
    store: &mut impl Store,
) -> Result<()> {
    let present = on(device)?;
    let Some(mut backup) = store.load()? else {
        return store.save(&present);
    };
    if copy(&present, creator, &mut backup) {
        store.save(&backup)?;
    }
    Ok(())
}

/// Says whether anything has changed.
fn copy(from: &SavedPreferences, creator: [u8; 4], to: &mut SavedPreferences) -> bool {
    let mut changed = false;
    for (id, record) in records(from, creator) {
        if to.get(creator, id) != Some(record) {
            to.put(creator, id, record.version, record.data);
            changed = true;
        }
    }
    changed
}
