//! Runs a program on two 68000s that share no code: QEMU's, and the builtin emulator's, which
//! also faults on odd addresses and on writes to the code.

use anyhow::{Context, Result, ensure};
use builtin::{Argument, Builtin};
use device::Device;
use palm_build::{Build, Code, Toolchain};
use palm_db::{Database, Resource};
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;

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

/// Shares the workspace's cache, and so its `core`.
pub fn build(package: impl AsRef<Path>) -> Build {
    Build::new(
        package,
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("palm"),
    )
}

/// A build of this text of LLVM IR. Each toolchain has its own copy, since tests run together.
pub fn module(name: &str, text: &str, toolchain: Toolchain) -> Result<Build> {
    let layout = "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16";
    let text = format!("target datalayout = \"{layout}\"\n{text}");
    Ok(build(scratch(&format!("{toolchain:?}/{name}.ll"), &text)?).toolchain(toolchain))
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

/// Checks every case on both machines. A program of several resources needs Palm OS, so not QEMU.
pub fn check(build: &Build, cases: &[Case]) -> Result<Code> {
    let code = build.compile()?;
    let (place, count) = (
        code.elf.display(),
        if code.resources().len() > 1 { 1 } else { 2 },
    );
    // Builtin goes first, since only it gives up on an endless loop.
    for (machine, run) in &[("builtin", on_builtin as fn(_, _) -> _), ("QEMU", on_qemu)][..count] {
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
    Ok(code)
}

/// A handheld with the code installed as "Test".
pub fn installed(code: &Code) -> Result<Builtin> {
    let resources = code.resources().into_iter().zip(1..);
    let resources = resources.map(|(data, id)| Resource {
        kind: *b"code",
        id,
        data,
    });
    let mut palm = Builtin::new(builtin::Options::default())?;
    palm.install(&Database::resources("Test", *b"appl", *b"Test", resources.collect()).to_bytes())?;
    Ok(palm)
}

pub fn on_builtin(code: &Code, cases: &[Case]) -> Result<Vec<u32>> {
    let mut palm = installed(code)?;
    let each = cases.iter().map(|case| {
        let mut arguments: Vec<_> = case.arguments.iter().copied().map(Argument::Long).collect();
        let returned = palm.call("Test", case.offset(code)? as u32, &mut arguments);
        Ok(returned.with_context(|| format!("{case:x?}"))?.d0)
    });
    each.collect()
}

/// Wraps the very bytes in a Linux program that makes each call and writes out its result.
/// It fails if a call changes a register that Palm OS expects to get back.
fn on_qemu(code: &Code, cases: &[Case]) -> Result<Vec<u32>> {
    let mut text = ".globl _start\n_start:\n".to_owned();
    for case in cases {
        for argument in case.arguments.iter().rev() {
            writeln!(text, "move.l #{argument},-(%sp)")?;
        }
        writeln!(
            text,
            "movem.l kept,%d3-%d7/%a2-%a6; jsr code+{}; lea {}(%sp),%sp; jsr print",
            case.offset(code)?,
            case.arguments.len() * 4
        )?;
    }
    text += "moveq #1,%d0; moveq #0,%d1; trap #0
        kept: .ascii \"Ten registers, each of which must survive!\"
        spoiled: moveq #1,%d0; moveq #1,%d1; trap #0
        print: lea kept,%a0
        .irp each,d3,d4,d5,d6,d7,a2,a3,a4,a5,a6; cmp.l (%a0)+,%\\each; jne spoiled; .endr
        move.l %d0,-(%sp); moveq #4,%d0; moveq #1,%d1; move.l %sp,%d2; moveq #4,%d3; trap #0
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
