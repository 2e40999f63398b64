//! The troubles and interruptions that a test can arrange.

use anyhow::{Result, ensure};
use device::Device;

use crate::Builtin;
use crate::display::Display;
use crate::events::{self, Event};
use crate::process::SUB_CALL;
use crate::ui::Ui;

impl Builtin {
    /// Sets the bytes of storage that are free. A preference that needs more is silently dropped.
    pub fn set_free_storage(&mut self, bytes: u32) {
        self.free_storage = bytes;
    }

    /// Limits what the app can have from `MemPtrNew` at one time.
    pub fn set_heap_limit(&mut self, bytes: u32) {
        self.heap_limit = Some(bytes);
    }

    /// Sets the system's game-sound preference, which is on at first.
    pub fn set_game_sound(&mut self, on: bool) {
        self.game_sound = on;
    }

    /// With `false`, dialogs keep nothing of what they cover, as when memory is short. The
    /// system then draws a form's own objects again, and puts no event in the queue.
    pub fn set_save_behind(&mut self, saves: bool) {
        self.ui.saves_behind = saves;
    }

    /// Covers the screen with an alarm, which keeps none of it, and dismisses it.
    pub fn alarm(&mut self) -> Result<()> {
        self.pen_up()?;
        self.ui
            .queues
            .input
            .push_back(Event::command(events::ALARM_KEY));
        self.settle()?;
        ensure!(
            self.ui.has_dialog(),
            "the application kept the alarm from the system"
        );
        self.pen_down(24, 148)?;
        self.pen_up()?;
        self.settle()
    }

    /// Runs an application with another launch code and no globals, as Find (1), HotSync (3) and
    /// a reset (5) do. If it is already running, that launch is set aside and then carries on.
    /// It is a fault to draw or to wait for an event.
    pub fn send_launch_code(&mut self, name: &str, code: u16) -> Result<()> {
        self.call_aside(name, code, &[0; 512]).map(drop)
    }

    /// As [`Builtin::send_launch_code`], and returns the bytes of stack that the launch used.
    pub(crate) fn call_aside(&mut self, name: &str, code: u16, parameters: &[u8]) -> Result<u32> {
        self.load(name)?;
        let deepest = self.counters().stack_bytes;
        self.counters.stack_bytes = 0;
        let mut display = Display::new(self.ui.display.kind);
        display.touches = Some(vec![0; (160 * display.scale).pow(2) as usize]);
        let ui = std::mem::replace(&mut self.ui, Ui::new(self.options.os, display));
        let (outer, recording) = (self.process.take(), self.recording.take());
        let cpu = (
            self.cpu.registers.clone(),
            self.cpu.stack_limit,
            self.cpu.lowest_stack,
        );

        let outcome = self
            .spawn(code, if outer.is_some() { SUB_CALL } else { 0 }, parameters)
            .and_then(|()| self.run_to_rest());
        let waits = self.process.is_some();
        let drew = self
            .ui
            .display
            .touches
            .iter()
            .flatten()
            .any(|&count| count > 0);
        self.end_process();
        let used = self.counters.stack_bytes;
        self.counters.stack_bytes = deepest.max(used);

        if let Some(outer) = &outer {
            self.relock(outer, true);
        }
        (
            self.cpu.registers,
            self.cpu.stack_limit,
            self.cpu.lowest_stack,
        ) = cpu;
        (self.process, self.recording, self.ui) = (outer, recording, ui);
        outcome?;
        ensure!(
            !waits,
            "the application waited for an event on launch code {code}"
        );
        ensure!(!drew, "the application drew on launch code {code}");
        Ok(used)
    }
}
