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
use puzzles::lit_only::Plan;
use puzzles::{Board, Lights, Taps, trace};

/// The longest trace that New offers, in boards.
const LONGEST: u8 = 10;

/// A run of taps, and the board that the first `step` of them lead to.
struct Walk {
    lights: Lights,
    step: u8,
    taps: heapless::Vec<u8, { Plan::LONGEST }, u8>,
}

// No other board's solution is longer than a Lit Only plan.
const _: () = assert!(Board::MAX_LIGHTS as usize <= Plan::LONGEST);

impl Walk {
    fn start(&mut self, lights: Lights, taps: &[u8]) {
        self.lights = lights;
        self.step = 0;
        self.taps.clear();
        _ = self.taps.extend_from_slice(taps);
    }

    #[inline(never)] // The plan is soon off the stack.
    fn solve(&mut self, board: Board, lights: Lights) {
        self.start(lights, Plan::new(board, lights).taps());
        if !board.lit_only() {
            let mut taps = board.solution(lights).unwrap_or(Taps::NONE);
            for light in 0..board.lights() {
                if taps.take_lowest() {
                    _ = self.taps.push(light);
                }
            }
        }
    }

    fn fresh(&mut self, session: &mut Session, boards: u8) {
        session.rng.stir(system::ticks().into());
        if let Some(trace) = trace::fresh(boards.into(), &mut session.rng) {
            self.start(trace.start(), trace.taps());
        }
    }

    /// The tap that leads from board `step` to the next, if there is one.
    fn tap(&self, step: u8) -> Option<u8> {
        self.taps.get(usize::from(step)).copied()
    }

    /// A tap undoes itself, so going back is making the last tap again. It says whether there was
    /// a step to take.
    fn go(&mut self, board: Board, forwards: bool) -> bool {
        let to = if forwards {
            self.step + 1
        } else {
            self.step.wrapping_sub(1)
        };
        let Some(light) = self.tap(if forwards { self.step } else { to }) else {
            return false;
        };
        self.lights ^= board.flips(light);
        self.step = to;
        true
    }
}

/// Opens on a shortest solution of the board as it stands or, on 3×3 with no puzzle in play, on
/// a fresh trace.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let game = &session.save.game;
    let board = game.board();
    let mut walk = Walk {
        lights: Lights::NONE,
        step: 0,
        taps: heapless::Vec::new(),
    };
    let mut boards = 5;
    if game.check_solvable().is_ok() {
        walk.solve(board, game.lights());
    } else {
        walk.fresh(session, boards);
    }

    let form = Form::open(ids::TRACE_FORM);
    if board.has_fresh_traces() {
        form.show(ids::NEW_BUTTON);
    }
    let mut grid = Grid::new(board, session.format());
    if grid.reserve().is_none() {
        return Next::NoMemory;
    }
    grid.mark_with_dots();
    let buttons = &[ids::NEW_BUTTON, ids::DONE_BUTTON][usize::from(!board.has_fresh_traces())..];
    let mut stops = Stops(None);
    let mut input = Input::Redraw;
    loop {
        match input {
            Input::Command(id @ (ids::NEXT_BUTTON | ids::BACK_BUTTON)) => {
                walk.go(board, id == ids::NEXT_BUTTON);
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
                if !walk.go(board, forwards) {
                    session.steering = true;
                    stops.0 = Some(if forwards { 0 } else { buttons.len() as u8 - 1 });
                }
            }
            Input::Redraw => grid.take_up(session),
            Input::Pen => {
                if let Some(cube) = &mut grid.cube {
                    cube.follow(session);
                }
            }
            Input::Idle => {}
            Input::Stop => return Next::Leave,
        }
        let tapped = walk.tap(walk.step.wrapping_sub(1));
        grid.show(walk.lights, tapped.map_or(Taps::NONE, Taps::one), None);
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
            if walk.lights.is_empty() {
                b"Solved"
            } else {
                b""
            },
            Font::Bold,
            30,
        );
        input = stops
            .next(session, &form, buttons, false)
            .unwrap_or(Input::Idle);
    }
}
