//! The rules of play: modes, outcomes, hints, Undo and best results.

mod play;

use play::{dealt, shortest, tap_all, waste, win};
use puzzles::game::{Best, Game, MOST_MOVES, Mode, Outcome, Phase, Refusal, UNDO_DEPTH};
use puzzles::save::Save;
use puzzles::{Board, Lights, Taps};

fn on(board: Board) -> Game {
    let (mut save, _) = Save::open(None);
    save.choose_board(board);
    save.game
}

fn at_level(level: u8) -> Game {
    let mut game = Game::default();
    (1..level).for_each(|_| _ = win(&mut game));
    game
}

#[test]
fn every_ladder_ends_at_an_inert_cross() {
    for board in Board::every() {
        let mut game = on(board);
        for level in 1..=board.puzzle_count() {
            assert_eq!(game.level(), Some(level));
            assert_eq!(win(&mut game), Outcome::Won(0), "{} {level}", board.name());
        }
        assert_eq!(
            (game.phase(), game.level(), game.minimum()),
            (Phase::Finished, None, None)
        );
        assert!((0..board.lights()).all(|light| !game.tap(light)));
        assert_eq!(game.lights(), board.cross());
        assert_eq!(game.restart(), Err(Refusal::Finished));
        assert_eq!(game.solve(), Err(Refusal::Finished));
        game.select(board.puzzle_count() + 1);
        game.choose_mode(Mode::Puzzle);
        assert_eq!(game.phase(), Phase::Finished);
    }
}

#[test]
fn ten_over_wins_and_twelve_over_starts_again() {
    for (wasted, outcome, level) in [
        (2, Outcome::Won(2), 2),
        (10, Outcome::Won(10), 2),
        (12, Outcome::TooMany, 1),
    ] {
        let mut game = Game::default();
        waste(&mut game, wasted);
        assert_eq!(win(&mut game), outcome);
        assert_eq!((game.level(), game.moves()), (Some(level), Some(0)));
        assert_eq!(game.lights(), Board::CLASSIC.puzzle(level - 1));
    }
}

#[test]
fn replaying_lowers_neither_progress_nor_a_best_result() {
    let mut game = Game::default();
    for (wasted, best) in [
        (6, Best::Over(6)),
        (8, Best::Over(6)),
        (2, Best::Over(2)),
        (0, Best::Star),
        (4, Best::Star),
    ] {
        game.select(1);
        waste(&mut game, wasted);
        win(&mut game);
        win(&mut game);
        assert_eq!(game.progress().best(0), best);
        assert_eq!(
            (game.progress().best(1), game.progress().best(2)),
            (Best::Star, Best::None)
        );
        assert_eq!(game.progress().completed(), 2);
    }
    game.select(4);
    assert_eq!(
        game.level(),
        Some(3),
        "a puzzle past the first uncompleted cannot be chosen"
    );
    game.reset();
    assert_eq!(
        (game.level(), game.choices(), game.progress().best(0)),
        (Some(1), 1, Best::None)
    );
}

#[test]
fn each_hint_is_a_move_of_a_shortest_solution_and_comes_again_after_restart() {
    for board in Board::every() {
        let mut game = on(board);
        for _ in 0..board.hint_levels() {
            let minimum = game.minimum().unwrap();
            let hints = |game: &mut Game| -> Vec<u8> {
                (1..=minimum.min(2))
                    .map(|count| {
                        let before = game.lights();
                        let light = game.hint().unwrap();
                        assert_eq!(game.lights(), before ^ board.flips(light));
                        assert!(!board.lit_only() || before.has(light));
                        assert_eq!(board.minimum(game.lights()).unwrap(), minimum - count);
                        assert_eq!(game.moves(), Some(count.into()));
                        light
                    })
                    .collect()
            };
            let first = hints(&mut game);
            game.restart().unwrap();
            assert_eq!(hints(&mut game), first);
            assert_eq!(win(&mut game), Outcome::Won(0));
        }
        assert_eq!(game.hint(), Err(Refusal::HintLevel));
    }
}

#[test]
fn a_refused_hint_names_its_reason() {
    let mut game = at_level(25);
    assert!(game.hint().is_ok() && game.hint().is_ok());
    assert_eq!(game.hint(), Err(Refusal::HintsSpent));
    game.restart().unwrap();
    game.tap(0);
    game.undo().unwrap();
    assert_eq!(game.hint(), Err(Refusal::HintAfterTap));
    assert_eq!(at_level(26).hint(), Err(Refusal::HintLevel));
    for mode in [Mode::Random, Mode::Edit] {
        game.choose_mode(mode);
        assert_eq!(game.hint(), Err(Refusal::HintMode));
    }
}

#[test]
fn undo_goes_back_32_moves_and_a_new_move_ends_redo() {
    let mut game = at_level(50);
    let mut boards = vec![game.lights()];
    for tap in 0..40 {
        game.tap(tap % 7);
        boards.push(game.lights());
    }
    for back in 1..=UNDO_DEPTH {
        game.undo().unwrap();
        assert_eq!(
            (game.lights(), game.moves()),
            (boards[40 - back], Some(40 - back as u16))
        );
    }
    assert_eq!(game.undo(), Err(Refusal::NoUndo));
    (0..UNDO_DEPTH).for_each(|_| game.redo().unwrap());
    assert_eq!(
        (game.lights(), game.redo()),
        (boards[40], Err(Refusal::NoRedo))
    );
    game.undo().unwrap();
    game.tap(24);
    assert_eq!(game.redo(), Err(Refusal::NoRedo));
}

#[test]
fn the_count_saturates() {
    let mut game = Game::default();
    waste(&mut game, MOST_MOVES + 11);
    assert_eq!(game.moves(), Some(MOST_MOVES));
    assert_eq!(win(&mut game), Outcome::TooMany);
}

#[test]
fn marks_are_a_shortest_solution_after_every_tap() {
    let mut game = at_level(30);
    assert_eq!(game.marked(), Taps::NONE);
    game.solve().unwrap();
    for stray in 0..25 {
        game.tap(stray);
        let marks = game.marked();
        assert_eq!(Board::CLASSIC.flipped_by(marks), game.lights());
        assert_eq!(usize::from(marks.count()), shortest(&game).len());
    }
    game.restart().unwrap();
    assert_eq!(game.marked(), Taps::NONE);
}

#[cfg(feature = "family")]
#[test]
fn lit_only_ignores_dark_lights_and_its_marks_lead_to_the_end_after_stray_taps() {
    let board = Board::named("deluxe-lit").unwrap();
    let mut game = on(board);
    (0..20).for_each(|_| _ = win(&mut game));
    let dark = (0..36).find(|&light| !game.lights().has(light)).unwrap();
    assert!(!game.tap(dark));
    game.solve().unwrap();
    for taps in 0.. {
        let marks = game.marked();
        assert_eq!(marks.count(), 1);
        let light = if taps < 9 && taps % 2 == 0 {
            game.lights()
        } else {
            marks.places()
        };
        assert!(game.tap(light.first().unwrap()) && taps < 9 + 3 * 36);
        if game.conclude().is_some() {
            break;
        }
    }
}

#[test]
fn random_keeps_its_difficulty_and_the_ladder() {
    let mut game = at_level(3);
    game.choose_mode(Mode::Random);
    assert!(!game.tap(0), "nothing has been dealt yet");
    assert_eq!(game.solve(), Err(Refusal::Dealing));
    assert_eq!((dealt(&mut game).minimum(), game.level()), (Some(5), None));
    game.select(15);
    assert_eq!(dealt(&mut game).minimum(), Some(15));
    assert_eq!(win(&mut game), Outcome::Won(0));
    assert_eq!(dealt(&mut game).minimum(), Some(15));
    game.choose_mode(Mode::Puzzle);
    assert_eq!(game.level(), Some(3));
}

#[test]
fn a_design_is_edited_played_and_kept() {
    let mut game = Game::default();
    game.choose_mode(Mode::Edit);
    assert_eq!(
        (game.play_or_edit(), game.phase()),
        (Err(Refusal::Empty), Phase::Editing)
    );

    game.tap(0);
    assert_eq!(
        (game.play_or_edit(), game.phase()),
        (Err(Refusal::Unsolvable), Phase::Playing)
    );
    assert_eq!(
        (game.minimum(), game.solve()),
        (None, Err(Refusal::Unsolvable))
    );
    game.tap(7);
    game.play_or_edit().unwrap();
    assert_eq!(game.lights(), Lights::one(0));

    tap_all(&mut game, &[0, 12]);
    game.play_or_edit().unwrap();
    assert_eq!(game.minimum(), Some(11));
    assert_eq!(win(&mut game), Outcome::Won(0));
    assert_eq!(
        (game.phase(), game.lights()),
        (Phase::Editing, Lights::one(12))
    );

    game.choose_mode(Mode::Puzzle);
    game.choose_mode(Mode::Edit);
    assert_eq!(game.lights(), Lights::one(12));
    game.restart().unwrap();
    assert_eq!(
        (game.lights(), game.progress().design()),
        (Lights::NONE, Lights::NONE)
    );
}

#[test]
fn clearing_a_design_is_a_move_like_any_other() {
    for (board, later) in Board::every().flat_map(|board| [0, 3, 31, 32].map(|n| (board, n))) {
        let mut game = on(board);
        game.choose_mode(Mode::Edit);
        let mut designs = vec![game.lights()];
        for step in 0..=board.lights() + later {
            if step == board.lights() {
                // Asking twice is no second move.
                (0..2).for_each(|_| game.restart().unwrap());
                assert!(game.lights().is_empty());
            } else {
                game.tap(step % board.lights());
            }
            designs.push(game.lights());
        }
        let reach = UNDO_DEPTH.min(designs.len() - 1);
        for design in designs.iter().rev().skip(1).take(reach) {
            game.undo().unwrap();
            assert_eq!([game.lights(), game.progress().design()], [*design; 2]);
        }
        assert_eq!(game.undo(), Err(Refusal::NoUndo));
        for design in &designs[designs.len() - reach..] {
            game.redo().unwrap();
            assert_eq!(game.lights(), *design);
        }
    }
}

#[test]
fn undo_reaches_the_latest_clearing_and_a_tap_can_take_its_place() {
    let mut game = Game::default();
    game.choose_mode(Mode::Edit);
    for lights in [[1, 2], [3, 4]] {
        tap_all(&mut game, &lights);
        game.restart().unwrap();
    }
    game.undo().unwrap();
    assert_eq!(game.lights(), Lights::one(3) | Lights::one(4));
    game.tap(3);
    assert_eq!(game.lights(), Lights::one(4));
    (0..3).for_each(|_| game.undo().unwrap());
    assert_eq!(
        (game.lights(), game.undo()),
        (Lights::NONE, Err(Refusal::NoUndo))
    );
}
