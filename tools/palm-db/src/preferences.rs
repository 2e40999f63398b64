//! The database in which Palm OS keeps every application's saved preferences.

use crate::{Database, Entries, Resource};
use anyhow::{Result, ensure};

const KIND: [u8; 4] = *b"sprf";
const CREATOR: [u8; 4] = *b"psys";

/// `Saved Preferences`, as HotSync backs it up: a resource for each preference, whose type is the
/// application's creator and whose bytes are a version word and then the application's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedPreferences(Database);

/// What an application gave to `PrefSetAppPreferences`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Preference<'a> {
    /// The version that it stated.
    pub version: i16,
    /// Its bytes.
    pub data: &'a [u8],
}

impl Default for SavedPreferences {
    fn default() -> Self {
        Self::new()
    }
}

impl SavedPreferences {
    /// One that holds nothing.
    pub fn new() -> Self {
        Self(Database::resources(
            "Saved Preferences",
            KIND,
            CREATOR,
            Vec::new(),
        ))
    }

    /// Reads a file's bytes. The caller adds the file's name to an error.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let database = Database::parse(bytes)?;
        ensure!(
            (database.kind, database.creator) == (KIND, CREATOR)
                && matches!(database.entries, Entries::Resources(_)),
            "it holds the database {:?}, not \"Saved Preferences\"",
            database.name
        );
        Ok(Self(database))
    }

    /// One application's preference. If it is too short even for its version, it comes back empty
    /// rather than missing, so that the damage is noticed.
    pub fn get(&self, creator: [u8; 4], id: u16) -> Option<Preference<'_>> {
        let (version, data) = self
            .0
            .resource(&creator, id)?
            .split_first_chunk()
            .unwrap_or((&[0; 2], &[]));
        Some(Preference {
            version: i16::from_be_bytes(*version),
            data,
        })
    }

    /// Adds or replaces one application's preference, and changes nothing else.
    pub fn put(&mut self, creator: [u8; 4], id: u16, version: i16, data: &[u8]) {
        let Entries::Resources(list) = &mut self.0.entries else {
            unreachable!("both constructors make sure of resources")
        };
        let data = [&version.to_be_bytes(), data].concat();
        match list
            .iter_mut()
            .find(|old| (old.kind, old.id) == (creator, id))
        {
            Some(old) => old.data = data,
            None => list.push(Resource {
                kind: creator,
                id,
                data,
            }),
        }
    }

    /// The database as a whole.
    pub fn database(&self) -> &Database {
        &self.0
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}
