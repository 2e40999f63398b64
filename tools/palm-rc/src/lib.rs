//! Compiles a folder of text into Palm OS resources, and their ids into Rust constants.
//!
//! `docs/resources.md` describes the text.

mod art;
mod compiler;
mod features;
mod form;
mod ids;
mod menu;
mod pack;
mod source;
mod text;

pub use features::Features;

use anyhow::{Context, Result};
use compiler::Compiler;
use palm_db::{Database, Resource};
use std::{env, fs, path::Path};

/// What a folder compiles to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The application, with every resource but those of its code.
    pub application: Database,
    /// Rust source with a constant for each id, and `CREATOR`.
    pub ids: String,
}

impl Compiled {
    /// Compiles the folder `dir`, leaving out what needs a feature that is off.
    pub fn new(dir: &Path, features: &Features) -> Result<Self> {
        let Compiler {
            name,
            creator,
            ids,
            resources,
            ..
        } = Compiler::run(dir, features.clone())?;
        let number = u32::from_be_bytes(creator);
        Ok(Self {
            application: Database::resources(&name, *b"appl", creator, resources),
            ids: format!(
                "pub const CREATOR: u32 = {number:#010X};\n{}",
                ids.to_rust()
            ),
        })
    }
}

/// All that a build script has to do: checks the folder `dir` with the crate's features, and
/// writes the constants to `ids.rs` in `OUT_DIR`.
pub fn build_script(dir: impl AsRef<Path>) -> Result<()> {
    let dir = dir.as_ref();
    println!("cargo::rerun-if-changed={}", dir.display());
    let variable = |name| env::var(name).with_context(|| format!("Cargo has not set {name}"));
    let on = variable("CARGO_CFG_FEATURE")?;
    let features = Features::of_crate(".".as_ref(), &on.split(',').collect::<Vec<_>>())?;
    let out = Path::new(&variable("OUT_DIR")?).join("ids.rs");
    fs::write(&out, Compiled::new(dir, &features)?.ids)
        .with_context(|| format!("cannot write {}", out.display()))
}

fn with_one_feature(dir: &Path, on: bool) -> Result<Compiled> {
    Compiled::new(dir, &Features::default().and_one_unlisted(on))
}

/// The whole application, given the resources that hold its code, with or without the one feature
/// that the folder names.
#[deprecated = "use `Compiled::new`"]
pub fn application(dir: &Path, whole: bool, code: Vec<Resource>) -> Result<Database> {
    let rest = with_one_feature(dir, whole)?.application;
    let all = [&code, rest.all_resources()].concat();
    Ok(Database::resources(
        &rest.name,
        rest.kind,
        rest.creator,
        all,
    ))
}

/// Rust source with a constant for each id, and `CREATOR`.
#[deprecated = "use `build_script`, or `Compiled::new`"]
pub fn ids(dir: &Path, whole: bool) -> Result<String> {
    Ok(with_one_feature(dir, whole)?.ids)
}

/// The resources alone, with or without the one feature that the folder names.
#[deprecated = "use `Compiled::new`"]
pub fn compile(dir: &Path, whole: bool) -> Result<Vec<Resource>> {
    Ok(Compiler::run(dir, Features::default().and_one_unlisted(whole))?.resources)
}
