//! Takes an instruction apart once, so that it can be replayed many times.
//!
//! Nothing here decides what is a legal 68000 instruction: the core has the first word on that.

use crate::memory::Memory;

/// Where an operand is. Registers are numbered D0 to D7, then A0 to A7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Register(u8),
    Immediate(u32),
    Absolute(u32),
    Displaced(u8, i16),
    PostIncrement(u8),
    PreDecrement(u8),
    Indexed(u8, Index, i8),
    AbsoluteIndexed(Index, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    pub register: u8,
    pub long: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operation {
    /// Left to the core every time: it is rare, or its timing is intricate.
    Other,
    Move, MoveAddress, LoadAddress, PushAddress, Clear, Test, Not, Negate, Extend, Swap,
    Add, Subtract, Compare, And, Or, Xor, AddAddress, SubtractAddress, CompareAddress,
    AddExtended, SubtractExtended, MultiplyUnsigned, MultiplySigned,
    TestBit, ChangeBit, ClearBit, SetBit,
    ShiftLeft, ShiftRight, ShiftRightSigned, RotateLeft, RotateRight,
    Branch, DecrementAndBranch, SetIf, Jump, Call, Return, Link, Unlink, StoreMany, LoadMany,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    /// The operands' size in bytes.
    pub size: u8,
    pub condition: u8,
    /// The instruction's own size in bytes.
    pub length: u8,
    /// The part of its time that does not depend on the data; zero until the core has timed it.
    pub cycles: u16,
    pub source: Operand,
    pub target: Operand,
}

impl Instruction {
    pub const UNSEEN: Self = Self {
        operation: Operation::Other,
        size: 0,
        condition: 0,
        length: 0,
        cycles: 0,
        source: Operand::Immediate(0),
        target: Operand::Immediate(0),
    };
}

/// The instruction at `address`, or `None` if it uses one of the 68020's additions that a 68000
/// would silently misread: a scaled index, a full extension word or a 32-bit branch.
pub fn decode(memory: &Memory, address: u32) -> Option<Instruction> {
    let mut decoder = Decoder {
        memory,
        next: address,
        too_new: false,
    };
    let opcode = decoder.word();
    let mut instruction = decoder.instruction(opcode);
    instruction.length = (decoder.next - address) as u8;
    (!decoder.too_new).then_some(instruction)
}

struct Decoder<'a> {
    memory: &'a Memory,
    next: u32,
    too_new: bool,
}

use Operand::{Immediate, Register};
use Operation::*;

fn plain(operation: Operation, size: u8, source: Operand, target: Operand) -> Instruction {
    Instruction {
        operation,
        size,
        source,
        target,
        ..Instruction::UNSEEN
    }
}

/// An instruction whose time varies, so that one run cannot teach it. `cycles` is its least.
fn timed(cycles: u16, opcode: u16, instruction: Instruction) -> Instruction {
    Instruction {
        cycles,
        condition: (opcode >> 8 & 15) as u8,
        ..instruction
    }
}

impl Decoder<'_> {
    fn word(&mut self) -> u16 {
        self.next += 2;
        self.memory.load(self.next - 2, 2) as u16
    }

    fn immediate(&mut self, size: u8) -> u32 {
        match size {
            1 => u32::from(self.word() & 0xFF),
            2 => u32::from(self.word()),
            _ => u32::from(self.word()) << 16 | u32::from(self.word()),
        }
    }

    fn relative(&mut self) -> u32 {
        let base = self.next;
        base.wrapping_add(self.word() as i16 as u32)
    }

    fn index(&mut self) -> (Index, i8) {
        let word = self.word();
        self.too_new |= word & 0x0700 != 0;
        (
            Index {
                register: (word >> 12) as u8,
                long: word & 0x0800 != 0,
            },
            word as i8,
        )
    }

    /// The operand named by the low six bits of `field`.
    fn operand(&mut self, field: u16, size: u8) -> Operand {
        let number = (field & 7) as u8;
        match (field >> 3 & 7, number) {
            (0, _) => Register(number),
            (1, _) => Register(number + 8),
            (2, _) => Operand::Displaced(number + 8, 0),
            (3, _) => Operand::PostIncrement(number + 8),
            (4, _) => Operand::PreDecrement(number + 8),
            (5, _) => Operand::Displaced(number + 8, self.word() as i16),
            (6, _) => {
                let (index, offset) = self.index();
                Operand::Indexed(number + 8, index, offset)
            }
            (_, 0) => Operand::Absolute(self.word() as i16 as u32),
            (_, 1) => Operand::Absolute(self.immediate(4)),
            (_, 2) => Operand::Absolute(self.relative()),
            (_, 3) => {
                let base = self.next;
                let (index, offset) = self.index();
                Operand::AbsoluteIndexed(index, base.wrapping_add(offset as u32))
            }
            _ => Immediate(self.immediate(size)),
        }
    }

    fn unary(&mut self, operation: Operation, size: u8, opcode: u16) -> Instruction {
        plain(operation, size, Immediate(0), self.operand(opcode, size))
    }

    fn instruction(&mut self, opcode: u16) -> Instruction {
        let data = (opcode >> 9 & 7) as u8;
        match opcode >> 12 {
            0 => self.immediate_or_bit(opcode),
            line @ 1..=3 => {
                let size = [1, 4, 2][usize::from(line) - 1];
                let source = self.operand(opcode, size);
                let target = self.operand(opcode >> 3 & 0o70 | u16::from(data), size);
                let to_address = matches!(target, Register(8..));
                plain(
                    if to_address { MoveAddress } else { Move },
                    size,
                    source,
                    target,
                )
            }
            4 => self.miscellaneous(opcode),
            5 => self.quick(opcode),
            6 => self.branch(opcode),
            7 => plain(Move, 4, Immediate(opcode as i8 as u32), Register(data)),
            8 | 9 | 11..=13 => self.arithmetic(opcode),
            14 => self.shift(opcode),
            _ => Instruction::UNSEEN,
        }
    }

    fn immediate_or_bit(&mut self, opcode: u16) -> Instruction {
        let (kind, width) = (opcode >> 9 & 7, usize::from(opcode >> 6 & 3));
        let by_register = opcode & 0x100 != 0;
        if by_register && opcode & 0o70 == 0o10 || !by_register && opcode & 0o77 == 0o74 {
            return Instruction::UNSEEN; // MOVEP, and the status register.
        }
        if by_register || kind == 4 {
            let bit = if by_register {
                Register(kind as u8)
            } else {
                Immediate(self.immediate(1))
            };
            let target = self.operand(opcode, 1);
            let in_register = matches!(target, Register(_));
            let operation = [TestBit, ChangeBit, ClearBit, SetBit][width];
            if by_register && in_register && operation != TestBit {
                return Instruction::UNSEEN;
            }
            return plain(operation, if in_register { 4 } else { 1 }, bit, target);
        }
        let operation = [Or, And, Subtract, Add, Other, Xor, Compare, Other][usize::from(kind)];
        let size = 1 << width;
        let source = Immediate(self.immediate(size));
        plain(operation, size, source, self.operand(opcode, size))
    }

    fn miscellaneous(&mut self, opcode: u16) -> Instruction {
        let size = 1 << (opcode >> 6 & 3);
        let frame = Register(8 + (opcode & 7) as u8);
        match opcode {
            _ if opcode & 0x1C0 == 0x1C0 => {
                let target = Register(8 + (opcode >> 9 & 7) as u8);
                plain(LoadAddress, 4, self.operand(opcode, 4), target)
            }
            0x4200..=0x42BF => self.unary(Clear, size, opcode),
            0x4400..=0x44BF => self.unary(Negate, size, opcode),
            0x4600..=0x46BF => self.unary(Not, size, opcode),
            0x4A00..=0x4ABF => self.unary(Test, size, opcode),
            0x4840..=0x4847 => self.unary(Swap, 4, opcode),
            0x4848..=0x487F => self.unary(PushAddress, 4, opcode),
            0x4880..=0x4887 | 0x48C0..=0x48C7 => self.unary(Extend, size / 2, opcode),
            0x4880..=0x48FF | 0x4C80..=0x4CFF => {
                let operation = if opcode & 0x400 == 0 {
                    StoreMany
                } else {
                    LoadMany
                };
                let registers = Immediate(self.immediate(2));
                plain(operation, size / 2, registers, self.operand(opcode, 2))
            }
            0x4E50..=0x4E56 => plain(Link, 4, Immediate(self.word() as i16 as u32), frame),
            0x4E58..=0x4E5E => plain(Unlink, 4, frame, frame),
            0x4E75 => plain(Return, 4, frame, frame),
            0x4E00..=0x4E7F => Instruction::UNSEEN,
            0x4E80..=0x4EBF => self.unary(Call, 4, opcode),
            0x4EC0..=0x4EFF => self.unary(Jump, 4, opcode),
            _ => self.unary(Other, 2, opcode),
        }
    }

    fn quick(&mut self, opcode: u16) -> Instruction {
        let (width, register) = (opcode >> 6 & 3, Register((opcode & 7) as u8));
        match (width, opcode >> 3 & 7) {
            (3, 0) => timed(4, opcode, plain(SetIf, 1, register, register)),
            (3, 1) => {
                let to = Operand::Absolute(self.relative());
                timed(10, opcode, plain(DecrementAndBranch, 2, register, to))
            }
            (3, _) => self.unary(Other, 1, opcode),
            (_, mode) => {
                let operations = [[Add, Subtract], [AddAddress, SubtractAddress]];
                let operation = operations[usize::from(mode == 1)][usize::from(opcode >> 8 & 1)];
                plain(
                    operation,
                    1 << width,
                    one_to_eight(opcode),
                    self.operand(opcode, 2),
                )
            }
        }
    }

    fn branch(&mut self, opcode: u16) -> Instruction {
        let to = Operand::Absolute(match opcode as i8 {
            0 => self.relative(),
            offset => self.next.wrapping_add(offset as u32),
        });
        self.too_new |= opcode as i8 == -1;
        match opcode >> 8 {
            0x61 => plain(Call, 4, to, to),
            _ => timed(8, opcode, plain(Branch, 4, to, to)),
        }
    }

    fn arithmetic(&mut self, opcode: u16) -> Instruction {
        let (line, width, reversed) = (opcode >> 12, opcode >> 6 & 3, opcode & 0x100 != 0);
        let (data, low) = ((opcode >> 9 & 7) as u8, (opcode & 7) as u8);
        if width == 3 {
            let size = if reversed && line & 1 == 1 { 4 } else { 2 };
            let source = self.operand(opcode, size);
            let multiply = if reversed {
                MultiplySigned
            } else {
                MultiplyUnsigned
            };
            let multiply = plain(multiply, 2, source, Register(data));
            return match (line, source) {
                (9, _) => plain(SubtractAddress, size, source, Register(data + 8)),
                (11, _) => plain(CompareAddress, size, source, Register(data + 8)),
                (13, _) => plain(AddAddress, size, source, Register(data + 8)),
                (12, Register(_)) => timed(38, opcode, multiply),
                (12, Immediate(_)) => timed(42, opcode, multiply),
                _ => Instruction::UNSEEN,
            };
        }
        let size = 1 << width;
        let after = |number| Operand::PostIncrement(number + 8);
        let operation = match (line, reversed, opcode >> 3 & 7) {
            (9, true, 0) => return plain(SubtractExtended, size, Register(low), Register(data)),
            (13, true, 0) => return plain(AddExtended, size, Register(low), Register(data)),
            (11, true, 1) => return plain(Compare, size, after(low), after(data)),
            (11, true, _) => Xor,
            (_, true, 0 | 1) => return Instruction::UNSEEN,
            (8, ..) => Or,
            (9, ..) => Subtract,
            (11, ..) => Compare,
            (12, ..) => And,
            _ => Add,
        };
        match (reversed, self.operand(opcode, size)) {
            (true, operand) => plain(operation, size, Register(data), operand),
            (false, operand) => plain(operation, size, operand, Register(data)),
        }
    }

    fn shift(&mut self, opcode: u16) -> Instruction {
        let size = 1 << (opcode >> 6 & 3);
        let operation = match (opcode >> 3 & 3, opcode & 0x100 != 0) {
            _ if size == 8 => return self.unary(Other, 2, opcode),
            (0, false) => ShiftRightSigned,
            (1, false) => ShiftRight,
            (1, true) => ShiftLeft,
            (3, false) => RotateRight,
            (3, true) => RotateLeft,
            _ => return Instruction::UNSEEN,
        };
        let by_register = opcode & 0x20 != 0;
        let count = if by_register {
            Register((opcode >> 9 & 7) as u8)
        } else {
            one_to_eight(opcode)
        };
        let shift = plain(operation, size, count, Register((opcode & 7) as u8));
        timed(if size == 4 { 8 } else { 6 }, opcode, shift)
    }
}

/// The three-bit constant of a quick instruction, in which 0 stands for 8.
fn one_to_eight(opcode: u16) -> Operand {
    Immediate(u32::from(((opcode >> 9) + 7) % 8 + 1))
}
