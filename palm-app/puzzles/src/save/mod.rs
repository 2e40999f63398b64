//! Everything that a player keeps, and the records that hold it.
//!
//! `docs/saved-record.md` gives the format. Each record stays in memory as it was found and only
//! known sections are ever rewritten, so those of other builds pass through untouched.

#[cfg(feature = "family")]
mod grids;
#[cfg(feature = "family")]
mod guests;
mod record;
mod sections;
#[cfg(feature = "family")]
mod shelf;
mod store;
mod tally;

pub use record::{BYTES, Health, VERSION};
pub use tally::Tally;

use crate::board::Board;
use crate::field::Field;
use crate::game::{Game, Mode};
#[cfg(feature = "family")]
use crate::starmaze::Walk;
#[cfg(feature = "family")]
use record::Further;
use record::Record;
use sections::PLAY_BYTES;

const SETTINGS_TAG: u8 = 1;
const PLAY_TAG: u8 = 2;
#[cfg(feature = "family")]
const STARMAZE_TAG: u8 = 3;
const CLEAR_TAG: u8 = 5;
/// The puzzle that was in play when a build that lacks its board was launched.
const ASIDE_TAG: u8 = 6;
const VERDICT_TAG: u8 = 7;
/// Plus the board's index.
const PROGRESS_TAG: u8 = 16;

/// The boards that a section with a part for each has room for.
#[cfg(feature = "family")]
const MOST_BOARDS: usize = 8;

/// A switch that applies to the whole app. All are off at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The player turned sound off.
    Silent = 1,
    /// The player turned animation off.
    Still = 2,
    /// Starmaze, not a board of lights, is the game to open.
    InStarmaze = 4,
    /// The Cube is shown as its flat net, not as a solid.
    FlatCube = 8,
}

/// The game in play, the settings, and the records that they are saved in.
#[derive(Clone, Debug)]
#[repr(C)] // With the game first, the two have one address, which saves code.
pub struct Save {
    /// The puzzle in play.
    pub game: Game,
    /// The way through Starmaze.
    #[cfg(feature = "family")]
    pub walk: Walk,
    /// Counts attempts to deal, wrapping. It seeds Random, which so differs from one launch to
    /// the next even when the clock does not.
    pub deals: u16,
    settings: u8,
    /// Something found no room in its record when the player left it.
    overflowed: bool,
    record: Record,
    #[cfg(feature = "family")]
    shelf: shelf::Shelf,
    #[cfg(feature = "family")]
    grids: Further,
}

impl Save {
    /// What [`Save::restore`] starts from. It is all zeros, so the handheld makes one by
    /// clearing a chunk of its heap, and never has it on its small stack.
    pub const BLANK: Save = Save {
        game: Game::BLANK,
        #[cfg(feature = "family")]
        walk: Walk::BLANK,
        deals: 0,
        settings: 0,
        overflowed: false,
        record: Record([0; BYTES]),
        #[cfg(feature = "family")]
        shelf: shelf::Shelf::BLANK,
        #[cfg(feature = "family")]
        grids: Further::BLANK,
    };

    /// Opens record 0 alone, or starts afresh without it. [`Save::open_all`] opens the rest too.
    pub fn open(stored: Option<&[u8]>) -> (Save, Health) {
        let mut save = Save::BLANK;
        let health = save.restore(stored);
        (save, health)
    }

    /// [`Save::open`] in place, on [`Save::BLANK`]. Whatever is sound is kept, and the game that
    /// results is always one that can be played.
    #[inline(never)] // Its stack is free again before any screen opens.
    pub fn restore(&mut self, stored: Option<&[u8]>) -> Health {
        let health = self.record.salvage(stored);
        let mut sound = true;

        match self.record.get(SETTINGS_TAG) {
            Some(&[settings, high, low]) => {
                self.settings = settings;
                self.deals = u16::from_be_bytes([high, low]);
            }
            other => sound = other.is_none(),
        }

        #[cfg(feature = "family")]
        {
            sound &= self.load_walk() & self.load_seals();
        }

        // Every board is checked now, so that the player hears of any damage once.
        for board in (0..Board::COUNT).filter_map(Board::from_index) {
            if !self.load_board(board) {
                sound = false;
                self.store_board();
            }
        }

        sound &= self.load_play();
        if health == Health::Sound && !sound {
            Health::Damaged
        } else {
            health
        }
    }

    /// Takes up record 0's puzzle, and says whether that was sound.
    #[cfg_attr(feature = "family", inline(never))]
    fn load_play(&mut self) -> bool {
        let mut play = [0; PLAY_BYTES];
        let mut sound = true;
        let found = self.read_play(PLAY_TAG, &mut play);
        let board = Board::from_index(sections::board_of(&play));
        self.load_board(board.unwrap_or(Board::CLASSIC));
        if !found
            || board.is_none()
            || sections::read_play(&mut self.game, &play, [&[]; 2]).is_none()
        {
            if let Some(&index) = self.record.get(PLAY_TAG).and_then(<[u8]>::first) {
                // A puzzle on a board that this build lacks is no damage: Classic opens instead.
                sound = index >= Board::COUNT;
            }
            if board.is_none() {
                self.record.put(ASIDE_TAG, &play);
            }
            self.game.choose_mode(Mode::Puzzle);
        } else if play[3] & sections::WITH_VERDICT != 0
            && let Some(&[verdict]) = self.record.get(VERDICT_TAG)
        {
            self.game.verdict.0 = verdict;
        }
        sound
    }

    /// Record 0, brought up to date, or `None` if other builds' sections leave no room.
    pub fn record(&mut self) -> Option<&[u8; BYTES]> {
        // With one board, none is ever left.
        let mut fits = self.store_game() & !(Board::COUNT > 1 && self.overflowed);

        let [high, low] = self.deals.to_be_bytes();
        fits &= self.record.put(SETTINGS_TAG, &[self.settings, high, low]);

        #[cfg(feature = "family")]
        {
            fits &= self.record.put(STARMAZE_TAG, self.walk.as_bytes());
        }
        fits.then_some(&self.record.0)
    }

    /// Brings the sections of what is in play up to date, and says whether they fit.
    #[cfg_attr(feature = "family", inline(never))]
    fn store_game(&mut self) -> bool {
        #[cfg(feature = "family")]
        self.keep_daily();
        let mut play = [0; PLAY_BYTES];
        // Record 0 keeps the puzzle from before the grid, for the builds that have no grids.
        #[cfg(feature = "family")]
        if self.game.field.grid().is_some() {
            self.read_play(PLAY_TAG, &mut play);
            return self.store_seals(&play) & self.store_grid();
        }
        let mut fits = self.store_board();
        sections::write_play(&self.game, &mut play);
        #[cfg(feature = "family")]
        {
            fits &= self.store_seals(&play);
        }
        if self.game.attempt.history.clear != 0 {
            fits &= self.record.put(CLEAR_TAG, &play[sections::CLEAR]);
            sections::hide_clear(&mut play);
        }
        fits &= self.record.put(PLAY_TAG, &play);
        if self.game.verdict.0 != 0 {
            fits &= self.record.put(VERDICT_TAG, &[self.game.verdict.0]);
        }
        fits
    }

    /// Takes one short step towards a puzzle, while the game is
    /// [dealing](crate::game::Phase::Dealing). It is `false` if a saved one proves to be damaged.
    pub fn work(&mut self, rng: &mut crate::random::Rng) -> bool {
        #[cfg(feature = "family")]
        if self.game.resuming {
            return !self.game.set_up() || self.resume();
        }
        self.game.try_deal(rng);
        true
    }

    /// Moves to another board, in the same mode, and drops the puzzle in play; `visit` keeps it.
    /// Choosing the board in play changes nothing.
    pub fn choose_board(&mut self, board: Board) {
        if Some(board) != self.game.field.board() {
            let mode = self.game.mode;
            #[cfg(feature = "family")]
            self.leave_grid();
            if !self.store_board() {
                self.overflowed = true;
            }
            self.load_board(board);
            self.game.choose_mode(mode);
        }
    }

    /// Whether a setting is on.
    pub fn is(&self, setting: Setting) -> bool {
        self.settings & setting as u8 != 0
    }

    /// Turns a setting on or off.
    pub fn set(&mut self, setting: Setting, on: bool) {
        self.settings &= !(setting as u8);
        if on {
            self.settings |= setting as u8;
        }
    }

    /// Gives the game a board and its progress, and says whether that was sound.
    fn load_board(&mut self, board: Board) -> bool {
        self.game.field = Field::from(board);
        let Game {
            field, progress, ..
        } = &mut self.game;
        progress.start(field);
        let sound = (self.record.get(PROGRESS_TAG + board.index()))
            .is_none_or(|bytes| sections::read_progress(progress, field, bytes, &[]).is_some());
        #[cfg(feature = "family")]
        {
            self.game.progress.random_wins = self.stored_wins(board);
        }
        sound
    }

    /// Fetches a puzzle's section, and says whether there is one of the right length.
    fn read_play(&self, tag: u8, play: &mut [u8; PLAY_BYTES]) -> bool {
        let Some(stored) = self.record.get(tag).and_then(<[u8]>::as_array) else {
            return false;
        };
        *play = *stored;
        sections::reveal_clear(play, self.record.get(CLEAR_TAG));
        true
    }

    /// Takes up the way through Starmaze, and says whether that was sound.
    #[cfg(feature = "family")]
    fn load_walk(&mut self) -> bool {
        let stored = self.record.get(STARMAZE_TAG);
        self.walk.load(stored.unwrap_or_default()) | stored.is_none()
    }

    fn store_board(&mut self) -> bool {
        let board = self.game.board();
        let mut bytes = [0; sections::PROGRESS_BYTES];
        sections::write_progress(&self.game.progress, &mut bytes);
        let len = sections::progress_len(&self.game.field).min(bytes.len());
        let fits = self.record.put(PROGRESS_TAG + board.index(), &bytes[..len]);
        #[cfg(feature = "family")]
        let fits = fits & self.store_wins();
        fits
    }
}
