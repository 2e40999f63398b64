//! Has bindgen generate the bindings from `include/`, or from the SDK that `PALM_SDK` names.

use std::{env, fs, path::Path};

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=include");
    println!("cargo::rerun-if-env-changed=PALM_SDK");
    let sdk = palm_sdk::Sdk::from_env()?;
    let bindings = palm_sdk::bindings("include".as_ref(), sdk.as_ref())?;
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("bindings.rs"),
        bindings,
    )?)
}
