//! The local date and time, as a Palm counts them: in seconds from 1904.

use anyhow::Result;
use jiff::ZonedDateTime;
use scenario::clock;

/// What the clock of a Palm that is set right says. Like that, it wraps in 2040.
pub fn now() -> u32 {
    let time = ZonedDateTime::now().datetime();
    time.duration_since(clock::time(0)).as_secs() as u32
}

/// The same, unless no Palm can be set to today.
pub fn today() -> Result<u32> {
    clock::of(ZonedDateTime::now().datetime())
}
