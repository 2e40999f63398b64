//! Reads the picker.

use device::Font;

use super::shown::{Field, Shown};
use super::text::Area;
use super::view::Screen;
use super::window::{BAR, join};

pub(crate) const TITLE: &str = "Games";

/// The entries' words, to the right of their pictures, the line between the buttons, and that
/// beside the title.
const ENTRIES: Area = Area::new(27, BAR, 160, 146);
const FOOT: Area = Area::new(36, 146, 126, 160);
const STREAK: Area = Area::new(60, 0, 160, BAR);

/// Reads the page, if the picker is what is in front.
pub(super) fn read(screen: &Screen, shown: &mut Shown) -> bool {
    if shown.get(Field::Title) != Some(TITLE) {
        return false;
    }
    let texts = [screen.text(ENTRIES), screen.text(FOOT), screen.text(STREAK)].concat();
    if let Some((_, streak)) = texts
        .last()
        .and_then(|text| text.text.split_once("streak: "))
    {
        shown.set(Field::Streak, streak);
    }
    shown.set(Field::Text, join(&texts, " "));
    // The last entry's ring touches Done, so the entries have the last word.
    if let Some(button) = screen.ringed_button() {
        shown.set(Field::Cursor, button);
    }
    for name in texts.iter().filter(|text| text.font == Font::Bold) {
        if name.inverted {
            shown.set(Field::Choice, &name.text);
        }
        // The keys' ring goes round the picture, and so down the screen's edge.
        if screen.is_dark(0, name.area.bottom) {
            shown.set(Field::Cursor, &name.text);
        }
    }
    true
}
