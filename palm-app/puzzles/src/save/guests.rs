//! Makes way for the daily puzzle and for shared ones, and keeps the daily's sections of record 2.

use super::sections::{self, MOVES_KEPT, PLAY_BYTES};
use super::{PLAY_TAG, Save, Setting};
use crate::code::Puzzle;
use crate::field::{Cells, Field};
use crate::game::Phase;
use crate::game::guest::Guest;

const DAILY_TAG: u8 = 3;
const STREAK_TAG: u8 = 4;

impl Save {
    /// Moves to Classic and opens a day's puzzle, as the player left it.
    #[inline(never)]
    pub fn open_daily(&mut self, day: u16) {
        self.keep_daily();
        self.visit_index(0);
        let kept = self.grids.record.get(DAILY_TAG).and_then(<[u8]>::as_array);
        let resumed = kept.and_then(|play| sections::read_play(&mut self.game, play, [&[]; 2]));
        if resumed.is_none() || self.game.guest != Guest::daily(day) {
            self.game.start_daily(day);
        }
    }

    /// If a daily puzzle is in play, notes how it stands. Call it before choosing another puzzle.
    ///
    /// One that has only been looked at does not displace another day's: the clock may be wrong.
    #[inline(never)]
    pub fn keep_daily(&mut self) {
        if self.game.day().is_none() {
            return;
        }
        let mut play = [0; PLAY_BYTES];
        sections::write_play(&self.game, &mut play);
        let kept = self.grids.record.get(DAILY_TAG);
        let is_same_day = matches!(kept, Some(&[_, high, low, ..]) if [high, low] == play[1..3]);
        if is_same_day || play[MOVES_KEPT] != 0 || self.game.phase == Phase::Finished {
            let streak = self.game.streak.0.as_flattened().as_flattened();
            if !(self.grids.put(DAILY_TAG, &play) & self.grids.put(STREAK_TAG, streak)) {
                self.overflowed = true;
            }
        }
    }

    /// Takes up the streak, once record 2 is read.
    pub(super) fn load_streak(&mut self) {
        let streak = self.game.streak.0.as_flattened_mut().as_flattened_mut();
        if let Some(kept) = self.grids.record.get(STREAK_TAG)
            && kept.len() == streak.len()
        {
            streak.copy_from_slice(kept);
        }
    }

    /// Whether [`Save::receive`] would drop moves or a design, for a puzzle on this field.
    #[inline(never)]
    pub fn would_drop(&self, field: &Field) -> bool {
        let index = field.index();
        if self
            .field(index)
            .is_some_and(|own| !own.grid.is_like(&field.grid))
            && !self.progress_on(field).design.is_empty()
        {
            return true;
        }
        if index == self.game.field.index() {
            return self.game.attempt.history.len != 0;
        }
        let (record, tag, at) = match field.board() {
            None => (
                &self.grids.record,
                field.slot,
                super::grids::PLAY + MOVES_KEPT,
            ),
            Some(board) if board == self.game.board() => (&self.record, PLAY_TAG, MOVES_KEPT),
            Some(_) => (
                &self.shelf.kept.record,
                super::shelf::PUZZLE_TAG + index,
                MOVES_KEPT,
            ),
        };
        let moves = record.get(tag).and_then(|section| section.get(at));
        moves.is_some_and(|&moves| moves != 0)
    }

    /// Moves to a shared puzzle's board and plays it, in the place of that board's own puzzle. A
    /// grid may then need [`Save::work`].
    #[inline(never)]
    pub fn receive(&mut self, Puzzle { field, cells }: &Puzzle) {
        self.keep_daily();
        self.set(Setting::InStarmaze, false);
        self.visit_index(field.index());
        let game = &mut self.game;
        if !field.grid.is_like(&game.field.grid) {
            game.progress.design = Cells::NONE;
        }
        if field.grid().is_none() {
            game.host(Guest::SHARED, cells);
            return game.start(Phase::Playing);
        }
        // It is saved as if it had been left in play, and is resumed once the grid is set up.
        game.lay(field);
        game.host(Guest::SHARED, cells);
        (game.lights, game.phase) = (*cells, Phase::Playing);
        if !self.store_grid() {
            self.overflowed = true;
        }
        self.game.begin();
        self.game.resuming = true;
    }
}
