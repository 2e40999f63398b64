//! The map: all 512 patterns, laid out as [`Place`] describes.

use super::picture::{CROSS, Picture, SMALL};
use crate::ids;
use crate::lights::panel::heading;
use crate::line::Line;
use crate::session::{Input, Session, Stops};
use palmos::draw::{self, Align, Font};
use palmos::event::Key;
use palmos::form::Form;
use palmos::memory::Chunk;
use puzzles::starmaze::{Canvas, Distances, Maze, Place, Walk, number};

const MAZE: Maze = Maze::NINE;

const TOP: i16 = 17;
/// The room that each place has.
const WIDTH: u8 = 5;
const HEIGHT: u8 = 6;

static UNVISITED: [u8; 7] = [0, 0, 0, 0x10, 0, 0, 0];
static VISITED: [u8; 7] = [0, 0, 0x38, 0x38, 0x38, 0, 0];
static HERE: [u8; 7] = [0, 0x7C, 0x7C, 0x7C, 0x7C, 0x7C, 0];
/// Stamped over one of the first two, so an exit still shows whether it has been visited.
static RING: [u8; 7] = [0, 0x38, 0x44, 0x44, 0x44, 0x38, 0];

/// Shows the map until it is closed; `None` if there is no room.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Option<()> {
    let mut chart = Picture::new(1, WIDTH * Place::COLUMNS, HEIGHT * Place::ROWS)?;
    let mut small = Picture::new(session.format().scale, SMALL, SMALL)?;
    let mut distances = Chunk::new(|| Distances::EMPTY)?;
    let form = Form::open(ids::MAP_FORM);
    let (mut way, mut stale) = (false, true);
    let (mut chosen, mut stops) = (None, Stops(None));
    loop {
        let walk = &session.save.walk;
        let distances = if way { Some(distances.search()) } else { None };
        if core::mem::take(&mut stale) {
            let here = paint(&mut chart.canvas(), walk, distances);
            chosen = chosen.or(Some(here));
        }
        let Place {
            mut column,
            mut row,
        } = chosen?;
        chart.bitmap.draw(0, TOP);
        describe(&mut small, Place { column, row }, walk, distances);

        // Each column is a ring, with the buttons between its foot and its head.
        let is_end = |row, step: i8| row == if step < 0 { 0 } else { Place::ROWS - 1 };
        match stops.next(session, &form, &[ids::WAY_BUTTON, ids::DONE_BUTTON], false) {
            Ok(Input::Pen) => {
                let (x, y) = session.pen();
                if let Ok(y @ 0..96) = u8::try_from(y - TOP) {
                    (column, row) = (x as u8 / WIDTH, y / HEIGHT);
                }
            }
            Ok(Input::Key(key)) => {
                session.steering = true;
                let step = if matches!(key, Key::Up | Key::Left) {
                    -1
                } else {
                    1
                };
                match key {
                    Key::Select => return Some(()),
                    Key::Left | Key::Right => column = column.wrapping_add_signed(step),
                    _ if is_end(row, step) => stops.0 = Some((step < 0).into()),
                    _ => row = row.wrapping_add_signed(step),
                }
            }
            Ok(Input::Command(ids::WAY_BUTTON)) => {
                (way, stale) = (!way, true);
                session.save.walk.note_help();
                session.changed();
            }
            Ok(Input::Command(_) | Input::Stop) => return Some(()),
            Ok(Input::Redraw | Input::Idle) => stale = true,
            Err(step) if is_end(row, step) => {
                row = row.wrapping_add_signed(step);
                // A wheel has no other way to the next column.
                if session.is_wheel() {
                    column = column.wrapping_add_signed(step);
                }
            }
            Err(_) => {}
        }
        chosen = Some(Place {
            column: column % Place::COLUMNS,
            row: row % Place::ROWS,
        });
    }
}

#[inline(never)]
fn middle(place: Place) -> [i16; 2] {
    [
        (WIDTH * place.column + 2).into(),
        (HEIGHT * place.row + 3).into(),
    ]
}

/// Paints every place, and then the player's exits or, given `distances`, a shortest way.
/// Returns the player's place.
#[inline(never)]
fn paint(canvas: &mut Canvas, walk: &Walk, distances: Option<&Distances>) -> Place {
    canvas.clear();
    let (mut pattern, mut here, mut count) = (walk.pattern(), Place::START, 0);
    for row in 0..Place::ROWS {
        for column in 0..Place::COLUMNS {
            let place = Place { column, row };
            let other = place.pattern();
            let mut glyph = &UNVISITED;
            if walk.visited(other) {
                (glyph, count) = (&VISITED, count + 1);
            }
            if other == pattern {
                (glyph, here) = (&HERE, place);
            } else if other == MAZE.finish() {
                glyph = &CROSS;
            }
            canvas.stamp(middle(place), glyph, 1);
        }
    }

    heading(
        Line::default()
            .number(count)
            .text(b" of 512 visited")
            .bytes(),
    );

    if let Some(distances) = distances {
        let mut place = here;
        while let Some(cell) = distances.next_move(pattern) {
            place = passage(canvas, place, cell);
            pattern = place.pattern();
        }
    } else {
        for cell in 0..MAZE.cells() {
            if pattern & 1 == 1 {
                passage(canvas, here, cell);
            }
            pattern >>= 1;
        }
    }
    here
}

/// Draws a line along a passage and a ring at its end, and returns that end.
#[inline(never)]
fn passage(canvas: &mut Canvas, from: Place, cell: u8) -> Place {
    let to = from.across(cell);
    canvas.stamp(middle(to), &RING, 1);
    canvas.line(middle(from), middle(to));
    to
}

/// Frames the chosen place, and shows its pattern beneath the map.
#[inline(never)]
fn describe(small: &mut Picture, place: Place, walk: &Walk, distances: Option<&Distances>) {
    let [x, y] = middle(place);
    draw::invert(x - 3, TOP + y - 3, 7, 7);
    draw::invert(x - 2, TOP + y - 2, 5, 5);

    let (pattern, here) = (place.pattern(), walk.pattern());
    small.draw_small(pattern, pattern, 2, 116);

    let mut line = Line::default();
    line.number(number(pattern)).text(match pattern {
        0 => b", the Pit",
        _ if pattern == MAZE.start() => b", the start",
        _ if pattern == MAZE.finish() => b", the finish",
        _ if pattern == MAZE.womb() => b", the Womb",
        _ => b"",
    });
    draw::field(line.bytes(), Font::Bold, Align::Centre, 48, 119, 112);

    line = Line::default();
    if let Some(distances) = distances {
        match distances.to_finish(pattern) {
            Some(moves) => line.number(moves.into()).text(b" from the finish"),
            None => line.text(b"No way out"),
        };
    } else if pattern == here {
        line.text(b"You are here");
    } else {
        line.text(if walk.visited(pattern) {
            b"Visited"
        } else {
            b"Not visited"
        });
        if (0..MAZE.cells()).any(|cell| MAZE.tap(here, cell) == Some(pattern)) {
            line.text(b"; an exit");
        }
    }
    draw::field(line.bytes(), Font::Standard, Align::Centre, 48, 131, 112);
}
