//! What every screen shares: the saved state, the input, the sound and the dialogs.

mod alert;
mod cursor;
mod dialog;
mod input;
#[cfg(feature = "family")]
mod pen;
#[cfg(feature = "family")]
mod stops;
mod storage;

pub use alert::notice;
pub use cursor::{Steer, round};
pub use dialog::Dialog;
pub use input::Input;
#[cfg(feature = "family")]
pub use stops::Stops;

use palmos::event::Event;
use palmos::screen::Format;
use palmos::system::{self, Deadline};
use palmos::{keys, sound};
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
    /// A cursor key has been used since the last tap. The cursor then shows and, with no five-way
    /// navigator, the application buttons steer it instead of leaving.
    pub steering: bool,
    /// The screen takes text, so a written character is [`Input::Idle`] and never a cursor key.
    #[cfg(feature = "family")]
    pub writing: bool,
    /// The device has shown that it has a five-way navigator.
    five_way: bool,
    /// The system moves a ring of its own through a dialog's controls.
    has_focus_ring: bool,
    /// The last window to come to the front was a menu, which always puts back what it covered.
    under_menu: bool,
    /// The form has come out from under a dialog, which may have left it blank.
    exposed: bool,
    /// The record may be overwritten: it is not a later version's, or the player agreed.
    may_save: bool,
    /// The player has been told that the last save failed.
    warned: bool,
    /// A form beneath the open one that must be drawn again, or 0.
    stale_form: u16,
    /// The latest command.
    command: u16,
    /// The command of a dialog that was put off, or 0, and the value that the dialog then had.
    again: u16,
    draft: Option<u8>,
    volume: u16,
    /// When what has changed must be saved.
    due: Option<Deadline>,
    /// Until when input is taken to be meant for the puzzle that has just ended.
    stale_input: Option<Deadline>,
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
        #[cfg(feature = "family")]
        writing: false,
        five_way: false,
        has_focus_ring: false,
        under_menu: false,
        exposed: false,
        may_save: false,
        warned: false,
        stale_form: 0,
        command: 0,
        again: 0,
        draft: None,
        volume: 0,
        due: None,
        stale_input: None,
        format: Format { depth: 0, scale: 0 },
        rng: Rng::UNSEEDED,
        save: Save::BLANK,
        stored: [0; save::BYTES],
    };

    /// Takes up the screen, the system's settings and the saved game.
    pub fn start(&mut self, format: Format) {
        self.format = format;
        self.volume = sound::game_volume();
        self.has_focus_ring = keys::has_focus_ring();
        self.five_way = self.has_focus_ring;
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
}
