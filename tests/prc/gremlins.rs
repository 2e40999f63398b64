//! A quick batch of gremlins, and proof that they notice a broken game.

use std::collections::BTreeSet;
use std::io;

use puzzles::Board;
use scenario::Script;
use scenario::gremlins::{Gremlins, Report};

use crate::palm::{self, MODELS, MONO, Model, classic_prc, whole_prc};

const NO_OPERATION: [u8; 2] = [0x4E, 0x71];
const ILLEGAL: [u8; 2] = [0x4A, 0xFC];

fn let_loose(model: Model, prc: &[u8], events: u64, seed: u64) -> Report {
    Gremlins {
        events,
        seed,
        shrink_tries: 100,
    }
    .run(|| palm::player(model, prc), |_| ())
    .unwrap()
}

fn survived(report: Report) -> BTreeSet<String> {
    if let Some(failure) = report.failure {
        panic!("{}\n{}", failure.cause, failure.replay);
    }
    assert!(report.checks > 10);
    report.reached
}

#[test]
fn the_whole_game_survives_and_all_of_it_is_reached() {
    let runs = MODELS
        .into_iter()
        .zip(1..)
        .map(|(model, seed)| let_loose(model, &whole_prc(), 10_000, seed));
    let reached: BTreeSet<String> = runs.flat_map(survived).collect();
    let games = Board::every().flat_map(|board| {
        ["Puzzle", "Random", "Edit"]
            .map(|mode| format!("{} {mode}", String::from_utf8_lossy(board.title())))
    });
    let others = [
        "Select Puzzle",
        "Select Difficulty",
        "Games",
        "Learn",
        "Nudge",
        "Flat Cube",
        "Turned Cube",
        "2000 Puzzle",
        "2000 Random",
        "2000 Edit",
        "Custom",
        "Custom Random",
        "Custom Edit",
        "Preferences",
        "Share",
        "Classic Daily",
        "Custom Shared",
        "Trace",
        "Starmaze",
        "Map",
        "Comments",
        "Find",
        "Graffiti",
    ];
    for place in games.chain(others.map(String::from)) {
        assert!(reached.contains(&place), "{place} is not among {reached:?}");
    }
}

#[test]
fn classic_alone_survives() {
    survived(let_loose(MONO, &classic_prc(), 5000, 5));
}

/// The game with every use of one system call replaced by another instruction.
fn sabotaged(call: &str, instruction: [u8; 2]) -> Vec<u8> {
    let [high, low] = palm_api::by_name(call).unwrap().trap.to_be_bytes();
    let sound = whole_prc();
    let mut prc = sound.clone();
    for at in (0..prc.len() - 4).filter(|&at| sound[at..at + 4] == [0x4E, 0x4F, high, low]) {
        prc[at..at + 4].copy_from_slice(&instruction.repeat(2));
    }
    assert!(prc != sound, "the game never calls {call}");
    prc
}

#[test]
fn each_kind_of_fault_is_caught_and_its_scenario_replays_it() {
    for (call, instruction, complaint) in [
        (
            "FrmCustomAlert",
            ILLEGAL,
            "an instruction that a 68000 does not have",
        ),
        ("MemChunkFree", NO_OPERATION, "leak"),
        // The game says that storage is full: in play, or as it leaves, where that holds it up.
        (
            "PrefSetAppPreferences",
            NO_OPERATION,
            "in the saved game|did not leave",
        ),
        ("WinEraseRectangle", NO_OPERATION, "screen"),
    ] {
        let prc = sabotaged(call, instruction);
        let failure = let_loose(MONO, &prc, 20_000, 1)
            .failure
            .unwrap_or_else(|| panic!("a broken {call} went unnoticed"));
        assert!(
            complaint
                .split('|')
                .any(|words| failure.cause.contains(words)),
            "{call}: {}",
            failure.cause
        );

        let replay: Script = failure.replay.to_string().parse().unwrap();
        let mut player = palm::player(MONO, &prc).unwrap();
        player.launch().unwrap();
        let again = format!("{:#}", player.run(&replay, &mut io::sink()).unwrap_err());
        assert!(again.ends_with(&failure.cause), "{call}: {again}");
    }
}
