//! The maze's screen. Input changes the walk, and then [`Screen::show`] draws the difference.

use super::picture::NONE;
use super::scene::{self, DRAGON_WIDTH, Scene};
use super::words::{self, Words};
use super::{Exit, refrain};
use crate::session::{Input, Session, Steer, Stops};
use crate::{Next, board_menu, ids, preferences};
use palmos::draw;
use palmos::event::Key;
use palmos::form::Form;
use puzzles::Direction;
use puzzles::starmaze::{Figure, Guide, Maze};

/// The part of the title bar that opens the picker.
const HEADING_LEFT: i16 = 58;

/// The buttons, round the foot of the screen from the left dragon to the right.
static BUTTONS: [u16; 4] = [
    ids::MAP_BUTTON,
    ids::RESTART_BUTTON,
    ids::COMMENTS_BUTTON,
    ids::HINT_BUTTON,
];
const LAST_BUTTON: u8 = BUTTONS.len() as u8 - 1;

/// What lies beside the figure, in a wheel's order. Each is a value of [`Screen::beside`], and the
/// left, top and width of the bar that is the cursor there.
static BESIDE: [[i16; 4]; 3] = [
    [1, 162 - DRAGON_WIDTH, BAR_TOP, DRAGON_WIDTH - 4],
    [-1, 2, BAR_TOP, DRAGON_WIDTH - 4],
    [HEADING as i16, 60, 10, 11],
];
const BAR_TOP: i16 = scene::TOP + scene::HEIGHT;
const HEADING: i8 = 2;

struct Screen<'a> {
    session: &'a mut Session,
    scene: &'a mut Scene,
    words: Words,
    /// The cell that the keys have reached.
    cursor: u8,
    /// What they have gone on to from there: -1 for the left dragon, 1 for the right, [`HEADING`]
    /// above either, or 0.
    beside: i8,
    /// The button that they have gone on to from either.
    stops: Stops,
    /// The last move reached the finish, and the verdict is still to come. It waits until nothing
    /// else does, so that it cannot hold up a wish to leave that cut the refrain short.
    finished: bool,
    /// The player has been told what a hint is worth in a maze that is not searched.
    warned: bool,
    /// What the screen shows: the pattern, its guide, the cells with cross and cursor, and the bar.
    pattern: u32,
    guide: Guide,
    marks: (u8, u8),
    bar: i8,
}

/// Plays the maze until another screen is wanted; `None` if there is no room.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session, entering: bool) -> Option<Exit> {
    let mut scene = Scene::new(session.format(), session.save.walk.maze());
    let mut screen = Screen {
        scene: scene.as_mut()?, // Taking it out would copy it.
        words: Words::BLANK,
        session,
        cursor: 0,
        beside: 0,
        stops: Stops(None),
        finished: false,
        warned: false,
        pattern: 0,
        guide: Guide::Off,
        marks: (NONE, NONE),
        bar: 0,
    };
    let form = Form::open(ids::STARMAZE_FORM);
    screen.show(true);
    if entering {
        refrain::play(screen.session);
    }
    // The second picture waits for a quiet moment, so that it cannot hold up a wish to leave.
    let mut fresh = true;
    loop {
        let input = screen
            .stops
            .next(screen.session, &form, &BUTTONS, screen.finished || fresh);
        // The form's own id is no command, and asks only for everything to be drawn again.
        let command = match input {
            Input::Pen => screen.pen(),
            Input::Key(key) => screen.steer(key),
            Input::Command(id) => Some(id),
            Input::Idle => {
                if core::mem::take(&mut screen.finished) {
                    words::judge(screen.session);
                }
                None
            }
            Input::Redraw => Some(form.id()),
            Input::Stop => return Some(Exit::To(Next::Leave)),
            Input::Off(step) => {
                // A wheel goes on round. Other keys are back where they left off.
                if screen.session.is_wheel() {
                    (screen.cursor, screen.beside) = (0, if step < 0 { HEADING } else { 0 });
                }
                None
            }
        };
        if let Some(id) = command
            && let Some(exit) = screen.command(id)
        {
            return Some(exit);
        }
        fresh = command == Some(form.id());
        screen.show(fresh);
    }
}

/// The command that a dragon stands for.
fn dragon(left: bool) -> Option<u16> {
    Some(if left {
        ids::RESTART_ITEM
    } else {
        ids::UNDO_ITEM
    })
}

impl Screen<'_> {
    fn pen(&mut self) -> Option<u16> {
        let (x, y) = self.session.pen();
        if let Some(cell) = self.scene.cell_at(x, y) {
            self.tap(cell);
        } else if !(DRAGON_WIDTH..160 - DRAGON_WIDTH).contains(&x)
            && (scene::TOP + DRAGON_WIDTH..BAR_TOP).contains(&y)
        {
            return dragon(x < DRAGON_WIDTH);
        } else if y < scene::TOP && x >= HEADING_LEFT {
            return Some(ids::PICKER_ITEM);
        }
        None
    }

    fn steer(&mut self, key: Key) -> Option<u16> {
        let direction = match self.session.steer(key)? {
            Steer::Move(direction) => direction,
            Steer::Step(step) => {
                self.step(step);
                return None;
            }
            Steer::Tap if self.beside == HEADING => return Some(ids::PICKER_ITEM),
            Steer::Tap if self.beside != 0 => return dragon(self.beside < 0),
            Steer::Tap => {
                self.tap(self.cursor);
                return None;
            }
        };
        let sideways = match direction {
            Direction::Left => -1,
            Direction::Right => 1,
            Direction::Up | Direction::Down => 0,
        };
        let maze = self.session.save.walk.maze();
        if self.beside == 0
            && let Some(cell) = Figure::neighbour(maze, self.cursor, direction)
        {
            self.cursor = cell;
        } else if direction == Direction::Down && self.beside != HEADING {
            self.stops.0 = Some(if self.beside > 0 { LAST_BUTTON } else { 0 });
        } else if self.beside == 0 {
            self.beside = sideways;
        } else if direction == Direction::Up {
            self.beside = HEADING;
        } else if self.beside != sideways {
            self.beside = 0;
        }
        None
    }

    /// Goes through the cells in order, then what is beside them, and then the buttons.
    fn step(&mut self, step: i8) {
        let cells = self.session.save.walk.maze().cells();
        let place = match self.beside {
            0 => self.cursor,
            1 => cells,
            -1 => cells + 1,
            _ => cells + 2,
        };
        let place = place.wrapping_add_signed(step);
        match place.checked_sub(cells) {
            None => (self.cursor, self.beside) = (place, 0),
            Some(at @ ..3) => self.beside = BESIDE[usize::from(at)][0] as i8,
            Some(_) => self.stops.0 = Some(if step < 0 { LAST_BUTTON } else { 0 }),
        }
    }

    #[inline(never)]
    fn tap(&mut self, cell: u8) {
        let walk = &mut self.session.save.walk;
        if !walk.tap(cell) {
            return;
        }
        self.cursor = cell;
        self.show(false);
        self.session.changed();
        if self.session.save.walk.is_finished() {
            self.session.flush();
            refrain::play(self.session);
            self.finished = true;
            self.session.puzzle_ended();
        } else if self.session.save.walk.pattern() == 0 {
            self.session.note(220, 200);
        } else {
            self.session.note(1760, 8);
        }
    }

    fn command(&mut self, id: u16) -> Option<Exit> {
        let session = &mut *self.session;
        let walk = &mut session.save.walk;
        let maze = walk.maze();
        let mut notice = None;
        match id {
            ids::RESTART_BUTTON | ids::RESTART_ITEM => session.save.restart_walk(maze),
            ids::UNDO_ITEM => {
                notice = (!session.save.take_back_walk()).then_some(ids::NO_WAY_BACK_TEXT);
            }
            ids::FIVE_CELLS_ITEM..=ids::TWENTY_FIVE_CELLS_ITEM => {
                let chosen = Maze::new(5 + 4 * (id - ids::FIVE_CELLS_ITEM) as u8)?;
                if chosen != maze {
                    session.save.restart_walk(chosen);
                    session.changed();
                    return Some(Exit::Resized);
                }
            }
            ids::WALK_THROUGH_ITEM => {
                // It begins from the start unless the player is on it.
                if walk.next_step().is_none() {
                    session.save.restart_walk(maze);
                }
                session.save.walk.set_guide(Guide::SevenSteps);
            }
            ids::HINT_BUTTON
            | ids::HINT_ITEM
            | ids::SOLVE_ITEM
            | ids::MAP_BUTTON
            | ids::MAP_ITEM => {
                let is_hint = id == ids::HINT_BUTTON || id == ids::HINT_ITEM;
                if maze != Maze::NINE && !is_hint {
                    notice = Some(ids::NINE_ONLY_TEXT);
                } else if id == ids::MAP_BUTTON || id == ids::MAP_ITEM {
                    return Some(Exit::Map);
                } else if walk.pattern() == 0 {
                    notice = Some(ids::NO_WAY_TEXT);
                } else if walk.is_finished() {
                    notice = Some(ids::AT_FINISH_TEXT);
                } else {
                    walk.set_guide(if is_hint { Guide::Hint } else { Guide::Solve });
                    if maze != Maze::NINE && !core::mem::replace(&mut self.warned, true) {
                        notice = Some(ids::SURE_WAY_TEXT);
                    }
                }
            }
            ids::COMMENTS_BUTTON | ids::COMMENTS_ITEM => return Some(Exit::Comments),
            ids::PREFERENCES_ITEM => preferences::run(session),
            ids::ABOUT_ITEM => session.tell(ids::ABOUT_TEXT),
            _ => return board_menu::choose(session, id).map(Exit::To),
        }
        session.changed();
        if let Some(message) = notice {
            words::tell(session, message);
        }
        None
    }

    /// Draws whatever has changed, or else `everything`.
    #[inline(never)]
    fn show(&mut self, everything: bool) {
        let walk = &self.session.save.walk;
        let steering = self.session.steering && self.stops.0.is_none();
        let (maze, pattern) = (walk.maze(), walk.pattern());
        let moved = pattern != self.pattern;
        let mut cross = self.marks.0;
        if core::mem::replace(&mut self.guide, walk.guide()) != self.guide || moved {
            cross = walk.mark().unwrap_or(NONE);
        }
        let bar = if steering { self.beside } else { 0 };
        let has_cursor = steering && bar == 0;
        let marks = (cross, if has_cursor { self.cursor } else { NONE });
        self.finished &= walk.is_finished();
        if everything || moved || marks != self.marks {
            (self.pattern, self.marks) = (pattern, marks);
            self.scene.draw(pattern, marks);
        }
        if everything {
            self.words = Words::BLANK;
        }
        self.words.show(walk);
        if everything || bar != self.bar {
            for &[side, x, y, width] in &BESIDE {
                if side == bar.into() {
                    draw::fill(x, y, width, 2);
                } else if side == self.bar.into() {
                    draw::erase(x, y, width, 2);
                }
            }
            self.bar = bar;
        }
        // The next move's picture catches up while the player looks at this one. Its centre is
        // left white, which spares the longest move most.
        if !everything {
            self.scene
                .prepare(maze.is_sun(pattern), pattern & maze.finish());
        }
    }
}
