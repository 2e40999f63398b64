//! The web page's Palm: a [`Session`], behind functions that a script can call.
//!
//! Each `now` is in milliseconds. An argument that is bytes comes as its length, and is fetched
//! from the page. `docs/web.md` describes what the player gets.

mod backups;
mod codes;
mod page;

use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use backups::Kept;
use builtin::{Builtin, Options, Os, Rect, Screen};
use device::{Frame, Key};
use live::{App, Input, Session};
use puzzles::code::Code;

/// Where the game gives its verdict.
const STATUS_LINE: Rect = Rect {
    left: 0,
    top: 149,
    right: 135,
    bottom: 160,
};

struct Playing {
    session: Session<Kept>,
    /// What the page was last given to paint.
    shown: Option<Option<Frame>>,
}

thread_local! {
    static PLAYING: RefCell<Option<Playing>> = const { RefCell::new(None) };
}

fn playing<T: Default>(work: impl FnOnce(&mut Playing) -> Result<T>) -> T {
    page::answer(|| PLAYING.with_borrow_mut(|it| work(it.as_mut().context("nothing is running")?)))
}

fn time(now: f64) -> Duration {
    Duration::from_millis(now as u64)
}

fn take_text(length: usize) -> Result<String> {
    Ok(String::from_utf8(page::take(length))?)
}

/// Starts the PRC on a new device with that screen, whose clock says `seconds` from 1904.
#[unsafe(no_mangle)]
pub extern "C" fn start(prc: usize, backup: usize, screen: usize, seconds: u32, now: f64) {
    page::answer(|| {
        let app = App::parse(&page::take(prc))?;
        let store = Kept::new(&page::take(backup))?;
        let screen = take_text(screen)?.parse()?;
        let palm = Builtin::new(Options {
            os: match screen {
                Screen::Mono => Os(2, 0),
                Screen::Grey => Os(3, 5),
                Screen::Colour => Os(4, 0),
                Screen::HighDensity => Os(5, 0),
            },
            screen: Some(screen),
            seconds,
            ticks: now as u32,
        })?;
        let session = Session::start(palm, app, store, time(now))?;
        PLAYING.set(Some(Playing {
            session,
            shown: None,
        }));
        Ok(())
    })
}

/// Takes what the player has done, by its name. A character's code is in `x`.
#[unsafe(no_mangle)]
pub extern "C" fn input(name: usize, x: i32, y: i32, now: f64) {
    playing(|playing| {
        let input = match &*take_text(name)? {
            "pen-down" => Input::PenDown(x, y),
            "pen-move" => Input::PenMove(x, y),
            "pen-up" => Input::PenUp,
            "home" => Input::Home,
            "escape" => Input::Escape,
            "up" => Input::Key(Key::Up),
            "down" => Input::Key(Key::Down),
            "left" => Input::Key(Key::Left),
            "right" => Input::Key(Key::Right),
            "select" => Input::Key(Key::Select),
            "menu" => Input::Key(Key::Menu),
            "menu-letter" => Input::MenuLetter(x as u8),
            "command" => Input::Key(Key::Command),
            "button" => Input::Key(Key::Hard(x as u8)),
            "character" => Input::Key(Key::Char(x as u8)),
            other => bail!("there is no input {other:?}"),
        };
        playing.session.input(input, time(now))
    })
}

/// Says what the local date and time are, in seconds from 1904.
#[unsafe(no_mangle)]
pub extern "C" fn clock(seconds: u32, now: f64) {
    playing(|playing| playing.session.set_clock(seconds, time(now)))
}

/// Runs up to `now`, and gives the page the screen, its words and the sounds. Returns how many
/// milliseconds it may rest, or 0 if until the next input.
#[unsafe(no_mangle)]
pub extern "C" fn advance(now: f64) -> u32 {
    playing(|Playing { session, shown }| {
        let rest = session.advance(time(now))?;
        session.sounds().iter().copied().for_each(page::play);
        let screen = session.screen()?;
        if shown.as_ref() != Some(&screen) {
            page::paint(screen.as_ref());
            *shown = Some(screen);
        }
        // An app that is busy may be half way through drawing its words.
        let palm = session.palm();
        if palm.ticks_asleep() != Some(0) {
            let status = || palm.text_within(STATUS_LINE);
            page::say(&palm.dialog_text().unwrap_or_else(status));
        }
        Ok(rest.map_or(0, |rest| rest.as_millis() as u32))
    })
}

/// Makes the game save at once.
#[unsafe(no_mangle)]
pub extern "C" fn save() {
    playing(|playing| playing.session.save())
}

/// Hands over the code of the puzzle that a backup has in play, which is empty if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn code(backup: usize) {
    page::answer(|| {
        let game = codes::in_play(&page::take(backup))?;
        page::reply(&game.map_or(String::new(), |game| game.code().to_string()));
        Ok(())
    })
}

/// Gives the game some text as a code, unless its backup has moves made on that very puzzle.
#[unsafe(no_mangle)]
pub extern "C" fn offer(backup: usize, text: usize, now: f64) {
    playing(|Playing { session, .. }| {
        let game = codes::in_play(&page::take(backup))?;
        let code = Code::typed(&page::take(text));
        if game.is_some_and(|game| codes::is_begun(&game, &code)) {
            return Ok(());
        }
        session.launch_with(codes::PARCEL_LAUNCH, &codes::parcel(&code), time(now))
    })
}

/// Fails unless these bytes are a backup with a sound game in it.
#[unsafe(no_mangle)]
pub extern "C" fn check(backup: usize) {
    page::answer(|| backups::check(&backups::parse(&page::take(backup))?))
}

/// Hands over the backup `theirs` with the game of `ours` in it, unless it has that already.
#[unsafe(no_mangle)]
pub extern "C" fn merge(ours: usize, theirs: usize) {
    page::answer(|| {
        let ours = backups::parse(&page::take(ours))?;
        backups::merge(&ours, backups::parse(&page::take(theirs))?)
    })
}
