//! The cells' outlines.
//!
//! Every figure looks the same after a turn by two ring places, so three shapes describe it:
//! yang 0, yin 1, and the stretch of the centre's outline that faces them.

use super::Maze;

/// A point, in half pixels right of and below the middle of the figure.
pub(super) type Point = [i8; 2];

/// Yang, yin and centre for each size. A shape's first point is the cell's heart, where there
/// is most room for a mark; its corners follow. Neighbours stand about two pixels apart, so that
/// black cells stay distinct.
#[rustfmt::skip]
const SHAPES: [&[Point]; 18] = [
    // 5 cells
    &[[0, -60], [0, -24], [-42, -47], [-62, -66], [-26, -73], [0, -110], [26, -73], [62, -66], [42, -47]],
    &[[60, 0], [24, 0], [47, -42], [66, -62], [73, -26], [110, 0], [73, 26], [66, 62], [47, 42]],
    &[[0, 0], [0, -16], [36, -36], [16, 0], [36, 36]],
    // 9 cells
    &[[0, -72], [-12, -32], [-34, -54], [-14, -64], [-32, -82], [-14, -82], [0, -110], [14, -82], [32, -82], [14, -64], [34, -54], [12, -32], [0, -56]],
    &[[62, -62], [22, -34], [42, -54], [42, -56], [24, -66], [40, -82], [54, -82], [110, -110], [82, -54], [82, -40], [66, -24], [56, -42], [54, -42], [34, -22], [40, -40]],
    &[[0, 0], [-10, -24], [0, -44], [10, -24], [32, -32]],
    // 13 cells
    &[[0, -75], [0, -57], [-33, -67], [0, -109], [33, -67]],
    &[[25, -43], [16, -28], [4, -52], [36, -62], [43, -30]],
    &[[0, 0], [0, -47], [12, -21]],
    // 17 cells
    &[[0, -81], [0, -60], [-27, -77], [0, -110], [27, -77]],
    &[[21, -50], [13, -32], [4, -55], [29, -71], [36, -41]],
    &[[0, 0], [0, -48], [10, -24]],
    // 21 cells
    &[[0, -84], [0, -63], [-22, -82], [0, -110], [22, -82]],
    &[[18, -55], [11, -35], [4, -58], [25, -76], [31, -49]],
    &[[0, 0], [0, -50], [8, -26]],
    // 25 cells
    &[[0, -87], [0, -66], [-19, -85], [0, -110], [19, -85]],
    &[[16, -58], [10, -39], [4, -61], [21, -79], [28, -55]],
    &[[0, 0], [0, -51], [7, -27]],
];

// The handheld's code cannot hold pointers, so the slices are laid end to end while compiling.
const STARTS: [u8; SHAPES.len() + 1] = {
    let (mut starts, mut shape) = ([0; SHAPES.len() + 1], 0);
    while shape < SHAPES.len() {
        starts[shape + 1] = starts[shape] + SHAPES[shape].len() as u8;
        shape += 1;
    }
    starts
};
const POINT_COUNT: usize = STARTS[SHAPES.len()] as usize;
static POINTS: [Point; POINT_COUNT] = {
    let (mut points, mut shape, mut at) = ([[0; 2]; POINT_COUNT], 0, 0);
    while at < POINT_COUNT {
        if at == STARTS[shape + 1] as usize {
            shape += 1;
        }
        points[at] = SHAPES[shape][at - STARTS[shape] as usize];
        at += 1;
    }
    points
};

/// The heart and corners of `cell`, before they are turned into place.
pub(super) fn shape(maze: Maze, cell: u8) -> &'static [Point] {
    let kind = if cell == maze.centre() { 2 } else { cell & 1 };
    let shape = usize::from(3 * (maze.ring / 4 - 1) + kind).min(SHAPES.len() - 1);
    &POINTS[STARTS[shape].into()..STARTS[shape + 1].into()]
}
