//! Derives the engine's tables from `resources/boards.toml`.

#[path = "src/algebra/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the build uses only a part")]
mod algebra;
#[path = "build/classic.rs"]
mod classic;
#[path = "build/columns.rs"]
mod columns;
#[path = "build/description.rs"]
mod description;
#[path = "build/ladder.rs"]
mod ladder;
#[path = "src/ones.rs"]
mod ones;
#[path = "build/tables.rs"]
mod tables;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let mut boards = description::parse(&resource("boards.toml")?).context("boards.toml")?;
    if env::var_os("CARGO_FEATURE_FAMILY").is_none() {
        boards.truncate(1);
    }
    let out = PathBuf::from(env::var("OUT_DIR")?).join("tables.rs");
    Ok(fs::write(out, tables::source(&boards)?)?)
}

/// The text of a file in `resources/`, which Cargo then watches.
fn resource(name: &str) -> Result<String> {
    let path = Path::new("../../resources").join(name);
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read_to_string(&path).with_context(|| format!("cannot read resources/{name}"))
}
