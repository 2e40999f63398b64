//! The words on the screen, for a front end to read aloud.

use palm_db::ui::Object;

use super::{Form, Ui};
use crate::font::decode;
use crate::{Builtin, Rect};

impl Ui {
    /// Notes that this text, which may be none, has taken the place of whatever was in `area`.
    pub fn note_text(&mut self, area: Rect, text: Vec<u8>) {
        let window = self.draw_window;
        if let Some(form) = self.forms.iter_mut().find(|form| form.handle == window) {
            form.written.retain(|(old, _)| old.meet(area).is_empty());
            if !text.is_empty() {
                form.written.push((area, text));
            }
        }
    }

    fn front(&self) -> Option<&Form> {
        self.forms.iter().rfind(|form| form.visible)
    }
}

impl Builtin {
    /// The text that the app has drawn within `area` of the form in front, in reading order.
    pub fn text_within(&self, area: Rect) -> String {
        let written = self.ui.front().into_iter().flat_map(|form| &form.written);
        let mut within: Vec<_> = written.filter(|(at, _)| at.meet(area) == *at).collect();
        within.sort_by_key(|(at, _)| (at.top, at.left));
        joined(within.into_iter().map(|(_, text)| decode(text)))
    }

    /// The title, the text and the buttons of the dialog in front, if there is one.
    pub fn dialog_text(&self) -> Option<String> {
        let form = self.ui.front().filter(|form| form.resource.modal)?;
        let (mut words, mut buttons) = (Vec::new(), Vec::new());
        for object in &form.resource.objects {
            match object {
                Object::Title(title) => words.insert(0, format!("{title}:")),
                Object::Label { usable, text, .. } if *usable => words.push(text.clone()),
                Object::Control(control) if control.usable => buttons.push(control.text.clone()),
                _ => {}
            }
        }
        let message = self.ui.dialogs.last().into_iter();
        words.extend(message.flat_map(|dialog| &dialog.lines).map(|l| decode(l)));
        words.push(self.text_within(form.bounds()));
        Some(joined(words.into_iter().chain(buttons)))
    }
}

/// With one space between any two words.
fn joined(parts: impl Iterator<Item = String>) -> String {
    let all = parts.collect::<Vec<_>>().join(" ");
    all.split_whitespace().collect::<Vec<_>>().join(" ")
}
