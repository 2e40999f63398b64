//! Ways of playing a game, for the tests of its rules and of its records.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use puzzles::Board;
use puzzles::game::{Game, Mode, Outcome, Phase};
use puzzles::lit_only::Plan;
use puzzles::random::Rng;
use puzzles::save::Save;

/// The taps of a shortest solution, in an order that the board allows.
pub fn shortest(game: &Game) -> Vec<u8> {
    let board = game.board();
    if board.lit_only() {
        return Plan::new(board, game.lights()).taps().to_vec();
    }
    let taps = board.solution(game.lights()).unwrap();
    (0..board.lights())
        .filter(|&light| taps.has(light))
        .collect()
}

pub fn tap_all(game: &mut Game, taps: &[u8]) {
    taps.iter().for_each(|&light| assert!(game.tap(light)));
}

/// Taps the first light that many times.
pub fn waste(game: &mut Game, moves: u16) {
    tap_all(game, &vec![0; moves.into()]);
}

/// Makes the board dark by the shortest way.
pub fn win(game: &mut Game) -> Outcome {
    tap_all(game, &shortest(game));
    game.conclude().unwrap()
}

/// Finishes any search for a random board.
pub fn dealt(game: &mut Game) -> &Game {
    let mut rng = Rng::new(1);
    while game.phase() == Phase::Dealing {
        game.try_deal(&mut rng);
    }
    game
}

/// Does something at random, with `go` as the way to another board.
pub fn act(save: &mut Save, rng: &mut Rng, go: fn(&mut Save, Board)) {
    let game = &mut save.game;
    match rng.below(40) {
        0 => game.choose_mode([Mode::Puzzle, Mode::Random, Mode::Edit][usize::from(rng.below(3))]),
        1 => game.select(rng.below(12) as u8),
        2 => _ = game.restart(),
        3 | 4 => _ = game.hint(),
        5 => _ = game.toggle_solve(),
        6..=8 => _ = game.undo(),
        9 | 10 => _ = game.redo(),
        11 | 12 => _ = game.play_or_edit(),
        13 if game.check_solvable().is_ok() => _ = win(game),
        14 => go(
            save,
            Board::from_index(rng.below(Board::COUNT.into()) as u8).unwrap(),
        ),
        15..=18 => game.try_deal(rng),
        #[cfg(feature = "family")]
        19 => _ = game.nudge(),
        _ => _ = game.tap(rng.below(game.board().lights().into()) as u8),
    }
    save.game.conclude();
}

pub fn assert_possible(game: &Game) {
    let board = game.board();
    assert_eq!(game.lights() & board.all(), game.lights());
    assert!(game.progress().completed() <= board.puzzle_count());
    assert!((1..=board.largest_random()).contains(&game.progress().difficulty()));
    if let Some(level) = game.level() {
        assert!((1..=game.choices()).contains(&level));
    }
    if game.phase() == Phase::Playing {
        assert!(!game.lights().is_empty());
        assert!(game.mode() == Mode::Edit || board.solution(game.lights()).is_some());
    }
}

/// All that a player can find out about a game.
pub fn seen(game: &Game) -> String {
    let (mut walker, mut boards) = (game.clone(), Vec::new());
    while walker.redo().is_ok() {}
    while walker.undo().is_ok() {
        boards.push(*walker.cells());
    }
    let numbers = (game.moves(), game.minimum(), game.level());
    let offers = (game.clone().hint().err(), game.clone().redo());
    let place = (
        game.field().index(),
        game.field().grid(),
        game.mode(),
        game.phase(),
        game.cells(),
    );
    format!(
        "{place:?} {numbers:?} {offers:?} {boards:?} {:?}",
        game.progress()
    )
}
