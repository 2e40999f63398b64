//! What is said of an emulator or a ROM that cannot be used.

use cloudpilot::{Cloudpilot, Setup};

const SOME_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");

fn error(program: &str, rom: &str) -> String {
    let setup = Setup {
        program: program.into(),
        rom: rom.into(),
        device: None,
    };
    let error = format!(
        "{:#}",
        Cloudpilot::open(&setup).err().expect("it cannot start")
    );
    assert!(!error.contains('\n'), "{error}");
    error
}

#[test]
fn a_missing_program_is_named() {
    let error = error("no/such/emulator", SOME_FILE);
    assert!(
        error.starts_with("cannot open CloudpilotEmu at no/such/emulator"),
        "{error}"
    );
}

#[test]
fn a_missing_rom_is_named() {
    let error = error("true", "no-such.rom");
    assert!(
        error.starts_with("cannot open the ROM at no-such.rom"),
        "{error}"
    );
}

#[test]
fn a_directory_is_no_rom() {
    assert!(error("true", ".").ends_with("it is not a file"));
}

#[test]
#[cfg(target_os = "linux")]
fn another_program_is_refused() {
    let error = error("true", SOME_FILE);
    assert!(
        error.contains("not a known build of CloudpilotEmu"),
        "{error}"
    );
}
