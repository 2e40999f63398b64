//! Multiplies and divides in 16 bits where the numbers are known to fit.
//!
//! LLVM widens freely, but a 68000 has instructions only for words, and longs take a subroutine.

use crate::builder::Builder;
use crate::ir::{Callee, Expr, Function, Inst, Op, Operand, Ty};

const WORD: u32 = 0xffff;

/// The most that an expression can be, given that of each operand.
fn bound(expr: Expr, most: impl Fn(Operand) -> u32) -> Option<u32> {
    match expr {
        Expr::Convert(a) | Expr::Opaque(a) | Expr::Binary(Op::UDiv, a, _) => Some(most(a)),
        Expr::Binary(Op::LShr, a, count) => most(a).checked_shr(count.constant().unwrap_or(0)),
        Expr::Binary(Op::Shl, a, count) => {
            most(a).checked_mul(1_u32.checked_shl(count.constant()?)?)
        }
        Expr::Binary(Op::And | Op::URem, a, b) => Some(most(a).min(most(b))),
        Expr::Binary(Op::Add | Op::Or | Op::Xor, a, b) => most(a).checked_add(most(b)),
        Expr::Binary(Op::Mul, a, b) => most(a).checked_mul(most(b)),
        Expr::Select(_, a, b) => Some(most(a).max(most(b))),
        Expr::Compare(..) => Some(1),
        _ => None,
    }
}

pub fn narrow(function: &mut Function) {
    let mut bounds = vec![u32::MAX; function.var_count];
    let mut build = Builder {
        insts: vec![],
        var_count: function.var_count,
    };
    for block in &mut function.blocks {
        for mut inst in std::mem::take(&mut block.insts) {
            if let Inst::Let(var, expr) = inst {
                let most = |operand: Operand| match operand {
                    Operand::Var(var) => bounds[var.id].min(var.ty.mask()),
                    _ => operand.constant().unwrap_or(operand.ty().mask()),
                };
                if let (Ty::U32, Expr::Binary(op @ (Op::Mul | Op::UDiv | Op::URem), a, b)) = (var.ty, expr)
                    && most(a).max(most(b)) <= WORD
                    // GCC does a constant with few ones by shifts, which is faster still.
                    && (op != Op::Mul || b.constant().is_none_or(|by| by.count_ones() > 2))
                {
                    let [a, b] = [a, b].map(|operand| build.convert(operand, Ty::U16));
                    let result = match op {
                        Op::Mul => {
                            build.call(&[Ty::U32], Callee::Macro("IR_MULTIPLY_WORDS"), vec![a, b])
                                [0]
                        }
                        _ => build.binary(op, a, b),
                    };
                    inst = Inst::Let(var, Expr::Convert(result));
                }
                bounds[var.id] = bound(expr, most).unwrap_or(u32::MAX);
            }
            build.insts.push(inst);
        }
        block.insts = std::mem::take(&mut build.insts);
    }
    function.var_count = build.var_count;
}
