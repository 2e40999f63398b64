//! Damaged and random text: no panic, no hang, and no board changed or lost in silence.

use puzzles::random::Rng;

use super::Reading;
use super::forms::{FORMS, Grid, SYMBOLS, suits};

const SCRAPS: [&str; 40] = [
    "\n", "\n", "\n\n", " ", ",", ";", "\t", "|", "/", "[", "]", "(", ")", "{", "}", "\"", "'",
    ":", "=", "?", "q", "7", "é", "\\", "0", "1", "2", "#", ".", "-", "x", "010", "-----", ",,,,",
    "5 5\n", "10", "on", "presses", "🟨", "1.0",
];

/// How many of the first [`SCRAPS`] are a cell of no board, and so may take the place of one.
const HARMLESS: usize = 24;

const ROUNDS: usize = 12_000;

fn pick<T: Copy>(all: &[T], rng: &mut Rng) -> T {
    all[usize::from(rng.below(all.len() as u16))]
}

#[test]
fn damage_is_harmless_or_remarked_on() {
    let rng = &mut Rng::new(5);
    let mut silent = 0;
    for _ in 0..ROUNDS {
        let (form, (symbols, flags)) = (&pick(&FORMS, rng), pick(&SYMBOLS, rng));
        if !suits(symbols, form) || !flags.is_empty() || symbols[0] == "0." {
            continue;
        }
        let side = pick(&[3, 5, 5, 7], rng);
        let grids = [0; 2].map(|_| Grid::random(side, side, 2, rng));
        let whole = grids
            .each_ref()
            .map(|grid| grid.print(symbols, form))
            .join("\n\n");
        let mut text = whole.clone();
        let at = text.floor_char_boundary(rng.below(text.len() as u16).into());
        match rng.below(4) {
            0 => _ = text.remove(at),
            1 => text.insert_str(at, pick(&SCRAPS[..39], rng)),
            2 => text.replace_range(
                at..text.ceil_char_boundary(at + 1),
                pick(&SCRAPS[..HARMLESS], rng),
            ),
            _ => {
                let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
                let end = text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
                let line = text[start..end].to_owned();
                if 2 * line.len() > text.len() - 8 || whole.lines().count() < 2 * side {
                    continue;
                }
                text.replace_range(start..end, &line.repeat(2 * usize::from(rng.below(2))));
            }
        }
        let (before, after) = (Reading::of("", &whole), Reading::of("", &text));
        let what = |note: &String| note.split_once(": ").map(|(_, what)| what.to_owned());
        let is_new = |note| !before.notes.iter().any(|old| what(old) == what(note));
        if after.error.is_none() && !after.notes.iter().any(is_new) {
            silent += 1;
            assert_eq!(
                after.texts(),
                grids.each_ref().map(|grid| grid.text(2)),
                "{text}"
            );
        }
    }
    assert!(silent > ROUNDS / 20, "only {silent} were read");
}

#[test]
fn any_text_gets_boards_or_an_error_with_a_line() {
    let rng = &mut Rng::new(6);
    for round in 0..ROUNDS {
        // Few scraps at a time make text that is more like a board.
        let scraps = [
            pick(&SCRAPS[24..], rng),
            pick(&SCRAPS[24..], rng),
            "\n",
            pick(&SCRAPS, rng),
            pick(&SCRAPS, rng),
            pick(&SCRAPS, rng),
        ];
        let text: String = (0..rng.below(60)).map(|_| pick(&scraps, rng)).collect();
        let flags = [
            "--board cube",
            "--board 2x3",
            "--board 1x1",
            "--lit x --dashes rules",
            "--colours 3",
        ]
        .get(round % 20)
        .unwrap_or(&"");
        let reading = Reading::of(flags, &text);
        match &reading.error {
            Some(error) => assert!(
                error.starts_with("line ") || error.starts_with("found no board"),
                "{text:?}: {error}"
            ),
            None => assert!(!reading.boards.is_empty(), "{text:?}"),
        }
    }
}

#[test]
fn common_lines_are_read_as_any_other() {
    let rng = &mut Rng::new(10);
    for _ in 0..ROUNDS / 4 {
        let (form, (symbols, flags)) = (&pick(&FORMS, rng), pick(&SYMBOLS, rng));
        let (width, height) = (pick(&[3, 4, 5], rng), pick(&[1, 3, 5], rng));
        let text = format!("Puzzle {}\n", rng.below(200))
            + &Grid::random(width, height, 2, rng).print(symbols, form);
        // A colour code means nothing, but bars the short cut.
        let coloured = format!("\x1b[0m{}", text.replace('\n', "\n\x1b[0m"));
        let (short, long) = (Reading::of(flags, &text), Reading::of(flags, &coloured));
        assert_eq!(
            (short.boards, short.error),
            (long.boards, long.error),
            "{text}"
        );
    }
}
