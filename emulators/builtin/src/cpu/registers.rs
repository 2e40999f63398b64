//! The registers and flags, and the operands and arithmetic that instructions are made of.

use super::decode::{Index, Operand, Operation};
use crate::memory::Memory;

pub const SP: usize = 15;

/// The processor's state, as an application sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// D0 to D7, then A0 to A7.
    pub general: [u32; 16],
    pub pc: u32,
    pub(super) extend: bool,
    negative: bool,
    pub(super) zero: bool,
    overflow: bool,
    pub(super) carry: bool,
}

/// An operand whose address has been worked out, so that reading and writing it step once.
#[derive(Clone, Copy)]
pub enum Place {
    Register(u8),
    Memory(u32),
    Constant(u32),
}

#[inline(always)]
pub fn mask(size: u8) -> u32 {
    u32::MAX >> (32 - 8 * u32::from(size))
}

#[inline(always)]
pub fn signed(value: u32, size: u8) -> i32 {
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
    pub fn register(&mut self, number: u8) -> &mut u32 {
        &mut self.general[usize::from(number & 15)]
    }

    #[inline(always)]
    pub fn index(&mut self, Index { register, long }: Index) -> u32 {
        let value = *self.register(register);
        if long { value } else { value as i16 as u32 }
    }

    #[inline(always)]
    pub fn place(&mut self, operand: Operand, size: u8) -> Place {
        // Most operands are registers, and a test is cheaper than the jump through a table.
        if let Operand::Register(number) = operand {
            return Place::Register(number);
        }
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
    pub fn address(&mut self, operand: Operand) -> u32 {
        match self.place(operand, 4) {
            Place::Memory(address) | Place::Constant(address) => address,
            Place::Register(number) => *self.register(number),
        }
    }

    #[inline(always)]
    pub fn read(&mut self, memory: &Memory, place: Place, size: u8) -> u32 {
        match place {
            Place::Register(number) => *self.register(number) & mask(size),
            Place::Memory(address) => memory.load(address, size),
            Place::Constant(value) => value,
        }
    }

    #[inline(always)]
    pub fn fetch(&mut self, memory: &Memory, operand: Operand, size: u8) -> u32 {
        let place = self.place(operand, size);
        self.read(memory, place, size)
    }

    #[inline(always)]
    pub fn write(&mut self, memory: &mut Memory, place: Place, size: u8, value: u32) {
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
    pub fn pop(&mut self, memory: &Memory) -> u32 {
        self.fetch(memory, Operand::PostIncrement(SP as u8), 4)
    }

    #[inline(always)]
    pub fn logic(&mut self, value: u32, size: u8) -> u32 {
        let signed = signed(value, size);
        (self.negative, self.zero) = (signed < 0, signed == 0);
        (self.overflow, self.carry) = (false, false);
        value
    }

    /// `a + b + carry`, or `a - b - carry`, setting every flag but X.
    #[inline(always)]
    pub fn sum(&mut self, a: u32, b: u32, carry: bool, subtract: bool, size: u8) -> u32 {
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
    pub fn holds(&self, condition: u8) -> bool {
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
    pub fn shift(&mut self, operation: Operation, value: u32, count: u32, size: u8) -> u32 {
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
}
