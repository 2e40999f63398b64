//! Times any input that a scenario can make.

use anyhow::Result;
use device::{Device, IDLE_TICKS};

use crate::Cloudpilot;
use crate::process::Goal;

/// What followed an input, in emulated milliseconds with system calls and interrupts included.
/// All are 0 if nothing was drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lap {
    /// To the end of the last drawing call.
    pub whole: f64,
    /// The longest part of that which began at the input, or at a wait that ended with no event:
    /// a frame of an animation, or a turn of a search.
    pub frame: f64,
    /// How much of the whole was spent in `WinScreenMode`.
    pub screen_mode: f64,
}

impl Cloudpilot {
    /// Makes the clock exact until [`Cloudpilot::stop_stopwatch`]. Meanwhile the pen is not lifted
    /// before the application has dealt with its coming down, as is so with a real tap.
    pub fn start_stopwatch(&mut self) -> Result<()> {
        self.refuse_os_5("timed: its system is ARM code")?;
        self.is_timing = true;
        self.process.step(1)
    }

    /// Waits until the application is idle, and gives the time of the last input.
    ///
    /// A key is timed from Palm OS getting it, a menu's command from the application getting it,
    /// and a launch from `SysAppStartup`. Of a tap's two halves, the slower counts.
    pub fn stop_stopwatch(&mut self) -> Result<Lap> {
        self.settle()?;
        self.is_timing = false;
        self.process.step(10)?;
        Ok(self.process.status.lap)
    }

    pub(crate) fn hold_pen(&mut self) -> Result<()> {
        if self.is_timing {
            self.process.run(Goal::Idle, IDLE_TICKS)?;
        }
        Ok(())
    }
}
