//! Keeps each ROM's freshly set-up device, so that a run need not boot it again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::first_boot::{self, Facts};
use crate::process::{PRELOAD, Process};
use crate::setup::Setup;

/// Every run starts an hour after the first boot did, so the device's clock never goes back.
pub const START_MS: u64 = 3_600_000;

/// Starts the cached device, making it first if need be.
///
/// Even the run that makes it starts again from the saved image, to be like every later run.
pub fn fresh_device(setup: &Setup) -> Result<(Process, Facts)> {
    let home = cache_directory();
    let entry = home.join(key(setup)?);
    if let Ok(device) = resume(setup, &entry) {
        return Ok(device);
    }
    // Without a cache that can be written, every run boots.
    let scratch = fs::create_dir_all(&home)
        .and_then(|()| tempfile::tempdir_in(&home))
        .or_else(|_| tempfile::tempdir())
        .context("cannot make a temporary directory")?;
    let facts = first_boot::prepare(setup, &scratch.path().join("image"))?;
    fs::write(
        scratch.path().join("facts.json"),
        serde_json::to_vec(&facts)?,
    )?;
    let device = resume(setup, scratch.path())?;
    // Each file is replaced whole, and runs that race write the same thing.
    let _ = fs::create_dir_all(&entry).and_then(|()| {
        ["image", "facts.json"]
            .iter()
            .try_for_each(|name| fs::rename(scratch.path().join(name), entry.join(name)))
    });
    Ok(device)
}

fn resume(setup: &Setup, entry: &Path) -> Result<(Process, Facts)> {
    let facts = serde_json::from_slice(&fs::read(entry.join("facts.json"))?)?;
    let mut process = Process::start(setup, &entry.join("image"), START_MS)?;
    // The launcher was saved in a short wait, so we see it begin its next one.
    process.poll(process.status.arm)?;
    process.settle()?;
    Ok((process, facts))
}

fn cache_directory() -> PathBuf {
    let absolute = |name| {
        env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    absolute("XDG_CACHE_HOME")
        .or_else(|| Some(absolute("HOME")?.join(".cache")))
        .unwrap_or_else(env::temp_dir)
        .join("cloudpilot-driver")
}

/// A name that changes with anything that went into the entry.
fn key(setup: &Setup) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for file in [&setup.program, &setup.rom] {
        let about = fs::metadata(file)?;
        (file, about.len(), about.modified()?).hash(&mut hasher);
    }
    let recipe = [include_str!("first_boot.rs"), include_str!("glyphs.rs")];
    (&setup.device, PRELOAD, recipe).hash(&mut hasher);
    Ok(format!("{:016x}", hasher.finish()))
}
