//! Generates the bindings of `palmos-sys`, and checks its header against Palm's own SDK.

mod bindings;
mod referee;
mod survey;

pub use bindings::bindings;
pub use referee::{Verdict, compare};

use anyhow::{Context, Result, ensure};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// Palm's compilers align nothing on more than two bytes, and size an enum by its values.
const CLANG_ARGS: [&str; 7] = [
    "--target=m68k-unknown-linux-gnu",
    "-nostdinc",
    "-fpack-struct=2",
    "-fshort-enums",
    "-D__palmos__",
    "-DALLOW_ACCESS_TO_INTERNALS_OF_BITMAPS",
    "-w",
];

/// A copy of Palm's SDK, 3.5 or later.
pub struct Sdk {
    /// Its headers name one another without their directories.
    directories: Vec<PathBuf>,
}

impl Sdk {
    /// The one that `PALM_SDK` names, if that is set.
    pub fn from_env() -> Result<Option<Self>> {
        let path = env::var_os("PALM_SDK").filter(|path| !path.is_empty());
        path.map(|path| Self::at(path.as_ref()).context("PALM_SDK"))
            .transpose()
    }

    /// The one at `path`, which may also be its `include` directory.
    pub fn at(path: &Path) -> Result<Self> {
        let root = [path.join("include"), path.join("Incs"), path.into()]
            .into_iter()
            .find(|directory| directory.join("PalmOS.h").is_file());
        ensure!(path.is_dir(), "{} is not a directory", path.display());
        let root = root.with_context(|| {
            format!(
                "{} has no include/PalmOS.h, so it is not Palm OS SDK 3.5 or later",
                path.display()
            )
        })?;
        let mut directories = vec![root];
        let mut next = 0;
        while let Some(directory) = directories.get(next) {
            let mut inner: Vec<_> = fs::read_dir(directory)?
                .flatten()
                .map(|entry| entry.path())
                .collect();
            inner.retain(|path| path.is_dir());
            inner.sort();
            directories.extend(inner);
            next += 1;
        }
        Ok(Self { directories })
    }

    fn clang_args(&self) -> Vec<String> {
        clang_args(&self.directories)
    }
}

fn clang_args(directories: &[impl AsRef<Path>]) -> Vec<String> {
    let includes = directories
        .iter()
        .map(|directory| format!("-I{}", directory.as_ref().display()));
    CLANG_ARGS
        .map(String::from)
        .into_iter()
        .chain(includes)
        .collect()
}
