//! Turns the names in `resources/ui` into constants.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let resources = Path::new("../../resources");
    println!("cargo::rerun-if-changed={}", resources.display());
    let ids = palm_rc::ids(resources, env::var_os("CARGO_FEATURE_FAMILY").is_some())?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("ids.rs"), ids)?;
    Ok(())
}
