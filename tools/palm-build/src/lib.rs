//! Builds a `no_std` Rust crate into a Palm OS application.
//!
//! The route is Rust, LLVM IR, C, 68000 assembly, and a PRC; `docs/toolchain.md` follows it.
//!
//! ```no_run
//! let code = palm_build::Build::new("palm-app/hello", "target/palm").compile()?;
//! std::fs::write("Hello.prc", code.prc("palm-app/hello/resources".as_ref(), true)?)?;
//! # anyhow::Ok(())
//! ```

mod asm;
mod gcc;
mod pack;
mod rust;
mod tool;

use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};

/// A crate to build, and how.
#[derive(Clone, Debug)]
pub struct Build {
    package: PathBuf,
    cache: PathBuf,
    default_features: bool,
    other_c: Vec<PathBuf>,
}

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
    /// The same as an ELF file linked at 0. The IR, the C and the assembly lie beside it.
    pub elf: PathBuf,
}

/// A function or a constant.
///
/// An exported function has its own name, and takes 32-bit arguments on the stack. Any other is
/// named for its Rust path, with `__` for `::`, and takes its arguments in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As in the ELF file.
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
}

impl Build {
    /// The library crate in the folder `package`. Work is kept in `cache`, which builds may
    /// share, but which must not be the target directory of a Cargo that is running.
    pub fn new(package: impl AsRef<Path>, cache: impl AsRef<Path>) -> Self {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or(path.to_owned());
        Self {
            package: whole(package.as_ref()),
            cache: whole(cache.as_ref()),
            default_features: true,
            other_c: vec![],
        }
    }

    /// Whether the crate has its default features, as it does unless told.
    pub fn default_features(mut self, on: bool) -> Self {
        self.default_features = on;
        self
    }

    /// Links a file of C in too, compiled at `-O2`. It can have no writable globals.
    pub fn c_file(mut self, file: impl Into<PathBuf>) -> Self {
        self.other_c.push(file.into());
        self
    }

    /// Compiles and links the crate's exported functions, and all that they need.
    pub fn compile(&self) -> Result<Code> {
        let (source, _lock) = self.translate()?;
        gcc::link(&source, &self.other_c)
    }

    /// Leaves the crate as a file of C. Other builds of it wait until the lock is dropped.
    fn translate(&self) -> Result<(PathBuf, File)> {
        let sysroot = rust::sysroot()?;
        let package = self.package.canonicalize().unwrap_or(self.package.clone());
        let mut name = package.file_name().unwrap_or_default().to_owned();
        name.push(if self.default_features { "" } else { "-bare" });
        let folder = self.cache.join("out").join(name);
        tool::write(&folder.join("lock"), "")?;
        let lock = File::open(folder.join("lock"))?;
        lock.lock().context("cannot lock the build's folder")?;
        let (ir, source) = (folder.join("code.ll"), folder.join("code.c"));
        rust::compile(self, &sysroot, &ir)?;
        let calls = palm_api::calls().iter().map(|call| ir2c::SystemCall {
            name: call.name.to_owned(),
            trap: call.trap,
            selector: call.selector.map(u16::from),
        });
        tool::write(
            &source,
            ir2c::translate(&tool::read(&ir)?, &sysroot, &calls.collect::<Vec<_>>())?,
        )?;
        Ok((source, lock))
    }
}
