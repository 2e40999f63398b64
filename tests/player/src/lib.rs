//! Plays scenarios against the built game, on any [`device::Device`].
//!
//! A [`Script`] is checked whole, then a [`Player`] acts it out with the pen and keys and reads
//! the results off the screen. `docs/scenarios.md` describes the language.

pub mod clock;
mod expect;
pub mod gremlins;
mod picture;
mod player;
pub mod prefs;
mod screen;
mod script;

pub use picture::save as save_picture;
pub use player::Player;
pub use screen::{Field, Shown};
pub use script::Script;
