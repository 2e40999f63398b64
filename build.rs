//! Builds the two PRCs that the command embeds.
//!
//! If `LIGHTSOUT_PREBUILT` names a folder that holds both, as `dist/` does, those are embedded
//! instead, and no 68000 tools are needed. `LIGHTSOUT_TOOLCHAIN` may be `gcc` or `prc-tools`.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    if let Err(error) = build() {
        for line in format!("{error:#}").lines() {
            println!("cargo::error={line}");
        }
        // Only a failure makes Cargo show what the inner Cargo said.
        std::process::exit(1);
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("OUT_DIR is not set")?);
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out, and every profile can share one cache.
    let cache = out.ancestors().nth(4).unwrap_or(&out).join("palm");
    for variable in ["LIGHTSOUT_PREBUILT", "LIGHTSOUT_TOOLCHAIN", "PALM_SDK"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let toolchain = env::var("LIGHTSOUT_TOOLCHAIN")
        .unwrap_or("gcc".into())
        .parse()?;
    for (variable, file, family) in [
        ("LIGHTSOUT_PRC", "LightsOut.prc", true),
        ("LIGHTSOUT_CLASSIC_PRC", "LightsOutClassic.prc", false),
    ] {
        let prc = if let Some(folder) = env::var_os("LIGHTSOUT_PREBUILT") {
            let path = Path::new(&folder).join(file);
            println!("cargo::rerun-if-changed={}", path.display());
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?
        } else {
            for input in ["palm-app", "resources", "Cargo.lock"] {
                println!("cargo::rerun-if-changed={input}");
            }
            let app = palm_build::Build::new("palm-app/app", &cache)
                .default_features(family)
                .toolchain(toolchain);
            app.prc(&app.compile()?, "resources")?
        };
        fs::write(out.join(file), prc)?;
        println!("cargo::rustc-env={variable}={}", out.join(file).display());
    }
    Ok(())
}
