//! Turns the names in `resources/ui` into constants.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=resources");
    let ids = palm_rc::ids("resources".as_ref(), true)?;
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/ids.rs", ids)?)
}
