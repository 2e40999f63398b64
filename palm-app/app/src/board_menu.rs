//! The Board menu, which the main screen and Starmaze share.

use crate::session::Session;
use crate::{Next, ids};
use puzzles::Board;
use puzzles::save::Setting;

/// If `id` is an item of the menu, makes its game the one in play and returns that game's screen.
pub fn choose(session: &mut Session, id: u16) -> Option<Next> {
    let starmaze = id == ids::STARMAZE_ITEM;
    if !starmaze {
        let index = id.checked_sub(ids::FIRST_BOARD_ITEM)?.try_into().ok()?;
        session.save.choose_board(Board::from_index(index)?);
    }
    session.save.set(Setting::InStarmaze, starmaze);
    session.changed();
    Some(if starmaze {
        Next::Starmaze
    } else {
        Next::Lights
    })
}
