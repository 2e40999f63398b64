//! Starts an application, and waits for the one that is running.

use anyhow::{Result, ensure};

use crate::process::{Goal, HANG_TICKS, Process};

impl Process {
    pub fn settle(&mut self) -> Result<()> {
        let idle = self.run(Goal::Idle, HANG_TICKS)?;
        ensure!(
            idle,
            "the application is still busy after {} s",
            HANG_TICKS / 100
        );
        Ok(())
    }

    /// The emulator's commands call Palm OS wherever it happens to be, which can hang it while
    /// an application is starting. One that waits for an event holds no lock.
    pub fn reach_event_loop(&mut self) -> Result<()> {
        for _ in 0..500 {
            if self.status.listening || self.status.arm {
                break;
            }
            self.run(Goal::Time, 1)?;
        }
        Ok(())
    }

    /// Asks Palm OS to switch to an application, and returns whether the device has it.
    pub fn ask_for(&mut self, name: &str) -> Result<bool> {
        let quoted = name.replace('\\', "\\\\").replace('"', "\\\"");
        let output = self.command(&format!("launch \"{quoted}\""))?;
        Ok(!output.contains("fail"))
    }

    /// Returns the launch's number once the application has started.
    pub fn launch(&mut self, name: &str) -> Result<u64> {
        let launch = self.status.launches + 1;
        ensure!(
            self.ask_for(name)?,
            "the device has no application named {name:?}"
        );
        while self.status.launches < launch {
            ensure!(
                self.run(Goal::Switched, HANG_TICKS)?,
                "{name:?} does not start"
            );
        }
        Ok(launch)
    }
}
