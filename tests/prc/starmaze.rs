//! What Starmaze's scenarios cannot say in a few lines, or cannot see at all.

use std::collections::BTreeSet;

use builtin::Sound;
use device::{Device, Frame};
use puzzles::starmaze::{Figure, Maze};

use crate::palm::{GREY, MODELS, MONO, Palm, whole_prc};

const TAKE_BACK: (u16, u16) = (148, 70);

/// At the finish's door, with Solve on.
const LAST_MOVE_TO_GO: &str = "menu Board/Starmaze; menu Help/Solve; follow 10";

fn tap(palm: &mut Palm, (x, y): (u16, u16)) {
    let device = palm.device();
    device.pen_down(x, y).unwrap();
    device.pen_up().unwrap();
    device.settle().unwrap();
}

/// The black pixels that hang together with one, as the screen shows them.
fn blot(frame: &Frame, from: (u16, u16)) -> BTreeSet<(u16, u16)> {
    let (mut blot, mut open) = (BTreeSet::new(), vec![from]);
    while let Some((x, y)) = open.pop() {
        if frame.pixel(x.into(), y.into()) == [0; 3] && blot.insert((x, y)) {
            open.extend((x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y))));
        }
    }
    blot
}

/// Each cell's shape is taken from the screen. A tap on each of its pixels must make the same
/// move as a tap on its heart.
#[test]
fn every_pixel_of_each_cell_hits_that_cell() {
    let mut palm = Palm::new(MONO);
    palm.play("menu Board/Starmaze");
    let heart = |cell| {
        let [x, y] = Figure::full(Maze::NINE, 1).heart(cell);
        (24 + x as u16, 17 + y as u16)
    };
    // Each group of cells is black after the moves before it.
    let stages: [(&[u8], &str); 3] = [
        (&[8], "light 2 2"),
        (&[0, 2, 4, 6], "light 2 1; light 2 3"),
        (&[1, 3, 5, 7], "expect pattern 427"),
    ];
    for (cells, then) in stages {
        for &cell in cells {
            let before = palm.screen();
            let pixels = blot(&before, heart(cell));
            assert!((400..1200).contains(&pixels.len()), "{}", pixels.len());
            tap(&mut palm, heart(cell));
            let after = palm.screen();
            assert!(after != before);
            for pixel in pixels {
                tap(&mut palm, TAKE_BACK);
                tap(&mut palm, pixel);
                assert!(palm.screen() == after, "{pixel:?} misses cell {cell}");
            }
            tap(&mut palm, TAKE_BACK);
        }
        palm.play(then);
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
