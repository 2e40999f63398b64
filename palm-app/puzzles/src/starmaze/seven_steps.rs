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
    let (mut index, centre) = (index, cells - 1);
    for (step, run) in (1..).zip(&RUNS) {
        let [first, stride] = run.map(u32::from);
        let first = if first == CENTRE.into() {
            centre
        } else {
            first
        };
        let moves = (centre + stride / 2 - first)
            .checked_div(stride)
            .unwrap_or(1);
        if index < moves {
            let cell = first + stride * index;
            return Some(Step { step, cell });
        }
        index -= moves;
    }
    None
}

/// Stands for the centre's number, which is greater than any place's.
const CENTRE: u8 = u8::MAX;

/// For each step, the first cell that it taps, and the distance to each next one round the ring, or
/// 0 if it taps no more.
#[rustfmt::skip]
pub(super) static RUNS: [[u8; 2]; 7] =
    [[CENTRE, 0], [2, 4], [1, 0], [CENTRE, 0], [3, 2], [2, 4], [CENTRE, 0]];
