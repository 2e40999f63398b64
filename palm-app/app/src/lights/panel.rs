//! The words around the lights: the heading, the three numbers, the Hint or P/E button and the
//! status line.

use super::status;
use crate::ids;
use crate::line::Line;
use palmos::draw::{self, Align, Font, LINE};
use palmos::form::Form;
use puzzles::game::{Game, Mode, Phase, Status};

const LEFT: i16 = 123;
const WIDTH: i16 = 37;
/// The width of every bold digit.
const DIGIT: i16 = 6;

/// What a field may hold besides a number.
const EDITING: u16 = 0xFFFD;
const HIDDEN: u16 = 0xFFFE;
const UNKNOWN: u16 = 0xFFFF;

// Choosing between these by arithmetic takes fewer bytes than by branches.
const _: () = assert!(ids::PLAY_EDIT_BUTTON == ids::HINT_BUTTON + 1);
const _: () = assert!(ids::PUZZLE_HEADING + Mode::Random as u8 == ids::RANDOM_HEADING);
const _: () = assert!(ids::PUZZLE_HEADING + Mode::Edit as u8 == ids::EDIT_HEADING);

/// What the panel shows, so that only a change is drawn.
pub struct Panel {
    /// Which of the messages follows the board's title.
    heading: u8,
    values: [u16; 3],
    status: Status,
}

impl Panel {
    /// A panel that has yet to be drawn.
    pub const BLANK: Panel = Panel {
        heading: u8::MAX,
        values: [UNKNOWN; 3],
        status: status::UNKNOWN,
    };

    /// Makes the panel show this game.
    pub fn show(&mut self, form: &Form, game: &Game) {
        let mode = game.mode();
        let word = ids::PUZZLE_HEADING + mode as u8;
        let (level, label) = (game.level().map_or(HIDDEN, u16::from), &b"Level"[..]);
        #[cfg(feature = "family")]
        let (word, level, label) = match game.day() {
            Some(day) => (ids::DAILY_HEADING, game.streak().on(day), &b"Streak"[..]),
            None if game.has_guest() => (ids::SHARED_HEADING, level, label),
            None => (word, level, label),
        };
        let is_fresh = self.heading != word;
        if is_fresh {
            // Level and Streak share a place.
            if cfg!(feature = "family") {
                self.values[2] = UNKNOWN;
            }
            self.heading = word;
            let mut line = Line::default();
            line.text(game.field().title());
            line.listed(ids::MESSAGES, word, 0);
            heading(line.bytes());
            #[cfg(feature = "family")]
            trigger(150 - draw::width(line.bytes()), 1);
            let editing = u16::from(mode == Mode::Edit);
            form.hide(ids::PLAY_EDIT_BUTTON - editing);
            form.show(ids::HINT_BUTTON + editing);
        }
        let moves = if game.phase() == Phase::Editing {
            EDITING
        } else {
            game.moves().unwrap_or(HIDDEN)
        };
        field(&mut self.values[0], moves, b"Moves", 19);
        field(
            &mut self.values[1],
            game.minimum().map_or(HIDDEN, u16::from),
            b"Min",
            47,
        );
        #[cfg(feature = "family")]
        let is_new = level != self.values[2] && game.level().is_some();
        field(&mut self.values[2], level, label, 75);
        #[cfg(feature = "family")]
        if is_new {
            trigger(LEFT + 3, 75 + LINE);
        }
        #[cfg(feature = "family")]
        if is_fresh && game.field().puzzle_count() == 0 {
            caption(game.field());
        }
        status::show(&mut self.status, game);
    }
}

/// Says which grid it is, if it is one, in the place that a ladder has for Level.
#[cfg(feature = "family")]
#[inline(never)]
pub fn caption(field: &puzzles::Field) {
    let Some([width, height, colours, tap]) = field.grid().map(|grid| grid.choices()) else {
        return;
    };
    let mut size = Line::default();
    size.number(width.into()).text(b"x").number(height.into());
    line(size.bytes(), Font::Bold, 75);
    let name = |word, y| {
        let mut text = Line::default();
        line(
            text.listed(ids::CUSTOM_WORDS, word, 0).bytes(),
            Font::Standard,
            y,
        );
    };
    name(ids::PLUS_WORD + tap, 75 + LINE);
    if colours == 3 {
        name(ids::THREE_COLOUR_WORD, 75 + 2 * LINE);
    }
}

/// Draws a pop-up trigger's arrow in a line of text.
#[cfg(feature = "family")]
fn trigger(x: i16, y: i16) {
    palmos::resource::draw_bitmap(ids::TRIGGER_BITMAP, x, y + 4);
}

fn field(shown: &mut u16, value: u16, label: &[u8], y: i16) {
    if *shown == value {
        return;
    }
    if value == HIDDEN {
        draw::erase(LEFT, y, WIDTH, 2 * LINE);
    } else {
        if *shown >= HIDDEN {
            line(label, Font::Standard, y);
        }
        let mut number = Line::default();
        let text = match value {
            EDITING => b"-Edit-",
            _ => number.number(value).bytes(),
        };
        // A count that gains no digit covers the last, and erasing its margins takes a millisecond.
        let counts_on = value == shown.wrapping_add(1) && !value.is_multiple_of(10);
        let width = if cfg!(feature = "family") && counts_on {
            DIGIT * text.len() as i16
        } else {
            WIDTH
        };
        let left = LEFT + ((WIDTH + 1 - width) >> 1);
        draw::field(text, Font::Bold, Align::Centre, left, y + LINE, width);
    }
    *shown = value;
}

/// Draws one line of the panel.
pub fn line(text: &[u8], font: Font, y: i16) {
    draw::field(text, font, Align::Centre, LEFT, y, WIDTH);
}

/// Draws the text at the right of the title bar.
pub fn heading(text: &[u8]) {
    draw::field(text, Font::Standard, Align::Right, 72, 1, 88);
}

/// Draws the bar that spins in the lower left corner, at some turn, or erases it.
pub fn spinner(turn: Option<u16>) {
    // Classic alone deals in half a millisecond, which no screen could show.
    if cfg!(not(feature = "family")) {
        return;
    }
    let at = usize::from(turn.map_or(4, |turn| turn & 3));
    draw::field(
        &b"|/-\\ "[at..=at],
        Font::Standard,
        Align::Centre,
        0,
        150,
        9,
    );
}
