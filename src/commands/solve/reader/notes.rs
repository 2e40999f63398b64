//! What the reader has guessed or passed over. A guess that it makes again is said only once.

use std::fmt::{Arguments, Write};
use std::panic::Location;

/// How many different notes of one sort are given before the rest are only counted.
const MOST_ALIKE: usize = 20;

#[derive(Default)]
pub struct Notes {
    pub fresh: Vec<String>,
    sorts: Vec<Sort>,
    text: String,
}

/// The notes that one place in the code has made.
struct Sort {
    place: &'static Location<'static>,
    said: Vec<String>,
    /// The last line that had one said.
    line: usize,
    unsaid: usize,
}

impl Notes {
    #[track_caller]
    pub fn add(&mut self, line: usize, note: Arguments) {
        let place = Location::caller();
        let known = self.sorts.iter().position(|sort| sort.place == place);
        let index = known.unwrap_or_else(|| {
            self.sorts.push(Sort {
                place,
                said: Vec::new(),
                line,
                unsaid: 0,
            });
            self.sorts.len() - 1
        });
        let sort = &mut self.sorts[index];
        self.text.clear();
        _ = self.text.write_fmt(note);
        if sort.said.contains(&self.text) {
            return;
        }
        if sort.said.len() == MOST_ALIKE {
            sort.unsaid += 1;
            return;
        }
        sort.line = line;
        sort.said.push(self.text.clone());
        self.fresh.push(format!("line {line}: {}", self.text));
    }

    pub fn finish(&mut self) {
        for Sort { line, unsaid, .. } in self.sorts.drain(..).filter(|sort| sort.unsaid > 0) {
            self.fresh
                .push(format!("{unsaid} more like the note on line {line}"));
        }
    }
}

/// Enough of some text to know it by.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None => format!("'{text}'"),
    }
}
