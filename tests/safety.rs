//! Safe code cannot corrupt a Palm: `tests/misuse` tries, under builtin's strict checks.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use builtin::{Builtin, Options, Os};
use cloudpilot::{Cloudpilot, Setup};
use device::{Device, Key};
use palm_db::SavedPreferences;

static PRC: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/misuse");
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../palm");
    let build = palm_build::Build::new(&folder, cache);
    build
        .prc(&build.compile().unwrap(), folder.join("resources"))
        .unwrap()
});

const OUT_OF_ORDER: Key = Key::Char(b'u');
const STALE_EVENT: Key = Key::Char(b'd');
const BITMAPS_AND_CHUNKS: Key = Key::Char(8);
const LABEL_AS_BOX: Key = Key::Char(b' ');
const MISSING_OBJECT: Key = Key::Char(b'\n');

/// Says whether the app came through.
fn attempt(mut device: impl Device, misuse: Key) -> Result<bool> {
    device.install(&PRC)?;
    device.launch("Misuse")?;
    device.settle()?;
    device.key(misuse)?;
    device.settle()?;
    device.pen_down(80, 110)?;
    device.pen_up()?;
    device.settle()?;
    device.leave()?;
    let saved = SavedPreferences::parse(&device.export("Saved Preferences")?.unwrap())?;
    Ok(saved.get(*b"MiRs", 0).is_some())
}

fn builtin(os: Os) -> Builtin {
    let options = Options {
        os,
        ..Options::default()
    };
    Builtin::new(options).unwrap()
}

#[test]
fn forms_may_close_in_any_order() {
    assert!(attempt(builtin(Os(4, 0)), OUT_OF_ORDER).unwrap());
}

#[test]
fn an_event_may_outlive_its_control() {
    assert!(attempt(builtin(Os(4, 0)), STALE_EVENT).unwrap());
}

#[test]
fn bitmaps_fit_their_chunks_and_chunks_are_aligned() {
    for os in [Os(3, 3), Os(4, 0), Os(5, 0)] {
        assert!(attempt(builtin(os), BITMAPS_AND_CHUNKS).unwrap());
    }
}

#[test]
fn a_label_taken_for_a_check_box_is_a_panic() {
    let error = attempt(builtin(Os(4, 0)), LABEL_AS_BOX)
        .unwrap_err()
        .to_string();
    assert!(error.contains("panic"), "{error}");
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn cloudpilot_agrees() {
    let rom = || Cloudpilot::open(&Setup::from_env().unwrap()).unwrap();
    let outcomes = [OUT_OF_ORDER, STALE_EVENT, BITMAPS_AND_CHUNKS]
        .map(|misuse| attempt(rom(), misuse).map_err(|error| error.to_string()));
    assert_eq!(outcomes, [Ok(true), Ok(true), Ok(true)]);
    // The system's own alert, where it has one for this, comes before the panic's.
    for misuse in [LABEL_AS_BOX, MISSING_OBJECT] {
        let outcome = attempt(rom(), misuse);
        assert!(!matches!(outcome, Ok(true)), "{misuse:?}");
    }
}
