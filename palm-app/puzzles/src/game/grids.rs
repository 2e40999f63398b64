//! What a game on a grid has that one on a board has not: it must be set up, and solving it is too
//! slow to do afresh for every tap.

use super::{Game, Mode, Phase};
use crate::field::{Cells, Field, Marks};
use crate::rng::Rng;

/// Mixed into the seed of each puzzle of 2000's ladder.
const LADDER_SEED: u32 = 2000;

/// The most lights on which Nudge looks for a smaller repair, which takes a solving for each.
const MOST_TO_TRY: u8 = 36;

impl Game {
    /// Whether the game can be played, or only waits for [`Game::try_deal`] to set its grid up.
    pub fn is_set_up(&self) -> bool {
        self.field.grid().is_none() || self.dealer.hardest() != 0
    }

    /// On the handheld, takes the heap that a grid needs before it can be set up, or for a board
    /// gives that back. Says whether there was enough.
    pub fn reserve(&mut self) -> bool {
        self.dealer.room.keep(self.field.grid().is_some())
    }

    /// Moves to a grid, which then has to be set up. The caller must see to the progress and mode.
    pub(crate) fn lay(&mut self, field: &Field) {
        (self.field.slot, self.field.grid) = (field.slot, field.grid);
        self.shapes_used = false;
        self.dealer.clear();
    }

    /// The highest difficulty of the grid. Until that is known, it is the one that was chosen.
    pub(super) fn hardest(&self) -> u8 {
        match self.dealer.hardest() {
            0 => self.progress.difficulty,
            hardest => hardest.min(self.field.most_difficult()),
        }
    }

    /// Takes a step in setting the grid up, and says whether that is done.
    pub(crate) fn set_up(&mut self) -> bool {
        if !self.is_set_up() {
            self.dealer.set_up(&mut self.field.grid);
        }
        self.progress.difficulty = self.progress.difficulty.min(self.hardest());
        self.is_set_up()
    }

    #[inline(never)] // Its positions are on the stack only for a grid.
    pub(super) fn deal_on_grid(&mut self, rng: &mut Rng) {
        if self.shapes_used && self.mode == Mode::Random {
            self.field.grid.reshape(1 + rng.below(u16::MAX));
            self.shapes_used = false;
            self.dealer.clear();
        }
        if !self.set_up() {
            return;
        }
        if self.mode != Mode::Random {
            return self.begin();
        }
        self.given = (self.dealer).deal(&self.field.grid, self.progress.difficulty, rng);
        self.start(Phase::Playing);
        self.use_shapes();
    }

    /// Notes that the puzzle in play has the grid's shapes.
    pub(crate) fn use_shapes(&mut self) {
        self.shapes_used = self.field.grid.is_odd();
    }

    /// The puzzle of 2000's ladder that the game has come to. Saved games name it by its place, so
    /// a change to the dealer must leave it as the tests pin it.
    #[inline(never)]
    pub(super) fn rung(&self) -> Cells {
        let rng = &mut Rng::new(LADDER_SEED << 16 | u32::from(self.puzzle));
        let minimum = self.field.puzzle_minimum(self.puzzle);
        self.dealer.deal(&self.field.grid, minimum, rng)
    }

    /// A shortest solution from here, which is kept for as long as the player follows it.
    pub(super) fn known_way(&mut self) -> Marks {
        if self.attempt.known.is_empty()
            && let Some(solution) = self.dealer.solver().solution(&self.lights)
        {
            self.attempt.known = solution;
        }
        self.attempt.known
    }

    /// What is left of a shortest solution is one, so only a stray move needs solving again.
    pub(super) fn follow_known(&mut self, light: u8, back: bool) {
        match self.attempt.known.get(light) {
            count @ 1.. if !back && self.phase == Phase::Playing => {
                self.attempt.known.0.set(light, count - 1);
            }
            _ => self.attempt.known = Marks::NONE,
        }
    }

    /// Marks lights to change in a design, each alone, so that it has a solution.
    ///
    /// What the solver cannot put out is one such set, with at most a light for each quiet pattern.
    /// On a small grid, changing some other light first may leave fewer.
    #[inline(never)]
    pub(super) fn mark_repairs(&mut self) {
        let (lights, colours) = (self.field.lights(), self.field.colours());
        let tries = if lights <= MOST_TO_TRY { lights } else { 0 };
        let mut fewest = u8::MAX;
        // The last try changes nothing first.
        for light in 0..=tries {
            for by in 1..colours.count() {
                let (mut left, mut repairs, mut changed) = (self.lights, Marks::NONE, 0);
                if light < tries {
                    left.advance(light, by, colours);
                    repairs.0.set(light, by);
                    changed = 1;
                }
                self.dealer.solver().chase(&mut left);
                repairs.0.add(&left.0, colours.count() - 1, colours);
                while let Some(other) = left.first() {
                    left.0.set(other, 0);
                    changed += 1;
                }
                if changed < fewest {
                    (fewest, self.attempt.nudged) = (changed, repairs);
                }
            }
        }
    }
}
