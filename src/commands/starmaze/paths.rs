//! Paths through the nine-cell maze.

use std::collections::BTreeMap;
use std::iter::successors;

use puzzles::starmaze::{Distances, Maze};

const MAZE: Maze = Maze::NINE;

/// A shortest path to the finish, both ends included; `None` from the Pit.
pub fn shortest(from: u32) -> Option<Vec<u32>> {
    let mut distances = Distances::EMPTY;
    let distances = distances.search();
    distances.to_finish(from)?;
    let next = |&pattern: &u32| MAZE.tap(pattern, distances.next_move(pattern)?);
    Some(successors(Some(from), next).collect())
}

/// For each move of a shortest path from the start, the patterns that it may have reached, each
/// with the number of ways to reach it.
pub fn layers() -> Vec<BTreeMap<u32, u32>> {
    let mut distances = Distances::EMPTY;
    let distances = distances.search();
    let next = |layer: &BTreeMap<u32, u32>| {
        let mut next = BTreeMap::new();
        for (&pattern, ways) in layer {
            let nearer = distances.to_finish(pattern)?.checked_sub(1)?;
            for exit in (0..MAZE.cells()).filter_map(|cell| MAZE.tap(pattern, cell)) {
                if distances.to_finish(exit) == Some(nearer) {
                    *next.entry(exit).or_default() += ways;
                }
            }
        }
        Some(next)
    };
    successors(Some(BTreeMap::from([(MAZE.start(), 1)])), next).collect()
}

/// A round trip of four moves, both ends included: a black ring cell, a white neighbour, and
/// both again. Each of those taps turns the other cell black.
pub fn cycle(from: u32) -> Option<Vec<u32>> {
    let ring = MAZE.centre();
    let black = |cell: u8| from >> cell & 1 == 1;
    let (a, b) = (0..ring)
        .map(|a| (a, (a + 1) % ring))
        .find(|&(a, b)| black(a) && !black(b))?;
    let mut path = vec![from];
    for cell in [a, b, a, b] {
        path.push(MAZE.tap(*path.last()?, cell)?);
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use puzzles::starmaze::number;

    use super::*;

    /// Counts walks by trying them all.
    fn walks(from: u32, to: u32, moves: u8) -> u32 {
        let exits = (0..9).filter_map(|cell| MAZE.tap(from, cell));
        match moves {
            0 => u32::from(from == to),
            _ => exits.map(|next| walks(next, to, moves - 1)).sum(),
        }
    }

    #[test]
    fn there_are_960_shortest_paths() {
        let (start, finish) = (MAZE.start(), MAZE.finish());
        assert!((0..11).all(|moves| walks(start, finish, moves) == 0));
        assert_eq!(walks(start, finish, 11), 960);
        assert_eq!(layers()[11..], [BTreeMap::from([(finish, 960)])]);
    }

    #[test]
    fn a_shortest_path_includes_both_ends() {
        let path = shortest(MAZE.start()).unwrap();
        assert_eq!(
            (path.len(), number(path[0]), number(path[11])),
            (12, 16, 495)
        );
        assert!(path.windows(2).all(|pair| walks(pair[0], pair[1], 1) == 1));
        assert_eq!(shortest(MAZE.finish()), Some(vec![MAZE.finish()]));
        assert_eq!(shortest(0), None);
    }

    #[test]
    fn all_but_four_patterns_return_in_four_moves_and_none_in_fewer() {
        let mut without = Vec::new();
        for pattern in 0..512 {
            assert!((1..4).all(|moves| walks(pattern, pattern, moves) == 0));
            assert_eq!(cycle(pattern).is_some(), walks(pattern, pattern, 4) > 0);
            match cycle(pattern) {
                Some(path) => assert_eq!((path.len(), path[0], path[4]), (5, pattern, pattern)),
                None => without.push(number(pattern)),
            }
        }
        without.sort_unstable();
        assert_eq!(without, [0, 16, 495, 511]);
    }
}
