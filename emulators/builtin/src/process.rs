//! One launch of an application, from its stack and globals to the check for leaks.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::Builtin;
use crate::calls::Opened;
use crate::cpu::{Registers, SP};
use crate::image::Image;
use crate::memory::{BASE, EXIT};

pub const NEW_GLOBALS: u16 = 0x04;
pub const UI_APP: u16 = 0x08;
pub const SUB_CALL: u16 = 0x10;
const A5: usize = 13;
/// A5 while the app has no globals. Nothing is mapped near it.
const SYSTEM_GLOBALS: u32 = 0x4000_0000;
/// The registers that a function must preserve on Palm OS: D3 to D7, and A2 to A6.
const PRESERVED: [usize; 10] = [3, 4, 5, 6, 7, 10, 11, 12, 13, 14];

/// What a system call is waiting for.
#[derive(Clone, Copy)]
pub enum Wait {
    Event {
        address: u32,
        until: Option<u64>,
        is_idle: bool,
    },
    Time {
        until: u64,
    },
}

pub struct Process {
    pub wait: Option<Wait>,
    /// The chunks that the app has allocated.
    pub chunks: BTreeSet<u32>,
    /// The one of them that it has given to the system, for another launch.
    pub given: Option<u32>,
    /// The launch's parameter block, or null.
    pub block: u32,
    /// How many times each resource is locked, by its index.
    pub locks: BTreeMap<usize, u8>,
    /// The database of preferences, if the app has opened it.
    pub preferences: Option<Opened>,
    /// What A5 must be whenever the system is called.
    pub a5: u32,
    /// The registers that the app was entered with.
    pub entry: Registers,
    /// The stack, the launch's description, its parameters and the globals.
    system_chunks: Vec<u32>,
    /// The `SysAppInfoType`.
    info: u32,
    flags: u16,
    started: bool,
}

impl Builtin {
    pub(crate) fn process(&mut self) -> Result<&mut Process> {
        self.process.as_mut().context("no application is running")
    }

    pub(crate) fn image(&self) -> Result<&Rc<Image>> {
        self.image.as_ref().context("no application is loaded")
    }

    /// Maps the named application, unless it is there already.
    pub(crate) fn load(&mut self, name: &str) -> Result<()> {
        let database = self.databases.iter().find(|database| database.name == name);
        let database = database.with_context(|| format!("{name:?} is not installed"))?;
        if self
            .image
            .as_ref()
            .is_none_or(|image| image.database != *database)
        {
            ensure!(
                self.process.is_none(),
                "{name:?} cannot be loaded while another application runs"
            );
            self.image = None;
            let image = Image::load(database.clone(), &mut self.memory)?;
            self.cpu.code_changed(image.code_bytes);
            self.image = Some(Rc::new(image));
        }
        Ok(())
    }

    /// Makes the loaded application ready to run from its entry point. A sub-call goes on down
    /// the stack that is in use.
    pub(crate) fn spawn(&mut self, code: u16, flags: u16, parameters: &[u8]) -> Result<()> {
        let stack_bytes = match self.options.os.0 {
            1 | 2 => 2560,
            _ => {
                self.image()?
                    .stack_request()
                    .unwrap_or(3328)
                    .clamp(256, 0x8000)
                    & !1
            }
        };
        let mut system_chunks = Vec::new();
        for size in [stack_bytes, 60, parameters.len().try_into()?] {
            system_chunks.push(self.heap.allocate(&mut self.memory, size)?);
        }
        let (stack, info, block) = (system_chunks[0], system_chunks[1], system_chunks[2]);
        let block = if parameters.is_empty() { 0 } else { block };
        let (stack, top) = match flags & SUB_CALL {
            0 => (stack, stack + stack_bytes),
            _ => (self.cpu.stack_limit, self.cpu.registers.general[SP]),
        };
        self.memory.write(block, parameters)?;
        self.memory.raw(info, 60).fill(0);
        self.memory.set(info, 2, code.into())?;
        self.memory.set(info + 2, 4, block)?;
        self.memory.set(info + 6, 2, flags.into())?;

        let registers = &mut self.cpu.registers;
        registers.general = std::array::from_fn(|number| 0xD00D_F001 + 0x110 * number as u32);
        (registers.general[A5], registers.general[SP], registers.pc) = (SYSTEM_GLOBALS, top, BASE);
        let entry = registers.clone();
        registers.push(&mut self.memory, EXIT);
        (self.cpu.stack_limit, self.cpu.lowest_stack) = (stack, registers.general[SP]);
        let (chunks, locks) = Default::default();
        let a5 = SYSTEM_GLOBALS;
        self.process = Some(Process {
            wait: None,
            chunks,
            given: None,
            block,
            locks,
            preferences: None,
            a5,
            entry,
            system_chunks,
            info,
            flags,
            started: false,
        });
        Ok(())
    }

    /// `SysAppStartup`.
    pub(crate) fn start_up(&mut self, results: [u32; 3]) -> Result<()> {
        let &mut Process {
            info,
            flags,
            started,
            ..
        } = self.process()?;
        ensure!(!started, "the application has already started");
        let mut chunk = 0;
        if flags & NEW_GLOBALS != 0 {
            let (globals, below) = self.image()?.globals()?;
            chunk = self.heap.allocate(&mut self.memory, globals.len() as u32)?;
            self.memory.write(chunk, &globals)?;
            self.memory.set(chunk + below, 4, info)?;
            self.cpu.registers.general[A5] = chunk + below;
            let process = self.process()?;
            process.a5 = chunk + below;
            process.system_chunks.push(chunk);
        }
        self.process()?.started = true;
        let mut results = results.into_iter().zip([info, SYSTEM_GLOBALS, chunk]);
        results.try_for_each(|(address, value)| self.memory.set(address, 4, value))
    }

    /// `SysAppExit`.
    pub(crate) fn wind_down(&mut self, arguments: [u32; 3]) -> Result<()> {
        let process = self.process()?;
        let globals = process.system_chunks.get(3).copied().unwrap_or(0);
        let matches = process.started && arguments == [process.info, SYSTEM_GLOBALS, globals];
        ensure!(
            matches,
            "its arguments are not those that SysAppStartup gave"
        );
        (process.started, process.a5) = (false, SYSTEM_GLOBALS);
        self.cpu.registers.general[A5] = SYSTEM_GLOBALS;
        self.heap.free(&mut self.memory, globals);
        Ok(())
    }

    /// Fails if the app, which has just returned, has left anything behind.
    pub(crate) fn check_exit(&self) -> Result<()> {
        let Some(process) = &self.process else {
            return Ok(());
        };
        let (now, entry) = (&self.cpu.registers.general, &process.entry.general);
        ensure!(
            !process.started,
            "the application returned without calling SysAppExit"
        );
        ensure!(
            now[SP] == entry[SP],
            "the application returned with its stack pointer moved"
        );
        if let Some(number) = PRESERVED
            .into_iter()
            .find(|&number| now[number] != entry[number])
        {
            anyhow::bail!(
                "the application did not preserve {}{}",
                ["D", "A"][number / 8],
                number % 8
            );
        }
        let (image, display) = (self.image()?, &self.ui.display);
        let chunks = process
            .chunks
            .iter()
            .map(|&at| format!("a chunk of {} bytes", self.heap.size(at)));
        let forms = self
            .ui
            .forms
            .iter()
            .map(|form| format!("form {}", form.resource.id));
        let locks = process.locks.iter().filter(|&(_, &count)| count > 0);
        let locks = locks.map(|(&index, _)| format!("a lock on {}", image.resources[index].name()));
        let mode = (display.depth() != display.default_depth())
            .then(|| format!("the screen at depth {}", display.depth()));
        let open = process
            .preferences
            .as_ref()
            .map(|_| "an open database".to_owned());
        let beam = self.infrared.is_open().then(|| "an open beam".to_owned());
        let leaks: Vec<String> = chunks
            .chain(forms)
            .chain(locks)
            .chain(mode)
            .chain(open)
            .chain(beam)
            .collect();
        ensure!(
            leaks.is_empty(),
            "a leak: the application left behind {}",
            leaks.join(", ")
        );
        Ok(())
    }

    /// Ends the application, however it stands, and takes back all that it had.
    pub(crate) fn end_process(&mut self) {
        self.counters.stack_bytes = self.counters().stack_bytes;
        if let Some(process) = self.process.take() {
            for &address in process.chunks.iter().chain(&process.system_chunks) {
                self.heap.free(&mut self.memory, address);
            }
            self.relock(&process, false);
        }
        self.infrared.close();
        self.ui.clear();
    }

    /// Makes the resources that a process has locked readable, or not.
    pub(crate) fn relock(&mut self, process: &Process, locked: bool) {
        for (&index, _) in process.locks.iter().filter(|&(_, &count)| count > 0) {
            if let Some(image) = &self.image {
                image.resources[index].set_locked(&mut self.memory, locked);
            }
        }
    }
}
