//! LLVM's intrinsics, spelled out in plain arithmetic or handed to a helper.

use super::number::Number;
use crate::builder::Builder;
use crate::ir::{Callee, Op, Operand, Test, Ty};

impl Builder {
    /// The results of the intrinsic or C library function `name`, which has lost its "llvm." and
    /// its type suffixes. Nothing if it is not one that we know.
    pub fn intrinsic(&mut self, name: &str, args: &[Number]) -> Option<Vec<Number>> {
        let signed = name.starts_with('s');
        let less = Test::Less { signed };
        let result = match (name, args) {
            ("expect" | "launder.invariant.group", &[a, ..]) => a,
            ("is.constant", _) => Number::constant(1, 0),
            ("umin" | "smin", &[a, b]) => {
                let first = self.test(less, a, b);
                self.choose(first, a, b)
            }
            ("umax" | "smax", &[a, b]) => {
                let first = self.test(less, b, a);
                self.choose(first, a, b)
            }
            ("abs", &[a, _]) => self.magnitude(a),
            ("ucmp" | "scmp", &[a, b]) => {
                let (below, above) = (self.test(less, a, b), self.test(less, b, a));
                self.select(below, Ty::U8.int(0xff), above).into()
            }
            ("uadd.with.overflow" | "sadd.with.overflow", &[a, b]) => {
                return Some(self.checked(Op::Add, signed, a, b).into());
            }
            ("usub.with.overflow" | "ssub.with.overflow", &[a, b]) => {
                return Some(self.checked(Op::Sub, signed, a, b).into());
            }
            ("umul.with.overflow" | "smul.with.overflow", &[a, b]) => {
                return Some(self.checked_product(signed, a, b).into());
            }
            ("uadd.sat" | "sadd.sat", &[a, b]) => self.saturated(Op::Add, signed, a, b),
            ("usub.sat" | "ssub.sat", &[a, b]) => self.saturated(Op::Sub, signed, a, b),
            ("fshl", &[a, b, count]) => self.funnel([Op::Shl, Op::LShr], a, b, count),
            ("fshr", &[a, b, count]) => self.funnel([Op::LShr, Op::Shl], b, a, count),
            ("ctpop" | "ctlz" | "cttz", &[a, ..]) => self.count_bits(name, a),
            ("bswap", &[a]) => self.swap_bytes(a),
            ("bitreverse", &[a]) => {
                let whole = self.resize(a, a.bits.next_multiple_of(32), false);
                let each = whole.map(|part| self.helper("ir_reverse", Ty::U32, &[part]));
                let low = each.high.unwrap_or(each.low);
                let swapped = Number {
                    high: each.high.map(|_| each.low),
                    low,
                    ..each
                };
                let spare = whole.like((whole.bits - a.bits).into());
                let lowered = self.arithmetic(Op::LShr, swapped, spare);
                self.resize(lowered, a.bits, false)
            }
            ("memcmp" | "bcmp", &[a, b, length]) => self
                .helper("ir_compare", Ty::U32, &[a.low, b.low, length.low])
                .into(),
            _ => return None,
        };
        Some(vec![result])
    }

    fn helper(&mut self, name: &'static str, result: Ty, args: &[Operand]) -> Operand {
        self.call(&[result], Callee::Helper(name), args.to_vec())[0]
    }

    fn is_negative(&mut self, a: Number) -> Operand {
        self.test(Test::Less { signed: true }, a, a.like(0))
    }

    fn magnitude(&mut self, a: Number) -> Number {
        let negative = self.is_negative(a);
        let negated = self.arithmetic(Op::Sub, a.like(0), a);
        self.choose(negative, negated, a)
    }

    /// The wrapped sum or difference, and whether it wrapped.
    fn checked(&mut self, op: Op, signed: bool, a: Number, b: Number) -> [Number; 2] {
        let result = self.arithmetic(op, a, b);
        let less = Test::Less { signed };
        // Unless it wraps, adding a number that is not negative never lessens the first.
        let wrapped = match (op, signed) {
            (Op::Add, _) => self.test(less, result, a),
            (_, false) => self.test(less, a, b),
            (_, true) => self.test(less, a, result),
        };
        let negative = if signed {
            self.is_negative(b)
        } else {
            Ty::U8.int(0)
        };
        [
            result,
            Number::flag(self.binary(Op::Xor, wrapped, negative)),
        ]
    }

    fn checked_product(&mut self, signed: bool, a: Number, b: Number) -> [Number; 2] {
        if a.bits <= 32 {
            let [wide_a, wide_b] = [a, b].map(|each| self.resize(each, a.bits * 2, signed));
            let exact = self.arithmetic(Op::Mul, wide_a, wide_b);
            let product = self.resize(exact, a.bits, false);
            let kept = self.resize(product, exact.bits, signed);
            return [product, Number::flag(self.test(Test::Unequal, kept, exact))];
        }
        // Nothing wider is to be had, so compare with the most that the second factor may be.
        let product = self.arithmetic(Op::Mul, a, b);
        let (mut a, mut b, mut limit) = (a, b, a.like(u64::MAX));
        if signed {
            let signs = self.arithmetic(Op::Xor, a, b);
            let (negative, half) = (self.is_negative(signs), 1 << (a.bits - 1));
            limit = self.choose(negative, a.like(half), a.like(half - 1));
            (a, b) = (self.magnitude(a), self.magnitude(b));
        }
        let zero = self.test(Test::Equal, a, a.like(0));
        let divisor = self.choose(zero, a.like(1), a);
        let most = self.arithmetic(Op::UDiv, limit, divisor);
        let over = self.test(Test::Less { signed: false }, most, b);
        [
            product,
            Number::flag(self.select(zero, Ty::U8.int(0), over)),
        ]
    }

    fn saturated(&mut self, op: Op, signed: bool, a: Number, b: Number) -> Number {
        let [result, wrapped] = self.checked(op, signed, a, b);
        let limit = if signed {
            let (negative, half) = (self.is_negative(a), 1 << (a.bits - 1));
            self.choose(negative, a.like(half), a.like(half - 1))
        } else {
            a.like(if op == Op::Add { u64::MAX } else { 0 })
        };
        self.choose(wrapped.low, limit, result)
    }

    /// Shifts `kept` one way, filling the gap from `filler`.
    fn funnel(
        &mut self,
        [way, back]: [Op; 2],
        kept: Number,
        filler: Number,
        count: Number,
    ) -> Number {
        let bits = u64::from(kept.bits);
        let count = match bits.is_power_of_two() {
            true => self.arithmetic(Op::And, count, count.like(bits - 1)),
            false => self.arithmetic(Op::URem, count, count.like(bits)),
        };
        let kept = self.arithmetic(way, kept, count);
        let filler = match count.low.constant() {
            Some(count @ 1..) => {
                self.arithmetic(back, filler, filler.like(bits - u64::from(count)))
            }
            // In two steps, since a shift by the whole width is undefined.
            _ => {
                let rest = self.arithmetic(Op::Sub, count.like(bits - 1), count);
                let filler = self.arithmetic(back, filler, filler.like(1));
                self.arithmetic(back, filler, rest)
            }
        };
        self.arithmetic(Op::Or, kept, filler)
    }

    fn count_bits(&mut self, name: &str, mut a: Number) -> Number {
        if name == "cttz" {
            // Leave ones just where the trailing zeros were.
            let below = self.arithmetic(Op::Sub, a, a.like(1));
            let inverse = self.arithmetic(Op::Xor, a, a.like(u64::MAX));
            a = self.arithmetic(Op::And, below, inverse);
        }
        let helper = if name == "ctpop" {
            "ir_count_ones"
        } else {
            "ir_bit_length"
        };
        let each = a.map(|part| {
            let part = self.convert(part, Ty::U32);
            self.helper(helper, Ty::U8, &[part])
        });
        let mut count = match each.high {
            None => each.low,
            Some(high) if name == "ctpop" => self.binary(Op::Add, high, each.low),
            Some(high) => {
                let any = self.compare(Test::Unequal, high, Ty::U8.int(0));
                let length = self.by(Op::Add, high, 32);
                self.select(any, length, each.low)
            }
        };
        if name == "ctlz" {
            count = self.binary(Op::Sub, Ty::U8.int(a.bits), count);
        }
        self.resize(count.into(), a.bits, false)
    }

    fn swap_bytes(&mut self, a: Number) -> Number {
        let mut swapped = a.like(0);
        for shift in (0..u64::from(a.bits)).step_by(8) {
            let byte = self.arithmetic(Op::LShr, a, a.like(shift));
            let byte = self.arithmetic(Op::And, byte, a.like(0xff));
            let byte = self.arithmetic(Op::Shl, byte, a.like(u64::from(a.bits) - 8 - shift));
            swapped = self.arithmetic(Op::Or, swapped, byte);
        }
        swapped
    }
}
