//! prc-tools: its GCC 2.95, binutils and `build-prc`, with the system calls that Palm's SDK declares.

use crate::gcc::{Compiler, words};
use crate::tool;
use anyhow::{Result, ensure};
use palm_db::Database;
use std::path::{Path, PathBuf};
use std::process::Command;

const REMEDY: &str = "it is part of prc-tools, published at https://prc-tools.sourceforge.net \
    and kept up at https://github.com/jichu4n/prc-tools-remix";

const WHERE_THE_SDK_IS: &str = "Palm OS SDK 3.5 or later was published by PalmSource, now \
    ACCESS, and is archived at https://github.com/jichu4n/palm-os-sdk";

/// `-fgcse` was measured to make code larger. The warning is of variables that are in fact set.
const FLAGS: &str = "-DIR_SDK -Os -fomit-frame-pointer -fno-strict-aliasing -fno-function-cse \
    -fno-gcse -Wno-uninitialized";

/// The compiler, once every piece is known to be there.
pub fn find() -> Result<Compiler> {
    let (mut flags, headers) = (words(FLAGS), headers()?);
    for folder in &headers {
        flags.extend(["-isystem".into(), folder.into()]);
    }
    let newer = undeclared(&headers).into_iter();
    flags.extend(newer.map(|name| format!("-DIR_UNDECLARED_{name}").into()));
    Ok(Compiler {
        target: "m68k-palmos",
        remedy: REMEDY,
        flags,
        variants: &[],
        int_bytes: 2,
        executable: "coff",
    })
}

/// The folders of the SDK's headers.
fn headers() -> Result<Vec<PathBuf>> {
    for program in ["m68k-palmos-gcc", "build-prc"] {
        tool::run(Command::new(program).arg("--version"), REMEDY)?;
    }
    let sdk = PathBuf::from(std::env::var_os("PALM_SDK").unwrap_or_default());
    ensure!(
        sdk != Path::new(""),
        "PALM_SDK is not set: {WHERE_THE_SDK_IS}"
    );
    let mut folders = vec![];
    let mut waiting = vec![sdk.clone()];
    while let Some(folder) = waiting.pop() {
        waiting.extend(entries(&folder).filter(|path| path.is_dir()));
        folders.push(folder);
    }
    folders.sort();
    let found = folders
        .iter()
        .any(|folder| folder.join("PalmOS.h").is_file());
    ensure!(
        found,
        "PALM_SDK ({}) has no PalmOS.h: {WHERE_THE_SDK_IS}",
        sdk.display()
    );
    Ok(folders)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// The calls that are newer than this SDK. The translator's own traps stand in for those.
fn undeclared(headers: &[PathBuf]) -> Vec<&'static str> {
    let mut names: Vec<&str> = palm_api::calls().iter().map(|call| call.name).collect();
    for header in headers.iter().flat_map(|folder| entries(folder)) {
        if header.extension().is_some_and(|kind| kind == "h") {
            let text = std::fs::read(header).unwrap_or_default();
            let text = String::from_utf8_lossy(&text);
            names.retain(|name| !text.contains(name));
        }
    }
    names
}

/// Has `build-prc` put the executable together with the application's other resources. Where
/// both have a resource, as with a `code` 1 that was cut from a larger program, the first is kept.
pub fn pack(executable: &Path, rest: &Database) -> Result<Vec<u8>> {
    let [resources, prc] = ["ro", "prc"].map(|kind| executable.with_extension(kind));
    tool::write(&resources, rest.to_bytes())?;
    let creator = String::from_utf8_lossy(&rest.creator);
    let mut packer = Command::new("build-prc");
    packer.args([
        "--backup",
        "--name",
        &rest.name,
        "--creator",
        &creator,
        "--output",
    ]);
    tool::run(packer.args([&prc, &resources, executable]), REMEDY)?;
    // It dates the file by the clock, which would make two builds differ.
    let packed = Database::parse(&tool::read(&prc)?)?;
    Ok(Database {
        dates: rest.dates,
        ..packed
    }
    .to_bytes())
}
