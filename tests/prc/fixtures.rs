//! A backup from a real ROM, made with each released version of the record, opens whole.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use device::Device;
use puzzles::save::{Health, Save, VERSION};
use scenario::{Player, Script, prefs};

use crate::palm::{self, MODELS, whole_prc};

fn fixture(version: impl Display, extension: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    folder.join(format!("saved-preferences-{version}.{extension}"))
}

fn every_version_opens<D: Device>(fresh: impl Fn() -> anyhow::Result<Player<D>>) {
    let first_records = (1..=VERSION).map(|version| version.to_string());
    for version in first_records.chain(["1-all-records", "1-guests"].map(String::from)) {
        let mut player = fresh().unwrap();
        prefs::restore(
            &prefs::open(&fixture(&version, "prc")).unwrap(),
            player.device(),
        )
        .unwrap();
        player.launch().unwrap();
        player
            .run(
                &Script::open(&fixture(&version, "txt")).unwrap(),
                &mut io::sink(),
            )
            .unwrap();
    }
}

#[test]
fn on_builtin() {
    for model in MODELS {
        every_version_opens(|| palm::player(model, &whole_prc()));
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn on_cloudpilot() {
    every_version_opens(|| palm::on_rom(&whole_prc()));
}

/// The handheld's compiler and the host's must agree on every byte.
#[test]
fn the_host_writes_back_what_the_handheld_wrote() {
    let backup = prefs::open(&fixture(VERSION, "prc")).unwrap();
    let stored = backup.get(prefs::RECORD.0, prefs::RECORD.1).unwrap().data;
    let (mut save, health) = Save::open(Some(stored));
    assert_eq!(health, Health::Sound);
    assert_eq!(save.record().unwrap(), stored);
}
