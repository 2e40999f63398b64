//! The map: all 512 patterns, laid out as [`Place`] describes.

use super::inks::{BLACK, EXIT, PAPER, TRAIL, UNVISITED};
use super::picture::Picture;
use super::shape::Small;
use crate::ids;
use crate::lights::panel::heading;
use crate::line::Line;
use crate::session::{Input, Session, Stops};
use palmos::draw::{self, Align, Font};
use palmos::event::Key;
use palmos::form::Form;
use puzzles::starmaze::{Distances, Maze, Place, Walk, number};

const MAZE: Maze = Maze::NINE;

const TOP: i16 = 17;
/// The room that each place has.
const WIDTH: u8 = 5;
const HEIGHT: u8 = 6;
const CHART: [u8; 2] = [WIDTH * Place::COLUMNS, HEIGHT * Place::ROWS];

/// Shows the map until it is closed; `None` if there is no room.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Option<()> {
    let mut small = Small::new(session.format(), Small::SIDE);
    let small = small.as_mut()?; // Taking it out would copy it.
    let mut chart = Picture::new(session.format(), CHART[0], CHART[1] + 1)?;
    let form = Form::open(ids::MAP_FORM);
    let (mut way, mut stale, mut stops) = (false, true, Stops(None));
    let mut chosen = Place::of(session.save.walk.pattern());
    loop {
        let walk = &session.save.walk;
        if core::mem::take(&mut stale) {
            paint(&mut chart, walk, way);
        }
        let at = middle(&chart, chosen);
        chart.ring(at, 3);
        chart.brush.draw(0, TOP);
        chart.ring(at, 3);
        describe(small, chosen.pattern(), walk, way);

        let Place {
            mut column,
            mut row,
        } = chosen;
        // Each column is a ring, with the buttons between its foot and its head.
        let is_end = |row, step: i8| row == if step < 0 { 0 } else { Place::ROWS - 1 };
        match stops.next(session, &form, &[ids::WAY_BUTTON, ids::DONE_BUTTON], false) {
            Input::Pen => {
                let (x, y) = session.pen();
                if let Ok(y @ 0..96) = u8::try_from(y - TOP) {
                    (column, row) = (x as u8 / WIDTH, y / HEIGHT);
                }
            }
            Input::Key(key) => {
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
            Input::Command(ids::WAY_BUTTON) => {
                (way, stale) = (!way, true);
                session.save.walk.note_help();
                session.changed();
            }
            Input::Command(_) | Input::Stop => return Some(()),
            Input::Redraw | Input::Idle => stale = true,
            Input::Off(step) if is_end(row, step as i8) => {
                let step = step as i8;
                row = row.wrapping_add_signed(step);
                // A wheel has no other way to the next column.
                if session.is_wheel() {
                    column = column.wrapping_add_signed(step);
                }
            }
            Input::Off(_) => {}
        }
        chosen = Place {
            column: column % Place::COLUMNS,
            row: row % Place::ROWS,
        };
    }
}

/// The first pixel of the coordinate in the middle of a place.
#[inline(never)]
fn middle(chart: &Picture, place: Place) -> [i16; 2] {
    [
        (i16::from(WIDTH) * i16::from(place.column) + 2) * chart.scale,
        (i16::from(HEIGHT) * i16::from(place.row) + 3) * chart.scale,
    ]
}

#[inline(never)]
fn spot(chart: &mut Picture, ink: u8, pattern: u32, radius: i16) {
    chart.dip(ink);
    chart.disc(middle(chart, Place::of(pattern)), radius);
}

/// Paints every place, the trail, and the player's exits or else a shortest `way`. It leaves the
/// brush swapping.
#[inline(never)]
fn paint(chart: &mut Picture, walk: &Walk, way: bool) {
    let (scale, pitch) = (chart.scale, i16::from(HEIGHT) * chart.scale);
    chart.dip(PAPER);
    chart.band(0, pitch);
    chart.dip(UNVISITED);
    for column in 0..Place::COLUMNS {
        let [x, y] = middle(chart, Place { column, row: 0 });
        chart.dot(x, y);
    }
    chart.repeat(pitch, (i16::from(CHART[1]) + 1) * scale, pitch);

    spot(chart, PAPER, MAZE.finish(), 0);
    chart.dip_to_swap(PAPER);
    chart.cross(middle(chart, Place::of(MAZE.finish())), 2);

    let here = walk.pattern();
    let mut pattern = here;
    for cell in walk.trail() {
        pattern = passage(chart, pattern, cell, TRAIL);
    }

    let mut count = 0;
    walk.each_visited(|visited| {
        spot(chart, BLACK, visited, 1);
        count += 1;
    });
    let mut line = Line::default();
    heading(line.listed(ids::MAP_WORDS, ids::COUNT_WORDS, count).bytes());

    // The rings come second, so that no arch crosses one.
    for turn in 0..2_u8 {
        let (mut from, mut cell) = (here, 0);
        while cell < MAZE.cells() {
            if way {
                let Some(next) = Distances::KNOWN.next_move(from) else {
                    break;
                };
                cell = next;
            }
            if let Some(to) = MAZE.tap(from, cell) {
                if turn != 0 {
                    spot(chart, EXIT, to, 2);
                    spot(chart, PAPER, to, 1);
                } else {
                    passage(chart, from, cell, EXIT);
                }
                if way {
                    from = to;
                }
            }
            cell += u8::from(!way);
        }
    }
    spot(chart, BLACK, here, 2);
    chart.dip_to_swap(PAPER);
}

/// Paints a passage as an arch, and returns its far end. An exit has an arrowhead on its crown,
/// and the trail is dotted.
///
/// All the passages from a place run along its row or its column. They stay apart because the
/// longer rise higher, and the cells take turns at the two sides.
#[inline(never)]
fn passage(chart: &mut Picture, from: u32, cell: u8, ink: u8) -> u32 {
    /// An arch is followed in this many parts.
    const PARTS: i16 = 128;
    let (to, scale, upright) = (from ^ MAZE.flips(cell), chart.scale, cell & 1 == 1);
    let [mut start, mut base] = middle(chart, Place::of(from));
    let [end_x, end_y] = middle(chart, Place::of(to));
    // One of the two differences is nothing.
    let (run, mut room) = (end_x - start + end_y - base, CHART[1]);
    if upright {
        (start, base, room) = (base, start, CHART[0]);
    }
    let length = run.abs();
    // Next door, an arch would hide the other neighbours, and there is no room for an arrowhead.
    if length < 7 * scale {
        return to;
    }
    let mut rise = 6 * scale + (length >> 3);
    if i16::from(room) * scale - base < rise + 3 || cell & 2 == 0 && base > rise + 2 {
        rise = -rise;
    }
    chart.dip(ink);
    let mut dot = |along: i16, aside: i16| {
        if upright {
            chart.dot(aside, along)
        } else {
            chart.dot(along, aside)
        }
    };

    // Steps are in 64ths of a part.
    let stride = (if ink == EXIT { 64 * PARTS } else { 200 * PARTS } as u16 / (length as u16 + 20))
        as i16
        * scale;
    let mut step = 0;
    while step < 64 * PARTS {
        let part = step >> 6;
        let height = (part * (PARTS - part)) >> 4;
        dot(
            start + ((i32::from(run) * i32::from(step)) >> 13) as i16,
            base + ((rise * height + 128) >> 8),
        );
        step += stride;
    }
    if ink == EXIT {
        let back = -run.signum();
        for depth in 0..2 * scale + 1 {
            for aside in -depth..depth + 1 {
                dot(
                    start + (run >> 1) + back * (depth - scale),
                    base + rise + aside,
                );
            }
        }
    }
    to
}

/// Shows a pattern beneath the map.
#[inline(never)]
fn describe(small: &mut Small, pattern: u32, walk: &Walk, way: bool) {
    small.draw(pattern, pattern, 2, 116);
    let name = match pattern {
        0 => ids::PIT_WORDS,
        _ if pattern == MAZE.start() => ids::START_WORDS,
        _ if pattern == MAZE.finish() => ids::FINISH_WORDS,
        _ if pattern == MAZE.womb() => ids::WOMB_WORDS,
        _ => ids::NUMBER_WORDS,
    };
    say(name, number(pattern), Font::Bold, 119);

    let here = walk.pattern();
    let (words, moves) = match Distances::KNOWN.to_finish(pattern) {
        Some(moves) if way => (ids::DISTANCE_WORDS, moves),
        None if way => (ids::NO_WAY_WORDS, 0),
        _ if pattern == here => (ids::HERE_WORDS, 0),
        _ => {
            let is_exit = (0..MAZE.cells()).any(|cell| MAZE.tap(here, cell) == Some(pattern));
            (
                ids::UNVISITED_WORDS + u8::from(walk.visited(pattern)) + 2 * u8::from(is_exit),
                0,
            )
        }
    };
    say(words, moves.into(), Font::Standard, 131);
}

#[inline(never)]
fn say(words: u8, number: u16, font: Font, y: i16) {
    let mut line = Line::default();
    line.listed(ids::MAP_WORDS, words, number);
    draw::field(line.bytes(), font, Align::Centre, 48, y, 112);
}
