//! `lightsout play`: the game in a window, on the built-in emulator.

mod case;
mod window;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail};
use builtin::{Builtin, Options, Os, Screen};
use device::{Device, Key};
use scenario::{Player, Script, prefs};

use super::prc::WHOLE as GAME;
use case::{Case, Part};
use window::{Input, Window};

/// The name of the game's database.
const APP_NAME: &str = "Lights Out";
const TICK: Duration = Duration::from_millis(10);
/// From 1904, when a Palm's calendar starts, to 1970.
const SECONDS_TO_1970: u64 = 2_082_844_800;

/// Play the game in a window, with the mouse as the stylus
///
/// Arrow keys and Enter play too. Tab opens the menus, Ctrl with a letter is a menu shortcut, and
/// Ctrl+Q quits. Progress is kept in $XDG_DATA_HOME/lightsout, or ~/.local/share/lightsout.
/// With no display, it plays puzzle 1 by itself and saves a screenshot and the PRC there.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lightsout play\n  lightsout play --os 2.0")]
pub struct Args {
    /// The version of Palm OS, from 1.0 to 5.0
    #[arg(long, value_name = "VERSION", value_parser = builtin::parse_os, default_value = "5.0")]
    os: Os,
    /// The screen: mono, grey, colour or high-density [default: typical of the OS]
    #[arg(long, value_name = "KIND")]
    screen: Option<Screen>,
}

pub fn run(Args { os, screen }: Args) -> Result<ExitCode> {
    // The game seeds its random puzzles from the clock.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    let (seconds, ticks) = (
        (now.as_secs() + SECONDS_TO_1970) as u32,
        now.subsec_micros(),
    );
    let mut palm = Builtin::new(Options {
        os,
        screen,
        seconds,
        ticks,
    })?;
    let directory = data_directory()?;
    match x11rb::connect(None) {
        Ok((connection, screen)) => {
            let progress = Progress::claim(&directory, &mut palm)?;
            palm.install(GAME)?;
            let case = Case::new(&mut palm)?;
            let window = Window::open(connection, screen, APP_NAME, case.size(), case.scale())?;
            Session {
                palm,
                case,
                window,
                progress,
            }
            .play()?;
        }
        Err(why) => {
            let named = env::var_os("DISPLAY").filter(|name| !name.is_empty());
            let lack = named.map_or("There is no display".into(), |name| {
                format!("Display {name:?} cannot be opened ({why})")
            });
            demonstrate(palm, &directory, &lack)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn data_directory() -> Result<PathBuf> {
    let stated = env::var_os("XDG_DATA_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    let base = stated.or_else(|| Some(env::home_dir()?.join(".local/share")));
    let directory = base
        .context("there is nowhere to keep progress: set XDG_DATA_HOME or HOME")?
        .join("lightsout");
    fs::create_dir_all(&directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    Ok(directory)
}

/// Plays puzzle 1 on a fresh device, which leaves the player's own progress alone.
fn demonstrate(palm: Builtin, directory: &Path, lack: &str) -> Result<()> {
    let (screenshot, prc) = (
        directory.join("screenshot.png"),
        directory.join("LightsOut.prc"),
    );
    let script: Script = "expect level 1\nmenu Help/Solve\nfollow\nexpect level 2".parse()?;
    let mut player = Player::new(Box::new(palm), GAME)?;
    player.launch()?;
    player
        .run(&script, &mut io::sink())
        .context("cannot play puzzle 1")?;
    scenario::save_picture(&player.device().screen()?, &screenshot)?;
    player.leave()?;
    fs::write(&prc, GAME).with_context(|| format!("cannot write {}", prc.display()))?;
    writeln!(
        io::stdout(),
        "{lack}, so the game played itself: it won puzzle 1, and reached puzzle 2."
    )?;
    writeln!(
        io::stdout(),
        "Screenshot: {}\nPRC: {}",
        screenshot.display(),
        prc.display()
    )?;
    Ok(())
}

/// The file that keeps the game's record between runs. It is a HotSync backup like any other.
struct Progress {
    path: PathBuf,
    /// How many of the game's saves the file has.
    saves: u64,
    /// Held for the whole run, since two windows would overwrite each other's wins.
    _lock: File,
}

impl Progress {
    fn claim(directory: &Path, palm: &mut Builtin) -> Result<Self> {
        let lock = File::open(directory)
            .with_context(|| format!("cannot open {}", directory.display()))?;
        // A file system that has no locks is no reason not to play.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "the game is already open in another window, which is using {}",
                directory.display()
            );
        }
        let path = directory.join("Saved_Preferences.prc");
        let backup = prefs::open_if_there(&path)
            .context("cannot resume (move the file away to start afresh)")?;
        if let Some(backup) = backup {
            prefs::restore(&backup, palm)?;
        }
        Ok(Self {
            path,
            saves: 0,
            _lock: lock,
        })
    }

    fn keep(&mut self, palm: &mut Builtin) -> Result<()> {
        let saves = palm.counters().saves;
        if saves != self.saves {
            prefs::back_up(palm, &self.path)?;
            self.saves = saves;
        }
        Ok(())
    }
}

struct Session {
    palm: Builtin,
    case: Case,
    window: Window,
    progress: Progress,
}

impl Session {
    fn play(mut self) -> Result<()> {
        self.palm.launch(APP_NAME)?;
        let played = self.run_until_closed();
        // Leaving makes the game save, so it is done even when the display has gone.
        let left = self.palm.leave();
        played.and(left).and(self.progress.keep(&mut self.palm))
    }

    fn run_until_closed(&mut self) -> Result<()> {
        let (mut emulated, mut shown, mut pen_is_down) = (Instant::now(), None, false);
        loop {
            while let Some(input) = self.window.next_input()? {
                match input {
                    Input::Close => return Ok(()),
                    Input::Exposed => shown = None,
                    Input::Press(point) => pen_is_down = self.press(point)?,
                    Input::Drag((x, y)) if pen_is_down => self
                        .palm
                        .pen_down(x.clamp(0, 159) as u16, y.clamp(0, 159) as u16)?,
                    Input::Drag(_) => {}
                    Input::Release => {
                        pen_is_down = false;
                        self.palm.pen_up()?;
                    }
                    Input::Key(key) => self.key(key)?,
                    Input::Shortcut(letter) => [Key::Command, Key::Char(letter)]
                        .into_iter()
                        .try_for_each(|key| self.key(key))?,
                    Input::Home => self.home()?,
                }
            }
            let ticks = (emulated.elapsed().as_millis() / TICK.as_millis()) as u32;
            emulated += TICK * ticks;
            // After the host has slept, there is no need to live through all of that time.
            self.palm.wait(ticks.min(100))?;
            self.palm.take_sounds();
            self.progress.keep(&mut self.palm)?;

            let screen = if self.palm.is_running()? {
                Some(self.palm.screen()?)
            } else {
                None
            };
            if shown.as_ref() != Some(&screen) {
                self.window.show(&self.case.picture(screen.as_ref()))?;
                shown = Some(screen);
            }
            thread::sleep(TICK);
        }
    }

    /// Acts on a press of the mouse, and says whether it has put the pen on the game's screen.
    fn press(&mut self, point: (i32, i32)) -> Result<bool> {
        match Case::part_at(point) {
            Some(Part::Screen) if self.palm.is_running()? => {
                return self
                    .palm
                    .pen_down(point.0 as u16, point.1 as u16)
                    .map(|()| true);
            }
            Some(Part::Screen | Part::Home) => self.home()?,
            Some(Part::Menu) => self.key(Key::Menu)?,
            None => {}
        }
        Ok(false)
    }

    fn key(&mut self, key: Key) -> Result<()> {
        if self.palm.is_running()? {
            self.palm.key(key)
        } else {
            self.home()
        }
    }

    /// The game is the only application, so Home leaves it or starts it.
    fn home(&mut self) -> Result<()> {
        if self.palm.is_running()? {
            self.palm.leave()
        } else {
            self.palm.launch(APP_NAME)
        }
    }
}
