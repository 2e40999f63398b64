//! The options, and the conditions that a test can arrange.

use builtin::{Builtin, Options, Os, Screen, Sound, parse_os};
use device::Device;
use palm_db::ui::{Bitmap, Bounds, Form, Object};

use crate::guest::*;

fn run(mut device: Builtin) -> Vec<u16> {
    device.settle().unwrap();
    report(&mut device)
}

#[test]
fn options_are_checked() {
    assert_eq!(
        [parse_os("3.5").unwrap(), parse_os("4").unwrap()],
        [Os(3, 5), Os(4, 0)]
    );
    for text in ["0.9", "5.1", "3.50", "three", "", "3.5.1"] {
        assert!(
            parse_os(text)
                .unwrap_err()
                .to_string()
                .contains("from 1.0 to 5.0")
        );
    }
    assert_eq!("Color".parse::<Screen>().unwrap(), Screen::Colour);
    let options = Options {
        os: Os(3, 3),
        screen: Some(Screen::Colour),
        ..Options::default()
    };
    assert_eq!(
        Builtin::new(options).err().unwrap().to_string(),
        "a colour screen needs Palm OS 3.5 or later, not 3.3"
    );
}

#[test]
fn the_clock_starts_where_it_is_set() {
    let body = format!(
        "EvtGetEvent a4, #250; TimGetTicks; move.l d0,(a4); TimGetSeconds; move.l d0,4(a4); {}",
        reporting("a4", "#8")
    );
    let mut device = Builtin::new(Options {
        ticks: 7,
        seconds: 0x5_0000,
        ..Options::default()
    })
    .unwrap();
    device.install(&application(&body, Vec::new())).unwrap();
    device.launch(NAME).unwrap();
    device.wait(300).unwrap();
    assert_eq!(report(&mut device), [0, 257, 5, 2]);
}

#[test]
fn full_storage_silently_drops_a_new_preference_but_not_a_rewrite() {
    let body = format!(
        "MemCardInfo #0, #0, #0, #0, #0, #0, #0, a4; {}",
        reporting("a4", "#4")
    );
    let mut device = launched(Os(2, 0), &body);
    for (free, expected) in [(5, &[][..]), (6, &[0, 6]), (0, &[0, 0])] {
        device.set_free_storage(free);
        device.launch(NAME).unwrap();
        device.settle().unwrap();
        assert_eq!(report(&mut device), expected);
    }
}

#[test]
fn the_heap_is_as_small_as_the_real_one() {
    let body = format!(
        "MemPtrNew #20000; move.l a0,d0; sne (a4); beq out; MemChunkFree a0; out: clr.b 1(a4); {}",
        reporting("a4", "#2")
    );
    assert_eq!(
        [
            run(launched(Os(2, 0), &body)),
            run(launched(Os(3, 0), &body))
        ],
        [[0], [0xFF00]]
    );
    let mut short = launched(Os(3, 0), &body);
    short.set_heap_limit(100);
    assert_eq!(run(short), [0]);
}

#[test]
fn sounds_are_recorded_and_take_their_time() {
    let mut device = launched(
        Os(2, 0),
        "SndDoCmd #0, &note(pc), #0; SndPlaySystemSound #3; bra done; note: .word 0x100,0,440,500,64",
    );
    let start = device.ticks();
    device.settle().unwrap();
    let tone = Sound::Tone {
        hertz: 440,
        milliseconds: 500,
        amplitude: 64,
    };
    assert_eq!(
        (device.take_sounds(), device.ticks() - start),
        (vec![tone, Sound::System(3)], 50)
    );
    assert_eq!(device.take_sounds(), []);
}

#[test]
fn the_game_sound_preference_can_be_set() {
    let body = format!(
        "PrefGetPreference #9; move.w d0,(a4); PrefGetPreference #31; move.w d0,2(a4); {}",
        reporting("a4", "#4")
    );
    for (on, expected) in [(true, [0, 64]), (false, [1, 0])] {
        let mut device = launched(Os(3, 0), &body);
        device.set_game_sound(on);
        assert_eq!(run(device), expected);
    }
}

#[test]
fn an_alarm_wipes_what_the_app_does_not_redraw() {
    let mut device = launched(
        Os(3, 5),
        &format!("{OPEN}; WinDrawLine #0, #40, #9, #40; {EVENT_LOOP}"),
    );
    device.settle().unwrap();
    let mut expected = device.screen().unwrap();
    assert_eq!(expected.pixel(9, 40), [0; 3]);
    expected.pixels[40 * 160..][..10].fill([255; 3]);
    device.alarm().unwrap();
    assert!(
        device.screen().unwrap() == expected,
        "the form is redrawn, and the line is not"
    );
}

#[test]
fn another_launch_code_leaves_the_running_app_as_it_was() {
    let body = format!(
        "move.w d7,(a4); {}; tst.w d7; bne done; {OPEN}; {EVENT_LOOP}",
        reporting("a4", "#2")
    );
    let mut device = launched(Os(3, 5), &body);
    device.settle().unwrap();
    let before = device.screen().unwrap();
    device.send_launch_code(NAME, 3).unwrap();
    assert_eq!(report(&mut device), [3]);
    assert!(device.screen().unwrap() == before && device.is_running().unwrap());
    device.leave().unwrap();
    device.soft_reset().unwrap();
    assert_eq!(report(&mut device), [5]);
}

#[test]
fn globals_are_expanded_from_every_kind_of_run() {
    let sizes = vec![0, 0, 0, 40, 0, 0, 0, 50];
    let runs: [&[u8]; 8] = [
        &[0x81, 1, 2],
        &[0x41],
        &[0x20, 7],
        &[0x11],
        &[1, 3, 4],
        &[2, 5, 6, 7],
        &[3, 1, 2, 3],
        &[4, 4, 5, 6, 7],
    ];
    let above = [0, 0, 0, 32, 0x81, 8, 9, 0];
    let data = [
        &[0; 4][..],
        &(-40_i32).to_be_bytes(),
        &runs.concat(),
        &[0],
        &above,
        &[0; 29],
    ]
    .concat();
    let body = format!("move.w 32(a5),-42(a5); {}", reporting("&-44(a5)", "#44"));
    let resources = vec![resource(b"code", 0, sizes), resource(b"data", 0, data)];
    let mut device = device(Os(2, 0), &application(&body, resources));
    device.launch(NAME).unwrap();
    let expected = [
        0, 0x0809, 0x0102, 0, 0x0707, 0xFFFF, 0, 0, 0xFFFF, 0x0304, 0, 0, 0xFF05, 0x0607, 0xA9F0,
        0, 0x0102, 0x0003, 0xA9F0, 0x0004, 0x0506, 0x0007,
    ];
    assert_eq!(run(device), expected);
}

#[test]
fn a_second_code_resource_can_be_called() {
    let body = format!(
        "DmGetResource #0x636F6465, #2; move.l a0,a2; MemHandleLock a2; jsr (a0); move.w d0,(a4)
         MemHandleUnlock a2; {}",
        reporting("a4", "#2")
    );
    let far = resource(b"code", 2, assemble("moveq #42,d0; rts"));
    let mut device = device(Os(2, 0), &application(&body, vec![far]));
    device.launch(NAME).unwrap();
    assert_eq!(run(device), [42]);
}

#[test]
fn a_form_shows_and_hides_its_objects() {
    let picture = Bitmap {
        width: 3,
        height: 1,
        depth: 1,
        high_density: false,
        transparent: None,
        pixels: vec![1, 0, 1],
    };
    let form = Form {
        id: 1000,
        bounds: Bounds {
            x: 10,
            y: 20,
            width: 100,
            height: 100,
        },
        modal: false,
        save_behind: false,
        menu: 0,
        help: 0,
        default_button: 0,
        objects: vec![Object::Bitmap {
            id: 5,
            at: [4, 6],
            usable: true,
        }],
    };
    let resources = vec![
        resource(b"tFRM", 1000, form.to_bytes()),
        resource(b"Tbmp", 5, Bitmap::family_to_bytes(&[picture])),
    ];
    let body = format!("{OPEN}; FrmHideObject a3, #0; FrmShowObject a3, #0; {EVENT_LOOP}");
    for (body, ink) in [
        (body.clone(), 0),
        (body.replace("FrmShowObject", "FrmHideObject"), 255),
    ] {
        let mut device = device(Os(2, 0), &application(&body, resources.clone()));
        device.launch(NAME).unwrap();
        device.settle().unwrap();
        let screen = device.screen().unwrap();
        assert_eq!(
            [14, 15, 16].map(|x| screen.pixel(x, 26)[0]),
            [ink, 255, ink]
        );
    }
}

#[test]
fn a_dialog_puts_back_what_it_covered_unless_memory_is_short() {
    let body = format!("{OPEN}; WinDrawLine #0, #130, #9, #130; FrmAlert #1200; {EVENT_LOOP}");
    for (saves, ink) in [(true, 0), (false, 255)] {
        let mut device = launched(Os(3, 5), &body);
        device.set_save_behind(saves);
        device.settle().unwrap();
        tap(&mut device, 20, 146);
        let screen = device.screen().unwrap();
        // The button's frame is the form's own, so it comes back either way.
        assert_eq!(
            [screen.pixel(5, 130)[0], screen.pixel(99, 115)[0]],
            [ink, 0]
        );
    }
}

#[test]
fn the_clock_runs_on_from_where_it_is_set() {
    let body = format!("TimGetSeconds; move.l d0,(a4); {}", reporting("a4", "#4"));
    let mut device = device(Os(3, 5), &application(&body, Vec::new()));
    device.wait(1050).unwrap();
    device.set_clock(0x1234_0000).unwrap();
    device.wait(280).unwrap();
    device.power_cycle().unwrap();
    device.soft_reset().unwrap();
    device.launch(NAME).unwrap();
    device.settle().unwrap();
    assert_eq!(report(&mut device), [0x1234, 2]);
}
