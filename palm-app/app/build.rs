//! Writes the Board menu, and turns the names in `resources/ui` into constants.

use anyhow::{Context, Result};
use puzzles::Field;
use std::{fs, path::Path};

fn main() -> Result<()> {
    let resources = Path::new("../../resources");
    // The file is kept with the source, so that `resources/` is whole for any tool that reads it.
    // Only a change to the boards touches it.
    let (file, menu) = (resources.join("board-menu.toml"), board_menu());
    if !fs::read_to_string(&file).is_ok_and(|old| old.lines().eq(menu.lines())) {
        fs::write(&file, menu).with_context(|| format!("cannot write {}", file.display()))?;
    }
    palm_rc::build_script(resources)
}

/// An item for each board. The first nine have the shortcuts 1 to 9.
fn board_menu() -> String {
    let item = |(number, field): (u32, Field)| {
        let asks = if field.index() == Field::CUSTOM {
            "..."
        } else {
            ""
        };
        let text = String::from_utf8_lossy(field.title()) + asks;
        match number {
            ..=9 => format!("    {{ text = {text:?}, shortcut = \"{number}\" }},\n"),
            _ => format!("    {{ text = {text:?} }},\n"),
        }
    };
    let items: String = (1..).zip(Field::every()).map(item).collect();
    format!("# Written by palm-app/app/build.rs from the boards' titles.\nitems = [\n{items}]\n")
}
