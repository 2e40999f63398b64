//! The size of the web page.

use crate::app::{self, App};
use anyhow::{Context, Result, ensure};
use std::{fs, process::Command};

/// Builds the page around these PRCs, as a release does.
pub fn bytes(whole: &App, classic: &App) -> Result<u64> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("LightsOut.prc"), &whole.prc)?;
    fs::write(folder.path().join("LightsOutClassic.prc"), &classic.prc)?;
    let built = Command::new(app::root().join("scripts/web"))
        .arg("--from")
        .arg(folder.path())
        .output()
        .context("cannot run scripts/web")?;
    ensure!(
        built.status.success(),
        "scripts/web failed:\n{}",
        String::from_utf8_lossy(&built.stderr)
    );
    Ok(fs::metadata(folder.path().join("LightsOut.html"))?.len())
}
