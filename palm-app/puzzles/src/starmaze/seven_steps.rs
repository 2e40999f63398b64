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
    let centre = cells - 1;
    let quarter = centre / 4;
    let mut index = index;
    for step in 1..8 {
        let (moves, cell) = match step {
            2 | 6 => (quarter, 2 + 4 * index),
            3 => (1, 1),
            5 => (2 * quarter - 1, 3 + 2 * index),
            _ => (1, centre),
        };
        if index < moves {
            return Some(Step { step, cell });
        }
        index -= moves;
    }
    None
}
