//! The rules of the 3×3 game, stated as predicates.
//!
//! This shares nothing with the game's bit tables, so each can check the other. A [`Board`] may be
//! broken in any way (a wrong link, an empty place, a light in two places), since a predicate that
//! nothing could fail would say nothing.

mod instance;

use heapless::Vec;

pub use instance::Instance;

/// Rows in the grid, and columns.
pub const SIDE: i8 = 3;

/// Room for a complete board, and for one with too much on it.
const ROOM: usize = 12;

/// A light, as an index into [`Board::lights`].
pub type LightId = usize;

/// A light's links to its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light {
    /// The light above.
    pub up: Option<LightId>,
    /// The light below.
    pub down: Option<LightId>,
    /// The light to the left.
    pub left: Option<LightId>,
    /// The light to the right.
    pub right: Option<LightId>,
}

/// The statement that a light is at a row and column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From the top.
    pub row: i8,
    /// From the left.
    pub column: i8,
    /// What is there.
    pub light: LightId,
}

/// Lights, where they are, and which are on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// Every light that exists, placed or not.
    pub lights: Vec<Light, ROOM>,
    /// Where lights are.
    pub places: Vec<Place, ROOM>,
    /// For each light, whether it is on.
    pub on: [bool; ROOM],
}

/// Every row and column of the grid, in reading order.
pub fn grid() -> impl Iterator<Item = (i8, i8)> {
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)))
}

impl Board {
    /// A complete, correctly linked board, lit where `is_on` says.
    pub fn complete(mut is_on: impl FnMut(i8, i8) -> bool) -> Self {
        let places = grid()
            .zip(0..)
            .map(|((row, column), light)| Place { row, column, light })
            .collect();
        let mut board = Self {
            places,
            ..Self::default()
        };
        board.lights = grid()
            .map(|(row, column)| board.around(row, column))
            .collect();
        for (on, (row, column)) in board.on.iter_mut().zip(grid()) {
            *on = is_on(row, column);
        }
        board
    }

    /// The light at a place, if exactly one is there.
    pub fn at(&self, row: i8, column: i8) -> Option<LightId> {
        let mut here = self
            .places
            .iter()
            .filter(|place| (place.row, place.column) == (row, column));
        here.next()
            .filter(|_| here.next().is_none())
            .map(|place| place.light)
    }

    /// Whether a light is at this place, and is on.
    pub fn is_on(&self, row: i8, column: i8) -> bool {
        self.at(row, column)
            .is_some_and(|light| self.on.get(light) == Some(&true))
    }

    /// The links that a light at this place ought to have.
    fn around(&self, row: i8, column: i8) -> Light {
        let at = |row, column| self.at(row, column).filter(|_| within_bounds(row, column));
        Light {
            up: at(row - 1, column),
            down: at(row + 1, column),
            left: at(row, column - 1),
            right: at(row, column + 1),
        }
    }

    /// The light at a place and its links.
    fn light(&self, row: i8, column: i8) -> Option<(LightId, Light)> {
        let id = self
            .at(row, column)
            .filter(|_| within_bounds(row, column))?;
        Some((id, *self.lights.get(id)?))
    }
}

/// The row and column are on the grid.
pub fn within_bounds(row: i8, column: i8) -> bool {
    (0..SIDE).contains(&row) && (0..SIDE).contains(&column)
}

/// The four links of the light at this place agree with where it is.
pub fn valid_neighbours(board: &Board, row: i8, column: i8) -> bool {
    board
        .light(row, column)
        .is_some_and(|(_, links)| links == board.around(row, column))
}

/// Every place holds a light, no light is in two places or off the grid, and all links are valid.
pub fn well_formed(board: &Board) -> bool {
    let placed_once = |light| {
        board
            .places
            .iter()
            .filter(|place| place.light == light)
            .count()
            == 1
    };
    grid().all(|(row, column)| valid_neighbours(board, row, column))
        && board
            .places
            .iter()
            .all(|place| within_bounds(place.row, place.column) && placed_once(place.light))
}

/// At least one light is on.
pub fn init(board: &Board) -> bool {
    board.on[..board.lights.len()].contains(&true)
}

/// Every light is off.
pub fn solved(board: &Board) -> bool {
    board.on[..board.lights.len()].iter().all(|&on| !on)
}

/// `after` follows from `before` by a tap at this place, and nothing else has changed.
pub fn toggle(before: &Board, row: i8, column: i8, after: &Board) -> bool {
    before.light(row, column).is_some_and(|(tapped, links)| {
        let flipped = [Some(tapped), links.up, links.down, links.left, links.right];
        (0..ROOM)
            .all(|light| (before.on[light] != after.on[light]) == flipped.contains(&Some(light)))
            && before.lights == after.lights
            && before.places == after.places
    })
}

/// The boards start in [`init`], move by [`toggle`]s, never repeat, and end [`solved`].
///
/// The first must be [`well_formed`]; toggles keep the rest so.
pub fn game_trace(boards: &[Board]) -> bool {
    let follows =
        |pair: &[Board]| grid().any(|(row, column)| toggle(&pair[0], row, column, &pair[1]));
    boards
        .first()
        .is_some_and(|first| well_formed(first) && init(first))
        && boards.windows(2).all(follows)
        && (0..boards.len()).all(|index| !boards[..index].contains(&boards[index]))
        && boards.last().is_some_and(solved)
}
