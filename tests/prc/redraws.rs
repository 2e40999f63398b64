//! Every screen comes back, after every kind of dialog, when no dialog keeps what it covers.

use builtin::{Os, Screen};
use puzzles::Board;
use scenario::Field;

use crate::citizen::{PLACES, SYSTEM_DIALOGS};
use crate::palm::{GREY, HIGH_DENSITY, MONO, Model, Palm};

const INTERRUPTIONS: [fn(&mut Palm); 4] = [
    |palm| palm.device().alarm().unwrap(),
    |palm| _ = palm.play("key find; button Cancel"),
    |palm| _ = palm.play("key graffiti; button Done"),
    |palm| _ = palm.play("key find; key graffiti; button Done; button Cancel"),
];

fn forgetful(model: Model) -> Palm {
    let mut palm = Palm::new(model);
    palm.device().set_save_behind(false);
    palm
}

#[test]
fn after_the_systems_dialogs() {
    for model in [MONO, HIGH_DENSITY] {
        for (there, back) in PLACES.into_iter().chain(SYSTEM_DIALOGS) {
            let undisturbed = Palm::new(model).play(there).play(back).screen();
            let mut palm = forgetful(model);
            let (before, shown) = (palm.play(there).screen(), palm.show());
            for interrupt in INTERRUPTIONS {
                interrupt(&mut palm);
                if SYSTEM_DIALOGS.contains(&(there, back)) {
                    assert_eq!(palm.show().get(Field::Dialog), shown.get(Field::Dialog));
                } else {
                    assert!(palm.screen() == before, "in `{there}`");
                }
            }
            assert!(palm.play(back).screen() == undisturbed, "after `{there}`");
        }
    }
}

#[test]
fn after_its_own_dialogs() {
    for (there, back) in PLACES.into_iter().chain(SYSTEM_DIALOGS) {
        let undisturbed = Palm::new(GREY).play(there).play(back).screen();
        let screen = forgetful(GREY).play(there).play(back).screen();
        assert!(screen == undisturbed, "after `{there}`");
    }
}

#[test]
fn when_the_heap_is_short() {
    let mut palm = Palm::new((Os(3, 3), Screen::Mono));
    palm.0.leave().unwrap();
    palm.device().set_heap_limit(4000);
    palm.play("relaunch; light 1 1; remember; key graffiti; button Done; expect screen remembered");
}

#[test]
fn an_alarm_in_an_animation_leaves_the_next_puzzle() {
    let mut palm = Palm::new(MONO);
    let last_tap = palm.nearly_solve(Board::CLASSIC, 0);
    palm.play(&format!("nowait {last_tap}; wait 40"))
        .device()
        .alarm()
        .unwrap();
    palm.play("expect level 2; remember; relaunch; expect screen remembered");
}

#[test]
fn a_menu_costs_no_drawing() {
    let mut palm = Palm::new(GREY);
    let frames = palm.film("key menu; tap 150 150");
    assert!(frames.iter().all(|frame| frame.drawings.is_empty()));
}
