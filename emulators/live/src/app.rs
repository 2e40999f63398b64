//! An application's PRC, and what it says of itself.

use anyhow::{Result, ensure};
use palm_db::Database;

/// An application, ready to install.
#[derive(Clone, Debug)]
pub struct App {
    name: String,
    creator: [u8; 4],
    prc: Vec<u8>,
}

impl App {
    /// Reads a PRC. The caller adds the file's name to an error.
    pub fn parse(prc: &[u8]) -> Result<Self> {
        let database = Database::parse(prc)?;
        ensure!(
            &database.kind == b"appl" && database.resource(b"code", 1).is_some(),
            "it holds the database {:?}, which is not an application",
            database.name
        );
        Ok(Self {
            name: database.name,
            creator: database.creator,
            prc: prc.to_vec(),
        })
    }

    /// The name of its database, by which it is launched.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its preferences are filed under.
    pub fn creator(&self) -> [u8; 4] {
        self.creator
    }

    /// The file's bytes.
    pub fn prc(&self) -> &[u8] {
        &self.prc
    }
}
