//! A way to the finish from anywhere in a maze that is too large for a handheld to search.
//!
//! Any way to the finish taps some set of cells an odd number of times, which is *owed*. There is
//! one such set, or for 13 and 25 cells a few. A *sweep* taps an owed cell whenever one is black.
//! When none is, it borrows the first black cell at or after the first owed one, counting from some
//! origin, which brings black nearer. Some sweeps circle for ever, but from every pattern that a
//! player can reach, the Pit aside, one arrives. Taking the first move of the quickest leaves that
//! sweep a move shorter, so the hints arrive too.

use super::Maze;

/// A sweep of this many moves is given up. Every pattern of every size has a shorter one.
const PATIENCE: u8 = 171;

fn lowest(cells: u32) -> u32 {
    cells & cells.wrapping_neg()
}

/// The first of some cells at or after one, going round.
#[inline(always)]
fn first_from(cells: u32, from: u32) -> u32 {
    match cells & from.wrapping_neg() {
        0 => lowest(cells),
        later => lowest(later),
    }
}

impl Maze {
    /// The first move of a way to the finish, which may not be a shortest; `None` at the finish
    /// and in the Pit.
    #[inline(never)]
    pub fn sure_move(self, from: u32) -> Option<u8> {
        let (mut fewest, mut best) = (PATIENCE, 0);
        for guess in 0..8 {
            let debt = self.owed(from, guess);
            let is_wanted = debt != 0 && from != self.finish();
            let mut origin = if is_wanted { self.start() } else { 0 };
            while origin != 0 {
                let (mut pattern, mut owed, mut moves, mut first) = (from, debt, 0, 0);
                while owed != 0 && moves < fewest {
                    let mut cell = lowest(pattern & owed);
                    if cell == 0 {
                        cell = first_from(pattern, first_from(owed, origin));
                    }
                    let mut next = pattern ^ self.flips_of(cell);
                    if next == 0 {
                        cell = lowest(pattern ^ cell);
                        next = pattern ^ self.flips_of(cell);
                    }
                    if moves == 0 {
                        first = cell;
                    }
                    (pattern, owed, moves) = (next, owed ^ cell, moves + 1);
                }
                if moves < fewest {
                    (fewest, best) = (moves, first);
                }
                origin >>= 1;
            }
        }
        (0..self.cells()).find(|cell| best >> cell == 1)
    }

    /// Guesses by three bits whether the centre and the first two places are owed, and chases round
    /// the ring. A wrong guess gives nothing.
    #[inline(always)]
    fn owed(self, pattern: u32, mut guess: u8) -> u32 {
        let (mut wrong, mut owed, mut cell) = (pattern ^ self.finish(), 0, self.start());
        for place in 0..self.cells() {
            let is_owed = if place < 3 {
                guess & 1 == 1
            } else {
                wrong & cell >> 1 != 0
            };
            if is_owed {
                (wrong, owed) = (wrong ^ self.flips_of(cell), owed | cell);
            }
            (cell, guess) = (if place == 0 { 1 } else { cell << 1 }, guess >> 1);
        }
        if wrong == 0 { owed } else { 0 }
    }
}
