//! Repeats an instruction that the core has already run and timed once.

use super::decode::{Index, Instruction, Operand, Operation};
use crate::memory::Memory;

pub const SP: usize = 15;

/// The processor's state, as an application sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// D0 to D7, then A0 to A7.
    pub general: [u32; 16],
    pub pc: u32,
    extend: bool,
    negative: bool,
    zero: bool,
    overflow: bool,
    carry: bool,
}

/// An operand whose address has been worked out, so that reading and writing it step once.
#[derive(Clone, Copy)]
enum Place {
    Register(u8),
    Memory(u32),
    Constant(u32),
}

#[inline(always)]
fn mask(size: u8) -> u32 {
    u32::MAX >> (32 - 8 * u32::from(size))
}

#[inline(always)]
fn signed(value: u32, size: u8) -> i32 {
    let spare = 32 - 8 * u32::from(size);
    (value << spare) as i32 >> spare
}

impl Registers {
    pub fn flags(&self) -> u8 {
        [
            self.extend,
            self.negative,
            self.zero,
            self.overflow,
            self.carry,
        ]
        .into_iter()
        .fold(0, |flags, flag| flags << 1 | u8::from(flag))
    }

    pub fn set_flags(&mut self, flags: u8) {
        [
            self.extend,
            self.negative,
            self.zero,
            self.overflow,
            self.carry,
        ] = [16, 8, 4, 2, 1].map(|bit| flags & bit != 0);
    }

    #[inline(always)]
    fn register(&mut self, number: u8) -> &mut u32 {
        &mut self.general[usize::from(number & 15)]
    }

    #[inline(always)]
    fn index(&mut self, Index { register, long }: Index) -> u32 {
        let value = *self.register(register);
        if long { value } else { value as i16 as u32 }
    }

    #[inline(always)]
    fn place(&mut self, operand: Operand, size: u8) -> Place {
        // The stack pointer stays even.
        let step = |number| {
            u32::from(if number == SP as u8 {
                size.max(2)
            } else {
                size
            })
        };
        Place::Memory(match operand {
            Operand::Register(number) => return Place::Register(number),
            Operand::Immediate(value) => return Place::Constant(value),
            Operand::Absolute(address) => address,
            Operand::Displaced(number, by) => self.register(number).wrapping_add(by as u32),
            Operand::PostIncrement(number) => {
                let register = self.register(number);
                std::mem::replace(register, register.wrapping_add(step(number)))
            }
            Operand::PreDecrement(number) => {
                let register = self.register(number);
                *register = register.wrapping_sub(step(number));
                *register
            }
            Operand::Indexed(number, index, by) => {
                let offset = self.index(index).wrapping_add(by as u32);
                self.register(number).wrapping_add(offset)
            }
            Operand::AbsoluteIndexed(index, base) => base.wrapping_add(self.index(index)),
        })
    }

    #[inline(always)]
    fn address(&mut self, operand: Operand) -> u32 {
        match self.place(operand, 4) {
            Place::Memory(address) | Place::Constant(address) => address,
            Place::Register(number) => *self.register(number),
        }
    }

    #[inline(always)]
    fn read(&mut self, memory: &Memory, place: Place, size: u8) -> u32 {
        match place {
            Place::Register(number) => *self.register(number) & mask(size),
            Place::Memory(address) => memory.load(address, size),
            Place::Constant(value) => value,
        }
    }

    #[inline(always)]
    fn fetch(&mut self, memory: &Memory, operand: Operand, size: u8) -> u32 {
        let place = self.place(operand, size);
        self.read(memory, place, size)
    }

    #[inline(always)]
    fn write(&mut self, memory: &mut Memory, place: Place, size: u8, value: u32) {
        match place {
            Place::Register(number) => {
                let register = self.register(number);
                *register = *register & !mask(size) | value & mask(size);
            }
            Place::Memory(address) => memory.store(address, size, value),
            Place::Constant(_) => {}
        }
    }

    #[inline(always)]
    pub fn push(&mut self, memory: &mut Memory, value: u32) {
        self.general[SP] = self.general[SP].wrapping_sub(4);
        memory.store(self.general[SP], 4, value);
    }

    #[inline(always)]
    fn pop(&mut self, memory: &Memory) -> u32 {
        self.fetch(memory, Operand::PostIncrement(SP as u8), 4)
    }

    #[inline(always)]
    fn logic(&mut self, value: u32, size: u8) -> u32 {
        let signed = signed(value, size);
        (self.negative, self.zero) = (signed < 0, signed == 0);
        (self.overflow, self.carry) = (false, false);
        value
    }

    /// `a + b + carry`, or `a - b - carry`, setting every flag but X.
    #[inline(always)]
    fn sum(&mut self, a: u32, b: u32, carry: bool, subtract: bool, size: u8) -> u32 {
        let amount = i64::from(b) + i64::from(carry);
        let wide = if subtract {
            i64::from(a) - amount
        } else {
            i64::from(a) + amount
        };
        let result = self.logic(wide as u32 & mask(size), size);
        let addend = if subtract { !b } else { b };
        self.overflow = signed((a ^ result) & (addend ^ result), size) < 0;
        self.carry = wide != i64::from(result);
        result
    }

    #[inline(always)]
    fn holds(&self, condition: u8) -> bool {
        let even = match condition >> 1 {
            0 => true,
            1 => !self.carry && !self.zero,
            2 => !self.carry,
            3 => !self.zero,
            4 => !self.overflow,
            5 => !self.negative,
            6 => self.negative == self.overflow,
            _ => self.negative == self.overflow && !self.zero,
        };
        even != (condition & 1 == 1)
    }

    #[inline(always)]
    fn shift(&mut self, operation: Operation, value: u32, count: u32, size: u8) -> u32 {
        let (bits, wide) = (8 * u32::from(size), u64::from(value));
        let twice = wide << bits | wide;
        let (result, out) = match operation {
            _ if count == 0 => return self.logic(value, size),
            Operation::ShiftLeft => (wide << count, wide << count >> bits),
            Operation::ShiftRight => (wide >> count, wide >> (count - 1)),
            Operation::ShiftRightSigned => {
                let last = i64::from(signed(value, size)) >> (count - 1);
                ((last >> 1) as u64, last as u64)
            }
            Operation::RotateLeft => {
                let result = twice >> (bits - count % bits);
                (result, result)
            }
            _ => (twice >> (count % bits), twice >> ((count - 1) % bits)),
        };
        self.logic(result as u32, size);
        self.carry = out & 1 == 1;
        if !matches!(operation, Operation::RotateLeft | Operation::RotateRight) {
            self.extend = self.carry;
        }
        result as u32
    }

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
        use Operation::*;
        let Instruction {
            operation,
            size,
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
            _ => return self.combine(memory, instruction),
        }
        0
    }

    /// The instructions that work out the target's new value from its old one and the source.
    #[inline(always)]
    fn combine(&mut self, memory: &mut Memory, instruction: &Instruction) -> u32 {
        use Operation::*;
        let Instruction {
            operation,
            mut size,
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
