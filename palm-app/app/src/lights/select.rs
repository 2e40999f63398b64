//! The dialogs that pick a number from a grid of boxes: a puzzle, a difficulty or a trace's length.
//!
//! Classic alone has no room for the ticks, the padlocks or the line of details.

use crate::ids;
use crate::line::Line;
use crate::session::{Dialog, Input, Session};
use palmos::draw::{self, Align, Font, LINE};
use palmos::resource;
use puzzles::game::{Best, Game};

const COLUMNS: u8 = 10;
const LEFT: i16 = 2;
const TOP: i16 = 14;
/// From one box to the next. Neighbours share a side, as the system's push buttons do.
const WIDTH: i16 = 15;

/// Lets the player choose from `first..=last`, starting on `chosen`. Cancelling gives `None`.
#[inline(never)]
pub fn run(session: &mut Session, form: u16, first: u8, last: u8, chosen: u8) -> Option<u8> {
    // Each puzzle has its result beneath it, and a padlock stands for each still to be reached.
    let puzzles = form == ids::SELECT_PUZZLE_FORM;
    let height = if puzzles { 2 * LINE } else { LINE + 1 };
    let end = if puzzles && cfg!(feature = "family") {
        session.save.game.field().puzzle_count()
    } else {
        last
    };
    let mut dialog = Dialog::open(session, form, chosen);
    #[cfg(feature = "family")]
    if puzzles {
        let stars = session.save.game.progress().stars();
        crate::picker::count(ids::STAR_BITMAP, stars, end, 103, 139);
    }
    let mut highlighted = None;
    loop {
        let game = &session.save.game;
        let (mut x, mut y, mut column) = (LEFT + 1, TOP + 1, 0);
        let all = highlighted.is_none();
        for number in first..end + 1 {
            if all && number > last {
                #[cfg(feature = "family")]
                resource::draw_bitmap(ids::LOCK_BITMAP, x + 5, y + 8);
            } else if all {
                sides(number - first, last - first + 1, x, y, height);
                figure_on_paper(number, Font::Bold, x, y);
                if puzzles {
                    result(game, number - 1, x, y + LINE);
                }
            }
            if (number == dialog.value) != (Some(number) == highlighted) {
                draw::invert(x, y, WIDTH - 1, height - 1);
                // A star keeps its colour on either ground.
                #[cfg(feature = "family")]
                if puzzles && session.format().depth == 8 {
                    mark(game, number - 1, x, y + LINE);
                }
            }
            x += WIDTH;
            column += 1;
            if column == COLUMNS {
                (x, y, column) = (LEFT + 1, y + height, 0);
            }
        }
        highlighted = Some(dialog.value);
        #[cfg(feature = "family")]
        if puzzles {
            details(game, dialog.value - 1);
        }
        // The scroll buttons alone must reach every number, so all keys step by one.
        match dialog.next(
            session,
            &[ids::OK_BUTTON, ids::CANCEL_BUTTON],
            first..last + 1,
        ) {
            Input::Command(ids::OK_BUTTON) => return Some(dialog.value),
            Input::Command(_) | Input::Stop => return None,
            Input::Redraw => {
                dialog.put_off(session);
                return None;
            }
            Input::Pen => {
                let (x, y) = session.pen();
                let across = (x - LEFT) as u16 / WIDTH as u16;
                let down = (y - TOP) as u16 / height as u16;
                if across < COLUMNS.into() && down < 5 {
                    let number = first + down as u8 * COLUMNS + across as u8;
                    if number <= last {
                        dialog.value = number;
                    }
                }
            }
            _ => {}
        }
    }
}

/// Draws the sides of the box at a place, from 0, among `count`. The whole game draws each line
/// at one go, when it comes to the first box on it, since Palm OS takes long over every call.
#[cfg_attr(feature = "family", inline(never))]
fn sides(place: u8, count: u8, x: i16, y: i16, height: i16) {
    if cfg!(not(feature = "family")) {
        draw::fill(x - 1, y - 1, WIDTH + 1, height + 1);
        return draw::erase(x, y, WIDTH - 1, height - 1);
    }
    let (onwards, x, y) = (count - place, x - 1, y - 1);
    let across = WIDTH * i16::from(onwards.min(COLUMNS)) + 1;
    let down = height * i16::from((onwards - 1) / COLUMNS + 1);
    if place == 0 {
        draw::fill(x, y, across, 1);
        draw::fill(x, y, 1, down);
    }
    if x == LEFT {
        draw::fill(x, y + height, across, 1);
    }
    if y == TOP {
        draw::fill(x + WIDTH, y, 1, down);
    }
}

/// As [`figure`], but quicker, where there is nothing to erase.
#[cfg_attr(feature = "family", inline(never))]
fn figure_on_paper(number: u8, font: Font, x: i16, y: i16) {
    if cfg!(not(feature = "family")) {
        return figure(number, font, x, y);
    }
    let mut line = Line::default();
    let text = line.number(number.into()).bytes();
    let digit = if matches!(font, Font::Bold) { 6 } else { 5 };
    draw::set_font(font);
    draw::text(text, x + ((WIDTH - digit * text.len() as i16) >> 1), y);
}

/// Draws a number in the width of a box, or a dash for 0.
fn figure(number: u8, font: Font, x: i16, y: i16) {
    let mut line = Line::default();
    let text = match number {
        0 if cfg!(feature = "family") => b"-",
        _ => line.number(number.into()).bytes(),
    };
    draw::field(text, font, Align::Centre, x, y, WIDTH - 1);
}

/// Draws a puzzle's best count of moves, or else its mark.
#[cfg_attr(feature = "family", inline(never))]
fn result(game: &Game, puzzle: u8, x: i16, y: i16) {
    match game.progress().best(puzzle) {
        Best::Over(over) => figure_on_paper(minimum(game, puzzle) + over, Font::Standard, x, y - 1),
        #[cfg(feature = "family")]
        _ => mark(game, puzzle, x, y),
        #[cfg(not(feature = "family"))]
        Best::Star => resource::draw_bitmap(ids::STAR_BITMAP, x + 3, y),
        #[cfg(not(feature = "family"))]
        Best::None => {}
    }
}

/// Draws a puzzle's star, or a tick if it has been won only with help.
#[cfg(feature = "family")]
fn mark(game: &Game, puzzle: u8, x: i16, y: i16) {
    match game.progress().best(puzzle) {
        Best::Star => resource::draw_bitmap(ids::STAR_BITMAP, x + 3, y),
        Best::None if puzzle < game.progress().completed() => {
            resource::draw_bitmap(ids::TICK_BITMAP, x + 4, y + 2);
        }
        _ => {}
    }
}

fn minimum(game: &Game, puzzle: u8) -> u8 {
    game.field().puzzle_minimum(puzzle)
}

/// Draws the chosen puzzle's Min and best after their labels.
#[cfg(feature = "family")]
#[inline(never)]
fn details(game: &Game, puzzle: u8) {
    let minimum = minimum(game, puzzle);
    let best = match game.progress().best(puzzle) {
        Best::None => 0,
        Best::Over(over) => minimum + over,
        Best::Star => minimum,
    };
    figure(minimum, Font::Bold, 24, 125);
    figure(best, Font::Bold, 71, 125);
}
