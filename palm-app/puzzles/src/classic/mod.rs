//! Classic's solver and generator, which are tuned to its four classes of lights.
//!
//! ```text
//! C A B A C
//! B D B D B
//! A A D A A
//! B D B D B
//! C A B A C
//! ```
//!
//! Each of the three quiet patterns is two of the classes A, B and C. Adding a pattern shortens a
//! set of presses exactly when the set covers over half of it, so whether a set is shortest
//! depends only on how many presses it has in each class.

mod deal;
#[cfg_attr(not(feature = "family"), path = "solve_small.rs")]
mod solve;

pub use deal::deal;
pub use solve::solve;

use crate::tables::CLASSIC_CLASSES;

/// The sizes of the classes.
const A: u8 = CLASSIC_CLASSES[0].count_ones() as u8;
const B: u8 = CLASSIC_CLASSES[1].count_ones() as u8;
const C: u8 = CLASSIC_CLASSES[2].count_ones() as u8;
const D: u8 = CLASSIC_CLASSES[3].count_ones() as u8;
