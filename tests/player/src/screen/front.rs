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
        let texts = if self.dialog().is_some() {
            self.front_text()
        } else {
            Vec::new()
        };
        let words = texts
            .iter()
            .filter(|text| text.font == Font::Bold)
            .flat_map(Text::words);
        let numbers = words.filter(|(word, _)| word.parse::<u16>().is_ok());
        numbers
            .map(|(word, area)| (word.to_owned(), area))
            .collect()
    }

    /// The text of the form or dialog in front, below its title.
    pub fn front_text(&self) -> Vec<Text> {
        self.text(match self.dialog() {
            Some(dialog) => Area {
                top: dialog.top + LINE + 2,
                ..dialog
            },
            // Lights hold no text, and are most of the work.
            None if board::on(self).is_some() => board::PANEL,
            None => Area::SCREEN,
        })
    }

    /// The buttons of the form or dialog in front.
    pub fn buttons(&self) -> Vec<Text> {
        self.front_text()
            .into_iter()
            .filter(|text| self.is_button(text))
            .collect()
    }

    /// Reads the title and buttons of whatever is in front, and a dialog's text.
    pub(super) fn read_front(&self, shown: &mut Shown) {
        let dialog = self.dialog();
        let top = dialog.map_or(0, |dialog| dialog.top.saturating_sub(1));
        let bar = self.text(Area::new(0, top, 160, top + BAR));
        if let Some(title) = bar
            .iter()
            .find(|text| text.font == Font::Bold && text.inverted)
        {
            shown.set(Field::Title, &title.text);
        }
        let (buttons, body): (Vec<Text>, Vec<Text>) = self
            .front_text()
            .into_iter()
            .partition(|text| self.is_button(text));
        if !buttons.is_empty() {
            shown.set(Field::Buttons, join(&buttons, ", "));
        }
        if dialog.is_some() {
            shown.set(Field::Dialog, join(&body, " "));
            if let Some(choice) = body
                .iter()
                .find(|text| text.inverted && text.font == Font::Bold)
            {
                shown.set(Field::Choice, &choice.text);
            }
        }
    }
}
