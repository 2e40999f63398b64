//! Every file of `tests/scenarios`, on every device at hand.
//!
//! `LIGHTSOUT_TEST_SCENARIOS` narrows them to those whose names contain its value.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use builtin::{Os, Screen};
use device::Device;
use scenario::{Player, Script};

use crate::palm::{self, COLOUR, GREY, HIGH_DENSITY, MONO, classic_prc, say, whole_prc};

/// The start of the names of the scenarios that the Classic-only PRC must pass too.
const CLASSIC: &str = "classic-";

fn files(prefix: &str) -> Vec<PathBuf> {
    let wanted = env::var("LIGHTSOUT_TEST_SCENARIOS").unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| name(path).contains(&wanted));
    assert!(!paths.is_empty(), "no scenario's name contains {wanted:?}");
    paths.retain(|path| name(path).starts_with(prefix));
    paths.sort();
    paths
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

/// Plays each on a fresh device, reports every failure, and returns a line about what was run.
fn play_all<D: Device>(prefix: &str, fresh: impl Fn() -> Result<Player<D>>) -> String {
    let paths = files(prefix);
    let mut device = String::new();
    let mut failures = Vec::new();
    for path in &paths {
        let script = Script::open(path).unwrap();
        let mut player = fresh().unwrap();
        device = player.device().describe();
        let played = player
            .launch()
            .context("at launch")
            .and_then(|()| player.run(&script, &mut io::sink()));
        if let Err(error) = played.and_then(|()| player.leave().context("on leaving")) {
            failures.push(format!("{}: {error:#}", name(path)));
        }
    }
    assert!(failures.is_empty(), "on {device}:\n{}", failures.join("\n"));
    format!("{} scenarios passed on {device}", paths.len())
}

fn on_builtin(model: palm::Model, prefix: &str, prc: &[u8]) {
    play_all(prefix, || palm::player(model, prc));
}

fn on_cloudpilot(what: &str, prefix: &str, prc: &[u8]) {
    let summary = play_all(prefix, || palm::on_rom(prc));
    say(&format!("{what}: {summary}"));
}

#[test]
fn builtin_os_1() {
    on_builtin((Os(1, 0), Screen::Mono), "", &whole_prc());
}

#[test]
fn builtin_os_2_in_black_and_white() {
    on_builtin(MONO, "", &whole_prc());
}

#[test]
fn builtin_os_3_5_in_grey() {
    on_builtin(GREY, "", &whole_prc());
}

#[test]
fn builtin_os_4_in_colour() {
    on_builtin(COLOUR, "", &whole_prc());
}

#[test]
fn builtin_os_5_at_high_density() {
    on_builtin(HIGH_DENSITY, "", &whole_prc());
}

#[test]
fn builtin_classic_alone() {
    for model in [MONO, (Os(3, 3), Screen::Grey), HIGH_DENSITY] {
        on_builtin(model, CLASSIC, &classic_prc());
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn cloudpilot_whole_game() {
    on_cloudpilot("the whole game", "", &whole_prc());
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn cloudpilot_classic_alone() {
    on_cloudpilot("Classic alone", CLASSIC, &classic_prc());
}
