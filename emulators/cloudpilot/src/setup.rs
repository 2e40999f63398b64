//! Which emulator and which ROM the user has.

use std::env;
use std::fs::File;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};

/// The user's emulator and ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// `cloudpilot-emu`, or `cp-uarm` for Palm OS 5. A bare name is looked for on the path.
    pub program: PathBuf,
    /// A ROM or a session image.
    pub rom: PathBuf,
    /// CloudpilotEmu's name for the model, as in `PalmVx`, where a ROM suits several.
    pub device: Option<String>,
}

impl Setup {
    /// Reads `CLOUDPILOT`, `PALM_ROM` and, if it is set, `PALM_DEVICE`.
    pub fn from_env() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        Ok(Self {
            program: variable("CLOUDPILOT")
                .context("CLOUDPILOT is not set: it names CloudpilotEmu's desktop program")?
                .into(),
            rom: variable("PALM_ROM")
                .context("PALM_ROM is not set: it names a Palm OS ROM or a session image")?
                .into(),
            device: variable("PALM_DEVICE").map(|id| id.to_string_lossy().into_owned()),
        })
    }

    /// The same, with absolute paths of files that can be read.
    pub(crate) fn checked(&self) -> Result<Self> {
        let on_path = || {
            let bare = self.program.components().count() == 1;
            env::split_paths(&env::var_os("PATH").filter(|_| bare)?)
                .map(|directory| directory.join(&self.program))
                .find(|candidate| candidate.is_file())
        };
        Ok(Self {
            program: readable(
                on_path().unwrap_or_else(|| self.program.clone()),
                "CloudpilotEmu",
            )?,
            rom: readable(self.rom.clone(), "the ROM")?,
            device: self.device.clone(),
        })
    }
}

fn readable(file: PathBuf, what: &str) -> Result<PathBuf> {
    let about = File::open(&file).and_then(|file| file.metadata());
    let about =
        about.map_err(|why| anyhow::anyhow!("cannot open {what} at {}: {why}", file.display()))?;
    ensure!(
        about.is_file(),
        "cannot open {what} at {}: it is not a file",
        file.display()
    );
    Ok(path::absolute(file)?)
}
