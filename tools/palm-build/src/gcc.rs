//! From C to a block of position-independent 68000 code, by Debian's cross compiler.

use crate::asm::{self, Unit};
use crate::{Code, Symbol, tool};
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
/// has inlined as far as it should be.
const TRANSLATED: &str = "-std=gnu89 -DIR_REGISTERS -Oz -fno-strict-aliasing -fwrapv \
    -fno-delete-null-pointer-checks -fno-inline -fno-ipa-icf -fno-tree-loop-distribute-patterns";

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
    for (index, file) in other_c.iter().enumerate() {
        units.extend(asm::units(
            &assembly(file, "-O2 -Wall -Wextra -Werror")?,
            &format!(".{index}"),
        )?);
    }
    let exported = units.iter().filter(|unit| unit.exported);
    let mut roots: Vec<String> = exported.map(|unit: &Unit| unit.name.clone()).collect();
    if roots.iter().any(|root| root == "PilotMain") {
        roots.insert(0, "palm_start".to_owned());
    }
    units.extend(asm::units(include_str!("runtime.s"), "")?);
    let stack = asm::deepest_chain(&units, roots.first().map_or("", |root| root));
    let [text, object, elf, binary] =
        ["s", "o", "elf", "bin"].map(|kind| source.with_extension(kind));
    tool::write(&text, asm::arrange(units, &roots, |_| false)?)?;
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
    tool::run(
        binutil("objcopy").arg("-Obinary").args([&elf, &binary]),
        REMEDY,
    )?;
    let bytes = tool::read(&binary)?;
    let symbols = symbols(
        &tool::run(binutil("nm").arg("-n").arg(&object), REMEDY)?,
        bytes.len(),
    );
    Ok(Code {
        bytes,
        symbols,
        stack,
        elf,
    })
}

/// Reads `nm`'s list, in which each symbol ends where the next begins.
fn symbols(list: &str, mut end: usize) -> Vec<Symbol> {
    let each = list.lines().rev().filter_map(|line| {
        let (offset, rest) = line.split_once(' ')?;
        let offset = usize::from_str_radix(offset, 16).ok()?;
        let size = std::mem::replace(&mut end, offset) - offset;
        Some(Symbol {
            name: rest.get(2..)?.to_owned(),
            offset,
            size,
        })
    });
    let mut symbols: Vec<Symbol> = each.collect();
    symbols.reverse();
    symbols
}
