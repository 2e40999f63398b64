//! What there is to press around the lights, and how the pen and the keys reach it.

use super::{ICONS, Screen};
use crate::ids;
use crate::session::Steer;
use palmos::draw;
use palmos::system::Deadline;
use puzzles::Direction;
use puzzles::game::Mode;

/// Where the cursor can be, in the order that a wheel goes through them.
pub const ON_BOARD: u8 = 0;
const HEADING: u8 = 1;
const LEVEL: u8 = 2;
const RESTART: u8 = 3;
const HINT: u8 = 4;
const VIEW: u8 = 5;
const UNDO: u8 = 6;
const NUDGE: u8 = 7;

/// From [`HEADING`] on: the left, top, width and height, with the cursor's bars.
static AREAS: [[u8; 4]; NUDGE as usize] = [
    [70, 0, 90, 13],
    [123, 73, 37, 26],
    [123, 109, 37, 18],
    [123, 126, 37, 18],
    [89, 131, 31, 17],
    [134, 146, 13, 14],
    [147, 146, 13, 14],
];

static COMMANDS: [u16; NUDGE as usize] = [
    ids::PICKER_ITEM,
    ids::SELECT_ITEM,
    ids::RESTART_BUTTON,
    ids::HINT_BUTTON,
    ids::VIEW_BUTTON,
    ids::UNDO_ITEM,
    ids::NUDGE_ITEM,
];

/// The ticks for which an icon looks pressed.
const PRESSED_TICKS: u16 = 6;

impl Screen<'_> {
    /// Acts on a tap that missed the lights and the buttons.
    pub(super) fn tap_around(&mut self, x: i16, y: i16) {
        let stop = match (x, y) {
            (72.., ..15) => HEADING,
            (123.., 73..99) if self.has_level() => LEVEL,
            _ if x >= ICONS.0 && y >= ICONS.1 => UNDO + u8::from(x >= 147),
            _ => return,
        };
        if stop >= UNDO {
            // The cursor's bars must go first, or they would be put back as part of the icon.
            self.show();
            let invert = || draw::invert(134 + 13 * i16::from(stop - UNDO), 147, 13, 13);
            invert();
            self.session.pause(Deadline::after(PRESSED_TICKS));
            invert();
        }
        self.press(stop);
    }

    /// Takes the cursor off the board, among the stops, or back. Says whether that is all that the
    /// key does.
    pub(super) fn steer_around(&mut self, steer: &Steer) -> bool {
        let field = self.grid.field;
        let last = field.lights() - 1;
        let on_board = self.stop == ON_BOARD;
        let step = match *steer {
            // To the right of the last column is where the board would wrap.
            Steer::Move(Direction::Right) if on_board => {
                let next = self.neighbour(Direction::Right);
                let leaves = match self.solid() {
                    Some(cube) => cube.is_hidden(next),
                    None => field.place(next).0 <= field.place(self.cursor).0,
                };
                if leaves {
                    self.stop = RESTART;
                }
                return leaves;
            }
            Steer::Step(step) if !on_board || self.cursor == if step < 0 { 0 } else { last } => {
                self.cursor = if step < 0 { last } else { 0 };
                step
            }
            _ if on_board => return false,
            Steer::Move(Direction::Up) if self.stop == HEADING => (NUDGE - HEADING) as i8,
            Steer::Move(Direction::Down) if self.stop == NUDGE => -((NUDGE - HEADING) as i8),
            Steer::Move(Direction::Up) => -1,
            Steer::Move(Direction::Down) => 1,
            Steer::Move(Direction::Left) if self.stop == NUDGE => -1,
            Steer::Move(Direction::Right) if self.stop == UNDO => 1,
            // Left is the light that the cursor came from, and right the first of its row.
            Steer::Move(direction) => {
                self.stop = ON_BOARD;
                return direction == Direction::Left;
            }
            _ => {
                self.press(self.stop);
                return true;
            }
        };
        self.stop = crate::session::round(self.stop, step, NUDGE + 1);
        if self.stop == LEVEL && !self.has_level() || self.stop == VIEW && self.grid.cube.is_none()
        {
            self.stop = self.stop.wrapping_add_signed(step);
        }
        true
    }

    /// Moves the cursor's bars to where they belong, and says whether the cursor is off the board.
    pub(super) fn show_around(&mut self) -> bool {
        if self.stop == LEVEL && !self.has_level() {
            self.stop = RESTART;
        }
        let wanted = if self.session.steering {
            self.stop
        } else {
            ON_BOARD
        };
        if self.barred != wanted {
            bars(self.barred, false);
            self.barred = wanted;
        }
        // Drawing them again changes nothing, unless a dialog has left the form blank.
        bars(wanted, true);
        wanted != ON_BOARD
    }

    fn has_level(&self) -> bool {
        self.session.save.game.level().is_some()
    }

    fn press(&mut self, stop: u8) {
        let is_play_edit = stop == HINT && self.session.save.game.mode() == Mode::Edit;
        if let Some(command) = COMMANDS.get(usize::from(stop - HEADING)) {
            self.session.issue(command + u16::from(is_play_edit));
        }
    }
}

/// Makes a rectangle black, or else white.
#[inline(never)]
fn paint(on: bool, x: u8, y: u8, width: u8, height: u8) {
    let (x, y, width, height) = (x.into(), y.into(), width.into(), height.into());
    if on {
        draw::fill(x, y, width, height);
    } else {
        draw::erase(x, y, width, height);
    }
}

/// Draws or erases a bar above a stop and another below, since the panel has no room at its sides.
/// The heading has room only for thin ones, and so gets a third at its left.
fn bars(stop: u8, on: bool) {
    if let Some(&[x, y, width, height]) = AREAS.get(usize::from(stop.wrapping_sub(HEADING))) {
        let thickness = if stop == HEADING { 1 } else { 2 };
        paint(on, x, y, width, thickness);
        paint(on, x, y + height - thickness, width, thickness);
        if stop == HEADING {
            paint(on, x, y, 2, height);
        }
    }
}
