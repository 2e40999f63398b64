//! The system's version and clocks.

use palmos_sys as sys;

/// The launch code of a start by the user. Find, HotSync and reset send others.
pub const NORMAL_LAUNCH: u16 = sys::sysAppLaunchCmdNormalLaunch;

/// A feature's value, or 0 if the device lacks it (`FtrGet`).
pub(crate) fn feature(creator: u32, number: u16) -> u32 {
    let mut value = 0;
    // SAFETY: `value` outlives the call.
    let error = unsafe { sys::FtrGet(creator, number, &mut value) };
    if error == 0 { value } else { 0 }
}

/// The OS version with the major number in the high byte and the minor in the next four bits:
/// `0x0350` is 3.5.
pub fn version() -> u16 {
    (feature(sys::sysFtrCreator, sys::sysFtrNumROMVersion) >> 16) as u16
}

/// The time of day, in seconds since 1904 (`TimGetSeconds`).
pub fn seconds() -> u32 {
    // SAFETY: it takes nothing and only reads the clock.
    unsafe { sys::TimGetSeconds() }
}

/// Hundredths of a second, wrapping (`TimGetTicks`).
pub fn ticks() -> u16 {
    // SAFETY: it takes nothing and only reads the clock.
    unsafe { sys::TimGetTicks() as u16 }
}

/// A time shortly to come.
#[derive(Clone, Copy)]
pub struct Deadline {
    start: u16,
    length: u16,
}

impl Deadline {
    /// The time `length` ticks from now.
    pub fn after(length: u16) -> Deadline {
        Deadline {
            start: ticks(),
            length,
        }
    }

    /// The ticks still to go, 0 once it has come. However the clock wraps meanwhile, this is
    /// never more than the length.
    pub fn remaining(self) -> u16 {
        self.length.saturating_sub(ticks().wrapping_sub(self.start))
    }
}
