//! What a game is played on: a [`Board`] with its tables, or a [`Grid`] made at run time.
//!
//! Classic alone has no grids, and there all of this comes to no more than its one board.

#[cfg(feature = "family")]
mod cells;
mod shape;

use crate::algebra::{Colours, Rules};
use crate::board::Board;
use crate::custom::Grid;

/// Each light's colour.
#[cfg(feature = "family")]
pub type Cells = crate::algebra::Position;
/// How often each light is to be tapped.
#[cfg(feature = "family")]
pub type Marks = crate::algebra::Counts;
/// The lights that are lit.
#[cfg(not(feature = "family"))]
pub type Cells = crate::sets::Lights;
/// The lights that are to be tapped.
#[cfg(not(feature = "family"))]
pub type Marks = crate::sets::Taps;

/// The puzzles of 2000's ladder.
const LADDER: u8 = 50;

/// The highest difficulty that Select has room for.
const MOST_DIFFICULT: u8 = 40;

/// An entry of the Board menu, with all its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// On a grid, the board that was in play before it.
    pub(crate) board: Board,
    /// 0 for a board, 1 for 2000, 2 for Custom.
    #[cfg(feature = "family")]
    pub(crate) slot: u8,
    #[cfg(feature = "family")]
    pub(crate) grid: Grid,
}

impl From<Board> for Field {
    fn from(board: Board) -> Self {
        Self {
            board,
            ..Self::CLASSIC
        }
    }
}

impl Field {
    /// The 5×5 board. It is all zeros.
    pub const CLASSIC: Self = Self {
        board: Board::CLASSIC,
        #[cfg(feature = "family")]
        slot: 0,
        #[cfg(feature = "family")]
        grid: Grid::plain(0, Colours::Two),
    };

    /// Lights Out 2000's place in the Board menu, which is after the boards'.
    pub const TWO_THOUSAND: u8 = Board::COUNT;
    /// Custom's.
    pub const CUSTOM: u8 = Board::COUNT + 1;
    /// How many places this build has.
    pub const COUNT: u8 = Board::COUNT + 2 * cfg!(feature = "family") as u8;
    /// The most lights that any of them has.
    pub const MAX_LIGHTS: u8 = match Self::COUNT {
        1 => Board::MAX_LIGHTS,
        _ => crate::algebra::MOST_LIGHTS,
    };
    /// The fewest lights along a side of Custom.
    pub const SHORTEST_SIDE: u8 = 3;

    /// What is at this place in the Board menu, from 0. Custom is as a new player finds it.
    #[inline(never)]
    pub fn from_index(index: u8) -> Option<Self> {
        let mut field = Self::CLASSIC;
        match index {
            #[cfg(feature = "family")]
            Self::TWO_THOUSAND => (field.slot, field.grid) = (1, Grid::TWO_THOUSAND),
            #[cfg(feature = "family")]
            Self::CUSTOM => (field.slot, field.grid) = (2, Grid::plain(7, Colours::Two)),
            _ => field.board = Board::from_index(index)?,
        }
        Some(field)
    }

    /// Custom, with this grid, unless a side of it is too short.
    #[cfg(feature = "family")]
    pub fn custom(grid: Grid) -> Option<Self> {
        (grid.width().min(grid.height()) >= Self::SHORTEST_SIDE).then_some(Self {
            board: Board::CLASSIC,
            slot: 2,
            grid,
        })
    }

    /// Becomes Custom with these [choices](Grid::choices) and any seed, if they are possible, and
    /// says whether they were.
    #[cfg(feature = "family")]
    #[inline(never)]
    pub fn choose(&mut self, choices: &[u8; 4], seed: u16) -> bool {
        let chosen = Grid::chosen(*choices, seed).and_then(Self::custom);
        chosen.map(|chosen| *self = chosen).is_some()
    }

    /// Its place in the Board menu.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn index(&self) -> u8 {
        match self.slot() {
            0 => self.board.index(),
            slot => Board::COUNT - 1 + slot,
        }
    }

    #[inline(always)]
    pub(crate) fn slot(&self) -> u8 {
        #[cfg(feature = "family")]
        return self.slot;
        #[cfg(not(feature = "family"))]
        0
    }

    /// The board, if it is one.
    #[inline(always)]
    pub fn board(&self) -> Option<Board> {
        (self.slot() == 0).then_some(self.board)
    }

    /// The grid, if it is one.
    #[inline(always)]
    pub fn grid(&self) -> Option<&Grid> {
        #[cfg(feature = "family")]
        return (self.slot != 0).then_some(&self.grid);
        #[cfg(not(feature = "family"))]
        None
    }

    /// What the menu and the screen call it, in ASCII.
    pub fn title(&self) -> &'static [u8] {
        match self.slot() {
            0 => self.board.title(),
            1 => b"2000",
            _ => b"Custom",
        }
    }

    /// How many lights it has.
    pub fn lights(&self) -> u8 {
        self.grid()
            .map_or_else(|| self.board.lights(), Grid::lights)
    }

    /// How many colours a light goes through.
    pub fn colours(&self) -> Colours {
        self.grid().map_or(Colours::Two, Grid::colours)
    }

    /// Whether only lit lights may be tapped.
    pub fn lit_only(&self) -> bool {
        self.board().is_some_and(Board::lit_only)
    }

    /// How many puzzles Puzzle mode has. Custom has none.
    pub fn puzzle_count(&self) -> u8 {
        match self.slot() {
            0 => self.board.puzzle_count(),
            1 => LADDER,
            _ => 0,
        }
    }

    /// The minimum of a puzzle of the ladder, counted from 0. 2000's rise evenly from 3 to 24.
    pub fn puzzle_minimum(&self, puzzle: u8) -> u8 {
        match self.board() {
            Some(board) => board.minimum(board.puzzle(puzzle)).unwrap_or(0),
            None => ((3 * u16::from(puzzle) + 24) / 7) as u8,
        }
    }

    /// No difficulty is higher than this. A grid's [`Dealer`](crate::custom::Dealer) may stop
    /// short of it.
    pub(crate) fn most_difficult(&self) -> u8 {
        self.board().map_or(MOST_DIFFICULT, Board::largest_random)
    }

    /// Taps a light so many times, which is from 1 to one fewer than there are colours.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn tap(&self, cells: &mut Cells, light: u8, _times: u8) {
        #[cfg(feature = "family")]
        if let Some(grid) = self.grid() {
            return grid.tap(cells, light, _times);
        }
        cells.flip(self.board.flips(light));
    }

    /// Takes each light of `other` from that of `cells`.
    pub(crate) fn subtract(&self, cells: &mut Cells, other: &Cells) {
        #[cfg(feature = "family")]
        cells.0.add(&other.0, self.times(true), self.colours());
        #[cfg(not(feature = "family"))]
        cells.flip(*other);
    }

    /// How many times to tap so as to make a move, or to take one back.
    pub fn times(&self, back: bool) -> u8 {
        1 + (u8::from(back) & self.colours() as u8)
    }
}
