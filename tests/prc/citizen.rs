//! The game among the system and the other applications.

use builtin::{Os, Screen};
use device::{Device, Key};
use puzzles::Board;
use scenario::Field;

use crate::palm::{APP, GREY, MODELS, MONO, Palm, classic_prc, whole_prc};

/// A way to each of the game's own screens and dialogs, and the way back.
const PLACES: [(&str, &str); 7] = [
    ("menu Help/Solve; key up", ""),
    ("menu Mode/Edit; light 2 2", ""),
    ("menu Board/Cube", ""),
    ("menu Board/Starmaze", ""),
    ("menu Help/Trace; button Next", "button Done"),
    ("menu Game/Select", "button Cancel"),
    ("menu Game/Preferences", "button Cancel"),
];

/// The same for the dialogs that the system runs.
const SYSTEM_DIALOGS: [(&str, &str); 3] = [
    ("menu Help/About", "button OK"),
    ("menu Game/Reset", "button Cancel"),
    ("menu Help/Instructions", "button Done"),
];

#[test]
fn launch_codes_that_are_not_its_own_are_ignored() {
    for prc in [whole_prc(), classic_prc()] {
        let mut palm = Palm::with(GREY, &prc);
        // Builtin fails a launch that draws or waits. Find is 1, HotSync 3 and reset 5.
        let ignores_all = |palm: &mut Palm| {
            let (record, depth) = (palm.record(), palm.device().depth());
            for code in (1..=60).chain([0x8000, 0xFFFF]) {
                palm.device().send_launch_code(APP, code).unwrap();
            }
            assert_eq!((palm.record(), palm.device().depth()), (record, depth));
        };
        ignores_all(&mut palm);
        ignores_all(palm.play("relaunch; light 1 1; wait 200; remember"));
        palm.play("expect screen remembered; light 1 1; expect moves 2");
    }
}

#[test]
fn every_screen_is_redrawn_after_an_alarm() {
    for model in [MONO, GREY] {
        for (there, back) in PLACES.into_iter().chain(SYSTEM_DIALOGS) {
            let mut palm = Palm::new(model);
            let undisturbed = Palm::new(model).play(there).play(back).screen();
            let before = palm.play(there).show();
            palm.device().alarm().unwrap();
            // The system redraws its own dialogs, and the game hears nothing until they close.
            if !SYSTEM_DIALOGS.contains(&(there, back)) {
                let (now, front) = (
                    palm.show(),
                    [Field::Title, Field::Dialog, Field::Choice, Field::Lights],
                );
                assert_eq!(
                    front.map(|field| now.get(field)),
                    front.map(|field| before.get(field))
                );
            }
            assert!(palm.play(back).screen() == undisturbed, "after `{there}`");
        }
    }
}

#[test]
fn it_is_redrawn_after_a_dialog_that_kept_nothing_behind_it() {
    for (there, back) in PLACES
        .into_iter()
        .chain(SYSTEM_DIALOGS)
        .filter(|(_, back)| !back.is_empty())
    {
        let mut palm = Palm::new(GREY);
        palm.device().set_save_behind(false);
        palm.play("light 1 1; remember")
            .play(there)
            .play(back)
            .play("expect screen remembered");
    }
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
fn it_leaves_promptly_from_anywhere_and_restores_the_screen_mode() {
    let busy = [
        ("nowait button Hint; wait 10", ""),
        ("key menu", ""),
        ("nowait menu Board/Starmaze; wait 20", ""),
    ];
    for model in MODELS {
        for (there, _) in PLACES.into_iter().chain(SYSTEM_DIALOGS).chain(busy) {
            let mut palm = Palm::with(model, &whole_prc());
            let depth = palm.device().depth();
            palm.play("relaunch");
            assert!(
                model != GREY || palm.device().depth() > depth,
                "the greys are not used"
            );
            let start = palm.play(there).device().ticks();
            palm.0.leave().unwrap();
            let ticks = palm.device().ticks() - start;
            assert!(ticks <= 30, "leaving took {ticks} ticks after `{there}`");
            assert_eq!(palm.device().depth(), depth);
        }
    }
}

#[test]
fn the_application_buttons_leave_while_the_cursor_is_hidden() {
    for button in 1..=4 {
        let mut palm = Palm::new(MONO);
        palm.play("light 1 1")
            .device()
            .key(Key::Hard(button))
            .unwrap();
        palm.device().settle().unwrap();
        assert!(!palm.device().is_running().unwrap(), "button {button}");
        palm.play("relaunch; expect moves 1");
    }
}

#[test]
fn every_system_is_asked_only_for_what_it_has() {
    for os in [
        Os(1, 0),
        Os(2, 0),
        Os(3, 0),
        Os(3, 1),
        Os(3, 2),
        Os(3, 3),
        Os(3, 5),
        Os(4, 0),
        Os(4, 1),
        Os(5, 0),
    ] {
        let screens = [
            (Screen::Mono, Os(1, 0)),
            (Screen::Grey, Os(3, 0)),
            (Screen::Colour, Os(3, 5)),
        ];
        for (screen, _) in screens.into_iter().filter(|&(_, first)| os >= first) {
            Palm::new((os, screen)).play(
                "button Hint; shortcut x; follow; relaunch; expect level 2; shortcut m; relaunch",
            );
        }
    }
}

#[test]
fn with_too_little_memory_it_says_so_and_loses_nothing() {
    let mut palm = Palm::new(GREY);
    palm.play("light 1 1");
    let mut refusals = 0;
    for limit in (0..4000).step_by(250) {
        palm.0.leave().unwrap();
        palm.device().set_heap_limit(limit);
        if palm.play("relaunch").show().get(Field::Dialog).is_some() {
            palm.play("expect dialog enough memory; button OK");
            refusals += 1;
        }
    }
    assert!(refusals > 1);
    palm.device().set_heap_limit(u32::MAX);
    palm.play("relaunch; expect moves 1");
}

#[test]
fn at_rest_it_sleeps_and_it_makes_no_database() {
    let mut palm = Palm::new(MONO);
    let before = palm.play("light 1 1; wait 200").device().counters();
    assert_eq!(palm.play("wait 6000").device().counters(), before);
    assert_eq!(
        palm.play("relaunch").device().database_names(),
        [APP, "Saved Preferences"]
    );
}
