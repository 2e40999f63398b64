//! The line beneath the lights.

use crate::ids;
use crate::line::Line;
use palmos::draw::{self, Align, Font};
use palmos::resource;
use puzzles::Field;
use puzzles::game::{Game, Status, Topic};

const TOP: i16 = 149;
const WIDTH: i16 = 134;

/// What a line that has yet to be drawn shows. No game has this status.
pub const UNKNOWN: Status = Status {
    topic: Topic::Welcome,
    number: 1,
};

const _: () = assert!(ids::WELCOME_STATUS == Topic::Welcome as u8);
const _: () = assert!(ids::UNSOLVABLE_STATUS == Topic::Unsolvable as u8);
#[cfg(feature = "family")]
const _: () = assert!(ids::TOMORROW_STATUS == Topic::Tomorrow as u8);

/// Makes the line show this game's status, unless that is what is `shown`.
#[inline(never)] // Its text is off the stack before the game is saved.
pub fn show(shown: &mut Status, game: &Game) {
    let status = game.status();
    if core::mem::replace(shown, status) == status {
        return;
    }
    let (list, index) = match status.topic {
        Topic::Rule => (ids::RULES, rule(game.field())),
        topic => (ids::STATUSES, topic as u8),
    };
    let mut line = Line::default();
    line.listed(list, index, status.number.into());
    draw::field(line.bytes(), Font::Standard, Align::Centre, 0, TOP, WIDTH);
    if status.topic == Topic::Perfect {
        resource::draw_bitmap(ids::STAR_BITMAP, 38, TOP + 1);
    }
}

/// Which of the rules says what a tap does here.
pub fn rule(field: &Field) -> u8 {
    #[cfg(feature = "family")]
    if let Some(grid) = field.grid().filter(|_| field.index() == Field::CUSTOM) {
        static RULES: [u8; 4] = [
            ids::CLASSIC_RULE,
            ids::DELUXE_X_RULE,
            ids::KNIGHT_RULE,
            ids::ODD_RULE,
        ];
        return RULES[usize::from(grid.kind().index()) & 3];
    }
    field.index()
}
