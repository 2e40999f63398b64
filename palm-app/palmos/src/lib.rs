//! A thin safe layer over Palm OS.
//!
//! Each function names the calls that it makes, so Palm's manuals can be searched from here.
//! Everything works from OS 1.0, and asks before it uses anything later. Text is bytes in Palm's
//! Latin encoding.

#![no_std]
#![warn(clippy::undocumented_unsafe_blocks)]

pub mod bitmap;
pub mod brush;
pub mod draw;
mod entry;
pub mod event;
pub mod exchange;
pub mod form;
pub mod keys;
pub mod memory;
#[cfg(feature = "packed-text")]
mod packed;
pub mod prefs;
pub mod resource;
pub mod screen;
pub mod sound;
pub mod system;
