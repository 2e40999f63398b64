//! The game among the system and the other applications.

use builtin::{Os, Screen};
use scenario::Field;

use crate::palm::{APP, GREY, MODELS, MONO, Palm, classic_prc, whole_prc};

/// A way to each of the game's own screens and dialogs, and the way back.
pub const PLACES: [(&str, &str); 18] = [
    ("menu Help/Solve; key up", ""),
    ("menu Mode/Edit; light 2 2", ""),
    ("light 1 5; key right; key right", ""),
    ("key up; shortcut L", "button Done"),
    ("key up; shortcut L; button Table", "button Done"),
    ("menu Board/Cube; tap 14 35; key up", ""),
    ("menu Board/2000; shortcut x", ""),
    ("custom 8x5 odd 3; light 1 1", ""),
    ("key up; shortcut 9; key right", "button Cancel"),
    ("menu Board/Starmaze", ""),
    ("menu Help/Trace; button Next", "button Done"),
    ("menu Game/Select", "button Cancel"),
    ("menu Game/Preferences; button Sound", "button Cancel"),
    ("key up; shortcut N; shortcut S; key up", "button Cancel"),
    (
        "menu Board/3x3; menu Help/Trace; button New",
        "button Cancel",
    ),
    ("key up; shortcut G; key down", "button Done"),
    ("menu Board/Starmaze; button Map", "button Done"),
    ("menu Board/Starmaze; button Comments", "button Done"),
];

/// The same for alerts and Tips, behind which the screen can be drawn only once they close.
pub const SYSTEM_DIALOGS: [(&str, &str); 4] = [
    ("key up; shortcut U", "key select"),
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
fn it_leaves_promptly_from_anywhere_and_restores_the_screen_mode() {
    let busy = [
        ("nowait button Hint; wait 10", ""),
        ("key menu", ""),
        ("menu Board/Cube; nowait tap 14 35; wait 5", ""),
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
    for limit in (0..12_000).step_by(250) {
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
fn a_long_text_that_has_no_room_to_be_unpacked_says_so() {
    let mut palm = Palm::new(MONO);
    palm.device().set_heap_limit(0);
    palm.play("menu Help/About; expect dialog No memory; button OK");
    palm.device().set_heap_limit(u32::MAX);
    palm.play("menu Help/About; expect dialog After Tiger's toy; button OK");
}

#[test]
fn a_long_backlog_of_taps_is_no_hang() {
    let mut palm = Palm::new(MONO);
    palm.play(&"nowait light 1 1;".repeat(600))
        .play("relaunch; expect moves 600");
    palm.play(&"nowait light 1 1;".repeat(5000))
        .play("light 1 1; expect moves 5601");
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
