//! Every board's puzzles, deals, hints and best results, as the screen shows them.

use puzzles::{Board, Taps};
use scenario::Field;

use crate::palm::{MODELS, MONO, Palm, board, win};

const CLASSIC: Board = Board::CLASSIC;

#[test]
fn each_ladder_rises_has_hints_on_its_first_half_and_ends_at_the_cross() {
    let ladders = [
        ("classic", 50, 25),
        ("3x3", 9, 5),
        ("mini", 25, 13),
        ("deluxe", 25, 13),
        ("deluxe-x", 25, 13),
        ("deluxe-lit", 25, 13),
        ("cube", 25, 13),
    ];
    for (name, puzzles, hinted) in ladders {
        let board = board(name);
        let mut palm = Palm::resuming(MONO, |save| save.choose_board(board));
        let mut minimums = Vec::new();
        for level in 1..=puzzles {
            let minimum = palm
                .play(&format!("expect level {level}"))
                .number(Field::Minimum);
            minimums.push(minimum);
            palm.play("button Hint");
            let left = if level <= hinted {
                minimum - 1
            } else {
                minimum
            };
            if level > hinted {
                palm.play("expect dialog first half; expect buttons OK; button OK");
            }
            // Exactly the minimum of Solve's taps wins, so the next level is expected next.
            if left > 0 {
                palm.play(&format!("shortcut x; follow {left}"));
            }
        }
        assert!(
            minimums.is_sorted() && minimums[0] < minimums[puzzles - 1],
            "{name}: {minimums:?}"
        );

        assert_eq!(palm.lights(board), board.cross(), "{name}");
        palm.play("expect level null; remember; light 2 2; expect screen remembered");
        for refused in ["button Hint", "button Restart", "menu Help/Solve"] {
            palm.play(refused)
                .play("expect dialog Every puzzle is done; button OK");
        }
        palm.play("menu Mode/Random; menu Mode/Puzzle; expect screen remembered");
        palm.play(&format!("menu Game/Select; expect choice {puzzles}; key down; expect choice {puzzles}; button OK"));
        palm.play(&format!(
            "expect level {puzzles}; shortcut x; follow; expect lights remembered"
        ));
    }
}

#[test]
fn random_deals_every_difficulty_exactly_and_within_a_second() {
    for board in Board::every() {
        let mut palm = Palm::resuming(MONO, |save| save.choose_board(board));
        palm.play("menu Mode/Random");
        for difficulty in 1..=board.largest_random() {
            let start = palm
                .play(&format!("nowait select {difficulty}"))
                .device()
                .ticks();
            while palm.show().get(Field::Minimum) != Some(&difficulty.to_string())
                || palm.show().get(Field::Lights).is_none()
            {
                let ticks = palm.play("wait 10").device().ticks() - start;
                assert!(
                    ticks <= 100,
                    "{} {difficulty} takes over a second",
                    board.name()
                );
            }
            let dealt = palm.play("wait 50").lights(board);
            assert_eq!(
                board.minimum(dealt).unwrap(),
                difficulty,
                "{}",
                board.name()
            );
        }
    }
}

#[test]
fn solve_is_shortest_after_every_stray_tap() {
    for board in Board::every().filter(|board| !board.lit_only()) {
        let mut palm = Palm::resuming(MONO, |save| save.choose_board(board));
        palm.play("menu Mode/Random; select 9; menu Help/Solve");
        for light in (0..board.lights()).step_by(2) {
            let lights = palm.play(&crate::palm::tap(board, light)).lights(board);
            let marks = board.parse(palm.show().get(Field::Marks).unwrap()).unwrap();
            assert_eq!(board.flipped_by(Taps::on(marks)), lights);
            assert_eq!(marks.count(), board.minimum(lights).unwrap());
        }
    }
}

#[test]
fn the_trace_viewer_walks_to_a_dark_board_on_every_board() {
    for (model, board) in MODELS.into_iter().cycle().zip(Board::every()) {
        let mut palm = Palm::resuming(model, |save| save.choose_board(board));
        let mut lights = palm
            .play("menu Mode/Random; remember; menu Help/Trace; expect lights remembered")
            .lights(board);
        for step in 2..=6 {
            palm.play(&format!(
                "expect solved no; button Next; expect step {step} of 6"
            ));
            let tapped = board.parse(palm.show().get(Field::Marks).unwrap()).unwrap();
            assert!(tapped.count() == 1 && (!board.lit_only() || tapped & lights == tapped));
            lights ^= board.flipped_by(Taps::on(tapped));
            assert_eq!(palm.lights(board), lights);
        }
        assert!(lights.is_empty());
        palm.play("expect solved yes; button Done; expect screen remembered");
    }
}

#[test]
fn fresh_traces_have_the_length_asked_and_repeat_no_board() {
    let small = board("3x3");
    let mut palm = Palm::resuming(MONO, |save| save.choose_board(small));
    palm.play("menu Help/Trace");
    for length in 2..=10 {
        palm.play(&format!(
            "button New; button {length}; button OK; expect step 1 of {length}"
        ));
        let mut boards = vec![palm.lights(small)];
        for _ in 1..length {
            let next = palm.play("expect solved no; button Next").lights(small);
            assert!(!boards.contains(&next));
            boards.push(next);
        }
        palm.play("expect solved yes");
    }
}

/// What Select says of puzzle 1, once it is won: its best, a star, or nothing.
fn best_of_first(palm: &mut Palm) -> String {
    // Away from puzzle 1 at first, so that it is not the inverted one.
    palm.play("menu Mode/Puzzle; menu Game/Select; expect choice 2");
    let frame = palm.screen();
    let shown = palm.play("key up").show();
    palm.play("button Cancel");
    let inked = |left: usize, y: usize| {
        let row = y * frame.scale;
        (left * frame.scale..(left + 12) * frame.scale)
            .any(|x| frame.pixel(x, row) != frame.pixel((left + 12) * frame.scale, row))
    };
    // Puzzle 1 has a result, the open puzzle 2 has none, and 4 has a padlock. Only a star is so deep.
    assert!(inked(6, 33) && !inked(21, 33) && inked(51, 28));
    let star = inked(6, 36);
    let text = shown.get(Field::Text).unwrap();
    assert!(
        text.ends_with(&format!("{} of 50", u8::from(star))),
        "{text}"
    );
    let words: Vec<&str> = text.split(' ').collect();
    match words[..] {
        _ if star => "star".to_owned(),
        ["Min", "6", "Best", best, _, "of", _] => best.to_owned(),
        _ => "nothing".to_owned(),
    }
}

#[test]
fn the_best_result_only_improves_and_ends_in_a_star() {
    for model in MODELS {
        let mut palm = Palm::new(model);
        for (wasted, best) in [
            (10, "16"),
            (4, "10"),
            (6, "10"),
            (12, "10"),
            (0, "star"),
            (2, "star"),
        ] {
            let last_tap = palm.nearly_solve(CLASSIC, wasted);
            assert_eq!(best_of_first(palm.play(&last_tap).play("relaunch")), best);
            palm.play("select 1");
        }
    }
}

#[test]
fn help_forfeits_the_star_until_restart() {
    let helps = [
        ("button Hint", "6"),
        ("menu Help/Solve", "nothing"),
        ("light 1 1; menu Game/Undo", "6"),
        ("light 1 1; menu Game/Undo; relaunch", "6"),
        ("menu Help/Solve; button Restart", "star"),
    ];
    for (help, best) in helps {
        let mut palm = Palm::new(MONO);
        let last_tap = palm.play(help).nearly_solve(CLASSIC, 0);
        assert_eq!(best_of_first(palm.play(&last_tap)), best, "after `{help}`");
    }
}

#[test]
fn reset_forgets_one_boards_results_and_no_other() {
    let mut palm = Palm::resuming(MONO, |save| {
        win(&mut save.game, 1);
        save.choose_board(board("mini"));
        win(&mut save.game, 3);
    });
    palm.play("menu Game/Reset; button OK; expect board Mini; expect level 1; menu Board/Classic");
    assert_eq!(best_of_first(&mut palm), "star");
    let last_tap = palm
        .play("menu Game/Reset; button OK")
        .nearly_solve(CLASSIC, 2);
    assert_eq!(best_of_first(palm.play(&last_tap)), "8");
}
