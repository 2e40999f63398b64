//! What the engine's tests share. A `u64` is a set of lights, so that a test's own arithmetic
//! owes nothing to `Lights` and `Taps`.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use puzzles::random::{Rng, deal};
use puzzles::{Board, Lights, Taps};

type Point = [i32; 3];

pub fn board(name: &str) -> Board {
    Board::named(name).expect("a board of that name")
}

pub fn bits(lights: Lights) -> u64 {
    u64::from_be_bytes(lights.to_bytes())
}

pub fn tap_bits(taps: Taps) -> u64 {
    bits(taps.places())
}

pub fn lights(board: Board, bits: u64) -> Lights {
    Lights::from_bytes(&bits.to_be_bytes(), board).expect("lights on the board")
}

/// A position in which each light is lit by the toss of a coin.
pub fn any_position(board: Board, rng: &mut Rng) -> Lights {
    lights(
        board,
        (0..board.lights())
            .map(|light| u64::from(rng.below(2)) << light)
            .sum(),
    )
}

/// Deals as the app does, calling again until there is a puzzle.
pub fn dealt(board: Board, difficulty: u8, rng: &mut Rng) -> Lights {
    (0..10_000)
        .find_map(|_| deal(board, difficulty, rng))
        .expect("a deal")
}

/// What each tap flips, worked out from the rules as a player would state them.
pub fn rules(name: &str) -> Vec<u64> {
    // Cell centres in half cells: on a plane, or on the six sides of a cube of width 6.
    let square = |side: i32| {
        (0..side * side)
            .map(|at| [at / side * 2, at % side * 2, 0])
            .collect()
    };
    let cube = (0..54).map(|at| {
        let (down, right) = (at % 9 / 3 * 2 - 2, at % 3 * 2 - 2);
        // x runs right, y down and z towards someone who looks at the front.
        [
            [right, -3, down],
            [-3, down, right],
            [right, down, 3],
            [3, down, -right],
            [right, 3, -down],
            [right, -down, -3],
        ][at as usize / 9]
    });
    let (cells, touches): (Vec<Point>, fn(Point) -> bool) = match name {
        "classic" => (square(5), |[a, b, _]| a + b == 2),
        "3x3" => (square(3), |[a, b, _]| a + b == 2),
        "mini" => (square(4), |[a, b, _]| a * b == 0 && (a + b) % 4 == 2),
        "deluxe" | "deluxe-lit" => (square(6), |[a, b, _]| a + b == 2),
        "deluxe-x" => (square(6), |[a, b, _]| a == 2 && b == 2),
        "cube" => (cube.collect(), |[a, b, c]| a + b + c == 2),
        _ => panic!("no rules for {name}"),
    };
    let flips = |tapped: &[i32; 3]| {
        let flipped = |cell: &[i32; 3]| {
            cell == tapped || touches([0, 1, 2].map(|axis| (cell[axis] - tapped[axis]).abs()))
        };
        (0..cells.len())
            .filter(|&light| flipped(&cells[light]))
            .map(|light| 1 << light)
            .sum()
    };
    cells.iter().map(flips).collect()
}

/// The lights that `presses` flips under `rules`.
pub fn effect(rules: &[u64], presses: u64) -> u64 {
    (0..rules.len())
        .filter(|light| presses >> light & 1 == 1)
        .fold(0, |sum, light| sum ^ rules[light])
}

/// The distance of every position from the dark board, by breadth-first search; 255 if none.
pub fn distances(rules: &[u64]) -> Vec<u8> {
    let mut distances = vec![u8::MAX; 1 << rules.len()];
    distances[0] = 0;
    let mut queue = std::collections::VecDeque::from([0u32]);
    while let Some(position) = queue.pop_front() {
        for &flips in rules {
            let next = position ^ flips as u32;
            if distances[next as usize] == u8::MAX {
                distances[next as usize] = distances[position as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Every set of presses that changes nothing, by backtracking rather than elimination: lights are
/// decided one at a time, and a branch ends once a lit light is beyond the reach of the rest.
pub fn quiet_patterns(rules: &[u64]) -> Vec<u64> {
    let mut branches = vec![(0u64, 0u64)];
    let mut undecided: Vec<usize> = (0..rules.len()).collect();
    while !undecided.is_empty() {
        // Working round the lowest unsettled light keeps the number of branches small.
        undecided.sort_by_key(|&light| std::cmp::Reverse(rules[light].trailing_zeros()));
        let light = undecided.pop().unwrap();
        let reach = undecided
            .iter()
            .fold(0, |reach, &other| reach | rules[other]);
        branches = (branches.into_iter())
            .flat_map(|(presses, lit)| [(presses, lit), (presses | 1 << light, lit ^ rules[light])])
            .filter(|&(_, lit)| lit & !reach == 0)
            .collect();
    }
    branches.into_iter().map(|(presses, _)| presses).collect()
}

/// Fails unless `counts` look like equally likely outcomes: Pearson's statistic must be within
/// four standard deviations of its mean.
pub fn assert_uniform(counts: impl ExactSizeIterator<Item = u32> + Clone) {
    let freedom = counts.len() as f64 - 1.0;
    let expected = f64::from(counts.clone().sum::<u32>()) / counts.len() as f64;
    let statistic: f64 = counts
        .map(|count| (f64::from(count) - expected).powi(2) / expected)
        .sum();
    let deviations = (statistic - freedom) / (2.0 * freedom).sqrt();
    assert!(
        deviations.abs() < 4.0,
        "chi-squared is {statistic:.0} on {freedom} degrees of freedom"
    );
}
