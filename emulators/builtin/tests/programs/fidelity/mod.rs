//! Holds the emulator to real Palm OS.
//!
//! `tests/transcripts` has what a set of programs saw and drew on real ROMs, and builtin must give
//! the same. With `CLOUDPILOT` and `PALM_ROM` set, that ROM must too; with `RECORD_TRANSCRIPT` set
//! as well, its transcript is written afresh.

mod drawing;
mod interface;

use std::{env, fs};

use builtin::{Builtin, Options, parse_os};
use cloudpilot::{Cloudpilot, Setup};
use device::Device;

fn transcript(device: &mut dyn Device) -> String {
    let mut text = interface::transcript(device);
    // Those programs change the screen's mode, which 1.0 cannot.
    if !device.describe().contains("Palm OS 1") {
        text += &drawing::transcript(device);
    }
    text
}

fn path(os: &str) -> String {
    format!("{}/tests/transcripts/{os}.txt", env!("CARGO_MANIFEST_DIR"))
}

fn compare(device: &mut dyn Device, os: &str) {
    let (found, expected) = (transcript(device), fs::read_to_string(path(os)).unwrap());
    let pairs = found.lines().zip(expected.lines());
    let differences: String = pairs
        .filter(|(a, b)| a != b)
        .map(|(a, b)| format!("\n here: {a}\n real: {b}"))
        .collect();
    assert!(found == expected, "{}:{differences}", device.describe());
}

fn compare_builtin(os: &str) {
    let options = Options {
        os: parse_os(os).unwrap(),
        ..Options::default()
    };
    compare(&mut Builtin::new(options).unwrap(), os);
}

#[test]
fn palm_os_1() {
    compare_builtin("1");
}

#[test]
fn palm_os_3_3() {
    compare_builtin("3.3");
}

#[test]
fn palm_os_3_5() {
    compare_builtin("3.5");
}

#[test]
fn palm_os_4() {
    compare_builtin("4");
}

#[test]
fn palm_os_5() {
    compare_builtin("5");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM, of a release of Palm OS that has a transcript"]
fn the_transcript_is_true_in_cloudpilot() {
    let mut device = Cloudpilot::open(&Setup::from_env().unwrap()).unwrap();
    let description = device.describe();
    let version = description.split("Palm OS ").nth(1).unwrap();
    let os = &version[..if version.starts_with('3') { 3 } else { 1 }];
    if env::var_os("RECORD_TRANSCRIPT").is_some() {
        fs::write(path(os), transcript(&mut device)).unwrap();
    } else {
        compare(&mut device, os);
    }
}
