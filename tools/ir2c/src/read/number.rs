//! Integers of any width up to 64 bits, computed in registers of 8, 16 and 32.
//!
//! The bits above a number's width are kept zero. So an operation that can carry into them masks
//! its result, and a signed one first fills them with the sign.

use crate::builder::Builder;
use crate::ir::{Callee, Expr, Op, Operand, Place, Test, Ty};

/// An integer or a pointer.
#[derive(Clone, Copy)]
pub struct Number {
    pub bits: u32,
    /// The bits above the 32nd, if there are any.
    pub high: Option<Operand>,
    pub low: Operand,
}

impl From<Operand> for Number {
    fn from(low: Operand) -> Self {
        let (bits, high) = (low.ty().bits(), None);
        Self { bits, high, low }
    }
}

impl Number {
    pub fn constant(bits: u32, value: u64) -> Self {
        let value = value & (u64::MAX >> (64 - bits));
        Self {
            bits,
            high: (bits > 32).then(|| Ty::U32.int((value >> 32) as u32)),
            low: Ty::holding(bits).int(value as u32),
        }
    }

    pub fn flag(low: Operand) -> Self {
        Self {
            bits: 1,
            ..low.into()
        }
    }

    /// A constant of the same width.
    pub fn like(self, value: u64) -> Self {
        Self::constant(self.bits, value)
    }

    pub fn parts(self) -> impl Iterator<Item = Operand> {
        self.high.into_iter().chain([self.low])
    }

    pub fn map(self, mut change: impl FnMut(Operand) -> Operand) -> Self {
        let high = self.high.map(&mut change);
        let low = change(self.low);
        Self { high, low, ..self }
    }

    /// How many bits of its registers it leaves unused.
    pub fn spare(self) -> u32 {
        self.parts().map(|part| part.ty().bits()).sum::<u32>() - self.bits
    }

    fn map_top(mut self, change: impl FnOnce(Operand) -> Operand) -> Self {
        let top = self.high.as_mut().unwrap_or(&mut self.low);
        *top = change(*top);
        self
    }
}

impl Builder {
    pub fn masked(&mut self, a: Number) -> Number {
        match a.spare() {
            0 => a,
            spare => a.map_top(|top| self.by(Op::And, top, top.ty().mask() >> spare)),
        }
    }

    fn sign_filled(&mut self, a: Number) -> Number {
        match a.spare() {
            0 => a,
            _ if a.bits == 1 => a.map(|bit| self.binary(Op::Sub, Ty::U8.int(0), bit)),
            spare => a.map_top(|top| {
                let raised = self.by(Op::Shl, top, spare);
                self.by(Op::AShr, raised, spare)
            }),
        }
    }

    pub fn resize(&mut self, a: Number, bits: u32, signed: bool) -> Number {
        let ty = Ty::holding(bits);
        let (high, low) = if signed && bits > a.bits {
            let a = self.sign_filled(a);
            let low = self.compute(ty, Expr::SignExtend(a.low));
            let sign = || a.high.unwrap_or_else(|| self.by(Op::AShr, low, 31));
            ((bits > 32).then(sign), low)
        } else {
            let high = (bits > 32).then(|| a.high.unwrap_or(Ty::U32.int(0)));
            (high, self.convert(a.low, ty))
        };
        let resized = Number { bits, high, low };
        if signed || bits < a.bits {
            self.masked(resized)
        } else {
            resized
        }
    }

    pub fn arithmetic(&mut self, op: Op, mut a: Number, mut b: Number) -> Number {
        if matches!(op, Op::SDiv | Op::SRem | Op::AShr) {
            a = self.sign_filled(a);
        }
        if matches!(op, Op::SDiv | Op::SRem) {
            b = self.sign_filled(b);
        }
        let result = match (a.high, b.high) {
            (Some(a_high), Some(b_high)) => {
                let [high, low] = self.wide(op, [a_high, a.low], [b_high, b.low]);
                Number {
                    high: Some(high),
                    low,
                    ..a
                }
            }
            _ => a.map(|low| self.binary(op, low, b.low)),
        };
        match op {
            Op::And | Op::Or | Op::Xor | Op::LShr | Op::UDiv | Op::URem => result,
            _ => self.masked(result),
        }
    }

    fn wide(&mut self, op: Op, a: [Operand; 2], b: [Operand; 2]) -> [Operand; 2] {
        let mut helper = |name, args: &[Operand]| {
            let results = self.call(&[Ty::U32; 2], Callee::Helper(name), [&a, args].concat());
            [results[0], results[1]]
        };
        match (op, b[1].constant()) {
            (Op::And | Op::Or | Op::Xor, _) => [0, 1].map(|half| self.binary(op, a[half], b[half])),
            (Op::Add | Op::Sub, _) => {
                let [high, low] = [0, 1].map(|half| self.binary(op, a[half], b[half]));
                let (less, more) = if op == Op::Add {
                    (low, b[1])
                } else {
                    (a[1], b[1])
                };
                let carry = self.compare(Test::Less { signed: false }, less, more);
                let carry = self.convert(carry, Ty::U32);
                [self.binary(op, high, carry), low]
            }
            (Op::Shl | Op::LShr | Op::AShr, Some(count)) => self.wide_shift(op, a, count % 64),
            (Op::Shl, _) => helper("ir_shl64", &b[1..]),
            (Op::LShr, _) => helper("ir_lshr64", &b[1..]),
            (Op::AShr, _) => helper("ir_ashr64", &b[1..]),
            (Op::Mul, _) => helper("ir_mul64", &b),
            (Op::UDiv | Op::URem | Op::SDiv | Op::SRem, _) => {
                let signed = u32::from(matches!(op, Op::SDiv | Op::SRem));
                let remainder = u32::from(matches!(op, Op::URem | Op::SRem));
                helper(
                    "ir_divide64",
                    &[b[0], b[1], Ty::U8.int(signed * 2 + remainder)],
                )
            }
        }
    }

    fn wide_shift(&mut self, op: Op, [high, low]: [Operand; 2], count: u32) -> [Operand; 2] {
        let zero = Ty::U32.int(0);
        // A loop over a set's bits shifts by one, which the carry flag does cheaply.
        if let (Op::Shl | Op::LShr, 1, Operand::Var(_)) = (op, count, high) {
            let name = if op == Op::Shl {
                "IR_DOUBLE"
            } else {
                "IR_HALVE"
            };
            let halves = self.call(&[Ty::U32; 2], Callee::Macro(name), vec![high, low]);
            return [halves[0], halves[1]];
        }
        let mut straddling = |up: u32| {
            let (above, below) = (self.by(Op::Shl, high, up), self.by(Op::LShr, low, 32 - up));
            self.binary(Op::Or, above, below)
        };
        match (op, count) {
            (_, 0) => [high, low],
            (Op::Shl, 32..) => [self.by(op, low, count - 32), zero],
            (Op::LShr, 32..) => [zero, self.by(op, high, count - 32)],
            (_, 32..) => [self.by(op, high, 31), self.by(op, high, count - 32)],
            (Op::Shl, _) => [straddling(count), self.by(op, low, count)],
            _ => {
                let low = straddling(32 - count);
                [self.by(op, high, count), low]
            }
        }
    }

    pub fn test(&mut self, test: Test, mut a: Number, mut b: Number) -> Operand {
        if let Test::Less { signed: true } | Test::AtMost { signed: true } = test {
            (a, b) = (self.sign_filled(a), self.sign_filled(b));
        }
        let (Some(a_high), Some(b_high)) = (a.high, b.high) else {
            return self.compare(test, a.low, b.low);
        };
        let unsigned = match test {
            Test::Less { .. } => Test::Less { signed: false },
            Test::AtMost { .. } => Test::AtMost { signed: false },
            Test::Equal | Test::Unequal => {
                let high = self.binary(Op::Xor, a_high, b_high);
                let low = self.binary(Op::Xor, a.low, b.low);
                let either = self.binary(Op::Or, high, low);
                return self.compare(test, either, Ty::U32.int(0));
            }
        };
        let tied = self.compare(Test::Equal, a_high, b_high);
        let low = self.compare(unsigned, a.low, b.low);
        let high = self.compare(test, a_high, b_high);
        self.select(tied, low, high)
    }

    pub fn choose(&mut self, condition: Operand, a: Number, b: Number) -> Number {
        let high = a
            .high
            .zip(b.high)
            .map(|(a, b)| self.select(condition, a, b));
        let low = self.select(condition, a.low, b.low);
        Number { high, low, ..a }
    }

    /// Loads a number of the same type as `like`.
    pub fn load_number(&mut self, like: Number, place: Place) -> Number {
        if like.low.ty() == Ty::Ptr {
            return self.load(Ty::Ptr, place).into();
        }
        let mut whole = like.like(0);
        for (at, ty, shift) in pieces(like.bits) {
            let place = self.past(place, at);
            let piece = self.load(ty, place);
            let piece = self.resize(piece.into(), like.bits, false);
            let piece = self.arithmetic(Op::Shl, piece, like.like(shift));
            whole = self.arithmetic(Op::Or, whole, piece);
        }
        whole
    }

    pub fn store_number(&mut self, value: Number, place: Place) {
        if value.low.ty() == Ty::Ptr {
            return self.store(value.low, place);
        }
        for (at, ty, shift) in pieces(value.bits) {
            let place = self.past(place, at);
            let piece = self.arithmetic(Op::LShr, value, value.like(shift));
            let piece = self.convert(piece.low, ty);
            self.store(piece, place);
        }
    }
}

/// The accesses that cover a big-endian number: each one's offset, type, and bits to its right.
fn pieces(bits: u32) -> Vec<(u32, Ty, u64)> {
    let (size, mut at) = (bits.div_ceil(8), 0);
    let mut pieces = vec![];
    for ty in [Ty::U32, Ty::U32, Ty::U16, Ty::U8] {
        let end = at + ty.bits() / 8;
        if end <= size {
            pieces.push((at, ty, u64::from(size - end) * 8));
            at = end;
        }
    }
    pieces
}
