//! Record 1, the shelf: each board's puzzle while another is in play, and the walk that
//! Starmaze's Restart dropped.
//!
//! The shelf may be older or newer than record 0, which builds that know nothing of it also
//! write. So record 0 decides. It holds a *seal* for each thing on the shelf, a checksum of that
//! thing and of what it stands on in record 0, and whatever does not match its seal is stale.

use super::record::{Further, checksum};
use super::sections::{self, PLAY_BYTES};
use super::{ASIDE_TAG, MOST_BOARDS, PROGRESS_TAG, Save};
use crate::board::Board;
use crate::field::Field;
use crate::game::Game;
use crate::starmaze::Maze;

/// In record 0.
const SEALS_TAG: u8 = 4;
/// On the shelf.
const WALK_TAG: u8 = 3;
/// On the shelf, plus the board's index.
pub(super) const PUZZLE_TAG: u8 = 32;

// The seals' section is pairs of bytes.
/// The mode in which the board in play opened; and a bit for each board, set if the mode has
/// changed since the player left it.
const MODES: usize = 0;
/// The seal of the puzzle in play, in case a build that lacks its board sets it aside.
const IN_PLAY: usize = 1;
const WALK: usize = 2;
/// Plus the board's index.
const BOARDS: usize = 3;

const _: () = assert!((Board::COUNT as usize) < MOST_BOARDS);

/// No seal is this.
const UNSEALED: [u8; 2] = [0; 2];

#[derive(Clone, Debug)]
pub(super) struct Shelf {
    /// Record 0 has the seals' section, as it does once there has been anything to seal.
    used: bool,
    seals: [[u8; 2]; BOARDS + MOST_BOARDS],
    pub kept: Further,
}

impl Shelf {
    pub const BLANK: Shelf = Shelf {
        used: false,
        seals: [UNSEALED; _],
        kept: Further::BLANK,
    };

    /// Says whether there was room.
    fn put(&mut self, tag: u8, contents: &[u8]) -> bool {
        self.used = true;
        self.kept.put(tag, contents)
    }
}

fn seal(thing: &[u8], footing: &[u8]) -> [u8; 2] {
    (checksum(thing) ^ checksum(footing)).max(1).to_be_bytes()
}

impl Save {
    /// [`Save::visit_index`] for a board.
    pub fn visit(&mut self, board: Board) {
        self.visit_index(board.index());
    }

    /// Moves to what is at a place in the Board menu and takes up its puzzle, keeping the present
    /// one for the way back. A grid may then need [`Save::work`].
    ///
    /// A board that has no puzzle opens in the present mode. So does one on which no move has been
    /// made, if the player has changed mode since leaving it.
    #[inline(never)]
    pub fn visit_index(&mut self, index: u8) {
        let leaving = self.game.field.index();
        if index == leaving || index >= Field::COUNT {
            return;
        }
        let mode = self.game.mode;
        let [opened_in, changed] = &mut self.shelf.seals[MODES];
        if *opened_in != mode as u8 {
            *changed = u8::MAX;
        }
        // The grids share a bit.
        let bit = |index: u8| 1 << index.min(Board::COUNT);
        let (mode_changed, since) = (*changed & bit(index) != 0, *changed & !bit(leaving));

        self.leave_grid();
        let has_puzzle = match Board::from_index(index) {
            None => Field::from_index(index).is_some_and(|field| self.enter_grid(&field)),
            Some(board) if board == self.game.board() => true,
            Some(board) => {
                self.shelve_game();
                self.take_up(board)
            }
        };
        let keeps = has_puzzle
            && (self.game.attempt.history.len > 0 || !mode_changed || self.game.mode == mode);
        if !keeps {
            self.game.choose_mode(mode);
        }
        self.shelf.seals[MODES] = [self.game.mode as u8, since];
    }

    /// A board's puzzle, if it is in play or is kept for the player's return.
    pub fn puzzle(&self, board: Board) -> Option<Game> {
        let mut other = self.clone();
        other.leave_grid();
        (board == other.game.board() || other.take_up(board)).then_some(other.game)
    }

    /// Starts a fresh walk. In the same maze, [`Save::take_back_walk`] can undo that.
    #[inline(never)]
    pub fn restart_walk(&mut self, maze: Maze) {
        if maze != self.walk.maze() {
            self.shelf.seals[WALK] = UNSEALED;
        } else if self.walk.moves() > 0 {
            if !self.shelf.put(WALK_TAG, &self.walk.way()) {
                self.overflowed = true;
            }
            self.shelf.seals[WALK] = self.walk_seal();
        }
        self.walk.start(maze);
    }

    /// Takes back the walk's last move or, at its start, the restart that led there. Says whether
    /// there was either.
    #[inline(never)]
    pub fn take_back_walk(&mut self) -> bool {
        if self.walk.moves() > 0 {
            return self.walk.take_back();
        }
        let is_kept = core::mem::take(&mut self.shelf.seals[WALK]) != UNSEALED;
        let way = self.shelf.kept.record.get(WALK_TAG);
        is_kept && way.is_some_and(|way| self.walk.return_to(way))
    }

    /// Reads the seals, and says whether they were sound.
    pub(super) fn load_seals(&mut self) -> bool {
        self.shelf.kept.record.salvage(None);
        self.grids.record.salvage(None);
        let Some(stored) = self.record.get(SEALS_TAG) else {
            return true;
        };
        self.shelf.used = true;
        let seals = self.shelf.seals.as_flattened_mut();
        let sound = stored.len() == seals.len();
        if sound {
            seals.copy_from_slice(stored);
        }
        sound
    }

    /// Brings the seals up to date, for a record 0 that has `play` in play. Says whether they fit.
    pub(super) fn store_seals(&mut self, play: &[u8; PLAY_BYTES]) -> bool {
        self.shelf.used |= self.game.field.index() != 0;
        if !self.shelf.used {
            return true;
        }
        // What the shelf has for this board stays there, in case record 0 is not written.
        *self.seal_of(self.game.board()) = UNSEALED;
        self.shelf.seals[IN_PLAY] = self.puzzle_seal(play);
        if self.shelf.seals[WALK] != UNSEALED {
            self.shelf.seals[WALK] = self.walk_seal();
        }
        self.record.put(SEALS_TAG, self.shelf.seals.as_flattened())
    }

    /// With both records read: drops a stale walk, and shelves a puzzle that was set aside.
    #[inline(never)]
    pub(super) fn tidy_shelf(&mut self) {
        if self.shelf.seals[WALK] != self.walk_seal() {
            self.shelf.seals[WALK] = UNSEALED;
        }
        let mut play = [0; PLAY_BYTES];
        if self.read_play(ASIDE_TAG, &mut play)
            && let Some(board) = Board::from_index(sections::board_of(&play))
        {
            self.record.remove(ASIDE_TAG);
            *self.seal_of(board) = UNSEALED;
            // It was no choice of the player's that the other build opened in Puzzle mode.
            self.shelf.seals[MODES][0] = self.game.mode as u8;
            if self.puzzle_seal(&play) == self.shelf.seals[IN_PLAY] {
                self.shelve(board, &play);
            }
        }
    }

    #[inline(never)] // Its bytes are off the stack before the next puzzle is planned.
    fn shelve_game(&mut self) {
        if !self.store_board() {
            self.overflowed = true;
        }
        let mut play = [0; PLAY_BYTES];
        sections::write_play(&self.game, &mut play);
        self.shelve(self.game.board(), &play);
    }

    fn shelve(&mut self, board: Board, play: &[u8; PLAY_BYTES]) {
        if !self.shelf.put(PUZZLE_TAG + board.index(), play) {
            self.overflowed = true;
        }
        *self.seal_of(board) = self.puzzle_seal(play);
        self.shelf.seals[MODES][1] &= !(1 << board.index());
    }

    /// Gives the game a board and its puzzle. If it has none, the caller must choose a mode.
    fn take_up(&mut self, board: Board) -> bool {
        self.load_board(board);
        let seal = *self.seal_of(board);
        let play = self.shelf.kept.record.get(PUZZLE_TAG + board.index());
        let Some(play) = play.and_then(<[u8]>::as_array) else {
            return false;
        };
        self.puzzle_seal(play) == seal
            && sections::read_play(&mut self.game, play, [&[]; 2]).is_some()
    }

    fn seal_of(&mut self, board: Board) -> &mut [u8; 2] {
        &mut self.shelf.seals[BOARDS + usize::from(board.index())]
    }

    /// A puzzle stands on its board's progress.
    fn puzzle_seal(&self, play: &[u8; PLAY_BYTES]) -> [u8; 2] {
        let progress = self
            .record
            .get(PROGRESS_TAG.wrapping_add(sections::board_of(play)));
        seal(play, progress.unwrap_or_default())
    }

    /// A dropped walk stands on the one that took its place.
    fn walk_seal(&self) -> [u8; 2] {
        let way = self.shelf.kept.record.get(WALK_TAG);
        way.map_or(UNSEALED, |way| seal(way, self.walk.as_bytes()))
    }
}
