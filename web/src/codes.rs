//! The codes that go into links, and come out of them.

use anyhow::Result;
use live::backup::Store;
use palm_db::SavedPreferences;
use puzzles::code::Code;
use puzzles::game::{Game, Phase};
use puzzles::save::Setting;

use crate::backups::{Kept, game_in};

/// `palmos::exchange::PARCEL_LAUNCH`, by which a beam reaches the game too.
pub const PARCEL_LAUNCH: u16 = 0x8000 + 0x3EA3;

/// That launch's parameter block.
pub fn parcel(code: &Code) -> [u8; 64] {
    std::array::from_fn(|at| code.character(at as u8))
}

/// The game of lights that a backup opens on, unless it opens on Starmaze or has yet to deal.
pub fn in_play(backup: &[u8]) -> Result<Option<Game>> {
    let backup = Kept::new(backup)?.load()?;
    let (save, _) = game_in(&backup.unwrap_or_else(SavedPreferences::new));
    let game = save.puzzle_at(save.game.field().index());
    Ok(game.filter(|game| !save.is(Setting::InStarmaze) && game.phase() != Phase::Dealing))
}

/// Whether moves have been made on the puzzle of this code.
pub fn is_begun(game: &Game, code: &Code) -> bool {
    game.moves().is_some_and(|moves| moves > 0) && parcel(&game.code()) == parcel(code)
}
