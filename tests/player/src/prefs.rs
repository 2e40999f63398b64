//! Carries the game's record between a device and a HotSync backup of `Saved Preferences`.
//!
//! Only that one record ever moves. The rest of a backup belongs to other applications and to
//! one version of Palm OS, so it is neither put on the device nor changed in the file.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use device::Device;
use palm_db::SavedPreferences;

/// The creator and id under which the game files its record.
pub const RECORD: ([u8; 4], u16) = (*b"LOrs", 0);

const DATABASE: &str = "Saved Preferences";

/// More than the whole storage of most Palms.
const LARGEST_FILE: u64 = 16 << 20;

/// The bytes of a PRC or PDB file.
pub fn read_database(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= LARGEST_FILE,
        "{}: too large for a Palm database (over 16 MB)",
        path.display()
    );
    Ok(bytes)
}

/// Reads a backup.
pub fn open(path: &Path) -> Result<SavedPreferences> {
    SavedPreferences::parse(&read_database(path)?).with_context(|| path.display().to_string())
}

/// Reads a backup that is to be written back. It need not exist yet, but its folder must, or
/// what was played would be lost at the end.
pub fn open_if_there(path: &Path) -> Result<Option<SavedPreferences>> {
    if path.exists() {
        return open(path).map(Some);
    }
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    ensure!(
        folder.is_dir(),
        "cannot write {}: there is no folder {}",
        path.display(),
        folder.display()
    );
    Ok(None)
}

fn on(device: &mut (impl Device + ?Sized)) -> Result<SavedPreferences> {
    let exported = device.export(DATABASE)?;
    exported.map_or_else(
        || Ok(SavedPreferences::new()),
        |bytes| SavedPreferences::parse(&bytes),
    )
}

/// The game's record as the device has it stored.
pub fn record_on(device: &mut (impl Device + ?Sized)) -> Result<Option<Vec<u8>>> {
    Ok(on(device)?
        .get(RECORD.0, RECORD.1)
        .map(|record| record.data.to_vec()))
}

/// Puts the backup's record, if it has one, on the device.
pub fn restore(backup: &SavedPreferences, device: &mut (impl Device + ?Sized)) -> Result<()> {
    let Some(record) = backup.get(RECORD.0, RECORD.1) else {
        return Ok(());
    };
    let mut present = on(device)?;
    present.put(RECORD.0, RECORD.1, record.version, record.data);
    device.install(&present.to_bytes())
}

/// Writes the device's record into the backup at `path`. Where there is none yet, it becomes a
/// copy of the device's whole database.
pub fn back_up(device: &mut (impl Device + ?Sized), path: &Path) -> Result<()> {
    let present = on(device)?;
    let Some(mut backup) = open_if_there(path)? else {
        return replace(path, &present.to_bytes());
    };
    match present.get(RECORD.0, RECORD.1) {
        Some(record) if backup.get(RECORD.0, RECORD.1) != Some(record) => {
            backup.put(RECORD.0, RECORD.1, record.version, record.data);
            replace(path, &backup.to_bytes())
        }
        _ => Ok(()),
    }
}

/// Writes beside the file and then renames, so that a failure leaves the old one whole.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // Following a link keeps it a link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        // An ordinary file, since a temporary one would be private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(target)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
