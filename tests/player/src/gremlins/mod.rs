//! Random play, in search of faults.
//!
//! Events come in rounds, each on a fresh device, so that what replays a failure is never longer
//! than one round. Every event is a verb of the scenario language, and so is every check.

mod mischief;
mod shrink;

use std::collections::BTreeSet;
use std::io;

use anyhow::Result;
use device::{Device, Key};
use puzzles::cube::View;
use puzzles::random::Rng;

use crate::screen::{Field, Held, Screen, Shown};
use crate::script::Verb;
use crate::{Player, Script};

/// The events on one device: enough to climb a ladder, few enough to replay in a moment.
const ROUND: u64 = 5000;

/// The mean number of events between two checks.
const CHECK_EVERY: u16 = 150;

/// The wait that begins a check. The game saves within two seconds, and the system takes longer
/// to put away the bar that a command stroke brings up.
const REST: Verb = Verb::Wait(450);

/// How to let the gremlins loose.
#[derive(Clone, Copy, Debug)]
pub struct Gremlins {
    /// How many events to make.
    pub events: u64,
    /// The same seed on the same device makes the same events.
    pub seed: u64,
    /// How many replays may be spent on shortening a failure's scenario.
    pub shrink_tries: u32,
}

/// What a run did.
#[derive(Debug, Default)]
pub struct Report {
    /// The events made.
    pub events: u64,
    /// How often the screen was compared with the saved game.
    pub checks: u64,
    /// The boards, modes and titles that were seen.
    pub reached: BTreeSet<String>,
    /// What stopped the run early.
    pub failure: Option<Failure>,
}

/// A fault, and the way to it.
#[derive(Debug)]
pub struct Failure {
    /// What went wrong.
    pub cause: String,
    /// Makes it go wrong again on a fresh device.
    pub replay: Script,
}

impl Gremlins {
    /// Plays on devices from `fresh`, which has installed the game but not launched it, and
    /// tells `progress` the count of events now and then. An `Err` is `fresh`'s own.
    pub fn run<D: Device + ?Sized>(
        self,
        mut fresh: impl FnMut() -> Result<Player<D>>,
        mut progress: impl FnMut(u64),
    ) -> Result<Report> {
        let mut report = Report::default();
        let mut rng = Rng::new(self.seed as u32);
        rng.stir((self.seed >> 32) as u32);
        while report.events < self.events && report.failure.is_none() {
            let last = self.events.min(report.events + ROUND);
            let mut round = Round {
                player: fresh()?,
                rng: &mut rng,
                report: &mut report,
                last,
                done: Vec::new(),
            };
            if let Err(error) = round.play(&mut progress) {
                let Round { player, done, .. } = round;
                drop(player);
                report.failure = Some(shrink::shorten(
                    done,
                    &error,
                    self.shrink_tries,
                    &mut fresh,
                )?);
            }
        }
        Ok(report)
    }
}

struct Round<'a, D: Device + ?Sized> {
    player: Player<D>,
    rng: &'a mut Rng,
    report: &'a mut Report,
    /// The count of events at which this round ends.
    last: u64,
    /// Each verb so far, and whether it waited.
    done: Vec<(Verb, bool)>,
}

impl<D: Device + ?Sized> Round<'_, D> {
    fn play(&mut self, progress: &mut impl FnMut(u64)) -> Result<()> {
        self.player.launch()?;
        while self.report.events < self.last {
            let until = self.report.events + u64::from(self.rng.below(2 * CHECK_EVERY));
            while self.report.events < until.min(self.last) {
                self.make_mischief()?;
            }
            self.check()?;
            progress(self.report.events);
        }
        // Leaks show only on leaving.
        self.perform(Verb::Relaunch, true)
    }

    fn perform(&mut self, verb: Verb, waits: bool) -> Result<()> {
        let result = self.player.perform(&verb, waits, &mut io::sink());
        self.done.push((verb, waits));
        result
    }

    /// Makes one event of the count, unless the count is full.
    fn event(&mut self, verb: Verb, waits: bool) -> Result<()> {
        if self.report.events == self.last {
            return Ok(());
        }
        self.report.events += 1;
        // A button may have started another application, which is not ours to poke.
        if self.player.device().is_running()? {
            self.perform(verb, waits)
        } else {
            self.perform(Verb::Relaunch, true)
        }
    }

    /// Reads the screen, and notes what it has come to.
    fn glance(&mut self) -> Result<Shown> {
        let shown = self.player.show()?;
        if self.player.device().is_running()? {
            let game = [Field::Board, Field::Mode]
                .iter()
                .filter_map(|&field| shown.get(field));
            let names = [
                game.collect::<Vec<_>>().join(" "),
                shown.get(Field::Title).unwrap_or_default().to_owned(),
                match shown.get(Field::View) {
                    Some("flat") => "Flat Cube".to_owned(),
                    _ if is_turned(&shown) => "Turned Cube".to_owned(),
                    _ => String::new(),
                },
            ];
            self.report
                .reached
                .extend(names.into_iter().filter(|name| !name.is_empty()));
        }
        Ok(shown)
    }

    /// Backs out of menus, dialogs and viewers, and lets the game save.
    fn come_to_rest(&mut self) -> Result<()> {
        for _ in 0..8 {
            self.perform(REST, true)?;
            if !self.player.device().is_running()? {
                self.perform(Verb::Relaunch, true)?;
                continue;
            }
            match self.player.look(way_out)? {
                Some(verb) => self.perform(verb, true)?,
                None => break,
            }
        }
        Ok(())
    }

    fn check(&mut self) -> Result<()> {
        self.come_to_rest()?;
        self.report.checks += 1;
        self.perform(Verb::ExpectSaved, true)?;
        // The game draws only what changes, and a launch draws everything: the two must agree.
        if outlasts_leaving(&self.glance()?) && self.rng.below(2) == 0 {
            let interruption = if self.rng.below(8) == 0 {
                Verb::Reset
            } else {
                Verb::Relaunch
            };
            for verb in [Verb::Remember, interruption, Verb::ExpectSameScreen] {
                self.perform(verb, true)?;
            }
        }
        Ok(())
    }
}

/// What closes the menu, dialog or viewer that is in front of the game, if one is.
fn way_out(screen: &Screen) -> Option<Verb> {
    if screen.has_menu_bar() {
        return Some(Verb::Key(Key::Menu));
    }
    let buttons = screen.buttons();
    let labelled = |label| buttons.iter().find(|button| button.text == label);
    let button = ["Cancel", "Done", "OK"].into_iter().find_map(labelled);
    let (x, y) = button
        .or(screen.dialog().and(buttons.first()))?
        .area
        .centre();
    Some(Verb::Tap(x, y))
}

/// Whether all that is shown should come back at the next launch. The cursor, Lit Only's plan and
/// which way up the Cube is held are rightly forgotten.
fn outlasts_leaving(shown: &Shown) -> bool {
    let planned = shown.get(Field::Marks).is_some() && shown.get(Field::Board) == Some("Lit Only");
    shown.get(Field::Cursor).is_none() && !planned && !is_turned(shown)
}

fn is_turned(shown: &Shown) -> bool {
    let first = [Held::Flat, Held::Solid(View::HOME)].map(Held::name);
    shown
        .get(Field::View)
        .is_some_and(|view| !first.iter().any(|first| first == view))
}
