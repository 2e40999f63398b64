//! Record 2: a section for 2000 and one for Custom, each with all that is kept of it.
//!
//! Neither stands on anything in record 0, which only says which is in play. So the records may be
//! of any ages.

use super::Save;
use super::record::Further;
use super::sections::{self, MOVES_KEPT, PLAY_BYTES, PROGRESS_BYTES};
use crate::algebra::MOST_LIGHTS;
use crate::custom::Tap;
use crate::field::{Cells, Field};
use crate::game::{Game, Mode, Progress};

/// In the settings, the slot of the grid in play is shifted by this much.
const SLOT_SHIFT: u8 = 6;

/// A position, at two bits for a light.
const PACKED: usize = MOST_LIGHTS as usize / 4;

// The section begins with the grid, the wins in Random mode, and the verdict.
const HEAD: usize = 9;
pub(super) const PLAY: usize = HEAD + PROGRESS_BYTES;
/// The design, and then the puzzle's two positions.
const POSITIONS: usize = PLAY + PLAY_BYTES;
const BYTES: usize = POSITIONS + 3 * PACKED;

/// In the place of the puzzle's board: the grid was left before it was set up, and has only a mode.
const NO_PUZZLE: u8 = 0;

#[inline(never)]
fn pack(cells: &Cells, bytes: &mut [u8; PACKED]) {
    for light in (0..MOST_LIGHTS).rev() {
        let byte = &mut bytes[usize::from(light / 4)];
        *byte = *byte << 2 | cells.get(light);
    }
}

/// `None` if a light has a colour that the grid has not.
pub fn unpack(field: &Field, bytes: &[u8], cells: &mut Cells) -> Option<()> {
    for light in 0..field.lights() {
        let colour = bytes.get(usize::from(light / 4))? >> (light % 4 * 2) & 3;
        (colour < field.colours().count()).then_some(())?;
        cells.0.set(light, colour);
    }
    Some(())
}

impl Save {
    /// Moves to Custom with this grid. If it has that already, it keeps its puzzle; odd shapes are
    /// then those that it has. Otherwise its puzzle and its design are dropped.
    #[inline(never)]
    pub fn customise(&mut self, field: &Field) {
        self.visit_index(Field::CUSTOM);
        if field.slot == self.game.field.slot && !field.grid.is_like(&self.game.field.grid) {
            self.game.lay(field);
            self.game.progress.design = Cells::NONE;
            self.game.begin();
        }
    }

    /// What is at a place in the Board menu, with Custom as the player has it.
    #[inline(never)]
    pub fn field(&self, index: u8) -> Option<Field> {
        let mut field = Field::from_index(index)?;
        if index == self.game.field.index() {
            field = self.game.field;
        } else {
            self.grids.read_grid(&mut field, &mut { Progress::BLANK });
        }
        Some(field)
    }

    /// The puzzle at a place in the Board menu, set up, if it is in play or is kept for the
    /// player's return.
    pub fn puzzle_at(&self, index: u8) -> Option<Game> {
        let (field, mut other) = (Field::from_index(index)?, self.clone());
        if let Some(board) = field.board() {
            return self.puzzle(board);
        }
        if index != self.game.field.index() {
            other.leave_grid();
            other.enter_grid(&field).then_some(())?;
        }
        while other.game.resuming {
            other.work(&mut Default::default());
        }
        Some(other.game)
    }

    /// With every record read: moves to the grid that was in play, if one was. Says whether both
    /// grids' progress is sound, so that the player hears of any damage once.
    #[inline(never)]
    pub(super) fn load_grid_in_play(&mut self) -> bool {
        let (slot, mut sound) = (self.settings >> SLOT_SHIFT, true);
        for index in Field::TWO_THOUSAND..Field::COUNT {
            let Some(mut field) = Field::from_index(index) else {
                break;
            };
            if self.grids.record.get(field.slot).is_some()
                && self
                    .grids
                    .read_grid(&mut field, &mut { Progress::BLANK })
                    .is_none()
            {
                self.grids.record.remove(field.slot);
                (self.grids.unsaved, sound) = (true, false);
            }
            if field.slot == slot {
                self.enter_grid(&field);
            }
        }
        sound
    }

    /// Goes from a board to a grid, and says whether that has a puzzle to resume.
    #[inline(never)]
    pub(super) fn enter_grid(&mut self, field: &Field) -> bool {
        if !self.store_game() {
            self.overflowed = true;
        }
        self.settings = self.settings & !(3 << SLOT_SHIFT) | field.slot << SLOT_SHIFT;
        let (mut field, mut progress) = (*field, Progress::BLANK);
        progress.start(&field);
        let play = self.grids.read_grid(&mut field, &mut progress);
        let game = &mut self.game;
        game.lay(&field);
        game.progress = progress;
        let mode = play.and_then(|play| sections::read_mode(play[1]));
        game.choose_mode(mode.unwrap_or(game.mode));
        if let Some(play) = play.filter(|play| play[0] != NO_PUZZLE) {
            // All that a visit needs to know of a puzzle is its mode, and whether it is touched.
            (game.resuming, game.attempt.history.len) = (true, play[MOVES_KEPT]);
        }
        game.resuming
    }

    /// Goes from a grid, if one is in play, back to the board that was before it.
    #[inline(never)]
    pub(super) fn leave_grid(&mut self) {
        if self.game.field.grid().is_some() {
            if !self.store_grid() {
                self.overflowed = true;
            }
            self.settings &= !(3 << SLOT_SHIFT);
            self.load_play();
        }
    }

    /// Takes up the puzzle of a grid that has been set up, and says whether it was sound.
    #[inline(never)]
    pub(super) fn resume(&mut self) -> bool {
        let game = &mut self.game;
        let section = self.grids.record.get(game.field.slot);
        if let Some(section) = section.and_then(<[u8]>::as_array::<BYTES>)
            && let Some((play, positions)) = section[PLAY..].split_first_chunk()
            && let apart = [&positions[PACKED..], &positions[2 * PACKED..]]
            && sections::read_play(game, play, apart).is_some()
            && (game.mode != Mode::Puzzle || game.field.puzzle_count() != 0)
        {
            game.verdict.0 = section[HEAD - 1];
            game.use_shapes();
            return true;
        }
        game.choose_mode(Mode::Puzzle);
        false
    }

    /// Brings the section of the grid in play up to date, and says whether it fits.
    #[inline(never)]
    pub(super) fn store_grid(&mut self) -> bool {
        let game = &self.game;
        if game.resuming {
            return true;
        }
        let (grid, mut section) = (&game.field.grid, [0; BYTES]);
        section[..4].copy_from_slice(&grid.choices());
        if let Tap::Odd(seed) = grid.kind() {
            section[4..6].copy_from_slice(&seed.to_be_bytes());
        }
        section[6..8].copy_from_slice(&game.progress.random_wins.to_be_bytes());
        section[8] = game.verdict.0;
        if let Some((progress, rest)) = section[HEAD..].split_first_chunk_mut()
            && let Some((play, positions)) = rest.split_first_chunk_mut()
            && let ([design, given, lights], _) = positions.as_chunks_mut()
        {
            sections::write_progress(&game.progress, progress);
            sections::write_play(game, play);
            if !game.is_set_up() && !game.has_guest() {
                play[0] = NO_PUZZLE;
            }
            pack(&game.progress.design, design);
            pack(&game.given, given);
            pack(sections::lights_and_hints(game).0, lights);
        }
        self.grids.put(game.field.slot, &section)
    }
}

impl Further {
    /// Gives a grid's `field` and new `progress` what is kept of them, and returns its puzzle. If
    /// that is nothing, or impossible, they stay as they are.
    #[inline(never)]
    pub(super) fn read_grid(
        &self,
        field: &mut Field,
        progress: &mut Progress,
    ) -> Option<&[u8; PLAY_BYTES]> {
        let section = self.record.get(field.slot)?.as_array::<BYTES>()?;
        let word = |at: usize| u16::from_be_bytes([section[at], section[at + 1]]);
        let mut kept = *field;
        if field.index() == Field::CUSTOM && !kept.choose(section.first_chunk()?, word(4)) {
            return None;
        }
        let bytes = section[HEAD..].get(..sections::progress_len(&kept))?;
        sections::read_progress(progress, &kept, bytes, &section[POSITIONS..])?;
        (*field, progress.random_wins) = (kept, word(6));
        section[PLAY..].first_chunk()
    }
}
