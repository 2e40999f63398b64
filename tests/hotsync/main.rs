//! A real HotSync between the user's `pilot-xfer` and a ROM; see `docs/hotsync-and-pose.md`.
#![cfg(target_os = "linux")]

mod cradle;

use std::fs;
use std::io::{self, Write};

use cloudpilot::{Cloudpilot, Setup};
use device::Device;
use palm_db::Database;
use scenario::Player;

const APP: &str = "Lights Out";
const BUILT: &str = env!("LIGHTSOUT_PRC");
const RELEASED: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/fixtures/LightsOut-2.0.0.prc"
);

struct Palm(Player<Cloudpilot>);

impl Palm {
    /// A device that got this PRC through its cradle.
    fn with(prc: &str) -> Self {
        let device = Cloudpilot::open(&Setup::from_env().unwrap()).unwrap();
        // A player brings its own copy, which is erased.
        let mut palm = Self(Player::new(Box::new(device), &fs::read(prc).unwrap()).unwrap());
        palm.erase();
        palm.install(prc);
        palm
    }

    fn erase(&mut self) {
        self.0.device().hard_reset().unwrap();
        assert_eq!(self.0.device().export(APP).unwrap(), None);
    }

    fn sync(&mut self, action: &str, path: &str) {
        if let Err(error) = cradle::sync(self.0.device(), action, path) {
            panic!("{error:#}");
        }
    }

    /// Installs and starts a PRC.
    fn install(&mut self, prc: &str) {
        self.sync("--install", prc);
        let code = |prc: &[u8]| {
            Database::parse(prc)
                .unwrap()
                .resource(b"code", 1)
                .unwrap()
                .to_vec()
        };
        let installed = self.0.device().export(APP).unwrap().expect("it is there");
        assert!(
            code(&installed) == code(&fs::read(prc).unwrap()),
            "it has other code"
        );
        self.0.launch().unwrap();
    }

    /// Runs scenario lines, separated by semicolons, and returns what they showed of the game. Buttons
    /// differ between releases, and the status line gives the rule again after a change of board.
    #[track_caller]
    fn play(&mut self, lines: &str) -> String {
        let mut shown = Vec::new();
        let script = lines.replace(';', "\n").parse().unwrap();
        if let Err(error) = self.0.run(&script, &mut shown) {
            panic!("{error:#}\nin `{lines}` on {}", self.0.device().describe());
        }
        let shown = String::from_utf8(shown).unwrap();
        let games = (shown.lines()).map(|line| line.split_once("\"buttons\"").unwrap().0);
        games.collect()
    }
}

#[test]
#[ignore = "needs PILOT_XFER, CLOUDPILOT and PALM_ROM"]
fn hotsync_brings_every_game_back_after_a_hard_reset() {
    let mut palm = Palm::with(BUILT);
    let mut left = palm.play("menu Help/Solve; follow; light 2 2; expect level 2; show");
    left += &palm.play("menu Board/Cube; light 1 1; light 5 2; expect moves 2; show");
    left += &palm.play("menu Board/Starmaze; light 2 2; light 2 1; expect moves 2; show");
    left += &palm.play("menu Board/Mini; light 1 1; expect moves 1; show");

    // The button is pressed in mid-game.
    let backup = tempfile::tempdir().unwrap();
    let folder = backup.path().to_str().unwrap();
    palm.sync("--backup", folder);
    assert!(backup.path().join("Lights Out.prc").is_file());
    palm.erase();
    palm.sync("--restore", folder);

    let last = palm.play("reset; show");
    let others =
        palm.play("menu Board/Classic; show; menu Board/Cube; show; menu Board/Starmaze; show");
    assert_eq!(others + &last, left);
}

#[test]
#[ignore = "needs PILOT_XFER, CLOUDPILOT and PALM_ROM"]
fn hotsync_upgrades_the_release_in_place_with_its_progress() {
    let mut palm = Palm::with(RELEASED);
    if palm.0.device().describe().ends_with("OS 1.0") {
        // Past the test harness, which hides what a passing test prints.
        let why = b"SKIPPED: the upgrade, since the release does not run on Palm OS 1.0\n";
        return io::stderr().write_all(why).unwrap();
    }
    palm.play("menu Help/Solve; follow; expect level 2");
    let maze = palm.play("menu Board/Starmaze; light 2 2; light 2 1; expect moves 2; show");
    palm.play("menu Board/Cube; menu Help/Solve; follow; expect level 2");
    let cube = palm.play("light 1 1; light 5 2; expect moves 2; show");

    palm.install(BUILT);
    assert_eq!(palm.play("show"), cube);
    palm.play("menu Game/Undo; expect moves 1");
    assert_eq!(palm.play("menu Board/Starmaze; show"), maze);
    palm.play("menu Board/Classic; expect level 2");
}
