//! Compiles the text in `resources/` into Palm OS resources, and their ids into Rust constants.
//!
//! `docs/resources.md` describes the text. Everywhere, `family` is true for the whole build and
//! false for Classic alone.

mod art;
mod compiler;
mod form;
mod ids;
mod menu;
mod source;
mod text;

use anyhow::Result;
use compiler::Compiler;
use palm_db::{Database, Resource};
use std::path::Path;

/// The whole application, given the resources that hold its code.
pub fn application(dir: &Path, family: bool, code: Vec<Resource>) -> Result<Database> {
    let compiled = Compiler::run(dir, family)?;
    let resources = [code, compiled.resources].concat();
    Ok(Database::resources(
        &compiled.name,
        *b"appl",
        compiled.creator,
        resources,
    ))
}

/// Rust source with a constant for each id, and `CREATOR`.
pub fn ids(dir: &Path, family: bool) -> Result<String> {
    let compiled = Compiler::run(dir, family)?;
    let creator = u32::from_be_bytes(compiled.creator);
    Ok(format!(
        "pub const CREATOR: u32 = {creator:#010X};\n{}",
        compiled.ids.to_rust()
    ))
}

/// The resources alone.
pub fn compile(dir: &Path, family: bool) -> Result<Vec<Resource>> {
    Ok(Compiler::run(dir, family)?.resources)
}
