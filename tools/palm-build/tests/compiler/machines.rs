//! Runs a program on two 68000s that share no code: QEMU's, and the builtin emulator's, which
//! also faults on odd addresses and on writes to the code.

use anyhow::{Context, Result, ensure};
use builtin::{Argument, Builtin};
use device::Device;
use palm_build::{Build, Code, Toolchain};
use palm_db::{Database, Resource};
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

/// A call of an exported function, and the host's answer.
#[derive(Debug)]
pub struct Case {
    function: String,
    arguments: Vec<u32>,
    expected: u32,
}

impl Case {
    pub fn new(function: &str, arguments: impl Into<Vec<u32>>, expected: u32) -> Self {
        Self {
            function: function.to_owned(),
            arguments: arguments.into(),
            expected,
        }
    }

    fn offset(&self, code: &Code) -> Result<usize> {
        Ok(code
            .symbol(&self.function)
            .context("it is not exported")?
            .offset)
    }
}

/// Writes a file that stays after the test, for looking into a failure.
pub fn scratch(name: &str, text: &str) -> Result<PathBuf> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(path.parent().context("it has a folder")?)?;
    if std::fs::read_to_string(&path).ok().as_deref() != Some(text) {
        std::fs::write(&path, text)?;
    }
    Ok(path)
}

/// Shares the game's cache, and so its `core`.
pub fn build(package: impl AsRef<Path>) -> Build {
    Build::new(
        package,
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("palm"),
    )
}

pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let done = command
        .output()
        .with_context(|| format!("{command:?}: run scripts/setup --tests"))?;
    ensure!(
        done.status.success(),
        "{command:?}: {}: {}",
        done.status,
        String::from_utf8_lossy(&done.stderr)
    );
    Ok(done.stdout)
}

/// Checks every case on both machines, as built by each toolchain that is at hand.
pub fn check(build: &Build, cases: &[Case]) -> Result<()> {
    let mut toolchains = vec![Toolchain::Gcc];
    if std::env::var_os("PALM_SDK").is_some() && Command::new("m68k-palmos-gcc").output().is_ok() {
        toolchains.push(Toolchain::PrcTools);
    } else {
        static SAID: Once = Once::new();
        let notice = b"SKIPPED: the compiler's tests with prc-tools; they need it and PALM_SDK\n";
        SAID.call_once(|| _ = std::io::stderr().write_all(notice));
    }
    for toolchain in toolchains {
        let code = build.clone().toolchain(toolchain).compile()?;
        let place = code.elf.display();
        // Builtin goes first, since only it gives up on an endless loop.
        for (machine, run) in [("builtin", on_builtin as fn(_, _) -> _), ("QEMU", on_qemu)] {
            let answers = run(&code, cases).with_context(|| format!("{place} on {machine}"))?;
            ensure!(
                answers.len() == cases.len(),
                "{place} on {machine} stopped early"
            );
            for (case, answer) in cases.iter().zip(answers) {
                ensure!(
                    answer == case.expected,
                    "{place} on {machine} gives {answer:x} for {case:x?}"
                );
            }
        }
    }
    Ok(())
}

pub fn on_builtin(code: &Code, cases: &[Case]) -> Result<Vec<u32>> {
    let resource = Resource {
        kind: *b"code",
        id: 1,
        data: code.bytes.clone(),
    };
    let mut palm = Builtin::new(builtin::Options::default())?;
    palm.install(&Database::resources("Test", *b"appl", *b"Test", vec![resource]).to_bytes())?;
    let each = cases.iter().map(|case| {
        let mut arguments: Vec<_> = case.arguments.iter().copied().map(Argument::Long).collect();
        let returned = palm.call("Test", case.offset(code)? as u32, &mut arguments);
        Ok(returned.with_context(|| format!("{case:x?}"))?.d0)
    });
    each.collect()
}

/// Wraps the very bytes in a Linux program that makes each call and writes out its result.
fn on_qemu(code: &Code, cases: &[Case]) -> Result<Vec<u32>> {
    let mut text = ".globl _start\n_start:\n".to_owned();
    for case in cases {
        for argument in case.arguments.iter().rev() {
            writeln!(text, "move.l #{argument},-(%sp)")?;
        }
        writeln!(
            text,
            "jsr code+{}; lea {}(%sp),%sp; jsr print",
            case.offset(code)?,
            case.arguments.len() * 4
        )?;
    }
    text += "moveq #1,%d0; moveq #0,%d1; trap #0
        print: move.l %d0,-(%sp); moveq #4,%d0; moveq #1,%d1; move.l %sp,%d2; moveq #4,%d3; trap #0
        addq.l #4,%sp; rts
        code: .incbin \"code\"\n";
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("code"), &code.bytes)?;
    std::fs::write(folder.path().join("main.s"), text)?;
    let run = |program, arguments: &str| {
        output(
            Command::new(program)
                .args(arguments.split(' '))
                .current_dir(&folder),
        )
    };
    run(
        "m68k-linux-gnu-gcc",
        "-m68000 -nostdlib -static main.s -o main",
    )?;
    let printed = run("qemu-m68k", "-cpu m68000 main")?;
    Ok(printed
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_be_bytes)
        .collect())
}
