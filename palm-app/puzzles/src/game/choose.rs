//! Choosing and starting puzzles.

use super::{Attempt, Game, Mode, Phase, Refusal, Verdict};
use crate::random::{Rng, deal};
use crate::sets::Lights;

impl Game {
    /// Drops the puzzle in play for the mode's first uncompleted puzzle, a new deal, or the design.
    pub fn choose_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.puzzle = self.progress.completed;
        self.begin();
    }

    /// Opens a puzzle of the ladder or, in Random mode, deals at a difficulty; both from 1.
    /// A number past [`Game::choices`] is ignored.
    pub fn select(&mut self, number: u8) {
        if number.wrapping_sub(1) >= self.choices() {
            return;
        }
        if self.mode == Mode::Puzzle {
            self.puzzle = number - 1;
        } else {
            self.progress.difficulty = number;
        }
        self.begin();
    }

    /// The largest number that [`Game::select`] takes.
    pub fn choices(&self) -> u8 {
        match self.mode {
            Mode::Puzzle => (self.progress.completed + 1).min(self.board.puzzle_count()),
            Mode::Random => self.board.largest_random(),
            Mode::Edit => 0,
        }
    }

    /// Forgets this board's ladder and best results, and opens its first puzzle.
    pub fn reset(&mut self) {
        self.progress.forget_ladder();
        self.choose_mode(Mode::Puzzle);
    }

    /// Makes one short attempt to find a random board, while the phase is [`Phase::Dealing`].
    pub fn try_deal(&mut self, rng: &mut Rng) {
        if self.phase == Phase::Dealing
            && let Some(lights) = deal(self.board, self.progress.difficulty, rng)
        {
            self.start(Phase::Playing, lights);
        }
    }

    /// In Edit mode, goes from editing to playing, or back.
    ///
    /// # Errors
    /// [`Refusal::Empty`] leaves the design open. [`Refusal::Unsolvable`] is only a warning: the
    /// board is then in play.
    pub fn play_or_edit(&mut self) -> Result<(), Refusal> {
        if self.mode != Mode::Edit {
            return Ok(());
        }
        if self.phase == Phase::Playing {
            let _to_repair = self.par == 0 && self.is_nudging();
            self.begin();
            #[cfg(feature = "family")]
            if _to_repair {
                return self.nudge();
            }
            return Ok(());
        }
        if self.lights.is_empty() {
            return Err(Refusal::Empty);
        }
        self.start(Phase::Playing, self.lights);
        self.check_solvable()
    }

    /// Goes back to the puzzle as given; while editing, clears the design, which Undo can restore.
    pub fn restart(&mut self) -> Result<(), Refusal> {
        match self.phase {
            Phase::Finished => return Err(Refusal::Finished),
            Phase::Editing => self.clear(),
            _ => self.rewind(),
        }
        Ok(())
    }

    /// Opens what the mode and the place on the ladder call for.
    pub(crate) fn begin(&mut self) {
        self.verdict = Verdict::NONE;
        let (phase, given) = match self.mode {
            Mode::Random => (Phase::Dealing, Lights::NONE),
            Mode::Edit => (Phase::Editing, self.progress.design),
            Mode::Puzzle if self.puzzle < self.board.puzzle_count() => {
                (Phase::Playing, self.board.puzzle(self.puzzle))
            }
            Mode::Puzzle => (Phase::Finished, self.board.cross()),
        };
        self.start(phase, given);
    }

    pub(crate) fn start(&mut self, phase: Phase, given: Lights) {
        self.phase = phase;
        self.given = given;
        self.rewind();
        self.par = 0;
        if phase == Phase::Playing {
            self.par = self.board.minimum(given).unwrap_or(0);
        }
        self.exact = self.par != 0;
        // Dealt and ladder puzzles are made so that Lit Only can meet the algebraic bound. A
        // design may not, and is then judged against the plan that Solve would show.
        #[cfg(feature = "family")]
        if self.exact && self.board.lit_only() && self.mode == Mode::Edit {
            let planned = crate::lit_only::Plan::new(self.board, given).len();
            self.exact = planned == self.par;
            self.par = planned;
        }
    }

    #[inline(never)] // One copy is smaller than three.
    pub(super) fn rewind(&mut self) {
        self.lights = self.given;
        self.attempt = Attempt::FRESH;
        self.guide.forget();
    }
}
