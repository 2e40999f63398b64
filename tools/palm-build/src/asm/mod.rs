//! GCC's assembly, as something to rearrange.
//!
//! A code resource may run at any address, so every reference in it is relative, and on a 68000
//! those reach only 32 KB. Neither GCC nor the linker can mend that; `layout` does.

mod instruction;
mod layout;
mod parse;

pub use instruction::{Arg, Instruction, Size};
pub use layout::arrange;
pub use parse::units;

/// A function or a constant: the least thing that can be moved or left out.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub name: String,
    pub exported: bool,
    /// Whether it must begin at an even address.
    pub even: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// Local to its unit.
    Label(String),
    Op(Instruction),
    /// A jump table's entry: the distance to the first label from the second.
    Case(String, String),
    Bytes(Vec<u8>),
}

impl Unit {
    pub fn is_code(&self) -> bool {
        self.instructions().next().is_some()
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.lines.iter().filter_map(|line| match line {
            Line::Op(instruction) => Some(instruction),
            _ => None,
        })
    }

    /// The other units that it names.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        let symbols = self.instructions().filter_map(Instruction::symbol);
        symbols.filter(|symbol| !is_local(symbol))
    }
}

fn is_local(symbol: &str) -> bool {
    symbol.starts_with(".L")
}
