//! Sets a [`Grid`] up a little at a time, and deals its puzzles.
//!
//! Any part of a shortest solution is itself shortest. So one long shortest solution, found while
//! setting up, lets every difficulty up to its length be dealt exactly, with no retries.

use super::room::Room;
use super::{Grid, Tap};
use crate::algebra::{Counts, Position, Rules, Solver};
use crate::rng::Rng;

/// The taps that one step of setting up takes in: all of 2000's.
const TAPS_A_STEP: u8 = 25;

/// About how many solutions the search for a long one may compare, in all and in one step.
const SEARCH_EFFORT: u16 = 2400;
const STEP_EFFORT: u16 = 256;
/// What a turn of that search costs besides, in the same unit.
const TURN_EFFORT: u16 = 16;

/// Odd shapes are dealt again if they would make the solver compare more solutions than this.
const ODD_EFFORT: u16 = 27;

/// A shortest solution on 2000 that has 24 taps, than which none has more.
const HARDEST_2000: [u32; 2] = {
    let (digits, mut taps, mut light) = (b"0111020202112200202022100", [0; 2], 0);
    while light < digits.len() {
        if let digit @ 1.. = digits[light] - b'0' {
            taps[digit as usize - 1] |= 1 << light;
        }
        light += 1;
    }
    taps
};

/// All that playing a [`Grid`] needs to have worked out.
#[derive(Clone, Debug)]
#[repr(C)] // The small fields first, within reach of the 68000's short offsets.
pub struct Dealer {
    /// The highest difficulty, or 0 until the grid is set up.
    hardest: u8,
    /// The effort that the search has spent.
    spent: u16,
    /// The longest shortest solution that it has found.
    deepest: Counts,
    pub(crate) room: Room,
}

impl Dealer {
    /// One that has yet to be set up. It is all zeros, like [`Solver::BLANK`].
    pub const BLANK: Self = Self {
        hardest: 0,
        spent: 0,
        deepest: Counts::NONE,
        room: Room::BLANK,
    };

    /// One that is set up for `grid`, whose odd shapes it may deal again.
    pub fn new(grid: &mut Grid) -> Self {
        let mut dealer = Self::BLANK;
        dealer.room.keep(true);
        while dealer.hardest() == 0 {
            dealer.set_up(grid);
        }
        dealer
    }

    /// The highest difficulty that it deals, or 0 until it is set up. It depends only on the grid's
    /// size, colours and kind of tap.
    pub fn hardest(&self) -> u8 {
        self.hardest
    }

    /// The grid's solver, once it is set up.
    pub fn solver(&self) -> &Solver {
        self.room.solver()
    }

    /// Forgets its grid.
    pub(crate) fn clear(&mut self) {
        (self.hardest, self.spent) = (0, 0);
        self.room.clear();
    }

    /// Takes one short step towards being set up. Odd shapes that will not do give way to the next.
    #[inline(never)]
    pub(crate) fn set_up(&mut self, grid: &mut Grid) {
        let (lights, most) = (grid.lights(), grid.colours.count() - 1);
        let solver = self.room.solver_mut();
        for _ in 0..TAPS_A_STEP {
            // A solver that finds the board unfit starts again.
            if solver.taps() < lights && solver.eliminate(grid).is_err() {
                return grid.next_shapes();
            }
        }
        if solver.taps() < lights {
            return;
        }
        let effort = solver.effort();
        if self.spent == 0 {
            self.deepest = Counts::NONE;
            for light in 0..lights {
                self.deepest.0.set(light, most);
            }
            solver.shorten(&mut self.deepest);
        }
        if grid.is_odd() {
            let half = (lights * most).div_ceil(2);
            if effort > ODD_EFFORT || self.deepest.total() < half {
                self.clear();
                return grid.next_shapes();
            }
            self.hardest = half;
            return;
        }
        if *grid == Grid::TWO_THOUSAND {
            self.deepest.0.0[0] = HARDEST_2000;
        } else if effort > 1 && self.search(grid, effort + TURN_EFFORT) {
            return;
        }
        self.hardest = self.deepest.total();
    }

    /// Adds taps by chance, keeps them if that is no shorter, and says whether to go on. The chance
    /// is seeded by the effort spent, so a grid always comes to the same end.
    #[inline(never)]
    fn search(&mut self, grid: &Grid, effort: u16) -> bool {
        let rng = &mut Rng::new(self.spent.into());
        let solver = self.room.solver();
        let end = self.spent + STEP_EFFORT;
        while self.spent < end {
            self.spent += effort;
            let mut trial = self.deepest;
            for _ in 0..rng.below(3) as u8 + 1 {
                trial.advance(any_light(grid, rng), 1, grid.colours);
            }
            solver.shorten(&mut trial);
            if trial.total() >= self.deepest.total() {
                self.deepest = trial;
            }
        }
        self.spent < SEARCH_EFFORT
    }

    /// A position of the grid that it is set up for, whose minimum is exactly `difficulty`, or else
    /// [`hardest`](Self::hardest) if that is less.
    #[inline(never)]
    pub fn deal(&self, grid: &Grid, difficulty: u8, rng: &mut Rng) -> Position {
        let (colours, solver) = (grid.colours, self.solver());
        let mut taps = Counts::NONE;
        for light in 0..grid.lights() {
            taps.0.set(light, rng.below(colours.count().into()) as u8);
        }
        solver.shorten(&mut taps);
        let mut wanted = difficulty.min(self.hardest);
        if taps.total() < wanted {
            taps = self.deepest;
            stir(&mut taps, solver, grid, rng);
        }
        let (mut position, mut left) = (Position::NONE, taps.total());
        for light in 0..grid.lights() {
            for _ in 0..taps.0.get(light) {
                if rng.below(left.into()) < wanted.into() {
                    grid.tap(&mut position, light, colours.count() - 1);
                    wanted -= 1;
                }
                left -= 1;
            }
        }
        position
    }
}

/// Swaps the counts of twins. They are rare on some boards, so it takes many tries.
#[inline(never)]
fn stir(Counts(taps): &mut Counts, solver: &Solver, grid: &Grid, rng: &mut Rng) {
    for _ in 0..u8::MAX {
        let (one, other) = (any_light(grid, rng), any_light(grid, rng));
        if solver.are_twins(one, other) {
            let count = taps.get(one);
            taps.set(one, taps.get(other));
            taps.set(other, count);
        }
    }
}

fn any_light(grid: &Grid, rng: &mut Rng) -> u8 {
    rng.below(grid.lights().into()) as u8
}

impl Grid {
    /// Whether each light has a shape of its own.
    pub fn is_odd(&self) -> bool {
        matches!(self.tap, Tap::Odd(_))
    }

    fn next_shapes(&mut self) {
        self.reshape(1);
    }

    /// Moves on by so many sets of odd shapes.
    pub(crate) fn reshape(&mut self, by: u16) {
        if let Tap::Odd(seed) = &mut self.tap {
            *seed = seed.wrapping_add(by);
        }
    }
}
