//! Reads the Share dialog.

use super::shown::{Field, Shown};
use super::text::{Area, LINE};
use super::view::Screen;

pub(crate) const TITLE: &str = "Share";

const CODE: Area = Area::new(8, 29, 151, 62);
const ENTRY: Area = Area::new(8, 76, 151, 109);

/// The pad's top left corner, and the pitch of its keys.
const PAD: (usize, usize) = (8, 112);
const PITCH: (usize, usize) = (12, 13);
const ACROSS: usize = 12;

/// Reads the two codes and the cursor, if this dialog is what is in front.
pub(super) fn read(screen: &Screen, shown: &mut Shown) -> bool {
    if shown.get(Field::Title) != Some(TITLE) {
        return false;
    }
    for (field, area) in [(Field::Code, CODE), (Field::Text, ENTRY)] {
        let lines = screen.text(area).into_iter().map(|line| line.text);
        let code = String::from_iter(lines).replace([' ', '_'], "");
        if !code.is_empty() {
            shown.set(field, code);
        }
    }
    let alphabet = puzzles::code::ALPHABET.map(|key| char::from(key).to_string());
    let mut keys = alphabet.into_iter().chain(["backspace".into()]).enumerate();
    let ringed = keys.find(|(key, _)| {
        screen.is_dark(
            PAD.0 + PITCH.0 * (key % ACROSS),
            PAD.1 + PITCH.1 * (key / ACROSS) + LINE,
        )
    });
    if let Some(place) = ringed
        .map(|(_, key)| format!("key {key}"))
        .or(screen.ringed_button())
    {
        shown.set(Field::Cursor, place);
    }
    true
}
