//! The contents of the sections that hold a game, byte by byte.

use core::ops::Range;

use crate::board::Board;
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

/// How many of the [`PROGRESS_BYTES`] a board's ladder needs.
pub fn progress_len(board: Board) -> usize {
    SCORES + usize::from(board.puzzle_count().div_ceil(2))
}

pub fn write_progress(progress: &Progress, bytes: &mut [u8; PROGRESS_BYTES]) {
    bytes[0] = progress.completed;
    bytes[1] = progress.difficulty;
    bytes[2..SCORES].copy_from_slice(&progress.design.to_bytes());
    bytes[SCORES..].copy_from_slice(&progress.scores);
}

/// Fills in a new `progress`, or leaves it so if the bytes are impossible.
pub fn read_progress(progress: &mut Progress, board: Board, bytes: &[u8]) -> Option<()> {
    let (head, scores) = bytes.split_first_chunk::<SCORES>()?;
    let [completed, difficulty, ref design @ ..] = *head;
    let design = Lights::from_bytes(design, board)?;
    if bytes.len() != progress_len(board)
        || completed > board.puzzle_count()
        || difficulty.wrapping_sub(1) >= board.largest_random()
    {
        return None;
    }
    progress
        .scores
        .get_mut(..scores.len())?
        .copy_from_slice(scores);
    progress.completed = completed;
    progress.difficulty = difficulty;
    progress.design = design;
    Some(())
}

pub fn write_play(game: &Game, bytes: &mut [u8; PLAY_BYTES]) {
    let attempt = &game.attempt;
    bytes[0] = game.board.index();
    bytes[1] = game.mode as u8;
    bytes[2] = game.puzzle;
    bytes[3] = u8::from(game.phase == Phase::Playing) | attempt.flags;
    if game.verdict.0 != 0 {
        bytes[3] |= WITH_VERDICT;
    }
    if game.is_nudging() {
        bytes[3] |= NUDGING;
    }
    bytes[4..12].copy_from_slice(&game.given.to_bytes());
    // While editing, the lights are those given and no hint is used, so both places are free.
    let (lights, hints) = match attempt.history.clear {
        0 => (game.lights, attempt.hints),
        clear => (attempt.history.cleared, clear),
    };
    bytes[12..20].copy_from_slice(&lights.to_bytes());
    bytes[20..22].copy_from_slice(&attempt.moves.to_be_bytes());
    bytes[22] = hints;
    bytes[23] = attempt.history.done;
    bytes[24] = attempt.history.len;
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
pub fn read_play(game: &mut Game, bytes: &[u8; PLAY_BYTES]) -> Option<()> {
    let board = game.board;
    let given = Lights::from_bytes(bytes[4..].first_chunk()?, board)?;
    let mut lights = Lights::from_bytes(bytes[12..].first_chunk()?, board)?;
    let flags = bytes[3];
    game.mode = match bytes[1] {
        0 => Mode::Puzzle,
        1 => Mode::Random,
        2 => Mode::Edit,
        _ => return None,
    };
    game.puzzle = bytes[2];
    game.begin();
    if flags & 1 != 0 && game.mode != Mode::Puzzle {
        let design = game.given;
        game.start(Phase::Playing, given);
        let fits = match game.mode {
            Mode::Edit => given == design,
            _ => game.minimum() == Some(game.progress.difficulty),
        };
        fits.then_some(())?;
    }

    let playing = game.phase == Phase::Playing;
    let solvable = game.check_solvable().is_ok();
    let attempt = &mut game.attempt;
    attempt.flags = flags & (Attempt::TAPPED | Attempt::HELPED | Attempt::SOLVING | Attempt::SHOWN);
    attempt.moves = u16::from_be_bytes([bytes[20], bytes[21]]);
    let history = &mut attempt.history;
    if playing || bytes[22] == 0 {
        attempt.hints = bytes[22];
    } else {
        (history.clear, history.cleared, lights) = (bytes[22], lights, given);
    }
    history.done = bytes[23];
    history.len = bytes[24];
    history.taps.copy_from_slice(&bytes[HISTORY..]);
    game.lights = lights;

    // Undoing all that can be undone must leave a board that the earlier moves could reach.
    let earlier = attempt.moves.checked_sub(history.done.into())?;
    let mut change = given ^ lights;
    for at in 0..DEPTH as u8 {
        let tap = history.taps[usize::from(at)];
        (tap < board.lights()).then_some(())?;
        if at < history.done {
            change ^= board.flips(tap);
        }
    }
    let reached = if playing {
        !lights.is_empty() && u16::from(board.minimum(change)?) <= earlier
    } else {
        lights == given && (game.phase == Phase::Editing || history.len == 0)
    };
    (reached
        && given == game.given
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
