//! The system's furniture: dialogs, menus, titles and buttons, known by their frames.

use device::Font;

use super::{Area, Field, Screen, Shown, Text, board, text::LINE};

/// The rows that a title or a menu bar takes.
pub(super) const BAR: usize = 15;

impl Screen<'_> {
    /// The frontmost dialog, from the top of its title bar, inside its frame.
    ///
    /// Every dialog is as wide as the screen and rests on its bottom edge, in a frame two thick.
    pub fn dialog(&self) -> Option<Area> {
        let frame = self.colour(80, 159);
        let is_frame = |x, y| self.colour(x, y) == frame;
        let sides = |y| [0, 1, 158, 159].iter().all(|&x| is_frame(x, y));
        let framed = self.is_dark(80, 159)
            && (8..152).all(|x| is_frame(x, 158) && is_frame(x, 159))
            && (140..152).all(sides);
        if !framed {
            return None;
        }
        // Going up from the bottom meets the front dialog's title bar before any behind it. A
        // title is centred, so the bar is solid at its left end and in the row above the text.
        let solid = |y| (2..6).all(|x| is_frame(x, y)) && sides(y);
        let last = (LINE..150).rev().find(|&y| (y - 8..=y).all(solid))?;
        Some(Area::new(2, last.saturating_sub(LINE + 1), 158, 158))
    }

    /// Whether the menu bar is open: a pale box across the top, where a title is just a tab.
    pub fn has_menu_bar(&self) -> bool {
        (8..152).all(|x| self.is_dark(x, 0)) && (8..152).any(|x| !self.is_dark(x, 1))
    }

    /// The titles in the menu bar.
    pub fn menu_titles(&self) -> Vec<(String, Area)> {
        let bar = self.text(Area::new(0, 0, 160, BAR));
        bar.iter()
            .flat_map(Text::words)
            .map(|(word, area)| (word.to_owned(), area))
            .collect()
    }

    /// The items of the menu that is pulled down: bold lines, one under another from the bar.
    pub fn menu_items(&self) -> Vec<Text> {
        let mut items: Vec<Text> = Vec::new();
        for text in self.text(Area::new(0, BAR - 2, 160, 160)) {
            let follows = match items.last() {
                None => text.area.top <= BAR + 1 && text.text.len() > 1,
                Some(last) => {
                    text.area.left.abs_diff(last.area.left) <= 1
                        && (last.area.bottom..last.area.bottom + LINE).contains(&text.area.top)
                }
            };
            if follows && text.font == Font::Bold {
                items.push(text);
            }
        }
        items
    }

    /// Whether a word is printed on a dark ground, as the title of the open menu is.
    pub fn is_highlighted(&self, word: Area) -> bool {
        self.is_dark(word.left, word.top)
    }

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

    /// Whether a label has a button's frame round it.
    pub fn is_button(&self, label: &Text) -> bool {
        let Area {
            left,
            top,
            right,
            bottom,
        } = label.area;
        let middle = top + LINE / 2;
        let paper = self.colour(left, top);
        // On a high-density screen the frame is one device pixel thick.
        let scale = self.frame.scale;
        let inked = |x: usize, y: usize| {
            (0..scale * scale).any(|i| {
                self.frame
                    .pixel(x * scale + i % scale, y * scale + i / scale)
                    != paper
            })
        };
        let rule = |y| y < 160 && (left..right).all(|x| inked(x, y));
        let post = |x| (middle - 3..=middle + 3).all(|y| inked(x, y));
        !label.inverted
            && (1..=3).any(|gap| top >= gap && rule(top - gap))
            && (0..3).any(|gap| rule(bottom + gap))
            && (left.saturating_sub(24)..left).any(post)
            && (right..(right + 24).min(160)).any(post)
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

pub(super) fn join(texts: &[Text], separator: &str) -> String {
    texts
        .iter()
        .map(|text| text.text.as_str())
        .collect::<Vec<_>>()
        .join(separator)
}
