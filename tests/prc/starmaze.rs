//! What Starmaze's scenarios cannot say in a few lines, or cannot see at all.

use std::collections::BTreeSet;

use builtin::Sound;
use device::{Device, Frame};
use puzzles::random::Rng;
use puzzles::starmaze::{Figure, Maze};
use scenario::Field;

use crate::palm::{COLOUR, GREY, HIGH_DENSITY, MODELS, MONO, Palm, whole_prc};

/// At the finish's door, with Solve on.
const LAST_MOVE_TO_GO: &str = "menu Board/Starmaze; menu Help/Solve; follow 10";

fn tap(palm: &mut Palm, (x, y): (u16, u16)) {
    let device = palm.device();
    device.pen_down(x, y).unwrap();
    device.pen_up().unwrap();
    device.settle().unwrap();
}

fn is_black(frame: &Frame, (x, y): (u16, u16)) -> bool {
    frame.pixel(x.into(), y.into()) == [0; 3]
}

/// The black pixels that hang together with one, as the screen shows them.
fn blot(frame: &Frame, from: (u16, u16)) -> BTreeSet<(u16, u16)> {
    let (mut blot, mut open) = (BTreeSet::new(), vec![from]);
    while let Some((x, y)) = open.pop() {
        if is_black(frame, (x, y)) && blot.insert((x, y)) {
            open.extend((x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y))));
        }
    }
    blot
}

/// Each cell's shape is taken from the screen. Then one long walk taps every pixel of them, and
/// the screen must follow the rules at each move.
#[test]
fn every_pixel_of_each_cell_hits_that_cell() {
    let maze = Maze::NINE;
    let heart = |cell| {
        let [x, y] = Figure::full(maze, 1).heart(cell);
        (24 + x as u16, 15 + y as u16)
    };
    let mut palm = Palm::new(GREY);
    let start = palm.play("menu Board/Starmaze").screen();
    let finish = palm.play("menu Help/Solve; follow; button OK").screen();
    let shape = |cell| {
        blot(
            if cell == maze.centre() {
                &start
            } else {
                &finish
            },
            heart(cell),
        )
    };
    let mut untried: Vec<_> = (0..maze.cells()).map(shape).collect();
    assert!(untried.iter().all(|cell| (300..1200).contains(&cell.len())));

    let (mut pattern, mut rng) = (maze.finish(), Rng::new(1));
    while untried.iter().any(|pixels| !pixels.is_empty()) {
        // The Pit and the finish would end the walk, and chance keeps it from circling.
        let best = (0..maze.cells())
            .filter_map(|cell| Some((cell, maze.tap(pattern, cell)?)))
            .filter(|&(_, next)| next != 0 && next != maze.finish())
            .max_by_key(|&(cell, _)| untried[usize::from(cell)].len() as u16 + rng.below(50));
        let Some((cell, next)) = best else {
            palm.play("button Restart");
            pattern = maze.start();
            continue;
        };
        let pixel = untried[usize::from(cell)].pop_first();
        tap(&mut palm, pixel.unwrap_or(heart(cell)));
        let frame = palm.screen();
        let shown = (0..maze.cells()).map(|cell| u32::from(is_black(&frame, heart(cell))) << cell);
        assert_eq!(shown.sum::<u32>(), next, "{pixel:?} misses cell {cell}");
        pattern = next;
    }
}

fn notes(palm: &mut Palm, lines: &str) -> Vec<Sound> {
    palm.device().take_sounds();
    let mut sounds = palm.play(lines).device().take_sounds();
    sounds.retain(|sound| matches!(sound, Sound::Tone { amplitude: 1.., .. }));
    sounds
}

#[test]
fn the_refrain_plays_on_entering_and_at_the_finish_only() {
    let mut palm = Palm::new(GREY);
    let refrain = notes(&mut palm, "menu Board/Starmaze");
    assert_eq!(refrain.len(), 9);
    assert_eq!(notes(&mut palm, "relaunch"), refrain);
    let elsewhere = "button Map; button Done; button Comments; button Done; button Restart";
    assert_eq!(notes(&mut palm, elsewhere), []);
    palm.play(LAST_MOVE_TO_GO);
    assert_eq!(notes(&mut palm, "follow"), refrain);
}

#[test]
fn a_tap_cuts_the_refrain_short_and_does_nothing_else() {
    let mut palm = Palm::new(GREY);
    let heard = notes(&mut palm, "nowait shortcut m; wait 25; tap 80 73");
    assert!((1..5).contains(&heard.len()), "{heard:?}");
    palm.play("expect pattern 16").play(LAST_MOVE_TO_GO);
    let heard = notes(&mut palm, "nowait light 2 2; wait 25; tap 80 37");
    assert!((1..5).contains(&heard.len()), "{heard:?}");
    palm.play("expect dialog contains 11 moves; button OK; expect pattern 495");
}

#[test]
fn every_screen_comes_back_after_an_alarm() {
    for model in MODELS {
        let mut palm = Palm::with(model, &whole_prc());
        palm.device().set_save_behind(false);
        let mut palm = palm.launched();
        for lines in [
            "menu Board/Starmaze; light 2 2; button Hint",
            "button Map; button Way; tap 60 60",
            "button Done; button Comments; button Down",
        ] {
            palm.play(lines);
            let before = palm.screen();
            palm.device().alarm().unwrap();
            palm.device().settle().unwrap();
            assert!(palm.screen() == before, "after `{lines}` on {model:?}");
        }
    }
}

#[test]
fn a_small_heap_is_reported() {
    let mut palm = Palm::new(MONO);
    palm.play("menu Board/Starmaze");
    palm.device().set_heap_limit(3000);
    palm.play("button Map; expect dialog contains not enough memory");
}

fn brightness(frame: &Frame, x: usize, y: usize) -> u16 {
    let pixel = frame.pixel(x * frame.scale, y * frame.scale);
    pixel.into_iter().map(u16::from).sum::<u16>() / 3
}

#[test]
fn the_sky_turns_from_day_to_night_while_on_and_off_stay_as_they_are() {
    for model in [GREY, COLOUR, HIGH_DENSITY] {
        let mut palm = Palm::new(model);
        let day = palm.play("menu Board/Starmaze").screen();
        let night = palm.play("light 2 2").screen();
        assert!(brightness(&day, 58, 20) > brightness(&night, 58, 20) + 40);
        // The centre is on by day, and the top cell by night.
        let cells = |frame| [71, 35].map(|y| brightness(frame, 80, y));
        let ([on, off], [night_off, night_on]) = (cells(&day), cells(&night));
        assert_eq!([on, off], [night_on, night_off]);
        assert!(on < 20 && off == 255, "{model:?}");
    }
}

#[test]
fn the_goal_is_shown_as_a_black_ring_on_a_card() {
    for model in MODELS {
        let mut palm = Palm::new(model);
        for lines in ["menu Board/Starmaze", "light 2 2", "menu Size/5 Cells"] {
            let frame = palm.play(lines).screen();
            assert_eq!(brightness(&frame, 148, 27), 255);
            for (x, y) in [(148, 20), (148, 33), (141, 27), (154, 27)] {
                assert!(brightness(&frame, x, y) < 20, "{x}, {y} on {model:?}");
            }
        }
    }
}

#[test]
fn the_dragons_have_the_finer_pixels_of_high_density() {
    let frame = Palm::new(HIGH_DENSITY).play("menu Board/Starmaze").screen();
    let squares = (0..24).flat_map(|x| (40..127).map(move |y| (2 * x, 2 * y)));
    let split = squares.filter(|&(x, y)| frame.pixel(x, y) != frame.pixel(x + 1, y + 1));
    assert!(split.count() > 200);
}

/// Moves flip a picture's bits, from notes if there is room for them. One wrong bit would stay.
#[test]
fn a_long_walk_leaves_the_screen_that_a_launch_draws() {
    let mut rng = Rng::new(2);
    for model in MODELS {
        let mut palm = Palm::new(model);
        palm.play("menu Board/Starmaze");
        for maze in (0..=25).filter_map(Maze::new) {
            palm.play(&format!("menu Size/{} Cells", maze.cells()));
            palm.play("menu Help/Walk-through");
            palm.play(&format!("follow {}", maze.cells() + 1));
            for _ in 0..1 + rng.below(2) {
                palm.play("menu Game/Undo; key down; key right");
            }
            palm.play("tap 58 135; remember; relaunch; expect screen remembered");
        }
    }
}

/// The sets of pixels in an ink that hang together, within the map.
fn strokes(frame: &Frame, ink: [u8; 3]) -> Vec<BTreeSet<(usize, usize)>> {
    let map = (0..160).flat_map(|x| (17..114).map(move |y| (x, y)));
    let mut left: BTreeSet<_> = map.filter(|&(x, y)| frame.pixel(x, y) == ink).collect();
    let mut strokes = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut stroke, mut open) = (BTreeSet::from([first]), vec![first]);
        while let Some((x, y)) = open.pop() {
            for next in (x.max(1) - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y))) {
                if left.remove(&next) {
                    stroke.insert(next);
                    open.push(next);
                }
            }
        }
        strokes.push(stroke);
    }
    strokes
}

#[test]
fn the_map_arches_the_exits_clear_of_their_row_and_dots_the_trail() {
    const EXIT: [u8; 3] = [0xCC, 0x00, 0x33];
    const TRAIL: [u8; 3] = [0x00, 0x66, 0xFF];
    let mut palm = Palm::new(COLOUR);
    let frame = palm.play("menu Board/Starmaze; button Map").screen();
    assert_eq!(strokes(&frame, TRAIL), []);
    // The start's one exit is at the far end of its row.
    let exit = strokes(&frame, EXIT)
        .into_iter()
        .flatten()
        .collect::<BTreeSet<_>>();
    let column = |at| {
        exit.iter()
            .filter(|&&(x, _)| x == at)
            .map(|&(_, y)| y)
            .collect::<Vec<_>>()
    };
    assert!(
        (8..152).all(|x| !column(x).is_empty()),
        "the arch is broken"
    );
    assert!(column(40).iter().all(|&y| y > 30));
    // Its arrowhead narrows towards that end.
    let widest = (60..100).max_by_key(|&x| column(x).len()).unwrap();
    assert_eq!(
        [-1, 0, 1].map(|by| column(widest.wrapping_add_signed(by)).len()),
        [1, 5, 3]
    );

    let frame = palm.play("button Done; light 2 2; button Map").screen();
    assert!(strokes(&frame, TRAIL).len() > 30);
    let frame = palm
        .play("button Done; menu Game/Undo; button Map")
        .screen();
    assert_eq!(strokes(&frame, TRAIL), []);
}

/// Every line is read whole, so none is cut by the page's ends or by the scroll bar.
#[test]
fn scrolling_shows_every_line_of_the_comments_whole() {
    let texts = [
        (
            "",
            include_str!("../../resources/text/starmaze-comments.txt"),
        ),
        (
            "button Spoilers",
            include_str!("../../resources/text/starmaze-answers.txt"),
        ),
    ];
    for (opening, text) in texts {
        for step in ["key down", "tap 60 140"] {
            let mut palm = Palm::new(MONO);
            palm.play("menu Board/Starmaze; button Comments")
                .play(opening);
            let mut pages = Vec::new();
            loop {
                let shown = palm.show();
                pages.push(shown.get(Field::Text).unwrap().to_owned());
                if !shown.get(Field::Buttons).unwrap().contains("Down") {
                    break;
                }
                assert!(pages.len() < 20, "`{step}` does not reach the end");
                palm.play(step);
            }
            for line in text.lines().filter(|line| !line.starts_with('#')) {
                let line = line.trim_start_matches(['*', '@', '!', '%']);
                assert!(
                    pages.iter().any(|page| page.contains(line)),
                    "{line:?} by `{step}`"
                );
            }
        }
    }
}
