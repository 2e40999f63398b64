//! The solver against methods that share nothing with it.

mod support;

use puzzles::random::Rng;
use puzzles::{Board, Taps};
use support::{any_position, bits, distances, effect, lights, quiet_patterns, rules, tap_bits};

/// Checks the solver on every position of `board`, and counts the positions by their minimum.
fn census(board: Board) -> Vec<u32> {
    let rules = rules(board.name());
    // Two tables of effects, since this runs eight million times.
    let half = |shift: u32| {
        (0..1 << 13)
            .map(|presses| effect(&rules, presses << shift))
            .collect::<Vec<_>>()
    };
    let (low, high) = (half(0), half(13));
    let mut census = vec![0; usize::from(board.largest_random()) + 1];
    for (position, distance) in (0..).zip(distances(&rules)) {
        let Some(presses) = board.solution(lights(board, position)).map(tap_bits) else {
            assert_eq!(distance, u8::MAX, "{position:#x} has a solution");
            continue;
        };
        assert_eq!(
            low[presses as usize % (1 << 13)] ^ high[presses as usize >> 13],
            position
        );
        assert_eq!(presses.count_ones(), u32::from(distance), "{position:#x}");
        census[usize::from(distance)] += 1;
    }
    census
}

#[test]
fn classic_agrees_with_breadth_first_search_on_every_position() {
    let expected = [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934,
        383670, 82614, 7350,
    ];
    assert_eq!(census(Board::CLASSIC), expected);
    assert_eq!(expected.iter().sum::<u32>(), 1 << 23);
}

#[test]
fn classic_has_its_known_landmarks() {
    let board = Board::CLASSIC;
    let minimum = |text| board.minimum(board.parse(text).unwrap());
    assert_eq!(minimum("#..../...../...../...../....."), None);
    assert_eq!(minimum("...../...../..#../...../....."), Some(11));
    assert_eq!(minimum("#####/#####/#####/#####/#####"), Some(15));
    for quiet in [
        ".###./#.#.#/##.##/#.#.#/.###.",
        "#.#.#/#.#.#/...../#.#.#/#.#.#",
        "##.##/...../##.##/...../##.##",
    ] {
        assert!(
            board
                .flipped_by(Taps::on(board.parse(quiet).unwrap()))
                .is_empty()
        );
    }
}

#[cfg(feature = "family")]
#[test]
fn the_small_boards_have_binomial_censuses() {
    for (name, lights) in [("3x3", 9), ("mini", 16)] {
        let binomials: Vec<u32> = (0..=lights)
            .map(|k| (0..k).fold(1, |ways, i| ways * (lights - i) / (i + 1)))
            .collect();
        assert_eq!(census(support::board(name)), binomials, "{name}");
    }
}

/// Each board's name, rank, solutions to a position and largest minimum.
const FIGURES: [(&str, u32, usize, u8); 7] = [
    ("classic", 23, 4, 15),
    ("3x3", 9, 1, 9),
    ("mini", 16, 1, 16),
    ("deluxe", 36, 1, 36),
    ("deluxe-x", 36, 1, 36),
    ("deluxe-lit", 36, 1, 36),
    ("cube", 48, 64, 30),
];

#[test]
fn ranks_and_largest_minimums_are_as_published() {
    for (board, (name, rank, solutions, largest)) in Board::every().zip(FIGURES) {
        assert_eq!(board.name(), name);
        let rules = rules(name);
        let flips: Vec<u64> = (0..board.lights())
            .map(|light| bits(board.flips(light)))
            .collect();
        assert_eq!(flips, rules, "{name}");

        let quiet = quiet_patterns(&rules);
        assert_eq!(quiet.len(), solutions, "{name}");
        assert_eq!(
            u32::from(board.lights()) - solutions.ilog2(),
            rank,
            "{name}"
        );

        // A light that is in any quiet pattern is in half of a position's solutions. So their mean
        // size, and hence the least, is at most the other lights plus half of these.
        let shared = quiet
            .iter()
            .fold(0, |all, pattern| all | pattern)
            .count_ones() as u8;
        assert_eq!(board.lights() - shared + shared / 2, largest, "{name}");
        assert_eq!(board.largest_random(), largest, "{name}");

        // And that bound is reached.
        let hardest = support::dealt(board, largest, &mut Rng::new(1));
        let presses = tap_bits(board.solution(hardest).unwrap());
        assert_eq!(effect(&rules, presses), bits(hardest));
        let least = quiet
            .iter()
            .map(|pattern| (presses ^ pattern).count_ones())
            .min();
        assert_eq!(least, Some(largest.into()), "{name}");
    }
}

#[test]
fn every_board_is_solved_shortest_or_refused_with_cause() {
    let mut rng = Rng::new(2);
    for (board, (name, ..)) in Board::every().zip(FIGURES) {
        let rules = rules(name);
        let quiet = quiet_patterns(&rules);
        for _ in 0..2000 {
            let presses = bits(any_position(board, &mut rng));
            let position = effect(&rules, presses);
            let found = tap_bits(board.solution(lights(board, position)).unwrap());
            assert_eq!(effect(&rules, found), position, "{name}");
            let least = quiet
                .iter()
                .map(|pattern| (presses ^ pattern).count_ones())
                .min();
            assert_eq!(Some(found.count_ones()), least, "{name}");

            // No tap changes the parity of the lit lights within a quiet pattern.
            let position = any_position(board, &mut rng);
            let is_even = quiet
                .iter()
                .all(|pattern| (bits(position) & pattern).count_ones().is_multiple_of(2));
            assert_eq!(board.solution(position).is_some(), is_even, "{name}");
        }
    }
}

#[test]
#[allow(deprecated)]
fn the_released_functions_give_the_same_taps_as_lights() {
    let (board, mut game) = (Board::CLASSIC, puzzles::game::Game::default());
    let taps = board.parse("#.#.#/#.#.#/...../...../.....").unwrap();
    game.solve().unwrap();
    assert_eq!(
        (board.solve(game.lights()), game.marks()),
        (Some(taps), taps)
    );
    assert_eq!(board.effect(taps), game.lights());
}
