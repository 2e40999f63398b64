//! Which Palm to be.

use std::{fmt, str::FromStr};

use anyhow::{Context, Result, bail, ensure};
use palm_api::Os;

/// The kind of screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Screen {
    /// Black and white.
    Mono,
    /// Black and white at first, with 4 greys on request, or 16 from Palm OS 3.3.
    Grey,
    /// 256 colours.
    Colour,
    /// Colour at 320×320, with 16 bits a pixel at first.
    HighDensity,
}

const SCREENS: [(Screen, &str, Os); 4] = [
    (Screen::Mono, "mono", Os(1, 0)),
    (Screen::Grey, "grey", Os(3, 0)),
    (Screen::Colour, "colour", Os(3, 5)),
    (Screen::HighDensity, "high-density", Os(5, 0)),
];

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(SCREENS[*self as usize].1)
    }
}

impl FromStr for Screen {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text
            .to_lowercase()
            .replace("gray", "grey")
            .replace("color", "colour");
        match SCREENS.iter().find(|(_, known, _)| *known == name) {
            Some(&(screen, ..)) => Ok(screen),
            None => bail!("the screens are mono, grey, colour and high-density, not {text:?}"),
        }
    }
}

/// Reads a version of Palm OS, such as `3.5` or `4`, from 1.0 to 5.0.
pub fn parse_os(text: &str) -> Result<Os> {
    let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
    let os = major
        .parse()
        .ok()
        .zip(minor.parse().ok())
        .map(|(major, minor)| Os(major, minor));
    os.filter(|&os| is_known(os))
        .with_context(|| format!("the Palm OS version must be from 1.0 to 5.0, not {text:?}"))
}

fn is_known(os: Os) -> bool {
    (Os(1, 0)..=Os(5, 0)).contains(&os) && os.1 <= 9
}

/// What is fixed when a device is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The version of Palm OS. Calls newer than this are faults.
    pub os: Os,
    /// The screen, or `None` for the one that is typical of `os`.
    pub screen: Option<Screen>,
    /// The date and time at the start, in seconds from 1904.
    pub seconds: u32,
    /// The tick count at the start.
    pub ticks: u32,
}

impl Default for Options {
    /// Palm OS 3.5, with the clock at the start of the year 2000.
    fn default() -> Self {
        Self {
            os: Os(3, 5),
            screen: None,
            seconds: 3_029_529_600,
            ticks: 1000,
        }
    }
}

impl Options {
    /// The screen, if that version of Palm OS can drive it.
    pub(crate) fn checked_screen(&self) -> Result<Screen> {
        let os = self.os;
        ensure!(
            is_known(os),
            "the Palm OS version must be from 1.0 to 5.0, not {os}"
        );
        let screen = self.screen.unwrap_or(match os.0 {
            1 | 2 => Screen::Mono,
            3 => Screen::Grey,
            4 => Screen::Colour,
            _ => Screen::HighDensity,
        });
        let first = SCREENS[screen as usize].2;
        ensure!(
            os >= first,
            "a {screen} screen needs Palm OS {first} or later, not {os}"
        );
        Ok(screen)
    }
}
