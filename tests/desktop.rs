//! `lightsout solve`, `random`, `daily`, `code` and `trace`, run as a user runs them.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use puzzles::algebra::Colours;
use puzzles::code::{Code, Fault};
use puzzles::custom::{Dealer, Grid, Tap};
use puzzles::random::Rng;
use puzzles::{Board, Cells, Field};

const PUZZLE_1: &str = "...../...../#.#.#/...../.....";

fn spawn(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lightsout"));
    command
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The exit status, the output and the error output.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = spawn(arguments);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn output(arguments: &str, input: &str) -> String {
    let (status, output, errors) = run(arguments, input);
    assert_eq!((status, errors.as_str()), (0, ""), "{arguments}");
    output
}

#[track_caller]
fn refuses(arguments: &str, input: &str, cause: &str) {
    let (status, output, errors) = run(arguments, input);
    assert_eq!(
        (status, output.as_str(), errors.lines().count()),
        (2, "", 1),
        "{arguments}: {errors}"
    );
    assert!(errors.contains(cause), "{arguments}: {errors}");
}

#[test]
fn solve_answers_every_board_and_exits_1_if_one_has_no_solution() {
    let input = format!("#..../...../...../...../.....\n{PUZZLE_1}\n");
    let (status, json, _) = run("solve --json -", &input);
    let expected = [
        r##"{"board": "#..../...../...../...../.....", "minimum": null, "presses": null, "kind": "classic"}"##,
        r##"{"board": "...../...../#.#.#/...../.....", "minimum": 6, "presses": "#.#.#/#.#.#/...../...../.....", "kind": "classic"}"##,
    ];
    assert_eq!((status, json.lines().collect()), (1, expected.to_vec()));
    assert_eq!(
        output("solve", PUZZLE_1),
        format!("{PUZZLE_1}  minimum 6  presses #.#.#/#.#.#/...../...../.....\n")
    );
}

#[test]
fn lit_only_gets_an_order_and_a_minimum_only_if_it_is_certain() {
    let rest = "....../....../....../......";
    let direct = output(
        "solve --board deluxe-lit --json",
        &format!("##..../#...../{rest}"),
    );
    assert!(
        direct.contains(r#""minimum": 1,"#) && direct.contains(r#""taps": [[1, 1]]"#),
        "{direct}"
    );
    let roundabout = output("solve --board deluxe-lit", &format!("..#.../##..../{rest}"));
    assert!(
        roundabout.ends_with("at least 2  taps (1,3) (1,2) (1,3) (1,1)\n"),
        "{roundabout}"
    );
}

#[test]
fn solve_answers_before_its_input_ends() {
    let mut child = spawn("solve");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for board in [
        format!("{PUZZLE_1}\n"),
        format!("{}\r\n", PUZZLE_1.replace('/', "\r\n")),
    ] {
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(board.as_bytes())
            .unwrap();
        assert!(answers.next().unwrap().unwrap().contains("minimum 6"));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn random_puzzles_solve_in_the_moves_asked() {
    for board in Board::every() {
        let (name, moves) = (board.name(), board.largest_random() - 1);
        let command = format!("random --board {name} --moves {moves} --count 20");
        let puzzles = output(&format!("{command} --seed 1"), "");
        assert_eq!(puzzles, output(&format!("{command} --seed 1"), ""));
        assert_ne!(puzzles, output(&format!("{command} --seed 4294967297"), ""));
        assert_ne!(output(&command, ""), output(&command, ""));
        let answers = output(&format!("solve --board {name}"), &puzzles);
        assert_eq!(
            answers.matches(&format!(" minimum {moves} ")).count(),
            20,
            "{answers}"
        );
    }
}

#[test]
fn any_grid_is_dealt_and_solved() {
    let mut cases = vec![
        ("--board 2000".to_owned(), 24),
        ("--board 1x1".into(), 1),
        ("--board 4x4".into(), 7),
    ];
    for tap in ["plus", "x", "knight"] {
        cases.push((format!("--board 7x5 --tap {tap}"), 9));
        cases.push((format!("--board 10x10 --tap {tap} --colours 3"), 40));
    }
    for (flags, moves) in cases {
        let puzzles = output(
            &format!("random {flags} --moves {moves} --count 5 --seed 1"),
            "",
        );
        let answers = output(&format!("solve {flags}"), &puzzles);
        let count = answers.matches(&format!(" minimum {moves} ")).count();
        assert_eq!(count, 5, "{flags}: {answers}");
    }
}

#[test]
fn json_names_the_kind_and_counts_taps_in_three_colours() {
    let boards = format!(
        "01110/00121/20202/11221/22000\n{}\n{}",
        "1".repeat(25),
        "2".repeat(25)
    );
    let answers = output("solve --board 2000 --json", &boards);
    assert_eq!(answers.matches(r#""kind": "2000"}"#).count(), 3);
    for (answer, minimum) in answers.lines().zip([24, 18, 21]) {
        assert!(
            answer.contains(&format!(r#""minimum": {minimum},"#)),
            "{answer}"
        );
    }
    assert_eq!(
        output("solve --board 4x3 --tap knight --colours 3 --json", "1000/0010/0100"),
        r#"{"board": "1000/0010/0100", "minimum": 2, "presses": "2000/0000/0000", "kind": "4x3", "tap": "knight", "colours": 3}"#.to_owned() + "\n"
    );
}

#[test]
fn a_solution_of_too_many_is_not_called_shortest() {
    let all_lit = |side: usize| format!("{}\n", "#".repeat(side)).repeat(side);
    assert!(output("solve", &all_lit(18)).contains("  minimum 188  "));
    let answer = output("solve", &all_lit(39));
    assert!(answer.contains("(not proved shortest)") && !answer.contains("minimum"));
    let json = output("solve --json", &all_lit(39));
    assert!(json.contains(r#""minimum": null, "presses": ""#) && json.contains(r#""at_most": "#));
}

#[test]
fn pasted_boards_get_their_minimums() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pasted");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    for case in read("expected.tsv").lines().skip(1) {
        let [file, flags, minimums] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        let (status, answers, errors) = run(format!("solve {flags}").trim(), &read(file));
        if minimums == "ambiguous" {
            assert_eq!((status, answers.as_str()), (2, ""), "{case}");
            assert!(
                errors.contains("line 4") && errors.contains("--dashes"),
                "{errors}"
            );
            continue;
        }
        let found: Vec<&str> = answers
            .lines()
            .filter_map(|line| line.split_whitespace().nth(2))
            .collect();
        assert_eq!((status, found.join(" ").as_str()), (0, minimums), "{case}");
    }
}

#[test]
fn a_guess_is_noted_on_standard_error_alone() {
    let (status, answer, note) = run("solve", "1100\n1000\n0000\n0000\n");
    assert_eq!(
        (status, answer.lines().count(), note.lines().count()),
        (0, 1, 1)
    );
    assert!(
        answer.contains("minimum 7") && note.contains("--board 4x4"),
        "{note}"
    );
}

#[test]
fn the_daily_puzzle_is_harder_each_day_of_the_week() {
    for (date, minimum) in [
        ("1904-01-01", 12),
        ("2026-12-21", 6),
        ("2026-12-27", 15),
        ("2028-02-29", 7),
        ("2031-12-31", 9),
    ] {
        let answer = output("solve", &output(&format!("daily --date {date}"), ""));
        assert!(answer.contains(&format!(" minimum {minimum} ")), "{date}");
    }
}

#[test]
fn today_is_the_local_date() {
    // These two are never on the same date.
    for zone in ["EAST-14", "WEST+12"] {
        let in_zone = |program: &str, argument| {
            let output = Command::new(program).arg(argument).env("TZ", zone).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        };
        let before = in_zone("date", "+%F");
        let board = in_zone(env!("CARGO_BIN_EXE_lightsout"), "daily");
        let boards = [before, in_zone("date", "+%F")]
            .map(|date| output(&format!("daily --date {}", date.trim()), ""));
        assert!(boards.contains(&board), "{zone}: {board}");
    }
}

#[test]
fn a_code_is_solved_as_its_board_is() {
    let toys = Board::every().map(|board| (format!("--board {}", board.name()), board.index()));
    let grids = [
        ("--colours 3", Field::TWO_THOUSAND),
        ("--board 4x4", Field::CUSTOM),
        ("--board 6x6", Field::CUSTOM),
        ("--board 3x10 --tap x", Field::CUSTOM),
        ("--board 10x10 --tap knight --colours 3", Field::CUSTOM),
    ];
    for (flags, index) in toys.chain(grids.map(|(flags, index)| (flags.to_owned(), index))) {
        let boards = output(&format!("random {flags} --moves 5 --count 3 --seed 1"), "");
        let codes = output(&format!("code {flags}"), &boards);
        let mut answers = String::new();
        for code in codes.lines() {
            let named = Code::typed(code.as_bytes()).read().unwrap();
            assert_eq!(named.field.index(), index, "{flags}");
            answers += &output(&format!("solve --json --code {code}"), "");
        }
        assert_eq!(answers, output(&format!("solve --json {flags}"), &boards));
    }
    assert_eq!(
        output("code --board 5x5", PUZZLE_1),
        output("code", &PUZZLE_1.replace('/', "\r\n"))
    );
}

#[test]
fn a_note_names_the_board_of_a_code() {
    for flags in ["--board deluxe-x", "--board 4x3 --tap knight --colours 3"] {
        let board = output(&format!("random {flags} --moves 2"), "");
        let code = output(&format!("code {flags}"), &board);
        let (_, answer, note) = run(&format!("solve --code {}", code.trim()), "");
        assert_eq!(answer, output(&format!("solve {flags}"), &board));
        assert!(note.trim().ends_with(flags), "{note}");
    }
}

#[test]
fn odd_shapes_are_solved_as_a_palm_plays_them() {
    let mut replaced = 0;
    for seed in 0..12 {
        let named = Grid::new(6, 4, Colours::Two, Tap::Odd(seed)).unwrap();
        let mut played = named;
        let cells = Dealer::new(&mut played).deal(&played, 7, &mut Rng::new(1));
        replaced += u8::from(played != named);
        let code = Code::of(&Field::custom(named).unwrap(), &cells);
        let json = output(&format!("solve --json --code {code}"), "");
        let Tap::Odd(seed) = played.kind() else {
            unreachable!()
        };
        let rules = format!(r#""kind": "6x4", "tap": "odd", "colours": 2, "shapes": {seed}}}"#);
        assert!(
            json.contains(r#""minimum": 7,"#) && json.contains(&rules),
            "{json}"
        );
    }
    assert!((1..12).contains(&replaced));
}

#[test]
fn a_code_is_taken_as_it_is_pasted_or_refused_with_the_reason() {
    let code = output("code", PUZZLE_1).trim().to_owned();
    let (head, tail) = code.split_at(4);
    for pasted in [
        code.to_lowercase(),
        format!("{head}-{tail}\r\n"),
        format!("{head}\u{A0}–\t{tail}"),
        format!("file:///games/LightsOut.html#{head}%20{tail}"),
    ] {
        let answer = output(&format!("solve --code {pasted}"), "");
        assert_eq!(answer, output("solve", PUZZLE_1));
    }

    let one_light = Cells::from_fn(1, |_| 1);
    let unsolvable = Code::of(&Field::CLASSIC, &one_light);
    assert_eq!(run(&format!("solve --code {unsolvable}"), "").0, 1);

    let newer = (puzzles::code::ALPHABET.iter())
        .map(|&check| format!("X22222{}", char::from(check)))
        .find(|text| Code::typed(text.as_bytes()).read() == Err(Fault::Newer));
    for (text, cause) in [
        (code[..code.len() - 1].to_owned(), "mistyped: a character"),
        (format!("{head}O{}", &tail[1..]), "no code has 'O'"),
        (format!("{code}2"), "too long: it goes on"),
        ("2".repeat(100_000), "too long: none has over 45"),
        (newer.unwrap(), "newer version"),
        ("LightsOut.html#".to_owned(), "empty"),
    ] {
        refuses(&format!("solve --code {text}"), "", cause);
    }
}

#[test]
fn only_a_puzzle_that_a_palm_plays_has_a_code() {
    refuses("code", ".../.../...", "board 1 has no code: it is dark");
    refuses("code --board 2x3", "#./../..", "it is 2x3");
    refuses("code --board 11x3", &"#".repeat(33), "3x3 to 10x10");

    let input = format!(
        "{PUZZLE_1}\n{}",
        "#..../...../...../...../.....\n".repeat(30)
    );
    let (status, codes, notes) = run("code", &input);
    let counts = (codes.lines().count(), notes.lines().count());
    assert_eq!((status, counts), (0, (31, 21)));
    assert!(
        notes.starts_with("lightsout: note: board 2, ") && notes.contains("30 boards in all"),
        "{notes}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = spawn("random --moves 5 --count 1000000000");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn traces_have_the_length_asked_and_a_picture_to_match() {
    let lengths = [
        ("--states 2", 2),
        ("--states 512", 512),
        ("--instance last-move", 2),
        ("--instance trace-5", 5),
        ("--instance trace-10", 10),
        ("--instance solved", 1),
    ];
    for (arguments, length) in lengths {
        let trace = output(&format!("trace {arguments} -o trace.svg"), "");
        assert_eq!(
            (
                trace.lines().count(),
                trace.lines().collect::<HashSet<_>>().len()
            ),
            (length, length)
        );
        assert!(trace.ends_with(".../.../...\n"));
        let picture =
            std::fs::read_to_string(concat!(env!("CARGO_TARGET_TMPDIR"), "/trace.svg")).unwrap();
        assert_eq!(
            picture.matches("class=\"lit\"").count(),
            trace.matches('#').count()
        );
        assert_eq!(picture.matches("<path").count(), length - 1);
        assert!(picture.contains(&format!("Step {length} of {length}, solved")));
    }
    assert!(output("trace --instance start", "").contains('#'));
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    let cases = [
        ("trace --states 1", "from 2 to 512, not 1"),
        ("trace --states 513", "from 2 to 512, not 513"),
        ("trace --states -3", "from 2 to 512, not -3"),
        ("trace --states 65538", "from 2 to 512, not 65538"),
        ("trace", "--states"),
        ("trace --states 3 -o trace.png", "should end in .svg"),
        (
            "trace --states 3 -o nowhere/trace.svg",
            "cannot write nowhere/trace.svg",
        ),
        ("random --moves 0", "from 1 to 15"),
        ("random --moves 261", "from 1 to 15"),
        ("random --board cube --moves 31", "from 1 to 30"),
        ("random --board globe --moves 3", "classic, 3x3, mini"),
        ("random --board 2000 --moves 25", "from 1 to 24"),
        ("random --board 11x5 --moves 3", "up to 10x10, not 11x5"),
        ("random --board mini --tap x --moves 3", "go with a size"),
        ("solve --board 101x3", "to 100x100, not 101x3"),
        ("solve --board 0x3", "from 1x1"),
        ("solve --board 11x3 --colours 3", "at most 10x10"),
        ("solve --board 2000 --colours 2", "use --board 5x5"),
        ("solve --colours 4", "2 colours or 3"),
        ("solve --tap odd", "plus, x, knight"),
        ("solve --board 2000 --lit x", "--lit is for two colours"),
        ("solve missing.txt", "cannot read missing.txt"),
        ("solve #../.../...", "is a board, not a file"),
        ("solve", "the input is empty"),
        ("solve --code 2 --board cube", "cannot be used with"),
        ("solve --code 2 boards.txt", "cannot be used with"),
        ("code #../.../...", "| lightsout code"),
        ("daily --date 2027-02-29", "have no 2027-02-29"),
        ("daily --date 2032-01-01", "to 2031-12-31"),
        ("daily --date 1903-12-31", "from 1904-01-01"),
        ("daily --date 12/25/2026", "such as 2026-12-25"),
        ("slove", "'solve'"),
    ];
    for (arguments, cause) in cases {
        refuses(arguments, "", cause);
    }
}
