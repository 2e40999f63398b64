//! Measures the shipped code by playing it on the builtin emulator, which counts its cycles.

use crate::{DEALS, app::App};
use anyhow::{Context, Result, ensure};
use builtin::{Builtin, Options, Os, Profile};
use device::Device;
use puzzles::Board;
use scenario::Player;
use std::io;

const SOLVE: &str = "Board__solution";
const DEAL: &str = "random__deal";
const TICKS_A_MINUTE: u32 = 6000;
/// The Palm V's.
const OS: Os = Os(3, 3);

/// The game on a fresh device.
pub struct Game<'a> {
    app: &'a App,
    player: Player<Builtin>,
}

impl<'a> Game<'a> {
    pub fn launch(app: &'a App) -> Result<Self> {
        let palm = Builtin::new(Options {
            os: OS,
            ..Options::default()
        })?;
        let mut player = Player::new(Box::new(palm), &app.prc)?;
        player.launch()?;
        Ok(Self { app, player })
    }

    fn run(&mut self, text: &str) -> Result<()> {
        let played = self.player.run(&text.parse()?, &mut io::sink());
        played.with_context(|| format!("{text:?}"))?;
        let (used, bound) = (
            self.player.device().counters().stack_bytes,
            self.app.stack_bytes(),
        );
        ensure!(
            used as usize <= bound,
            "the app used {used} bytes of stack, past its bound of {bound}"
        );
        Ok(())
    }

    /// The cycles of the last call of `function` that a scenario causes.
    fn time(&mut self, function: &str, text: &str) -> Result<u64> {
        let offset = self.app.offset(function)?;
        self.player.device().start_profile(&[offset]);
        self.run(text)?;
        let profile = self.player.device().take_profile();
        let last = profile.calls(offset).last().copied();
        last.with_context(|| format!("{text:?} did not call {function}"))
    }

    /// Help/Solve on each of the 50 puzzles.
    pub fn solves(mut self) -> Result<Vec<u64>> {
        let mut calls = Vec::new();
        for level in 1..=Board::CLASSIC.puzzle_count() {
            calls.push(self.time(SOLVE, &format!("expect level {level}\nmenu Help/Solve"))?);
            self.run("follow")?;
        }
        Ok(calls)
    }

    /// The dealing of Classic's hardest random puzzles.
    pub fn deals(self) -> Result<Vec<u64>> {
        self.hardest(Board::CLASSIC, DEAL)
    }

    /// The solving of the Cube's.
    pub fn cube_solves(self) -> Result<Vec<u64>> {
        let cube = Board::every().find(|board| board.title() == b"Cube");
        self.hardest(cube.context("no board is called Cube")?, SOLVE)
    }

    fn hardest(mut self, board: Board, function: &str) -> Result<Vec<u64>> {
        let (title, most) = (
            String::from_utf8_lossy(board.title()),
            board.largest_random(),
        );
        self.run(&format!(
            "menu Board/{title}\nmenu Mode/Random\nselect {most}"
        ))?;
        let mut calls = Vec::new();
        for _ in 0..DEALS {
            calls.push(self.time(function, "shortcut n")?);
        }
        self.run(&format!("expect minimum {most}"))?;
        Ok(calls)
    }

    /// How often the app wakes in the minute after it has saved a move.
    pub fn idle_wakeups(mut self) -> Result<u64> {
        let saves = self.player.device().counters().saves;
        self.run("light 3 3\nwait 200")?;
        let palm = self.player.device();
        let before = palm.counters();
        ensure!(
            before.saves > saves,
            "a move was not saved within two seconds"
        );
        palm.wait(TICKS_A_MINUTE)?;
        Ok(palm.counters().wakeups - before.wakeups)
    }

    /// How many pixels change twice during a tap on the centre light.
    pub fn flicker(mut self) -> Result<u64> {
        self.player.device().start_recording();
        self.run("light 3 3\nexpect moves 1")?;
        Ok(self
            .player
            .device()
            .take_recording()
            .iter()
            .map(|repaint| repaint.flickered as u64)
            .sum())
    }

    /// Where the app's own cycles go in a scenario.
    pub fn profile(mut self, text: &str) -> Result<Profile> {
        self.player.device().start_profile(&[]);
        self.run(text)?;
        Ok(self.player.device().take_profile())
    }
}
