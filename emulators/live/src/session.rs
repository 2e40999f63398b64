//! One application on the built-in emulator, at the speed of a real Palm.

use std::time::Duration;

use anyhow::Result;
use builtin::{Builtin, Sound};
use device::{Device, Frame, Key, Navigator};

use crate::App;
use crate::backup::{Backup, Store};

const TICK: Duration = Duration::from_millis(10);
/// After the host has slept, a busy app need not live through more than this many ticks of it.
const MOST_BUSY_TICKS: u32 = 100;
/// How soon a store that has failed is tried again.
const RETRY: Duration = Duration::from_secs(2);

/// What the player has done. Points are in the screen's 160×160 coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The pen has come down on the screen.
    PenDown(i32, i32),
    /// The pointer has moved, perhaps off the screen. It counts only while the pen is down.
    PenMove(i32, i32),
    /// The pen has been lifted.
    PenUp,
    /// A key, a button or a Graffiti stroke.
    Key(Key),
    /// The Escape key, which closes a menu or cancels a dialog.
    Escape,
    /// A letter that stands for the Menu key, except in a dialog, where it is written.
    MenuLetter(u8),
    /// The command stroke, and then this character.
    Shortcut(u8),
    /// The app is the only one, so Home leaves it or starts it.
    Home,
}

/// An application being played.
///
/// Each `now` is the time since any moment that the front end likes, by a clock that never goes
/// back. While the app is closed, a tap or a key opens it.
pub struct Session<S> {
    palm: Builtin,
    app: App,
    backup: Backup<S>,
    /// The time up to which the device has run.
    emulated: Duration,
    /// How many of the app's saves the store has.
    saves: u64,
    /// Why it does not have the rest, and when to try again.
    unsaved: Option<(anyhow::Error, Duration)>,
    pen_is_down: bool,
    sounds: Vec<Sound>,
}

impl<S: Store> Session<S> {
    /// Installs the app and its records from the store on a fresh device, and launches it.
    pub fn start(mut palm: Builtin, app: App, store: S, now: Duration) -> Result<Self> {
        let backup = Backup::open(store, app.creator())?;
        backup.restore(&mut palm)?;
        // Only its rocker can work menus and dialogs, so the device has one whatever its age.
        palm.set_navigator(Some(Navigator::Treo));
        palm.install(app.prc())?;
        palm.launch(app.name())?;
        Ok(Self {
            palm,
            app,
            backup,
            emulated: now,
            saves: 0,
            unsaved: None,
            pen_is_down: false,
            sounds: Vec::new(),
        })
    }

    /// Takes what the player has just done. The app acts on it as the session advances.
    pub fn input(&mut self, input: Input, now: Duration) -> Result<()> {
        self.catch_up(now)?;
        let is_open = self.palm.is_running()?;
        let on_screen = |at: i32| at.clamp(0, 159) as u16;
        match input {
            Input::PenMove(..) if !self.pen_is_down => Ok(()),
            Input::PenUp => {
                self.pen_is_down = false;
                self.palm.pen_up()
            }
            _ if !is_open => self.palm.launch(self.app.name()),
            Input::PenDown(x, y) | Input::PenMove(x, y) => {
                self.pen_is_down = true;
                self.palm.pen_down(on_screen(x), on_screen(y))
            }
            Input::Key(key) => self.palm.key(key),
            Input::Escape => self.palm.key(Key::Char(0x1B)),
            Input::MenuLetter(letter) => {
                self.take_queued_input()?;
                let in_dialog = self.palm.dialog_text().is_some();
                let key = if in_dialog {
                    Key::Char(letter)
                } else {
                    Key::Menu
                };
                self.palm.key(key)
            }
            Input::Shortcut(letter) => {
                self.palm.key(Key::Command)?;
                self.palm.key(Key::Char(letter))
            }
            Input::Home => self.leave(),
        }
    }

    /// Says what the date and time are at `now`, in seconds from 1904. The device's own clock knows
    /// nothing of the host's sleep or of summer time, so a front end says so whenever it wakes.
    pub fn set_clock(&mut self, seconds: u32, now: Duration) -> Result<()> {
        self.catch_up(now)?;
        self.palm.set_clock(seconds)
    }

    /// Leaves the app if it is open, and starts it with a launch code and a parameter block.
    pub fn launch_with(&mut self, code: u16, parameters: &[u8], now: Duration) -> Result<()> {
        self.catch_up(now)?;
        self.leave()?;
        self.palm.launch_with(self.app.name(), code, parameters)
    }

    /// Runs the device up to `now`, and stores what the app has saved. Returns how long the front
    /// end may rest if there is no input, or `None` if for ever.
    pub fn advance(&mut self, now: Duration) -> Result<Option<Duration>> {
        self.catch_up(now)?;
        self.sounds = self.palm.take_sounds();
        if self.unsaved.as_ref().is_none_or(|&(_, due)| due <= now) {
            self.unsaved = self.keep().err().map(|why| (why, now + RETRY));
        }
        let asleep = self.palm.ticks_asleep().map(|ticks| TICK * ticks.max(1));
        let retry = self.unsaved.as_ref().map(|&(_, due)| due - now);
        Ok(asleep.into_iter().chain(retry).min())
    }

    /// Why the store lacks what the app has saved, if it does. Play goes on meanwhile, and the
    /// store is tried again.
    pub fn unsaved(&self) -> Option<&anyhow::Error> {
        self.unsaved.as_ref().map(|(why, _)| why)
    }

    /// What the app shows, unless it is closed.
    pub fn screen(&mut self) -> Result<Option<Frame>> {
        let is_open = self.palm.is_running()?;
        is_open.then(|| self.palm.screen()).transpose()
    }

    /// The sounds of the latest advance.
    pub fn sounds(&self) -> &[Sound] {
        &self.sounds
    }

    /// The device, for what else it can tell.
    pub fn palm(&self) -> &Builtin {
        &self.palm
    }

    /// Switches the device off and on, which makes the app save without leaving, and stores that.
    pub fn save(&mut self) -> Result<()> {
        self.pen_is_down = false;
        self.palm.pen_up()?;
        self.palm.power_cycle()?;
        // The app may have a run of taps to get through first.
        self.palm.wait(MOST_BUSY_TICKS)?;
        self.palm.take_sounds();
        self.keep()
    }

    /// Leaves the app, which makes it save, and stores that.
    pub fn close(&mut self) -> Result<()> {
        let left = self.leave();
        left.and(self.keep())
    }

    fn leave(&mut self) -> Result<()> {
        self.pen_is_down = false;
        self.palm.leave()
    }

    /// Lets the app act on what it has been given, which may open or close a dialog.
    fn take_queued_input(&mut self) -> Result<()> {
        for _ in 0..MOST_BUSY_TICKS {
            if self.palm.ticks_asleep() != Some(0) {
                break;
            }
            self.palm.wait(1)?;
        }
        Ok(())
    }

    fn catch_up(&mut self, now: Duration) -> Result<()> {
        let ticks = now.saturating_sub(self.emulated).as_millis() / TICK.as_millis();
        let ticks = u32::try_from(ticks).unwrap_or(u32::MAX);
        self.emulated += TICK * ticks;
        // Sleep costs nothing to live through, and doing so keeps the device's clock right.
        let asleep = self.palm.ticks_asleep().unwrap_or(u32::MAX);
        self.palm
            .wait(ticks.min(asleep.saturating_add(MOST_BUSY_TICKS)))
    }

    fn keep(&mut self) -> Result<()> {
        let saves = self.palm.counters().saves;
        if saves != self.saves {
            self.backup.update(&mut self.palm)?;
            (self.saves, self.unsaved) = (saves, None);
        }
        Ok(())
    }
}
