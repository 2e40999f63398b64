//! What the form or dialog in front says and offers.

use device::Font;

use super::board;
use super::shown::{Field, Shown};
use super::text::{Area, LINE, Text};
use super::view::Screen;
use super::window::{BAR, join};

impl Screen<'_> {
    /// The numbers that a Select dialog offers. They are bold, and the results under them are not.
    pub fn choices(&self) -> Vec<(String, Area)> {
        let texts = self.front_text();
        if self.dialog().and(choice(&texts)).is_none() {
            return Vec::new();
        }
        let details_top = self.details_top();
        let bold = texts
            .iter()
            .filter(|text| text.font == Font::Bold && text.area.top < details_top);
        bold.flat_map(Text::words)
            .filter(|(word, _)| word.parse::<u8>().is_ok())
            .map(|(word, area)| (word.to_owned(), area))
            .collect()
    }

    /// The row at which Select Puzzle's boxes end, and its words about the chosen puzzle and the
    /// stars begin. No other dialog has any.
    fn details_top(&self) -> usize {
        match self.title().as_deref() {
            Some("Select Puzzle") => 126,
            _ => 160,
        }
    }

    /// The text of the form or dialog in front, below its title.
    pub fn front_text(&self) -> Vec<Text> {
        self.text(match self.dialog() {
            Some(dialog) => Area {
                top: dialog.top + LINE + 2,
                ..dialog
            },
            // Lights hold no text, and are most of the work.
            None if board::grid_on(self).is_some() => board::PANEL,
            None if board::on(self).is_some() => {
                return [self.text(board::PANEL), self.view_button()].concat();
            }
            None => Area::SCREEN,
        })
    }

    /// The Cube's button, which alone is among the lights.
    fn view_button(&self) -> Vec<Text> {
        if board::on(self) == Some(puzzles::cube::BOARD) {
            let texts = self.text(super::cube::CORNER).into_iter();
            texts.filter(|text| self.is_button(text)).collect()
        } else {
            Vec::new()
        }
    }

    /// The buttons of the form or dialog in front.
    pub fn buttons(&self) -> Vec<Text> {
        self.front_text()
            .into_iter()
            .filter(|text| self.is_button(text))
            .collect()
    }

    /// The title of the form or dialog in front.
    pub fn title(&self) -> Option<String> {
        let top = self
            .dialog()
            .map_or(0, |dialog| dialog.top.saturating_sub(1));
        let mut bar = self.text(Area::new(0, top, 160, top + BAR)).into_iter();
        let title = bar.find(|text| text.font == Font::Bold && text.inverted)?;
        Some(title.text)
    }

    /// Reads the title and buttons of whatever is in front, and a dialog's text.
    pub(super) fn read_front(&self, shown: &mut Shown) {
        if let Some(title) = self.title() {
            shown.set(Field::Title, title);
        }
        let (buttons, body): (Vec<Text>, Vec<Text>) = self
            .front_text()
            .into_iter()
            .partition(|text| self.is_button(text));
        if !buttons.is_empty() {
            shown.set(Field::Buttons, join(&buttons, ", "));
        }
        if self.dialog().is_some() {
            let details_top = self.details_top();
            let (body, details) =
                body.split_at(body.partition_point(|text| text.area.top < details_top));
            shown.set(Field::Dialog, join(body, " "));
            if !details.is_empty() {
                shown.set(Field::Text, join(details, " "));
            }
            if let Some(choice) =
                choice(body).filter(|_| shown.get(Field::Title) != Some(super::SHARE_TITLE))
            {
                shown.set(Field::Choice, &choice.text);
            }
        }
    }

    /// The label of the button that has the keys' ring, just outside its frame.
    pub(super) fn ringed_button(&self) -> Option<String> {
        let is_ringed = |button: &Text| {
            let Area {
                left, top, right, ..
            } = button.area;
            top > BAR && (left..right).all(|x| self.is_dark(x, top - 2))
        };
        let button = self.buttons().into_iter().find(is_ringed)?;
        Some(button.text)
    }
}

/// The highlighted number.
fn choice(texts: &[Text]) -> Option<&Text> {
    let mut highlighted = texts
        .iter()
        .filter(|text| text.inverted && text.font == Font::Bold);
    highlighted.find(|text| text.text.parse::<u8>().is_ok())
}
