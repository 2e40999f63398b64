//! The game uses the toolchain and the emulators, and they know nothing of it.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Its names, its creator and its files, in lower case.
const WORDS: [&str; 9] = [
    "lights out",
    "lightsout",
    "lights_out",
    "starmaze",
    "the game",
    "this game",
    "boards.toml",
    "palm-app/app",
    "../../resources",
];

/// The crates of the game, besides those that are named for it.
const CRATES: [&str; 3] = ["puzzles", "scenario", "bench"];

fn files(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if !path.is_dir() {
            found.push(path);
        } else if !path.ends_with("target") {
            files(&path, found);
        }
    }
}

fn knows_the_game(line: &str, is_manifest: bool) -> bool {
    let lower = line.to_lowercase();
    let mut names = line.split(|c: char| !c.is_alphanumeric());
    WORDS.iter().any(|word| lower.contains(word))
        || line.contains("LOrs")
        || is_manifest
            && !line.starts_with("description")
            && !line.starts_with('#')
            && names.any(|name| CRATES.contains(&name))
}

#[test]
fn no_tool_or_emulator_names_the_game_or_depends_on_it() {
    let (mut paths, mut found) = (vec![], vec![]);
    for folder in ["tools", "emulators"] {
        files(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder),
            &mut paths,
        );
    }
    for path in &paths {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        for (number, line) in (1..).zip(text.lines()) {
            if knows_the_game(line, path.ends_with("Cargo.toml")) {
                found.push(format!("{}:{number}: {line}", path.display()));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_name_and_a_dependency_are_both_noticed() {
    assert!(knows_the_game("puzzles.workspace = true", true));
    assert!(knows_the_game(
        "rules = { path = \"../../palm-app/puzzles\" }",
        true
    ));
    assert!(knows_the_game("saved.get(*b\"LOrs\")", false));
    assert!(knows_the_game("cache.join(\"lightsout\")", false));
    assert!(!knows_the_game(
        "/// Colours, and the system's game-sound preference.",
        false
    ));
}
