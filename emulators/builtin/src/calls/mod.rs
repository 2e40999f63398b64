//! System calls: the calling convention, and who answers each.

mod drawing;
mod exchange;
mod forms;
mod preferences;
mod storage;
mod system;

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use palm_api::{Call, Kind, Os};

use crate::Builtin;
use crate::cpu::SP;
pub use preferences::Opened;

/// The stack that must be left for the system's own use when it is called.
pub const SYSTEM_STACK: u32 = 1024;
/// Time passes in a call, or a loop that polls the clock would crawl. It is not the app's time.
const CALL_CYCLES: u64 = 400;

/// A call's arguments, zero-extended.
type Arguments = [u32; 8];

/// A call's result, or `None` if the call is not one of that module's.
type Answer = Result<Option<u32>>;

/// Calls that start-up code and compilers' libraries make, which our header need not have.
static RUNTIME_CALLS: LazyLock<[Call; 4]> = LazyLock::new(|| {
    use Kind::*;
    let call = |name, trap, args: &[Kind], returns| Call {
        name,
        trap,
        selector: None,
        args: args.into(),
        returns,
        first_os: Os(1, 0),
    };
    [
        call("MemMove", 0xA026, &[Pointer, Pointer, Long], Some(Word)),
        call("MemSet", 0xA027, &[Pointer, Long, Byte], Some(Word)),
        call("DmGet1Resource", 0xA060, &[Long, Word], Some(Pointer)),
        call(
            "ErrDisplayFileLineMsg",
            0xA084,
            &[Pointer, Word, Pointer],
            None,
        ),
    ]
});

fn signed(word: u32) -> i32 {
    (word as i16).into()
}

impl Builtin {
    pub(crate) fn system_call(&mut self, trap: u16) -> Result<()> {
        let call = palm_api::by_trap(trap, self.cpu.registers.general[2])
            .or_else(|| RUNTIME_CALLS.iter().find(|call| call.trap == trap))
            .with_context(|| format!("the unknown system call {trap:#06X}"))?;
        let (name, os) = (call.name, self.options.os);
        ensure!(
            call.first_os <= os,
            "{name} needs Palm OS {}, and this is {os}",
            call.first_os
        );
        let stack = self.cpu.registers.general[SP];
        let left = stack.saturating_sub(self.cpu.stack_limit);
        ensure!(
            left >= SYSTEM_STACK,
            "stack overflow: {name} is left only {left} bytes"
        );
        ensure!(
            self.cpu.registers.general[13] == self.process()?.a5,
            "{name} was called with A5 changed"
        );
        self.clock += CALL_CYCLES;
        self.counters.system_calls += 1;

        let result = self
            .arguments(call, stack)
            .and_then(|arguments| self.answer(name, arguments));
        // One line, so that a caller who prints only the outermost error still names the cause.
        let result = result.map_err(|error| anyhow::anyhow!("{name}: {error:#}"))?;
        self.scramble(stack);
        match call.returns {
            Some(Kind::Pointer) => self.cpu.registers.general[8] = result,
            Some(Kind::Long) => self.set_result(u32::MAX, result),
            Some(Kind::Word) => self.set_result(0xFFFF, result),
            Some(Kind::Byte) => self.set_result(0xFF, result),
            None => {}
        }
        Ok(())
    }

    /// Sets the bits of D0 that a result has, and leaves the rest scrambled.
    pub(crate) fn set_result(&mut self, bits: u32, result: u32) {
        let d0 = &mut self.cpu.registers.general[0];
        *d0 = *d0 & !bits | result & bits;
    }

    fn arguments(&self, call: &Call, mut address: u32) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        for (argument, &kind) in arguments.iter_mut().zip(&call.args) {
            *argument = self.memory.get(
                address,
                if kind == Kind::Byte {
                    1
                } else {
                    kind.stack_bytes() as u8
                },
            )?;
            address += kind.stack_bytes();
        }
        Ok(arguments)
    }

    fn answer(&mut self, name: &'static str, arguments: Arguments) -> Result<u32> {
        for manager in [
            Self::system,
            Self::drawing,
            Self::forms,
            Self::preferences,
            Self::storage,
            Self::exchange,
        ] {
            if let Some(result) = manager(self, name, arguments)? {
                return Ok(result);
            }
        }
        bail!("this emulator does not have the call")
    }

    /// Spoils all that a call may: D0 to D2, A0, A1, the flags, and the stack below its pointer.
    fn scramble(&mut self, stack: u32) {
        for register in [0, 1, 2, 8, 9] {
            self.junk = self
                .junk
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
            self.cpu.registers.general[register] = self.junk | 0x8000_8001;
        }
        self.cpu.registers.set_flags((self.junk >> 16) as u8);
        if self.memory.read(stack - 64, 4).is_ok() {
            self.memory
                .raw(stack - 64, 64)
                .fill((self.junk >> 24) as u8);
        }
    }

    /// A structure that the app has passed, which a 68000 can read only at an even address.
    fn structure(&self, address: u32, size: u32) -> Result<&[u8]> {
        self.memory.get(address, 2)?;
        self.memory.read(address, size)
    }

    /// Stores a result, unless the app has passed null to say that it does not want it.
    fn set_optional(&mut self, address: u32, size: u8, value: u32) -> Result<()> {
        if address == 0 {
            Ok(())
        } else {
            self.memory.set(address, size, value)
        }
    }
}
