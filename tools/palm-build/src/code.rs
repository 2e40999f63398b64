//! A linked program.

use crate::tool;
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

/// A linked program, which runs at any even address.
#[derive(Clone, Debug)]
pub struct Code {
    /// Its functions and constants. If the crate exports `PilotMain`, the entry point is first.
    pub bytes: Vec<u8>,
    /// What those bytes are, in order.
    pub symbols: Vec<Symbol>,
    /// The chain of calls from the entry point that takes the most stack, with each one's bytes.
    /// It leaves out recursion, calls through stored pointers, and what Palm OS itself uses.
    pub stack: Vec<(String, usize)>,
    /// The same linked at 0: ELF, or COFF from prc-tools. The IR, C and assembly lie beside it.
    pub elf: PathBuf,
}

/// A function or a constant.
///
/// An exported function has its own name, and takes its arguments on the stack as C does. Any
/// other is named for its Rust path, with `__` for `::`, and may take them in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As in the executable.
    pub name: String,
    /// From the start of the code.
    pub offset: usize,
    /// In bytes, with any padding after it.
    pub size: usize,
}

impl Code {
    /// The symbol of this name.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// Reads an executable with the binutils whose names begin with `target`.
    pub(crate) fn read(
        target: &str,
        elf: PathBuf,
        stack: Vec<(String, usize)>,
        remedy: &str,
    ) -> Result<Self> {
        let binutil = |name| Command::new(format!("{target}-{name}"));
        let binary = elf.with_extension("bin");
        tool::run(
            binutil("objcopy")
                .args(["-Obinary", "-j.text"])
                .args([&elf, &binary]),
            remedy,
        )?;
        let bytes = tool::read(&binary)?;
        let (mut symbols, mut end) = (vec![], bytes.len());
        // Each symbol ends where the next begins.
        for line in tool::run(binutil("nm").arg("-n").arg(&elf), remedy)?
            .lines()
            .rev()
        {
            if let Some((offset, name)) = line.split_once(" T ").or(line.split_once(" t "))
                && let Ok(offset) = usize::from_str_radix(offset, 16)
                && offset < end
                && !name.starts_with('.')
            {
                let size = std::mem::replace(&mut end, offset) - offset;
                symbols.insert(
                    0,
                    Symbol {
                        name: name.to_owned(),
                        offset,
                        size,
                    },
                );
            }
        }
        Ok(Self {
            bytes,
            symbols,
            stack,
            elf,
        })
    }
}
