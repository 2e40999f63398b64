//! One 68000 instruction: its operands, its length and its text.

use std::fmt;

/// D0 to D7, then A0 to A7.
pub type Register = u8;
pub const SP: Register = 15;
/// A4, through which any function may reach the statics.
pub const STATICS: Register = 12;

/// The label at the start of the whole program.
pub const ORIGIN: &str = ".Lorigin";

/// What a function calls to panic. Each code resource has its own, with a suffix.
pub const PANIC: &str = "ir_panic";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Size {
    None,
    Byte,
    Word,
    Long,
}

impl Size {
    pub fn mask(self) -> u32 {
        [!0, 0xff, 0xffff, !0][self as usize]
    }
}

/// A set with three bits for each register: its low byte, its second byte and its high word.
pub type Parts = u64;

/// D0 to D2, A0 and A1, which a call may change unless more is known of it.
pub const SCRATCH: Parts = 0o777 | 0o77 << 24;

/// The parts of a register that an operand of this size is.
pub fn parts(register: Register, size: Size) -> Parts {
    [0b111, 0b001, 0b011, 0b111][size as usize] << (3 * register)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Register(Register),
    Immediate(i32),
    /// An immediate: how far a symbol plus an offset is from the start of the whole program.
    Offset(String),
    /// Memory at an address register plus a displacement.
    Memory(Register, i32),
    PostIncrement(Register),
    PreDecrement(Register),
    /// The same, plus a word or long index.
    Indexed(Register, i32, Register, Size),
    Absolute(i32),
    /// Memory at a symbol plus an offset, reached from the program counter.
    Relative(String, i32),
    /// A jump table, or with no label the address just past the instruction, plus an index.
    Table(Option<String>, Register, Size),
    /// Where a branch goes.
    Target(String),
    /// A bit for each register.
    Registers(u16),
    /// The condition codes.
    Flags,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    /// Without its size. Branches are `bra`, `bsr`, `beq` and so on; `systrap` is a system call,
    /// and `volatile` a move that must stay as it is.
    pub name: String,
    pub size: Size,
    pub args: Vec<Arg>,
    /// The registers that a call or return passes on, if the translator has said.
    pub passes: Option<Parts>,
    /// The registers that a call may change, or that a return need not give back as they were.
    pub spoils: Parts,
}

impl Arg {
    pub fn target(&self) -> Option<&str> {
        match self {
            Self::Target(target) => Some(target),
            _ => None,
        }
    }
}

impl Instruction {
    pub fn new(name: &str, size: Size, args: impl Into<Vec<Arg>>) -> Self {
        Self {
            name: name.to_owned(),
            size,
            args: args.into(),
            passes: None,
            spoils: SCRATCH,
        }
    }

    pub fn branch(name: &str, target: &str) -> Self {
        Self::new(name, Size::None, [Arg::Target(target.to_owned())])
    }

    /// The target, if this is a branch or call that has a short form.
    pub fn target(&self) -> Option<&str> {
        match &self.args[..] {
            [Arg::Target(target)] => Some(target),
            _ => None,
        }
    }

    pub fn symbol(&self) -> Option<&str> {
        self.args.iter().find_map(|arg| match arg {
            Arg::Relative(symbol, _) | Arg::Target(symbol) | Arg::Table(Some(symbol), ..) => {
                Some(symbol.as_str())
            }
            _ => None,
        })
    }

    pub fn symbol_mut(&mut self) -> Option<&mut String> {
        self.args.iter_mut().find_map(|arg| match arg {
            Arg::Relative(symbol, _) | Arg::Target(symbol) | Arg::Table(Some(symbol), ..) => {
                Some(symbol)
            }
            _ => None,
        })
    }

    /// Whether the next instruction never runs after it.
    pub fn is_final(&self) -> bool {
        matches!(&*self.name, "bra" | "jmp" | "rts") || self.is_panic()
    }

    pub fn is_panic(&self) -> bool {
        self.name == "bsr" && self.target().is_some_and(|to| to.starts_with(PANIC))
    }

    pub fn is_call(&self) -> bool {
        matches!(&*self.name, "bsr" | "jsr" | "systrap")
    }

    fn is_shift(&self) -> bool {
        matches!(
            &*self.name,
            "lsl" | "lsr" | "asl" | "asr" | "rol" | "ror" | "roxl" | "roxr"
        )
    }

    /// Its length in bytes, taking a branch to be long.
    pub fn length(&self) -> u32 {
        let quick = self.is_shift() || matches!(&*self.name, "moveq" | "addq" | "subq" | "trap");
        let extension = |arg: &Arg| match *arg {
            Arg::Flags
            | Arg::Register(_)
            | Arg::Memory(_, 0)
            | Arg::PostIncrement(_)
            | Arg::PreDecrement(_) => 0,
            Arg::Immediate(_) if quick => 0,
            Arg::Immediate(_) | Arg::Offset(_) if self.size == Size::Long => 4,
            Arg::Absolute(address) if i16::try_from(address).is_err() => 4,
            _ => 2,
        };
        2 + self.args.iter().map(extension).sum::<u32>()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["", ".b", ".w", ".l"][*self as usize])
    }
}

fn named(register: Register) -> String {
    match register {
        SP => "%sp".to_owned(),
        8.. => format!("%a{}", register - 8),
        _ => format!("%d{register}"),
    }
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Register(register) => f.write_str(&named(*register)),
            Self::Immediate(value) => write!(f, "#{value}"),
            Self::Offset(place) => write!(f, "#{place}-{ORIGIN}"),
            Self::Memory(base, 0) => write!(f, "({})", named(*base)),
            Self::Memory(base, by) => write!(f, "{by}({})", named(*base)),
            Self::PostIncrement(base) => write!(f, "({})+", named(*base)),
            Self::PreDecrement(base) => write!(f, "-({})", named(*base)),
            Self::Indexed(base, by, index, size) => {
                write!(f, "{by}({},{}{size})", named(*base), named(*index))
            }
            Self::Absolute(address) => write!(f, "{address}"),
            Self::Relative(symbol, 0) => write!(f, "{symbol}(%pc)"),
            Self::Relative(symbol, by) => write!(f, "{symbol}{by:+}(%pc)"),
            Self::Table(label, index, size) => {
                write!(
                    f,
                    "{}(%pc,{}{size})",
                    label.as_deref().unwrap_or("2"),
                    named(*index)
                )
            }
            Self::Flags => f.write_str("%ccr"),
            Self::Target(symbol) => f.write_str(symbol),
            Self::Registers(set) => {
                let each: Vec<String> = (0..16)
                    .filter(|bit| set >> bit & 1 == 1)
                    .map(named)
                    .collect();
                f.write_str(&each.join("/"))
            }
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&*self.name, &self.args[..]) {
            ("systrap", [Arg::Absolute(word)]) => write!(f, "trap #15; .word {:#x}", *word as u16),
            (name, args) => {
                let name = if name == "volatile" { "move" } else { name };
                let args: Vec<String> = args.iter().map(Arg::to_string).collect();
                write!(f, "{name}{} {}", self.size, args.join(","))
            }
        }
    }
}
