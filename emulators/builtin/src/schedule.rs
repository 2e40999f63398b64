//! Lets time pass: runs the app until it waits, and wakes it when its event or its time comes.
//!
//! A call that blocks never holds the host's stack. It leaves its state behind (a pen being
//! followed, a dialog, a [`Wait`]), and the processor stays stopped until that state is gone.

use anyhow::{Result, anyhow, bail};

use crate::cpu::Stop;
use crate::events::{self, Event};
use crate::process::Wait;
use crate::ui::Pen;
use crate::{Builtin, CYCLES_PER_TICK};

/// An app that neither rests nor leaves within this many seconds has hung.
const PATIENCE: u64 = 30;

/// When to stop early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Time,
    Idle,
    Gone,
}

struct Sleep {
    until: Option<u64>,
    is_idle: bool,
}

const FOR_INPUT: Sleep = Sleep {
    until: None,
    is_idle: true,
};

impl Builtin {
    /// The ticks until the app next runs if it gets no more input, or `None` if it never will.
    pub fn ticks_asleep(&self) -> Option<u32> {
        let (process, queues) = (self.process.as_ref()?, &self.ui.queues);
        let wake = match process.wait {
            _ if !queues.input.is_empty() || !queues.posted.is_empty() => self.clock,
            Some(Wait::Event { until, .. }) => until?,
            Some(Wait::Time { until }) => until,
            None if self.ui.has_dialog() => return None,
            None => self.clock,
        };
        let ticks = wake.saturating_sub(self.clock).div_ceil(CYCLES_PER_TICK);
        Some(ticks.try_into().unwrap_or(u32::MAX))
    }

    /// Runs for `ticks` at most, and says whether the app has become idle or has left by then.
    /// A fault ends the app.
    pub(crate) fn run(&mut self, ticks: u64, until: Until) -> Result<bool> {
        self.run_until(self.clock + ticks * CYCLES_PER_TICK, until)
            .inspect_err(|_| self.end_process())
    }

    /// As [`Builtin::run`], but the time starts again for as long as a backlog of input shrinks.
    pub(crate) fn run_while_it_takes_input(&mut self, ticks: u64, until: Until) -> Result<bool> {
        loop {
            let backlog = self.ui.queues.input.len();
            let done = self.run(ticks, until)?;
            // One event may be the very request that it has failed to answer.
            if done || self.ui.queues.input.len() + 1 >= backlog {
                return Ok(done);
            }
        }
    }

    /// Runs until the app is idle or has left.
    pub(crate) fn run_to_rest(&mut self) -> Result<()> {
        if !self.run_while_it_takes_input(PATIENCE * 100, Until::Idle)? {
            let place = self.image()?.locate(self.cpu.last_pc);
            self.end_process();
            bail!("the application hangs: it is still busy after {PATIENCE} seconds, at {place}");
        }
        Ok(())
    }

    fn run_until(&mut self, end: u64, until: Until) -> Result<bool> {
        while self.process.is_some() {
            if let Some(sleep) = self.serve().map_err(|error| self.fault(&error))? {
                self.record_frame();
                if sleep.is_idle && until == Until::Idle {
                    return Ok(true);
                }
                match sleep.until.filter(|&wake| wake <= end) {
                    Some(wake) => self.clock = wake,
                    None => break,
                }
            } else if self.clock >= end {
                break;
            } else if self
                .execute(end - self.clock)
                .map_err(|error| self.fault(&error))?
                == Stop::Returned
            {
                self.check_exit()?;
                self.end_process();
            }
        }
        if self.process.is_some() || until == Until::Time {
            self.clock = self.clock.max(end);
        }
        Ok(self.process.is_none())
    }

    pub(crate) fn fault(&self, error: &anyhow::Error) -> anyhow::Error {
        let place = self
            .image
            .as_ref()
            .map(|image| image.locate(self.cpu.last_pc));
        anyhow!("{error:#} (at {})", place.unwrap_or_default())
    }

    /// Runs the processor to its next stop, and answers the system call if that is what it is.
    pub(crate) fn execute(&mut self, budget: u64) -> Result<Stop> {
        let before = self.cpu.cycles;
        let stop = self.cpu.run(&mut self.memory, budget)?;
        self.clock += self.cpu.cycles - before;
        if let Stop::SystemCall(trap) = stop {
            self.system_call(trap)?;
        }
        Ok(stop)
    }

    /// Carries on with the call that the app is blocked in, if any. `None` means that it can run.
    fn serve(&mut self) -> Result<Option<Sleep>> {
        self.ui.ticks = self.clock / CYCLES_PER_TICK;
        loop {
            match self.ui.track_pen()? {
                Pen::Followed => return Ok(Some(FOR_INPUT)),
                Pen::Released { handled } if !self.ui.has_dialog() => {
                    self.set_result(0xFF, handled.into())
                }
                _ => {}
            }
            if !self.ui.has_dialog() {
                break;
            }
            let Some(event) = self.ui.next_event() else {
                return Ok(Some(FOR_INPUT));
            };
            if let Some(button) = self.ui.dialog_event(&event)? {
                self.set_result(0xFFFF, button);
            }
        }
        let wait = self.process()?.wait;
        match wait {
            Some(Wait::Time { until }) if until > self.clock => {
                return Ok(Some(Sleep {
                    until: Some(until),
                    is_idle: false,
                }));
            }
            Some(Wait::Event {
                address,
                until,
                is_idle,
            }) => {
                let event = match self.ui.next_event() {
                    Some(event) => event,
                    None if until.is_some_and(|until| until <= self.clock) => {
                        self.ui.with_pen(Event::new(events::NIL, &[]))
                    }
                    None => return Ok(Some(Sleep { until, is_idle })),
                };
                self.memory.write(address, &event.to_bytes())?;
                self.counters.wakeups += 1;
            }
            _ => {}
        }
        self.process()?.wait = None;
        Ok(None)
    }
}
