//! GCC's assembly, as something to rearrange.
//!
//! A code resource may run at any address, so every reference in it is relative, and on a 68000
//! those reach only 32 KB. Neither GCC nor the linker can mend that; `layout` does, and `far`
//! spreads a program that is too large for that over several resources.

pub mod far;
mod instruction;
mod layout;
mod order;
mod parse;
mod stack;

pub use instruction::{
    Arg, Instruction, ORIGIN, PANIC, Parts, Register, SCRATCH, SP, STATICS, Size, parts,
};
pub use layout::{arrange, needed};
use order::best_order;
pub use order::{NEAR, anneal};
pub use parse::units;
pub use stack::{deepest, deepest_chain, depths, pushes};
use std::collections::HashMap;

/// Comes between a function's name and a number, to name a part of it other than the first.
pub const PART: &str = ".piece";

/// A function or a constant: the least thing that can be moved or left out.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub name: String,
    pub exported: bool,
    /// If it may be called from outside the program, the most longs that its arguments take.
    pub entry: Option<usize>,
    /// Whether it must begin at an even address.
    pub even: bool,
    pub lines: Vec<Line>,
    pub labels_made: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// Local to its unit, unless it is a function that the one before runs on into.
    Label(String),
    Op(Instruction),
    /// A jump table's entry: the distance to the first label from the second.
    Case(String, String),
    Bytes(Vec<u8>),
}

impl Line {
    pub fn op(&self) -> Option<&Instruction> {
        match self {
            Self::Op(op) => Some(op),
            _ => None,
        }
    }

    pub fn label(&self) -> Option<&str> {
        match self {
            Self::Label(label) => Some(label),
            _ => None,
        }
    }

    /// The labels and symbols that it defines or uses.
    pub fn names_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Label(label) => vec![label],
            Self::Op(op) => Vec::from_iter(op.symbol_mut()),
            Self::Case(to, from) => vec![to, from],
            Self::Bytes(_) => vec![],
        }
    }

    /// Where it goes, if it is a branch or call that has a short form.
    pub fn target(&self) -> Option<&str> {
        self.op()?.target()
    }

    /// Where it goes, if it is a plain jump.
    pub fn jump(&self) -> Option<&str> {
        self.op().filter(|op| op.name == "bra")?.target()
    }

    /// In bytes, taking a branch to be long just if it leaves its unit.
    pub fn likely_length(&self) -> i32 {
        self.least_length() + 2 * i32::from(self.target().is_some_and(|to| !is_local(to)))
    }

    /// In bytes, taking a branch to be short.
    pub fn least_length(&self) -> i32 {
        match self {
            Self::Label(_) => 0,
            Self::Op(op) if op.target().is_some() => 2,
            Self::Op(op) => op.length() as i32,
            Self::Case(..) => 2,
            Self::Bytes(bytes) => bytes.len() as i32,
        }
    }
}

impl Unit {
    pub fn code(name: String, lines: Vec<Line>) -> Self {
        Self {
            name,
            even: true,
            lines,
            ..Self::default()
        }
    }

    pub fn new_label(&mut self) -> String {
        self.labels_made += 1;
        format!(".L{}.{}", self.labels_made, self.name)
    }

    /// In bytes, taking a branch to be long just if it leaves the unit.
    pub fn likely_length(&self) -> i32 {
        self.lines.iter().map(Line::likely_length).sum()
    }

    pub fn is_code(&self) -> bool {
        self.instructions().next().is_some()
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.lines.iter().filter_map(Line::op)
    }

    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.lines.iter_mut().filter_map(|line| match line {
            Line::Op(op) => Some(op),
            _ => None,
        })
    }

    /// For each line, the lines of this unit that may run next.
    pub fn successors(&self) -> Vec<Vec<usize>> {
        let labels = self
            .lines
            .iter()
            .enumerate()
            .filter_map(|(index, line)| Some((line.label()?, index)));
        let labels: HashMap<&str, usize> = labels.collect();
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

pub fn is_local(symbol: &str) -> bool {
    symbol.starts_with(".L")
}

/// Gives numbers below a limit, the same on every host and in every build.
pub fn dice() -> impl FnMut(usize) -> usize {
    let mut state = 1_u64;
    move |limit| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (((state >> 32) * limit as u64) >> 32) as usize
    }
}
