//! Databases and backups in files.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palm_db::SavedPreferences;

use crate::App;
use crate::backup::Store;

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

/// Reads an application.
pub fn open_app(path: &Path) -> Result<App> {
    App::parse(&read_database(path)?).with_context(|| path.display().to_string())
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

/// A backup in a file, which need not exist yet.
pub struct BackupFile(PathBuf);

impl BackupFile {
    /// The one at `path`.
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }
}

impl Store for BackupFile {
    fn load(&mut self) -> Result<Option<SavedPreferences>> {
        open_if_there(&self.0)
    }

    fn save(&mut self, backup: &SavedPreferences) -> Result<()> {
        replace(&self.0, &backup.to_bytes())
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
