//! Reads the screen as a player does: from its pixels, and nothing else.
//!
//! That is what lets one scenario judge both emulators, and what makes it a test of the drawing
//! as well as of the rules.

mod board;
mod cube;
mod custom;
mod front;
mod grid;
mod layout;
mod learn;
mod picker;
mod share;
mod shown;
mod starmaze;
mod status;
mod text;
mod view;
mod window;

use anyhow::{Result, bail};

pub(crate) use board::title_of;
pub(crate) use cube::{Held, Stroke};
pub(crate) use custom::TITLE as CUSTOM_TITLE;
pub(crate) use grid::TAPS;
pub(crate) use picker::TITLE as PICKER_TITLE;
pub(crate) use share::TITLE as SHARE_TITLE;
pub(crate) use shown::json;
pub use shown::{Field, Shown};
pub(crate) use text::{Area, Text};
pub(crate) use view::{Fonts, Screen};

impl Screen<'_> {
    /// Every field of `show`.
    pub fn read(&self) -> Shown {
        let mut shown = Shown::default();
        if self.has_menu_bar() {
            shown.set(Field::Menu, window::join(&self.menu_items(), ", "));
            return shown;
        }
        self.read_front(&mut shown);
        let screens = [picker::read, custom::read, share::read, learn::read];
        if screens.iter().any(|read| read(self, &mut shown)) {
            return shown;
        }
        if !board::read(self, &mut shown) {
            starmaze::read(self, &mut shown);
        }
        status::read(self, &mut shown);
        shown
    }

    /// The pixel to tap for a row and column of the `lights` field, both from 1.
    pub fn light(&self, row: u16, column: u16) -> Result<(u16, u16)> {
        if let Some(field) = board::grid_on(self) {
            return grid::light(&field, row, column);
        }
        if let Some(board) = board::on(self) {
            return board::light(self, board, row, column);
        }
        match learn::light(self, row, column).or_else(|| starmaze::cell(self, row, column)) {
            Some(point) => Ok(point),
            None => bail!("the screen has no light in row {row}, column {column}"),
        }
    }

    /// How the Cube is held, if it is in front and at rest.
    pub fn held(&self) -> Option<Held> {
        let board = board::on(self).filter(|_| self.dialog().is_none() && !self.has_menu_bar())?;
        board::held(self, board)
    }

    /// Whether the Cube is part of the way through a turn.
    pub fn is_turning(&self) -> bool {
        self.dialog().is_none() && board::on(self).is_some_and(|it| board::is_turning(self, it))
    }

    /// The row and column of the first light that is marked.
    pub fn first_mark(&self) -> Option<(u16, u16)> {
        let shown = self.read();
        let mut rows = shown.get(Field::Marks)?.split('/').zip(1..);
        let (row, column) =
            rows.find_map(|(cells, row)| Some((row, cells.find(['#', '1', '2'])?)))?;
        Some((row, column as u16 + 1))
    }
}
