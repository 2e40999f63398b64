//! `lightsout run` and `lightsout prefs`, as a user calls them.

use std::fs;
use std::process::Command;

use palm_db::SavedPreferences;
use scenario::prefs::RECORD;

use crate::desk::{Desk, LIGHTSOUT, WIN};
use crate::palm::{record_of, whole_prc, win};

#[test]
fn show_prints_a_line_of_json() {
    assert_eq!(
        Desk::new().succeeds("run --os 2.0 -", "show\n"),
        concat!(
            r#"{"lights": "...../...../#.#.#/...../.....", "marks": null, "moves": "0", "minimum": "6", "level": "1", "#,
            r#""dialog": null, "board": "Classic", "mode": "Puzzle", "title": "Lights Out", "buttons": "Restart, ?", "#,
            r#""status": "Turn them off. See Help/Learn"}"#,
            "\n"
        )
    );
}

#[test]
fn a_screenshot_has_the_devices_own_pixels() {
    let desk = Desk::new();
    desk.succeeds("run --screen high-density -", "screenshot my board.png\n");
    let png = desk.read("my board.png");
    assert_eq!(
        (&png[1..4], &png[16..24]),
        (&b"PNG"[..], &[0, 0, 1, 64, 0, 0, 1, 64][..])
    );
}

#[test]
fn a_failed_scenario_exits_1_and_names_the_line() {
    let desk = Desk::new();
    for (script, cause) in [
        (
            "light 1 1\nexpect moves 3\nshow",
            r#"line 2: moves is "1", expected "3""#,
        ),
        (
            "expect level null",
            r#"line 1: level is "1", expected null"#,
        ),
        (
            "expect moves not 0",
            r#"line 1: moves is "0", expected anything but "0""#,
        ),
        (
            "expect dialog Hello",
            r#"line 1: dialog is null, expected text with "Hello""#,
        ),
        (
            "remember\nlight 1 1\nexpect moves remembered",
            r#"line 3: moves is "1", expected the remembered "0""#,
        ),
        (
            "remember\nlight 1 1\nexpect screen remembered",
            "line 3: the screen differs",
        ),
        ("light 1 1\nexpect screen saved", "in the saved game"),
        ("light 6 1", "line 1: Classic has 5 rows of 5"),
        ("button P/E", "which has Restart, ?"),
        ("menu File/Open", "the bar has Game, Mode, Board, Help"),
        ("menu Mode/Chess", "it has Puzzle, Random, Edit"),
        ("menu Help/About\nmenu Mode/Edit", "a dialog says"),
        ("select 12", "Select offers 1 to 1, not 12"),
        ("follow", "no light is marked"),
    ] {
        desk.fails("run -", script, 1, cause);
    }
}

#[test]
fn bad_input_exits_2_before_anything_runs() {
    let desk = Desk::new();
    let prc = whole_prc();
    desk.write("half.prc", &prc[..prc.len() / 2]);
    desk.write("empty.prc", b"");
    desk.write("game.prc", &prc);
    desk.write("prefs.prc", &SavedPreferences::new().to_bytes());
    desk.fails(
        "run -",
        "show\nlihgt 3 1\n",
        2,
        "line 2: unknown verb \"lihgt\"",
    );
    desk.fails(
        "run -",
        &format!("show\n{}", "x".repeat(100_000)),
        2,
        "line 2: the line is too long",
    );
    desk.fails(
        "run -",
        "show\nexpect moves remembered",
        2,
        "line 2: no `remember`",
    );
    for (arguments, cause) in [
        ("run absent.txt", "cannot read absent.txt"),
        ("run --prc absent.prc -", "cannot read absent.prc"),
        ("run --prc half.prc -", "half.prc: truncated"),
        ("run --prc empty.prc -", "empty.prc: truncated"),
        ("run --prc prefs.prc -", "not an application"),
        (
            "run --emulator cloudpilot -",
            "cannot open the ROM at absent.rom",
        ),
        (
            "run --emulator cloudpilot --os 4.0 -",
            "--os and --screen are for builtin",
        ),
        ("run --os 6.0 -", "from 1.0 to 5.0"),
        ("run --os 2.0 --screen colour -", "needs Palm OS 3.5"),
        ("run --gremlins 10 -", "--gremlins"),
        ("run --prefs game.prc -", "not \"Saved Preferences\""),
        (
            "run --prefs absent/prefs.prc -",
            "there is no folder absent",
        ),
        ("prefs absent.prc", "cannot read absent.prc"),
        ("prefs half.prc", "half.prc: truncated"),
    ] {
        desk.fails(arguments, "show\n", 2, cause);
    }
    assert_eq!(desk.read("game.prc"), prc);
}

#[test]
fn prefs_carry_the_game_from_one_device_to_another() {
    let desk = Desk::new();
    desk.succeeds("run --os 2.0 --prefs p.prc -", &format!("{WIN}light 1 1\n"));
    desk.fails(
        "run --os 5.0 --prefs p.prc -",
        "expect level 2\nlight 1 2\nexpect moves 9\n",
        1,
        "line 3",
    );
    desk.succeeds("run --prefs p.prc -", "expect level 2\nexpect moves 2\n");
    desk.succeeds("run -", "expect level 1\n");
    assert!(
        desk.succeeds("prefs p.prc", "")
            .contains("Classic Puzzle, level 2, moves 2, minimum 6")
    );
}

#[test]
fn other_applications_records_are_left_untouched() {
    let desk = Desk::new();
    let mut backup = SavedPreferences::new();
    backup.put(*b"memo", 0, 3, b"another's");
    desk.write("p.prc", &backup.to_bytes());
    assert_eq!(
        desk.succeeds("prefs p.prc", ""),
        "The backup holds no Lights Out game.\n"
    );
    backup.put(
        RECORD.0,
        RECORD.1,
        1,
        &record_of(|save| win(&mut save.game, 4)),
    );
    backup.put(*b"psys", 1, 9, &[0xA5; 77]);
    desk.write("p.prc", &backup.to_bytes());

    desk.succeeds("run --prefs p.prc -", &format!("expect level 5\n{WIN}"));
    let after = SavedPreferences::parse(&desk.read("p.prc")).unwrap();
    let ours = after.get(RECORD.0, RECORD.1).unwrap();
    assert_ne!(Some(ours), backup.get(RECORD.0, RECORD.1));
    backup.put(RECORD.0, RECORD.1, ours.version, ours.data);
    assert_eq!(desk.read("p.prc"), backup.to_bytes());
}

#[test]
fn prefs_belong_to_the_creator_of_the_prc() {
    let desk = Desk::new();
    let mut twin = whole_prc();
    while let Some(at) = twin.windows(4).position(|bytes| bytes == RECORD.0) {
        twin[at..at + 4].copy_from_slice(b"Twin");
    }
    desk.write("twin.prc", &twin);
    desk.succeeds("run --prefs p.prc -", &WIN.repeat(2));
    let arguments = "run --prc twin.prc --prefs p.prc -";
    desk.succeeds(arguments, &format!("expect level 1\n{WIN}"));
    desk.succeeds(arguments, "expect level 2\n");
    desk.succeeds("run --prefs p.prc -", "expect level 3\n");
}

#[test]
fn prefs_shows_every_board_and_starmaze() {
    let desk = Desk::new();
    desk.write(
        "p.prc",
        include_bytes!("../fixtures/saved-preferences-1.prc"),
    );
    let out = desk.succeeds("prefs p.prc", "");
    for part in [
        "Classic Puzzle, level 4, moves 2, minimum 6",
        "9 cells, pattern 318, moves 4, best 11, 12 of 512 patterns visited",
        "sound off, animation on",
        "Classic     3 of 50      1          11",
        "Cube        5 of 25      0          30",
    ] {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn prefs_shows_the_puzzle_that_waits_on_each_board() {
    let desk = Desk::new();
    desk.succeeds("run --prefs p.prc -", "light 1 1\nmenu Board/3x3\n");
    desk.succeeds("run --prefs p.prc -", "menu Board/Mini\n");
    let out = desk.succeeds("prefs p.prc", "");
    let waiting = "\
Waiting:  Classic Puzzle, level 1, moves 1, minimum 6
          ##.../#..../#.#.#/...../.....
Waiting:  3x3 Puzzle, level 1, moves 0, minimum 1
          ##./#../...
Starmaze:";
    assert!(
        out.starts_with("In play:  Mini") && out.contains(waiting),
        "{out}"
    );
}

#[test]
fn a_run_with_a_date_has_that_days_puzzle_and_prefs_tells_of_it() {
    let desk = Desk::new();
    for date in ["2001-02-28", "2001-03-01"] {
        let board = desk.succeeds(&format!("daily --date {date}"), "");
        let script = format!("menu Mode/Daily\nexpect lights {board}{WIN}");
        desk.succeeds(&format!("run --date {date} --prefs p.prc -"), &script);
    }
    let out = desk.succeeds("prefs p.prc", "");
    assert!(
        out.starts_with("In play:  Classic Daily, 2001-03-01, won\n")
            && out.ends_with("Daily streak: 0 (2 at the latest win)\n"),
        "{out}"
    );
    // A win that is still ahead by this machine's clock keeps its streak alive.
    let script = format!("menu Mode/Daily\n{WIN}");
    desk.succeeds("run --date 2031-12-31 --prefs p.prc -", &script);
    let out = desk.succeeds("prefs p.prc", "");
    assert!(out.ends_with("Daily streak: 1\n"), "{out}");
    desk.fails("run --date 2032-01-01 -", "show", 2, "2031-12-31");
}

#[test]
fn the_game_takes_the_commands_codes_and_prefs_tells_of_them() {
    let desk = Desk::new();
    for (flags, name) in [
        ("--board mini", "Mini"),
        ("--board 4x3 --tap x", "Custom (4x3, x, 2 colours)"),
    ] {
        let board = desk.succeeds(&format!("random {flags} --moves 3 --seed 1"), "");
        let code = desk.succeeds(&format!("code {flags}"), &board);
        desk.succeeds("run --prefs p.prc -", &format!("enter {code}"));
        let code = code.trim();
        let told = format!(
            "In play:  {name} Shared, code {code}, moves 0, minimum 3\n{:10}{board}",
            ""
        );
        let out = desk.succeeds("prefs p.prc", "");
        assert!(out.starts_with(&told), "{out}");
    }
}

#[test]
fn prefs_says_when_a_record_is_damaged_or_newer() {
    let desk = Desk::new();
    let record = record_of(|save| win(&mut save.game, 4));
    let mut backup = SavedPreferences::new();
    backup.put(RECORD.0, RECORD.1, 1, &record[..400]);
    desk.write("p.prc", &backup.to_bytes());
    let out = desk.succeeds("prefs p.prc", "");
    assert!(
        out.starts_with("The saved game is damaged") && out.contains("4 of 50"),
        "{out}"
    );

    backup.put(RECORD.0, RECORD.1, 2, &record);
    desk.write("p.prc", &backup.to_bytes());
    desk.fails("prefs p.prc", "", 2, "newer version");
}

#[test]
fn gremlins_repeat_with_their_seed() {
    let desk = Desk::new();
    let [first, again, other] =
        [7, 7, 8].map(|seed| desk.succeeds(&format!("run --gremlins 600 --seed {seed}"), ""));
    assert!(first.starts_with("600 events"), "{first}");
    assert_eq!(first, again);
    assert_ne!(first.lines().last(), other.lines().last());
}

#[test]
fn no_gremlins_at_all_still_get_a_whole_line() {
    assert_eq!(
        Desk::new().succeeds("run --gremlins 0", ""),
        "0 events and 0 checks with seed 1 on builtin (grey screen), Palm OS 3.5: no failure\n"
    );
}

#[test]
fn a_dash_is_standard_output() {
    let desk = Desk::new();
    for (arguments, file) in [
        ("prc", "a.prc"),
        ("starmaze map", "a.svg"),
        ("trace --states 3 --seed 1", "b.svg"),
    ] {
        desk.succeeds(&format!("{arguments} -o {file}"), "");
        let output = Command::new(LIGHTSOUT)
            .args(arguments.split(' ').chain(["-o", "-"]))
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{arguments}");
        assert!(output.stdout == desk.read(file), "{arguments}");
        assert!(!desk.path("-").exists(), "{arguments}");
    }
}

#[test]
fn a_picture_is_never_given_another_formats_name() {
    let desk = Desk::new();
    desk.fails("starmaze map -o map.png", "", 2, "should end in .svg");
    for name in ["board.JPG", "board.svg", "-"] {
        desk.fails("run -", &format!("screenshot {name}"), 1, "a PNG file");
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}
