//! Drives the user's own desktop build of CloudpilotEmu, unmodified and with no display.
//!
//! A library preloaded into the emulator (`preload/`) owns its clock, so time passes only when
//! asked to, and every run is the same. `docs/cloudpilot.md` tells how it works.

mod application;
mod cache;
mod databases;
mod first_boot;
mod glyphs;
mod heap;
mod input;
mod lcd;
mod process;
mod setup;
mod stopwatch;
mod system_call;

use anyhow::{Result, ensure};
use device::{Device, Font, Frame, Glyph, Key, KeyEvent};

use first_boot::{Facts, LAUNCHER};
pub use process::Port;
use process::{Goal, HANG_TICKS, Moment, Process};
pub use setup::Setup;
pub use stopwatch::Lap;

/// A freshly set-up Palm in CloudpilotEmu, showing its launcher.
pub struct Cloudpilot {
    setup: Setup,
    process: Process,
    facts: Facts,
    /// The number of our last launch; see `Status::app`.
    launched: Option<u64>,
    pen_is_down: bool,
    is_timing: bool,
}

/// How long the device took to finish drawing, system calls and interrupts included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Cycles that the processor executed, as the emulator counts them. That is on the low
    /// side: 8, for instance, for a `DBRA` that takes 10.
    pub cycles: u64,
    /// Emulated time, to the millisecond, which also includes any sleep.
    pub milliseconds: u64,
}

impl Cloudpilot {
    /// Starts a fresh device. The first use of a ROM goes through its set-up, and caches that.
    pub fn open(setup: &Setup) -> Result<Self> {
        let setup = setup.checked()?;
        let (process, facts) = cache::fresh_device(&setup)?;
        Ok(Self {
            setup,
            process,
            facts,
            launched: None,
            pen_is_down: false,
            is_timing: false,
        })
    }

    /// Takes all but about `bytes` of the dynamic heap, until the next reset. The running
    /// application is woken for this with a command character of 0.
    pub fn shorten_heap(&mut self, bytes: u32) -> Result<()> {
        self.refuse_os_5("made short of heap")?;
        self.process.poll(true)?;
        input::nudge(&mut self.process)?;
        heap::leave_free(&mut self.process, bytes)?;
        self.process.poll(false)
    }

    /// Gives `bytes` to a port, runs for `ms`, and returns what the Palm has sent from that port
    /// since it was last asked. Before the first exchange, the port is connected to nothing.
    pub fn exchange(&mut self, port: Port, bytes: &[u8], ms: u32) -> Result<Vec<u8>> {
        self.refuse_os_5("connected")?;
        self.process.exchange(port, bytes, ms)
    }

    /// Presses the button on the cradle, which starts a HotSync.
    pub fn press_cradle_button(&mut self) -> Result<()> {
        self.refuse_os_5("connected")?;
        input::cradle(&mut self.process)
    }

    /// Erases the device with a hard reset, and goes through its set-up again.
    pub fn hard_reset(&mut self) -> Result<()> {
        self.pen_is_down = false;
        first_boot::hard_reset(&mut self.process)
    }

    fn refuse_os_5(&self, done: &str) -> Result<()> {
        ensure!(!self.process.status.arm, "Palm OS 5 cannot be {done}");
        Ok(())
    }

    /// Taps, and times from Palm OS getting the pen-down to the end of the last drawing call
    /// before the application is idle. The pen lifts as soon as the system can take that.
    pub fn time_tap(&mut self, x: u16, y: u16) -> Result<Timing> {
        self.time(|device| {
            device.pen_down(x, y)?;
            device.pen_up()?;
            Ok(device.process.status.pen)
        })
    }

    /// Launches, and times from the application's first system call to the end of the last
    /// drawing call before it is idle.
    pub fn time_launch(&mut self, name: &str) -> Result<Timing> {
        self.time(|device| {
            device.launch(name)?;
            Ok(device.process.status.started)
        })
    }

    fn time(&mut self, begin: impl FnOnce(&mut Self) -> Result<Moment>) -> Result<Timing> {
        self.refuse_os_5("timed: its system is ARM code")?;
        self.process.step(1)?;
        let start = begin(self).and_then(|start| self.settle().map(|()| start));
        self.process.step(10)?;
        let (start, end) = (start?, self.process.status.drawn);
        ensure!(end.cycles > start.cycles, "nothing was drawn");
        Ok(Timing {
            cycles: end.cycles - start.cycles,
            milliseconds: end.ms - start.ms,
        })
    }

    fn lift_pen(&mut self) -> Result<()> {
        if self.pen_is_down {
            self.pen_up()
        } else {
            Ok(())
        }
    }

    /// Lets the emulator's commands work. On Palm OS 5 they wait for a 68000 application to
    /// ask for an event, which it does not while the system shows a dialog.
    fn reach_application(&mut self) -> Result<()> {
        self.process.reach_event_loop()?;
        if self.process.status.arm && !self.process.status.listening {
            self.settle()?;
            if !self.process.status.listening {
                self.leave()?;
            }
        }
        Ok(())
    }
}

impl Device for Cloudpilot {
    fn describe(&self) -> String {
        self.facts.description.clone()
    }

    fn install(&mut self, database: &[u8]) -> Result<()> {
        self.reach_application()?;
        databases::install(&mut self.process, database).or_else(|_| {
            // The running application may have it open, and HotSync would have ended that.
            self.leave()?;
            databases::install(&mut self.process, database)
        })
    }

    fn export(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        self.process.reach_event_loop()?;
        if !self.process.status.arm || self.process.status.listening {
            return databases::export(&mut self.process, name);
        }
        // The emulator's command cannot work under one of Palm OS 5's dialogs. A copy of the device
        // has the same storage after a reset, and this one is not disturbed.
        let image = self.process.save_image()?;
        let mut copy = Process::start(&self.setup, &image, cache::START_MS)?;
        copy.poll(true)?;
        copy.reset(false)?;
        first_boot::reach_home(&mut copy, &self.facts.home)?;
        databases::export(&mut copy, name)
    }

    fn launch(&mut self, name: &str) -> Result<()> {
        self.lift_pen()?;
        self.reach_application()?;
        self.launched = Some(self.process.launch(name)?);
        Ok(())
    }

    fn leave(&mut self) -> Result<()> {
        self.lift_pen()?;
        let leaving = self.process.status.app;
        if self.facts.home == LAUNCHER {
            input::home(&mut self.process)?;
        } else {
            self.process.reach_event_loop()?;
            self.process.launch(&self.facts.home)?;
        }
        while self.launched == Some(leaving) && self.process.status.app == leaving {
            ensure!(
                self.process.run(Goal::Switched, HANG_TICKS)?,
                "the application does not exit"
            );
        }
        self.process.settle()
    }

    fn is_running(&mut self) -> Result<bool> {
        Ok(self.launched == Some(self.process.status.app))
    }

    fn pen_down(&mut self, x: u16, y: u16) -> Result<()> {
        self.pen_is_down = true;
        input::pen(&mut self.process, Some((x, y)))
    }

    fn pen_up(&mut self) -> Result<()> {
        if std::mem::take(&mut self.pen_is_down) {
            self.hold_pen()?;
            input::pen(&mut self.process, None)?;
        }
        Ok(())
    }

    fn key(&mut self, key: Key) -> Result<()> {
        input::key(&mut self.process, key)
    }

    fn send(&mut self, event: KeyEvent) -> Result<()> {
        input::send(&mut self.process, event)
    }

    fn set_clock(&mut self, seconds_since_1904: u32) -> Result<()> {
        self.process.set_clock(seconds_since_1904)
    }

    fn wait(&mut self, ticks: u32) -> Result<()> {
        self.process.run(Goal::Time, ticks).map(drop)
    }

    fn settle(&mut self) -> Result<()> {
        // A control follows a pen that is down without asking for events, so is never idle.
        if self.pen_is_down
            && !self.process.run(Goal::Idle, device::IDLE_TICKS)?
            && !self.process.status.listening
        {
            return Ok(());
        }
        self.process.settle()
    }

    fn power_cycle(&mut self) -> Result<()> {
        self.lift_pen()?;
        input::power_cycle(&mut self.process)
    }

    fn soft_reset(&mut self) -> Result<()> {
        self.pen_is_down = false;
        self.process.reset(false)?;
        first_boot::reach_home(&mut self.process, &self.facts.home)
    }

    fn screen(&mut self) -> Result<Frame> {
        lcd::frame(&mut self.process)
    }

    fn glyphs(&mut self, font: Font) -> Result<Vec<Glyph>> {
        Ok(self.facts.fonts.glyphs(font))
    }
}
