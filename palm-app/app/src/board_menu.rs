//! The Board menu, which the main screen and Starmaze share.

use crate::session::Session;
use crate::{Next, ids};
use puzzles::Field;
use puzzles::save::Setting;

/// If `id` is an item of the menu, makes its game the one in play and returns that game's screen.
pub fn choose(session: &mut Session, id: u16) -> Option<Next> {
    if id == ids::PICKER_ITEM {
        return Some(Next::Picker);
    }
    if id == ids::FIRST_BOARD_ITEM + Field::CUSTOM as u16 {
        return Some(Next::Custom);
    }
    let starmaze = id == ids::STARMAZE_ITEM;
    // Starmaze needs a grid's memory, so any grid gives way to the board that was before it.
    let index = match starmaze {
        true => session.save.game.board().index().into(),
        false => id.wrapping_sub(ids::FIRST_BOARD_ITEM),
    };
    if index >= Field::COUNT.into() {
        return None;
    }
    // With one visit to each saving, a reset between its two writes loses no board's puzzle.
    session.flush();
    session.save.visit_index(index as u8);
    session.save.set(Setting::InStarmaze, starmaze);
    session.changed();
    Some(if starmaze {
        Next::Starmaze
    } else {
        Next::Lights
    })
}
