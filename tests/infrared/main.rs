//! Real infrared between two ROMs; see `docs/cloudpilot.md`.
#![cfg(target_os = "linux")]

mod pair;
mod stranger;

use device::Device;
use palm_db::Database;
use scenario::Field;

use pair::{Pair, Palm, prc};

const APP: &str = "Lights Out";
/// A receiver with a game of its own on the board that is beamed.
const PLAYING: &str = "relaunch; menu Board/Mini; light 1 1; remember";

/// Has the sender start to beam a puzzle of Mini, and returns the check that it has arrived.
fn beam(pair: &mut Pair) -> String {
    let sender = pair
        .sender
        .play("relaunch; menu Board/Mini; menu Mode/Random");
    let [lights, minimum] = [Field::Lights, Field::Minimum].map(|field| sender.read(field));
    sender.play("menu Game/Share; nowait button Beam");
    format!(
        "expect board Mini; expect mode Shared; expect lights {lights}; expect minimum {minimum}"
    )
}

/// Answers the system's question, which must name what is coming.
fn answer(pair: &mut Pair, about: &str, button: &str) {
    pair.run_until("was the receiver asked", |pair| {
        pair.receiver.read(Field::Buttons).contains("No")
    });
    pair.run(300);
    let question = pair.receiver.read(Field::Dialog);
    assert!(question.contains(about), "it asks {question:?}");
    pair.receiver.play(&format!("nowait button {button}"));
}

/// Whether it shows the system's progress, as against an error or the launcher's list.
fn is_busy(palm: &mut Palm) -> bool {
    palm.read(Field::Title) == "Beam" && ["", "Cancel"].contains(&&*palm.read(Field::Buttons))
}

/// Lets both finish with the beam, and returns whether the receiver reported an error.
fn finish(pair: &mut Pair) -> bool {
    let mut reported = false;
    for _ in 0..3 {
        pair.run_until("did the beam end", |pair| {
            !is_busy(&mut pair.sender) && !is_busy(&mut pair.receiver)
        });
        pair.run(500);
        for (palm, receives) in [(&mut pair.sender, false), (&mut pair.receiver, true)] {
            if palm.read(Field::Title) == "Beam" && palm.read(Field::Buttons) == "OK" {
                palm.play("nowait button OK");
                reported |= receives;
            }
        }
    }
    pair.receiver.0.device().settle().unwrap();
    reported
}

/// Beams a puzzle that the receiver accepts, and returns the check that it has arrived.
fn deliver(pair: &mut Pair) -> String {
    let arrived = beam(pair);
    answer(pair, "a Lights Out puzzle", "Yes");
    assert!(!finish(pair), "the receiver reported an error");
    pair.sender.play("expect title Share; button Done");
    // That ROM loses the first tap after a beam, in its own Memo Pad too.
    if pair.receiver.0.device().describe().ends_with("OS 3.3") {
        pair.receiver.play("tap 159 159");
    }
    arrived
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_brings_a_puzzle_to_the_launcher() {
    let Some(mut pair) = Pair::new() else { return };
    let arrived = deliver(&mut pair);
    pair.receiver.play(&arrived).play("relaunch").play(&arrived);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_brings_a_puzzle_to_another_application() {
    let Some(mut pair) = Pair::new() else { return };
    pair.receiver.0.device().launch("Memo Pad").unwrap();
    pair.receiver.0.device().settle().unwrap();
    let arrived = deliver(&mut pair);
    pair.receiver.play(&arrived);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_brings_a_puzzle_to_the_game_wherever_it_is() {
    let Some(mut pair) = Pair::new() else { return };
    pair.receiver.play("relaunch; light 1 1");
    for place in [
        "",
        "menu Help/About",
        "menu Game/Share",
        "key menu",
        "menu Board/Starmaze",
    ] {
        pair.receiver.play(place);
        let arrived = deliver(&mut pair);
        pair.receiver.play(&arrived);
    }
    pair.receiver.play("menu Board/Classic; expect moves 1");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_replaces_a_game_only_after_asking() {
    let Some(mut pair) = Pair::new() else { return };
    pair.receiver.play(PLAYING);
    deliver(&mut pair);
    pair.receiver
        .play("expect dialog replace; button Cancel; expect lights remembered");
    let arrived = deliver(&mut pair);
    pair.receiver
        .play("expect dialog replace; button OK")
        .play(&arrived);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_that_is_declined_changes_nothing() {
    let Some(mut pair) = Pair::new() else { return };
    pair.receiver.play(PLAYING);
    beam(&mut pair);
    answer(&mut pair, "a Lights Out puzzle", "No");
    finish(&mut pair);
    pair.receiver
        .play("expect screen remembered; light 2 2; expect moves 2");
    pair.sender.play("expect title Share");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_that_is_cut_off_changes_nothing() {
    let Some(mut pair) = Pair::new() else { return };
    pair.receiver.play(PLAYING);
    let code = (pair.sender.play("relaunch; menu Game/Share; remember")).read(Field::Code);
    pair.cut_at = Some(code.as_bytes()[..3].to_vec());
    pair.sender.play("nowait button Beam");
    pair.run_until("was the code sent", |pair| pair.is_cut);
    assert_eq!(pair.receiver.read(Field::Title), "Beam");
    finish(&mut pair);
    pair.sender.play("expect screen remembered; button Done");
    pair.receiver.play("expect screen remembered");

    (pair.cut_at, pair.is_cut) = (None, false);
    let arrived = deliver(&mut pair);
    pair.receiver
        .play("expect dialog replace; button OK")
        .play(&arrived);
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_that_is_too_long_or_no_code_is_refused() {
    let Some(mut pair) = Pair::new() else { return };
    let creator = Database::parse(&prc()).unwrap().creator;
    pair.receiver.play(PLAYING);
    for (bytes, is_too_long) in [(65, true), (3000, true), (64, false)] {
        let sender = pair.sender.0.device();
        sender.settle().unwrap();
        sender.install(&stranger::beaming(creator, bytes)).unwrap();
        sender.launch(stranger::NAME).unwrap();
        answer(&mut pair, APP, "Yes");
        assert_eq!(finish(&mut pair), is_too_long, "an error for {bytes} bytes");
        pair.receiver.play(match is_too_long {
            true => "expect screen remembered",
            false => "expect dialog That code is",
        });
    }
    pair.receiver
        .play("relaunch; expect lights remembered; expect moves 1");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn infrared_brings_the_game_itself_from_the_launcher() {
    let Some(mut pair) = Pair::new() else { return };
    pair.receiver.0.device().hard_reset().unwrap();
    assert_eq!(pair.receiver.0.device().export(APP).unwrap(), None);
    if !pair
        .sender
        .play("menu App/Beam")
        .read(Field::Dialog)
        .contains(APP)
    {
        pair.sender.play("key down");
    }
    pair.sender.play("button Lights Out; nowait button Beam");
    answer(&mut pair, APP, "Yes");
    assert!(!finish(&mut pair), "the receiver reported an error");

    let copy = pair
        .receiver
        .0
        .device()
        .export(APP)
        .unwrap()
        .expect("it is there");
    let entries = |prc: &[u8]| Database::parse(prc).unwrap().entries;
    assert!(entries(&copy) == entries(&prc()), "the copy differs");
    pair.receiver
        .play("relaunch; menu Help/Solve; follow; expect level 2");
}
