//! Reads the line beneath the lights, and the key cursor when it has left them.

use device::Font;

use super::shown::{Field, Shown};
use super::text::Area;
use super::view::Screen;
use super::window::join;

const STATUS: Area = Area::new(0, 149, 135, 160);

/// What the cursor can reach around the lights, and the left end of a bar that it then draws
/// beside that.
const STOPS: [(&str, usize, usize); 7] = [
    ("heading", 80, 0),
    ("Level", 123, 73),
    ("Restart", 123, 109),
    ("Hint", 123, 142),
    ("View", 89, 131),
    ("Undo", 134, 146),
    ("Nudge", 147, 146),
];

pub(super) fn read(screen: &Screen, shown: &mut Shown) {
    if screen.dialog().is_some() {
        return;
    }
    let mut texts = screen.text(STATUS);
    texts.retain(|text| text.font == Font::Standard && !screen.is_button(text));
    if !texts.is_empty() {
        shown.set(Field::Status, join(&texts, " "));
    }
    let Some(mode) = shown.get(Field::Mode) else {
        return;
    };
    // Other boards have lights where the Cube has its button.
    let has_view = shown.get(Field::View).is_some();
    let barred = |&(name, left, y): &(_, usize, _)| {
        (has_view || name != "View") && (left..left + 13).all(|x| screen.is_dark(x, y))
    };
    match STOPS.into_iter().find(barred) {
        Some(("Hint", ..)) if mode == "Edit" => shown.set(Field::Cursor, "P/E"),
        Some((name, ..)) => shown.set(Field::Cursor, name),
        None => {}
    }
}
