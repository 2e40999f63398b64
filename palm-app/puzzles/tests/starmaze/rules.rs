//! The maze's published figures.

use std::collections::HashSet;

use puzzles::starmaze::{Distances, Maze, Place, from_number, number, seven_steps};

use crate::mazes;

const NINE: Maze = Maze::NINE;

fn exits(maze: Maze, pattern: u32) -> impl Iterator<Item = u32> {
    (0..maze.cells()).filter_map(move |cell| maze.tap(pattern, cell))
}

/// The rules as they are worded, for any size, sharing nothing with the code under test.
fn tap_by_the_book(black: &mut [bool], cell: usize) {
    let centre = black.len() - 1;
    assert!(black[cell], "cell {cell} of {} is white", black.len());
    black[cell] = false;
    if cell == centre {
        (0..centre).step_by(2).for_each(|yang| black[yang] ^= true);
    } else {
        black[(cell + 1) % centre] ^= true;
        black[(cell + centre - 1) % centre] ^= true;
        black[centre] ^= cell % 2 == 1;
    }
}

#[test]
fn the_playable_sizes() {
    let sizes: Vec<u8> = mazes().map(Maze::cells).collect();
    assert_eq!(sizes, [5, 9, 13, 17, 21, 25]);
}

#[test]
fn every_tap_of_every_size_follows_the_book() {
    for maze in mazes() {
        for cell in 0..maze.cells() {
            let mut black = vec![true; maze.cells().into()];
            tap_by_the_book(&mut black, cell.into());
            let after = black.iter().rev().fold(0, |sum, &b| 2 * sum + u32::from(b));
            assert_eq!(maze.tap(maze.womb(), cell), Some(after));
            assert_eq!(maze.untap(after, cell), Some(maze.womb()));
            assert_eq!(maze.tap(after, cell), None, "a white cell does nothing");
        }
        assert_eq!(maze.tap(u32::MAX, maze.cells()), None);
    }
}

#[test]
fn cells_weigh_what_the_magic_square_says() {
    let grid = [[7, 0, 1], [6, 8, 2], [5, 4, 3]];
    let weights = grid.map(|row| row.map(|cell| number(1 << cell)));
    assert_eq!(weights, [[8, 256, 2], [4, 16, 64], [128, 1, 32]]);
    assert_eq!((number(NINE.start()), number(NINE.finish())), (16, 495));
    assert!((0..512).all(|pattern| from_number(number(pattern)) == Some(pattern)));
    assert_eq!(from_number(512), None);
}

#[test]
fn the_published_solution_is_a_path() {
    let path = [16, 325, 457, 427, 318, 107, 375, 37, 84, 216, 186, 495];
    for pair in path.map(|n| from_number(n).unwrap()).windows(2) {
        assert!(exits(NINE, pair[0]).any(|next| next == pair[1]));
    }
}

#[test]
fn sun_and_moon_halve_the_maze_and_alternate() {
    assert_eq!((0..512).filter(|&p| NINE.is_sun(p)).count(), 256);
    for pattern in 0..512 {
        let odd = (number(pattern) & 341).count_ones() % 2 == 1;
        assert_eq!(NINE.is_sun(pattern), odd);
        assert!(exits(NINE, pattern).all(|next| NINE.is_sun(next) != odd));
    }
    for maze in mazes() {
        assert!(maze.is_sun(maze.start()));
        assert!((0..maze.cells()).all(|cell| !maze.is_sun(maze.start() ^ maze.flips(cell))));
    }
}

#[test]
fn passages_the_pit_and_the_womb() {
    let ends: Vec<u32> = (0..512).flat_map(|p| exits(NINE, p)).collect();
    assert_eq!(ends.len(), 2304);
    let numbers = |keep: &dyn Fn(u32) -> bool| -> Vec<u16> {
        (0..512).filter(|&p| keep(p)).map(number).collect()
    };
    assert_eq!(numbers(&|p| exits(NINE, p).count() == 0), [0]);
    assert_eq!(numbers(&|p| !ends.contains(&p)), [511]);

    let (mut seen, mut open) = (HashSet::from([NINE.start()]), vec![NINE.start()]);
    while let Some(pattern) = open.pop() {
        open.extend(exits(NINE, pattern).filter(|&next| seen.insert(next)));
    }
    assert_eq!(seen.len(), 511);
}

/// Searches from both ends at once, which keeps 25 cells quick.
fn distance(maze: Maze, from: u32) -> Option<u8> {
    let mut fronts = [vec![from], vec![maze.finish()]];
    let mut seen = vec![0u8; 1 << maze.cells()];
    seen[from as usize] |= 1;
    seen[maze.finish() as usize] |= 2;
    let mut moves = 0;
    while !fronts[0]
        .iter()
        .chain(&fronts[1])
        .any(|&p| seen[p as usize] == 3)
    {
        let side = usize::from(fronts[1].len() < fronts[0].len());
        let step = [Maze::tap, Maze::untap][side];
        for pattern in std::mem::take(&mut fronts[side]) {
            for next in (0..maze.cells()).filter_map(|cell| step(maze, pattern, cell)) {
                if seen[next as usize] >> side & 1 == 0 {
                    seen[next as usize] |= 1 << side;
                    fronts[side].push(next);
                }
            }
        }
        if fronts[side].is_empty() {
            return None;
        }
        moves += 1;
    }
    Some(moves)
}

#[test]
fn hints_follow_a_shortest_path_from_everywhere() {
    let mut distances = Distances::EMPTY;
    let distances = distances.search();
    for from in 0..512 {
        let (mut pattern, mut moves) = (from, 0);
        while let Some(cell) = distances.next_move(pattern) {
            (pattern, moves) = (NINE.tap(pattern, cell).unwrap(), moves + 1);
        }
        let arrived = (pattern == NINE.finish()).then_some(moves);
        assert_eq!(arrived, distance(NINE, from));
        assert_eq!(arrived, distances.to_finish(from));
        assert_eq!(arrived.is_none(), from == 0);
    }
    let farthest = (0..512).filter_map(|p| distances.to_finish(p)).max();
    assert_eq!(farthest, Some(11));
}

#[test]
fn shortest_paths_of_every_size() {
    let found: Vec<u8> = mazes().filter_map(|m| distance(m, m.start())).collect();
    assert_eq!(found, [7, 11, 9, 19, 23, 15]);
    assert_eq!(found, mazes().map(Maze::shortest).collect::<Vec<_>>());
}

#[test]
fn the_seven_steps_solve_every_proper_size() {
    for cells in (5..=401).step_by(4).chain([100_001]) {
        let mut black = vec![false; cells];
        black[cells - 1] = true;
        let mut steps = Vec::new();
        for step in (0..).map_while(|index| seven_steps(cells as u32, index)) {
            tap_by_the_book(&mut black, step.cell as usize);
            steps.push(step.step);
        }
        assert_eq!(steps.len(), cells + 2);
        assert_eq!(black.iter().position(|&b| !b), Some(cells - 1));
        steps.dedup();
        assert_eq!(steps, [1, 2, 3, 4, 5, 6, 7]);
    }
}

/// That the 512 places show 512 different patterns also proves the moves linearly independent.
#[test]
fn the_map_shows_each_pattern_once_and_its_passages_truly() {
    let mut seen = HashSet::new();
    for row in 0..Place::ROWS {
        for column in 0..Place::COLUMNS {
            let place = Place { column, row };
            assert!(seen.insert(place.pattern()));
            for cell in 0..9 {
                let across = place.across(cell).pattern();
                assert_eq!(across, place.pattern() ^ NINE.flips(cell));
            }
        }
    }
    assert_eq!(seen.len(), 512);
    assert_eq!(Place::START.pattern(), NINE.start());
}

#[test]
fn every_pattern_knows_its_place_and_its_distance() {
    for pattern in 0..512 {
        assert_eq!(Place::of(pattern).pattern(), pattern);
        assert_eq!(Distances::KNOWN.to_finish(pattern), distance(NINE, pattern));
    }
}
