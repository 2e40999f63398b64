//! The same C through prc-tools: its GCC 2.95, start-up code and `build-prc`, with the system
//! calls that Palm's SDK declares.

use crate::asm::{self, Linking};
use crate::{Code, gcc, tool};
use anyhow::{Result, ensure};
use palm_db::Database;
use std::path::{Path, PathBuf};
use std::process::Command;

const REMEDY: &str = "it is part of prc-tools, published at https://prc-tools.sourceforge.net \
    and kept up at https://github.com/jichu4n/prc-tools-remix";

const WHERE_THE_SDK_IS: &str = "Palm OS SDK 3.5 or later was published by PalmSource, now \
    ACCESS, and is archived at https://github.com/jichu4n/palm-os-sdk";

const FLAGS: &str = "-DIR_SDK -Os -fomit-frame-pointer -fno-strict-aliasing -fno-function-cse";

/// The folders of the SDK's headers, once every piece is known to be there.
pub fn find() -> Result<Vec<PathBuf>> {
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

pub fn link(source: &Path, headers: &[PathBuf]) -> Result<Code> {
    let mut compiler = gcc::compiler("m68k-palmos-gcc", FLAGS)?;
    for folder in headers {
        compiler.arg("-isystem").arg(folder);
    }
    compiler.args(
        undeclared(headers)
            .iter()
            .map(|name| format!("-DIR_UNDECLARED_{name}")),
    );
    let mut units = asm::units(
        &tool::run(compiler.args(["-S", "-o", "-"]).arg(source), REMEDY)?,
        "",
    )?;
    let roots = asm::exported(&units);
    units.extend(asm::units(include_str!("panic.s"), "")?);
    let stack = asm::deepest_chain(&units, "PilotMain");
    let listing = asm::arrange(units, &roots, Linking::AroundLibraries)?;

    let file = |kind: &str| source.with_extension(format!("prc-tools.{kind}"));
    let (executable, halves) = (file("coff"), [file("1.s"), file("2.s")]);
    for (path, text) in halves.iter().zip(&listing.halves) {
        tool::write(path, text)?;
    }
    // The start-up code comes first and calls into the libraries, as does either half of ours, so
    // they go between the halves. They are searched just once, and must be told all that is needed.
    let mut linker = gcc::compiler("m68k-palmos-gcc", "-Ttext_64k")?;
    linker.args((!roots.iter().any(|root| root == "PilotMain")).then_some("-nostartfiles"));
    linker.args(listing.undefined.iter().flat_map(|name| ["-u", name]));
    linker
        .arg(&halves[0])
        .args(["-lcrt", "-lc", "-lgcc"])
        .arg(&halves[1]);
    tool::run(linker.arg("-o").arg(&executable), REMEDY)?;
    Code::read("m68k-palmos", executable, stack, REMEDY)
}

/// Has `build-prc` put the executable together with the application's other resources.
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
    tool::run(packer.args([&prc, executable, &resources]), REMEDY)?;
    // It dates the file by the clock, which would make two builds differ.
    let packed = Database::parse(&tool::read(&prc)?)?;
    Ok(Database {
        dates: rest.dates,
        ..packed
    }
    .to_bytes())
}
