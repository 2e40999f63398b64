//! What `show` reports.

use std::fmt;

/// One thing that can be read off the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The board, as `...../...../#.#.#/...../.....`.
    Lights,
    /// Solve's overlay, in the same form.
    Marks,
    /// The count of moves, or `-Edit-`.
    Moves,
    /// The fewest moves that solve the puzzle.
    Minimum,
    /// The puzzle's number.
    Level,
    /// An open dialog's text, without its title and buttons.
    Dialog,
    /// Starmaze's pattern number.
    Pattern,
    /// The board's title, as `Deluxe X`.
    Board,
    /// `Puzzle`, `Random`, `Edit`, `Daily` or `Shared`.
    Mode,
    /// The row and column of the key cursor, as `3 1`, or what it is on, as `Restart`.
    Cursor,
    /// The trace viewer's place, as `2 of 7`.
    Step,
    /// `yes` or `no`, in the trace viewer.
    Solved,
    /// The title of the form or dialog in front.
    Title,
    /// The labels of its buttons, as `OK, Cancel`.
    Buttons,
    /// The highlighted number in a Select dialog, or the highlighted game in the picker.
    Choice,
    /// The items of the open menu.
    Menu,
    /// The colour of Starmaze's dragons: `white` or `grey`.
    Dragons,
    /// The patterns that are ringed on Starmaze's map, in ascending order.
    Rings,
    /// Starmaze's line of status, the words on its map, its page of Comments, the picker's page,
    /// what Select Puzzle says beneath its boxes, or the code that is being entered.
    Text,
    /// The line beneath the lights.
    Status,
    /// The Cube's top, left and right faces, as `up, front, right`; or `flat`, or `turning`.
    View,
    /// The Cube's lights that the pen or the cursor would flip, in the same form as the board.
    Outlined,
    /// The puzzle's code in the Share dialog, without its spaces.
    Code,
    /// The run of daily puzzles, beside the day's or in the picker.
    Streak,
}

impl Field {
    /// In the order that `show` prints them.
    pub(crate) const ALL: [Self; 24] = [
        Self::Lights,
        Self::Marks,
        Self::Moves,
        Self::Minimum,
        Self::Level,
        Self::Dialog,
        Self::Pattern,
        Self::Board,
        Self::Mode,
        Self::Cursor,
        Self::Step,
        Self::Solved,
        Self::Title,
        Self::Buttons,
        Self::Choice,
        Self::Menu,
        Self::Dragons,
        Self::Rings,
        Self::Text,
        Self::Status,
        Self::View,
        Self::Outlined,
        Self::Code,
        Self::Streak,
    ];

    /// The fields up to this one are printed even when they are null.
    const LAST_FIXED: Self = Self::Dialog;
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Everything read off one picture of the screen. It prints as a line of JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown([Option<String>; Field::ALL.len()]);

impl Shown {
    /// The field's text, unless it is not on the screen.
    pub fn get(&self, field: Field) -> Option<&str> {
        self.0[field as usize].as_deref()
    }

    pub(crate) fn set(&mut self, field: Field, value: impl Into<String>) {
        self.0[field as usize] = Some(value.into());
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let members: Vec<String> = Field::ALL
            .into_iter()
            .filter(|&field| {
                field as usize <= Field::LAST_FIXED as usize || self.get(field).is_some()
            })
            .map(|field| format!("\"{field}\": {}", json(self.get(field))))
            .collect();
        write!(f, "{{{}}}", members.join(", "))
    }
}

/// A value as `show` prints it. Only printable characters are ever read off the screen, and among
/// those Rust escapes just what JSON does: the quote and the backslash.
pub(crate) fn json(value: Option<&str>) -> String {
    value.map_or_else(|| "null".to_owned(), |text| format!("{text:?}"))
}
