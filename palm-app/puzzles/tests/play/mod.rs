//! Ways of playing a game, for the tests of its rules and of its record.

use puzzles::game::{Game, Outcome, Phase};
use puzzles::lit_only::Plan;
use puzzles::random::Rng;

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
