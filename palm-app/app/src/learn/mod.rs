//! Help that teaches: Learn's lessons, and the Instructions. Neither changes the game.

pub mod instructions;
mod table;
mod words;

use crate::lights::grid::Grid;
use crate::session::{Input, Session, Steer, Stops};
use crate::{Next, ids};
use palmos::draw::{self, Align, Clip, Font};
use palmos::event::Key;
use palmos::form::Form;
use palmos::memory::Chunk;
use palmos::resource::Resource;
use palmos::system::Deadline;
use puzzles::learn::{self, GRID, LESSONS, Lesson, ROW, Reply, SIDE};
use puzzles::{Direction, Lights, Taps};

/// The top of what lies beneath the title, and of the three lines beneath the grid.
const TOP: i16 = 18;
const WORDS_TOP: i16 = 127;
/// What is on the screen before anything has been drawn.
const UNKNOWN: u8 = 0xFF;
/// The light on which the cursor starts.
const MIDDLE: u8 = 2 * ROW + 2;
/// The ticks for which a dark board is seen before it comes back for another go.
const GLIMPSE: u16 = 36;

/// The buttons, from the top. Table stands in for the first lesson's Back, and Restart for Next
/// while it is the thing to do; each has an id that is [`STAND_IN`] greater.
static BUTTONS: [u16; 3] = [ids::BACK_BUTTON, ids::NEXT_BUTTON, ids::DONE_BUTTON];
const STAND_IN: u16 = ids::LEARN_TABLE_BUTTON - ids::BACK_BUTTON;

const _: () = assert!(ids::LEARN_RESTART_BUTTON == ids::NEXT_BUTTON + STAND_IN);
const _: () = assert!(ids::LEARN_SLIP == Lesson::SLIP);
const _: () = assert!(ids::LEARN_HEADING + LESSONS == ids::LEARN_METHOD_HEADING);

struct Screen<'a> {
    session: &'a mut Session,
    form: Form,
    lesson: Lesson,
    /// The light that the keys have reached, unless they are on a button.
    cursor: u8,
    stops: Stops,
    /// The lesson and the words that are on the screen.
    shown: u8,
    said: u8,
    /// The button that has given way to its stand-in, or 0.
    away: u16,
    grid: Chunk<Grid>,
}

/// Runs the lessons until they are closed.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let Some(grid) = Grid::new(&GRID.into(), session.format()) else {
        return Next::NoMemory;
    };
    let mut screen = Screen {
        grid,
        lesson: Lesson::suited_to(&session.save.game),
        session,
        form: Form::open(ids::LEARN_FORM),
        cursor: MIDDLE,
        stops: Stops(None),
        shown: UNKNOWN,
        said: UNKNOWN,
        away: 0,
    };
    loop {
        screen.show();
        let input = screen
            .stops
            .next(screen.session, &screen.form, &BUTTONS, false);
        match input {
            Input::Pen => {
                let (x, y) = screen.session.pen();
                if let Some(light) = GRID.light_at(x, y) {
                    screen.tap(light);
                }
            }
            Input::Key(key) => screen.steer(key),
            Input::Command(ids::DONE_BUTTON) => return Next::Lights,
            Input::Command(id) => {
                screen.stops.0 = None;
                let back = matches!(id, ids::BACK_BUTTON | ids::LEARN_TABLE_BUTTON);
                screen.lesson.turn(!back);
            }
            Input::Redraw => (screen.shown, screen.said) = (UNKNOWN, UNKNOWN),
            Input::Stop => return Next::Leave,
            Input::Idle | Input::Off(_) => {}
        }
    }
}

impl Screen<'_> {
    fn tap(&mut self, light: u8) {
        let reply = self.lesson.tap(light);
        if reply == Reply::Again {
            self.show_lights(Lights::NONE, Taps::NONE);
            self.session.pause(Deadline::after(GLIMPSE));
        }
        if reply != Reply::Refused {
            self.show();
            self.session.note(1760, 8);
        }
    }

    /// Off any edge of the grid, the keys come to the middle button.
    fn steer(&mut self, key: Key) {
        let step = match self.session.steer(key) {
            Some(Steer::Move(Direction::Up)) => -(ROW as i8),
            Some(Steer::Move(Direction::Down)) => ROW as i8,
            Some(Steer::Move(Direction::Left)) => -1,
            Some(Steer::Move(Direction::Right)) => 1,
            // A wheel goes on from one row to the next.
            Some(Steer::Step(step)) if learn::has(self.cursor.wrapping_add_signed(step)) => step,
            Some(Steer::Step(step)) => 2 * step,
            Some(Steer::Tap) => return self.tap(self.cursor),
            None => return,
        };
        let light = self.cursor.wrapping_add_signed(step);
        if learn::has(light) {
            self.cursor = light;
        } else {
            self.stops.0 = Some(1);
        }
    }

    fn show(&mut self) {
        if !self.lesson.awaits_tap() && self.stops.0.is_none() {
            self.stops.0 = Some(1);
        }
        let (number, said) = (self.lesson.number(), self.lesson.words());
        if self.said != said {
            self.said = said;
            let list = Resource::strings(ids::LEARN_WORDS);
            if self.shown != number {
                self.show_lesson(&list, number);
            }
            words::draw(list.string(said), 0, 3, WORDS_TOP, 120);
            self.show_buttons();
        }
        if number < LESSONS {
            self.show_lights(self.lesson.lights(), self.lesson.marks());
        }
    }

    /// Draws the heading, and whichever of the table and the grid's place differ from the last
    /// lesson's.
    #[inline(never)]
    fn show_lesson(&mut self, list: &Resource, number: u8) {
        let was = core::mem::replace(&mut self.shown, number);
        let heading = list.string(ids::LEARN_HEADING + number).to_bytes();
        draw::field(heading, Font::Standard, Align::Right, 48, 1, 112);
        let glow = self.session.format().depth != 1;
        if number < learn::FIRST_WITH_TABLE {
            table::erase();
        } else if !(learn::FIRST_WITH_TABLE..=LESSONS).contains(&was) {
            table::draw(list.string(ids::LEARN_COLUMNS).to_bytes(), glow);
        }
        if number.max(was) >= LESSONS {
            draw::erase(0, TOP, table::LEFT, WORDS_TOP - TOP);
            if number == LESSONS {
                words::draw(list.string(ids::LEARN_METHOD), 0, 9, TOP, table::LEFT - 2);
            } else {
                // The grid's own rim is that of the whole board, which the clip hides.
                if glow {
                    let (x, y, side) = corner();
                    draw::frame(x, y, side, side, true);
                }
                let _clip = clip();
                self.grid.forget();
            }
        }
    }

    #[inline(never)]
    fn show_buttons(&mut self) {
        let away = if self.lesson.number() == 0 {
            ids::BACK_BUTTON
        } else if self.lesson.awaits_restart() {
            ids::NEXT_BUTTON
        } else {
            0
        };
        let was = core::mem::replace(&mut self.away, away);
        if was != away {
            if was != 0 {
                self.form.hide(was + STAND_IN);
                self.form.show(was);
            }
            if away != 0 {
                self.form.hide(away);
                self.form.show(away + STAND_IN);
            }
        }
    }

    fn show_lights(&mut self, lights: Lights, marks: Taps) {
        let steers = self.session.steering && self.stops.0.is_none();
        let _clip = clip();
        let cursor = steers.then_some(self.cursor);
        self.grid.show(&lights.into(), &marks.into(), cursor);
    }
}

/// The x, y and side of the rows and columns that the lessons use.
#[inline(always)] // They are constants.
fn corner() -> (i16, i16, i16) {
    let (x, y) = GRID.place(0);
    (x.into(), y.into(), (GRID.cell() * SIDE).into())
}

/// Keeps the grid to them.
#[inline(never)]
fn clip() -> Clip {
    let (x, y, side) = corner();
    Clip::to(x, y, side, side)
}
