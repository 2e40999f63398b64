//! A file's next contents, which take its place only once they are whole and on the disk.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Makes the file at `target`, and returns it locked. It fails if there is one already.
pub fn create(target: &Path, bytes: &[u8]) -> Result<File> {
    let folder = fs::metadata(folder_of(target))?;
    write_as(target, bytes, |file| {
        // Made by root in a player's folder, it must still be the player's to write.
        if file.metadata()?.uid() == 0 {
            _ = fchown(file, Some(folder.uid()), Some(folder.gid()));
        }
        Ok(())
    })
}

/// Replaces the file at `target`, whose lock the caller holds, and returns the new one locked.
pub fn replace(target: &Path, bytes: &[u8]) -> Result<File> {
    // Renaming asks only the folder's leave, and root needs nobody's.
    let old = fs::metadata(target)?;
    ensure!(!old.permissions().readonly(), "it is read-only");
    File::options().write(true).open(target)?;

    tidy(target, &old);
    let draft = target.with_file_name(name(&old));
    let file = write_as(&draft, bytes, |file| {
        _ = fchown(file, None, Some(old.gid()));
        if file.metadata()?.uid() != old.uid() {
            fchown(file, Some(old.uid()), None)
                .context("it is another user's, and replacing it would take it over")?;
        }
        // Some file systems have no permissions to set.
        if file.metadata()?.permissions() != old.permissions() {
            file.set_permissions(old.permissions())?;
        }
        Ok(())
    })?;
    fs::rename(&draft, target).inspect_err(|_| tidy(target, &old))?;
    _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(file)
}

/// Removes the draft that a kill may have left in the instant between naming and renaming it.
pub fn tidy(target: &Path, old: &Metadata) {
    _ = fs::remove_file(target.with_file_name(name(old)));
}

fn name(old: &Metadata) -> String {
    format!(".backup-being-saved-{}", old.ino())
}

/// The folder that a path is in.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|folder| *folder != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Where the system allows, the file has no name until it is whole, so a kill leaves nothing.
fn write_as(path: &Path, bytes: &[u8], prepare: impl Fn(&File) -> Result<()>) -> Result<File> {
    let fill = |mut file: &File| {
        _ = file.try_lock();
        prepare(file)?;
        file.write_all(bytes)?;
        anyhow::Ok(file.sync_all()?)
    };
    if let Ok(file) = unnamed::create(folder_of(path)) {
        fill(&file)?;
        match unnamed::name(&file, path) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {}
            named => return Ok(named.map(|()| file)?),
        }
    }
    let file = File::create_new(path)?;
    fill(&file).inspect_err(|_| _ = fs::remove_file(path))?;
    Ok(file)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    use super::{File, Path, io};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(open(folder, flags, 0o666.into())?.into())
    }

    pub fn name(file: &File, path: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{ErrorKind, File, Path, io};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn name(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
