//! `lightsout play`, driven with a mouse and a keyboard on a virtual display, and with no display.

mod display;
mod keys;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use display::{Display, LIGHTSOUT, centre, play, until};

/// A shortest solution of puzzle 1, by row and column.
const SOLUTION: [(i16, i16); 6] = [(4, 1), (4, 3), (4, 5), (5, 1), (5, 3), (5, 5)];

fn progress_file(home: &Path) -> PathBuf {
    home.join("lightsout/Saved_Preferences.prc")
}

/// Whether the progress file resumes to a screen of which `expectation` is true.
fn saved(home: &Path, expectation: &str) -> bool {
    let (copy, script) = (home.join("copy.prc"), home.join("script.txt"));
    fs::write(&script, expectation).unwrap();
    let mut run = Command::new(LIGHTSOUT);
    fs::read(progress_file(home)).is_ok_and(|bytes| fs::write(&copy, bytes).is_ok())
        && run
            .args(["run", "--prefs"])
            .args([copy, script])
            .output()
            .unwrap()
            .status
            .success()
}

#[track_caller]
fn refusal(output: Output) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(2), 1),
        "{message}"
    );
    message
}

#[test]
fn the_window_is_played_with_mouse_and_keys_and_keeps_progress() {
    let Some(display) = Display::start() else {
        return;
    };
    let home = tempfile::tempdir().unwrap();
    let home = home.path();

    let mut game = display.open(&mut play(home));
    until("puzzle 1 shows", || {
        display.is_lit((3, 1)) && !display.is_lit((4, 1))
    });
    SOLUTION
        .into_iter()
        .for_each(|light| display.click(centre(light)));
    until("the win is saved with the window open", || {
        saved(home, "expect level 2")
    });
    assert!(
        refusal(play(home).env("DISPLAY", &display.name).output().unwrap())
            .contains("already open")
    );
    // The strip's Home closes the game and opens it again, and its Menu opens the menus.
    display.click((20, 172));
    until("the game closes", || display.colour(159, 159) != [255; 3]);
    display.click((80, 80));
    until("the game opens", || display.colour(159, 159) == [255; 3]);
    display.click((140, 172));
    until("the menu bar opens", || display.colour(150, 0) == [0; 3]);
    display.xdotool("key Tab");
    until("the menu bar closes", || display.colour(150, 0) == [255; 3]);
    // Quitting straight after a move loses nothing.
    let was_lit = display.is_lit((1, 1));
    display.xdotool("key Right Return ctrl+q");
    assert!(game.0.wait().unwrap().success());
    assert!(saved(home, "expect level 2\nexpect moves 1"));

    let game = display.open(&mut play(home));
    until("the move shows again", || display.is_lit((1, 1)) != was_lit);
    display.xdotool("key ctrl+r");
    until("the shortcut restarts", || {
        saved(home, "expect level 2\nexpect moves 0")
    });
    drop(game);

    fs::write(progress_file(home), "not a database").unwrap();
    let message = refusal(play(home).env("DISPLAY", &display.name).output().unwrap());
    assert!(message.contains("Saved_Preferences.prc"), "{message}");
    assert_eq!(fs::read(progress_file(home)).unwrap(), b"not a database");
}

#[test]
fn a_signal_loses_no_move_and_no_run_can_undo_one() {
    let Some(display) = Display::start() else {
        return;
    };
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    // Under `nohup` the game would rightly go on ignoring a hang-up.
    // SAFETY: it installs no handler.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
    for (moves, (name, number)) in (1..).zip([("INT", 2), ("TERM", 15), ("HUP", 1)]) {
        let mut game = display.open(&mut play(home));
        let mut run = Command::new(LIGHTSOUT);
        let script = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/scenarios/classic-hint.txt"
        );
        run.args(["run", script, "--prefs"])
            .arg(progress_file(home));
        assert!(refusal(run.output().unwrap()).contains("already open"));

        until("the lights show", || display.is_lit((3, 1)));
        display.click(centre((1, 1)));
        until("the move shows", || display.is_lit((1, 1)) == (moves != 2));
        let kill = format!("kill -{name} {}", game.0.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(game.0.wait().unwrap().signal(), Some(number));
        assert!(saved(home, &format!("expect moves {moves}")), "{name}");
        until("the window goes", || display.colour(159, 159) != [255; 3]);
    }
}

#[test]
fn a_failed_save_is_shown_and_tried_again_while_play_goes_on() {
    let Some(display) = Display::start() else {
        return;
    };
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let allow = |mode| {
        fs::set_permissions(progress_file(home), PermissionsExt::from_mode(mode)).unwrap();
    };
    let warns = || display.colour(41, 172) == [0xC6, 0x28, 0x28];
    let _game = display.open(play(home).stderr(Stdio::null()));
    display.click(centre((1, 1)));
    until("the move is saved", || saved(home, "expect moves 1"));
    assert!(!warns());

    allow(0o444);
    display.click(centre((1, 5)));
    until("the window warns", warns);
    display.xdotool("search --name not.saved.*read-only");
    display.click(centre((5, 5)));
    until("play goes on", || display.is_lit((5, 5)));
    allow(0o644);
    until("every move is saved", || saved(home, "expect moves 3"));
    until("the warning goes", || !warns());
}

#[test]
fn with_no_display_it_plays_puzzle_1_and_says_where_things_are() {
    let home = tempfile::tempdir().unwrap();
    let output = play(home.path()).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && said.contains("won puzzle 1"),
        "{said}"
    );
    for (label, start) in [
        ("Screenshot: ", &b"\x89PNG"[..]),
        ("PRC: ", b"Lights Out\0"),
    ] {
        let path = said
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap();
        assert!(fs::read(path).unwrap().starts_with(start));
    }
    assert!(!progress_file(home.path()).exists());
}

/// Builds `palm-app/hello`, and returns the path of its PRC.
fn hello(folder: &Path) -> PathBuf {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("palm-app/hello");
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("palm");
    let build = palm_build::Build::new(&package, cache);
    let prc = build.prc(&build.compile().unwrap(), package.join("resources"));
    let path = folder.join("Hello.prc");
    fs::write(&path, prc.unwrap()).unwrap();
    path
}

#[test]
fn another_app_opens_and_leaves_the_games_files_alone() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let prc = hello(home);
    let said = String::from_utf8(play(home).arg("--prc").arg(&prc).output().unwrap().stdout);
    let screenshot = home.join("lightsout/apps/HeRs/screenshot.png");
    assert!(said.unwrap().contains(screenshot.to_str().unwrap()));
    assert!(fs::read(&screenshot).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(fs::read_dir(home.join("lightsout")).unwrap().count(), 1);
    let output = play(home).arg("--prc").arg(screenshot).output().unwrap();
    assert!(refusal(output).contains("screenshot.png: "));

    let Some(display) = Display::start() else {
        return;
    };
    let progress = include_bytes!("../fixtures/saved-preferences-1.prc");
    fs::write(progress_file(home), progress).unwrap();
    let mut app = display.open(play(home).arg("--prc").arg(prc));
    assert_eq!(display.colour(100, 120), [255; 3]);
    display.click((100, 120));
    until("a dot is drawn", || display.colour(100, 120) == [0; 3]);
    display.xdotool("key ctrl+q");
    assert!(app.0.wait().unwrap().success());
    assert_eq!(fs::read(progress_file(home)).unwrap(), progress);
}

#[test]
fn a_screen_that_the_os_cannot_drive_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let output = play(home.path())
        .args(["--os", "2.0", "--screen", "colour"])
        .output()
        .unwrap();
    assert!(refusal(output).contains("needs Palm OS 3.5"));
}
