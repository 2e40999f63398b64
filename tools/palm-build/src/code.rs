//! A linked program.

use crate::asm::{PART, far};
use crate::gcc::Compiler;
use crate::tool;
use anyhow::Result;
use std::path::PathBuf;

/// A linked program, which runs at any even address.
#[derive(Clone, Debug)]
pub struct Code {
    /// Its functions and constants. If the crate exports `PilotMain`, the entry point is first.
    /// A large program's must be cut into [resources](Self::resources) before they can run.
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
///
/// A function may lie in parts. All but the one with its entry have ` (part)` after the name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As in the executable, unless it is a part.
    pub name: String,
    /// From the start of the code.
    pub offset: usize,
    /// In bytes, with any padding after it.
    pub size: usize,
}

const PART_MARK: &str = " (part)";

impl Symbol {
    /// The name of the function or constant that it is, or is a part of.
    pub fn whole(&self) -> &str {
        self.name.trim_end_matches(PART_MARK)
    }
}

impl Code {
    /// The symbol of this name.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The contents of `code` 1, and of `code` 2 and so on if the program needs more than one.
    pub fn resources(&self) -> Vec<Vec<u8>> {
        let marks = self
            .symbols
            .iter()
            .filter(|symbol| symbol.name.starts_with(far::MARK));
        let mut cuts: Vec<usize> = marks.map(|symbol| symbol.offset).collect();
        let mut bytes = self.bytes.clone();
        bytes.resize(bytes.len().next_multiple_of(2), 0);
        cuts.insert(0, 0);
        cuts.push(bytes.len());
        cuts.windows(2)
            .map(|cut| bytes[cut[0]..cut[1]].to_vec())
            .collect()
    }

    /// The function that panicked, from the line number in the Fatal Alert. Nothing if this code
    /// has no call there, as when the alert came from another build.
    pub fn panicked_in(&self, line: u16) -> Option<&Symbol> {
        let owner = |at: usize| self.symbols.iter().rfind(|symbol| symbol.offset <= at);
        let panics = |call: usize, by: isize| {
            let to = (call + 2).checked_add_signed(by).and_then(owner);
            to.is_some_and(|symbol| symbol.name.starts_with(crate::asm::PANIC))
        };
        // The number has 16 bits, so it comes round again after 128 KB.
        let mut returns = (2 * usize::from(line)..=self.bytes.len()).step_by(0x2_0000);
        let after = returns.find(|&at| match self.bytes[..at] {
            [.., 0x61, 0, high, low] if panics(at - 4, i16::from_be_bytes([high, low]).into()) => {
                true
            }
            [.., 0x61, by] => panics(at - 2, (by as i8).into()),
            _ => false,
        })?;
        owner(after - 2).map(|part| self.symbol(part.whole()).unwrap_or(part))
    }

    /// Reads an executable with its compiler's binutils.
    pub(crate) fn read(gcc: &Compiler, elf: PathBuf, stack: Vec<(String, usize)>) -> Result<Self> {
        let binary = elf.with_extension("bin");
        gcc.run(
            "objcopy",
            &["-Obinary".as_ref(), "-j.text".as_ref(), &elf, &binary],
        )?;
        let bytes = tool::read(&binary)?;
        let mut found = vec![];
        for line in gcc.run("nm", &["-n".as_ref(), &elf])?.lines() {
            if let Some((offset, name)) = line.split_once(" T ").or(line.split_once(" t "))
                && let Ok(offset) = usize::from_str_radix(offset, 16)
                && !name.starts_with('.')
            {
                let part = name
                    .split_once(PART)
                    .map(|(whole, _)| whole.to_owned() + PART_MARK);
                found.push((offset, part.unwrap_or(name.to_owned())));
            }
        }
        // Of those at one place the last is kept: a function, rather than what only runs on into it.
        let is_made_up = |name: &str| name.contains('.') || name.ends_with(PART_MARK);
        found.sort_by_key(|(offset, name)| (*offset, !is_made_up(name)));
        let (mut symbols, mut end) = (vec![], bytes.len());
        // Each symbol ends where the next begins.
        for (offset, name) in found.into_iter().rev() {
            if offset < end {
                let size = std::mem::replace(&mut end, offset) - offset;
                symbols.insert(0, Symbol { name, offset, size });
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
