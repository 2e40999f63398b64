//! The trace viewer: a solution, one board at a time. It never changes the game.

use super::grid::Grid;
use super::{panel, select};
use crate::line::Line;
use crate::session::{Input, Session, Stops};
use crate::{Next, ids};
use palmos::draw::Font;
use palmos::event::Key;
use palmos::form::Form;
use palmos::system;
use puzzles::game::Game;
use puzzles::lit_only::Plan;
use puzzles::{Board, trace};
use puzzles::{Cells, Field, Marks};

/// The longest trace that New offers, in boards.
const LONGEST: u8 = 10;

/// A run of taps, and the board that the first `step` of them lead to.
struct Walk {
    cells: Cells,
    step: u8,
    taps: heapless::Vec<u8, MOST_TAPS, u8>,
}

/// No light of a grid needs more than two.
const MOST_TAPS: usize = 2 * Field::MAX_LIGHTS as usize;
const _: () = assert!(Plan::LONGEST <= MOST_TAPS);

/// Whether New has anything to offer.
pub fn can_be_fresh(field: &Field) -> bool {
    field.board().is_some_and(Board::has_fresh_traces)
}

impl Walk {
    #[inline(never)]
    fn start(&mut self, cells: &Cells, taps: &[u8]) {
        self.cells = *cells;
        self.step = 0;
        self.taps.clear();
        _ = self.taps.extend_from_slice(taps);
    }

    #[inline(never)] // The plan is soon off the stack.
    fn plan(&mut self, game: &Game) {
        self.start(game.cells(), Plan::new(game.board(), game.lights()).taps());
    }

    #[inline(never)]
    fn solve(&mut self, game: &mut Game) {
        self.start(game.cells(), &[]);
        let way = game.way();
        for light in 0..game.field().lights() {
            for _ in 0..way.get(light) {
                _ = self.taps.push(light);
            }
        }
    }

    fn fresh(&mut self, session: &mut Session, boards: u8) {
        session.rng.stir(system::ticks().into());
        if let Some(trace) = trace::fresh(boards.into(), &mut session.rng) {
            self.start(&trace.start().into(), trace.taps());
        }
    }

    /// The tap that leads from board `step` to the next, if there is one.
    fn tap(&self, step: u8) -> Option<u8> {
        self.taps.get(usize::from(step)).copied()
    }

    /// Says whether there was a step to take.
    fn go(&mut self, field: &Field, forwards: bool) -> bool {
        let to = if forwards {
            self.step + 1
        } else {
            self.step.wrapping_sub(1)
        };
        let Some(light) = self.tap(if forwards { self.step } else { to }) else {
            return false;
        };
        field.tap(&mut self.cells, light, field.times(!forwards));
        self.step = to;
        true
    }
}

/// Opens on a shortest solution of the board as it stands or, on 3×3 with no puzzle in play, on
/// a fresh trace.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let game = &mut session.save.game;
    let field = *game.field();
    let mut walk = Walk {
        cells: Cells::NONE,
        step: 0,
        taps: heapless::Vec::new(),
    };
    let mut boards = 5;
    if game.check_solvable().is_err() {
        walk.fresh(session, boards);
    } else if field.lit_only() {
        walk.plan(game);
    } else {
        walk.solve(game);
    }

    let form = Form::open(ids::TRACE_FORM);
    if can_be_fresh(&field) {
        form.show(ids::NEW_BUTTON);
    }
    let Some(mut grid) = Grid::new(&field, session.format()) else {
        return Next::NoMemory;
    };
    grid.mark_with_dots();
    let buttons = &[ids::NEW_BUTTON, ids::DONE_BUTTON][usize::from(!can_be_fresh(&field))..];
    let mut stops = Stops(None);
    let mut input = Input::Redraw;
    loop {
        match input {
            Input::Command(id @ (ids::NEXT_BUTTON | ids::BACK_BUTTON)) => {
                walk.go(&field, id == ids::NEXT_BUTTON);
            }
            Input::Command(ids::NEW_BUTTON) => {
                if let Some(chosen) =
                    select::run(session, ids::SELECT_LENGTH_FORM, 2, LONGEST, boards)
                {
                    boards = chosen;
                    walk.fresh(session, boards);
                    stops.0 = None;
                }
            }
            Input::Command(_) | Input::Key(Key::Select) => return Next::Lights,
            Input::Key(key) => {
                // Beyond either end of the trace lie the buttons.
                let forwards = matches!(key, Key::Down | Key::Right);
                if !walk.go(&field, forwards) {
                    session.steering = true;
                    stops.0 = Some(if forwards { 0 } else { buttons.len() as u8 - 1 });
                }
            }
            Input::Redraw => {
                grid.take_up(session);
                panel::caption(&field);
            }
            Input::Pen => {
                if let Some(cube) = &mut grid.cube {
                    cube.follow(session);
                }
            }
            Input::Idle | Input::Off(_) => {}
            Input::Stop => return Next::Leave,
        }
        let mut dot = Marks::NONE;
        if let Some(tapped) = walk.tap(walk.step.wrapping_sub(1)) {
            dot.set(tapped, 1);
        }
        grid.show(&walk.cells, &dot, None);
        let (step, steps) = (u16::from(walk.step) + 1, walk.taps.len() as u16 + 1);
        panel::heading(
            Line::default()
                .text(b"Step ")
                .number(step)
                .text(b" of ")
                .number(steps)
                .bytes(),
        );
        panel::line(
            if walk.cells.is_empty() {
                b"Solved"
            } else {
                b""
            },
            Font::Bold,
            30,
        );
        input = stops.next(session, &form, buttons, false);
    }
}
