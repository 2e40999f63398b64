//! Random puzzles of an exact minimum.

pub use crate::rng::Rng;

use crate::board::Board;
use crate::sets::{Lights, Taps};
use crate::{classic, lit_only, tables};

/// How often a deal tries a free choice of lights on a board with quiet patterns.
const FREE_TRIES: u8 = 4;

/// One bounded attempt at a position whose minimum is exactly `difficulty`.
///
/// `None` means "call again", and comes only from Lit Only. A difficulty above
/// [`Board::largest_random`] counts as that.
#[inline(never)]
pub fn deal(board: Board, difficulty: u8, rng: &mut Rng) -> Option<Lights> {
    let difficulty = difficulty.min(board.largest_random());
    if board == Board::CLASSIC {
        return Some(Lights::from_halves(classic::deal(difficulty, rng), 0));
    }
    deal_any(board, difficulty, rng)
}

/// Out of line, so that Classic does not pay for this one's registers and stack.
#[inline(never)]
fn deal_any(board: Board, difficulty: u8, rng: &mut Rng) -> Option<Lights> {
    for _ in 0..FREE_TRIES {
        let presses = rng.choose(Taps::on(board.all()), difficulty);
        let position = board.flipped_by(presses);
        if board.lit_only() {
            return lit_only::is_direct(board, position, presses).then_some(position);
        }
        // Without quiet patterns there is no other solution, so this always holds.
        if board.minimum(position)? == difficulty {
            return Some(position);
        }
    }
    let deepest = deepest(board, rng);
    Some(board.flipped_by(rng.choose(deepest, difficulty)))
}

/// One light of each pair of twins. That covers at most half of any quiet pattern, so it is a
/// shortest set, and so is every part of it.
fn deepest(board: Board, rng: &mut Rng) -> Taps {
    let mut presses = Taps::NONE;
    for index in 0..board.largest_random() {
        let twins = tables::pair(board.spec().twins, index);
        presses ^= Taps::one(twins[usize::from(rng.below(2) & 1)]);
    }
    presses
}
