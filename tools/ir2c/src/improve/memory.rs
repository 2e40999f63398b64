//! Makes every access one that a 68000 can do: it faults on a word at an odd address.

use crate::builder::Builder;
use crate::ir::{Base, Callee, Expr, Function, Inst, Op, Operand, Place, Ty};

/// A copy or fill of up to this many moves is no longer than the call that it replaces.
const INLINE_MOVES: u32 = 3;

fn is_even(address: Operand) -> bool {
    matches!(address, Operand::Address(Base::Slot(_), at) if at % 2 == 0)
}

/// Debian's GCC believes that a word may be at an odd address. Given the chance, it would reach
/// bits 8 to 23 of a long in memory that way.
fn may_pick_middle_word(op: Op, by: Operand) -> bool {
    matches!(
        (op, by),
        (Op::LShr | Op::AShr | Op::Shl, Operand::Int(8, Ty::U32))
            | (Op::And, Operand::Int(0x00ff_ff00 | 0xff00_00ff, Ty::U32))
    )
}

pub fn legalise(function: &mut Function) {
    let mut build = Builder {
        insts: vec![],
        var_count: function.var_count,
    };
    for block in &mut function.blocks {
        for inst in std::mem::take(&mut block.insts) {
            let odd = |ty, place: Place| ty != Ty::U8 && !place.even && !is_even(place.address);
            match inst {
                Inst::Load(var, place) if odd(var.ty, place) => {
                    let value = build.load_bytes(Ty::holding(var.ty.bits()), place);
                    build.insts.push(Inst::Let(var, Expr::Convert(value)));
                }
                Inst::Store(value, place) if odd(value.ty(), place) => {
                    build.store_bytes(value, place)
                }
                Inst::Call(_, Callee::Helper(name @ ("ir_copy" | "ir_move" | "ir_fill")), args) => {
                    let even =
                        |at: Operand| args[3] == Ty::U8.int(1) || at.ty() != Ty::Ptr || is_even(at);
                    build.bulk(
                        name,
                        [args[0], args[1], args[2]],
                        even(args[0]) && even(args[1]),
                        args[4] == Ty::U8.int(1),
                    );
                }
                Inst::Let(var, Expr::Binary(op, a, by)) if may_pick_middle_word(op, by) => {
                    let a = build.compute(Ty::U32, Expr::Opaque(a));
                    build.insts.push(Inst::Let(var, Expr::Binary(op, a, by)));
                }
                _ => build.insts.push(inst),
            }
        }
        block.insts = std::mem::take(&mut build.insts);
    }
    function.var_count = build.var_count;
}

impl Builder {
    fn load_bytes(&mut self, ty: Ty, place: Place) -> Operand {
        // A call is a third of the bytes.
        if ty == Ty::U32 && !place.volatile {
            return self.call(&[ty], Callee::Helper("ir_load_long"), vec![place.address])[0];
        }
        if ty == Ty::U16 && !place.volatile {
            let bytes = [0, 1].map(|at| {
                let place = self.past(place, at);
                self.load(Ty::U8, place)
            });
            return self.call(&[ty], Callee::Macro("IR_JOIN_BYTES"), bytes.into())[0];
        }
        (0..ty.bits() / 8).fold(ty.int(0), |value, at| {
            let place = self.past(place, at);
            let byte = self.load(Ty::U8, place);
            let (above, byte) = (self.by(Op::Shl, value, 8), self.convert(byte, ty));
            self.binary(Op::Or, above, byte)
        })
    }

    fn store_bytes(&mut self, value: Operand, place: Place) {
        let mut rest = self.convert(value, Ty::holding(value.ty().bits()));
        if rest.ty() == Ty::U32 && rest.constant().is_none() && !place.volatile {
            self.call(
                &[],
                Callee::Helper("ir_store_long"),
                vec![place.address, rest],
            );
            return;
        }
        for at in (0..value.ty().bits() / 8).rev() {
            let (byte, place) = (self.convert(rest, Ty::U8), self.past(place, at));
            self.store(byte, place);
            rest = self.by(Op::LShr, rest, 8);
        }
    }

    fn bulk(
        &mut self,
        helper: &'static str,
        [to, from, length]: [Operand; 3],
        even: bool,
        volatile: bool,
    ) {
        let moves = |length: u32| {
            if even {
                length / 4 + (length % 4).count_ones()
            } else {
                length
            }
        };
        let simple = helper != "ir_fill" || from.constant().is_some();
        let Some(length) = length
            .constant()
            .filter(|&length| simple && moves(length) <= INLINE_MOVES)
        else {
            self.call(&[], Callee::Helper(helper), vec![to, from, length]);
            return;
        };
        let place = |address| Place {
            address,
            even,
            volatile,
        };
        let (mut at, mut stores) = (0, vec![]);
        while at < length {
            let ty = match length - at {
                4.. if even => Ty::U32,
                2.. if even => Ty::U16,
                _ => Ty::U8,
            };
            let value = match from {
                Operand::Int(byte, Ty::U8) => ty.int(byte * 0x0101_0101),
                _ => {
                    let source = self.past(place(from), at);
                    self.load(ty, source)
                }
            };
            let store = Inst::Store(value, self.past(place(to), at));
            // Where the two may overlap, everything is read before anything is written.
            if helper == "ir_move" {
                &mut stores
            } else {
                &mut self.insts
            }
            .push(store);
            at += ty.bits() / 8;
        }
        self.insts.extend(stores);
    }
}
