//! GCC's assembly, as something to rearrange.
//!
//! A code resource may run at any address, so every reference in it is relative, and on a 68000
//! those reach only 32 KB. Neither GCC nor the linker can mend that; `layout` does.

mod instruction;
mod layout;
mod parse;
mod stack;

pub use instruction::{Arg, Instruction, Size};
pub use layout::{Linking, arrange};
pub use parse::units;
pub use stack::deepest_chain;
use std::collections::HashMap;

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

    /// For each line, the lines of this unit that may run next.
    pub fn successors(&self) -> Vec<Vec<usize>> {
        let labels: HashMap<&str, usize> = (self.lines.iter().enumerate())
            .filter_map(|(index, line)| match line {
                Line::Label(label) => Some((label.as_str(), index)),
                _ => None,
            })
            .collect();
        let each = self.lines.iter().enumerate().map(|(index, line)| {
            // A jump through a table is taken to run down the table, and leave by any entry.
            let (target, goes_on) = match line {
                Line::Op(op) if op.name == "jmp" => (None, matches!(op.args[0], Arg::Table(..))),
                Line::Op(op) => (op.args.last().and_then(Arg::target), !op.is_final()),
                Line::Case(to, _) => (
                    Some(&**to),
                    matches!(self.lines.get(index + 1), Some(Line::Case(..))),
                ),
                Line::Label(_) | Line::Bytes(_) => (None, true),
            };
            let next = (goes_on && index + 1 < self.lines.len()).then_some(index + 1);
            next.into_iter()
                .chain(target.and_then(|label| labels.get(label).copied()))
                .collect()
        });
        each.collect()
    }

    /// The other units that it names.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        let symbols = self.instructions().filter_map(Instruction::symbol);
        symbols.filter(|symbol| !is_local(symbol))
    }
}

/// The names of the exported units, `PilotMain` first.
pub fn exported(units: &[Unit]) -> Vec<String> {
    let exported = units.iter().filter(|unit| unit.exported);
    let mut names: Vec<String> = exported.map(|unit| unit.name.clone()).collect();
    names.sort_by_key(|name| name != "PilotMain");
    names
}

fn is_local(symbol: &str) -> bool {
    symbol.starts_with(".L")
}
