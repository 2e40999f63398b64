//! The 68000.
//!
//! The `m68k` crate is the authority on what an instruction does, whether it is legal and how
//! long it takes. It models every bus cycle, which makes gremlins over twice as slow. But code
//! cannot change here, so after the core has run an instruction once, the common ones are
//! replayed from their decoded form. A test holds the replay to the core on every opcode.

mod decode;
mod profile;
mod registers;
mod replay;
#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow, bail, ensure};
use m68k::{CpuCore, CpuType, StepResult};

use crate::memory::{BASE, EXIT, Memory, Owner};
use decode::{Instruction, Operation, decode};
pub use profile::Profile;
pub use registers::{Registers, SP};

/// `trap #15`, which is followed by the number of a system call.
const SYSTEM_CALL: u32 = 0x4E4F;

/// Why the processor has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    OutOfTime,
    SystemCall(u16),
    Returned,
}

pub struct Cpu {
    pub registers: Registers,
    /// The cycles of all the app's own instructions so far.
    pub cycles: u64,
    /// The stack pointer may not go below this.
    pub stack_limit: u32,
    pub lowest_stack: u32,
    pub profile: Option<Profile>,
    /// The address of the latest instruction, for reports.
    pub last_pc: u32,
    core: Box<CpuCore>,
    /// For each word of code, the instruction that starts there.
    seen: Vec<Instruction>,
}

impl Cpu {
    pub fn new() -> Self {
        let mut core = Box::new(CpuCore::new());
        core.set_cpu_type(CpuType::M68000);
        // The DragonBall decodes all 32 address lines, and runs apps in supervisor mode.
        core.address_mask = u32::MAX;
        core.set_sr(0x2000);
        Self {
            registers: Registers::default(),
            cycles: 0,
            stack_limit: 0,
            lowest_stack: u32::MAX,
            profile: None,
            last_pc: BASE,
            core,
            seen: Vec::new(),
        }
    }

    /// Forgets the old code, now that there are `bytes` of new code at the start of memory.
    pub fn code_changed(&mut self, bytes: u32) {
        self.seen = vec![Instruction::UNSEEN; bytes as usize / 2];
    }

    /// Runs for at least `budget` cycles, unless the app calls the system or returns.
    pub fn run(&mut self, memory: &mut Memory, budget: u64) -> Result<Stop> {
        let end = self.cycles.saturating_add(budget);
        while self.cycles < end {
            let (pc, stack) = (self.registers.pc, self.registers.general[SP]);
            // An odd address rotates into a huge index, and so goes the careful way.
            let word = pc.wrapping_sub(BASE).rotate_right(1) as usize;
            let cycles = match self.seen.get(word) {
                Some(known) if known.operation != Operation::Other => {
                    self.last_pc = pc;
                    u32::from(known.cycles) + self.registers.replay(memory, known)
                }
                _ if pc == EXIT => return Ok(Stop::Returned),
                _ => {
                    ensure!(pc & 1 == 0, "a jump to the odd address {pc:#x}");
                    ensure!(
                        memory.owner(pc) == Owner::Code,
                        "a jump to {pc:#x}, which is not code"
                    );
                    self.last_pc = pc;
                    if memory.load(pc, 2) == SYSTEM_CALL {
                        self.registers.pc += 4;
                        return Ok(Stop::SystemCall(memory.get(pc + 2, 2)? as u16));
                    }
                    self.learn(memory, word)?
                }
            };
            self.cycles += u64::from(cycles);
            let after = self.registers.general[SP];
            if after < self.lowest_stack {
                self.lowest_stack = after;
                if after < self.stack_limit {
                    let _ = memory.verdict(); // The overflow is the cause of any stray write.
                    bail!("stack overflow");
                }
            }
            if memory.has_refused() {
                memory.verdict()?;
            }
            if let Some(profile) = &mut self.profile {
                profile.count(pc - BASE, cycles, stack, after);
            }
        }
        Ok(Stop::OutOfTime)
    }

    /// Runs one instruction on the core, and keeps what is needed to replay it.
    #[inline(never)]
    fn learn(&mut self, memory: &mut Memory, word: usize) -> Result<u32> {
        let opcode = memory.load(self.registers.pc, 2);
        let decoded = decode(memory, self.registers.pc);
        let outcome = self.step_core(memory);
        let Some(mut instruction) = decoded else {
            let _ = memory.verdict();
            return Err(not_68000(opcode));
        };
        let cycles = outcome?;
        let jumps = matches!(
            instruction.operation,
            Operation::Call | Operation::Jump | Operation::Return
        );
        if jumps && memory.owner(self.registers.pc) < Owner::Resource {
            let _ = memory.verdict(); // It is only the prefetch; the next step names the jump.
        }
        if instruction.cycles == 0 {
            instruction.cycles = cycles as u16;
        }
        self.seen[word] = instruction;
        Ok(cycles)
    }

    fn step_core(&mut self, memory: &mut Memory) -> Result<u32> {
        let (core, registers) = (&mut self.core, &mut self.registers);
        let opcode = memory.load(registers.pc, 2);
        (core.dar, core.pc) = (registers.general, registers.pc);
        core.set_ccr(registers.flags());
        core.invalidate_prefetch();
        let outcome = core.step(memory);
        (registers.general, registers.pc) = (core.dar, core.pc);
        registers.set_flags(core.get_ccr());
        let fault = match (outcome, core.last_exception_vector.take()) {
            (StepResult::Ok { cycles }, None) if core.stopped == 0 => return Ok(cycles as u32),
            (StepResult::TrapInstruction { trap_num }, _) => {
                anyhow!("an unexpected trap #{trap_num}")
            }
            (_, Some(3)) => anyhow!("a word access at an odd address"),
            (_, Some(5)) => anyhow!("a division by zero"),
            (_, Some(vector @ 6..=9)) => anyhow!("processor exception {vector}"),
            (StepResult::Ok { .. } | StepResult::Stopped, None) => {
                anyhow!("the processor was stopped")
            }
            _ => not_68000(opcode),
        };
        // There is no vector table, so taking the exception has made stray accesses of its own.
        let _ = memory.verdict();
        self.core = Self::new().core;
        Err(fault)
    }
}

fn not_68000(opcode: u32) -> anyhow::Error {
    anyhow!("an instruction that a 68000 does not have ({opcode:#06x})")
}
