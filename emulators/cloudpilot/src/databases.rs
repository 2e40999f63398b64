//! Moves databases in and out with the emulator's own commands.

use std::fs::{self, File};
use std::io::Read;

use anyhow::{Context, Result, ensure};

use crate::process::{Process, one_line};

pub fn install(process: &mut Process, database: &[u8]) -> Result<()> {
    fs::write(process.file("database"), database)?;
    let output = process.command("install database")?;
    let verdict = output.lines().last().unwrap_or_default();
    ensure!(
        output.contains("installation successful"),
        "Palm OS refused the database: {verdict}"
    );
    Ok(())
}

/// The emulator exports only everything at once, as a zip file.
pub fn export(process: &mut Process, name: &str) -> Result<Option<Vec<u8>>> {
    let backup = process.file("backup");
    let output = process.command(if process.status.arm {
        "db-export backup"
    } else {
        "save-backup backup"
    })?;
    let file =
        File::open(&backup).with_context(|| format!("the backup failed: {}", one_line(&output)))?;
    fs::remove_file(backup)?;
    let mut archive = zip::ZipArchive::new(file)?;
    for index in 0..archive.len() {
        let mut database = Vec::new();
        archive.by_index(index)?.read_to_end(&mut database)?;
        if database.split(|&byte| byte == 0).next() == Some(name.as_bytes()) {
            return Ok(Some(database));
        }
    }
    Ok(None)
}
