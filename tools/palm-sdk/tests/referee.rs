//! Our header against the SDK that `PALM_SDK` names, and proof that a wrong header is caught.

use palm_sdk::{Sdk, compare};
use std::{
    fs,
    io::{Write, stderr},
    path::{Path, PathBuf},
};
use tempfile::TempDir;

fn include() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../palm-app/palmos-sys/include")
}

/// Unlike `eprintln!`, this is seen when the test passes.
fn say(line: &str) {
    stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn real_sdk() -> Sdk {
    Sdk::from_env().unwrap().expect("PALM_SDK is set")
}

#[test]
#[ignore = "needs PALM_SDK"]
fn our_header_agrees_with_the_sdk() {
    let sdk = real_sdk();
    let verdict = compare(&include(), &sdk).unwrap();
    assert!(
        verdict.differences.is_empty(),
        "{}",
        verdict.differences.join("\n")
    );
    // SDK 3.5, the oldest that will do, lacks about a tenth of the names.
    assert!(
        verdict.agreed > 8 * verdict.absent.len(),
        "too little was compared: {verdict:?}"
    );
    say(&format!(
        "{} facts agree with the SDK, which lacks {}",
        verdict.agreed,
        verdict.absent.join(" ")
    ));
}

fn altered_copy(from: &str, to: &str) -> TempDir {
    let copy = TempDir::new().unwrap();
    for entry in fs::read_dir(include()).unwrap().flatten() {
        let text = fs::read_to_string(entry.path()).unwrap().replace(from, to);
        fs::write(copy.path().join(entry.file_name()), text).unwrap();
    }
    copy
}

#[test]
fn each_kind_of_mistake_is_caught() {
    // Our unaltered header plays the SDK's part.
    let stand_in = altered_copy("", "");
    fs::write(stand_in.path().join("PalmTypes.h"), "").unwrap();
    let traps = "#define TRAP(w, os) _OS_CALL(15, w)\n\
                 #define SELECTOR_TRAP(w, s, os) _OS_CALL_WITH_SELECTOR(15, w, s)\n";
    let parts = "#include \"types.h\"\n#include \"constants.h\"\n#include \"calls.h\"\n";
    fs::write(stand_in.path().join("PalmOS.h"), [traps, parts].concat()).unwrap();
    catches_mistakes(&Sdk::at(stand_in.path()).unwrap());
}

#[test]
#[ignore = "needs PALM_SDK"]
fn each_kind_of_mistake_is_caught_by_the_sdk() {
    catches_mistakes(&real_sdk());
}

fn catches_mistakes(sdk: &Sdk) {
    for (from, to, expected) in [
        (
            "0xA11D",
            "0xA11E",
            "EvtGetEvent trap: we have 0xa11e, and the SDK has 0xa11d",
        ),
        (
            "Int32 timeout",
            "Int16 timeout",
            "EvtGetEvent arguments: we have (pointer, 16 bits)",
        ),
        (
            "MemPtr MemPtrNew",
            "UInt32 MemPtrNew",
            "MemPtrNew result: we have 32 bits",
        ),
        (
            "appStopEvent = 22",
            "appStopEvent = 23",
            "appStopEvent value: we have 23",
        ),
        (
            "datum[8]",
            "datum[9]",
            "EventType size: we have 26, and the SDK has 24",
        ),
        (
            "chr; UInt16 keyCode;",
            "keyCode; UInt16 chr;",
            ".data.keyDown.chr: we have 2 bytes at 10",
        ),
    ] {
        let found = compare(altered_copy(from, to).path(), sdk)
            .unwrap()
            .differences;
        assert!(
            found.iter().any(|line| line.contains(expected)),
            "{to}: {found:?}"
        );
    }
}

#[test]
fn a_directory_that_is_no_sdk_is_named() {
    let error = Sdk::at(&include()).err().unwrap().to_string();
    assert!(error.ends_with("has no include/PalmOS.h, so it is not Palm OS SDK 3.5 or later"));
}
