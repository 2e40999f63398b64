//! Where a board's lights lie on the screen, in this build or in version 2.0.0.

use puzzles::Board;

use super::view::Screen;

/// The side of a light's square in 2.0.0, and each face's corner, in the order of the boards.
const RELEASED: [(usize, &[(usize, usize)]); 7] = [
    (24, &[(0, 22)]),
    (40, &[(0, 22)]),
    (28, &[(4, 26)]),
    (20, &[(0, 22)]),
    (20, &[(0, 22)]),
    (20, &[(0, 22)]),
    (
        11,
        &[(43, 19), (8, 54), (43, 54), (78, 54), (43, 89), (43, 124)],
    ),
];

/// The squares of a board's lights.
pub(super) struct Layout {
    pub side: usize,
    /// Each square's top left corner.
    pub corners: Vec<(usize, usize)>,
}

impl Layout {
    pub fn of(screen: &Screen, board: Board) -> Self {
        let released = RELEASED.get(usize::from(board.index()));
        let Some(&(side, faces)) = released.filter(|_| is_released(screen)) else {
            let places = (0..board.lights()).map(|light| board.place(light));
            return Self {
                side: board.cell().into(),
                corners: places.map(|(x, y)| (x.into(), y.into())).collect(),
            };
        };
        let across = usize::from(board.columns());
        let face = |&(x, y): &(usize, usize)| {
            (0..across * across).map(move |at| (x + at % across * side, y + at / across * side))
        };
        Self {
            side,
            corners: faces.iter().flat_map(face).collect(),
        }
    }
}

/// Every board of 2.0.0 reaches into the left margin but the Cube, whose outer wire gives it away.
pub(super) fn is_released(screen: &Screen) -> bool {
    let inked = |x, y| screen.colour(x, y) != screen.colour(0, 16);
    (22..46).any(|y| inked(1, y)) || (inked(119, 17) && inked(119, 39))
}
