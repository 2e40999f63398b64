//! From C to a block of position-independent 68000 code, by Debian's cross compiler.

use crate::asm::{self, Linking};
use crate::{Code, shrink, tool};
use anyhow::Result;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

const REMEDY: &str = "run scripts/setup, or install the package gcc-m68k-linux-gnu";

/// What any C needs in order to run on a Palm. A5 is the system's, and its calls spoil D2.
///
/// This GCC ignores `-mstrict-align`, so each pass that would join bytes into a word is off.
const MACHINE: &str = "-m68000 -mpcrel -ffixed-a5 -fcall-used-d2 -ffreestanding \
    -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-reorder-blocks-and-partition \
    -fno-store-merging -fno-tree-vectorize -fdisable-tree-bswap";

/// For translated Rust, which has its own rules for aliasing, overflow and null, and which LLVM
/// has inlined as far as it should be. `shrink` counts on plain calls, and the last three passes
/// were measured to make the game larger.
const TRANSLATED: &str = "-std=gnu89 -DIR_REGISTERS -Oz -fno-strict-aliasing -fwrapv \
    -fno-delete-null-pointer-checks -fno-inline -fno-ipa-icf -fno-tree-loop-distribute-patterns \
    -fno-ipa-ra -fno-optimize-sibling-calls -fno-move-loop-invariants -fno-thread-jumps -fno-caller-saves";

fn binutil(name: &str) -> Command {
    Command::new(format!("m68k-linux-gnu-{name}"))
}

/// A compiler's command with these flags and no others.
pub fn compiler(program: &str, flags: &str) -> Result<Command> {
    let mut build = cc::Build::new();
    build
        .compiler(program)
        .no_default_flags(true)
        .warnings(false)
        .inherit_rustflags(false);
    build
        .cargo_metadata(false)
        .cargo_warnings(false)
        .emit_rerun_if_env_changed(false);
    build
        .target("m68k-unknown-linux-gnu")
        .host(std::env::consts::ARCH)
        .opt_level(0)
        .debug(false);
    // The tool's own arguments would bring in CFLAGS, which are meant for the host.
    let mut command = Command::new(build.try_get_compiler()?.path());
    command.args(flags.split_whitespace());
    Ok(command)
}

fn assembly(source: &Path, flags: &str) -> Result<String> {
    let mut gcc = compiler("m68k-linux-gnu-gcc", &format!("{MACHINE} {flags}"))?;
    tool::run(gcc.args(["-S", "-o", "-"]).arg(source), REMEDY)
}

/// GCC is the slowest step, so its output is kept, under a line that says what it came from.
fn translated_assembly(source: &Path) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    let version = tool::run(binutil("gcc").arg("--version"), REMEDY)?;
    (tool::read(source)?, version, MACHINE, TRANSLATED).hash(&mut hasher);
    let (stamp, kept) = (
        format!("| {:016x}\n", hasher.finish()),
        source.with_extension("gcc.s"),
    );
    if let Ok(text) = std::fs::read_to_string(&kept)
        && text.starts_with(&stamp)
    {
        return Ok(text);
    }
    let text = stamp + &assembly(source, TRANSLATED)?;
    tool::write(&kept, &text)?;
    Ok(text)
}

/// Compiles the translated file `source` and any other C, and links them beside it.
pub fn link(source: &Path, other_c: &[PathBuf]) -> Result<Code> {
    let mut units = asm::units(&translated_assembly(source)?, "")?;
    shrink::program(&mut units);
    for (index, file) in other_c.iter().enumerate() {
        units.extend(asm::units(
            &assembly(file, "-O2 -Wall -Wextra -Werror")?,
            &format!(".{index}"),
        )?);
    }
    let mut roots = asm::exported(&units);
    if roots.iter().any(|root| root == "PilotMain") {
        roots.insert(0, "palm_start".to_owned());
    }
    units.extend(asm::units(
        concat!(include_str!("runtime.s"), include_str!("panic.s")),
        "",
    )?);
    let stack = asm::deepest_chain(&units, "palm_start");
    let [text, object, elf] = ["s", "o", "elf"].map(|kind| source.with_extension(kind));
    tool::write(
        &text,
        asm::arrange(units, &roots, Linking::Alone)?.halves.concat(),
    )?;
    tool::run(
        binutil("as").args(["-m68000", "-o"]).args([&object, &text]),
        REMEDY,
    )?;
    tool::run(
        binutil("ld")
            .args(["-Ttext=0", "-e0", "-o"])
            .args([&elf, &object]),
        REMEDY,
    )?;
    Code::read("m68k-linux-gnu", elf, stack, REMEDY)
}
