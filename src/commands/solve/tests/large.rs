//! The solver of large grids, against the handheld's, published figures and plain search.

use puzzles::algebra::{Colours, Position, Solver};
use puzzles::custom::{Grid, Tap};
use puzzles::random::Rng;

use crate::commands::solve::plain::Plain;

/// The lights that `taps` flip.
fn flipped(width: usize, taps: &[u8]) -> Vec<u8> {
    let light = |at: usize| {
        let sides = [
            at.checked_sub(1).filter(|_| !at.is_multiple_of(width)),
            Some(at + 1).filter(|next| next % width > 0),
        ];
        let all = sides
            .into_iter()
            .chain([Some(at), at.checked_sub(width), Some(at + width)]);
        all.filter_map(|at| taps.get(at?)).sum::<u8>() % 2
    };
    (0..taps.len()).map(light).collect()
}

fn count(taps: &[u8]) -> usize {
    taps.iter().filter(|&&tap| tap == 1).count()
}

fn any(lights: usize, rng: &mut Rng) -> Vec<u8> {
    (0..lights).map(|_| rng.below(2) as u8).collect()
}

#[test]
fn all_lit_takes_what_oeis_a075464_says() {
    let published = [
        1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188,
    ];
    for (side, taps) in (1..).zip(published) {
        let solution = Plain::new(side, side).solution(&vec![1; side * side]);
        assert_eq!(solution.map(|taps| count(&taps)), Some(taps), "{side}");
    }
}

#[test]
fn it_agrees_with_the_handheld_up_to_10x10() {
    let rng = &mut Rng::new(7);
    for (width, height) in (1..=10).flat_map(|width| (1..=10).map(move |height| (width, height))) {
        let mut solver = Solver::BLANK;
        solver
            .prepare(&Grid::new(width, height, Colours::Two, Tap::Plus).unwrap())
            .unwrap();
        let (plain, lights) = (Plain::new(width.into(), height.into()), width * height);
        for round in 0..10 {
            let cells = any(lights.into(), rng);
            let cells = if round < 7 {
                flipped(width.into(), &cells)
            } else {
                cells
            };
            let position = Position::from_fn(lights, |light| cells[usize::from(light)]);
            let least = solver
                .solution(&position)
                .map(|taps| usize::from(taps.total()));
            assert_eq!(
                plain.solution(&cells).map(|taps| count(&taps)),
                least,
                "{width}x{height}"
            );
        }
    }
}

#[test]
fn of_65536_solutions_it_finds_the_shortest() {
    let (side, rng) = (19, &mut Rng::new(8));
    let cells = flipped(side, &any(side * side, rng));
    let bits = |row: &[u8]| {
        row.iter()
            .fold(0u32, |all, &cell| all << 1 | u32::from(cell))
    };
    let rows: Vec<u32> = cells.chunks(side).map(bits).collect();
    let chase = |top: u32| {
        let (mut above, mut here, mut taps) = (0, top, 0);
        for row in &rows {
            taps += here.count_ones() as usize;
            (above, here) = (
                here,
                (row ^ above ^ here ^ here << 1 ^ here >> 1) & ((1 << side) - 1),
            );
        }
        (here == 0).then_some(taps)
    };
    let plain = Plain::new(side, side);
    assert_eq!(plain.quiet_count(), 16);
    assert_eq!(
        plain.solution(&cells).map(|taps| count(&taps)),
        (0..1 << side).filter_map(chase).min()
    );
}

#[test]
fn the_largest_are_put_out_and_a_few_taps_are_found_again() {
    let rng = &mut Rng::new(9);
    for (width, height, quiet) in [
        (100, 100, 0),
        (79, 79, 64),
        (62, 62, 24),
        (1, 98, 1),
        (98, 1, 1),
    ] {
        let plain = Plain::new(width, height);
        assert_eq!(plain.quiet_count(), quiet);
        let mut taps = any(width * height, rng);
        if quiet == 24 {
            taps = (0..width * height)
                .map(|_| u8::from(rng.below(100) == 0))
                .collect();
        }
        let cells = flipped(width, &taps);
        let solution = plain.solution(&cells).unwrap();
        assert_eq!(flipped(width, &solution), cells);
        assert!(quiet > 24 || count(&solution) <= count(&taps));
    }
}
