//! Finds boards that satisfy the predicates, by asking the predicates alone.

use heapless::Vec;

use super::{Board, game_trace, grid, init, solved, toggle, well_formed};
use crate::rng::Rng;

/// The most boards in an instance.
const LONGEST: usize = 10;

/// Something that the model can be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instance {
    /// A well-formed board in [`init`].
    Start,
    /// A well-formed board that is [`solved`].
    Solved,
    /// Two boards one [`toggle`] apart, the second solved.
    LastMove,
    /// A [`game_trace`] of 5 boards.
    TraceOf5,
    /// A [`game_trace`] of 10 boards.
    TraceOf10,
}

impl Instance {
    /// Boards that are such an instance, in order.
    pub fn find(self, rng: &mut Rng) -> Vec<Board, LONGEST> {
        let (length, is_last): (usize, fn(&Board) -> bool) = match self {
            Self::Start => (1, init),
            Self::Solved => (1, solved),
            Self::LastMove => (2, solved),
            Self::TraceOf5 => (5, solved),
            Self::TraceOf10 => (LONGEST, solved),
        };
        // A trace grows from its end. Every board has nine a tap away, and fewer than nine others
        // are taken, so there is always a way on.
        let mut boards: Vec<Board, LONGEST> = Vec::new();
        while boards.len() < length {
            let board = Board::complete(|_, _| rng.below(2) == 1);
            let fits = match boards.first() {
                None => is_last(&board),
                Some(next) => grid().any(|(row, column)| toggle(&board, row, column, next)),
            };
            if fits && well_formed(&board) {
                let longer: Vec<Board, LONGEST> =
                    [board].into_iter().chain(boards.iter().cloned()).collect();
                if boards.is_empty() || game_trace(&longer) {
                    boards = longer;
                }
            }
        }
        boards
    }
}
