//! Generates the bindings from `include/`.

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=include");
    bindgen::builder()
        .header("include/palmos.h")
        .clang_args(["--target=m68k-unknown-linux-gnu", "-nostdinc"])
        .detect_include_paths(false)
        .use_core()
        .ctypes_prefix("crate::c")
        .layout_tests(false)
        .derive_debug(false)
        .derive_default(true)
        .formatter(bindgen::Formatter::None)
        .generate()?
        .write_to_file(PathBuf::from(env::var("OUT_DIR")?).join("bindings.rs"))?;
    Ok(())
}
