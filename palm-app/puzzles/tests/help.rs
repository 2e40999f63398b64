//! Nudge, what each kind of help costs, and the status that goes with them.

#![cfg(feature = "family")]

mod play;

use std::collections::HashSet;

use play::{dealt, shortest, tap_all, waste, win};
use puzzles::game::{Best, Game, Mode, Outcome, Refusal, Standing, Topic};
use puzzles::random::{Rng, deal};
use puzzles::save::Save;
use puzzles::{Board, Lights, Taps};

fn on(board: Board, mode: Mode) -> Game {
    let (mut save, _) = Save::open(None);
    save.choose_board(board);
    save.game.choose_mode(mode);
    save.game
}

fn members(lights: Lights) -> Vec<u8> {
    (0..Board::MAX_LIGHTS)
        .filter(|&light| lights.has(light))
        .collect()
}

#[test]
fn any_help_forfeits_the_star_and_being_shown_the_way_the_best_until_restart() {
    type Help = fn(&mut Game) -> Result<(), Refusal>;
    let helps: [(Help, Best); 6] = [
        (|game| game.hint().map(drop), Best::Over(0)),
        (
            |game| {
                game.tap(0);
                game.undo()
            },
            Best::Over(0),
        ),
        (Game::solve, Best::None),
        (
            |game| game.toggle_solve().and(game.toggle_solve()),
            Best::None,
        ),
        (Game::nudge, Best::None),
        (Game::reveal, Best::None),
    ];
    for (help, best) in helps {
        let (mut save, _) = Save::open(None);
        help(&mut save.game).unwrap();
        let mut game = Save::open(Some(save.record().unwrap())).0.game;
        assert_eq!(win(&mut game), Outcome::Won(0));
        assert_eq!(
            (game.progress().best(0), game.status().topic),
            (best, Topic::Helped)
        );
        assert_eq!(
            [0, 1, 2].map(|puzzle| game.progress().standing(puzzle)),
            [Standing::Won, Standing::Open, Standing::Locked]
        );

        save.game.restart().unwrap();
        win(&mut save.game);
        save.game.select(1);
        help(&mut save.game).unwrap();
        win(&mut save.game);
        let progress = save.game.progress();
        assert_eq!(
            (progress.standing(0), progress.stars()),
            (Standing::Starred, 1)
        );
    }
}

#[test]
fn nudges_win_in_the_minimum_and_each_lasts_one_move() {
    let mut rng = Rng::new(1);
    for board in Board::every() {
        let mut game = on(board, Mode::Random);
        game.select(board.largest_random().min(14));
        dealt(&mut game);
        // Under the Lit Only rule a stray tap can cost more than one to mend.
        let strays = if board.lit_only() { 0 } else { 2 };
        (0..strays).for_each(|_| _ = game.tap(rng.below(board.lights().into()) as u8));
        for _ in 0..board.minimum(game.lights()).unwrap() {
            game.nudge().unwrap();
            let marks = members(game.marked().places());
            assert_eq!(marks.len(), 1, "{}", board.name());
            tap_all(&mut game, &marks);
            assert_eq!(game.marked(), Taps::NONE);
        }
        assert!(game.lights().is_empty(), "{}", board.name());
    }
}

/// Whether flipping `count` lights from `first` on can give the position a solution.
fn can_repair(board: Board, position: Lights, first: u8, count: u8) -> bool {
    match count.checked_sub(1) {
        None => board.solution(position).is_some(),
        Some(rest) => (first..board.lights())
            .any(|light| can_repair(board, position ^ Lights::one(light), light + 1, rest)),
    }
}

#[test]
fn every_fault_of_every_board_is_repaired_by_as_few_lights_as_brute_force_finds() {
    let mut rng = Rng::new(2);
    for board in Board::every() {
        let mut faults = HashSet::new();
        for _ in 0..600 {
            let mut game = on(board, Mode::Edit);
            let design: Vec<u8> = (0..board.lights()).filter(|_| rng.below(2) == 0).collect();
            tap_all(&mut game, &design);
            let (position, repairs) = (game.lights(), board.repairs(game.lights()));
            assert!(board.solution(position ^ repairs).is_some());
            if !faults.insert(repairs) || repairs.is_empty() {
                continue;
            }
            assert!((0..repairs.count()).all(|fewer| !can_repair(board, position, 0, fewer)));

            game.nudge().unwrap();
            for light in members(repairs).into_iter().rev() {
                assert_eq!(game.marked().places(), board.repairs(game.lights()));
                assert_eq!(game.status().topic, Topic::Repair);
                game.tap(light);
            }
            assert_eq!(game.marked(), Taps::NONE);
        }
        let solvable = |light| board.solution(Lights::one(light)).is_some();
        assert_eq!(faults.len() == 1, (0..board.lights()).all(solvable));
        assert!(faults.len().is_power_of_two(), "{}", board.name());
    }
}

#[test]
fn the_warning_comes_exactly_when_following_solve_ends_in_the_x() {
    for (board, strays) in Board::every().flat_map(|board| (0..16).map(move |n| (board, n))) {
        let mut game = on(board, Mode::Puzzle);
        (0..5).for_each(|_| _ = win(&mut game));
        for _ in 0..strays {
            let lit = members(game.lights());
            tap_all(&mut game, &lit[lit.len() / 2..][..1]);
            game.conclude();
        }
        game.solve().unwrap();
        game.marked();
        let warned = game.status().topic == Topic::Doomed;
        let way = shortest(&game);
        tap_all(&mut game, &way);
        assert_eq!(warned, game.conclude() == Some(Outcome::TooMany));
    }
}

#[test]
fn the_moves_left_count_down_to_the_last_that_can_win() {
    let mut game = Game::default();
    for moves in 1..=18 {
        waste(&mut game, 1);
        let expected = match moves {
            ..=6 => (Topic::Welcome, 0),
            7..16 => (Topic::Left, 16 - moves),
            _ => (Topic::Spent, 0),
        };
        assert_eq!((game.status().topic, game.status().number), expected);
    }
}

#[test]
fn random_says_so_exactly_where_it_has_one_board() {
    let (mut rng, mut lone) = (Rng::new(3), Vec::new());
    for board in Board::every() {
        let mut game = on(board, Mode::Random);
        for difficulty in 1..=board.largest_random() {
            let mut deals = (0..).filter_map(|_| deal(board, difficulty, &mut rng));
            let first = deals.next();
            let is_lone = deals.take(20).all(|next| Some(next) == first);
            game.select(difficulty);
            assert_eq!(game.status().topic == Topic::Lone, is_lone);
            if is_lone {
                lone.push((board.name(), difficulty));
            }
        }
    }
    let sixes = ["deluxe", "deluxe-x", "deluxe-lit"].map(|name| (name, 36));
    assert_eq!(lone, [&[("3x3", 9), ("mini", 16)], &sixes[..]].concat());
}
