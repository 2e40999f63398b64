//! Puzzles beamed from one builtin Palm to another, and all that can go wrong on the way.
//!
//! Builtin fails any launch that leaks, so each test ends by leaving the game.

use builtin::{Beam, Link, Os, Reception, Screen};
use device::Device;
use scenario::Field;

use crate::citizen::{PLACES, SYSTEM_DIALOGS};
use crate::palm::{APP, COLOUR, GREY, HIGH_DENSITY, MONO, Palm, whole_prc};

/// As in `palmos::exchange`.
const PARCEL: usize = 64;
const PARCEL_LAUNCH: u16 = 0xBEA3;

const OLDEST: (Os, Screen) = (Os(3, 0), Screen::Mono);
const MINI: &str = "menu Board/Mini; menu Mode/Random";
/// A game on the board that is beamed, which has not been saved yet.
const PLAYING: &str = "menu Board/Mini; light 1 1; remember";
const UNTOUCHED: &str =
    "expect screen remembered; relaunch; expect lights remembered; expect moves 1";

/// The beam of the puzzle that these lines lead to, and the check that it has arrived.
fn beam_of(lines: &str, link: Link) -> (Beam, String) {
    let mut sender = Palm::new(OLDEST);
    sender.device().set_link(link);
    let shown = sender.play(lines).show();
    let [board, lights, minimum] =
        [Field::Board, Field::Lights, Field::Minimum].map(|field| shown.get(field).unwrap());
    let shared = sender.play("menu Game/Share; button Beam").show();
    let [beam] = sender.device().take_beams().try_into().unwrap();
    assert_eq!(beam.bytes, shared.get(Field::Code).unwrap().as_bytes());
    assert_eq!(beam.description, "a Lights Out puzzle");
    sender.0.leave().unwrap();
    let check = format!(
        "expect board {board}; expect mode Shared; expect lights {lights}; expect minimum {minimum}"
    );
    (beam, check)
}

fn mini() -> (Beam, String) {
    beam_of(MINI, Link::Sound)
}

fn holding(bytes: &[u8]) -> Beam {
    let bytes = bytes.to_vec();
    Beam { bytes, ..mini().0 }
}

#[track_caller]
fn receive(palm: &mut Palm, beam: &Beam) -> Reception {
    let reception = palm.device().receive(beam).unwrap();
    palm.device().settle().unwrap();
    reception
}

#[test]
fn a_puzzle_arrives_when_the_game_is_not_running() {
    for lines in [MINI, "menu Board/Cube", "custom 8x5 odd 3"] {
        let (beam, arrived) = beam_of(lines, Link::Sound);
        for model in [OLDEST, GREY, COLOUR, HIGH_DENSITY] {
            let mut palm = Palm::with(model, &whole_prc());
            assert!(receive(&mut palm, &beam).switched);
            palm.play(&arrived).play("relaunch").play(&arrived);
        }
    }
}

#[test]
fn it_arrives_a_byte_at_a_time() {
    let (beam, arrived) = beam_of("custom 8x5 odd 3", Link::Slow);
    let mut palm = Palm::new(GREY);
    palm.device().set_link(Link::Slow);
    receive(&mut palm, &beam);
    palm.play(&arrived).0.leave().unwrap();
}

#[test]
fn it_arrives_on_any_screen_and_under_any_dialog_with_little_stack() {
    let (beam, arrived) = mini();
    let more = [
        "",
        "key menu",
        "menu Game/Share",
        "nowait button Hint; wait 10",
    ];
    let places = PLACES
        .into_iter()
        .chain(SYSTEM_DIALOGS)
        .map(|(there, _)| there);
    for there in places.chain(more) {
        let mut palm = Palm::new(GREY);
        let stack = receive(palm.play(there), &beam).stack_bytes;
        assert!((1..=128).contains(&stack), "it took {stack} bytes of stack");
        palm.play(&arrived).0.leave().unwrap();
    }
}

#[test]
fn the_games_on_other_boards_are_kept() {
    let (beam, arrived) = mini();
    let mut palm = Palm::new(GREY);
    palm.play("light 1 1; menu Board/Starmaze; light 2 2; remember");
    receive(&mut palm, &beam);
    palm.play(&arrived)
        .play("menu Board/Starmaze; expect pattern remembered; expect moves 1")
        .play("menu Board/Classic; relaunch; expect moves 1");
}

#[test]
fn it_replaces_a_game_with_moves_only_after_asking() {
    let (beam, arrived) = mini();
    let mut palm = Palm::new(GREY);
    receive(palm.play(PLAYING), &beam);
    palm.play("expect dialog replace; button Cancel");
    palm.play("expect lights remembered; expect moves 1");
    // Neither leaving nor another beam answers for the player.
    receive(&mut palm, &beam);
    palm.play("expect dialog replace; relaunch; expect moves 1");
    receive(&mut palm, &beam);
    receive(&mut palm, &beam);
    palm.play("expect dialog replace; button OK").play(&arrived);
    palm.0.leave().unwrap();
}

#[test]
fn a_palm_that_cannot_beam_says_so() {
    for model in [(Os(1, 0), Screen::Mono), MONO, GREY] {
        let mut palm = Palm::new(model);
        if model == GREY {
            palm.device().set_link(Link::Absent);
        }
        palm.play("menu Game/Share; button Beam; expect dialog cannot beam; button OK");
        palm.play("expect title Share").0.leave().unwrap();
    }
}

#[test]
fn a_send_that_fails_is_left_to_the_system_to_report() {
    for link in [Link::Refused, Link::CutAfter(0), Link::CutAfter(3)] {
        let mut palm = Palm::new(GREY);
        palm.device().set_link(link);
        palm.play(PLAYING).play("menu Game/Share; button Beam");
        assert_eq!(palm.device().take_beams(), []);
        palm.play("expect title Share; button Done; relaunch; expect moves 1");
    }
}

#[test]
fn a_beam_that_is_not_whole_starts_nothing() {
    const TOO_LONG: u16 = 0x1508;
    const DISCONNECTED: u16 = 0x150C;
    let (whole, _) = mini();
    let cases = [
        (Link::Refused, whole.clone(), 0),
        (Link::CutAfter(0), whole.clone(), DISCONNECTED),
        (Link::CutAfter(3), whole.clone(), DISCONNECTED),
        (Link::CutAfter(whole.bytes.len()), whole.clone(), 0),
        (Link::Sound, holding(b""), 0),
        (Link::Sound, holding(&[b'2'; PARCEL + 1]), TOO_LONG),
        (Link::Slow, holding(&[b'2'; 70_000]), TOO_LONG),
    ];
    for (link, beam, error) in cases {
        let mut palm = Palm::with(GREY, &whole_prc());
        palm.device().set_link(link);
        let refuses = |palm: &mut Palm| {
            let reception = receive(palm, &beam);
            assert_eq!(
                (reception.switched, reception.error),
                (false, error),
                "{link:?}"
            );
        };
        refuses(&mut palm);
        assert_eq!(palm.record(), None);
        refuses(palm.play("relaunch").play(PLAYING));
        palm.play(UNTOUCHED);
    }
}

#[test]
fn with_no_memory_for_it_the_system_is_told() {
    const NO_MEMORY: u16 = 0x1501;
    let mut palm = Palm::with(GREY, &whole_prc());
    palm.device().set_heap_limit(0);
    let reception = receive(&mut palm, &mini().0);
    assert_eq!((reception.switched, reception.error), (false, NO_MEMORY));
}

#[test]
fn what_is_not_a_code_is_said_to_be_wrong() {
    let mut mistyped = mini().0.bytes;
    mistyped.pop();
    let noise = Vec::from_iter((0..PARCEL as u8).map(|at| at.wrapping_mul(167) ^ 0x9C));
    let foreign: [&[u8]; 6] = [
        &mistyped,
        &noise,
        b"BEGIN:VCARD\r\n",
        &[0; 8],
        &[0xFF; PARCEL],
        &[b'2'; PARCEL],
    ];
    for bytes in foreign {
        let mut palm = Palm::new(GREY);
        receive(palm.play(PLAYING), &holding(bytes));
        palm.play("expect dialog That code is; button OK");
        palm.play("expect lights remembered; relaunch; expect moves 1");
    }
}

#[test]
fn the_launch_for_a_parcel_is_harmless_without_one() {
    let mut palm = Palm::new(GREY);
    let device = palm.play(PLAYING).device();
    device.send_launch_code(APP, PARCEL_LAUNCH).unwrap();
    palm.play("expect screen remembered");
    palm.device().launch_with(APP, PARCEL_LAUNCH, &[]).unwrap();
    palm.device().settle().unwrap();
    palm.play("expect lights remembered; relaunch; expect moves 1");
}
