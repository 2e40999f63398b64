//! Reads Starmaze's screens.

use super::{Screen, Shown};

/// Reads the maze, if that is what the screen shows.
pub(super) fn read(_screen: &Screen, _shown: &mut Shown) -> bool {
    false
}

/// The pixel to tap for a cell, by its row and column from 1.
pub(super) fn cell(_screen: &Screen, _row: u16, _column: u16) -> Option<(u16, u16)> {
    None
}
