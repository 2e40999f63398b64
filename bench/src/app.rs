//! The game as it is shipped, with the names of its functions.

use anyhow::{Result, bail};
use palm_build::{Build, Code, Toolchain};
use std::{
    env,
    path::{Path, PathBuf},
};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The root package's cache, in which the game is compiled already.
pub fn cache() -> PathBuf {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    target.join("palm")
}

pub struct App {
    pub code: Code,
    pub prc: Vec<u8>,
}

impl App {
    /// The whole game, and Classic alone.
    pub fn both(toolchain: Toolchain) -> Result<(Self, Self)> {
        let app = |family| {
            let build = Build::new(root().join("palm-app/app"), cache())
                .default_features(family)
                .toolchain(toolchain);
            let code = build.compile()?;
            let prc = build.prc(&code, root().join("resources"))?;
            anyhow::Ok(Self { code, prc })
        };
        Ok((app(true)?, app(false)?))
    }

    /// The stack that its deepest chain of calls takes, whether or not a player can reach that.
    pub fn stack_bytes(&self) -> usize {
        self.code.stack.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Where the one function whose name ends like this begins.
    pub fn offset(&self, ending: &str) -> Result<u32> {
        // GCC adds a dot and a suffix to the name of a function that it has specialised.
        let is_it = |name: &str| {
            name.split('.')
                .next()
                .is_some_and(|name| name.ends_with(ending))
        };
        match self
            .code
            .symbols
            .iter()
            .filter(|symbol| is_it(&symbol.name))
            .collect::<Vec<_>>()[..]
        {
            [symbol] => Ok(symbol.offset as u32),
            ref found => bail!(
                "to be timed, {ending} must be one function, but {} have that name",
                found.len()
            ),
        }
    }
}
