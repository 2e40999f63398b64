//! Random puzzles have exactly the minimum asked, and Classic's are uniform.

mod support;

use std::collections::{HashMap, HashSet};

use puzzles::Board;
use puzzles::random::{Rng, deal};
use support::{assert_uniform, dealt, quiet_patterns, rules, tap_bits};

#[test]
fn every_difficulty_of_every_board_is_exact() {
    let mut rng = Rng::new(1);
    for board in Board::every() {
        for difficulty in 1..=board.largest_random() {
            for _ in 0..20 {
                let puzzle = dealt(board, difficulty, &mut rng);
                assert_eq!(
                    board.minimum(puzzle).unwrap(),
                    difficulty,
                    "{}",
                    board.name()
                );
            }
        }
    }
}

#[test]
fn only_lit_only_ever_asks_to_be_called_again() {
    let mut rng = Rng::new(2);
    for board in Board::every().filter(|board| !board.lit_only()) {
        for difficulty in 0..=u8::MAX {
            let puzzle = deal(board, difficulty, &mut rng).unwrap();
            assert_eq!(
                board.minimum(puzzle).unwrap(),
                difficulty.min(board.largest_random())
            );
        }
    }
}

#[test]
fn classic_is_uniform_over_all_boards_of_a_difficulty() {
    let mut rng = Rng::new(3);
    for (difficulty, boards, each) in [(1, 25, 400), (3, 2300, 30), (15, 7350, 30), (14, 82614, 20)]
    {
        let mut counts = HashMap::new();
        for _ in 0..boards * each {
            *counts
                .entry(deal(Board::CLASSIC, difficulty, &mut rng).unwrap())
                .or_insert(0) += 1;
        }
        assert_eq!(counts.len(), boards, "difficulty {difficulty}");
        assert_uniform(counts.values().copied());
    }
}

/// Pressing random lights favours boards with several shortest solutions. A search over all 2²⁵
/// sets of presses says how common such boards really are.
#[test]
fn classic_does_not_favour_boards_with_tied_solutions() {
    let quiet = quiet_patterns(&rules("classic"));
    let ties = |presses: u64| {
        let sizes = quiet.iter().map(|pattern| (presses ^ pattern).count_ones());
        sizes
            .clone()
            .all(|size| size >= 10)
            .then(|| sizes.filter(|&size| size == 10).count())
    };
    let mut sets = [0.0; 5];
    for count in (0..1u64 << 25)
        .filter(|presses| presses.count_ones() == 10)
        .filter_map(ties)
    {
        sets[count] += 1.0;
    }
    let (mut rng, mut seen, deals) = (Rng::new(4), [0.0; 5], 100_000);
    for _ in 0..deals {
        let presses = Board::CLASSIC
            .solution(dealt(Board::CLASSIC, 10, &mut rng))
            .unwrap();
        seen[ties(tap_bits(presses)).unwrap()] += 1.0;
    }
    for count in 1..=4 {
        let expected: f64 = sets[count] / count as f64 / 1_935_294.0 * f64::from(deals);
        assert!(
            (seen[count] - expected).abs() <= 4.0 * expected.sqrt(),
            "{count} ties: {seen:?}, {expected}"
        );
    }
}

#[test]
fn neighbouring_seeds_give_unrelated_deals() {
    let mut counts = [0; 25];
    for seed in 0..10_000 {
        let puzzle = dealt(Board::CLASSIC, 1, &mut Rng::new(seed));
        counts[usize::from(Board::CLASSIC.solution(puzzle).unwrap().first().unwrap())] += 1;
    }
    assert_uniform(counts.into_iter());

    let stirred = |entropy| {
        let mut rng = Rng::new(7);
        rng.stir(entropy);
        dealt(Board::CLASSIC, 10, &mut rng)
    };
    assert_eq!(
        (0..32)
            .map(|bit| stirred(1 << bit))
            .collect::<HashSet<_>>()
            .len(),
        32
    );
}

#[test]
fn below_is_unbiased_even_for_awkward_limits() {
    // Plain scaling would make every third number below 49,152 twice as likely as the others.
    let (mut rng, mut counts) = (Rng::default(), [0; 30]);
    for _ in 0..60_000 {
        counts[usize::from(rng.below(49_152) % 30)] += 1;
    }
    assert_uniform(counts.into_iter());
    assert_eq!((rng.below(0), rng.below(1)), (0, 0));
}

#[cfg(feature = "family")]
#[test]
fn the_hardest_cubes_vary() {
    let (cube, mut rng) = (support::board("cube"), Rng::new(5));
    let puzzles: HashSet<_> = (0..200).map(|_| dealt(cube, 30, &mut rng)).collect();
    assert!(puzzles.len() > 190, "{}", puzzles.len());
}
