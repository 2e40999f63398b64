//! What every screen shares: the saved state, the input, the sound and the plain dialogs.

mod cursor;
mod input;
mod storage;

pub use cursor::Steer;
pub use input::Input;

use crate::ids;
use palmos::event::Event;
use palmos::resource::Resource;
use palmos::screen::Format;
use palmos::system::{self, Deadline};
use palmos::{form, sound};
use puzzles::random::Rng;
use puzzles::save::{self, Save, Setting};

/// One run of the app, from launch to exit. The small fields come first, within reach of the
/// 68000's short offsets.
#[repr(C)]
pub struct Session {
    event: Event,
    /// `event` has been taken from the queue but not yet dealt with.
    held: bool,
    /// The system has asked the app to exit, so every screen and dialog must close.
    stopping: bool,
    /// A cursor key has been used since the last tap. The cursor then shows, and the application
    /// buttons steer it instead of leaving.
    pub steering: bool,
    /// The record may be overwritten: it is not a later version's, or the player agreed.
    may_save: bool,
    /// The player has been told that the last save failed.
    warned: bool,
    /// A form beneath the open one that must be drawn again, or 0.
    stale_form: u16,
    volume: u16,
    /// When what has changed must be saved.
    due: Option<Deadline>,
    format: Format,
    pub rng: Rng,
    /// All that the player keeps. Call [`Session::changed`] after changing it.
    pub save: Save,
    /// The record as last read from storage.
    stored: [u8; save::BYTES],
}

impl Session {
    /// What [`Session::start`] starts from: all zeros, like [`Save::BLANK`] and for its reason.
    pub const BLANK: Session = Session {
        event: Event::NOTHING,
        held: false,
        stopping: false,
        steering: false,
        may_save: false,
        warned: false,
        stale_form: 0,
        volume: 0,
        due: None,
        format: Format { depth: 0, scale: 0 },
        rng: Rng::UNSEEDED,
        save: Save::BLANK,
        stored: [0; save::BYTES],
    };

    /// Takes up the screen, the system's settings and the saved game.
    pub fn start(&mut self, format: Format) {
        self.format = format;
        self.volume = sound::game_volume();
        self.rng.stir(system::seconds());
        self.restore();
    }

    /// The bitmaps that suit the screen.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Plays a note, unless the system's preference or the game's own is for silence.
    pub fn note(&self, hertz: u16, milliseconds: u16) {
        if !self.save.is(Setting::Silent) {
            sound::note(hertz, milliseconds, self.volume);
        }
    }

    /// Tells the player one of the messages. The system runs the alert for as long as the player
    /// likes, so the game is saved first.
    pub fn tell(&mut self, message: u8) {
        self.flush();
        notice(message);
    }

    /// Asks the player one of the messages, and says whether the answer was OK.
    pub fn ask(&mut self, message: u8) -> bool {
        self.flush();
        alert(ids::QUESTION_ALERT, message) == 0
    }

    /// Shows a page of text.
    pub fn help(&mut self, string: u16) {
        self.flush();
        form::help(string);
    }
}

/// Shows one of the messages, with an OK button.
pub fn notice(message: u8) {
    alert(ids::NOTICE_ALERT, message);
}

fn alert(id: u16, message: u8) -> u16 {
    form::alert(id, Resource::get(*b"tSTR", ids::MESSAGES).string(message))
}
