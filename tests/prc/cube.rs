//! The Cube: what its picture shows, where the pen may land, and the frames of a turn.

use std::collections::BTreeSet;

use device::Device;
use puzzles::Lights;
use puzzles::cube::{BOARD as CUBE, Pose, View};
use puzzles::save::{Save, Setting};
use scenario::Field;

use crate::palm::{GREY, MODELS, MONO, Model, Palm, tap, win};

const SPIN: &str = "pen down 30 90; pen move 90 90; pen up";
const ROLL: &str = "pen down 30 50; pen move 30 110; pen up";

fn holding(model: Model, change: impl FnOnce(&mut Save)) -> Palm {
    Palm::resuming(model, |save| {
        save.choose_board(CUBE);
        change(save);
    })
}

fn field(palm: &mut Palm, field: Field) -> Lights {
    let shown = palm.show();
    shown
        .get(field)
        .map_or(Lights::NONE, |text| CUBE.parse(text).unwrap())
}

/// The lights that can be played at first, in either view, and their middles.
fn within_reach(flat: bool) -> Vec<(u8, [u8; 2])> {
    let poses = if flat { &Pose::NET[..] } else { &[Pose::SOLID] };
    let sheets = poses.iter().flat_map(|pose| pose.sheets());
    sheets.flat_map(|sheet| View::HOME.lights(sheet)).collect()
}

#[test]
fn all_54_lights_and_marks_can_be_read_however_it_is_held() {
    for model in MODELS {
        let mut palm = holding(model, |_| ());
        palm.play("menu Mode/Random; select 25; menu Help/Solve; wait 200");
        let mut views = BTreeSet::new();
        // Four spins on each of the six tops.
        for top in [0, 1, 1, 1, 2, 3] {
            palm.play(["", ROLL, &[SPIN, ROLL].join(";"), &[ROLL; 2].join(";")][top]);
            for _ in 0..4 {
                palm.play(SPIN).play("expect screen saved");
                views.insert(palm.show().get(Field::View).unwrap().to_owned());
            }
        }
        assert_eq!(views.len(), 24);
        palm.play("button View; expect view flat; expect screen saved");
    }
}

#[test]
fn holding_any_light_outlines_its_five_and_leaves_no_trace() {
    for (model, flat) in MODELS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut palm = holding(model, |save| save.set(Setting::FlatCube, flat));
        palm.play("menu Mode/Random; select 25; menu Help/Solve; remember");
        for (light, [x, y]) in within_reach(flat) {
            palm.play(&format!(
                "pen down {x} {y}; expect lights remembered; expect marks remembered"
            ));
            assert_eq!(
                field(&mut palm, Field::Outlined),
                CUBE.flips(light),
                "{model:?} {light}"
            );
            palm.play(&format!(
                "pen move {x} {}; pen up; expect screen remembered",
                y + 15
            ));
        }
    }
}

#[test]
fn each_light_is_played_by_its_row_and_column() {
    for flat in [false, true] {
        let mut palm = holding(MONO, |save| save.set(Setting::FlatCube, flat));
        palm.play("menu Mode/Edit; remember");
        for light in 0..CUBE.lights() {
            assert_eq!(
                palm.play(&tap(CUBE, light)).lights(CUBE),
                Lights::one(light)
            );
            palm.play(&tap(CUBE, light)).play("expect view remembered");
        }
    }
}

#[test]
fn the_pen_cannot_miss_on_the_solid_and_takes_the_light_that_is_drawn_there() {
    let mut palm = holding(GREY, |_| ());
    let dark = palm.play("menu Mode/Edit").screen();
    let lines = (12..109).flat_map(|x| [(x, 60), (x, 81), (x, 100)]);
    for (x, y) in lines.chain((33..130).flat_map(|y| [(58, y), (60, y)])) {
        let point = format!("tap {x} {y}");
        assert_eq!(palm.play(&point).lights(CUBE).count(), 1, "{point}");
        // Only the body between the lights is black.
        let before = dark.pixel(x, y);
        assert!(
            before == [0; 3] || palm.screen().pixel(x, y) != before,
            "{point}"
        );
        palm.play(&point);
    }
}

#[test]
fn a_move_draws_little_and_nothing_flickers() {
    for model in MODELS {
        let film = holding(model, |_| ()).film("pen down 52 85; pen up; wait 300");
        assert!(film.iter().all(|repaint| repaint.flickered == 0));
        let areas = film
            .iter()
            .flat_map(|repaint| &repaint.drawings)
            .map(|it| it.area);
        for area in areas.filter(|area| area.left < 120) {
            assert!(
                area.right - area.left < 52 && area.bottom - area.top < 52,
                "{area:?}"
            );
        }
    }
}

#[test]
fn a_turn_is_a_few_frames_unless_animation_is_off() {
    for still in [false, true] {
        for turn in [SPIN, ROLL, "tap 106 35", "key up; key up"] {
            let mut palm = holding(MONO, |save| save.set(Setting::Still, still));
            let start = palm.device().ticks();
            let film = palm.film(turn);
            let turning = film
                .iter()
                .filter(|repaint| palm.0.read(&repaint.frame).get(Field::View) == Some("turning"));
            let pictures = BTreeSet::from_iter(turning.map(|repaint| &repaint.frame.pixels));
            assert_eq!(pictures.len(), if still { 0 } else { 3 }, "{turn}");
            // Without frames between, a small face's number is wiped and written at one go.
            let flickered = film.iter().map(|repaint| repaint.flickered).max();
            assert!(
                flickered <= Some(if still { 40 } else { 0 }),
                "{turn}: {flickered:?}"
            );
            assert!(film.last().unwrap().ticks - start < 80, "{turn}");
            palm.play("expect view not up, front, right; expect moves 0");
        }
    }
}

#[test]
fn at_rest_and_under_a_resting_pen_it_never_wakes() {
    let mut palm = holding(MONO, |_| ());
    for lines in [SPIN, "pen down 46 83"] {
        let before = palm
            .play(lines)
            .play("wait 300")
            .device()
            .counters()
            .wakeups;
        palm.device().wait(1000).unwrap();
        assert_eq!(palm.device().counters().wakeups, before, "{lines}");
    }
}

#[test]
fn the_cursor_stands_out_in_grey_on_lit_and_unlit_lights() {
    for lit in [false, true] {
        let mut palm = holding(GREY, |_| ());
        palm.play("menu Mode/Edit; light 8 2");
        let plain = palm.play(if lit { "" } else { "light 8 2" }).screen();
        let aimed = palm.play("key up; expect cursor 8 2").screen();
        let pairs = plain.pixels.iter().zip(&aimed.pixels);
        let changed = pairs.filter(|(a, b)| a[0].abs_diff(b[0]) >= 64).count();
        assert!(changed >= 120, "only {changed} pixels");
    }
}

#[test]
fn a_trace_has_dots_and_a_finished_ladder_stars() {
    for model in MODELS {
        // The first puzzle's two taps, of which the trace makes the lower first.
        let mut palm = holding(model, |_| ());
        let lights = palm.lights(CUBE);
        let first = CUBE.solution(lights).unwrap().first().unwrap();
        palm.play("menu Help/Trace; button Next");
        assert_eq!(field(&mut palm, Field::Marks), Lights::one(first));
        assert_eq!(palm.lights(CUBE), lights ^ CUBE.flips(first));

        let mut palm = holding(model, |save| win(&mut save.game, CUBE.puzzle_count()));
        assert_eq!(palm.lights(CUBE), CUBE.cross());
        let stars = palm.screen();
        palm.play("menu Mode/Edit");
        for light in crate::palm::members(CUBE.cross()) {
            palm.play(&tap(CUBE, light));
        }
        let middle = |frame: &device::Frame| {
            frame.pixels[frame.pixels.len() / 4..][..frame.pixels.len() / 2].to_vec()
        };
        let (lit, side) = (middle(&palm.screen()), stars.side());
        let differ = middle(&stars).into_iter().zip(lit).enumerate();
        assert!(
            differ
                .filter(|(at, (a, b))| at % side < side * 3 / 4 && a != b)
                .count()
                > 500
        );
    }
}

#[test]
fn the_net_shows_which_edges_join_and_its_faces_are_apart() {
    let frame = holding(MONO, |save| save.set(Setting::FlatCube, true)).screen();
    assert!(CUBE.guides().len() >= 6);
    for &[x, y, ..] in CUBE.guides() {
        assert_eq!(
            frame.pixel(x.into(), y.into()),
            [0; 3],
            "no line at {x} {y}"
        );
    }
    // All round the front.
    for (x, y) in [(60, 49), (60, 82), (42, 66), (78, 66)] {
        assert_eq!(frame.pixel(x, y), [255; 3], "no gap at {x} {y}");
    }
}
