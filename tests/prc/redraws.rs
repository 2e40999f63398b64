//! Every screen comes back, after every kind of dialog, when no dialog keeps what it covers.

use std::io;

use builtin::{Os, Screen};
use cloudpilot::{Cloudpilot, Setup};
use device::{Device, Frame};
use puzzles::Board;
use scenario::{Field, Player};

use crate::citizen::{PLACES, SYSTEM_DIALOGS};
use crate::palm::{GREY, HIGH_DENSITY, MONO, Model, Palm, whole_prc};

/// Find opens only over a screen, and Graffiti Help over anything.
const OVER_A_SCREEN: [&str; 2] = [
    "key find; button Cancel",
    "key find; key graffiti; button Done; button Cancel",
];
const OVER_ANYTHING: &str = "key graffiti; button Done";

fn forgetful(model: Model) -> Palm {
    let mut palm = Palm::new(model);
    palm.device().set_save_behind(false);
    palm
}

fn play(player: &mut Player<impl Device>, lines: &str) -> Frame {
    let script = lines.replace(';', "\n").parse().unwrap();
    player.run(&script, &mut io::sink()).expect(lines);
    player.device().screen().unwrap()
}

/// Interrupts each of the game's places in every way, on devices from `fresh`.
fn interrupt_everywhere<D: Device>(fresh: impl Fn() -> Player<D>, alarm: fn(&mut D)) {
    for (there, back) in PLACES.into_iter().chain(SYSTEM_DIALOGS) {
        let undisturbed = play(&mut fresh(), &format!("{there}; {back}"));
        let mut player = fresh();
        let (before, dialog) = (play(&mut player, there), player.show().unwrap());
        let dialog = dialog.get(Field::Dialog);
        let finds = OVER_A_SCREEN.into_iter().filter(|_| dialog.is_none());
        for lines in finds.chain([OVER_ANYTHING, ""]) {
            if lines.is_empty() {
                alarm(player.device());
            }
            let after = play(&mut player, lines);
            assert_eq!(player.show().unwrap().get(Field::Dialog), dialog);
            assert!(
                after == before || SYSTEM_DIALOGS.contains(&(there, back)),
                "`{lines}` in `{there}`"
            );
        }
        assert!(play(&mut player, back) == undisturbed, "after `{there}`");
    }
}

#[test]
fn after_the_systems_dialogs() {
    for model in [MONO, HIGH_DENSITY] {
        interrupt_everywhere(|| forgetful(model).0, |palm| palm.alarm().unwrap());
    }
}

/// A debug ROM keeps nothing behind any dialog.
#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn after_the_systems_dialogs_in_cloudpilot() {
    let fresh = || {
        let device = Cloudpilot::open(&Setup::from_env().unwrap()).unwrap();
        let mut player = Player::new(Box::new(device), &whole_prc()).unwrap();
        player.launch().unwrap();
        player
    };
    let device = fresh().device().describe();
    if device.contains("Palm OS 1.") || device.contains("Palm OS 2.") {
        return crate::palm::say(&format!("SKIPPED: the system's dialogs, on {device}"));
    }
    interrupt_everywhere(fresh, |_| ());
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
    palm.device().set_heap_limit(9000);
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
