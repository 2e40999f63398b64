//! 2000 and Custom: what the screen shows of every kind of grid is what the game holds.

use builtin::{Os, Screen};
use palm_db::SavedPreferences;
use puzzles::Field as Place;
use puzzles::custom::Grid;
use puzzles::save::{Save, VERSION};
use scenario::{Field, prefs};

use crate::palm::{COLOUR, MODELS, MONO, Palm};

const TAPS: [&str; 4] = ["plus", "x", "knight", "odd"];

/// Every size of light, on every screen, in each look: `expect screen saved` reads them all back.
#[test]
fn every_size_shows_its_lights_and_marks_under_the_cursor_too() {
    for (model, turn) in MODELS.into_iter().zip(0..) {
        let mut palm = Palm::new(model);
        for side in 3..=10 {
            let tap = TAPS[(side + turn) % 3];
            for (tap, colours) in [(tap, 2), (tap, 3), ("odd", 2), ("odd", 3)] {
                palm.play(&format!(
                    "custom {side}x{} {tap} {colours}; select 3; shortcut x; key down",
                    3 + (side + turn) % (side - 2)
                ));
                for step in ["key select", "key right", "key select", "key down"] {
                    palm.play(step).play("wait 120; expect screen saved");
                }
                palm.play("follow; expect moves 0; expect minimum 3");
            }
        }
    }
}

#[test]
fn the_dots_on_a_light_are_the_neighbours_that_it_flips() {
    let mut palm = Palm::new(COLOUR);
    palm.play("custom 5x5 odd 2; select 8");
    let place = Place::custom(Grid::chosen([5, 5, 2, 0], 0).unwrap()).unwrap();
    let lights = |palm: &mut Palm| palm.show().get(Field::Lights).unwrap().replace('/', "");
    let mut shapes = std::collections::BTreeSet::new();
    for light in [6, 7, 8, 11, 12, 13, 16, 17, 18_u8] {
        let (frame, before) = (palm.screen(), lights(&mut palm));
        let (left, top) = place.place(light);
        let pixel = |x: u8, y: u8| frame.pixels[usize::from(top + y) * 160 + usize::from(left + x)];
        let tap = format!("light {} {}", light / 5 + 1, light % 5 + 1);
        let after = lights(palm.play(&tap));
        palm.play(&tap);
        let (mut dotted, mut flipped) = (Vec::new(), Vec::new());
        for (row, column) in (0..9).filter(|&at| at != 4).map(|at| (at / 3, at % 3)) {
            dotted.push(pixel(7 + 4 * column, 7 + 4 * row) != pixel(11, 11));
            let other = usize::from(light - 6 + 5 * row + column);
            flipped.push(before[other..=other] != after[other..=other]);
        }
        assert_eq!(dotted, flipped, "light {light}");
        shapes.insert(dotted);
    }
    assert!(shapes.len() > 4, "{shapes:?}");
}

#[test]
fn a_win_on_odd_shapes_brings_new_ones() {
    let mut palm = Palm::new(MONO);
    palm.play("custom 6x6 odd 2; select 2; shortcut e");
    let new = palm.screen();
    palm.play("relaunch");
    assert!(palm.screen() == new);
    palm.play("shortcut n; shortcut x; follow; shortcut e");
    assert!(palm.screen() != new);
}

/// A Pilot has about 15 KB of heap free, and the largest lights have the most looks to keep.
#[test]
fn all_of_it_runs_in_the_heap_of_the_first_pilot() {
    let mut palm = Palm::new((Os(1, 0), Screen::Mono));
    palm.0.leave().unwrap();
    palm.device().set_heap_limit(11_000);
    palm.play("relaunch");
    for choices in ["3x3 odd 3", "10x10 odd 3"] {
        palm.play(&format!(
            "custom {choices}; select 4; shortcut t; button Next; button Done; shortcut g; \
             button Done; shortcut x; key down; follow; expect minimum 4"
        ));
    }
}

#[test]
fn the_ladder_of_2000_ends_in_a_cross_of_stars() {
    for model in MODELS {
        let mut palm = Palm::new(model);
        palm.0.leave().unwrap();
        let mut save = Save::open(None).0;
        save.visit_index(Place::TWO_THOUSAND);
        while !save.game.is_set_up() {
            save.work(&mut Default::default());
        }
        while save.game.level() != Some(50) {
            while save.game.conclude().is_none() {
                let light = save.game.way().first().unwrap();
                save.game.tap(light);
            }
        }
        let mut backup = SavedPreferences::new();
        save.store(|id, record| {
            backup.put(prefs::RECORD.0, id, VERSION.into(), record);
            true
        });
        prefs::restore(&backup, palm.device()).unwrap();
        palm.play(
            "relaunch; expect level 50; expect minimum 24; shortcut x; follow; \
             expect lights 00100/00100/11111/00100/00100",
        );
    }
}
