//! The system's furniture: dialogs, menus, titles and buttons, known by their frames.

use device::Font;

use super::text::{Area, LINE, Text};
use super::view::Screen;

/// The rows that a title or a menu bar takes.
pub(super) const BAR: usize = 15;

/// The row from which a dialog has its buttons.
const FOOT: usize = 135;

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

    /// Whether a label has a button's frame round it.
    pub fn is_button(&self, label: &Text) -> bool {
        let Area {
            left,
            top,
            right,
            bottom,
        } = label.area;
        // A dialog's buttons are along its foot. What is framed above them is Select's boxes.
        if top < FOOT && self.dialog().is_some() {
            return false;
        }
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
}

pub(super) fn join(texts: &[Text], separator: &str) -> String {
    texts
        .iter()
        .map(|text| text.text.as_str())
        .collect::<Vec<_>>()
        .join(separator)
}
