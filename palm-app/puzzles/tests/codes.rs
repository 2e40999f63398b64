//! Codes are a released format: these hold it to `docs/codes.md`.

#![cfg(feature = "family")]

use puzzles::code::{ALPHABET, Code, Fault, LONGEST, Puzzle};
use puzzles::custom::Grid;
use puzzles::random::Rng;
use puzzles::{Cells, Field};

fn read(text: &str) -> Result<Puzzle, Fault> {
    Code::typed(text.as_bytes()).read()
}

fn code(Puzzle { field, cells }: &Puzzle) -> String {
    Code::of(field, cells).to_string()
}

fn custom(choices: [u8; 4], seed: u16) -> Field {
    Field::custom(Grid::chosen(choices, seed).unwrap()).unwrap()
}

/// Every entry of the Board menu, and every choice of Custom.
fn fields(rng: &mut Rng) -> Vec<Field> {
    let mut fields = Vec::from_iter(Field::every());
    for choice in 0..8 * 8 * 2 * 4_u16 {
        let [width, height, colours, tap] =
            [choice & 7, choice >> 3 & 7, choice >> 6 & 1, choice >> 7].map(|part| part as u8);
        let seed = [u16::MAX, rng.below(u16::MAX)][usize::from(width & 1)];
        fields.push(custom([width + 3, height + 3, colours + 2, tap], seed));
    }
    fields
}

fn any_puzzle(field: Field, rng: &mut Rng) -> Puzzle {
    let colours = field.colours().count().into();
    let mut cells = Cells::from_fn(field.lights(), |_| rng.below(colours) as u8);
    cells.set(0, 1);
    Puzzle { field, cells }
}

/// The check character, as the document defines it.
fn checked(text: &str) -> String {
    let value = |byte| ALPHABET.iter().position(|&known| known == byte).unwrap();
    let sum = text
        .bytes()
        .fold(1, |sum, byte| (5 * sum + value(byte)) % 23);
    format!("{text}{}", char::from(ALPHABET[sum]))
}

#[test]
fn the_documents_examples_name_their_puzzles() {
    let rows = include_str!("../../../docs/codes.md").lines();
    let examples = Vec::from_iter(rows.filter(|row| row.starts_with("| `")));
    let mut boards = Vec::new();
    for example in examples {
        let columns = Vec::from_iter(example.split('|').map(|it| it.trim_matches([' ', '`'])));
        let [_, text, board, lights, _] = columns[..] else {
            panic!("{example}");
        };
        let puzzle = read(text).unwrap();
        let mut name = String::from_utf8_lossy(puzzle.field.title()).into_owned();
        if let Some(grid) = puzzle.field.grid().filter(|_| name == "Custom") {
            let [width, height, colours, _] = grid.choices();
            name += &format!(", {width}×{height}, {colours} colours, {:?}", grid.kind());
        }
        assert_eq!(name, board);
        let drawn = puzzle.field.text(|light| puzzle.cells.get(light));
        assert_eq!(drawn.to_string(), lights);
        assert_eq!(code(&puzzle), text);
        boards.push(puzzle.field.index());
    }
    boards.dedup();
    assert_eq!(boards, Vec::from_iter(0..Field::COUNT));
}

#[test]
fn every_board_and_grid_comes_back_from_its_code() {
    let (rng, mut longest) = (&mut Rng::new(1), 0);
    for field in fields(rng) {
        let fullest = Cells::from_fn(field.lights(), |_| field.colours().count() - 1);
        let first = Cells::from_fn(1, |_| 1);
        let ends = [fullest, first].map(|cells| Puzzle { field, cells });
        for puzzle in ends
            .into_iter()
            .chain([(); 8].map(|()| any_puzzle(field, rng)))
        {
            let text = code(&puzzle);
            assert_eq!(read(&text), Ok(puzzle), "{text}");
            assert_eq!(text, checked(&text[..text.len() - 1]));
            assert!(field.index() != 0 || text.len() == 8, "{text}");
            longest = longest.max(text.len());
        }
    }
    assert_eq!(longest, LONGEST);
}

#[test]
fn case_spaces_and_hyphens_do_not_count() {
    let puzzle = any_puzzle(Field::CLASSIC, &mut Rng::new(2));
    let text = code(&puzzle).to_lowercase();
    let (first, second) = text.split_at(4);
    assert_eq!(read(&format!(" {first} - {second}\r\n\0")), Ok(puzzle));
}

#[test]
fn every_wrong_character_and_every_swap_is_caught() {
    let rng = &mut Rng::new(3);
    for field in fields(rng)
        .into_iter()
        .enumerate()
        .filter(|(at, _)| *at < 9 || at % 29 == 0)
    {
        let text = code(&any_puzzle(field.1, rng)).into_bytes();
        for at in 0..text.len() {
            let replaced = (b'.'..=b'Z').chain([b'#', 0xE9]).map(|byte| {
                let mut wrong = text.clone();
                wrong[at] = byte;
                wrong
            });
            let mut swapped = text.clone();
            swapped.swap(at, at.saturating_sub(1));
            for wrong in replaced.chain([swapped]).filter(|wrong| *wrong != text) {
                let fault = Code::typed(&wrong).read().unwrap_err();
                // A slip in the board's name may name a board whose codes are shorter.
                let is_renamed = at < 6 && fault == Fault::Overlong;
                assert!(fault == Fault::Mistyped || is_renamed, "{wrong:?}");
            }
        }
    }
}

#[test]
fn short_long_and_newer_codes_are_told_apart() {
    let text = code(&any_puzzle(Field::CLASSIC, &mut Rng::new(4)));
    for length in 0..text.len() {
        assert_eq!(read(&text[..length]), Err(Fault::Mistyped));
    }
    for more in ["2", "X", "!", &text, &"C".repeat(100_000)] {
        assert_eq!(read(&format!("{text}{more}")), Err(Fault::Overlong));
    }
    assert_eq!(read(&"X".repeat(LONGEST + 1)), Err(Fault::Overlong));
    // A tenth board, the last that there could be, a grid of 11 by 3, and a fifth tap.
    for newer in ["F22223", "X2346789", "DJ642322222", "D6647322"] {
        assert_eq!(read(&checked(newer)), Err(Fault::Newer), "{newer}");
    }
}

#[test]
fn neither_a_dark_board_nor_a_number_too_large_is_a_puzzle() {
    assert!(Code::of(&Field::CLASSIC, &Cells::NONE).is_empty());
    for text in ["2222222", "2XXXXXX"] {
        assert_eq!(read(&checked(text)), Err(Fault::Mistyped));
    }
}

#[test]
fn no_text_upsets_the_reader() {
    let rng = &mut Rng::new(5);
    for _ in 0..20_000 {
        let mut text = Vec::from_iter((0..rng.below(50)).map(|_| match rng.below(8) {
            0 => rng.below(256) as u8,
            _ => ALPHABET[usize::from(rng.below(12))],
        }));
        text.insert(0, ALPHABET[usize::from(rng.below(10))]);
        let typed = Code::typed(&text);
        if let Ok(puzzle) = typed.read() {
            assert_eq!(code(&puzzle), typed.to_string());
        }
    }
}
