//! How long the processor will stay stopped, so that a host in real time can rest too.

use crate::process::Wait;
use crate::{Builtin, CYCLES_PER_TICK};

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
}
