//! The status line: that all its words fit, and what is drawn with them.

use device::Frame;
use palm_db::Database;
use palm_db::ui::advances;
use puzzles::Board;

use crate::palm::{MODELS, MONO, Palm, classic_prc, whole_prc};

/// The line's width, and that of the spinner's corner at its left.
const ROOM: usize = 134;
const CORNER: usize = 9;

fn unpack(byte: u8, pairs: &[u8]) -> Vec<u8> {
    if matches!(byte, 0 | b'\n' | b' '..0x80) {
        return vec![byte];
    }
    let pair = &pairs[2 * usize::from(byte ^ 0x80)..][..2];
    pair.iter().flat_map(|&half| unpack(half, pairs)).collect()
}

/// The strings of the list that has `one` among them.
fn list_with(prc: &[u8], one: &str) -> Vec<String> {
    let database = Database::parse(prc).unwrap();
    let lists = database.all_resources().iter().map(|resource| {
        let mut text = resource.data.clone();
        if let (b"tSTR", Some(pairs)) = (&resource.kind, database.resource(b"pair", 1000)) {
            text = text.iter().flat_map(|&byte| unpack(byte, pairs)).collect();
        }
        let text = String::from_utf8_lossy(&text);
        let lines = text.split('\0').filter(|line| !line.is_empty());
        lines.map(str::to_owned).collect()
    });
    let mut lists = lists.filter(|list: &Vec<String>| list.iter().any(|line| line == one));
    lists.next().unwrap()
}

/// With two digits for any number, which is the most that one has.
fn width(line: &str) -> usize {
    let advance = |byte| usize::from(advances::STANDARD[usize::from(byte)]);
    line.replace('#', "88").bytes().map(advance).sum()
}

#[test]
fn no_line_is_cut_and_those_shown_during_a_deal_leave_the_spinner_its_corner() {
    // The knight and the odd shapes have rules of their own.
    for (prc, boards) in [(whole_prc(), puzzles::Field::COUNT + 2), (classic_prc(), 1)] {
        let rules = list_with(&prc, "A tap flips its neighbours too");
        assert_eq!(rules.len(), usize::from(boards));
        for line in list_with(&prc, "Won with help").iter().chain(&rules) {
            let in_a_deal = rules.contains(line)
                || ["Perfect", "Won", "Only one"]
                    .iter()
                    .any(|word| line.starts_with(word));
            let room = if in_a_deal { ROOM - 2 * CORNER } else { ROOM };
            // The handheld puts a line together in 32 bytes.
            assert!(width(line) <= room && line.len() < 32, "{line}");
        }
    }
}

#[test]
fn classic_alone_never_points_to_what_it_lacks() {
    let has = |prc: &[u8], word: &[u8]| prc.windows(word.len()).any(|bytes| bytes == word);
    for word in [b"Nudge", b"Learn"] {
        assert!(has(&whole_prc(), word) && !has(&classic_prc(), word));
    }
}

/// Whether there is anything left of a short line's words.
fn has_star(frame: &Frame) -> bool {
    let span = |from: usize, to: usize| from * frame.scale..to * frame.scale;
    span(149, 160).any(|y| span(36, 48).any(|x| frame.pixel(x, y) != frame.pixel(0, y)))
}

#[test]
fn perfect_comes_with_its_star() {
    for model in MODELS {
        let mut palm = Palm::new(model);
        let last_tap = palm.nearly_solve(Board::CLASSIC, 0);
        assert!(has_star(
            &palm.play(&last_tap).play("expect status Perfect!").screen()
        ));
    }
}

#[test]
fn nothing_flickers_as_taps_change_the_line() {
    for model in MODELS {
        let mut palm = Palm::new(model);
        let last_tap = palm.nearly_solve(Board::CLASSIC, 0);
        palm.play(&last_tap);
        let film = palm.film(&("light 1 1;".repeat(16) + "expect status contains Too many"));
        assert!(film.iter().all(|repaint| repaint.flickered == 0));
        palm.play("remember; relaunch; expect screen remembered");
    }
}

#[test]
fn an_icon_looks_pressed_and_then_as_it_was() {
    let mut palm = Palm::new(MONO);
    let before = palm.play("light 1 1").screen();
    let pressed = palm
        .play("remember; light 2 2; nowait pen down 140 153; wait 2")
        .screen();
    assert_ne!(pressed.pixel(140, 147), before.pixel(140, 147));
    palm.play("pen up; expect screen remembered");
}
