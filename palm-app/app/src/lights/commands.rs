//! What the main screen's buttons and menu items do.

use super::{Screen, animation, select};
use crate::{Next, ids, preferences};
use puzzles::game::{Mode, Phase, Refusal};

impl Screen<'_> {
    /// Carries out a command, and returns the screen to go to if it is another.
    pub(super) fn command(&mut self, id: u16) -> Option<Next> {
        let session = &mut *self.session;
        #[cfg(feature = "family")]
        session.save.keep_daily();
        let game = &mut session.save.game;
        let mut result = Ok(());
        match id {
            ids::RESTART_BUTTON | ids::RESTART_ITEM => result = game.restart(),
            ids::UNDO_ITEM => result = game.undo(),
            ids::REDO_ITEM => result = game.redo(),
            ids::SOLVE_ITEM => result = game.toggle_solve(),
            #[cfg(feature = "family")]
            ids::NUDGE_ITEM => result = game.nudge(),
            #[cfg(feature = "family")]
            ids::VIEW_BUTTON => {
                use puzzles::save::Setting::FlatCube;
                session.save.set(FlatCube, !session.save.is(FlatCube));
                self.grid.take_up(session);
            }
            ids::PLAY_EDIT_BUTTON => result = game.play_or_edit(),
            ids::HINT_BUTTON | ids::HINT_ITEM => result = self.hint(),
            #[cfg(feature = "family")]
            ids::PUZZLE_ITEM | ids::RESET_ITEM
                if game.field().puzzle_count() == 0
                    && (id == ids::PUZZLE_ITEM || game.phase() != Phase::Editing) =>
            {
                session.tell(ids::NO_LADDER_TEXT);
            }
            ids::PUZZLE_ITEM => game.choose_mode(Mode::Puzzle),
            ids::RANDOM_ITEM => game.choose_mode(Mode::Random),
            ids::EDIT_ITEM => game.choose_mode(Mode::Edit),
            #[cfg(feature = "family")]
            ids::DAILY_ITEM => {
                // With one visit to each saving, a reset between its writes loses no other puzzle.
                session.flush();
                session.save.open_daily(crate::today());
                if self.grid.field.index() != 0 {
                    session.changed();
                    return Some(Next::Lights);
                }
            }
            #[cfg(feature = "family")]
            ids::SHARE_ITEM => return Some(Next::Share),
            ids::RESET_ITEM if game.phase() == Phase::Editing => result = game.restart(),
            #[cfg(feature = "family")]
            ids::TRACE_ITEM => {
                result = game.reveal();
                if result.is_ok() || super::trace::can_be_fresh(game.field()) {
                    session.changed();
                    return Some(Next::Trace);
                }
            }
            #[cfg(feature = "family")]
            ids::LEARN_ITEM => return Some(Next::Learn),
            _ => {
                #[cfg(feature = "family")]
                if let Some(next) = crate::board_menu::choose(session, id) {
                    return Some(next);
                }
                self.dialog(id);
            }
        }
        self.session.changed();
        if let Err(refusal) = result {
            // A board with no solution is in play even so, and shows behind the notice.
            self.show();
            #[cfg(feature = "family")]
            if refusal == Refusal::Finished && self.session.save.game.has_guest() {
                self.session.tell(ids::DAILY_WON_TEXT);
                return None;
            }
            self.session.tell(message(refusal));
        }
        None
    }

    fn dialog(&mut self, id: u16) {
        let session = &mut *self.session;
        match id {
            ids::SELECT_ITEM => {
                let game = &session.save.game;
                let last = game.choices();
                let (form, chosen) = match game.mode() {
                    Mode::Puzzle => (ids::SELECT_PUZZLE_FORM, game.level().unwrap_or(last)),
                    _ => (ids::SELECT_DIFFICULTY_FORM, game.progress().difficulty()),
                };
                if last == 0 {
                    session.tell(ids::NO_SELECT_TEXT);
                } else if let Some(number) = select::run(session, form, 1, last, chosen) {
                    session.save.game.select(number);
                }
            }
            ids::RESET_ITEM if session.ask(ids::RESET_TEXT) => session.save.game.reset(),
            ids::PREFERENCES_ITEM => preferences::run(session),
            ids::INSTRUCTIONS_ITEM => session.help(ids::INSTRUCTIONS),
            ids::ABOUT_ITEM => session.tell(ids::ABOUT_TEXT),
            _ => {}
        }
    }

    /// The move is made before its light flashes, so that leaving meanwhile keeps it.
    #[cfg_attr(feature = "family", inline(never))] // Its boards are on the stack only while it runs.
    fn hint(&mut self) -> Result<(), Refusal> {
        let game = &mut self.session.save.game;
        let before = *game.cells();
        let mut flipped = before;
        flipped.advance(game.hint()?, 1, game.field().colours());
        animation::flash(self.session, &mut self.grid, [&flipped, &before], 1760, 2);
        self.show();
        Ok(())
    }
}

const fn message(refusal: Refusal) -> u8 {
    ids::HINT_MODE_TEXT + refusal as u8
}

const _: () = assert!(message(Refusal::Finished) == ids::FINISHED_TEXT);
const _: () = assert!(message(Refusal::NoRedo) == ids::NO_REDO_TEXT);
