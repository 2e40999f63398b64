//! Translates one whole-program module of LLVM IR into C for the 68000.
//!
//! The C is C89 with GNU extensions and makes no assumption about the width of `int`, so that
//! both a current GCC and prc-tools' GCC 2.95 compile it. Whatever is not handled is refused by
//! name; nothing is passed over.
//!
//! `read` turns LLVM's module into the much smaller language of `ir`, `improve` suits that to a
//! 16-bit processor, and `emit` writes it out.

mod builder;
mod emit;
mod improve;
mod ir;
mod llvm;
mod read;

use std::path::Path;

/// A function of the operating system, reached by `trap #15`.
#[derive(Clone, Debug)]
pub struct SystemCall {
    /// The name under which the program declares it.
    pub name: String,
    /// The word that follows the trap instruction.
    pub trap: u16,
    /// The value of D2, where several functions share a trap.
    pub selector: Option<u16>,
}

/// Translates `module`, which is LLVM IR as text or bitcode.
///
/// `sysroot` is that of the rustc which wrote the module: only its own LLVM is sure to read it.
pub fn translate(
    module: &[u8],
    sysroot: &Path,
    system_calls: &[SystemCall],
) -> anyhow::Result<String> {
    let mut program = read::program(&llvm::Module::parse(module, sysroot)?)?;
    improve::program(&mut program);
    emit::program(&program, system_calls)
}
