//! The saved walk.

use puzzles::starmaze::{Distances, Guide, Maze, Walk, number};

use crate::mazes;

const SOLUTION: [u8; 11] = [8, 2, 6, 1, 8, 3, 5, 7, 2, 6, 8];

fn after(cells: &[u8]) -> Walk {
    let mut walk = Walk::new();
    play(&mut walk, cells);
    walk
}

fn play(walk: &mut Walk, cells: &[u8]) {
    for &cell in cells {
        assert!(walk.tap(cell), "cell {cell} is white");
    }
}

/// The centre, then `rounds` four-move returns.
fn circling(rounds: usize) -> Walk {
    after(&[vec![8], [0, 1, 0, 1].repeat(rounds)].concat())
}

fn follow(walk: &mut Walk) {
    let mut distances = Distances::EMPTY;
    while let Some(cell) = walk.marked(&mut distances) {
        assert!(walk.tap(cell));
    }
}

/// Calls `check` after each of many seeded actions of every kind.
fn wander(mut check: impl FnMut(&Walk)) {
    let (mut walk, mut seed) = (Walk::new(), 1u32);
    let guides = [Guide::Off, Guide::Hint, Guide::Solve, Guide::SevenSteps];
    let (sizes, mut distances) = (mazes().collect::<Vec<_>>(), Distances::EMPTY);
    for _ in 0..30_000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (action, choice) = (seed >> 24, (seed >> 8) as u16 as usize);
        match action {
            0 => walk.start(sizes[choice % 6]),
            1 => walk.start(Maze::NINE),
            2..4 => walk.set_guide(guides[choice % 4]),
            4..16 => _ = walk.take_back(),
            _ => {
                let any = choice as u8 % walk.maze().cells();
                let marked = walk.marked(&mut distances).filter(|_| action > 30);
                walk.tap(marked.unwrap_or(any));
            }
        }
        check(&walk);
    }
}

#[test]
fn the_bytes_are_as_documented() {
    let mut expected = [0; 112];
    expected[..8].copy_from_slice(&[9, 0, 0, 0, 0, 0x5B, 0, 2]);
    expected[20..22].copy_from_slice(&[3, 9]);
    for pattern in [0x100, 0x55, 0x5B] {
        expected[48 + pattern / 8] |= 1 << (pattern % 8);
    }
    assert_eq!(after(&[8, 2]).to_bytes(), expected);
    assert_eq!(after(&SOLUTION).to_bytes()[10..12], [0, 11]);
}

#[test]
fn a_white_cell_changes_nothing() {
    let mut walk = Walk::new();
    assert!(!walk.tap(0) && !walk.tap(9) && !walk.tap(255) && !walk.take_back());
    assert_eq!(walk, Walk::new());
}

#[test]
fn only_an_unaided_walk_sets_the_best_and_only_a_shorter_one_beats_it() {
    let mut walk = after(&[8, 0]);
    walk.take_back();
    play(&mut walk, &SOLUTION[1..]);
    assert_eq!(
        (walk.moves(), walk.cheated(), walk.best()),
        (11, true, None)
    );

    walk.start(Maze::NINE);
    walk.note_help();
    play(&mut walk, &SOLUTION);
    assert_eq!((walk.cheated(), walk.best()), (false, None));

    let long_way = [&[8, 0, 1, 0, 1], &SOLUTION[1..]].concat();
    for (cells, best) in [(&long_way[..], 15), (&SOLUTION, 11), (&long_way, 11)] {
        walk.start(Maze::NINE);
        play(&mut walk, cells);
        assert_eq!(walk.best(), Some(best));
    }
    walk.start(Maze::new(13).unwrap());
    assert_eq!(walk.best(), None, "each size has its own");
}

#[test]
fn the_way_back_is_28_moves_deep() {
    let mut walk = circling(10);
    let taken = std::iter::from_fn(|| walk.take_back().then_some(())).count();
    assert_eq!((taken, walk.moves(), number(walk.pattern())), (28, 13, 325));
    assert_eq!(Walk::from_bytes(&walk.to_bytes()), Some(walk));
}

#[test]
fn the_count_stops_at_four_digits() {
    let walk = circling(2600);
    assert_eq!(walk.moves(), 9999);
    assert_eq!(Walk::from_bytes(&walk.to_bytes()), Some(walk));
}

#[test]
fn a_hint_lasts_one_move_and_solve_to_the_finish() {
    let mut walk = Walk::new();
    walk.set_guide(Guide::Hint);
    follow(&mut walk);
    assert_eq!((walk.moves(), walk.helped()), (1, true));
    walk.set_guide(Guide::Solve);
    follow(&mut walk);
    assert_eq!((walk.moves(), number(walk.pattern())), (11, 495));
    assert_eq!(walk.guide(), Guide::Off);

    walk.start(Maze::new(5).unwrap());
    walk.set_guide(Guide::Solve);
    assert_eq!((walk.guide(), walk.helped()), (Guide::Off, false));
}

#[test]
fn the_walk_through_finishes_every_size_and_ends_if_the_player_strays() {
    for maze in mazes() {
        let mut walk = Walk::new();
        walk.start(maze);
        play(&mut walk, &[maze.centre()]);
        walk.set_guide(Guide::SevenSteps);
        assert_eq!(walk.moves(), 1, "the player was already on the way");
        play(&mut walk, &[0]);
        assert_eq!(walk.guide(), Guide::Off);
        walk.set_guide(Guide::SevenSteps);
        assert_eq!(walk.moves(), 0);
        follow(&mut walk);
        assert_eq!(walk.pattern(), maze.finish());
        assert_eq!(walk.moves(), u16::from(maze.cells()) + 2);
    }
}

#[test]
fn whatever_is_played_can_be_read_back() {
    wander(|walk| assert_eq!(Walk::from_bytes(&walk.to_bytes()).as_ref(), Some(walk)));
}

#[test]
fn impossible_states_are_refused() {
    let good = after(&[8, 2]).to_bytes();
    let faults: [(&str, &[(usize, u8)]); 17] = [
        ("no such size", &[(0, 7)]),
        ("unknown flag", &[(1, 0x10)]),
        ("a guide without help", &[(1, 2)]),
        ("a cell beyond the maze", &[(4, 4)]),
        ("moon after an even number of moves", &[(7, 3), (1, 8)]),
        ("moves missing from the way back", &[(7, 4)]),
        ("more way back than moves", &[(7, 0)]),
        ("too many moves", &[(6, 0x28), (1, 8)]),
        ("a best below the shortest", &[(9, 5)]),
        ("an even best", &[(9, 8)]),
        ("a best without a visit to the finish", &[(11, 11)]),
        ("a way back through a black cell", &[(20, 1)]),
        ("a way back through no cell", &[(20, 10)]),
        ("a gap in the way back", &[(21, 0), (22, 9), (1, 8)]),
        ("standing on an unvisited pattern", &[(48 + 0x5B / 8, 0)]),
        ("the start unvisited", &[(48 + 0x100 / 8, 0)]),
        ("the Womb visited", &[(111, 0x80)]),
    ];
    for (fault, changes) in faults {
        let mut bytes = good;
        changes.iter().for_each(|&(at, byte)| bytes[at] = byte);
        assert_eq!(Walk::from_bytes(&bytes), None, "{fault}");
    }
    assert!((0..Walk::BYTES).all(|length| Walk::from_bytes(&good[..length]).is_none()));
    assert_eq!(Walk::from_bytes(&[0; Walk::BYTES]), None);
}

#[test]
fn a_damaged_walk_that_is_accepted_plays_on_soundly() {
    let mut count = 0;
    wander(|walk| {
        count += 1;
        let mut bytes = walk.to_bytes();
        bytes[count % Walk::BYTES] ^= 1 << (count / Walk::BYTES % 8);
        if let Some(mut walk) = Walk::from_bytes(&bytes) {
            follow(&mut walk);
            while walk.take_back() {}
            assert!(Walk::from_bytes(&walk.to_bytes()).is_some());
        }
    });
}

#[test]
fn the_trail_and_the_visited_patterns_can_be_listed() {
    let walk = after(&[8, 2, 6]);
    assert_eq!(walk.trail().collect::<Vec<_>>(), [6, 2, 8]);
    assert_eq!(circling(10).trail().count(), 28);
    let mut visited = Vec::new();
    walk.each_visited(|pattern| visited.push(pattern));
    assert_eq!(visited.len(), 4);
    assert!(visited.iter().all(|&pattern| walk.visited(pattern)));
}
