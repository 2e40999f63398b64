//! Boards made at run time, against the published figures and a method that shares nothing with
//! the solver: textbook elimination on a matrix of bytes.

mod support;

use std::collections::{HashMap, VecDeque};

#[cfg(feature = "family")]
use puzzles::Board;
use puzzles::algebra::{Colours, Counts, Position, Rules, Solver, Unfit};
use puzzles::custom::{Grid, Tap};
use puzzles::random::Rng;

const COLOURS: [Colours; 2] = [Colours::Two, Colours::Three];
const REGULAR: [Tap; 3] = [Tap::Plus, Tap::X, Tap::Knight];

fn grid(width: u8, height: u8, colours: Colours, tap: Tap) -> Grid {
    Grid::new(width, height, colours, tap).unwrap()
}

fn sizes(colours: Colours, tap: Tap) -> impl Iterator<Item = Grid> {
    (1..=10).flat_map(move |width| (1..=10).map(move |height| grid(width, height, colours, tap)))
}

fn solver(rules: &impl Rules) -> Solver {
    let mut solver = Solver::BLANK;
    solver.prepare(rules).unwrap();
    solver
}

fn minimum(grid: Grid, colour: impl FnMut(u8) -> u8) -> Option<u8> {
    let position = Position::from_fn(grid.lights(), colour);
    Some(solver(&grid).solution(&position)?.total())
}

/// Every solution of `position`, by reducing the equations for its lights.
fn solutions(grid: Grid, position: &Position) -> Vec<Vec<u8>> {
    let (n, q) = (usize::from(grid.lights()), grid.colours().count());
    let reaches: Vec<Position> = (0..grid.lights()).map(|tap| grid.reach(tap)).collect();
    let equation = |light| {
        let taps = reaches.iter().map(|reach| reach.get(light));
        taps.chain([(q - position.get(light)) % q]).collect()
    };
    let mut rows: Vec<Vec<u8>> = (0..grid.lights()).map(equation).collect();
    let (mut bound, mut free) = (Vec::new(), Vec::new());
    for column in 0..n {
        let rank = bound.len();
        let Some(found) = (rank..n).find(|&row| rows[row][column] != 0) else {
            free.push(column);
            continue;
        };
        rows.swap(rank, found);
        let scale = rows[rank][column];
        let lead: Vec<u8> = rows[rank].iter().map(|entry| entry * scale % q).collect();
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            let times = q - row[column];
            (0..=n).for_each(|at| row[at] = (row[at] + times * lead[at]) % q);
        }
        rows[rank] = lead;
        bound.push(column);
    }
    if rows[bound.len()..].iter().any(|row| row[n] != 0) {
        return Vec::new();
    }
    let solution = |mut number: u32| {
        let mut taps = vec![0; n];
        for &column in &free {
            taps[column] = (number % u32::from(q)) as u8;
            number /= u32::from(q);
        }
        for (row, &column) in rows.iter().zip(&bound) {
            let others: u8 = free.iter().map(|&at| row[at] * taps[at]).sum();
            taps[column] = (row[n] + q - others % q) % q;
        }
        taps
    };
    (0..u32::from(q).pow(free.len() as u32))
        .map(solution)
        .collect()
}

#[test]
fn each_tap_reaches_what_its_name_says() {
    for tap in REGULAR {
        for grid in sizes(Colours::Three, tap) {
            let width = grid.width();
            for tapped in 0..grid.lights() {
                let reached = |light: u8| {
                    let down = (light / width).abs_diff(tapped / width);
                    let across = (light % width).abs_diff(tapped % width);
                    let by_rule = match tap {
                        Tap::Plus => down + across == 1,
                        Tap::X => down * across == 1,
                        _ => down * across == 2,
                    };
                    u8::from(by_rule || light == tapped)
                };
                let expected = Position::from_fn(grid.lights(), reached);
                assert_eq!(grid.reach(tapped), expected, "{grid:?}");
            }
        }
    }
}

#[test]
fn odd_shapes_vary_stay_within_their_3x3_and_mostly_have_few_quiet_patterns() {
    let (mut shapes, mut few) = ([0; 256], 0);
    for seed in 0..100 {
        let grid = grid(10, 10, COLOURS[usize::from(seed % 2)], Tap::Odd(seed));
        for light in (11..89).filter(|light| (1..9).contains(&(light % 10))) {
            let mut reach = grid.reach(light);
            assert_eq!(reach.get(light), 1);
            reach.set(light, 0);
            let mut shape = 0;
            for near in [0, 1, 2, 10, 12, 20, 21, 22].map(|step| light - 11 + step) {
                shape = 2 * shape + usize::from(reach.get(near));
                reach.set(near, 0);
            }
            assert!(reach.is_empty());
            shapes[shape] += 1;
        }
        let mut solver = Solver::BLANK;
        few += u32::from(solver.prepare(&grid).is_ok() && solver.effort() <= 256);
    }
    support::assert_uniform(shapes.into_iter());
    assert!(few >= 75, "{few}");
}

#[test]
fn every_size_tap_and_number_of_colours_is_solved_shortest_or_refused_with_cause() {
    let (mut rng, mut solver) = (Rng::new(1), Solver::BLANK);
    let taps = REGULAR.into_iter().chain([Tap::Odd(1), Tap::Odd(2)]);
    for grid in taps.flat_map(|tap| COLOURS.into_iter().flat_map(move |c| sizes(c, tap))) {
        let (lights, q) = (grid.lights(), grid.colours().count());
        if solver.prepare(&grid) == Err(Unfit::TooQuiet) {
            assert!(solutions(grid, &Position::NONE).len() > usize::from(q).pow(8));
            continue;
        }
        let mut digit = |_| rng.below(q.into()) as u8;
        let mut positions = [Position::NONE, Position::from_fn(lights, &mut digit)];
        grid.play(&mut positions[0], &Counts::from_fn(lights, digit));
        for mut position in positions {
            let all = solutions(grid, &position);
            let found = solver.solution(&position);
            let least = all.iter().map(|taps| taps.iter().sum::<u8>()).min();
            assert_eq!(found.map(|taps| taps.total()), least, "{grid:?}");
            if let Some(taps) = found {
                assert!(all.contains(&(0..lights).map(|light| taps.get(light)).collect()));
                assert_eq!(
                    all.len(),
                    usize::from(q).pow((lights - solver.rank()).into())
                );
                grid.play(&mut position, &taps);
                assert!(position.is_empty());
            }
        }
    }
}

#[test]
fn small_boards_agree_with_breadth_first_search_on_every_position() {
    for tap in REGULAR.into_iter().chain([Tap::Odd(3)]) {
        for grid in [
            grid(4, 4, Colours::Two, tap),
            grid(3, 3, Colours::Three, tap),
        ] {
            let (solver, q) = (solver(&grid), grid.colours().count());
            let mut distances = HashMap::from([(Position::NONE, 0)]);
            let mut queue = VecDeque::from([(Position::NONE, 0)]);
            while let Some((position, distance)) = queue.pop_front() {
                for light in 0..grid.lights() {
                    let mut before = position;
                    grid.tap(&mut before, light, q - 1);
                    distances.entry(before).or_insert_with(|| {
                        queue.push_back((before, distance + 1));
                        distance + 1
                    });
                }
            }
            let q = u32::from(q);
            for number in 0..q.pow(grid.lights().into()) {
                let digit = |light: u8| (number / q.pow(light.into()) % q) as u8;
                let position = Position::from_fn(grid.lights(), digit);
                let found = solver.solution(&position).map(|taps| taps.total());
                assert_eq!(found.as_ref(), distances.get(&position), "{grid:?}");
            }
            if (tap, q) == (Tap::Plus, 2) {
                assert_eq!(distances.values().max(), Some(&7));
            }
        }
    }
}

#[test]
fn the_quiet_patterns_are_as_published_and_keep_the_search_short() {
    let square = |side| solver(&grid(side, side, Colours::Two, Tap::Plus));
    let counts = (3..=10).map(|side| square(side).quiet_patterns().len());
    assert!(counts.eq([0, 4, 2, 0, 0, 0, 8, 0]));

    for (colours, mosts) in COLOURS.into_iter().zip([[8, 8, 8], [4, 8, 5]]) {
        for (tap, expected) in REGULAR.into_iter().zip(mosts) {
            let mut most = 0;
            for grid in sizes(colours, tap).filter(|grid| grid.width().min(grid.height()) >= 3) {
                let solver = solver(&grid);
                most = most.max(solver.quiet_patterns().len());
                assert!(solver.effort() <= 256, "{grid:?}: {}", solver.effort());
                for pattern in solver.quiet_patterns() {
                    let mut position = Position::NONE;
                    grid.play(&mut position, &pattern);
                    assert!(position.is_empty() && !pattern.is_empty());
                }
            }
            assert_eq!(most, expected, "{colours:?} {tap:?}");
        }
    }
}

/// OEIS A075464.
#[test]
fn all_lit_takes_the_published_minimums() {
    let all_lit = |side| minimum(grid(side, side, Colours::Two, Tap::Plus), |_| 1).unwrap();
    assert!(
        (1..=10)
            .map(all_lit)
            .eq([1, 4, 5, 4, 15, 28, 33, 40, 25, 44])
    );
}

#[test]
fn lights_out_2000_has_its_known_landmarks() {
    let grid = grid(5, 5, Colours::Three, Tap::Plus);
    assert_eq!((solver(&grid).rank(), solver(&grid).effort()), (22, 27));
    assert_eq!(
        [1, 2].map(|all| minimum(grid, |_| all)),
        [Some(18), Some(21)]
    );
    let hardest = b"0111000121202021122122000";
    assert_eq!(
        minimum(grid, |at| hardest[usize::from(at)] - b'0'),
        Some(24)
    );
}

#[test]
#[cfg(feature = "family")]
fn the_boards_with_tables_get_the_same_minimums_at_run_time() {
    let mut rng = Rng::new(2);
    for board in Board::every() {
        let solver = solver(&board);
        let ladder = (0..board.puzzle_count()).map(|index| board.puzzle(index));
        for lights in ladder.chain((0..200).map(|_| support::any_position(board, &mut rng))) {
            let mut position = Position::from(lights);
            let found = solver.solution(&position).map(|taps| taps.total());
            assert_eq!(found, board.minimum(lights), "{}", board.name());
            if let Some(taps) = board.solution(lights) {
                board.play(&mut position, &taps.into());
                assert!(position.is_empty());
            }
        }
    }
}

/// So many lights, on which no tap does anything.
struct Inert(u8);

impl Rules for Inert {
    fn lights(&self) -> u8 {
        self.0
    }

    fn colours(&self) -> Colours {
        Colours::Two
    }

    fn reach(&self, _: u8) -> Position {
        Position::NONE
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    for (width, height) in [(0, 5), (5, 0), (11, 3), (3, 255)] {
        assert_eq!(Grid::new(width, height, Colours::Two, Tap::Plus), None);
    }
    let mut solver = solver(&grid(3, 3, Colours::Two, Tap::Plus));
    let green = Position::from_fn(1, |_| 2);
    let off_the_board = Position::from_fn(10, |light| u8::from(light == 9));
    assert_eq!(
        [green, off_the_board].map(|wrong| solver.solution(&wrong)),
        [None; 2]
    );

    assert_eq!(solver.prepare(&Inert(8)), Ok(()));
    assert_eq!(solver.prepare(&Inert(9)), Err(Unfit::TooQuiet));
    assert_eq!(solver.prepare(&Inert(101)), Err(Unfit::TooLarge));
    assert_eq!(solver.solution(&Position::from_fn(1, |_| 1)), None);
    assert!(size_of::<Solver>() <= 3_400 && size_of::<Grid>() == 8);
}
