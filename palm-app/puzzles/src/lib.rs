//! The rules of Lights Out and Starmaze.
//!
//! Nothing here knows about Palm OS, so the code that runs on the handheld is also what the
//! host tests exhaustively and what the `lightsout` command calls.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "family")]
pub mod starmaze;

mod board;
mod classic;
pub mod game;
mod lights;
pub mod lit_only;
#[cfg(all(feature = "family", not(target_arch = "m68k")))]
pub mod model;
pub mod random;
pub mod save;
mod solve;
mod tables;
mod text;
#[cfg(feature = "family")]
pub mod trace;

pub use board::{Board, Direction};
pub use lights::Lights;
