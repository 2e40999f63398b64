//! The verbs, and how each is written.

use std::{fmt, path::PathBuf};

use device::{Key, KeyEvent, Navigator};

use crate::screen::Field;

/// One thing that a scenario does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Light {
        row: u16,
        column: u16,
    },
    Tap(u16, u16),
    /// Puts the pen down, or moves it.
    PenDown(u16, u16),
    PenUp,
    Button(String),
    Menu {
        title: String,
        item: String,
    },
    Shortcut(u8),
    Select(u16),
    /// Chooses Custom with this width, height, count of colours and index of a tap.
    Custom([u8; 4]),
    /// Writes a code in the Share dialog, and plays it.
    Enter(String),
    /// Sets the clock, in seconds since 1904.
    Date(u32),
    /// Taps Solve's marks: that many, or all.
    Follow(Option<u16>),
    Key(Key),
    /// A button of the silk screen, besides Menu.
    Silk(KeyEvent),
    /// Whose events the cursor keys send from here on; `None` for the device's own.
    Keys(Option<Navigator>),
    Wait(u32),
    Relaunch,
    Power,
    Reset,
    Screenshot(PathBuf),
    Remember,
    Expect {
        field: Field,
        negated: bool,
        wanted: Wanted,
    },
    /// The very pixels that were remembered.
    ExpectSameScreen,
    /// The screen agrees with the saved game.
    ExpectSaved,
    Show,
}

/// What `expect` holds a field to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Null,
    Exactly(String),
    Containing(String),
    Remembered,
}

impl Verb {
    /// Whether it needs an earlier `remember`.
    pub fn looks_back(&self) -> bool {
        matches!(
            self,
            Self::ExpectSameScreen
                | Self::Expect {
                    wanted: Wanted::Remembered,
                    ..
                }
        )
    }
}

/// Keys that are written as a word. Any other is the Graffiti character itself.
pub(super) const KEY_NAMES: [(&str, Key); 14] = [
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("select", Key::Select),
    ("menu", Key::Menu),
    ("command", Key::Command),
    ("hard1", Key::Hard(1)),
    ("hard2", Key::Hard(2)),
    ("hard3", Key::Hard(3)),
    ("hard4", Key::Hard(4)),
    ("space", Key::Char(b' ')),
    ("return", Key::Char(b'\n')),
    ("backspace", Key::Char(8)),
];

pub(crate) const SILK_NAMES: [(&str, KeyEvent); 5] = [
    ("home", KeyEvent::HOME),
    ("find", KeyEvent::FIND),
    ("calculator", KeyEvent::CALCULATOR),
    ("keyboard", KeyEvent::KEYBOARD),
    ("graffiti", KeyEvent::GRAFFITI_HELP),
];

pub(crate) const NAVIGATOR_NAMES: [(&str, Option<Navigator>); 6] = [
    ("own", None),
    ("treo", Some(Navigator::Treo)),
    ("tungsten", Some(Navigator::Tungsten)),
    ("jog", Some(Navigator::JogDial)),
    ("wheel", Some(Navigator::ThumbWheel)),
    ("handera", Some(Navigator::HandEra)),
];

/// What a word stands for in one of these tables, in any case.
pub(super) fn named<T: Copy>(names: &[(&str, T)], word: &str) -> Option<T> {
    let found = names
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, thing)| thing)
}

fn name_of<T: PartialEq>(
    names: &[(&'static str, T)],
    thing: &T,
) -> Result<&'static str, fmt::Error> {
    let found = names.iter().find(|(_, named)| named == thing);
    found.map(|&(name, _)| name).ok_or(fmt::Error)
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Light { row, column } => write!(f, "light {row} {column}"),
            Self::Tap(x, y) => write!(f, "tap {x} {y}"),
            Self::PenDown(x, y) => write!(f, "pen down {x} {y}"),
            Self::PenUp => write!(f, "pen up"),
            Self::Button(label) => write!(f, "button {label}"),
            Self::Menu { title, item } => write!(f, "menu {title}/{item}"),
            Self::Shortcut(letter) => write!(f, "shortcut {}", char::from(*letter)),
            Self::Select(number) => write!(f, "select {number}"),
            Self::Custom([width, height, colours, tap]) => {
                let tap = crate::screen::TAPS[usize::from(*tap)].to_lowercase();
                write!(f, "custom {width}x{height} {tap} {colours}")
            }
            Self::Enter(code) => write!(f, "enter {code}"),
            Self::Date(seconds) => write!(f, "date {:#}", crate::clock::time(*seconds)),
            Self::Follow(None) => write!(f, "follow"),
            Self::Follow(Some(count)) => write!(f, "follow {count}"),
            Self::Key(key) => match (name_of(&KEY_NAMES, key), key) {
                (Err(_), Key::Char(character)) => write!(f, "key {}", char::from(*character)),
                (name, _) => write!(f, "key {}", name?),
            },
            Self::Silk(button) => write!(f, "key {}", name_of(&SILK_NAMES, button)?),
            Self::Keys(navigator) => write!(f, "keys {}", name_of(&NAVIGATOR_NAMES, navigator)?),
            Self::Wait(ticks) => write!(f, "wait {ticks}"),
            Self::Relaunch => write!(f, "relaunch"),
            Self::Power => write!(f, "power"),
            Self::Reset => write!(f, "reset"),
            Self::Screenshot(path) => write!(f, "screenshot {}", path.display()),
            Self::Remember => write!(f, "remember"),
            Self::Expect {
                field,
                negated,
                wanted,
            } => {
                write!(f, "expect {field} {}", if *negated { "not " } else { "" })?;
                match wanted {
                    Wanted::Null => write!(f, "null"),
                    Wanted::Exactly(text) => write!(f, "\"{text}\""),
                    Wanted::Containing(text) => write!(f, "contains \"{text}\""),
                    Wanted::Remembered => write!(f, "remembered"),
                }
            }
            Self::ExpectSameScreen => write!(f, "expect screen remembered"),
            Self::ExpectSaved => write!(f, "expect screen saved"),
            Self::Show => write!(f, "show"),
        }
    }
}
