//! `lightsout run`: plays a scenario, or lets gremlins loose, on an emulated Palm.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use builtin::{Builtin, Options, Os, Screen};
use cloudpilot::{Cloudpilot, Setup};
use device::Device;
use live::App;
use live::backup::Backup;
use live::file::BackupFile;
use scenario::gremlins::Gremlins;
use scenario::{Player, Script};

use crate::output::{is_standard, one_line, remark};
use crate::signals;

/// Play a scenario, or random events, against the PRC in an emulator
///
/// A scenario has one verb a line: light, tap, pen, button, menu, shortcut, select, follow, enter,
/// key, wait, date, relaunch, power, reset, screenshot, remember, expect or show. See
/// docs/scenarios.md.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  printf 'light 3 1\\nexpect moves 1\\nshow\\n' | lightsout run -\n  \
                        lightsout run --os 2.0 --gremlins 10000 --seed 7"
)]
pub struct Args {
    /// The emulator; cloudpilot needs CLOUDPILOT and PALM_ROM set
    #[arg(long, value_enum, ignore_case = true, default_value = "builtin")]
    emulator: Emulator,
    /// The Palm OS that builtin plays, from 1.0 to 5.0 [default: 3.5]
    #[arg(long, value_name = "VERSION", value_parser = builtin::parse_os)]
    os: Option<Os>,
    /// The screen that builtin has: mono, grey, colour or high-density [default: typical of the OS]
    #[arg(long, value_name = "KIND")]
    screen: Option<Screen>,
    /// Set the device's clock before the launch; a time may follow, as in '2026-12-25 23:59'
    /// [default on builtin: 2000-01-01]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = scenario::clock::parse)]
    date: Option<u32>,
    /// Another PRC than the one built in
    #[arg(long, value_name = "FILE")]
    prc: Option<PathBuf>,
    /// A HotSync backup of Saved Preferences: restored first if it exists, and written back
    #[arg(long, value_name = "FILE")]
    prefs: Option<PathBuf>,
    /// Make N random events instead of following a scenario
    #[arg(long, value_name = "N", conflicts_with_all = ["script", "prefs"])]
    gremlins: Option<u64>,
    /// The gremlins' seed [default: 1]
    #[arg(
        long,
        value_name = "S",
        requires = "gremlins",
        conflicts_with = "script"
    )]
    seed: Option<u64>,
    /// The scenario, or - for standard input
    #[arg(required_unless_present = "gremlins")]
    script: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Emulator {
    Builtin,
    Cloudpilot,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let app = super::prc::chosen(args.prc.as_deref())?;
    match (&args.script, args.gremlins) {
        (Some(script), _) => play(&args, &app, script),
        (None, events) => let_loose(&args, &app, events.unwrap_or_default()),
    }
}

impl Args {
    /// A fresh device with the PRC installed.
    fn player(&self, app: &App) -> Result<Player<dyn Device>> {
        let device: Box<dyn Device> = if self.emulator == Emulator::Cloudpilot {
            ensure!(
                self.os.is_none() && self.screen.is_none(),
                "--os and --screen are for builtin: on cloudpilot, PALM_ROM decides both"
            );
            Box::new(Cloudpilot::open(&Setup::from_env()?)?)
        } else {
            let usual = Options::default();
            let implied = if self.screen == Some(Screen::HighDensity) {
                Os(5, 0)
            } else {
                usual.os
            };
            Box::new(Builtin::new(Options {
                os: self.os.unwrap_or(implied),
                screen: self.screen,
                ..usual
            })?)
        };
        let mut player = Player::new(device, app.prc())?;
        if let Some(seconds) = self.date {
            player.device().set_clock(seconds)?;
        }
        Ok(player)
    }
}

fn play(args: &Args, app: &App, path: &Path) -> Result<ExitCode> {
    let script = Script::open(path)?;
    if let Some(line) = script.title_line() {
        remark(&format!("line {line} is no verb, and is taken for a title"));
    }
    if script.is_empty() {
        remark("the scenario has no verbs, so the game is only launched and left");
    }
    let mut player = args.player(app)?;
    let mut backup = args
        .prefs
        .as_deref()
        .map(|path| open_backup(path, app))
        .transpose()?;
    if let Some(backup) = &backup {
        backup.restore(player.device())?;
    }

    let played = player
        .launch()
        .context("at launch")
        .and_then(|()| player.run_unless(signals::caught, &script, &mut Output));
    // What was played up to a failure is kept too.
    let left = player.leave().context("on leaving");
    let kept = backup
        .as_mut()
        .map_or(Ok(()), |backup| backup.update(player.device()));
    if let Err(error) = played.and(left) {
        remark(&format!("{error:#}"));
        if let Err(error) = kept {
            remark(&format!("{error:#}"));
        }
        return Ok(ExitCode::FAILURE);
    }
    kept.map(|()| ExitCode::SUCCESS)
}

fn open_backup(path: &Path, app: &App) -> Result<Backup<BackupFile>> {
    ensure!(
        !is_standard(path),
        "--prefs is read and written back, so it must name a file, not -"
    );
    signals::put_off()?;
    Backup::open(BackupFile::claim(path)?, app.creator())
}

fn let_loose(args: &Args, app: &App, events: u64) -> Result<ExitCode> {
    let seed = args.seed.unwrap_or(1);
    // A replay takes a moment on builtin, and up to minutes on a real ROM.
    let shrink_tries = if args.emulator == Emulator::Builtin {
        300
    } else {
        0
    };
    let mut device = String::new();
    let fresh = || {
        let mut player = args.player(app)?;
        device = player.device().describe();
        Ok(player)
    };
    let on_terminal = io::stderr().is_terminal();
    let mut shown = Instant::now();
    let progress = |done| {
        if on_terminal && shown.elapsed() > Duration::from_millis(200) {
            shown = Instant::now();
            eprint!("\r{done} of {events} events");
        }
    };
    let report = Gremlins {
        events,
        seed,
        shrink_tries,
    }
    .run(fresh, progress);
    if on_terminal {
        eprint!("\r\x1b[K");
    }
    let report = report?;

    if let Some(failure) = report.failure {
        let summary = format!(
            "gremlins with seed {seed} failed at event {} on {device}: {}",
            report.events, failure.cause
        );
        write!(Output, "# {}\n{}", one_line(&summary), failure.replay)?;
        remark(&summary);
        return Ok(ExitCode::FAILURE);
    }
    if events == 0 {
        device = args.player(app)?.device().describe();
    }
    let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    writeln!(
        Output,
        "{} and {} with seed {seed} on {device}: no failure",
        count(events, "event"),
        count(report.checks, "check")
    )?;
    if !report.reached.is_empty() {
        let reached = Vec::from_iter(report.reached).join(", ");
        writeln!(Output, "Reached: {reached}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Standard output. A reader such as `head` that has seen enough does not stop the scenario,
/// whose verdict and backup are still wanted.
struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(bytes.len()),
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
