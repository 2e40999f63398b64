//! Each animation, frame by frame.

use builtin::{Repaint, Sound};
use device::{Device, Frame};
use puzzles::game::Phase;
use puzzles::save::Save;
use puzzles::{Board, Lights};
use scenario::Field;

use crate::palm::{MODELS, MONO, Palm, board, members, win};

const CLASSIC: Board = Board::CLASSIC;
const TWO_SECONDS: u32 = 200;

/// The boards that some lines showed, in order, having checked that it was all over in time.
#[track_caller]
fn boards_shown(palm: &mut Palm, board: Board, lines: &str) -> Vec<Lights> {
    let start = palm.device().ticks();
    let film = palm.film(lines);
    let ticks = film.last().unwrap().ticks - start;
    assert!(ticks < TWO_SECONDS, "the animation took {ticks} ticks");
    let mut boards: Vec<Lights> = film
        .iter()
        .map(|repaint| palm.lights_in(&repaint.frame, board))
        .collect();
    boards.dedup();
    boards
}

/// The boards between the last tap's dark one and whatever comes next.
#[track_caller]
fn outcome(palm: &mut Palm, board: Board, wasted: usize) -> Vec<Lights> {
    let last_tap = palm.nearly_solve(board, wasted);
    palm.0.prepare(&last_tap.parse().unwrap()).unwrap();
    let mut boards = boards_shown(palm, board, &last_tap);
    assert_eq!(boards.pop(), Some(palm.lights(board)));
    boards
        .into_iter()
        .skip_while(|lights| lights.is_empty())
        .collect()
}

fn flashing(lights: Lights) -> Vec<Lights> {
    [lights, Lights::NONE].repeat(3)
}

#[test]
fn the_minimum_runs_a_spiral() {
    let inwards = [
        0, 1, 2, 3, 4, 9, 14, 19, 24, 23, 22, 21, 20, 15, 10, 5, 6, 7, 8, 13, 18, 17, 16, 11, 12,
    ];
    let spiral: Vec<Lights> = (1..=25)
        .map(|count| {
            inwards[..count]
                .iter()
                .fold(Lights::NONE, |lit, &light| lit | Lights::one(light))
        })
        .collect();
    for model in MODELS {
        assert_eq!(outcome(&mut Palm::new(model), CLASSIC, 0), spiral);
    }
}

#[test]
fn the_spiral_covers_every_board_a_light_at_a_time() {
    for board in Board::every().filter(|board| !board.lit_only()) {
        let mut palm = Palm::resuming(MONO, |save| save.choose_board(board));
        let counts: Vec<u8> = outcome(&mut palm, board, 0)
            .iter()
            .map(|lights| lights.count())
            .collect();
        assert_eq!(
            counts,
            Vec::from_iter(1..=board.lights()),
            "{}",
            board.name()
        );
    }
}

#[test]
fn as_many_lights_flash_as_moves_were_over() {
    let mut palm = Palm::new(MONO);
    for over in [2, 4, 6, 8, 10] {
        let boards = outcome(&mut palm, CLASSIC, over);
        assert_eq!(usize::from(boards[0].count()), over);
        assert_eq!(boards, flashing(boards[0]));
    }
    palm.play("expect level 6");
}

#[test]
fn eleven_or_more_over_flashes_a_big_x() {
    let x = CLASSIC.parse("#...#/.#.#./..#../.#.#./#...#").unwrap();
    for model in MODELS {
        let mut palm = Palm::new(model);
        assert_eq!(outcome(&mut palm, CLASSIC, 12), flashing(x));
        palm.play("expect level 1; expect moves 0");
    }
}

#[test]
fn random_boards_and_designs_are_judged_alike() {
    let mut palm = Palm::new(MONO);
    for start in ["menu Mode/Random", "menu Mode/Edit; light 3 3; button P/E"] {
        palm.play(start);
        assert_eq!(outcome(&mut palm, CLASSIC, 12)[0], CLASSIC.big_x());
        assert_eq!(outcome(&mut palm, CLASSIC, 0).len(), 25);
    }
}

/// One tap short of the end of the 3×3 ladder, and that tap.
fn before_the_finale() -> (Palm, String) {
    let small = board("3x3");
    let mut palm = Palm::resuming(MONO, |save| {
        save.choose_board(small);
        win(&mut save.game, 8);
    });
    let last_tap = palm.nearly_solve(small, 0);
    (palm, last_tap)
}

#[test]
fn a_ladder_ends_with_stars_and_a_fanfare() {
    let (small, (mut palm, last_tap)) = (board("3x3"), before_the_finale());
    let film = palm.film(&last_tap);
    let lights = |repaint: &Repaint| palm.lights_in(&repaint.frame, small);
    let spiral = film.iter().position(|frame| lights(frame) == small.all());
    let finale = &film[spiral.unwrap() + 1..];
    let mut counts: Vec<u8> = finale.iter().map(|frame| lights(frame).count()).collect();
    counts.dedup();
    assert_eq!(counts, [3, 5, 7, 9, 4, 5]);
    assert!(finale.last().unwrap().ticks - finale[0].ticks < TWO_SECONDS);
    let pitches = palm.device().take_sounds().into_iter().rev().take(6);
    let pitches = pitches.filter_map(|sound| match sound {
        Sound::Tone { hertz, .. } => Some(hertz),
        Sound::System(_) => None,
    });
    assert!(pitches.eq([2093, 1760, 2093, 1760, 1397, 1047]));
}

#[test]
fn a_tap_ends_the_finale_and_the_settings_prevent_it() {
    let (mut palm, last_tap) = before_the_finale();
    palm.play(&format!("nowait {last_tap}; wait 170"))
        .play("expect lights not .#./###/.#.; nowait tap 60 80; wait 10")
        .play("expect lights .#./###/.#.; expect level null");

    let (mut palm, last_tap) = before_the_finale();
    palm.play("menu Game/Preferences; button Animation; button Sound; button OK");
    palm.device().take_sounds();
    palm.play(&format!("nowait {last_tap}; wait 30; expect level null"));
    assert_eq!(palm.device().take_sounds(), []);
}

/// The 1999 program flashed one light and pressed another.
#[test]
fn a_hint_flashes_the_light_that_it_then_taps() {
    let mut palm = Palm::resuming(MONO, |save| win(&mut save.game, 25));
    for level in 1..=25 {
        palm.play(&format!("select {level}"));
        for _ in 0..2 {
            let before = palm.lights(CLASSIC);
            let mut boards = boards_shown(&mut palm, CLASSIC, "button Hint");
            boards.retain(|&lights| lights != before);
            let after = boards.pop().unwrap();
            let flashed: Vec<u8> = boards
                .iter()
                .flat_map(|&lights| members(lights ^ before))
                .collect();
            assert_eq!(flashed, [flashed[0]; 2], "level {level}");
            assert_eq!(after, before ^ CLASSIC.flips(flashed[0]), "level {level}");
            let minimum = |lights| CLASSIC.minimum(lights).unwrap();
            assert_eq!(minimum(after) + 1, minimum(before), "level {level}");
        }
    }
}

#[test]
fn a_win_is_stored_before_its_animation_starts() {
    let mut palm = Palm::new(MONO);
    let last_tap = palm.nearly_solve(CLASSIC, 0);
    palm.play(&format!("nowait {last_tap}"));
    while palm.lights(CLASSIC) != Lights::one(0) {
        assert_eq!(palm.show().get(Field::Level), Some("1"), "no spiral began");
        palm.play("wait 1");
    }
    assert_eq!(Save::open(palm.record().as_deref()).0.game.level(), Some(2));
}

#[test]
fn with_animation_off_nothing_flashes() {
    let mut palm = Palm::new(MONO);
    palm.play("menu Game/Preferences; button Animation; button OK");
    for wasted in [0, 4, 12] {
        assert_eq!(outcome(&mut palm, CLASSIC, wasted), []);
    }
}

fn corner(frame: &Frame) -> Vec<[u8; 3]> {
    (150..160)
        .flat_map(|y| (0..9).map(move |x| frame.pixel(x, y)))
        .collect()
}

/// Lit Only is the one board on which an attempt to deal can fail. Few do, so this is how many
/// deals a test may take to meet a real search.
const DEALS: usize = 400;

fn dealing_lit_only(difficulty: u8) -> Palm {
    let mut palm = Palm::resuming(MONO, |save| save.choose_board(board("deluxe-lit")));
    palm.play(&format!("menu Mode/Random; select {difficulty}"));
    palm
}

#[test]
fn a_bar_spins_during_a_search_and_is_then_erased() {
    let mut palm = dealing_lit_only(27);
    let blank = corner(&palm.screen());
    let turned = (0..DEALS).any(|_| {
        let mut bars = Vec::new();
        palm.play("nowait shortcut n");
        for _ in 0..40 {
            bars.push(corner(&palm.play("wait 1").screen()));
        }
        palm.device().settle().unwrap();
        assert!(corner(&palm.screen()) == blank, "the bar was left behind");
        bars.retain(|bar| *bar != blank);
        bars.dedup();
        bars.len() > 1
    });
    assert!(turned, "the bar never turned within one search");
}

#[test]
fn leaving_interrupts_a_search_and_returning_resumes_it() {
    let mut palm = dealing_lit_only(27);
    let interrupted = (0..DEALS).any(|_| {
        palm.play("nowait shortcut n").0.leave().unwrap();
        let (save, _) = Save::open(palm.record().as_deref());
        palm.play("relaunch; expect moves 0; expect minimum 27");
        save.game.phase() == Phase::Dealing
    });
    assert!(interrupted, "every search ran to its end");
}

#[test]
fn no_delay_is_added_to_show_the_bar() {
    let mut palm = Palm::new(MONO);
    palm.play("menu Mode/Random");
    for difficulty in [1, 14, 15] {
        palm.play(&format!("select {difficulty}; key command"));
        let film: Vec<Repaint> = palm.film("key n");
        let in_corner = |repaint: &&Repaint| {
            repaint
                .drawings
                .iter()
                .any(|drawing| drawing.area.top >= 150)
        };
        // One frame draws the bar, erases it and shows the new board, with no sleep between.
        let frames: Vec<&Repaint> = film.iter().filter(in_corner).collect();
        assert_eq!(frames.len(), 1);
        assert!(frames[0].frame == palm.screen());
    }
}
