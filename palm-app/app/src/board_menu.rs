//! The Board menu, which the main screen and Starmaze share.

use crate::session::Session;
use crate::{Next, ids};
use puzzles::Board;
use puzzles::save::Setting;

/// If `id` is an item of the menu, makes its game the one in play and returns that game's screen.
pub fn choose(session: &mut Session, id: u16) -> Option<Next> {
    if id == ids::PICKER_ITEM {
        return Some(Next::Picker);
    }
    let starmaze = id == ids::STARMAZE_ITEM;
    if !starmaze {
        let index = id.checked_sub(ids::FIRST_BOARD_ITEM)?.try_into().ok()?;
        let board = Board::from_index(index)?;
        // With one visit to each saving, a reset between its two writes loses no board's puzzle.
        session.flush();
        session.save.visit(board);
    }
    session.save.set(Setting::InStarmaze, starmaze);
    session.changed();
    Some(if starmaze {
        Next::Starmaze
    } else {
        Next::Lights
    })
}
