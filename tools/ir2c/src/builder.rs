//! Appends instructions to a block, folding those whose value is plain at once.

use crate::ir::{Callee, Expr, Inst, Op, Operand, Place, Test, Ty, Var};

#[derive(Default)]
pub struct Builder {
    pub insts: Vec<Inst>,
    pub var_count: usize,
}

impl Builder {
    pub fn var(&mut self, ty: Ty) -> Var {
        self.var_count += 1;
        let id = self.var_count - 1;
        Var { id, ty }
    }

    pub fn compute(&mut self, ty: Ty, expr: Expr) -> Operand {
        fold(ty, expr).unwrap_or_else(|| {
            let var = self.var(ty);
            self.insts.push(Inst::Let(var, expr));
            Operand::Var(var)
        })
    }

    pub fn convert(&mut self, a: Operand, ty: Ty) -> Operand {
        self.compute(ty, Expr::Convert(a))
    }

    pub fn binary(&mut self, op: Op, a: Operand, b: Operand) -> Operand {
        self.compute(a.ty(), Expr::Binary(op, a, b))
    }

    /// A binary operation whose second operand is a constant.
    pub fn by(&mut self, op: Op, a: Operand, b: u32) -> Operand {
        self.binary(op, a, a.ty().int(b))
    }

    pub fn compare(&mut self, test: Test, a: Operand, b: Operand) -> Operand {
        self.compute(Ty::U8, Expr::Compare(test, a, b))
    }

    pub fn select(&mut self, condition: Operand, a: Operand, b: Operand) -> Operand {
        self.compute(a.ty(), Expr::Select(condition, a, b))
    }

    pub fn offset(&mut self, pointer: Operand, bytes: Operand) -> Operand {
        self.compute(Ty::Ptr, Expr::Offset(pointer, bytes))
    }

    /// The place so many bytes past another.
    pub fn past(&mut self, place: Place, bytes: u32) -> Place {
        Place {
            address: self.offset(place.address, Ty::U32.int(bytes)),
            even: place.even && bytes.is_multiple_of(2),
            ..place
        }
    }

    pub fn load(&mut self, ty: Ty, place: Place) -> Operand {
        let var = self.var(ty);
        self.insts.push(Inst::Load(var, place));
        Operand::Var(var)
    }

    pub fn store(&mut self, value: Operand, place: Place) {
        if !matches!(value, Operand::Any(_)) {
            self.insts.push(Inst::Store(value, place));
        }
    }

    pub fn call(&mut self, results: &[Ty], callee: Callee, args: Vec<Operand>) -> Vec<Operand> {
        let results: Vec<Var> = results.iter().map(|&ty| self.var(ty)).collect();
        self.insts.push(Inst::Call(results.clone(), callee, args));
        results.into_iter().map(Operand::Var).collect()
    }
}

/// The operand that an expression of type `ty` is sure to equal, if there is one.
pub fn fold(ty: Ty, expr: Expr) -> Option<Operand> {
    use Operand::{Address, Int};
    let most = |like: Operand, signed: bool| like.ty().int(like.ty().mask() >> u32::from(signed));
    let least =
        |like: Operand, signed: bool| like.ty().int(u32::from(signed) << (like.ty().bits() - 1));
    Some(match expr {
        Expr::Convert(a) | Expr::SignExtend(a) if a.ty() == ty => a,
        Expr::Convert(Int(a, _)) => ty.int(a),
        Expr::SignExtend(Int(a, from)) => ty.int(from.signed(a) as u32),
        Expr::Binary(op, Int(a, _), Int(b, _)) => ty.int(evaluate(op, ty, a, b)?),
        Expr::Binary(Op::And | Op::Mul, zero @ Int(0, _), _)
        | Expr::Binary(Op::And | Op::Mul, _, zero @ Int(0, _)) => zero,
        Expr::Binary(Op::Add | Op::Or | Op::Xor, Int(0, _), a)
        | Expr::Binary(Op::Add | Op::Sub | Op::Or | Op::Xor, a, Int(0, _))
        | Expr::Binary(Op::Shl | Op::LShr | Op::AShr, a, Int(0, _))
        | Expr::Binary(Op::Mul, a, Int(1, _))
        | Expr::Offset(a, Int(0, _)) => a,
        Expr::Binary(Op::And, a, Int(mask, _)) if mask == ty.mask() => a,
        Expr::Compare(test, Int(a, of), Int(b, _)) => ty.int(u32::from(match test {
            Test::Equal => a == b,
            Test::Unequal => a != b,
            Test::Less { signed: false } => a < b,
            Test::AtMost { signed: false } => a <= b,
            Test::Less { signed: true } => of.signed(a) < of.signed(b),
            Test::AtMost { signed: true } => of.signed(a) <= of.signed(b),
        })),
        // Nothing is below the least of its type, or above the most.
        Expr::Compare(Test::Less { signed }, a, b)
            if b == least(b, signed) || a == most(a, signed) =>
        {
            ty.int(0)
        }
        Expr::Compare(Test::AtMost { signed }, a, b)
            if a == least(a, signed) || b == most(b, signed) =>
        {
            ty.int(1)
        }
        Expr::Select(Int(0, _), _, a) | Expr::Select(Int(..), a, _) => a,
        Expr::Select(_, a, Operand::Any(_)) | Expr::Select(_, Operand::Any(_), a) => a,
        Expr::Select(_, a, b) if a == b => a,
        Expr::Offset(Address(base, at), Int(by, of)) => {
            Address(base, at.wrapping_add(of.signed(by)))
        }
        _ => return None,
    })
}

fn evaluate(op: Op, ty: Ty, a: u32, b: u32) -> Option<u32> {
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b)?,
        Op::URem => a.checked_rem(b)?,
        Op::SDiv => ty.signed(a).checked_div(ty.signed(b))? as u32,
        Op::SRem => ty.signed(a).checked_rem(ty.signed(b))? as u32,
        Op::Shl => a.wrapping_shl(b),
        Op::LShr => a.wrapping_shr(b),
        Op::AShr => ty.signed(a).wrapping_shr(b) as u32,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
    })
}
