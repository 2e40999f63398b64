//! `lightsout play`: the game or another app in a window, on the built-in emulator.

mod case;
mod window;

use std::env;
use std::fs;
use std::io::{self, PipeReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use builtin::{Builtin, Options, Os, Screen};
use device::Device;
use live::backup::Store;
use live::file::BackupFile;
use live::{App, Session};
use scenario::{Player, Script, prefs};

use crate::{calendar, output, signals};
use case::Case;
use window::{Happening, Window};

/// Play the game in a window, with the mouse as the stylus
///
/// Arrow keys and Enter play too, and with Esc and the wheel they work menus and dialogs. Tab
/// opens the menus, Ctrl with a letter is a menu shortcut, and Ctrl+Q quits.
/// Progress is kept in $XDG_DATA_HOME/lightsout, or ~/.local/share/lightsout.
/// With no display, it plays puzzle 1 by itself and saves a screenshot and the PRC there.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lightsout play\n  lightsout play --os 2.0\n  lightsout play --prc Hello.prc"
)]
pub struct Args {
    /// The version of Palm OS, from 1.0 to 5.0
    #[arg(long, value_name = "VERSION", value_parser = builtin::parse_os, default_value = "5.0")]
    os: Os,
    /// The screen: mono, grey, colour or high-density [default: typical of the OS]
    #[arg(long, value_name = "KIND")]
    screen: Option<Screen>,
    /// Another application than the game; its preferences are kept apart
    #[arg(long, value_name = "FILE")]
    prc: Option<PathBuf>,
}

pub fn run(Args { os, screen, prc }: Args) -> Result<ExitCode> {
    let app = super::prc::chosen(prc.as_deref())?;
    // The game seeds its random puzzles from the clock.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    let mut palm = Builtin::new(Options {
        os,
        screen,
        seconds: calendar::now(),
        ticks: now.subsec_micros(),
    })?;
    let directory = data_directory(&app)?;
    match x11rb::connect(None) {
        Ok((connection, screen)) => {
            let signal = signals::put_off()?;
            let mut file = BackupFile::claim(&directory.join("Saved_Preferences.prc"))?;
            file.load()
                .context("cannot resume (move the file away to start afresh)")?;
            let case = Case::new(&mut palm, app.name())?;
            let window = Window::open(connection, screen, app.name(), case.size(), case.scale())?;
            let clock = Instant::now();
            let mut session = Session::start(palm, app, file, clock.elapsed())?;
            let played = play(&mut session, window, &case, clock, &signal);
            // Leaving makes the app save, so it is done even when the display has gone.
            played.and(session.close())?;
        }
        Err(why) => {
            let named = env::var_os("DISPLAY").filter(|name| !name.is_empty());
            let lack = named.map_or("There is no display".into(), |name| {
                format!("Display {name:?} cannot be opened ({why})")
            });
            let mut player = Player::new(Box::new(palm), app.prc())?;
            player.launch()?;
            if prc.is_some() {
                photograph(player, &app, &directory, &lack)?;
            } else {
                demonstrate(player, &app, &directory, &lack)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Where the app's preferences are kept. As on a Palm, they belong to its creator, so another
/// build of the game shares the game's.
fn data_directory(app: &App) -> Result<PathBuf> {
    let stated = env::var_os("XDG_DATA_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    let base = stated.or_else(|| Some(env::home_dir()?.join(".local/share")));
    let mut directory = base
        .context("there is nowhere to keep progress: set XDG_DATA_HOME or HOME")?
        .join("lightsout");
    if app.creator() != prefs::RECORD.0 {
        let plain = |byte: u8| {
            if byte.is_ascii_alphanumeric() {
                char::from(byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        };
        directory.extend(["apps", &app.creator().map(plain).concat()]);
    }
    fs::create_dir_all(&directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    Ok(directory)
}

/// Plays puzzle 1 on a fresh device, which leaves the player's own progress alone.
fn demonstrate(
    mut player: Player<Builtin>,
    game: &App,
    directory: &Path,
    lack: &str,
) -> Result<()> {
    let (screenshot, prc) = (
        directory.join("screenshot.png"),
        directory.join("LightsOut.prc"),
    );
    let script: Script = "expect level 1\nmenu Help/Solve\nfollow\nexpect level 2".parse()?;
    player
        .run(&script, &mut io::sink())
        .context("cannot play puzzle 1")?;
    scenario::save_picture(&player.device().screen()?, &screenshot)?;
    player.leave()?;
    output::write(&prc, game.prc())?;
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

/// Shows how an app opens on a fresh device, since only the game can be played unseen.
fn photograph(mut player: Player<Builtin>, app: &App, directory: &Path, lack: &str) -> Result<()> {
    let screenshot = directory.join("screenshot.png");
    scenario::save_picture(&player.device().screen()?, &screenshot)?;
    player.leave()?;
    Ok(writeln!(
        io::stdout(),
        "{lack}, so {:?} was only opened and left.\nScreenshot: {}",
        app.name(),
        screenshot.display()
    )?)
}

/// Runs until the window is closed, or a signal comes.
fn play(
    session: &mut Session<BackupFile>,
    mut window: Window,
    case: &Case,
    clock: Instant,
    signal: &PipeReader,
) -> Result<()> {
    let (mut shown, mut said) = (None, None);
    loop {
        session.set_clock(calendar::now(), clock.elapsed())?;
        let rest = session.advance(clock.elapsed())?;
        let unsaved = session.unsaved().map(|why| format!("not saved: {why:#}"));
        if unsaved != said {
            output::remark(unsaved.as_deref().unwrap_or("saved"));
            window.set_remark(unsaved.as_deref())?;
            (shown, said) = (None, unsaved);
        }
        let screen = session.screen()?;
        if shown.as_ref() != Some(&screen) {
            window.show(&case.picture(screen.as_ref(), said.is_some()))?;
            shown = Some(screen);
        }
        let mut is_quiet = true;
        while let Some(happening) = window.next()? {
            is_quiet = false;
            match happening {
                Happening::Input(input) => session.input(input, clock.elapsed())?,
                Happening::Exposed => shown = None,
                Happening::Close => return Ok(()),
            }
        }
        if signals::caught() {
            return Ok(());
        }
        if is_quiet {
            window.rest(rest, signal)?;
        }
    }
}
