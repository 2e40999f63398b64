//! The keyboard and the wheel work everything that opens over the game, on any Palm OS.

use std::process::Command;

use builtin::{Builtin, Options, parse_os};
use device::Device;
use puzzles::Board;
use puzzles::code::Code;
use scenario::{Field, Player, Shown};

use crate::display::{Display, LIGHTSOUT, Running, play, until};

const WHEEL_UP: &str = "click 4";
const WHEEL_DOWN: &str = "click 5";

struct Window {
    _game: Running,
    _home: tempfile::TempDir,
    display: Display,
    /// A device like the window's, for its fonts.
    reader: Player<Builtin>,
    scale: usize,
}

impl Window {
    fn read(&self) -> Shown {
        self.reader.read(&self.display.frame(self.scale))
    }

    /// Has xdotool do these things, with no pause for the game, and waits for their outcome.
    #[track_caller]
    fn after(&self, actions: &[&str], holds: impl Fn(&Shown) -> bool) {
        actions.iter().for_each(|words| self.display.xdotool(words));
        until(&format!("{actions:?} worked"), || holds(&self.read()));
    }
}

fn has(field: Field, text: &str) -> impl Fn(&Shown) -> bool {
    move |shown| shown.get(field).is_some_and(|all| all.contains(text))
}

fn is_board(shown: &Shown) -> bool {
    shown.get(Field::Lights).is_some()
}

/// A time zone that is on another date than Greenwich, and over an hour from its own midnight.
fn far_zone() -> &'static str {
    match jiff::Timestamp::now().as_second() / 3600 % 24 {
        ..12 => "WEST+14",
        _ => "EAST-14",
    }
}

fn open(os: &str, prc: &str) -> Option<Window> {
    let display = Display::start()?;
    let home = tempfile::tempdir().unwrap();
    let mut command = play(home.path());
    let game = display.open(
        command
            .args(["--os", os, "--prc", prc])
            .env("TZ", far_zone()),
    );
    let options = Options {
        os: parse_os(os).unwrap(),
        ..Options::default()
    };
    let mut palm = Box::new(Builtin::new(options).unwrap());
    Some(Window {
        _game: game,
        _home: home,
        display,
        scale: palm.screen().unwrap().scale,
        reader: Player::new(palm, include_bytes!(env!("LIGHTSOUT_PRC"))).unwrap(),
    })
}

fn turn_the_pages(window: &Window, title: &str) {
    // A page may be read while it is half drawn, so its opening words stand for it.
    let (is_open, is_first) = (
        has(Field::Title, title),
        has(Field::Dialog, "every light off"),
    );
    for close in ["key Return", "key Escape"] {
        window.after(&["key ctrl+i"], |shown| is_open(shown) && is_first(shown));
        for (down, up) in [("key Down", WHEEL_UP), (WHEEL_DOWN, "key Up")] {
            window.after(&[down], |shown| is_open(shown) && !is_first(shown));
            window.after(&[up], &is_first);
        }
        window.after(&[close], is_board);
    }
}

#[test]
fn the_systems_tips_scroll_and_close() {
    if let Some(window) = open("3.5", env!("LIGHTSOUT_CLASSIC_PRC")) {
        turn_the_pages(&window, "Tips");
    }
}

#[test]
fn the_daily_puzzle_is_the_local_dates() {
    let Some(window) = open("5.0", env!("LIGHTSOUT_PRC")) else {
        return;
    };
    let daily = Command::new(LIGHTSOUT)
        .arg("daily")
        .env("TZ", far_zone())
        .output();
    let board = String::from_utf8(daily.unwrap().stdout).unwrap();
    assert_eq!(board.len(), 30);
    window.after(&["key ctrl+y"], has(Field::Lights, board.trim()));
}

#[test]
fn a_code_is_typed_corrected_and_entered() {
    let Some(window) = open("3.5", env!("LIGHTSOUT_PRC")) else {
        return;
    };
    let board = "##.../#..../...../...../.....";
    let cells = Board::CLASSIC.parse(board).unwrap().into();
    let code = Code::of(&Board::CLASSIC.into(), &cells).to_string();
    // Its digits come from the keypad.
    let keys = code.chars().map(|character| match character {
        '0'..='9' => format!(" KP_{character}"),
        letter => format!(" {}", letter.to_ascii_lowercase()),
    });
    let typing = format!("key ctrl+b X BackSpace{} Return", String::from_iter(keys));
    window.after(&[&typing], has(Field::Lights, board));
}

fn work_everything(os: &str) {
    let Some(window) = open(os, env!("LIGHTSOUT_PRC")) else {
        return;
    };

    // Menus.
    window.after(&["key Tab Right"], has(Field::Menu, "Random"));
    window.after(&["key Left"], has(Field::Menu, "Restart"));
    window.after(&["key Escape"], is_board);
    let to_edit = ["key Tab Right Down", WHEEL_DOWN, WHEEL_DOWN, "key Return"];
    window.after(&to_edit, has(Field::Mode, "Edit"));
    let to_puzzle = ["key Tab Down Down Down Up", WHEEL_UP, "key Return"];
    window.after(&to_puzzle, has(Field::Mode, "Puzzle"));

    turn_the_pages(&window, "Instructions");

    // Alerts, where Enter begins on the button that changes nothing.
    window.after(&["key Right Return"], has(Field::Moves, "1"));
    for (answer, moves) in [("Return", "1"), ("Left Escape", "1"), ("Left Return", "0")] {
        window.after(&["key ctrl+z"], has(Field::Buttons, "Cancel"));
        window.after(&[&format!("key {answer}")], is_board);
        window.after(&[], has(Field::Moves, moves));
    }

    // The game's own dialogs.
    for (open, title) in [("key ctrl+s", "Select"), ("key ctrl+f", "Preferences")] {
        for close in ["key Return", "key Escape"] {
            window.after(&[open], has(Field::Title, title));
            window.after(&[close], is_board);
        }
    }
    window.after(&[], has(Field::Moves, "0"));
}

#[test]
fn on_os_1() {
    work_everything("1.0");
}

#[test]
fn on_os_3_5() {
    work_everything("3.5");
}

#[test]
fn on_os_5() {
    work_everything("5.0");
}
