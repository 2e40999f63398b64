//! The figure's pixels.

use puzzles::starmaze::{Canvas, Figure, Maze};

use crate::mazes;

fn paint(maze: Maze, scale: i16, steps: &[(u32, u32)]) -> Vec<[i16; 2]> {
    let side = Figure::SIDE * scale;
    let mut bits = vec![0; (side / 8 * side) as usize];
    let mut canvas = Canvas::new(&mut bits, side / 8, side);
    for &(invert, outline) in steps {
        Figure::full(maze, scale).paint(&mut canvas, invert, outline);
    }
    let pixels = (0..side).flat_map(|y| (0..side).map(move |x| [x, y]));
    pixels.filter(|&[x, y]| canvas.is_black(x, y)).collect()
}

fn pixels_of(maze: Maze, cell: u8, scale: i16) -> Vec<[i16; 2]> {
    paint(maze, scale, &[(1 << cell, 1 << cell)])
}

#[test]
fn every_pixel_of_each_cell_hits_that_cell() {
    for maze in mazes() {
        for (cell, scale) in (0..maze.cells()).flat_map(|cell| [(cell, 1), (cell, 2)]) {
            let pixels = pixels_of(maze, cell, scale);
            assert!(pixels.len() > 100, "{maze:?}: cell {cell} is too small");
            for [x, y] in pixels {
                let hit = Figure::cell_at(maze, x / scale, y / scale);
                assert_eq!(hit, Some(cell), "{maze:?} at {x}, {y}, scale {scale}");
            }
        }
    }
}

#[test]
fn a_tap_clear_of_the_figure_hits_nothing() {
    for (x, y) in [(30, 3), (-1, 56), (112, 56), (56, -200), (i16::MAX, 0)] {
        assert!(mazes().all(|maze| Figure::cell_at(maze, x, y).is_none()));
    }
}

#[test]
fn a_move_paints_what_a_fresh_drawing_would() {
    for (maze, scale) in mazes().flat_map(|maze| [(maze, 1), (maze, 2)]) {
        let all = maze.womb();
        for flips in (0..maze.cells()).map(|cell| maze.flips(cell)) {
            let moved = paint(maze, scale, &[(all, all), (flips, flips)]);
            assert!(moved == paint(maze, scale, &[(all ^ flips, all)]));
        }
    }
}

#[test]
fn each_heart_has_room_for_a_mark() {
    for maze in mazes() {
        let outlines = paint(maze, 1, &[(0, maze.womb())]);
        for cell in 0..maze.cells() {
            let [x, y] = Figure::full(maze, 1).heart(cell);
            assert_eq!(Figure::cell_at(maze, x, y), Some(cell));
            let near = |&[a, b]: &[i16; 2]| (a - x).abs() <= 2 && (b - y).abs() <= 2;
            assert!(!outlines.iter().any(near), "{maze:?}, cell {cell}");
        }
    }
}

#[test]
fn a_stamp_inverts_and_a_line_blackens() {
    let mut bits = [0; 14];
    let mut canvas = Canvas::new(&mut bits, 2, 7);
    canvas.line([0, 3], [11, 3]);
    canvas.stamp([8, 3], &[0x82, 0x44, 0x28, 0x10, 0x28, 0x44, 0x82], 1);
    let dot = |x, y| if canvas.is_black(x, y) { '#' } else { '.' };
    let row = |y| (0..13).map(|x| dot(x, y)).collect::<String>();
    let picture = [
        ".....#.....#.",
        "......#...#..",
        ".......#.#...",
        "########.###.",
        ".......#.#...",
        "......#...#..",
        ".....#.....#.",
    ];
    assert_eq!((0..7).map(row).collect::<Vec<_>>(), picture);
}

#[test]
fn the_keys_reach_every_cell_and_treat_nine_as_a_grid() {
    use puzzles::Direction::{Down, Left, Right, Up};
    for maze in mazes() {
        for from in 0..maze.cells() {
            let (mut reached, mut open) = (1 << from, vec![from]);
            while let Some(cell) = open.pop() {
                let keys = [Up, Down, Left, Right].into_iter();
                for next in keys.filter_map(|key| Figure::neighbour(maze, cell, key)) {
                    open.extend((reached >> next & 1 == 0).then_some(next));
                    reached |= 1 << next;
                }
            }
            assert_eq!(reached, maze.womb());
        }
    }
    let rows = [[7, 0, 1], [6, 8, 2], [5, 4, 3]].map(|row| (row, Left, Right));
    let columns = [[7, 6, 5], [0, 8, 4], [1, 2, 3]].map(|column| (column, Up, Down));
    for ([a, b, c], back, on) in rows.into_iter().chain(columns) {
        let go = |key| [a, b, c].map(|cell| Figure::neighbour(Maze::NINE, cell, key));
        assert_eq!(go(on), [Some(b), Some(c), None]);
        assert_eq!(go(back), [None, Some(a), Some(b)]);
    }
}
