//! Turns the names in `resources/ui` into constants.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(palm_rc::build_script("resources")?)
}
