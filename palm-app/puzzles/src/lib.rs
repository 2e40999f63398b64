//! The rules of Lights Out and Starmaze.
//!
//! Nothing here knows about Palm OS, so the code that runs on the handheld is also what the
//! host tests exhaustively and what the `lightsout` command calls.

#![no_std]
// With Classic alone a position is just a set, and a field just a board.
#![cfg_attr(
    not(feature = "family"),
    expect(clippy::useless_conversion, clippy::needless_update)
)]
#![forbid(unsafe_code)]

pub mod algebra;
mod board;
mod classic;
#[cfg(feature = "family")]
pub mod code;
#[cfg(feature = "family")]
pub mod cube;
pub mod custom;
#[cfg(feature = "family")]
pub mod daily;
mod deprecated;
mod field;
pub mod game;
#[cfg(feature = "family")]
pub mod learn;
pub mod lit_only;
#[cfg(all(feature = "family", not(target_arch = "m68k")))]
pub mod model;
mod ones;
pub mod random;
#[cfg(feature = "family")]
mod reach;
#[cfg(feature = "family")]
mod repair;
mod rng;
pub mod save;
mod sets;
mod solve;
#[cfg(feature = "family")]
pub mod starmaze;
mod tables;
mod text;
#[cfg(feature = "family")]
pub mod trace;

pub use board::{Board, Direction};
pub use field::{Cells, Field, Marks};
pub use sets::{Lights, Taps};
