//! A builtin Palm with the game on it, and the few things that every test asks of one.

use std::io::{self, Write};
use std::{env, fs};

use builtin::{Builtin, Options, Os, Repaint, Screen};
use cloudpilot::{Cloudpilot, Setup};
use device::{Device, Frame};
use palm_db::SavedPreferences;
use puzzles::game::Game;
use puzzles::save::Save;
use puzzles::{Board, Lights};
use scenario::prefs::{self, RECORD};
use scenario::{Field, Player, Shown};

pub const APP: &str = "Lights Out";

pub type Model = (Os, Screen);
pub const MONO: Model = (Os(2, 0), Screen::Mono);
pub const GREY: Model = (Os(3, 5), Screen::Grey);
pub const COLOUR: Model = (Os(4, 0), Screen::Colour);
pub const HIGH_DENSITY: Model = (Os(5, 0), Screen::HighDensity);
pub const MODELS: [Model; 4] = [MONO, GREY, COLOUR, HIGH_DENSITY];

/// The whole game: the one just built, unless `LIGHTSOUT_TEST_PRC` names another.
pub fn whole_prc() -> Vec<u8> {
    read_prc("LIGHTSOUT_TEST_PRC", env!("LIGHTSOUT_PRC"))
}

/// Classic alone: the one just built, unless `LIGHTSOUT_TEST_CLASSIC_PRC` names another.
pub fn classic_prc() -> Vec<u8> {
    read_prc("LIGHTSOUT_TEST_CLASSIC_PRC", env!("LIGHTSOUT_CLASSIC_PRC"))
}

fn read_prc(variable: &str, built: &str) -> Vec<u8> {
    let path = env::var(variable)
        .ok()
        .filter(|path| !path.is_empty())
        .unwrap_or_else(|| built.to_owned());
    fs::read(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}

/// Prints past the test harness, which hides what a passing test prints.
pub fn say(message: &str) {
    let line = format!("{message}\n");
    io::stderr().write_all(line.as_bytes()).unwrap();
}

pub fn player((os, screen): Model, prc: &[u8]) -> anyhow::Result<Player<Builtin>> {
    let options = Options {
        os,
        screen: Some(screen),
        ..Options::default()
    };
    Player::new(Box::new(Builtin::new(options)?), prc)
}

/// On the ROM that `CLOUDPILOT` and `PALM_ROM` name. It is an error if they do not.
pub fn on_rom(prc: &[u8]) -> anyhow::Result<Player<Cloudpilot>> {
    Player::new(Box::new(Cloudpilot::open(&Setup::from_env()?)?), prc)
}

pub struct Palm(pub Player<Builtin>);

impl Palm {
    /// With the game installed, but not launched.
    pub fn with(model: Model, prc: &[u8]) -> Self {
        Self(player(model, prc).unwrap())
    }

    /// On the whole game's first launch.
    pub fn new(model: Model) -> Self {
        Self::with(model, &whole_prc()).launched()
    }

    /// With a saved record, in a preference of some version.
    pub fn holding(mut self, version: i16, record: &[u8]) -> Self {
        let mut backup = SavedPreferences::new();
        backup.put(RECORD.0, RECORD.1, version, record);
        prefs::restore(&backup, self.device()).unwrap();
        self
    }

    /// Resuming a game that was played on the host.
    pub fn resuming(model: Model, play: impl FnOnce(&mut Save)) -> Self {
        Self::with(model, &whole_prc())
            .holding(1, &record_of(play))
            .launched()
    }

    pub fn launched(mut self) -> Self {
        self.0.launch().unwrap();
        self
    }

    pub fn device(&mut self) -> &mut Builtin {
        self.0.device()
    }

    /// Runs scenario lines, which may also be separated by semicolons.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> &mut Self {
        let script = lines.replace(';', "\n").parse().unwrap();
        if let Err(error) = self.0.run(&script, &mut io::sink()) {
            panic!("{error:#}\nin `{lines}` on {}", self.device().describe());
        }
        self
    }

    /// Runs scenario lines, and returns each frame that they drew.
    #[track_caller]
    pub fn film(&mut self, lines: &str) -> Vec<Repaint> {
        self.device().start_recording();
        self.play(lines).device().take_recording()
    }

    pub fn screen(&mut self) -> Frame {
        self.device().screen().unwrap()
    }

    pub fn show(&mut self) -> Shown {
        self.0.show().unwrap()
    }

    #[track_caller]
    pub fn number(&mut self, field: Field) -> u8 {
        self.show().get(field).unwrap().parse().unwrap()
    }

    #[track_caller]
    pub fn lights(&mut self, board: Board) -> Lights {
        let frame = self.screen();
        self.lights_in(&frame, board)
    }

    #[track_caller]
    pub fn lights_in(&self, frame: &Frame, board: Board) -> Lights {
        board
            .parse(self.0.read(frame).get(Field::Lights).unwrap())
            .unwrap()
    }

    pub fn record(&mut self) -> Option<Vec<u8>> {
        prefs::record_on(self.device()).unwrap()
    }

    /// Wastes an even number of moves, solves the board but for one tap, and returns that line.
    pub fn nearly_solve(&mut self, board: Board, wasted: usize) -> String {
        let presses = board.solution(self.lights(board)).unwrap().places();
        let mut lines: Vec<String> = members(presses).map(|light| tap(board, light)).collect();
        // Not the light that a one-tap puzzle ends on.
        let idle = (0..board.lights())
            .find(|&light| presses != Lights::one(light))
            .unwrap();
        let last = lines.pop().unwrap();
        self.play(&vec![tap(board, idle); wasted].join(";"))
            .play(&lines.join(";"));
        last
    }
}

pub fn board(name: &str) -> Board {
    Board::named(name).unwrap()
}

pub fn members(lights: Lights) -> impl Iterator<Item = u8> {
    (0..Board::MAX_LIGHTS).filter(move |&light| lights.has(light))
}

/// The scenario line that taps a light.
pub fn tap(board: Board, light: u8) -> String {
    format!(
        "light {} {}",
        light / board.columns() + 1,
        light % board.columns() + 1
    )
}

pub fn record_of(play: impl FnOnce(&mut Save)) -> Vec<u8> {
    let mut save = Save::open(None).0;
    play(&mut save);
    save.record().unwrap().to_vec()
}

/// Wins puzzles on the host, each in its minimum.
pub fn win(game: &mut Game, puzzles: u8) {
    for _ in 0..puzzles {
        for light in members(game.board().solution(game.lights()).unwrap().places()) {
            game.tap(light);
        }
        game.conclude().unwrap();
    }
}
