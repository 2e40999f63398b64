//! Palm OS databases as files (PRC and PDB), and the resources inside them.

mod bytes;
mod database;
mod preferences;
pub mod ui;

pub use database::{Database, Entries, Record, Resource};
pub use preferences::{Preference, SavedPreferences};
