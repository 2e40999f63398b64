//! Values as C expressions.
//!
//! Each has just the C type of its value, and is safe to embed anywhere without parentheses.
//! Arithmetic is done unsigned and cast back, which is right whatever the width of `int`.

use super::c_type;
use super::function::Writer;
use crate::ir::{Base, Expr, Op, Operand, Test, Ty};

fn signed_type(ty: Ty) -> String {
    format!("s{}", ty.bits())
}

impl Writer<'_> {
    pub(super) fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Var(var) => match self.folded[var.id] {
                Some(expr) => self.expression(var.ty, expr),
                None => format!("v{}", var.id),
            },
            Operand::Int(value, Ty::U32) => format!("{value}UL"),
            Operand::Int(value, ty) => format!("({}){value}UL", c_type(ty)),
            Operand::Any(ty) => self.operand(ty.int(0)),
            Operand::Address(base @ Base::Slot(slot), at) => self
                .scope
                .address(base, self.function.slots[slot].start as i32 + at),
            Operand::Address(base, at) => self.scope.address(base, at),
        }
    }

    /// The operand as an integer, even if it is a pointer.
    fn integer(&self, operand: Operand, signed: bool) -> String {
        match (operand.ty(), signed) {
            (ty, true) => format!("({}){}", signed_type(ty), self.operand(operand)),
            (Ty::Ptr, _) => format!("(u32){}", self.operand(operand)),
            _ => self.operand(operand),
        }
    }

    /// Keeps GCC 2.95 from looking into an operand's text, if that is more than a name.
    fn whole(&self, operand: Operand, signed: bool, text: String) -> String {
        match operand {
            Operand::Var(var) if self.folded[var.id].is_some() => {
                let sign = if signed { 's' } else { 'u' };
                format!("IR_WHOLE({sign}{}, {text})", var.ty.bits())
            }
            _ => text,
        }
    }

    pub(super) fn expression(&self, ty: Ty, expr: Expr) -> String {
        let value = match expr {
            Expr::Convert(a) if ty == Ty::Ptr => format!("(u32){}", self.operand(a)),
            Expr::Convert(a) => self.integer(a, false),
            Expr::Opaque(a) => format!("IR_OPAQUE({})", self.operand(a)),
            Expr::SignExtend(a) => self.integer(a, true),
            Expr::Binary(op, a, b) => {
                let (symbol, signed) = match op {
                    Op::Add => ("+", false),
                    Op::Sub => ("-", false),
                    Op::Mul => ("*", false),
                    Op::UDiv | Op::SDiv => ("/", op == Op::SDiv),
                    Op::URem | Op::SRem => ("%", op == Op::SRem),
                    Op::Shl => ("<<", false),
                    Op::LShr | Op::AShr => (">>", op == Op::AShr),
                    Op::And => ("&", false),
                    Op::Or => ("|", false),
                    Op::Xor => ("^", false),
                };
                // Promoted to a signed `int`, these could overflow it.
                let promote = if matches!(op, Op::Mul | Op::Shl) && ty != Ty::U32 {
                    "(unsigned)"
                } else {
                    ""
                };
                let left = match self.integer(a, signed) {
                    text if op == Op::LShr || matches!(symbol, "/" | "%") => {
                        self.whole(a, signed, text)
                    }
                    text => text,
                };
                let right = self.integer(b, signed);
                // Left to itself, GCC often calls for a long division where one instruction will do.
                let is_short = matches!(ty, Ty::U8 | Ty::U16) && b.constant().is_none();
                if is_short && matches!(symbol, "/" | "%") {
                    let code = if signed { "divs" } else { "divu" };
                    let half = if symbol == "/" { 0 } else { 16 };
                    format!("(IR_DIVIDE(\"{code}\", {left}, {right}) >> {half})")
                } else {
                    format!("({promote}{left} {symbol} {right})")
                }
            }
            Expr::Compare(test, a, b) => {
                let (symbol, signed) = match test {
                    Test::Equal => ("==", false),
                    Test::Unequal => ("!=", false),
                    Test::Less { signed } => ("<", signed),
                    Test::AtMost { signed } => ("<=", signed),
                };
                let [a, b] = [a, b].map(|side| match self.integer(side, signed) {
                    text if signed && side.constant().is_none() => {
                        format!("IR_SIGNS({}, {text})", signed_type(side.ty()))
                    }
                    text => self.whole(side, signed, text),
                });
                format!("({a} {symbol} {b})")
            }
            Expr::Select(condition, a, b) => {
                format!(
                    "({} ? {} : {})",
                    self.operand(condition),
                    self.operand(a),
                    self.operand(b)
                )
            }
            Expr::Offset(pointer, bytes) => {
                return format!(
                    "({} + {})",
                    self.operand(pointer),
                    self.integer(bytes, true)
                );
            }
        };
        match expr {
            Expr::Binary(Op::AShr, ..) => {
                format!("IR_SIGNS({0}, ({0}){value})", c_type(ty))
            }
            _ => format!("({}){value}", c_type(ty)),
        }
    }
}
