//! Cutting polygons into spans.

use std::collections::BTreeSet;

use puzzles::starmaze::{Figure, Maze, Scanner};

use crate::mazes;

type Pixels = BTreeSet<[i16; 2]>;

/// A polygon's pixels above the axis: with its outline, and without.
fn cut(corners: &[[i16; 2]]) -> [Pixels; 2] {
    let mut rows = [[u16::MAX; 16]; 112];
    let mut scanner = Scanner::new(&mut rows);
    corners.iter().for_each(|&corner| scanner.corner(corner));
    let [mut whole, mut inside] = [Pixels::new(), Pixels::new()];
    scanner.finish(|up, first, after, before, end| {
        let pixel = |x: i8| [x.into(), -1 - i16::from(up)];
        whole.extend((first..end).map(pixel));
        // A move flips these, so none may come twice.
        assert!((after..before).all(|x| inside.insert(pixel(x))));
    });
    scanner.finish(|_, _, _, _, _| panic!("a span is left over"));
    [whole, inside]
}

fn corners(maze: Maze, cell: u8, scale: i16) -> Vec<[i16; 2]> {
    let figure = Figure {
        maze,
        middle: [0; 2],
        eighths: 8 * scale,
    };
    let mut corners = Vec::new();
    figure.outline(cell, |corner| corners.push(corner));
    corners
}

/// Whether a pixel's middle is in a polygon, by counting the sides to its right.
fn holds(corners: &[[i16; 2]], pixel: [i16; 2]) -> bool {
    let [x, y] = pixel.map(|at| f64::from(at) + 0.5);
    let crosses = |side: &&[[i16; 2]]| {
        let [[x0, y0], [x1, y1]] = [side[0], side[1]].map(|corner| corner.map(f64::from));
        (y0 < y) != (y1 < y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
    };
    corners.windows(2).filter(crosses).count() % 2 == 1
}

#[test]
fn a_level_side_is_outlined_like_any_other() {
    let [whole, inside] = cut(&[[0, 0], [0, -4], [4, -4], [7, -1], [7, 0]]);
    let dot = |at| match (whole.contains(&at), inside.contains(&at)) {
        (_, true) => 'o',
        (true, _) => '#',
        _ => '.',
    };
    let row = |y| (0..8).map(|x| dot([x, y])).collect::<String>();
    let picture = ["#####...", "#oooo#..", "#ooooo#.", "#ooooo#."];
    assert_eq!((-4..0).map(row).collect::<Vec<_>>(), picture);
}

#[test]
fn each_cell_is_cut_true_outlined_all_round_and_clear_of_the_others() {
    for (maze, scale) in mazes().flat_map(|maze| [(maze, 1), (maze, 2)]) {
        let mut taken = Pixels::new();
        for cell in 0..maze.cells() {
            let (corners, name) = (corners(maze, cell, scale), (maze, cell, scale));
            let [whole, inside] = cut(&corners);
            assert_eq!(!inside.is_empty(), maze.is_upper(cell), "{name:?}");
            let half = (-112..112).flat_map(|x| (-112..0).map(move |y| [x, y]));
            let exact: Pixels = half.filter(|&at| holds(&corners, at)).collect();
            assert!(inside.is_subset(&exact), "{name:?}");
            // A sharp corner may lose a pixel to rounding.
            assert!(exact.difference(&whole).count() <= 2, "{name:?}");
            for &[x, y] in &inside {
                let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, (y + 1).min(-1)]];
                assert!(
                    around.iter().all(|at| whole.contains(at)),
                    "{name:?} leaks at {x}, {y}"
                );
            }
            assert!(inside.is_disjoint(&taken), "{name:?}");
            taken.extend(whole);
        }
    }
}

#[test]
fn each_cell_is_the_reflection_of_another() {
    for maze in mazes() {
        for cell in 0..maze.cells() {
            let own: Pixels = corners(maze, cell, 1).into_iter().collect();
            let other = corners(maze, maze.reflected(cell), 1).into_iter();
            let other: Pixels = other.map(|[x, y]| [x, -y]).collect();
            let is_near = |&[x, y]: &[i16; 2]| {
                own.iter()
                    .any(|[a, b]| (a - x).abs().max((b - y).abs()) <= 1)
            };
            assert!(other.iter().all(is_near), "{maze:?}, cell {cell}");
        }
    }
}
