//! The seven steps, which solve a maze of any proper size in two more moves than it has cells.

/// One move of the seven-step solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Which of the seven steps the move is part of, from 1.
    pub step: u8,
    /// The ring place to tap, or `cells - 1` for the centre.
    pub cell: u32,
}

/// Move number `index` (from 0) for a maze of 5, 9, 13, … `cells`; `None` past the last.
pub fn seven_steps(cells: u32, index: u32) -> Option<Step> {
    let mut index = index;
    for step in 1..8 {
        let (moves, first, stride) = run(cells, step);
        if index < moves {
            let cell = first + stride * index;
            return Some(Step { step, cell });
        }
        index -= moves;
    }
    None
}

/// How many cells a step taps, the first of them, and the distance from each to the next.
#[inline(always)]
pub(super) fn run(cells: u32, step: u8) -> (u32, u32, u32) {
    let centre = cells - 1;
    match step {
        2 | 6 => (centre / 4, 2, 4),
        3 => (1, 1, 0),
        5 => (centre / 2 - 1, 3, 2),
        _ => (1, centre, 0),
    }
}
