//! Each board's layout, shapes and ladder, and sets of lights.

mod support;

use std::collections::HashSet;

use puzzles::{Board, Direction, Lights};

const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

#[test]
fn boards_keep_their_places_and_titles() {
    let titles = [
        "Classic", "3x3", "Mini", "Deluxe", "Deluxe X", "Lit Only", "Cube",
    ];
    assert_eq!(Board::from_index(6).is_some(), cfg!(feature = "family"));
    for (index, title) in (0..Board::COUNT).zip(titles) {
        let board = Board::from_index(index).unwrap();
        assert_eq!((board.index(), board.title()), (index, title.as_bytes()));
        assert_eq!(board.lit_only(), title == "Lit Only");
        assert_eq!(board.has_fresh_traces(), title == "3x3");
        assert_eq!(
            board.guides().is_empty(),
            title != "Mini" && title != "Cube"
        );
        let ladder = match title {
            "Classic" => (50, 25),
            "3x3" => (9, 5),
            _ => (25, 13),
        };
        assert_eq!((board.puzzle_count(), board.hint_levels()), ladder);
    }
    assert_eq!(Board::from_index(Board::COUNT), None);
}

/// Saved progress and best results refer to these puzzles, so they must never change.
#[test]
fn the_ladders_are_as_released() {
    let classic = include_str!("../../../resources/classic-puzzles.tsv")
        .lines()
        .filter(|row| row.starts_with(char::is_numeric));
    let released: Vec<String> = classic
        .map(|row| format!("classic\t{row}"))
        .chain(include_str!("ladders.tsv").lines().map(String::from))
        .collect();
    for board in Board::every() {
        let puzzles: Vec<Lights> = (0..board.puzzle_count())
            .map(|index| board.puzzle(index))
            .collect();
        let minimums: Vec<u8> = puzzles
            .iter()
            .map(|&puzzle| board.minimum(puzzle).unwrap())
            .collect();
        assert!(minimums.is_sorted());
        assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), puzzles.len());

        let row = |index: usize| {
            format!(
                "{}\t{}\t{}\t{}",
                board.name(),
                index + 1,
                minimums[index],
                board.text(puzzles[index])
            )
        };
        let built: Vec<String> = (0..puzzles.len()).map(row).collect();
        let pinned = released
            .iter()
            .filter(|row| row.split('\t').next() == Some(board.name()));
        assert!(
            pinned.eq(&built),
            "tests/ladders.tsv must pin this ladder, and a released one must not change:\n{}",
            built.join("\n")
        );
    }
}

#[test]
fn every_pixel_hits_the_light_drawn_there_and_no_other() {
    for board in Board::every() {
        let mut expected = [[None; 160]; 160];
        for light in 0..board.lights() {
            let ((x, y), cell) = (board.place(light), board.cell());
            for row in &mut expected[y.into()..(y + cell).into()] {
                row[x.into()..(x + cell).into()].fill(Some(light));
            }
        }
        for (row, y) in expected.iter().zip(0..) {
            assert!(
                (0..160).map(|x| board.light_at(x, y)).eq(*row),
                "{} at y = {y}",
                board.name()
            );
        }
        let (x, y) = board.place(0);
        for far in [i16::MIN, -256, 256, 32_000] {
            assert_eq!(board.light_at(i16::from(x) + far, y.into()), None);
            assert_eq!(board.light_at(x.into(), i16::from(y) + far), None);
        }
    }
}

#[test]
fn the_cursor_wraps_retraces_its_steps_and_reaches_every_light() {
    assert_eq!(
        DIRECTIONS.map(|direction| Board::CLASSIC.neighbour(0, direction)),
        [20, 5, 4, 1]
    );
    for board in Board::every() {
        let mut reached = vec![0];
        for index in 0..usize::from(board.lights()) {
            let light = reached[index];
            for (direction, back) in DIRECTIONS.into_iter().zip([1, 0, 3, 2]) {
                let next = board.neighbour(light, direction);
                assert_eq!(board.neighbour(next, DIRECTIONS[back]), light);
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
    }
}

#[test]
fn the_spiral_and_the_shapes_are_right() {
    let classic = Board::CLASSIC;
    let spiral = [
        0, 1, 2, 3, 4, 9, 14, 19, 24, 23, 22, 21, 20, 15, 10, 5, 6, 7, 8, 13, 18, 17, 16, 11, 12,
    ];
    assert!((0..25).map(|step| classic.spiral(step)).eq(spiral));
    assert_eq!(
        classic.text(classic.big_x()).to_string(),
        "#...#/.#.#./..#../.#.#./#...#"
    );
    assert_eq!(
        classic.text(classic.cross()).to_string(),
        "..#../..#../#####/..#../..#.."
    );
    for board in Board::every() {
        let visited = (0..board.lights()).fold(Lights::NONE, |set, step| {
            set ^ Lights::one(board.spiral(step))
        });
        assert_eq!(visited, board.all());
    }
}

#[test]
fn sets_behave_as_their_bits_do() {
    let mut rng = puzzles::random::Rng::new(1);
    for board in Board::every() {
        for light in board.lights()..64 {
            assert_eq!(
                Lights::from_bytes(&(1u64 << light).to_be_bytes(), board),
                None
            );
        }
        let singles = (0..board.lights())
            .map(Lights::one)
            .chain([Lights::NONE, board.all()]);
        for lights in singles.chain((0..200).map(|_| support::any_position(board, &mut rng))) {
            let bits = support::bits(lights);
            assert_eq!(u32::from(lights.count()), bits.count_ones());
            assert_eq!(lights.first().map_or(64, u32::from), bits.trailing_zeros());
            let mut rest = lights;
            for light in 0..board.lights() {
                assert_eq!(
                    [lights.has(light), rest.take_lowest()],
                    [bits >> light & 1 == 1; 2]
                );
            }
            assert!(rest.is_empty());
            let text = board.text(lights).to_string();
            assert_eq!(board.parse(&text), Some(lights));
            assert_eq!(
                [board.parse(&text[1..]), board.parse(&format!("{text}."))],
                [None; 2]
            );
        }
    }
}
