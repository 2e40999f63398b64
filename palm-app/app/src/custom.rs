//! The screen on which the player chooses Custom's size, colours and tap.

use crate::lights::status;
use crate::line::Line;
use crate::picker::emblem;
use crate::session::{Input, Session, Stops};
use crate::{Next, ids};
use palmos::draw::{self, Align, Font, LINE};
use palmos::event::Key;
use palmos::form::Form;
use palmos::system;
use puzzles::Field;
use puzzles::custom::Grid;
use puzzles::save::Setting;

/// For each of [`Grid::choices`], a row of boxes: its first value, their count and their width.
static ROWS: [[u8; 3]; 4] = [[3, 8, 15], [3, 8, 15], [2, 2, 15], [0, 4, 30]];
const TAP_ROW: u8 = 3;
const _: () = assert!(Field::SHORTEST_SIDE == 3 && Grid::LONGEST_SIDE == 10);

/// The first box's top left corner, and how far it is to the next row.
const LEFT: i16 = 39;
const TOP: i16 = 22;
const PITCH: i16 = 19;
/// The top of the board's picture.
const PICTURE: i16 = 101;

/// Shows the choices, as Custom has them, until they are confirmed or cancelled.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let form = Form::open(ids::CUSTOM_FORM);
    let Some(mut field) = session.save.field(Field::CUSTOM) else {
        return Next::game(session);
    };
    let mut choices = field.grid().map_or([0; 4], Grid::choices);
    let seed = system::ticks() | 1;
    let (mut row, mut stops, mut shown) = (0_u8, Stops(None), [u8::MAX; 4]);
    loop {
        field.choose(&choices, seed);
        if shown != choices {
            for row in 0..ROWS.len() as u8 {
                show_row(row, choices[usize::from(row)], shown[usize::from(row)]);
            }
            show_board(session, &field);
            shown = choices;
        }
        let ringed = session.steering && stops.0.is_none();
        toggle_ring(ringed, row);
        let input = stops.next(session, &form, &[ids::OK_BUTTON, ids::CANCEL_BUTTON], false);
        toggle_ring(ringed, row);
        let mut step = 0;
        match input {
            Input::Pen => {
                let (x, y) = session.pen();
                let at = (y - TOP + 3) as u16 / PITCH as u16;
                if let Some(&[first, count, width]) = ROWS.get(usize::from(at)) {
                    let place = (x - LEFT) as u16 / u16::from(width.max(1));
                    if place < count.into() {
                        choices[usize::from(at)] = first + place as u8;
                    }
                }
            }
            // The first key only shows the ring.
            Input::Key(_) if !ringed => session.steering = true,
            Input::Key(Key::Up) => step = -1,
            Input::Key(Key::Down) => step = 1,
            // A dial has no left or right, so its push goes round the row.
            Input::Key(key) => {
                let at = usize::from(row) % ROWS.len();
                let ([first, count, _], step) = (ROWS[at], if key == Key::Left { -1 } else { 1 });
                choices[at] = first + crate::session::round(choices[at] - first, step, count);
            }
            Input::Command(ids::OK_BUTTON) => {
                // With one visit to each saving, a reset between its writes loses no puzzle.
                session.flush();
                session.save.customise(&field);
                session.save.set(Setting::InStarmaze, false);
                session.changed();
                return Next::Lights;
            }
            Input::Command(_) => return Next::game(session),
            Input::Stop => return Next::Leave,
            Input::Redraw | Input::Idle => shown = [u8::MAX; 4],
            Input::Off(..0) => row = TAP_ROW,
            Input::Off(_) => row = 0,
        }
        match row.wrapping_add_signed(step) {
            next @ ..=TAP_ROW => row = next,
            _ => stops.0 = Some(0),
        }
    }
}

/// Inverts a row's label, if that is `wanted` at all.
#[inline(never)]
fn toggle_ring(wanted: bool, row: u8) {
    if wanted {
        draw::invert(0, TOP + PITCH * i16::from(row), LEFT - 3, LINE);
    }
}

/// Draws the boxes of a row that differ, now that one value is `chosen` and not that `shown`.
#[inline(never)]
fn show_row(row: u8, chosen: u8, shown: u8) {
    let [first, count, width] = ROWS[usize::from(row) % ROWS.len()];
    let (mut x, y, width) = (LEFT, TOP + PITCH * i16::from(row), i16::from(width) - 1);
    if shown == u8::MAX {
        say(
            ids::CUSTOM_WORDS,
            ids::FIRST_ROW_WORD + row,
            Align::Right,
            0,
            y,
            LEFT - 3,
        );
    }
    for value in first..first + count {
        if shown == u8::MAX || (value == chosen) != (value == shown) {
            let mut text = Line::default();
            match row {
                TAP_ROW => text.listed(ids::CUSTOM_WORDS, ids::PLUS_WORD + value, 0),
                _ => text.number(value.into()),
            };
            draw::frame(x, y, width, LINE, false);
            draw::field(text.bytes(), Font::Standard, Align::Centre, x, y, width);
            if value == chosen {
                draw::invert(x, y, width, LINE);
            }
        }
        x += width + 1;
    }
}

/// Draws the board that the choices make, and its rule.
fn show_board(session: &Session, field: &Field) {
    emblem::draw(field, session.format(), 2, PICTURE);
    say(
        ids::RULES,
        status::rule(field),
        Align::Centre,
        29,
        PICTURE + 7,
        131,
    );
}

#[inline(never)]
fn say(list: u16, index: u8, align: Align, x: i16, y: i16, width: i16) {
    let mut line = Line::default();
    draw::field(
        line.listed(list, index, 0).bytes(),
        Font::Standard,
        align,
        x,
        y,
        width,
    );
}
