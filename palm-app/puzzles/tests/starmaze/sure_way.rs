//! Hints in mazes that are too large to search.

use puzzles::random::Rng;
use puzzles::starmaze::Maze;

use crate::mazes;

/// Follows the hints to the finish, and counts them.
fn follow(maze: Maze, from: u32) -> usize {
    let (mut pattern, mut moves) = (from, 0);
    while pattern != maze.finish() {
        let next = maze
            .sure_move(pattern)
            .and_then(|cell| maze.tap(pattern, cell));
        pattern = next.unwrap_or_else(|| panic!("{maze:?}: no move from {pattern:b}"));
        moves += 1;
        assert!(moves < 171, "{maze:?}: the hints circle from {from:b}");
    }
    moves
}

/// Every pattern that a player can reach, but the Pit.
fn reachable(maze: Maze) -> Vec<u32> {
    let (mut seen, mut found) = (vec![false; 1 << maze.cells()], vec![maze.start()]);
    (seen[0], seen[maze.start() as usize]) = (true, true);
    let mut at = 0;
    while let Some(&pattern) = found.get(at) {
        let exits = (0..maze.cells()).filter_map(|cell| maze.tap(pattern, cell));
        found.extend(exits.filter(|&next| !std::mem::replace(&mut seen[next as usize], true)));
        at += 1;
    }
    found
}

#[test]
fn the_hints_arrive_from_every_pattern_of_the_smaller_mazes() {
    for maze in mazes().filter(|maze| maze.cells() <= 13) {
        for from in reachable(maze) {
            follow(maze, from);
        }
    }
}

#[test]
fn the_hints_arrive_from_all_along_a_random_walk_in_the_larger() {
    let mut rng = Rng::new(1);
    for maze in mazes().filter(|maze| maze.cells() > 13) {
        let mut pattern = maze.start();
        assert!(follow(maze, pattern) >= maze.shortest().into());
        for step in 0..6000 {
            let next = maze.tap(pattern, rng.below(maze.cells().into()) as u8);
            pattern = next.filter(|&next| next != 0).unwrap_or(pattern);
            if step % 20 == 0 {
                follow(maze, pattern);
            }
        }
    }
}

/// A hint is the first move of a sweep that arrives, so to have one is to have a way.
#[test]
#[ignore = "takes minutes: set EXHAUSTIVE=1 for scripts/test"]
fn exhaustive_search_finds_a_hint_at_every_pattern_of_every_maze() {
    for maze in mazes() {
        for from in reachable(maze) {
            let has_one = maze.sure_move(from).is_some();
            assert_eq!(has_one, from != maze.finish(), "{maze:?}, {from:b}");
        }
    }
}

#[test]
fn the_pit_and_the_finish_have_no_hint() {
    for maze in mazes() {
        assert_eq!(
            [0, maze.finish()].map(|from| maze.sure_move(from)),
            [None; 2]
        );
    }
}
