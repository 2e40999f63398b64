//! Databases and backups in files.

mod draft;

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use palm_db::SavedPreferences;

use crate::App;
use crate::backup::Store;

/// More than the whole storage of most Palms.
const LARGEST_FILE: u64 = 16 << 20;
/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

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
    let target = target_of(path)?;
    let exists = target.try_exists();
    if exists.with_context(|| format!("cannot read {}", path.display()))? {
        return open(path).map(Some);
    }
    let folder = draft::folder_of(&target);
    ensure!(
        folder.is_dir(),
        "cannot write {}: there is no folder {}",
        path.display(),
        folder.display()
    );
    Ok(None)
}

/// Where a path's links lead, whether or not there is a file there. Writing there keeps them links.
fn target_of(path: &Path) -> Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..=MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target = draft::folder_of(&target).join(next),
            Err(_) => return Ok(target),
        }
    }
    bail!("{}: its links lead in a circle", path.display())
}

/// A backup in a file, which nobody else can claim while this lasts.
///
/// The lock is on the file itself, so it holds under every name that the file has, and ends with
/// the process.
pub struct BackupFile {
    path: PathBuf,
    held: Option<File>,
    /// The file is only an empty one, made to have something to lock.
    is_blank: bool,
}

impl BackupFile {
    /// Claims the file at `path`, which need not exist yet.
    pub fn claim(path: &Path) -> Result<Self> {
        let mut file = Self {
            path: path.to_owned(),
            held: None,
            is_blank: false,
        };
        file.hold()?;
        Ok(file)
    }

    /// Locks the file that is at the path now, which may have been replaced or removed.
    fn hold(&mut self) -> Result<()> {
        let (path, target) = (self.path.display(), target_of(&self.path)?);
        loop {
            let Ok(there) = fs::metadata(&target) else {
                self.held = draft::create(&target, &SavedPreferences::new().to_bytes()).ok();
                self.is_blank = self.held.is_some();
                if self.is_blank || !target.exists() {
                    // Whatever kept it from being made is reported when there is a save to lose.
                    return Ok(());
                }
                continue;
            };
            ensure!(there.is_file(), "{path} is not an ordinary file");
            let ours = self.held.as_ref().and_then(|held| held.metadata().ok());
            if ours.is_some_and(|ours| (ours.dev(), ours.ino()) == (there.dev(), there.ino())) {
                draft::tidy(&target, &there);
                return Ok(());
            }
            let file = File::open(&target).with_context(|| format!("cannot read {path}"))?;
            // A file system that has no locks is no reason not to play.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("{path} is already open in another window or run");
            }
            // Its last holder may have replaced it just before letting go, so look again.
            (self.held, self.is_blank) = (Some(file), false);
        }
    }
}

impl Store for BackupFile {
    fn load(&mut self) -> Result<Option<SavedPreferences>> {
        self.hold()?;
        let backup = open_if_there(&self.path)?;
        Ok(backup.filter(|backup| !(self.is_blank && *backup == SavedPreferences::new())))
    }

    fn save(&mut self, backup: &SavedPreferences) -> Result<()> {
        self.hold()?;
        let (target, bytes) = (target_of(&self.path)?, backup.to_bytes());
        let written = match self.held {
            _ if bytes.len() as u64 > LARGEST_FILE => Err(anyhow!("it would be over 16 MB")),
            Some(_) => draft::replace(&target, &bytes),
            None => draft::create(&target, &bytes),
        };
        let file = written.with_context(|| format!("cannot write {}", self.path.display()))?;
        (self.held, self.is_blank) = (Some(file), false);
        Ok(())
    }
}
