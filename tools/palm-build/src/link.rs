//! From C to position-independent 68000 code. Both toolchains go this way.

use crate::asm::{self, Unit, far};
use crate::gcc::Compiler;
use crate::shrink::Passes;
use crate::{Code, pack, tool};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// What is left of the stack for Palm OS, whose calls run on it too.
const SYSTEM_STACK_BYTES: usize = 1024;

/// A5, which is the system's.
const GLOBALS: asm::Register = 13;

/// Everything is in one section, of any length: `asm` has seen to what reaches.
const SCRIPT: &str = "SECTIONS { .text 0 : { *(.text) } .data : { *(.data) } .bss : { *(.bss) } }";

/// Each function in the deepest chain of calls, with its bytes of stack.
type Chain = Vec<(String, usize)>;

/// Compiles the translated file `source` and any other C, and links them beside it.
pub fn link(gcc: &Compiler, source: &Path, other_c: &[PathBuf], passes: &Passes) -> Result<Code> {
    let mut plain = runtime(gcc)?;
    for (index, file) in other_c.iter().enumerate() {
        plain.extend(asm::units(
            &gcc.handwritten(file, source)?,
            &format!(".{index}"),
        )?);
    }
    let has_statics = String::from_utf8_lossy(&tool::read(source)?).contains("__asm__(\"a4\")");
    let reserved = 1 << GLOBALS | u16::from(has_statics) << asm::STATICS;
    let translated = |flags: &str, reserved| {
        let mut units = passes.choose(gcc.variants, |variant| {
            asm::units(&gcc.translated(source, &format!("{flags} {variant}"))?, "")
        })?;
        passes.within_functions(&mut units, reserved);
        anyhow::Ok(units)
    };
    let units = translated("", reserved)?;
    let all = [&units[..], &plain].concat();
    let mut roots = asm::exported(&all);
    if roots.iter().any(|root| root == "PilotMain") {
        roots.insert(0, "palm_start".to_owned());
    }
    if let Some(name) = asm::needed(all, &roots).1.first() {
        bail!("`{name}` is neither defined nor a known system call");
    }
    let (listing, stack) = match in_one_resource(units, &plain, &roots, passes) {
        // A file of C does not say where it is entered.
        Err(_) if other_c.is_empty() => {
            let units = translated(far::GCC_FLAG, reserved | 1 << far::TABLE)?;
            in_several(units, plain, &roots, passes)?
        }
        result => result?,
    };
    check_stack(&stack)?;

    let [text, object, script, executable] =
        ["s", "o", "ld", gcc.executable].map(|kind| source.with_extension(kind));
    tool::write(&text, format!("{}:\n{listing}", asm::ORIGIN))?;
    tool::write(&script, SCRIPT)?;
    gcc.run("as", &["-m68000".as_ref(), "-o".as_ref(), &object, &text])?;
    gcc.run(
        "ld",
        &[
            "-e0".as_ref(),
            "-T".as_ref(),
            &script,
            "-o".as_ref(),
            &executable,
            &object,
        ],
    )?;
    Code::read(gcc, executable, stack)
}

fn runtime(gcc: &Compiler) -> Result<Vec<Unit>> {
    let text = format!(
        include_str!("runtime.s"),
        int = if gcc.int_bytes == 2 { 'w' } else { 'l' },
        arguments = 4 + 2 * gcc.int_bytes
    );
    asm::units(&(text + include_str!("panic.s")), "")
}

fn in_one_resource(
    mut units: Vec<Unit>,
    plain: &[Unit],
    roots: &[String],
    passes: &Passes,
) -> Result<(String, Chain)> {
    passes.across_functions(&mut units, "shared");
    units.extend_from_slice(plain);
    let stack = asm::deepest_chain(&units, "palm_start");
    let (mut units, _) = asm::needed(units, roots);
    passes.share_constants(&mut units);
    Ok((passes.lay_out(units)?, stack))
}

fn in_several(
    units: Vec<Unit>,
    runtime: Vec<Unit>,
    roots: &[String],
    passes: &Passes,
) -> Result<(String, Chain)> {
    let mut resources = far::divide(asm::needed(units, roots).0);
    for (resource, id) in resources.iter_mut().zip(1..) {
        passes.across_functions(resource, &format!("shared{id}"));
    }
    far::add_entries(&mut resources)?;
    resources[0].splice(..0, runtime);
    let (wanted, _) = asm::needed(resources.concat(), roots);
    let mut stack = asm::deepest_chain(&wanted, "palm_start");
    stack.push(("a call to another resource".to_owned(), 4));
    resources[0].retain(|unit| wanted.iter().any(|other| other.name == unit.name));
    far::connect(&mut resources)?;
    let mut listing = String::new();
    for resource in resources {
        listing += &passes.lay_out(resource)?;
    }
    Ok((listing, stack))
}

fn check_stack(chain: &Chain) -> Result<()> {
    let total: usize = chain.iter().map(|link| link.1).sum();
    let room = pack::STACK_BYTES as usize - SYSTEM_STACK_BYTES;
    let (name, most) = chain
        .iter()
        .max_by_key(|link| link.1)
        .cloned()
        .unwrap_or_default();
    let largest = match name.ends_with("_with_statics") {
        true => "the statics".to_owned(),
        false => format!("`{}`", name.replace("__", "::")),
    };
    ensure!(
        total <= room,
        "the program needs {total} bytes of stack, {most} of them for {largest}, and Palm OS leaves it \
         {room} of {}: keep large values in a chunk of the heap",
        pack::STACK_BYTES
    );
    Ok(())
}
