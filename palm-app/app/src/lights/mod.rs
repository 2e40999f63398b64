//! The main screen: any board of lights, in any mode.
//!
//! Its loop is the app's one-way flow: input changes the game, and then the grid and the panel
//! each draw how the game differs from what they show.

mod animation;
mod commands;
pub mod grid;
pub mod panel;
mod select;
mod sprite;
#[cfg(feature = "family")]
pub mod trace;

use crate::session::{Input, Session, Steer, round};
use crate::{Next, ids};
use grid::Grid;
use palmos::event::Key;
use palmos::form::Form;
use palmos::system;
use panel::Panel;
use puzzles::game::Phase;

struct Screen<'a> {
    session: &'a mut Session,
    form: Form,
    panel: Panel,
    /// The light that the keys have reached.
    cursor: u8,
    grid: Grid,
}

/// Plays the board that the game is on.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let board = session.save.game.board();
    let mut screen = Screen {
        grid: Grid::new(board, session.format()),
        session,
        form: Form::open(ids::MAIN_FORM),
        panel: Panel::BLANK,
        cursor: 0,
    };
    if screen.grid.reserve().is_none() {
        return Next::NoMemory;
    }
    let mut input = Input::Redraw;
    loop {
        match input {
            Input::Pen(x, y) => screen.tap(board.light_at(x, y)),
            Input::Key(key) => screen.steer(key),
            Input::Command(id) => {
                if let Some(next) = screen.command(id) {
                    return next;
                }
            }
            Input::Redraw => screen.forget(),
            Input::Idle => {}
            Input::Stop => return Next::Leave,
        }
        screen.conclude();
        let dealing = screen.deal();
        screen.show();
        input = screen.session.next(&screen.form, dealing);
    }
}

impl Screen<'_> {
    fn tap(&mut self, light: Option<u8>) {
        if let Some(light) = light
            && self.session.save.game.tap(light)
        {
            self.cursor = light;
            self.show();
            self.session.changed();
            self.session.note(1760, 8);
        }
    }

    fn steer(&mut self, key: Key) {
        let board = self.session.save.game.board();
        match self.session.steer(key) {
            Some(Steer::Move(direction)) => self.cursor = board.neighbour(self.cursor, direction),
            Some(Steer::Step(step)) => self.cursor = round(self.cursor, step, board.lights()),
            Some(Steer::Tap) => self.tap(Some(self.cursor)),
            None => {}
        }
    }

    /// Judges a board that went dark. The result is saved before the animation starts.
    fn conclude(&mut self) {
        let game = &mut self.session.save.game;
        let board = game.board();
        if let Some(outcome) = game.conclude() {
            self.session.changed();
            self.session.flush();
            animation::outcome(self.session, &mut self.grid, board, outcome);
            self.session.puzzle_ended();
        }
    }

    /// Takes one turn at any search for a random board, and says whether it must go on.
    ///
    /// The spinner is gone before the next event. Otherwise the command bar could save it with
    /// the pixels that it covers, and put it back when the search is over.
    fn deal(&mut self) -> bool {
        let Session { save, rng, .. } = &mut *self.session;
        if save.game.phase() == Phase::Dealing {
            panel::spinner(Some(save.deals));
            save.deals = save.deals.wrapping_add(1);
            rng.stir(u32::from(save.deals) << 16 | u32::from(system::ticks()));
            save.game.try_deal(rng);
            panel::spinner(None);
            self.session.changed();
        }
        self.session.save.game.phase() == Phase::Dealing
    }

    fn show(&mut self) {
        let game = &mut self.session.save.game;
        let cursor = self.session.steering.then_some(self.cursor);
        self.grid.show(game.lights(), game.marked(), cursor);
        self.panel.show(&self.form, game);
    }

    /// Makes the next [`Screen::show`] draw everything.
    fn forget(&mut self) {
        self.grid.forget();
        self.panel = Panel::BLANK;
    }
}
