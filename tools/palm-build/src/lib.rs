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
mod code;
mod gcc;
mod pack;
mod prc_tools;
mod resources;
mod rust;
mod shrink;
mod tool;

pub use code::{Code, Symbol};

use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A crate to build, and how.
#[derive(Clone, Debug)]
pub struct Build {
    package: PathBuf,
    cache: PathBuf,
    default_features: bool,
    other_c: Vec<PathBuf>,
    toolchain: Toolchain,
}

/// Which tools take the C the rest of the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Toolchain {
    /// Debian's `m68k-linux-gnu-gcc`, which gives the smaller and faster code.
    #[default]
    Gcc,
    /// `m68k-palmos-gcc` and `build-prc`, with the SDK that `PALM_SDK` names.
    PrcTools,
}

impl FromStr for Toolchain {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "gcc" => Ok(Self::Gcc),
            "prc-tools" => Ok(Self::PrcTools),
            _ => bail!("there is no toolchain `{name}`: choose gcc or prc-tools"),
        }
    }
}

impl Build {
    /// The library crate in the folder `package`, or else a `.ll` file of LLVM IR. Work is kept
    /// in `cache`, which builds may share, but which a running Cargo must not have as its target.
    pub fn new(package: impl AsRef<Path>, cache: impl AsRef<Path>) -> Self {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or(path.to_owned());
        Self {
            package: whole(package.as_ref()),
            cache: whole(cache.as_ref()),
            default_features: true,
            other_c: vec![],
            toolchain: Toolchain::Gcc,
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

    /// Chooses the toolchain.
    pub fn toolchain(mut self, toolchain: Toolchain) -> Self {
        self.toolchain = toolchain;
        self
    }

    /// Compiles and links the crate's exported functions, and all that they need.
    pub fn compile(&self) -> Result<Code> {
        if self.toolchain == Toolchain::PrcTools {
            ensure!(
                self.other_c.is_empty(),
                "files of C are linked in only by gcc"
            );
            let headers = prc_tools::find()?;
            let (source, _lock) = self.translate()?;
            return prc_tools::link(&source, &headers);
        }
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
        let (mut ir, source) = (self.package.clone(), folder.join("code.c"));
        if ir.extension().is_none_or(|kind| kind != "ll") {
            ir = folder.join("code.ll");
            rust::compile(self, &sysroot, &ir)?;
        }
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
