//! What a scenario needs from an emulated Palm, whichever emulator provides it.

mod navigator;

use anyhow::{Result, bail};

pub use navigator::Navigator;

/// An app that asks to sleep for at least this many ticks is idle; a shorter sleep is a frame
/// of an animation.
pub const IDLE_TICKS: u32 = 40;

/// A Palm with a stylus, keys and a screen.
///
/// Input only queues an event, or lets as little time pass as the hardware needs to notice it.
/// A crash, a fatal alert or a failed strict check is an `Err` that names the cause.
pub trait Device {
    /// The model and its OS, as in `Palm V, Palm OS 3.3`.
    fn describe(&self) -> String;
    /// Installs a PRC or PDB, as HotSync does, replacing any database of the same name.
    fn install(&mut self, database: &[u8]) -> Result<()>;
    /// The named database as HotSync backs it up, if the device has it.
    fn export(&mut self, name: &str) -> Result<Option<Vec<u8>>>;
    /// Starts the named application.
    fn launch(&mut self, name: &str) -> Result<()>;
    /// Switches to the launcher, and returns once the application has exited.
    fn leave(&mut self) -> Result<()>;
    /// Whether the application last launched is still the one running.
    fn is_running(&mut self) -> Result<bool>;
    /// Puts the pen down, or moves it, in 160×160 coordinates at any screen density.
    fn pen_down(&mut self, x: u16, y: u16) -> Result<()>;
    /// Lifts the pen.
    fn pen_up(&mut self) -> Result<()>;
    /// Presses and releases a key.
    fn key(&mut self, key: Key) -> Result<()>;
    /// Queues a key event as a driver would, whether or not this model has such a key.
    fn send(&mut self, event: KeyEvent) -> Result<()> {
        bail!("{} cannot be sent {event:?}", self.describe())
    }
    /// Says which navigator's events will be sent from now on, or that the model's own keys will.
    /// An emulator that can be any model becomes one with that navigator; a ROM stays as it is.
    fn set_navigator(&mut self, _navigator: Option<Navigator>) {}
    /// Sets the date and time, which then run on with emulated time, whether or not an application
    /// is running. They outlast switching off and a soft reset.
    fn set_clock(&mut self, _seconds_since_1904: u32) -> Result<()> {
        bail!("the clock of {} cannot be set", self.describe())
    }
    /// Lets time pass, at 100 ticks a second.
    fn wait(&mut self, ticks: u32) -> Result<()>;
    /// Runs until all input is handled and the application is idle; see [`IDLE_TICKS`].
    fn settle(&mut self) -> Result<()>;
    /// Switches the device off and on again.
    fn power_cycle(&mut self) -> Result<()>;
    /// Soft-resets without warning the application, and returns when another can be launched.
    fn soft_reset(&mut self) -> Result<()>;
    /// What the screen shows now.
    fn screen(&mut self) -> Result<Frame>;
    /// The glyphs of a system font, as this device draws them.
    fn glyphs(&mut self, font: Font) -> Result<Vec<Glyph>>;
}

/// A key, a hardware button or a Graffiti stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The five-way navigator's up, or else the scroll-up button.
    Up,
    /// The five-way navigator's down, or else the scroll-down button.
    Down,
    /// The five-way navigator's left, or else Graffiti's cursor-left stroke.
    Left,
    /// The five-way navigator's right, or else Graffiti's cursor-right stroke.
    Right,
    /// The five-way navigator's centre, or else Graffiti's return stroke.
    Select,
    /// An application button, from 1 (Date Book) to 4 (Memo Pad).
    Hard(u8),
    /// The silk-screened Menu button.
    Menu,
    /// Graffiti's command stroke, which makes the next character a menu shortcut.
    Command,
    /// A Graffiti character, in Palm's Latin encoding.
    Char(u8),
}

/// The fields of a `keyDownEvent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// `chr`.
    pub character: u16,
    /// `keyCode`.
    pub code: u16,
    /// `modifiers`.
    pub modifiers: u16,
}

impl KeyEvent {
    /// The silk-screened Applications button.
    pub const HOME: Self = Self::command(0x108);
    /// The silk-screened Find button.
    pub const FIND: Self = Self::command(0x10A);
    /// The silk-screened Calculator button.
    pub const CALCULATOR: Self = Self::command(0x10B);
    /// The silk-screened `abc`, which brings up the keyboard if there is a field to type in.
    pub const KEYBOARD: Self = Self::command(0x110);
    /// The stroke up the whole screen, which brings up Graffiti Help.
    pub const GRAFFITI_HELP: Self = Self::command(0x10F);

    /// A key that is not text.
    pub const fn command(character: u16) -> Self {
        Self {
            modifiers: 0x0008,
            ..Self::text(character)
        }
    }

    /// A character that is written or typed.
    pub const fn text(character: u16) -> Self {
        Self {
            character,
            code: 0,
            modifiers: 0,
        }
    }
}

/// A picture of the screen, in the device's own pixels.
///
/// A monochrome or grey screen has equal channels, from black to pure white.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Device pixels to one coordinate: 1, or 2 on a high-density screen.
    pub scale: usize,
    /// Red, green and blue, row by row; `160 * scale` each way.
    pub pixels: Vec<[u8; 3]>,
}

impl Frame {
    /// The width and the height in device pixels.
    pub fn side(&self) -> usize {
        160 * self.scale
    }

    /// The colour of one device pixel.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.side() + x]
    }
}

/// The system fonts that forms and dialogs use. Both are 11 coordinates high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// `stdFont`.
    Standard,
    /// `boldFont`.
    Bold,
}

/// One character's cell, in device pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// The character.
    pub character: char,
    /// How far the character advances, its trailing gap included.
    pub width: usize,
    /// Whether each pixel is inked, row by row; `width` across and `11 * scale` down.
    pub ink: Vec<bool>,
}
