//! Holds the emulator to real Palm OS.
//!
//! `tests/transcripts` has what a set of programs saw and drew on real ROMs, and builtin must give
//! the same. With `CLOUDPILOT` and `PALM_ROM` set, that ROM must too; with `RECORD_TRANSCRIPT` set
//! as well, its transcript is written afresh.

mod drawing;
mod interface;

use std::io::{self, Write};
use std::{env, fs};

use builtin::{Builtin, Options, parse_os};
use cloudpilot::{Cloudpilot, Setup};
use device::Device;

fn transcript(device: &mut dyn Device) -> String {
    interface::transcript(device) + &drawing::transcript(device)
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
fn the_transcript_is_true_of_the_rom() {
    // The test harness would swallow `eprintln!`.
    let skip = |why: String| {
        writeln!(
            io::stderr(),
            "SKIPPED: builtin's transcripts against a ROM: {why}"
        )
        .unwrap()
    };
    let mut device = match Setup::from_env() {
        Ok(setup) => Cloudpilot::open(&setup).unwrap(),
        Err(why) => return skip(why.to_string()),
    };
    let description = device.describe();
    let version = description.split("Palm OS ").nth(1).unwrap();
    let os = &version[..if version.starts_with('3') { 3 } else { 1 }];
    if env::var_os("RECORD_TRANSCRIPT").is_some() {
        fs::write(path(os), transcript(&mut device)).unwrap();
    } else if fs::exists(path(os)).unwrap() {
        compare(&mut device, os);
    } else {
        skip(format!("there is none of {description}"));
    }
}
