//! Repeats an instruction that the core has already run and timed once.

use super::decode::{Instruction, Operand, Operation};
use super::registers::{Registers, SP, signed};
use crate::memory::Memory;

impl Registers {
    fn move_many(&mut self, memory: &mut Memory, instruction: &Instruction) {
        let Instruction {
            operation,
            size,
            source,
            target,
            ..
        } = *instruction;
        let list = self.fetch(memory, source, 2) as u16;
        let (list, mut address, stepped) = match target {
            Operand::PreDecrement(number) => {
                let start = self
                    .register(number)
                    .wrapping_sub(list.count_ones() * u32::from(size));
                (list.reverse_bits(), start, Some((number, start)))
            }
            Operand::PostIncrement(number) => {
                let start = *self.register(number);
                let end = start.wrapping_add(list.count_ones() * u32::from(size));
                (list, start, Some((number, end)))
            }
            _ => (list, self.address(target), None),
        };
        let mut rest = list;
        while rest != 0 {
            let register = self.register(rest.trailing_zeros() as u8);
            match operation {
                Operation::StoreMany => memory.store(address, size, *register),
                _ => *register = signed(memory.load(address, size), size) as u32,
            }
            address = address.wrapping_add(size.into());
            rest &= rest - 1;
        }
        if let Some((number, value)) = stepped {
            *self.register(number) = value;
        }
    }

    /// Runs the instruction, and returns the cycles that it took beyond its fixed part.
    #[inline(always)]
    pub fn replay(&mut self, memory: &mut Memory, instruction: &Instruction) -> u32 {
        // With the size a constant, the masks and the choice of access fold away.
        match instruction.size {
            1 => self.replay_sized(memory, instruction, 1),
            2 => self.replay_sized(memory, instruction, 2),
            _ => self.replay_sized(memory, instruction, 4),
        }
    }

    #[inline(always)]
    fn replay_sized(&mut self, memory: &mut Memory, instruction: &Instruction, size: u8) -> u32 {
        use Operation::*;
        let Instruction {
            operation,
            source,
            target,
            condition,
            length,
            ..
        } = *instruction;
        self.pc += u32::from(length);
        match operation {
            Branch if self.holds(condition) => {
                self.pc = self.address(target);
                return 2;
            }
            Branch => return 2 * u32::from(length) - 4,
            DecrementAndBranch if self.holds(condition) => return 2,
            DecrementAndBranch => {
                let counter = self.place(source, 2);
                let count = self.read(memory, counter, 2);
                self.write(memory, counter, 2, count.wrapping_sub(1));
                if count == 0 {
                    return 4;
                }
                self.pc = self.address(target);
            }
            Jump => self.pc = self.address(target),
            Call => {
                let to = self.address(target);
                self.push(memory, self.pc);
                self.pc = to;
            }
            Return => self.pc = self.pop(memory),
            PushAddress => {
                let address = self.address(target);
                self.push(memory, address);
            }
            Link => {
                let frame = self.place(target, 4);
                let old = self.read(memory, frame, 4);
                self.push(memory, old);
                self.write(memory, frame, 4, self.general[SP]);
                self.general[SP] = self.general[SP].wrapping_add(self.address(source));
            }
            Unlink => {
                self.general[SP] = self.address(target);
                let (frame, old) = (self.place(target, 4), self.pop(memory));
                self.write(memory, frame, 4, old);
            }
            LoadAddress => {
                let (address, register) = (self.address(source), self.place(target, 4));
                self.write(memory, register, 4, address);
            }
            StoreMany | LoadMany => self.move_many(memory, instruction),
            Move => {
                let value = self.fetch(memory, source, size);
                let place = self.place(target, size);
                self.logic(value, size);
                self.write(memory, place, size, value);
            }
            _ => return self.combine(memory, instruction, size),
        }
        0
    }

    /// The instructions that work out the target's new value from its old one and the source.
    #[inline(always)]
    fn combine(&mut self, memory: &mut Memory, instruction: &Instruction, mut size: u8) -> u32 {
        use Operation::*;
        let Instruction {
            operation,
            source,
            target,
            condition,
            ..
        } = *instruction;
        let mut b = self.fetch(memory, source, size);
        match operation {
            MoveAddress | AddAddress | SubtractAddress | CompareAddress => {
                (b, size) = (signed(b, size) as u32, 4);
            }
            MultiplySigned | MultiplyUnsigned => size = 4,
            _ => {}
        }
        let place = self.place(target, size);
        let a = self.read(memory, place, size);
        let mut extra = 0;
        let result = match operation {
            MoveAddress => b,
            AddAddress => a.wrapping_add(b),
            SubtractAddress => a.wrapping_sub(b),
            Compare | CompareAddress | Test => {
                self.sum(a, b, false, true, size);
                return 0;
            }
            Add | Subtract | Negate => {
                let (a, b) = if operation == Negate { (0, a) } else { (a, b) };
                let result = self.sum(a, b, false, operation != Add, size);
                self.extend = self.carry;
                result
            }
            AddExtended | SubtractExtended => {
                let was_zero = self.zero;
                let result = self.sum(a, b, self.extend, operation == SubtractExtended, size);
                (self.extend, self.zero) = (self.carry, self.zero && was_zero);
                result
            }
            And | Clear => self.logic(a & b, size),
            Or => self.logic(a | b, size),
            Xor => self.logic(a ^ b, size),
            Not => self.logic(!a, size),
            Swap => self.logic(a.rotate_left(16), 4),
            Extend => self.logic(signed(a, size / 2) as u32, size),
            MultiplyUnsigned => {
                extra = 2 * b.count_ones();
                self.logic((a & 0xFFFF) * b, 4)
            }
            MultiplySigned => {
                extra = 2 * ((b ^ b << 1) & 0xFFFF).count_ones();
                self.logic((signed(a, 2) * signed(b, 2)) as u32, 4)
            }
            SetIf if self.holds(condition) => {
                extra = 2;
                0xFF
            }
            SetIf => 0,
            TestBit | ChangeBit | ClearBit | SetBit => {
                let bit = 1 << (b & (8 * u32::from(size) - 1));
                self.zero = a & bit == 0;
                match operation {
                    ChangeBit => a ^ bit,
                    ClearBit => a & !bit,
                    SetBit => a | bit,
                    _ => return 0,
                }
            }
            _ => {
                extra = 2 * (b & 63);
                self.shift(operation, a, b & 63, size)
            }
        };
        self.write(memory, place, size, result);
        extra
    }
}
