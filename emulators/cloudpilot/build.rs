//! Compiles the library that is preloaded into CloudpilotEmu.

use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=preload");
    let library =
        PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("preload.so");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        // The rest of the command still builds; opening a device says that it needs Linux.
        fs::write(&library, []).expect("OUT_DIR is writable");
        return;
    }
    // Optimised in every profile, since it sees each emulated instruction.
    let status = cc::Build::new()
        .opt_level(2)
        .debug(false)
        .get_compiler()
        .to_command()
        .args(["-shared", "-fPIC", "-fvisibility=hidden", "-pthread"])
        .args(["-Wall", "-Wextra", "-Werror"])
        .args([
            "preload/cpu.c",
            "preload/desktop.c",
            "preload/guest.c",
            "preload/native.c",
            "preload/serial.c",
            "preload/server.c",
            "preload/stopwatch.c",
        ])
        .arg("-o")
        .arg(&library)
        .status()
        .expect("the host's C compiler runs");
    assert!(status.success(), "the preloaded library did not compile");
}
