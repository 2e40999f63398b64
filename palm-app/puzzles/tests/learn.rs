//! Learn's lessons against Classic's own rules, and its method against every board.

#![cfg(feature = "family")]

use puzzles::learn::{self, GRID, LESSONS, Lesson, ROW, Reply, SIDE, TABLE};
use puzzles::save::Save;
use puzzles::{Board, Lights};

const CLASSIC: Board = Board::CLASSIC;

fn on_grid(light: u8) -> u8 {
    light / SIDE * ROW + light % SIDE
}

fn as_classic(lights: Lights) -> Lights {
    let lit = (0..25).filter(|&light| lights.has(on_grid(light)));
    let classic = lit.fold(Lights::NONE, |all, light| all ^ Lights::one(light));
    assert_eq!(classic.count(), lights.count(), "a light is off the corner");
    classic
}

/// Taps those top lights and chases. Returns the bottom row, and every tap as a bit.
fn chase(mut lights: Lights, top: u8) -> (u8, u32) {
    let mut taps = 0;
    for light in 0..25 {
        let wanted = match light {
            0..5 => top >> light & 1 == 1,
            _ => lights.has(light - 5),
        };
        if wanted {
            lights ^= CLASSIC.flips(light);
            taps |= 1 << light;
        }
    }
    let bottom = (0..5).map(|column| u8::from(lights.has(20 + column)) << column);
    (bottom.sum(), taps)
}

/// Finishes a lesson, trying every wrong tap before each right one. Returns it and its taps.
fn stumble_through(number: u8) -> (Lesson, u8) {
    let (mut lesson, mut taps) = (Lesson::new(number), 0);
    loop {
        if lesson.awaits_restart() {
            assert_eq!(lesson.tap(0), Reply::Refused);
            lesson.turn(true);
        }
        let before = lesson.lights();
        let is_right = |&light: &u8| lesson.clone().tap(light) != Reply::Refused;
        let (right, wrong): (Vec<u8>, Vec<u8>) = (0..25).map(on_grid).partition(is_right);
        for light in wrong {
            lesson.tap(light);
            assert_eq!((lesson.lights(), lesson.words()), (before, Lesson::SLIP));
        }
        let marked = (0..GRID.lights()).filter(|&light| lesson.marks().has(light));
        assert_eq!(Vec::from_iter(marked), right);

        let light = *right.last().unwrap();
        let reply = lesson.tap(light);
        taps += 1;
        let after = as_classic(before) ^ CLASSIC.flips(light / ROW * SIDE + light % ROW);
        match reply {
            Reply::Again => assert!(after.is_empty() && lesson.marks().first() == Some(light)),
            _ => assert_eq!(as_classic(lesson.lights()), after),
        }
        assert!(lesson.words() < Lesson::SLIP);
        if !lesson.awaits_tap() {
            return (lesson, taps);
        }
    }
}

#[test]
fn every_lesson_follows_classics_rules_and_survives_every_wrong_tap() {
    let taps = (0..LESSONS).map(|number| {
        let (mut lesson, taps) = stumble_through(number);
        let words = lesson.words();
        assert_eq!(words + 1, Lesson::new(number + 1).words());
        assert_eq!((lesson.tap(0), lesson.words()), (Reply::Refused, words));
        taps
    });
    // The words speak of 19 taps in the fourth and fifth, and of 7 in the last.
    assert_eq!(Vec::from_iter(taps), [1, 4, 2, 9, 10, 7]);
}

#[test]
fn the_last_three_tell_one_true_story() {
    let puzzle = as_classic(Lesson::new(3).lights());
    assert_eq!(puzzle, CLASSIC.puzzle(6));
    assert_eq!(CLASSIC.solution(puzzle).unwrap().count(), 7);
    let left_over = stumble_through(3).0.lights();
    assert_eq!(Lesson::new(4).lights(), left_over);
    assert_eq!(Lesson::new(4).marks().first(), Some(2));
    let mut last = Lesson::new(5);
    assert_eq!(last.lights(), left_over);
    last.turn(true);
    assert_eq!(as_classic(last.lights()), puzzle);
}

#[test]
fn the_lessons_keep_to_their_corner() {
    assert_eq!((GRID.name(), GRID.columns()), ("deluxe", ROW));
    let used = (0..=u8::MAX).filter(|&light| learn::has(light));
    assert!(used.eq((0..25).map(on_grid)));
    let mut lesson = Lesson::new(0);
    assert_eq!((lesson.tap(SIDE), lesson.words()), (Reply::Refused, 0));
}

#[test]
fn a_chased_board_opens_the_summary() {
    let game = &mut Save::open(None).0.game;
    assert_eq!(Lesson::suited_to(game).number(), 0);
    for _ in 0..3 {
        let (_, taps) = chase(game.lights(), 0);
        for light in (0..25).filter(|light| taps >> light & 1 == 1) {
            game.tap(light);
        }
        game.conclude();
    }
    assert_eq!(game.level(), Some(3));
    assert_eq!(Lesson::suited_to(game).number(), LESSONS);
}

#[test]
fn the_table_has_every_bottom_row() {
    let row = |bits: u8| (0..5).map(move |at| if bits >> at & 1 == 1 { '#' } else { '.' });
    let rows = TABLE.map(|entry| String::from_iter(row(entry.bottom)));
    assert_eq!(rows[..5], [".##.#", "###..", "##.##", "..###", "#.##."]);
    assert_eq!(TABLE.map(|entry| entry.top), [1, 2, 4, 8, 16, 3, 9]);
    for entry in TABLE {
        assert_eq!(chase(Lights::NONE, entry.top).0, entry.bottom);
    }
    for top in 0..32 {
        let (bottom, _) = chase(Lights::NONE, top);
        assert!(bottom == 0 || TABLE.iter().any(|entry| entry.bottom == bottom));
    }
}

#[test]
fn the_method_is_at_most_6_over_on_the_50_puzzles() {
    let overs = (0..50).map(|index| {
        let puzzle = CLASSIC.puzzle(index);
        let entry = TABLE
            .iter()
            .find(|entry| entry.bottom == chase(puzzle, 0).0);
        let (bottom, taps) = chase(puzzle, entry.map_or(0, |entry| entry.top));
        assert_eq!(bottom, 0);
        taps.count_ones() as u8 - CLASSIC.solution(puzzle).unwrap().count()
    });
    assert_eq!(overs.max(), Some(6));
}

/// A solution's top row settles the rest. So the sets of taps whose top row is empty or in the table
/// are just what the method plays, one for each board that has a solution.
#[test]
fn the_method_or_else_the_middle_three_wins_every_board() {
    let quiet = |top| match chase(Lights::NONE, top) {
        (0, taps) => Some(taps),
        _ => None,
    };
    let [_, a, b, c] = <[u32; 4]>::try_from(Vec::from_iter((0..32).filter_map(quiet))).unwrap();
    let middle_three = quiet(0b01110).unwrap();
    let mut too_many = 0;
    for top in TABLE
        .map(|entry| u32::from(entry.top))
        .into_iter()
        .chain([0])
    {
        for rest in 0..1 << 20 {
            let taps: u32 = rest << 5 | top;
            let with = |quiet: u32| (taps ^ quiet).count_ones();
            let minimum = with(0).min(with(a)).min(with(b)).min(with(c));
            if with(0) > minimum + 10 {
                too_many += 1;
                assert_eq!(with(middle_three), minimum);
            }
        }
    }
    // Five entries tap just one of the middle three, and 7 lights below the top row are then free.
    assert_eq!(too_many, 5 << 7, "of 8,388,608");
}
