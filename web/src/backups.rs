//! The backups that the player brings, and the one that the page keeps.

use anyhow::{Context, Result, bail, ensure};
use builtin::{Builtin, Options};
use live::backup::{self, Store};
use palm_db::SavedPreferences;
use puzzles::save::{Health, Save};

use crate::page;

const CREATOR: [u8; 4] = *b"LOrs";

/// The session's copy of the backup. The page hears of each change, and sees to the browser's.
pub struct Kept(Option<SavedPreferences>);

impl Kept {
    /// No bytes stand for no backup.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        Ok(Self((!bytes.is_empty()).then(|| parse(bytes)).transpose()?))
    }
}

impl Store for Kept {
    fn load(&mut self) -> Result<Option<SavedPreferences>> {
        Ok(self.0.clone())
    }

    fn save(&mut self, backup: &SavedPreferences) -> Result<()> {
        page::keep(&backup.to_bytes());
        self.0 = Some(backup.clone());
        Ok(())
    }
}

pub fn parse(bytes: &[u8]) -> Result<SavedPreferences> {
    SavedPreferences::parse(bytes).context("it is not a whole Saved Preferences backup")
}

/// The game that a backup's records open as.
pub fn game_in(backup: &SavedPreferences) -> (Save, Health) {
    Save::open_all(|id| backup.get(CREATOR, id).map(|it| (it.version, it.data)))
}

/// Refuses a backup unless the game would open it whole.
pub fn check(backup: &SavedPreferences) -> Result<()> {
    ensure!(
        backup.get(CREATOR, 0).is_some(),
        "it holds no Lights Out game"
    );
    match game_in(backup).1 {
        Health::Sound => holding(backup).map(drop),
        Health::Damaged => bail!("the game in it is damaged"),
        Health::Newer => bail!("the game in it was saved by a newer Lights Out"),
    }
}

/// Hands the page `theirs` with the game of `ours` in it, and all else as it was.
pub fn merge(ours: &SavedPreferences, theirs: SavedPreferences) -> Result<()> {
    let mut merged = backup::Backup::open(Kept(Some(theirs)), CREATOR)?;
    merged.update(&mut holding(ours)?)
}

/// A device that has been given the backup's game.
fn holding(backup: &SavedPreferences) -> Result<Builtin> {
    let mut palm = Builtin::new(Options::default())?;
    backup::restore(backup, CREATOR, &mut palm)?;
    Ok(palm)
}
