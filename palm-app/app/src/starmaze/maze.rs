//! The maze's screen. Input changes the walk, and then [`Screen::show`] draws the difference.

use super::dragons::{self, Dragons};
use super::picture::{CROSS, Picture};
use super::{Exit, refrain, words};
use crate::session::{Input, Session, Steer, Stops};
use crate::{Next, board_menu, ids, preferences};
use palmos::draw;
use palmos::event::Key;
use palmos::form::Form;
use palmos::memory::Chunk;
use puzzles::Direction;
use puzzles::starmaze::{Distances, Figure, Guide, Maze};

/// The figure's top left corner.
const LEFT: i16 = dragons::WIDTH;
const TOP: i16 = 17;

/// The part of the title bar that opens the picker.
const HEADING_LEFT: i16 = 58;
const HEADING_BOTTOM: i16 = 15;

static CURSOR: [u8; 7] = [0x7C, 0x82, 0x82, 0x82, 0x82, 0x82, 0x7C];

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
    [1, 162 - dragons::WIDTH, BAR_TOP, dragons::WIDTH - 4],
    [-1, 2, BAR_TOP, dragons::WIDTH - 4],
    [HEADING as i16, 60, 9, 11],
];
const BAR_TOP: i16 = dragons::TOP + dragons::HEIGHT + 2;
const HEADING: i8 = 2;

/// Not a cell.
const NONE: u8 = u8::MAX;

struct Screen<'a> {
    session: &'a mut Session,
    picture: Picture,
    dragons: Dragons,
    distances: Chunk<Distances>,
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
    /// What `picture` holds: whose figure, which pattern, and the cells with cross and cursor.
    maze: Option<Maze>,
    pattern: u32,
    marks: [u8; 2],
}

/// Plays the maze until another screen is wanted; `None` if there is no room.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session, entering: bool) -> Option<Exit> {
    const SIDE: u8 = Figure::SIDE as u8;
    let mut screen = Screen {
        picture: Picture::new(session.format().scale, SIDE, SIDE)?,
        dragons: Dragons::new()?,
        distances: Chunk::new(|| Distances::EMPTY)?,
        session,
        cursor: 0,
        beside: 0,
        stops: Stops(None),
        finished: false,
        maze: None,
        pattern: 0,
        marks: [NONE; 2],
    };
    let form = Form::open(ids::STARMAZE_FORM);
    screen.show(true);
    if entering {
        refrain::play(screen.session);
    }
    loop {
        let input = screen
            .stops
            .next(screen.session, &form, &BUTTONS, screen.finished);
        // The form's own id is no command, and asks only for everything to be drawn again.
        let command = match input {
            Ok(Input::Pen) => screen.pen(),
            Ok(Input::Key(key)) => screen.steer(key),
            Ok(Input::Command(id)) => Some(id),
            Ok(Input::Idle) => {
                screen.finished = false;
                words::judge(screen.session);
                None
            }
            Ok(Input::Redraw) => Some(form.id()),
            Ok(Input::Stop) => return Some(Exit::To(Next::Leave)),
            Err(step) => {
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
        screen.show(command.is_some());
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
        let (x, y) = (x - LEFT, y - TOP);
        if let Some(cell) = Figure::cell_at(self.session.save.walk.maze(), x, y) {
            self.tap(cell);
        } else if !(0..Figure::SIDE).contains(&x)
            && (0..dragons::HEIGHT).contains(&(y + TOP - dragons::TOP))
        {
            return dragon(x < 0);
        } else if y < HEADING_BOTTOM - TOP && x >= HEADING_LEFT - LEFT {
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
        let (maze, pattern) = (walk.maze(), walk.pattern());
        self.cursor = cell;
        self.show(false);
        self.session.changed();
        if pattern == maze.finish() {
            self.session.flush();
            refrain::play(self.session);
            self.finished = true;
            self.session.puzzle_ended();
        } else if pattern == 0 {
            self.session.note(220, 200);
        } else {
            self.session.note(1760, 8);
        }
    }

    fn command(&mut self, id: u16) -> Option<Exit> {
        let session = &mut *self.session;
        let walk = &mut session.save.walk;
        let maze = walk.maze();
        let mut refusal = None;
        match id {
            ids::RESTART_BUTTON | ids::RESTART_ITEM => session.save.restart_walk(maze),
            ids::UNDO_ITEM => {
                refusal = (!session.save.take_back_walk()).then_some(ids::NO_WAY_BACK_TEXT);
            }
            ids::FIVE_CELLS_ITEM..=ids::TWENTY_FIVE_CELLS_ITEM => {
                let chosen = Maze::new(5 + 4 * (id - ids::FIVE_CELLS_ITEM) as u8)?;
                if chosen != maze {
                    session.save.restart_walk(chosen);
                    self.cursor = 0;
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
                if maze != Maze::NINE {
                    refusal = Some(ids::NINE_ONLY_TEXT);
                } else if id == ids::MAP_BUTTON || id == ids::MAP_ITEM {
                    return Some(Exit::Map);
                } else if walk.pattern() == 0 {
                    refusal = Some(ids::NO_WAY_TEXT);
                } else if walk.pattern() == maze.finish() {
                    refusal = Some(ids::AT_FINISH_TEXT);
                } else {
                    walk.set_guide(if id == ids::SOLVE_ITEM {
                        Guide::Solve
                    } else {
                        Guide::Hint
                    });
                }
            }
            ids::COMMENTS_BUTTON | ids::COMMENTS_ITEM => return Some(Exit::Comments),
            ids::PREFERENCES_ITEM => preferences::run(session),
            ids::ABOUT_ITEM => session.tell(ids::ABOUT_TEXT),
            _ => return board_menu::choose(session, id).map(Exit::To),
        }
        session.changed();
        if let Some(message) = refusal {
            words::tell(session, message);
        }
        None
    }

    /// Brings the picture up to date, and draws whatever has changed, or else `everything`.
    #[inline(never)]
    fn show(&mut self, everything: bool) {
        let walk = &self.session.save.walk;
        let steering = self.session.steering && self.stops.0.is_none();
        let (maze, pattern, scale) = (walk.maze(), walk.pattern(), self.picture.scale);
        let marks = [
            walk.marked(&mut self.distances).unwrap_or(NONE),
            if steering && self.beside == 0 {
                self.cursor
            } else {
                NONE
            },
        ];
        self.finished &= pattern == maze.finish();
        let mut flipped = pattern ^ self.pattern;
        let moved = everything || flipped != 0;

        if moved || marks != self.marks {
            let figure = Figure::full(maze, scale);
            let canvas = &mut self.picture.canvas();
            let dot = if maze.cells() <= 9 { 2 * scale } else { scale };
            let mut outlined = flipped;
            if self.maze != Some(maze) {
                canvas.clear();
                (flipped, outlined, self.marks) = (pattern, maze.womb(), [NONE; 2]);
            }
            // The marks are inverted pixels, so stamping the old ones again removes them.
            for (step, cell) in [self.marks, marks].as_flattened().iter().enumerate() {
                if step == 2 {
                    figure.paint(canvas, flipped, outlined);
                }
                if *cell != NONE {
                    let glyph = if step & 1 == 0 { &CROSS } else { &CURSOR };
                    canvas.stamp(figure.heart(*cell), glyph, dot);
                }
            }
            (self.maze, self.pattern, self.marks) = (Some(maze), pattern, marks);
            self.picture.bitmap.draw(LEFT, TOP);
        }
        if moved {
            self.dragons.draw(maze.is_sun(pattern));
            words::show(walk);
        }
        for &[side, x, y, width] in &BESIDE {
            if steering && i16::from(self.beside) == side {
                draw::fill(x, y, width, 3);
            } else {
                draw::erase(x, y, width, 3);
            }
        }
    }
}
