//! The contents of the sections that hold a game, byte by byte.

use core::ops::Range;

use crate::field::{Cells, Field};
use crate::game::history::DEPTH;
use crate::game::progress::MAX_PUZZLES;
use crate::game::{Attempt, Game, HINTS, MOST_MOVES, Mode, Phase, Progress};
use crate::sets::Lights;

const SCORES: usize = 10;
const HISTORY: usize = 25;

pub const PROGRESS_BYTES: usize = SCORES + MAX_PUZZLES / 2;
pub const PLAY_BYTES: usize = HISTORY + DEPTH;

/// The bytes of a puzzle that tell of a cleared design. The first release would refuse them.
pub const CLEAR: Range<usize> = 12..HISTORY;
/// Among a puzzle's flags: its [`CLEAR`] bytes are in a section of their own. The first release
/// drops this bit when it saves, and so disowns that section.
const CLEAR_APART: u8 = 1 << 4;
/// Among them too: Nudge's marks show.
const NUDGING: u8 = 1 << 6;
/// And: the verdict's section was written with this puzzle. The first release drops this bit too.
pub const WITH_VERDICT: u8 = 1 << 7;

/// Where a puzzle says how many moves Undo and Redo have. With none, it is untouched.
pub const MOVES_KEPT: usize = 24;
/// Added to a puzzle's board: the next two bytes name a guest. A build that has no guests takes it
/// for a board that it lacks, and sets it aside.
#[cfg(feature = "family")]
const GUEST: u8 = 0x40;

/// The place of a puzzle's board in the Board menu.
pub fn board_of(play: &[u8; PLAY_BYTES]) -> u8 {
    #[cfg(feature = "family")]
    return play[0] & !GUEST;
    #[cfg(not(feature = "family"))]
    play[0]
}

/// How many of the [`PROGRESS_BYTES`] a board's ladder needs.
pub fn progress_len(field: &Field) -> usize {
    SCORES + usize::from(field.puzzle_count().div_ceil(2))
}

pub fn write_progress(progress: &Progress, bytes: &mut [u8; PROGRESS_BYTES]) {
    bytes[0] = progress.completed;
    bytes[1] = progress.difficulty;
    write_set(&progress.design, &mut bytes[2..SCORES]);
    bytes[SCORES..].copy_from_slice(&progress.scores);
}

/// Adds a position to dark `cells`: on a board one of its sets, and on a grid one of those that its section has `apart`.
#[cfg_attr(feature = "family", inline(never))]
fn read_cells(field: &Field, set: &[u8; 8], _apart: &[u8], cells: &mut Cells) -> Option<()> {
    #[cfg(feature = "family")]
    if field.grid().is_some() {
        return super::grids::unpack(field, _apart, cells);
    }
    Lights::from_bytes(set, field.board).map(|set| cells.flip(set))
}

/// Fills in a new `progress`, or leaves it so if the bytes are impossible.
pub fn read_progress(
    progress: &mut Progress,
    field: &Field,
    bytes: &[u8],
    apart: &[u8],
) -> Option<()> {
    let (head, scores) = bytes.split_first_chunk::<SCORES>()?;
    let [completed, difficulty, ref design @ ..] = *head;
    let mut cells = Cells::NONE;
    read_cells(field, design, apart, &mut cells)?;
    if bytes.len() != progress_len(field)
        || completed > field.puzzle_count()
        || difficulty.wrapping_sub(1) >= field.most_difficult()
    {
        return None;
    }
    progress
        .scores
        .get_mut(..scores.len())?
        .copy_from_slice(scores);
    progress.completed = completed;
    progress.difficulty = difficulty;
    progress.design = cells;
    Some(())
}

/// While editing, the lights are those given and no hint is used, so both places are free for a
/// cleared design.
pub fn lights_and_hints(game: &Game) -> (&Cells, u8) {
    match game.attempt.history.clear {
        0 => (&game.lights, game.attempt.hints),
        clear => (&game.attempt.history.cleared, clear),
    }
}

pub fn write_play(game: &Game, bytes: &mut [u8; PLAY_BYTES]) {
    let attempt = &game.attempt;
    bytes[0] = game.field.index();
    bytes[1] = game.mode as u8;
    bytes[2] = game.puzzle;
    #[cfg(feature = "family")]
    if game.has_guest() {
        bytes[0] |= GUEST;
        [bytes[1], bytes[2]] = game.guest.0.to_be_bytes();
    }
    bytes[3] = u8::from(game.phase == Phase::Playing) | attempt.flags;
    if game.verdict.0 != 0 {
        bytes[3] |= WITH_VERDICT;
    }
    if game.is_nudging() {
        bytes[3] |= NUDGING;
    }
    write_set(&game.given, &mut bytes[4..12]);
    let (lights, hints) = lights_and_hints(game);
    write_set(lights, &mut bytes[12..20]);
    bytes[20..22].copy_from_slice(&attempt.moves.to_be_bytes());
    bytes[22] = hints;
    bytes[23] = attempt.history.done;
    bytes[MOVES_KEPT] = attempt.history.len;
    bytes[HISTORY..].copy_from_slice(&attempt.history.taps);
}

/// Turns a puzzle with a cleared design into the same with nothing to undo.
pub fn hide_clear(bytes: &mut [u8; PLAY_BYTES]) {
    bytes[3] |= CLEAR_APART;
    bytes.copy_within(4..12, 12);
    bytes[22..HISTORY].fill(0);
}

/// The reverse of [`hide_clear`], if that was done and `clear` has the bytes that it hid.
pub fn reveal_clear(bytes: &mut [u8; PLAY_BYTES], clear: Option<&[u8]>) {
    if let Some(clear) = clear
        && clear.len() == CLEAR.len()
        && bytes[3] & CLEAR_APART != 0
    {
        bytes[3] ^= CLEAR_APART;
        bytes[CLEAR].copy_from_slice(clear);
    }
}

/// Resumes a game whose board and progress are already set. If the bytes are impossible, the
/// game is left in no useful state, and the caller must choose a mode.
///
/// The puzzle is opened by the game's own rules and only then compared with what was saved, so
/// a record cannot lead anywhere that play could not.
#[inline(never)] // Smaller, since it then has the registers to itself.
pub fn read_play(game: &mut Game, bytes: &[u8; PLAY_BYTES], apart: [&[u8]; 2]) -> Option<()> {
    let flags = bytes[3];
    let mut given = Cells::NONE;
    read_cells(&game.field, bytes[4..].first_chunk()?, apart[0], &mut given)?;
    open(game, bytes, &given)?;
    (given == game.given).then_some(())?;
    game.lights = Cells::NONE;
    let lights = bytes[12..].first_chunk()?;
    read_cells(&game.field, lights, apart[1], &mut game.lights)?;

    let playing = game.phase == Phase::Playing;
    let solvable = game.check_solvable().is_ok();
    let attempt = &mut game.attempt;
    attempt.flags = flags & (Attempt::TAPPED | Attempt::HELPED | Attempt::SOLVING | Attempt::SHOWN);
    attempt.moves = u16::from_be_bytes([bytes[20], bytes[21]]);
    let history = &mut attempt.history;
    if playing || bytes[22] == 0 {
        attempt.hints = bytes[22];
    } else {
        history.clear = bytes[22];
        history.cleared = game.lights;
        game.lights = given;
    }
    history.done = bytes[23];
    history.len = bytes[MOVES_KEPT];
    history.taps.copy_from_slice(&bytes[HISTORY..]);

    // Undoing all that can be undone must leave a board that the earlier moves could reach.
    let (attempt, history) = (&game.attempt, &game.attempt.history);
    let earlier = attempt.moves.checked_sub(history.done.into())?;
    let mut change = given;
    game.field.subtract(&mut change, &game.lights);
    let is_as_given = change.is_empty();
    for at in 0..DEPTH as u8 {
        let tap = history.taps[usize::from(at)];
        (tap < game.field.lights()).then_some(())?;
        if at < history.done {
            game.field.tap(&mut change, tap, 1);
        }
    }
    let reached = if playing {
        !game.lights.is_empty() && u16::from(game.minimum_of(&change)?) <= earlier
    } else {
        is_as_given && (game.phase == Phase::Editing || history.len == 0)
    };
    (reached
        && game.puzzle <= game.progress.completed
        && (solvable || flags & Attempt::SOLVING == 0)
        && attempt.moves <= MOST_MOVES
        && attempt.hints <= HINTS
        && history.done <= history.len
        && history.clear <= history.len
        && usize::from(history.len) <= DEPTH)
        .then_some(())?;
    #[cfg(feature = "family")]
    if flags & NUDGING != 0 {
        game.nudge().ok()?;
    }
    Some(())
}

/// Opens a saved puzzle as it was before its first move.
fn open(game: &mut Game, bytes: &[u8; PLAY_BYTES], given: &Cells) -> Option<()> {
    let playing = bytes[3] & 1 != 0;
    #[cfg(feature = "family")]
    if bytes[0] & GUEST != 0 {
        let guest = crate::game::guest::Guest(u16::from_be_bytes([bytes[1], bytes[2]]));
        game.host(guest, given);
        game.start(if playing {
            Phase::Playing
        } else {
            Phase::Finished
        });
        // Only Classic has daily puzzles, and only they are ever finished.
        return match game.day() {
            Some(_) => game.field.index() == 0,
            None => playing && game.has_guest(),
        }
        .then_some(());
    }
    game.mode = read_mode(bytes[1])?;
    game.puzzle = bytes[2];
    game.begin();
    if playing && game.mode != Mode::Puzzle {
        if game.mode == Mode::Random {
            game.given = *given;
        }
        game.start(Phase::Playing);
        (game.mode == Mode::Edit || game.minimum() == Some(game.progress.difficulty))
            .then_some(())?;
    }
    Some(())
}

pub fn read_mode(byte: u8) -> Option<Mode> {
    match byte {
        0 => Some(Mode::Puzzle),
        1 => Some(Mode::Random),
        2 => Some(Mode::Edit),
        _ => None,
    }
}

/// Writes the set of a board's lights, as [`Lights::to_bytes`] does but in less code.
#[inline(never)]
fn write_set(cells: &Cells, bytes: &mut [u8]) {
    let (mut high, mut low) = (cells.as_set().high(), cells.as_set().low());
    for byte in bytes.iter_mut().rev() {
        *byte = low as u8;
        (high, low) = (high >> 8, low >> 8 | high << 24);
    }
}
