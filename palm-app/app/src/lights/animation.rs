//! The spiral, the flashes and the finale. Each lasts under two seconds, and a tap ends it early.

use super::grid::Grid;
use crate::session::Session;
use palmos::system::Deadline;
use puzzles::algebra::Colours;
use puzzles::game::Outcome;
use puzzles::save::Setting;
use puzzles::{Cells, Marks};

/// The ticks that the spiral takes, however many lights it has to cover.
const SPIRAL_TICKS: u8 = 125;

/// The ticks of each half of a flash.
const FLASH_TICKS: u16 = 22;

/// Shows how a dark board was judged.
#[cfg_attr(feature = "family", inline(never))] // Its boards are on the stack only while it runs.
pub fn outcome(session: &mut Session, grid: &mut Grid, outcome: Outcome) {
    let mut cells = Cells::NONE;
    let (hertz, over) = match outcome {
        Outcome::Won(0) => {
            let lights = grid.field.lights();
            let ticks = u16::from(SPIRAL_TICKS / lights.max(1));
            for step in 0..lights {
                light_up(&mut cells, grid.field.spiral(step));
                let hertz = 660 + 12 * ticks * u16::from(step);
                if !frame(session, grid, &cells, hertz, ticks) {
                    return;
                }
            }
            frame(session, grid, &cells, 2640, FLASH_TICKS);
            return;
        }
        Outcome::Won(over) => (1320, over),
        Outcome::TooMany => {
            cells = grid.field.big_x();
            (220, 0)
        }
    };
    for light in 0..over {
        light_up(&mut cells, light);
    }
    flash(session, grid, [&cells, &Cells::NONE], hertz, 3);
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
#[cfg_attr(feature = "family", inline(never))] // Its boards are on the stack only while it runs.
pub fn finale(session: &mut Session, grid: &mut Grid) {
    if cfg!(not(feature = "family")) {
        return;
    }
    grid.set_trophy(true);
    let lights = grid.field.lights();
    let (mut stars, mut step) = (Cells::NONE, lights);
    for (beat, &(hertz, ticks)) in (1_u8..).zip(&FANFARE) {
        if beat <= 4 {
            while step > (lights * (4 - beat)) >> 2 {
                step -= 1;
                light_up(&mut stars, grid.field.spiral(step));
            }
        } else if beat == 5 {
            stars.flip(grid.field.cross().as_set());
        } else {
            stars = grid.field.cross();
        }
        if !frame(session, grid, &stars, hertz, ticks) {
            return;
        }
    }
}

/// Lights a light that is off.
#[inline(always)]
fn light_up(cells: &mut Cells, light: u8) {
    cells.advance(light, 1, Colours::Two);
}

/// Shows two boards in turn, `times` times.
pub fn flash(session: &mut Session, grid: &mut Grid, boards: [&Cells; 2], hertz: u16, times: u8) {
    for half in 0..2 * times {
        let hertz = hertz - (hertz >> 2) * u16::from(half & 1);
        let cells = boards[usize::from(half & 1)];
        if !frame(session, grid, cells, hertz, FLASH_TICKS) {
            return;
        }
    }
}

/// Shows a frame and sounds a note, and says whether to go on. With animation off, the first
/// note is all that there is.
fn frame(session: &mut Session, grid: &mut Grid, cells: &Cells, hertz: u16, ticks: u16) -> bool {
    let end = Deadline::after(ticks);
    let moving = !session.save.is(Setting::Still);
    if moving {
        grid.show(cells, &Marks::NONE, None);
    }
    session.note(hertz, 3 * ticks);
    moving && session.pause(end)
}
