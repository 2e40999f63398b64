//! Gremlins in the user's Palm OS Emulator. `docs/hotsync-and-pose.md` tells how to run them.

#[allow(dead_code, reason = "only its frame for machine code is wanted")]
#[path = "../../emulators/cloudpilot/tests/driver/apps.rs"]
mod apps;
mod horde;

use std::io::{self, Write};
use std::{env, fs};

use builtin::{Builtin, Options};
use device::Device;
use palm_db::{Database, Resource, SavedPreferences};
use scenario::Player;

const EVENTS: u32 = 1000;

/// An application, and its preferences where each version of Palm OS looks for them.
fn with_preferences(prc: &[u8], saved: &SavedPreferences) -> [Database; 3] {
    let mut resources = saved.database().all_resources().to_vec();
    // The digitizer's scales and offsets. Without them Palm OS 1 stays on its calibration screen.
    resources.push(Resource {
        kind: *b"psys",
        id: 3,
        data: vec![1, 0, 1, 0, 0, 0, 0, 0],
    });
    let for_os_1 = Database::resources("System Preferences", *b"PREF", *b"psys", resources);
    [
        Database::parse(prc).unwrap(),
        saved.database().clone(),
        for_os_1,
    ]
}

/// Gremlins hardly ever change board, so each starts from a game that these lines have saved.
fn gremlin_from(number: u32, title: &str, lines: &str) {
    let prc = fs::read(env!("LIGHTSOUT_PRC")).unwrap();
    let mut player =
        Player::new(Box::new(Builtin::new(Options::default()).unwrap()), &prc).unwrap();
    player.launch().unwrap();
    let script = lines.replace(';', "\n").parse().unwrap();
    player.run(&script, &mut io::sink()).unwrap();
    player.leave().unwrap();
    let saved = player
        .device()
        .export("Saved Preferences")
        .unwrap()
        .unwrap();
    let databases = with_preferences(&prc, &SavedPreferences::parse(&saved).unwrap());

    let events = env::var("POSE_EVENTS").map_or(EVENTS, |events| {
        events.parse().expect("POSE_EVENTS is a number")
    });
    let forms = horde::run(&databases, number, events).unwrap_or_else(|error| panic!("{error:#}"));
    assert!(forms.contains(title), "it saw only {forms:?}");
    // Past the test harness, which hides what a passing test prints.
    let line = format!("POSE: {events} events passed after `{lines}`\n");
    io::stderr().write_all(line.as_bytes()).unwrap();
}

#[test]
#[ignore = "needs POSE and PALM_ROM"]
fn pose_finds_no_fault_on_a_board_of_lights() {
    gremlin_from(
        1,
        "Lights Out",
        "menu Mode/Random; light 2 2; expect moves 1",
    );
}

#[test]
#[ignore = "needs POSE and PALM_ROM"]
fn pose_finds_no_fault_on_the_cube() {
    gremlin_from(
        2,
        "Lights Out",
        "menu Board/Cube; light 2 2; expect board Cube",
    );
}

#[test]
#[ignore = "needs POSE and PALM_ROM"]
fn pose_finds_no_fault_in_starmaze() {
    gremlin_from(
        3,
        "Starmaze",
        "menu Board/Starmaze; light 2 2; expect board Starmaze",
    );
}

/// The control goes wrong only if it finds its preference, and in a way that POSE reports only when
/// told to. So this also shows that both the saved games and the settings take effect.
#[test]
#[ignore = "needs POSE and PALM_ROM"]
fn pose_catches_a_control_that_reads_low_memory() {
    const TRAP: u16 = 0x4E4F;
    let body: [&[u16]; 9] = [
        &[0x3F3C, 2, 0x486E, 0xFFD8],         // size, buffer
        &[0x3F3C, 1, 0x2F3C, 0x6261, 0x6421], // version, creator
        &[TRAP, 0xA22E, 0x4FEF, 12, 0x1600],  // PrefGetAppPreferencesV10; move.b d0,d3
        &[0x2F3C, 0xFFFF, 0xFFFF],            // next: move.l #-1,-(sp)
        &[0x486E, 0xFFD8, TRAP, 0xA11D],      // EvtGetEvent(&event, for ever)
        &[TRAP, 0xA0A9, 0x508F],              // SysHandleEvent(&event); addq.l #8,sp
        &[0x4A03, 0x6704, 0x3038, 0x0010],    // tst.b d3; beq over; move.w 0x10,d0
        &[0x0C6E, 22, 0xFFD8],                // over: cmpi.w #appStopEvent,-40(a6)
        &[0x66DC],                            // bne next
    ];
    let control = apps::app(&body.concat());
    let mut saved = SavedPreferences::new();
    saved.put(*b"good", 0, 1, &[0, 0]);
    if let Err(error) = horde::run(&with_preferences(&control, &saved), 0, 50) {
        panic!("with nothing to set it off: {error:#}");
    }
    saved.put(*b"bad!", 0, 1, &[0, 0]);
    let error = horde::run(&with_preferences(&control, &saved), 0, 50).unwrap_err();
    let error = error.to_string();
    assert!(
        error.contains("it found a fault") && error.contains("low memory"),
        "{error}"
    );
}
