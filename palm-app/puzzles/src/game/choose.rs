//! Choosing and starting puzzles.

use super::{Attempt, Game, Mode, Phase, Refusal, Verdict};
use crate::field::Cells;
use crate::random::{Rng, deal};

impl Game {
    /// Drops the puzzle in play for the mode's first uncompleted puzzle, a new deal, or the design.
    /// Custom has no ladder, so there Puzzle means Random.
    pub fn choose_mode(&mut self, mode: Mode) {
        let is_lacking = mode == Mode::Puzzle && self.field.slot() == 2;
        self.mode = if is_lacking { Mode::Random } else { mode };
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
            Mode::Puzzle => (self.progress.completed + 1).min(self.field.puzzle_count()),
            #[cfg(feature = "family")]
            Mode::Random if self.field.grid().is_some() => self.hardest(),
            Mode::Random => self.field.most_difficult(),
            Mode::Edit => 0,
        }
    }

    /// Forgets this board's ladder and best results, and opens its first puzzle.
    pub fn reset(&mut self) {
        self.progress.forget_ladder();
        self.choose_mode(Mode::Puzzle);
    }

    /// Takes one short step towards a puzzle, while the phase is [`Phase::Dealing`].
    pub fn try_deal(&mut self, rng: &mut Rng) {
        if self.phase != Phase::Dealing {
            return;
        }
        #[cfg(feature = "family")]
        if self.field.grid().is_some() {
            return self.deal_on_grid(rng);
        }
        if let Some(lights) = deal(self.board(), self.progress.difficulty, rng) {
            self.given = lights.into();
            self.start(Phase::Playing);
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
        self.start(Phase::Playing);
        self.check_solvable()
    }

    /// Goes back to the puzzle as given, even a daily one that is won. While editing it clears the
    /// design, which Undo can restore.
    pub fn restart(&mut self) -> Result<(), Refusal> {
        #[cfg(feature = "family")]
        if let (Some(day), Phase::Finished) = (self.day(), self.phase) {
            self.start_daily(day);
        }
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
        #[cfg(feature = "family")]
        {
            self.resuming = false;
            self.guest = super::guest::Guest::NONE;
        }
        let phase;
        (phase, self.given) = match self.mode {
            Mode::Random => (Phase::Dealing, Cells::NONE),
            #[cfg(feature = "family")]
            _ if !self.is_set_up() => (Phase::Dealing, Cells::NONE),
            Mode::Edit => (Phase::Editing, self.progress.design),
            _ if self.puzzle >= self.field.puzzle_count() => (Phase::Finished, self.field.cross()),
            #[cfg(feature = "family")]
            _ if self.field.grid().is_some() => (Phase::Playing, self.rung()),
            _ => (Phase::Playing, self.board().puzzle(self.puzzle).into()),
        };
        self.start(phase);
    }

    /// Starts on the lights that are given.
    pub(crate) fn start(&mut self, phase: Phase) {
        self.phase = phase;
        self.rewind();
        self.par = 0;
        if phase == Phase::Playing {
            self.par = self.minimum_of(&self.given).unwrap_or(0);
        }
        self.exact = self.par != 0;
        // Dealt and ladder puzzles are made so that Lit Only can meet the algebraic bound. A
        // design or a guest may not, and is then judged against the plan that Solve would show.
        #[cfg(feature = "family")]
        if self.exact && self.field.lit_only() && (self.mode == Mode::Edit || self.has_guest()) {
            self.judge_by_plan();
        }
    }

    #[cfg(feature = "family")]
    #[inline(never)] // The plan is not on the stack while a grid is solved.
    fn judge_by_plan(&mut self) {
        let planned = crate::lit_only::Plan::new(self.board(), self.lights()).len();
        self.exact = planned == self.par;
        self.par = planned;
    }

    /// The fewest taps that put out these lights, if any do.
    #[cfg_attr(feature = "family", inline(never))]
    pub(crate) fn minimum_of(&self, cells: &Cells) -> Option<u8> {
        match self.field.board() {
            Some(board) => board.minimum(cells.as_set()),
            #[cfg(feature = "family")]
            None => Some(self.dealer.solver().solution(cells)?.total()),
            #[cfg(not(feature = "family"))]
            None => None,
        }
    }

    #[inline(never)] // One copy is smaller than three.
    pub(super) fn rewind(&mut self) {
        self.lights = self.given;
        self.attempt = Attempt::FRESH;
        self.guide.forget();
    }
}
