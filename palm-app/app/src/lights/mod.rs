//! The main screen: any board of lights, in any mode.
//!
//! Its loop is the app's one-way flow: input changes the game, and then the grid and the panel
//! each draw how the game differs from what they show.

mod animation;
#[cfg(feature = "family")]
mod around;
mod commands;
#[cfg(feature = "family")]
mod cube;
pub mod grid;
pub mod panel;
mod select;
mod sprite;
mod sprites;
#[cfg(feature = "family")]
pub mod stamp;
pub mod status;
#[cfg(feature = "family")]
pub mod trace;

use crate::session::{Input, Session, Steer, round};
use crate::{Next, ids};
use grid::Grid;
use palmos::event::Key;
use palmos::form::Form;
use palmos::memory::Chunk;
use palmos::system;
use panel::Panel;
use puzzles::Direction;
use puzzles::game::Phase;

/// The top left corner of where a tap means an icon, which is well outside them.
const ICONS: (i16, i16) = (130, 144);

struct Screen<'a> {
    session: &'a mut Session,
    form: Form,
    panel: Panel,
    /// The light that the keys have reached.
    cursor: u8,
    /// What they have reached around the lights, and what the screen shows them to have.
    #[cfg(feature = "family")]
    stop: u8,
    #[cfg(feature = "family")]
    barred: u8,
    grid: Chunk<Grid>,
}

/// Plays the board that the game is on.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let form = Form::open(ids::MAIN_FORM);
    let Some(grid) = Grid::new(session.save.game.field(), session.format()) else {
        return Next::NoMemory;
    };
    let mut screen = Screen {
        grid,
        session,
        form,
        panel: Panel::BLANK,
        cursor: 0,
        #[cfg(feature = "family")]
        stop: around::ON_BOARD,
        #[cfg(feature = "family")]
        barred: around::ON_BOARD,
    };
    let mut input = Input::Redraw;
    loop {
        match input {
            Input::Pen => screen.pen(),
            Input::Key(key) => screen.steer(key),
            Input::Command(id) => {
                if let Some(next) = screen.command(id) {
                    return next;
                }
            }
            Input::Redraw => screen.forget(),
            Input::Stop => return Next::Leave,
            _ => {}
        }
        #[cfg(feature = "family")]
        screen.turn_the_day(matches!(input, Input::Redraw));
        screen.conclude();
        let busy = screen.deal();
        screen.show();
        #[cfg(feature = "family")]
        let busy = busy || screen.grid.prepare();
        input = screen.session.next(&screen.form, busy);
    }
}

impl Screen<'_> {
    fn pen(&mut self) {
        let (x, y) = self.session.pen();
        #[cfg(feature = "family")]
        let light = match &mut self.grid.cube {
            Some(cube) => Some(cube.follow(self.session)).filter(|&light| light != cube::NOWHERE),
            None => self.grid.field.light_at(x, y),
        };
        #[cfg(not(feature = "family"))]
        let light = self.grid.field.light_at(x, y);
        match light {
            Some(light) => self.tap(light),
            #[cfg(feature = "family")]
            None => self.tap_around(x, y),
            #[cfg(not(feature = "family"))]
            None if x >= ICONS.0 && y >= ICONS.1 => self.session.issue(ids::UNDO_ITEM),
            #[cfg(not(feature = "family"))]
            None => {}
        }
    }

    fn tap(&mut self, light: u8) {
        if self.session.save.game.tap(light) {
            self.cursor = light;
            #[cfg(feature = "family")]
            {
                self.stop = around::ON_BOARD;
            }
            self.show();
            self.session.changed();
            self.session.note(1760, 8);
        } else if self.grid.field.lit_only() || self.session.save.game.has_guest() {
            self.session.changed();
        }
    }

    fn steer(&mut self, key: Key) {
        let lights = self.grid.field.lights();
        #[cfg(feature = "family")]
        let former = self.cursor;
        match self.session.steer(key) {
            #[cfg(feature = "family")]
            Some(steer) if self.steer_around(&steer) => {}
            Some(Steer::Move(direction)) => self.cursor = self.neighbour(direction),
            Some(Steer::Step(step)) => self.cursor = round(self.cursor, step, lights),
            Some(Steer::Tap) => self.tap(self.cursor),
            None => {}
        }
        #[cfg(feature = "family")]
        if let (Some(cube), around::ON_BOARD) = (&mut self.grid.cube, self.stop) {
            cube.fetch(self.session, self.cursor, former);
        }
    }

    /// The light that a key would take the cursor to.
    #[cfg_attr(feature = "family", inline(never))]
    fn neighbour(&self, direction: Direction) -> u8 {
        #[cfg(feature = "family")]
        if let Some(cube) = self.solid() {
            return cube.view.neighbour(self.cursor, direction);
        }
        self.grid.field.neighbour(self.cursor, direction)
    }

    /// The Cube, if it is in play and not flat.
    #[cfg(feature = "family")]
    fn solid(&self) -> Option<&cube::Cube> {
        self.grid.cube.as_deref().filter(|cube| cube.is_solid())
    }

    /// Another day's puzzle gives way to today's once it is won, or if it is untouched and has
    /// `come_into_view`. So midnight takes no game away, even from a player who restarts it.
    #[cfg(feature = "family")]
    fn turn_the_day(&mut self, come_into_view: bool) {
        let save = &mut self.session.save;
        if come_into_view || save.game.phase() == Phase::Finished {
            let today = crate::today();
            if save.game.is_out_of_date(today) {
                save.open_daily(today);
                self.session.changed();
            }
        }
    }

    /// Judges a board that went dark. The result is saved before the animation starts.
    fn conclude(&mut self) {
        if let Some(outcome) = self.session.save.game.conclude() {
            self.session.changed();
            self.session.flush();
            animation::outcome(self.session, &mut self.grid, outcome);
            if self.session.save.game.phase() == Phase::Finished {
                animation::finale(self.session, &mut self.grid);
            }
            self.session.puzzle_ended();
        }
    }

    /// Takes one turn at setting a grid up or at any search for a random board, and says whether
    /// it must go on.
    ///
    /// The spinner is gone before the next event. Otherwise the command bar could save it with
    /// the pixels that it covers, and put it back when the search is over.
    fn deal(&mut self) -> bool {
        let Session { save, rng, .. } = &mut *self.session;
        if save.game.phase() == Phase::Dealing {
            panel::spinner(Some(save.deals));
            save.deals = save.deals.wrapping_add(1);
            rng.stir(u32::from(save.deals) << 16 | u32::from(system::ticks()));
            let sound = save.work(rng);
            panel::spinner(None);
            if cfg!(feature = "family") && !sound {
                self.session.tell(ids::DAMAGED_TEXT);
            }
            self.session.changed();
        }
        self.session.save.game.phase() == Phase::Dealing
    }

    fn show(&mut self) {
        let cursor = self.session.steering.then_some(self.cursor);
        #[cfg(feature = "family")]
        let cursor = if self.show_around() { None } else { cursor };
        let game = &mut self.session.save.game;
        #[cfg(feature = "family")]
        if let Some(cube) = &mut self.grid.cube {
            cube.editing = game.phase() == Phase::Editing;
        }
        self.grid.set_trophy(game.phase() == Phase::Finished);
        // Shapes come with the puzzle, so there are none until it is dealt.
        #[cfg(feature = "family")]
        self.grid.set_shapes(match game.field().grid() {
            Some(grid) if grid.is_odd() && game.phase() != Phase::Dealing => grid.kind(),
            _ => puzzles::custom::Tap::Plus,
        });
        let marks = game.counts();
        self.grid.show(game.cells(), &marks, cursor);
        self.panel.show(&self.form, game);
    }

    /// Makes the next [`Screen::show`] draw everything.
    fn forget(&mut self) {
        self.grid.take_up(self.session);
        #[cfg(feature = "family")]
        if self.grid.cube.is_some() {
            self.form.show(ids::VIEW_BUTTON);
        }
        self.panel = Panel::BLANK;
    }
}
