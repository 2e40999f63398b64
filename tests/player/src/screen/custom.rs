//! Reads the screen on which Custom is chosen.

use super::shown::{Field, Shown};
use super::text::{Area, LINE, Text};
use super::view::Screen;
use super::window::join;

pub(crate) const TITLE: &str = "Custom";

/// The rows' labels, the top of the first, and how far it is to the next.
const ROWS: [&str; 4] = ["Width", "Height", "Colours", "Tap"];
const TOP: usize = 22;
const PITCH: usize = 19;
/// The left of each row's first box, and the width of its boxes.
const LEFT: usize = 39;
const WIDTHS: [usize; 4] = [15, 15, 15, 30];
/// The rule beside the board's picture.
const RULE: Area = Area::new(29, 100, 160, 126);

impl Screen<'_> {
    /// The words in the boxes of one of the four rows.
    pub fn custom_row(&self, row: usize) -> Vec<Text> {
        let (top, width) = (TOP + PITCH * row, WIDTHS[row]);
        let boxes = (LEFT..160 - width + 1).step_by(width);
        boxes
            .flat_map(|left| self.text(Area::new(left, top, left + width - 1, top + LINE)))
            .collect()
    }
}

/// Reads the choices, if this screen is what is in front.
pub(super) fn read(screen: &Screen, shown: &mut Shown) -> bool {
    if shown.get(Field::Title) != Some(TITLE) {
        return false;
    }
    let boxes = (0..ROWS.len()).flat_map(|row| screen.custom_row(row));
    let chosen = Vec::from_iter(boxes.filter(|text| text.inverted));
    shown.set(Field::Choice, join(&chosen, " "));
    shown.set(Field::Text, join(&screen.text(RULE), " "));
    let ringed = (0..ROWS.len()).find(|row| screen.is_dark(0, TOP + PITCH * row));
    if let Some(place) = ringed
        .map(|row| ROWS[row].into())
        .or(screen.ringed_button())
    {
        shown.set(Field::Cursor, place);
    }
    true
}
