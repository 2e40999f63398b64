//! The dialogs that pick a number from a grid: a puzzle, a difficulty or a trace's length.

use crate::ids;
use crate::line::Line;
use crate::session::{Dialog, Input, Session};
use palmos::draw::{self, Align, Font, LINE};
use palmos::resource;
use puzzles::game::{Best, Game};

const COLUMNS: u8 = 10;
const LEFT: i16 = 3;
const TOP: i16 = 15;
const WIDTH: i16 = 15;

/// Lets the player choose from `first..=last`, starting on `chosen`. Cancelling gives `None`.
pub fn run(session: &mut Session, form: u16, first: u8, last: u8, chosen: u8) -> Option<u8> {
    // Each puzzle has its best result beneath it, and a dot stands for each still to be reached.
    let puzzles = form == ids::SELECT_PUZZLE_FORM;
    let height = if puzzles { 2 * LINE } else { LINE + 2 };
    let end = if puzzles {
        session.save.game.board().puzzle_count()
    } else {
        last
    };
    let mut dialog = Dialog::open(session, form, chosen);
    let mut highlighted = None;
    loop {
        let (mut x, mut y, mut column) = (LEFT, TOP, 0);
        let all = highlighted.is_none();
        for number in first..end + 1 {
            if all && number > last {
                draw::fill(x + WIDTH / 2, y + LINE / 2, 2, 2);
            } else if all {
                cell(number, Font::Bold, x, y + i16::from(!puzzles));
                if puzzles {
                    best(&session.save.game, number - 1, x, y + LINE);
                }
            }
            if (number == dialog.value) != (Some(number) == highlighted) {
                draw::invert(x, y, WIDTH, height);
            }
            x += WIDTH;
            column += 1;
            if column == COLUMNS {
                (x, y, column) = (LEFT, y + height, 0);
            }
        }
        highlighted = Some(dialog.value);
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
            Input::Pen(x, y) => {
                let across = (x - LEFT) as u16 / WIDTH as u16;
                let down = (y - TOP) as u16 / height as u16;
                if across < COLUMNS.into() && down < 5 {
                    let number = first + down as u8 * COLUMNS + across as u8;
                    if number <= last {
                        dialog.value = number;
                    }
                }
            }
            Input::Key(_) | Input::Idle => {}
        }
    }
}

fn cell(number: u8, font: Font, x: i16, y: i16) {
    draw::field(
        Line::default().number(number.into()).bytes(),
        font,
        Align::Centre,
        x,
        y,
        WIDTH,
    );
}

fn best(game: &Game, puzzle: u8, x: i16, y: i16) {
    match game.progress().best(puzzle) {
        Best::None => {}
        Best::Star => resource::draw_bitmap(ids::STAR_BITMAP, x + 3, y),
        Best::Over(over) => {
            let board = game.board();
            let minimum = board.minimum(board.puzzle(puzzle)).unwrap_or(0);
            cell(minimum + over, Font::Standard, x, y);
        }
    }
}
