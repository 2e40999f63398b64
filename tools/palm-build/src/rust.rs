//! From a crate to one module of LLVM IR, by a Cargo of its own.

use crate::{Build, tool};
use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The flags below are unstable, and the translator is tested against this release's LLVM.
const RELEASE: &str = "1.95";
const REMEDY: &str = "install Rust from https://rustup.rs";

const PROFILE: [&str; 7] = [
    "inherits='release'",
    "opt-level='z'",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "debug=false",
    "build-override.debug=false",
];

/// Those for LLVM keep it from moving work to where the result must wait in a register, and from
/// making selects, for which a 68000 has no instruction.
const FLAGS: [&str; 3] = [
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    "-Cllvm-args=-licm-mssa-optimization-cap=0 -licm-mssa-max-acc-promotion=0 \
     -disable-licm-promotion -enable-pre=false -enable-load-pre=false -inline-call-penalty=50 \
     -phi-node-folding-threshold=1 -two-entry-phi-node-folding-threshold=1",
];

fn command(variable: &str, default: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(default.into()))
}

/// The sysroot of the rustc in use, if that one will do.
pub fn sysroot() -> Result<PathBuf> {
    let version = tool::run(command("RUSTC", "rustc").arg("--version"), REMEDY)?;
    ensure!(
        version.starts_with(&format!("rustc {RELEASE}.")),
        "building for the Palm takes rustc {RELEASE}, not {}: try `cargo +{RELEASE}.0`",
        version.trim()
    );
    Ok(
        tool::run(command("RUSTC", "rustc").arg("--print=sysroot"), REMEDY)?
            .trim()
            .into(),
    )
}

/// The folder that holds `core`: rustup's, or else the one that `scripts/setup` falls back on.
fn library_source(sysroot: &Path) -> Result<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let cache = env::var_os("XDG_CACHE_HOME").map_or(home.join(".cache"), PathBuf::from);
    let roots = [
        sysroot.to_owned(),
        cache.join(format!("palm-build/rust-src-{RELEASE}")),
    ];
    let folders = roots.map(|root| root.join("lib/rustlib/src/rust/library"));
    let chosen = env::var_os("__CARGO_TESTS_ONLY_SRC_ROOT").map(PathBuf::from);
    let found = chosen
        .into_iter()
        .chain(folders)
        .find(|folder| folder.join("core").is_dir());
    found.context("the source of Rust's `core` is missing: run `rustup component add rust-src`, or scripts/setup")
}

/// One of Cargo's commands, for this crate on the Palm.
fn cargo(build: &Build, sysroot: &Path, subcommand: &str) -> Result<Command> {
    let target = build.cache.join("m68k-palmos.json");
    tool::write(&target, include_str!("m68k-palmos.json"))?;
    let mut cargo = command("CARGO", "cargo");
    // What an outer Cargo tells a build script is about the host, and would spoil the cache.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        let outer = [
            "CARGO_CFG_",
            "CARGO_FEATURE_",
            "CARGO_BUILD_TARGET",
            "CARGO_INCREMENTAL",
            "RUSTC_WORKSPACE_WRAPPER",
        ];
        if outer.iter().any(|prefix| text.starts_with(prefix))
            || ["TARGET", "HOST", "OUT_DIR"].contains(&&*text)
        {
            cargo.env_remove(name);
        }
    }
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"))
        .env("CARGO_TARGET_DIR", &build.cache)
        .env("CARGO_BUILD_BUILD_DIR", &build.cache)
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", library_source(sysroot)?)
        .args([subcommand, "-Zjson-target-spec"])
        .args(PROFILE.map(|setting| format!("--config=profile.palm.{setting}")))
        .arg("--manifest-path")
        .arg(build.package.join("Cargo.toml"))
        .arg("--target")
        .arg(target);
    if subcommand != "clean" {
        cargo
            .args((!build.default_features).then_some("--no-default-features"))
            .args(
                build
                    .features
                    .iter()
                    .map(|name| format!("--features={name}")),
            );
    }
    Ok(cargo)
}

/// Cargo knows a local crate by its name and its place within its workspace, and so would take one
/// copy of an application for another. This drops what it has built of any namesake from elsewhere.
fn forget_namesakes(build: &Build, sysroot: &Path) -> Result<()> {
    let mut tree = cargo(build, sysroot, "tree")?;
    let tree = tool::run(tree.args(["--prefix=none", "--edges=no-dev"]), REMEDY)?;
    // Such a line is `name v1.0.0 (/its/folder)`, and ends in `(*)` if it has come before.
    for line in tree.lines().filter(|line| line.contains(" (/")) {
        let line = line.trim_end_matches(" (*)");
        let name = line.split(' ').next().unwrap_or_default();
        let note = build.cache.join("crates").join(name);
        if std::fs::read_to_string(&note).is_ok_and(|last| last != line) {
            let mut clean = cargo(build, sysroot, "clean")?;
            tool::run(clean.args(["--profile=palm", "--package", name]), REMEDY)?;
        }
        tool::write(&note, line)?;
    }
    Ok(())
}

/// Builds the crate, and gives its IR.
pub fn compile(build: &Build, sysroot: &Path) -> Result<Vec<u8>> {
    ensure!(
        build.package.join("Cargo.toml").is_file(),
        "{} is not a crate: it has no Cargo.toml",
        build.package.display()
    );
    let folder = build.cache.join("ir");
    let _lock = crate::lock(&folder)?;
    forget_namesakes(build, sysroot)?;
    // The path is among rustc's arguments, so it must not differ where the IR does not.
    let ir = folder.join(build.work_name(()) + ".ll");
    let mut emit = std::ffi::OsString::from("--emit=llvm-ir=");
    emit.push(&ir);
    // Cargo's progress and rustc's messages go straight to our own standard error.
    let status = cargo(build, sysroot, "rustc")?
        .args(["--lib", "--crate-type=staticlib", "--profile=palm"])
        .args(["-Zbuild-std=core", "--"])
        .arg(emit)
        .stdout(std::io::stderr())
        .status();
    if !status
        .with_context(|| format!("cannot run cargo: {REMEDY}"))?
        .success()
    {
        bail!("{} does not compile for the Palm", build.package.display());
    }
    tool::read(&ir)
}
