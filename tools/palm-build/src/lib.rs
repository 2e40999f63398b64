//! Builds a `no_std` Rust crate into a Palm OS application.
//!
//! The route is Rust, LLVM IR, C, 68000 assembly, and a PRC; `docs/compiler.md` follows it.
//!
//! ```no_run
//! let build = palm_build::Build::new("palm-app/hello", "target/palm");
//! let prc = build.prc(&build.compile()?, "palm-app/hello/resources")?;
//! std::fs::write("Hello.prc", prc)?;
//! # anyhow::Ok(())
//! ```

mod asm;
mod code;
mod gcc;
mod link;
mod pack;
mod prc_tools;
mod resources;
mod rust;
mod shrink;
mod system_calls;
mod tool;

pub use code::{Code, Symbol};
pub use shrink::PASSES;

use anyhow::{Context, Result, bail};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A crate to build, and how.
#[derive(Clone, Debug)]
pub struct Build {
    package: PathBuf,
    cache: PathBuf,
    default_features: bool,
    features: Vec<String>,
    other_c: Vec<PathBuf>,
    toolchain: Toolchain,
    passes: shrink::Passes,
}

/// Which tools take the C the rest of the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
        let package = package.as_ref();
        Self {
            package: package.canonicalize().unwrap_or(whole(package)),
            cache: whole(cache.as_ref()),
            default_features: true,
            features: vec![],
            other_c: vec![],
            toolchain: Toolchain::Gcc,
            passes: shrink::Passes::default(),
        }
    }

    /// Whether the crate has its default features, as it does unless told.
    pub fn default_features(mut self, on: bool) -> Self {
        self.default_features = on;
        self
    }

    /// Turns on more of the crate's features.
    pub fn features(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.features.extend(names.into_iter().map(Into::into));
        self.features.sort();
        self.features.dedup();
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

    /// Leaves out one of the [`PASSES`], to see what it saves or whether it is at fault.
    pub fn without_pass(mut self, name: &str) -> Result<Self> {
        let pass = PASSES.into_iter().find(|&pass| pass == name);
        let pass = pass.with_context(|| {
            format!(
                "there is no pass `{name}`: choose from {}",
                PASSES.join(", ")
            )
        })?;
        self.passes.left_out.push(pass);
        Ok(self)
    }

    /// Compiles and links the crate's exported functions, and all that they need.
    pub fn compile(&self) -> Result<Code> {
        let gcc = match self.toolchain {
            Toolchain::Gcc => gcc::Compiler::debian(),
            Toolchain::PrcTools if self.other_c.is_empty() => prc_tools::find()?,
            Toolchain::PrcTools => bail!("files of C are linked in only by gcc"),
        };
        let (source, _lock) = self.translate()?;
        link::link(&gcc, &source, &self.other_c, &self.passes)
    }

    /// A name for work on this crate with these features, and with whatever `more` holds.
    fn work_name(&self, more: impl Hash) -> String {
        let mut hasher = DefaultHasher::new();
        (&self.package, self.default_features, &self.features, more).hash(&mut hasher);
        let name = self.package.file_name().unwrap_or_default();
        format!("{}-{:016x}", name.display(), hasher.finish())
    }

    fn work_folder(&self) -> PathBuf {
        let name = self.work_name((self.toolchain, &self.other_c));
        self.cache.join("out").join(name)
    }

    /// Leaves the crate as a file of C. The same build waits elsewhere until the lock is dropped.
    fn translate(&self) -> Result<(PathBuf, File)> {
        let sysroot = rust::sysroot()?;
        let folder = self.work_folder();
        let lock = lock(&folder)?;
        let ir = if self.package.extension().is_some_and(|kind| kind == "ll") {
            tool::read(&self.package)?
        } else {
            rust::compile(self, &sysroot)?
        };
        tool::write(&folder.join("code.ll"), &ir)?;
        let (calls, preamble) = system_calls::of(&ir)?;
        let source = folder.join("code.c");
        tool::write(&source, preamble + &ir2c::translate(&ir, &sysroot, &calls)?)?;
        Ok((source, lock))
    }
}

/// Makes the folder if need be, and has it to itself until the file is dropped.
fn lock(folder: &Path) -> Result<File> {
    tool::write(&folder.join("lock"), "")?;
    let lock = File::open(folder.join("lock")).and_then(|file| file.lock().map(|()| file));
    lock.with_context(|| format!("cannot lock {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn builds_share_a_work_folder_only_if_they_are_the_same() {
        let app = || Build::new("one/app", "cache");
        let folders = [
            app(),
            Build::new("other/app", "cache"),
            app().default_features(false),
            app().features(["a"]),
            app().features(["a", "b"]),
            app().toolchain(Toolchain::PrcTools),
            app().c_file("more.c"),
        ]
        .map(|build| build.work_folder());
        for (at, folder) in folders.iter().enumerate() {
            assert!(!folders[..at].contains(folder), "{folders:#?}");
        }
        assert_eq!(app().features(["b", "a", "b"]).work_folder(), folders[4]);
    }
}
