//! What Starmaze's scenarios cannot say in a few lines, or cannot see at all.

use std::collections::BTreeSet;

use builtin::Sound;
use device::{Device, Frame};
use puzzles::random::Rng;
use puzzles::starmaze::{Figure, Maze};

use crate::palm::{GREY, MODELS, MONO, Palm, whole_prc};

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
        (24 + x as u16, 17 + y as u16)
    };
    let mut palm = Palm::new(MONO);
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
    assert!(untried.iter().all(|cell| (400..1200).contains(&cell.len())));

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
