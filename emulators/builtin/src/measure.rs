//! What benchmarks and tests can observe.

use anyhow::{Result, bail, ensure};
use device::Frame;

use crate::cpu::{SP, Stop};
use crate::memory::{BASE, EXIT};
use crate::{Builtin, CYCLES_PER_TICK, Profile, Rect};

/// Totals since the device was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The cycles of the app's own instructions. System calls count for nothing.
    pub cycles: u64,
    /// The system calls that it has made.
    pub system_calls: u64,
    /// How many times `EvtGetEvent` has returned to it.
    pub wakeups: u64,
    /// How many times it has stored a preference.
    pub saves: u64,
    /// The most stack that it has used itself, arguments to system calls included.
    pub stack_bytes: u32,
}

/// A sound that the app has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Sound {
    /// A note from `SndDoCmd`.
    Tone {
        hertz: u32,
        milliseconds: u16,
        amplitude: u16,
    },
    /// One of `SndPlaySystemSound`'s, by its number.
    System(u8),
}

/// One drawing call of the app's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// Its name, such as `WinDrawBitmap`.
    pub call: &'static str,
    /// What it covered on the screen.
    pub area: Rect,
}

/// What was drawn between one sleep of the app and the next: a frame, in an animation.
#[derive(Clone, Debug)]
pub struct Repaint {
    /// The tick count when it was finished.
    pub ticks: u32,
    /// The screen as it was left.
    pub frame: Frame,
    /// The app's calls. Forms, menus and dialogs are drawn by the system, and are not among them.
    pub drawings: Vec<Drawing>,
    /// How many device pixels were drawn on, by the app or the system.
    pub painted: usize,
    /// How many of those changed.
    pub changed: usize,
    /// How many changed more than once, which the eye sees as flicker.
    pub flickered: usize,
}

#[derive(Default)]
pub(crate) struct Recording {
    pub drawings: Vec<Drawing>,
    repaints: Vec<Repaint>,
}

/// An argument of [`Builtin::call`].
#[derive(Debug)]
pub enum Argument<'a> {
    /// Takes two bytes of stack, as a 16-bit `int` does.
    Word(u16),
    /// Takes four, as every integer does with Debian's GCC.
    Long(u32),
    /// A pointer to a copy of these bytes, which is copied back afterwards.
    Buffer(&'a mut [u8]),
}

/// The outcome of [`Builtin::call`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Returned {
    /// D0, which holds the result.
    pub d0: u32,
    /// D1, which holds the low half of a 64-bit result.
    pub d1: u32,
    /// From the function's first instruction to its return, both included.
    pub cycles: u64,
}

impl Builtin {
    /// The totals so far.
    pub fn counters(&self) -> Counters {
        let used = self.process.as_ref().map_or(0, |process| {
            process.entry.general[SP] - self.cpu.lowest_stack
        });
        Counters {
            cycles: self.cpu.cycles,
            stack_bytes: used.max(self.counters.stack_bytes),
            ..self.counters
        }
    }

    /// The sounds since this was last asked.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// Starts to keep a [`Repaint`] whenever the app sleeps after something has been drawn.
    pub fn start_recording(&mut self) {
        self.recording = Some(Recording::default());
        self.ui.display.touches = Some(vec![0; (160 * self.ui.display.scale).pow(2) as usize]);
    }

    /// Stops recording, and returns what there is.
    pub fn take_recording(&mut self) -> Vec<Repaint> {
        self.record_frame();
        self.ui.display.touches = None;
        self.recording.take().unwrap_or_default().repaints
    }

    pub(crate) fn record_frame(&mut self) {
        let ticks = self.ticks();
        let Some((recording, touches)) = self
            .recording
            .as_mut()
            .zip(self.ui.display.touches.as_mut())
        else {
            return;
        };
        let [painted, changed, flickered] =
            [0, 1, 2].map(|least| touches.iter().filter(|&&count| count > least).count());
        if painted > 0 {
            touches.fill(0);
            let (frame, drawings) = (
                self.ui.display.frame(),
                std::mem::take(&mut recording.drawings),
            );
            recording.repaints.push(Repaint {
                ticks,
                frame,
                drawings,
                painted,
                changed,
                flickered,
            });
        }
    }

    /// Starts to count cycles by address, and by call for the functions at these offsets in
    /// `code` 1.
    pub fn start_profile(&mut self, functions: &[u32]) {
        self.cpu.profile = Some(Profile::new(functions));
    }

    /// Stops profiling, and returns what there is.
    pub fn take_profile(&mut self) -> Profile {
        self.cpu.profile.take().unwrap_or_default()
    }

    /// Calls the function at `offset` in the `code` 1 of an installed application, which is not
    /// launched and has no globals. The arguments are pushed from last to first.
    pub fn call(
        &mut self,
        name: &str,
        offset: u32,
        arguments: &mut [Argument],
    ) -> Result<Returned> {
        ensure!(
            self.process.is_none(),
            "a function cannot be called while an application runs"
        );
        self.load(name)?;
        self.spawn(0, 0, &[])?;
        let outcome = self
            .call_spawned(offset, arguments)
            .map_err(|error| self.fault(&error));
        self.end_process();
        outcome
    }

    fn call_spawned(&mut self, offset: u32, arguments: &mut [Argument]) -> Result<Returned> {
        let (mut pushed, mut buffers) = (EXIT.to_be_bytes().to_vec(), Vec::new());
        for argument in arguments {
            match argument {
                Argument::Word(value) => pushed.extend(value.to_be_bytes()),
                Argument::Long(value) => pushed.extend(value.to_be_bytes()),
                Argument::Buffer(bytes) => {
                    let address = self
                        .heap
                        .allocate(&mut self.memory, u32::try_from(bytes.len())?)?;
                    self.process()?.chunks.insert(address);
                    self.memory.write(address, bytes)?;
                    pushed.extend(address.to_be_bytes());
                    buffers.push((address, bytes));
                }
            }
        }
        let stack = self.process()?.entry.general[SP].wrapping_sub(pushed.len() as u32);
        self.memory.write(stack, &pushed)?;
        (self.cpu.registers.general[SP], self.cpu.registers.pc) =
            (stack, BASE.wrapping_add(offset));
        let (start, end) = (self.cpu.cycles, self.clock + 6000 * CYCLES_PER_TICK);
        while self.execute(end - self.clock)? != Stop::Returned {
            if self.clock >= end || self.process()?.wait.is_some() || self.ui.has_dialog() {
                bail!("the function waits, or does not return within a minute");
            }
        }
        for (address, bytes) in buffers {
            bytes.copy_from_slice(self.memory.read(address, bytes.len() as u32)?);
        }
        let [d0, d1, ..] = self.cpu.registers.general;
        Ok(Returned {
            d0,
            d1,
            cycles: self.cpu.cycles - start,
        })
    }
}
