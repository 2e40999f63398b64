//! The spiral, the flashes and the finale. Each lasts under two seconds, and a tap ends it early.

use super::grid::Grid;
use crate::session::Session;
use palmos::system::Deadline;
use puzzles::game::Outcome;
use puzzles::save::Setting;
use puzzles::{Board, Lights, Taps};

/// The ticks that the spiral takes, however many lights it has to cover.
const SPIRAL_TICKS: u8 = 125;

/// The ticks of each half of a flash.
const FLASH_TICKS: u16 = 22;

/// Shows how a dark board was judged.
pub fn outcome(session: &mut Session, grid: &mut Grid, board: Board, outcome: Outcome) {
    let mut lights = Lights::NONE;
    match outcome {
        Outcome::Won(0) => {
            let ticks = u16::from(SPIRAL_TICKS / board.lights().max(1));
            for step in 0..board.lights() {
                lights ^= Lights::one(board.spiral(step));
                if !frame(
                    session,
                    grid,
                    lights,
                    660 + 12 * ticks * u16::from(step),
                    ticks,
                ) {
                    return;
                }
            }
            frame(session, grid, lights, 2640, FLASH_TICKS);
        }
        Outcome::Won(over) => {
            for light in 0..over {
                lights ^= Lights::one(light);
            }
            flash(session, grid, Lights::NONE, lights, 1320, 3);
        }
        Outcome::TooMany => flash(session, grid, Lights::NONE, board.big_x(), 220, 3),
    }
}

/// The finale's fanfare: each note's hertz and ticks. A pause of 40 would pass for rest.
const FANFARE: [(u16, u16); 6] = [
    (1047, 15),
    (1397, 15),
    (1760, 15),
    (2093, 33),
    (1760, 18),
    (2093, 39),
];

/// Crowns a finished ladder. Stars wind outwards until they fill the board, and then leave the
/// cross. Classic alone has no room for it.
pub fn finale(session: &mut Session, grid: &mut Grid, board: Board) {
    if cfg!(not(feature = "family")) {
        return;
    }
    grid.set_trophy(true);
    let (mut stars, mut step) = (Lights::NONE, board.lights());
    for (beat, &(hertz, ticks)) in (1_u8..).zip(&FANFARE) {
        if beat <= 4 {
            while step > (board.lights() * (4 - beat)) >> 2 {
                step -= 1;
                stars ^= Lights::one(board.spiral(step));
            }
        } else {
            stars ^= if beat == 5 {
                board.cross()
            } else {
                board.all()
            };
        }
        if !frame(session, grid, stars, hertz, ticks) {
            return;
        }
    }
}

/// Flips some lights of a board and flips them back, `times` times.
pub fn flash(
    session: &mut Session,
    grid: &mut Grid,
    mut board: Lights,
    lights: Lights,
    hertz: u16,
    times: u8,
) {
    for half in 0..2 * times {
        board ^= lights;
        if !frame(
            session,
            grid,
            board,
            hertz - (hertz >> 2) * u16::from(half & 1),
            FLASH_TICKS,
        ) {
            return;
        }
    }
}

/// Shows a frame and sounds a note, and says whether to go on. With animation off, the first
/// note is all that there is.
fn frame(session: &mut Session, grid: &mut Grid, lights: Lights, hertz: u16, ticks: u16) -> bool {
    let end = Deadline::after(ticks);
    let moving = !session.save.is(Setting::Still);
    if moving {
        grid.show(lights, Taps::NONE, None);
    }
    session.note(hertz, 3 * ticks);
    moving && session.pause(end)
}
