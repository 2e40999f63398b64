//! The Palm OS calls that `palmos-sys` declares, as a table for host tools.
//!
//! The table is read from the header that `palmos-sys` is generated from, so the bindings, the
//! translator and the emulator cannot disagree.

mod header;

use std::{fmt, sync::LazyLock};

/// A system call: `trap #15`, followed by the word `trap`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    /// Its name in Palm's manuals.
    pub name: &'static str,
    /// The word after the instruction, such as `0xA11D`.
    pub trap: u16,
    /// The number to put in D2, where several calls share the trap.
    pub selector: Option<u8>,
    /// Its arguments, which are pushed from last to first.
    pub args: Vec<Kind>,
    /// Its result: in A0 if a pointer, otherwise in D0.
    pub returns: Option<Kind>,
    /// The first Palm OS that has it.
    pub first_os: Os,
}

/// What an argument or a result is to the calling convention.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// 8 bits. As an argument it is the first byte of a word.
    Byte,
    /// 16 bits.
    Word,
    /// 32 bits.
    Long,
    /// An address or a handle.
    Pointer,
}

impl Kind {
    /// The bytes that an argument of this kind takes on the stack.
    pub fn stack_bytes(self) -> u32 {
        match self {
            Self::Byte | Self::Word => 2,
            Self::Long | Self::Pointer => 4,
        }
    }
}

/// A version of Palm OS: major, then minor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Os(pub u8, pub u8);

impl fmt::Display for Os {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// Every call that the header declares.
pub fn calls() -> &'static [Call] {
    static CALLS: LazyLock<Vec<Call>> = LazyLock::new(header::calls);
    &CALLS
}

/// The call of this name.
pub fn by_name(name: &str) -> Option<&'static Call> {
    calls().iter().find(|call| call.name == name)
}

/// The call that this trap word makes, given what is in D2.
pub fn by_trap(trap: u16, d2: u32) -> Option<&'static Call> {
    let selected = |selector| u16::from(selector) == d2 as u16;
    calls()
        .iter()
        .find(|call| call.trap == trap && call.selector.is_none_or(selected))
}

#[cfg(test)]
mod tests {
    use super::{Kind::*, *};

    #[test]
    fn a_prototype_becomes_a_row_of_the_table() {
        let expected = Call {
            name: "PrefGetAppPreferences",
            trap: 0xA2D3,
            selector: None,
            args: vec![Long, Word, Pointer, Pointer, Byte],
            returns: Some(Word),
            first_os: Os(2, 0),
        };
        assert_eq!(by_name("PrefGetAppPreferences"), Some(&expected));
        let reset = by_name("WinResetClip").unwrap();
        assert_eq!((reset.args.len(), reset.returns), (0, None));
        assert_eq!(by_name("MemHandleLock").unwrap().args, [Pointer]);
        assert_eq!(by_name("FrmInitForm").unwrap().returns, Some(Pointer));
    }

    #[test]
    fn each_call_is_found_by_its_own_trap_and_selector() {
        for call in calls() {
            assert_eq!(
                by_trap(call.trap, call.selector.unwrap_or(99).into()),
                Some(call)
            );
        }
        assert_eq!(by_trap(0xA3EC, 13), None);
    }
}
