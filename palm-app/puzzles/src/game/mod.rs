//! A game in play: modes, moves, hints and wins, the same on every board.

mod choose;
#[cfg(feature = "family")]
mod grids;
#[cfg(feature = "family")]
pub(crate) mod guest;
mod guide;
mod help;
pub(crate) mod history;
mod moves;
pub(crate) mod progress;
pub(crate) mod status;

pub use history::DEPTH as UNDO_DEPTH;
pub use progress::{Best, MOST_OVER, Progress, Standing};
pub use status::{Status, Topic};

use crate::board::Board;
#[cfg(feature = "family")]
use crate::custom::Dealer;
#[cfg(feature = "family")]
use crate::field::Marks;
use crate::field::{Cells, Field};
use crate::sets::Lights;
use guide::Guide;
use history::History;
use status::Verdict;

/// The count of moves stops here.
pub const MOST_MOVES: u16 = 9999;

/// How many hints a puzzle offers.
pub const HINTS: u8 = 2;

/// Where puzzles come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The board's fixed ladder.
    Puzzle,
    /// Boards dealt at a chosen difficulty.
    Random,
    /// The player's own design.
    Edit,
}

/// What a tap on the board means just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A tap is a move.
    Playing,
    /// A tap flips one light of the design.
    Editing,
    /// A grid is being set up or a random board looked for, and taps are ignored.
    Dealing,
    /// The ladder or the daily puzzle is done: the cross shows, and taps are ignored.
    Finished,
}

/// How a board that went dark is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Won, this many moves over the minimum: 0 to [`MOST_OVER`].
    Won(u8),
    /// Too many moves; the puzzle starts again.
    TooMany,
}

/// Why the game cannot do what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A hint, outside Puzzle mode.
    HintMode,
    /// A hint, on the second half of the ladder.
    HintLevel,
    /// A hint, after the player's own first tap.
    HintAfterTap,
    /// A third hint.
    HintsSpent,
    /// The ladder or the daily puzzle is done, and no puzzle is in play.
    Finished,
    /// The board is being edited, not played.
    Editing,
    /// A random board is still being looked for.
    Dealing,
    /// The board is dark.
    Empty,
    /// The board has no solution.
    Unsolvable,
    /// Nothing is left to undo.
    NoUndo,
    /// Nothing was undone.
    NoRedo,
}

/// One go at a puzzle: all that Restart forgets, besides the lights.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub moves: u16,
    pub hints: u8,
    /// Some of the bits below, placed as they are saved.
    pub flags: u8,
    pub history: History,
    /// The lights that Nudge marks.
    #[cfg(feature = "family")]
    pub nudged: Marks,
    /// On a grid, a shortest solution from here, or none if that has yet to be worked out.
    #[cfg(feature = "family")]
    pub known: Marks,
}

/// The puzzle in play, and the player's progress on its board.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) field: Field,
    pub(crate) progress: Progress,
    pub(crate) mode: Mode,
    pub(crate) phase: Phase,
    /// The place on the ladder, from 0. It means nothing outside Puzzle mode.
    pub(crate) puzzle: u8,
    pub(crate) given: Cells,
    pub(crate) lights: Cells,
    pub(crate) attempt: Attempt,
    /// It stays until the player taps a light, or asks for another puzzle.
    pub(crate) verdict: Verdict,
    /// The moves that a win is judged against, or 0 if there is no solution.
    par: u8,
    /// Whether `par` is proved to be the minimum.
    exact: bool,
    guide: Guide,
    #[cfg(feature = "family")]
    pub(crate) guest: guest::Guest,
    /// The grid's saved puzzle is to be taken up, once the grid is set up.
    #[cfg(feature = "family")]
    pub(crate) resuming: bool,
    /// A puzzle has been dealt with these odd shapes, so the next gets others.
    #[cfg(feature = "family")]
    shapes_used: bool,
    #[cfg(feature = "family")]
    dealer: Dealer,
    #[cfg(feature = "family")]
    pub(crate) streak: crate::daily::Streak,
}

impl Attempt {
    /// The player has made a move of their own, which ends the hints.
    pub const TAPPED: u8 = 1 << 1;
    /// Hint, Nudge, Solve, Undo or Trace was used, which forfeits the star.
    pub const HELPED: u8 = 1 << 2;
    /// Solve's marks are showing.
    pub const SOLVING: u8 = 1 << 3;
    /// Nudge, Solve or Trace was used, which forfeits the best result too.
    pub const SHOWN: u8 = 1 << 5;

    const FRESH: Attempt = Attempt {
        moves: 0,
        hints: 0,
        flags: 0,
        history: History::EMPTY,
        #[cfg(feature = "family")]
        nudged: Marks::NONE,
        #[cfg(feature = "family")]
        known: Marks::NONE,
    };

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

impl Game {
    /// All zeros: a game that has yet to be given its progress and a mode.
    pub(crate) const BLANK: Game = Game {
        field: Field::CLASSIC,
        progress: Progress::BLANK,
        mode: Mode::Puzzle,
        phase: Phase::Playing,
        puzzle: 0,
        given: Cells::NONE,
        lights: Cells::NONE,
        attempt: Attempt::FRESH,
        verdict: Verdict::NONE,
        par: 0,
        exact: false,
        guide: Guide::NONE,
        #[cfg(feature = "family")]
        resuming: false,
        #[cfg(feature = "family")]
        shapes_used: false,
        #[cfg(feature = "family")]
        dealer: Dealer::BLANK,
        #[cfg(feature = "family")]
        streak: crate::daily::Streak::NONE,
        #[cfg(feature = "family")]
        guest: guest::Guest::NONE,
    };
}

impl Default for Game {
    /// Classic's first puzzle.
    fn default() -> Game {
        let mut game = Game::BLANK;
        game.progress.start(&Field::CLASSIC);
        game.choose_mode(Mode::Puzzle);
        game
    }
}

/// What the screen shows.
impl Game {
    /// What is being played.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The board being played or, on a grid, the one that was before it.
    pub fn board(&self) -> Board {
        self.field.board
    }

    /// The player's progress on that board.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Where the puzzle came from or, for a [guest](Game::has_guest), where the next will.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the puzzle is a daily or a shared one.
    #[inline(always)]
    pub fn has_guest(&self) -> bool {
        #[cfg(feature = "family")]
        return self.guest != guest::Guest::NONE;
        #[cfg(not(feature = "family"))]
        false
    }

    /// What a tap means.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The lights as they stand.
    pub fn cells(&self) -> &Cells {
        &self.lights
    }

    /// The same on a board, as a set.
    pub fn lights(&self) -> Lights {
        self.lights.as_set()
    }

    /// The moves taken, while playing.
    pub fn moves(&self) -> Option<u16> {
        (self.phase == Phase::Playing).then_some(self.attempt.moves)
    }

    /// The fewest taps that solve the puzzle as given, where that is known.
    pub fn minimum(&self) -> Option<u8> {
        self.exact.then_some(self.par)
    }

    /// The puzzle's number, from 1, while one of the ladder is in play.
    pub fn level(&self) -> Option<u8> {
        (self.is_in(Mode::Puzzle) && self.phase == Phase::Playing).then_some(self.puzzle + 1)
    }

    /// Whether the puzzle is one of this mode's own.
    fn is_in(&self, mode: Mode) -> bool {
        self.mode == mode && !self.has_guest()
    }
}
