//! Any Palm OS application played in real time, with its preferences kept between runs.
//!
//! A front end gives a [`Session`] the time, the player's input and a [`backup::Store`], and shows
//! the screen. Only the `files` feature needs an operating system, so the rest can run in a web
//! page. `docs/window.md` describes what the player gets.

mod app;
pub mod backup;
#[cfg(feature = "files")]
pub mod file;
mod records;
mod session;

pub use app::App;
pub use session::{Input, Session};
