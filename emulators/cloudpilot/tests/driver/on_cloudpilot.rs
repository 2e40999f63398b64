//! Tiny applications, worked on the ROM that the user names.

use cloudpilot::{Cloudpilot, Port, Setup};
use device::{Device, Font, Key, KeyEvent};
use palm_db::{Database, Entries, Resource};

use crate::apps::{self, NAME, RECORDS};

#[derive(Debug, PartialEq)]
enum Seen {
    Pen(u16, u16),
    Key(u16),
}

fn fresh() -> Cloudpilot {
    Cloudpilot::open(&Setup::from_env().unwrap()).unwrap()
}

fn is_os_1(palm: &Cloudpilot) -> bool {
    palm.describe().ends_with("OS 1.0")
}

fn recording() -> Cloudpilot {
    let mut palm = fresh();
    palm.install(&apps::recorder()).unwrap();
    palm.launch(NAME).unwrap();
    palm.settle().unwrap();
    palm
}

fn tap(palm: &mut Cloudpilot, x: u16, y: u16) {
    palm.pen_down(x, y).unwrap();
    palm.pen_up().unwrap();
}

fn preferences(palm: &mut Cloudpilot) -> Database {
    let name = if is_os_1(palm) {
        "System Preferences"
    } else {
        "Saved Preferences"
    };
    Database::parse(&palm.export(name).unwrap().unwrap()).unwrap()
}

/// The first words of each event that the recorder has saved.
fn events(palm: &mut Cloudpilot) -> Vec<[u16; 7]> {
    palm.settle().unwrap();
    let saved = preferences(palm);
    let records = (RECORDS..).map_while(|creator| saved.resource(&creator.to_be_bytes(), 0));
    // A version comes first.
    records
        .map(|record| std::array::from_fn(|i| u16::from_be_bytes(record.as_chunks().0[i + 1])))
        .collect()
}

/// The pen-downs and plain characters among them.
fn seen(palm: &mut Cloudpilot) -> Vec<Seen> {
    let decode = |[kind, _, x, y, character, code, _]: [u16; 7]| match kind {
        1 => Some(Seen::Pen(x, y)),
        // A five-way navigator's up and down stand for the scroll buttons.
        _ if character == 0x503 && code & 3 != 0 => Some(Seen::Key(0x0A + (code & 3))),
        _ => (character < 0x100).then_some(Seen::Key(character)),
    };
    events(palm).into_iter().filter_map(decode).collect()
}

fn send(palm: &mut Cloudpilot, [character, code, modifiers]: [u16; 3]) {
    palm.send(KeyEvent {
        character,
        code,
        modifiers,
    })
    .unwrap();
}

fn failure(prc: &[u8]) -> String {
    let mut palm = fresh();
    palm.install(prc).unwrap();
    let outcome = palm.launch(NAME).and_then(|()| palm.settle());
    outcome.map_or_else(|error| error.to_string(), |()| "no error".into())
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn input_arrives_exact_and_in_order_without_waiting() {
    let mut palm = recording();
    let mut sent = Vec::new();
    for (i, code) in (0..27).zip((b'a'..=b'z').chain([0xE9])) {
        let (x, y) = (i * 159 / 26, 159 - i * 159 / 26);
        tap(&mut palm, x, y);
        tap(&mut palm, x, y);
        palm.key(Key::Char(code)).unwrap();
        sent.extend([Seen::Pen(x, y), Seen::Pen(x, y), Seen::Key(code.into())]);
    }
    palm.key(Key::Up).unwrap();
    palm.key(Key::Down).unwrap();
    sent.extend([Seen::Key(0x0B), Seen::Key(0x0C)]);
    assert_eq!(seen(&mut palm), sent);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn the_clock_runs_on_from_where_it_is_set() {
    const DAY: u32 = 86_400;
    // 29 February 2028, and the first and last days that a Palm has.
    let (leap_day, first, last) = (45_349 * DAY, 0, 46_751 * DAY);
    let assert_time = |palm: &mut Cloudpilot, least: u32, slack: u32| {
        palm.key(Key::Char(b'a')).unwrap();
        palm.settle().unwrap();
        let saved = preferences(palm);
        let records = (RECORDS..).map_while(|creator| saved.resource(&creator.to_be_bytes(), 0));
        let time = records.filter(|record| record[11] == b'a').last().unwrap();
        let time = u32::from_be_bytes(*time.last_chunk().unwrap());
        assert!(
            (least..=least + slack).contains(&time),
            "{time}, not {least}"
        );
    };
    let mut palm = fresh();
    palm.install(&apps::recorder()).unwrap();
    palm.set_clock(leap_day - 20).unwrap();
    palm.launch(NAME).unwrap();
    assert_time(&mut palm, leap_day - 20, 5);
    palm.wait(2000).unwrap();
    assert_time(&mut palm, leap_day, 10);
    for time in [first, last] {
        palm.set_clock(time).unwrap();
        assert_time(&mut palm, time, 2);
    }
    palm.power_cycle().unwrap();
    assert_time(&mut palm, last, 20);
    palm.soft_reset().unwrap();
    palm.launch(NAME).unwrap();
    // The recorder starts its records again, so the last is the old one until it is reached.
    (0..8).for_each(|_| palm.key(Key::Char(b'a')).unwrap());
    assert_time(&mut palm, last + 1, 120);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn another_models_keys_arrive_whole() {
    let mut palm = recording();
    // A jog dial, a thumb wheel, two makers' five-ways and a character with a code.
    let sent = [
        [0x1700, 0, 8],
        [0x12E, 0, 0x48],
        [0x503, 0x0404, 8],
        [0x0C, 0x0202, 8],
        [0x135, 0x135, 8],
        [0x61, 0x1234, 1],
    ];
    sent.into_iter().for_each(|key| send(&mut palm, key));
    let got: Vec<_> = events(&mut palm)
        .into_iter()
        .map(|[.., a, b, c]| [a, b, c])
        .collect();
    assert_eq!(got, sent);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn it_stays_in_control_under_the_systems_dialogs() {
    const FIND: u16 = 0x10A;
    // The keyboard and Graffiti Help need a field, which Find has.
    let mut dialogs = vec![vec![FIND], vec![FIND, 0x109]];
    dialogs.push(if is_os_1(&fresh()) {
        vec![0x108]
    } else {
        vec![FIND, 0x10E]
    });
    for keys in dialogs {
        let mut palm = recording();
        tap(&mut palm, 1, 2);
        for &key in &keys {
            palm.settle().unwrap();
            let before = palm.screen().unwrap();
            send(&mut palm, [key, 0, 8]);
            palm.settle().unwrap();
            let after = palm.screen().unwrap();
            let changed = std::iter::zip(before.pixels, after.pixels).filter(|(a, b)| a != b);
            // Far more than a blinking cursor.
            assert!(changed.count() > 500, "{key:#X} of {keys:X?} opens nothing");
        }
        assert_eq!(seen(&mut palm), [Seen::Pen(1, 2)], "{keys:X?}");
        assert!(palm.is_running().unwrap(), "{keys:X?}");
        palm.leave().unwrap();
        assert!(!palm.is_running().unwrap(), "{keys:X?}");
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn it_knows_whether_the_application_runs() {
    let mut palm = recording();
    assert!(palm.is_running().unwrap());
    palm.key(Key::Hard(1)).unwrap();
    palm.settle().unwrap();
    assert!(!palm.is_running().unwrap());
    palm.launch(NAME).unwrap();
    assert!(palm.is_running().unwrap());
    palm.leave().unwrap();
    assert!(!palm.is_running().unwrap());

    // Palm OS 1 starts an application that ends by itself again and again.
    if is_os_1(&palm) {
        return;
    }
    palm.install(&apps::app(&[])).unwrap();
    palm.launch(NAME).unwrap();
    palm.settle().unwrap();
    assert!(!palm.is_running().unwrap());
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn a_launch_may_come_while_another_application_starts() {
    let mut palm = recording();
    for ticks in 0..12 {
        palm.key(Key::Hard(3)).unwrap();
        palm.wait(ticks).unwrap();
        palm.launch(NAME).unwrap();
        tap(&mut palm, 7, ticks as u16);
        assert_eq!(seen(&mut palm)[0], Seen::Pen(7, ticks as u16));
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn the_device_is_on_after_power_and_after_a_long_rest() {
    let mut palm = recording();
    palm.power_cycle().unwrap();
    tap(&mut palm, 1, 2);
    palm.wait(20_000).unwrap();
    tap(&mut palm, 3, 4);
    assert_eq!(seen(&mut palm), [Seen::Pen(1, 2), Seen::Pen(3, 4)]);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn restored_preferences_survive_a_reset() {
    let mut palm = recording();
    let mut saved = preferences(&mut palm);
    let Entries::Resources(list) = &mut saved.entries else {
        panic!("preferences are resources")
    };
    list.push(Resource {
        kind: *b"else",
        id: 7,
        data: b"kept".to_vec(),
    });
    palm.install(&saved.to_bytes()).unwrap();
    palm.soft_reset().unwrap();
    assert!(!palm.is_running().unwrap());
    palm.launch(NAME).unwrap();
    palm.settle().unwrap();
    tap(&mut palm, 5, 6);
    assert_eq!(seen(&mut palm), [Seen::Pen(5, 6)]);
    assert_eq!(
        preferences(&mut palm).resource(b"else", 7).unwrap(),
        b"kept"
    );
    assert_eq!(palm.export("No such thing").unwrap(), None);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn a_hard_reset_leaves_an_empty_device_that_works() {
    let mut palm = recording();
    tap(&mut palm, 1, 2);
    palm.settle().unwrap();
    palm.hard_reset().unwrap();
    assert_eq!(palm.export(NAME).unwrap(), None);
    assert_eq!(seen(&mut palm), []);
    palm.install(&apps::recorder()).unwrap();
    palm.launch(NAME).unwrap();
    tap(&mut palm, 3, 4);
    assert_eq!(seen(&mut palm), [Seen::Pen(3, 4)]);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn a_short_heap_refuses_what_a_whole_one_gives() {
    if let Err(error) = fresh().shorten_heap(3000) {
        return assert_eq!(error.to_string(), "Palm OS 5 cannot be made short of heap");
    }
    let gives = |wanted: u16, short: bool| {
        let mut palm = fresh();
        palm.install(&apps::needing_heap(wanted)).unwrap();
        palm.launch(NAME).unwrap();
        palm.settle().unwrap();
        if short {
            palm.shorten_heap(3000).unwrap();
        }
        palm.key(Key::Char(b'a'))
            .and_then(|()| palm.settle())
            .is_ok()
    };
    assert_eq!(
        [gives(6000, false), gives(6000, true), gives(1000, true)],
        [true, false, true]
    );
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn each_port_carries_its_own_bytes() {
    let ports = [Port::Cradle, Port::Infrared];
    let sent_after = |begin: fn(&mut Cloudpilot)| {
        let mut palm = fresh();
        for port in ports {
            palm.exchange(port, &[], 0).unwrap();
        }
        begin(&mut palm);
        ports.map(|port| palm.exchange(port, &[], 1500).unwrap())
    };
    let mut palm = fresh();
    if let Err(error) = palm.exchange(Port::Cradle, &[], 0) {
        return assert_eq!(error.to_string(), "Palm OS 5 cannot be connected");
    }

    let [cradle, infrared] = sent_after(|palm| palm.press_cradle_button().unwrap());
    // Every packet of HotSync begins so.
    assert!(cradle.windows(3).any(|bytes| bytes == [0xBE, 0xEF, 0xED]));
    assert_eq!(infrared, b"");
    if is_os_1(&palm) {
        return;
    }

    let [cradle, infrared] = sent_after(|palm| {
        const BEAM: u16 = 0x116;
        palm.launch("Memo Pad").unwrap();
        for key in [[b'a'.into(), 0, 0], [BEAM, 0, 8]] {
            palm.settle().unwrap();
            send(palm, key);
        }
    });
    // A frame that asks who is there.
    assert!(infrared.windows(3).any(|bytes| bytes == [0xC0, 0xFF, 0x3F]));
    assert_eq!(cradle, b"");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn a_fatal_alert_is_an_error_with_its_text() {
    assert_eq!(
        failure(&apps::fatal()),
        "Palm OS stopped with a fatal alert: Oh no (line 1)"
    );
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn a_crash_is_an_error() {
    let illegal_instruction: &[u16] = &[0x4AFC];
    let odd_address = &[0x302E, 0xFFFF]; // move.w -1(a6),d0
    let division_by_zero = &[0x80FC, 0];
    for body in [illegal_instruction, odd_address, division_by_zero] {
        let error = failure(&apps::app(body));
        assert!(
            error.starts_with("Palm OS stopped with a"),
            "{body:04X?}: {error}"
        );
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn what_cannot_be_done_is_named() {
    let mut palm = fresh();
    let error = palm.launch("Nothing").unwrap_err().to_string();
    assert_eq!(error, "the device has no application named \"Nothing\"");
    let error = palm.install(b"no database").unwrap_err().to_string();
    assert!(error.contains("database"), "{error}");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn timing_counts_a_known_loop() {
    let time = |turns: u16| {
        let mut palm = fresh();
        palm.install(&apps::spin_then_draw(turns)).unwrap();
        palm.time_launch(NAME)
    };
    match time(1) {
        Err(error) => assert!(error.to_string().starts_with("Palm OS 5 cannot be timed")),
        Ok(short) => {
            // Motorola gives 10 cycles a turn; the emulator counts 8, and interrupts add a few.
            let cycles = time(50_001).unwrap().cycles - short.cycles;
            assert!((400_000..404_000).contains(&cycles), "{cycles}");
        }
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn the_stopwatch_times_the_last_input_at_the_processor_s_speed() {
    let mut palm = fresh();
    palm.install(&apps::spin_then_draw(50_001)).unwrap();
    if let Err(error) = palm.start_stopwatch() {
        return assert!(error.to_string().starts_with("Palm OS 5 cannot be timed"));
    }
    palm.launch(NAME).unwrap();
    let lap = palm.stop_stopwatch().unwrap();
    assert_eq!(lap.frame, lap.whole);
    let by_the_clock = palm.time_launch(NAME).unwrap().milliseconds as f64;
    assert!(
        lap.whole > 10. && (lap.whole - by_the_clock).abs() < 1.5,
        "{lap:?}"
    );

    for key in [Key::Char(b'a'), Key::Down] {
        palm.launch(NAME).unwrap();
        palm.settle().unwrap();
        palm.start_stopwatch().unwrap();
        palm.key(key).unwrap();
        assert_eq!(palm.stop_stopwatch().unwrap().whole, 0., "{key:?}");
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn two_runs_are_the_same() {
    let run = || {
        let mut palm = recording();
        tap(&mut palm, 9, 9);
        palm.leave().unwrap();
        (palm.screen().unwrap(), preferences(&mut palm))
    };
    assert!(run() == run());
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn glyphs_are_whole_cells_that_tell_the_digits_apart() {
    let mut palm = fresh();
    let scale = palm.screen().unwrap().scale;
    for (font, width) in [(Font::Standard, 5), (Font::Bold, 6)] {
        let glyphs = palm.glyphs(font).unwrap();
        assert!(
            glyphs
                .iter()
                .all(|glyph| glyph.ink.len() == glyph.width * 11 * scale)
        );
        let digits = glyphs
            .iter()
            .filter(|glyph| glyph.character.is_ascii_digit());
        assert!(digits.clone().all(|glyph| glyph.width == width * scale));
        let shapes: std::collections::HashSet<_> = digits.map(|glyph| &glyph.ink).collect();
        assert_eq!(shapes.len(), 10);
    }
}
