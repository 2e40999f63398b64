//! Drops a test whose answer is in the flags already, most often because a function left it there.

use super::effect::{NZVC, V_AND_C, effect, flow, live_after, whole};
use crate::asm::{Arg, Instruction, Line, Register, Size, Unit};
use std::collections::HashMap;

/// The data register that N and Z describe, and at which size: none if they suit every size.
type Tested = Option<(Register, Size)>;

/// What each function that has been through this pass leaves in the flags.
pub type Returns = HashMap<String, Tested>;

fn after(op: &Instruction, before: Tested, returns: &Returns) -> Tested {
    let telling = [
        "move", "moveq", "clr", "tst", "ext", "and", "or", "eor", "not", "neg", "add", "addq",
        "sub", "subq",
    ];
    match op.args.last() {
        Some(Arg::Target(callee)) if op.name == "bsr" => *returns.get(callee)?,
        Some(&Arg::Register(to @ 0..8)) if telling.contains(&&*op.name) => Some((to, op.size)),
        _ => before.filter(|&(register, _)| effect(op).writes & (NZVC | whole(register)) == 0),
    }
}

fn join(one: Tested, other: Tested) -> Tested {
    let ((register, size), (same, other)) = one.zip(other)?;
    let agree = size == other || size.min(other) == Size::None;
    (register == same && agree).then_some((register, size.max(other)))
}

/// Its callers will count on its flags, so no later pass may change what it returns with.
pub fn simplify(unit: &mut Unit, returns: &mut Returns) {
    let step = |tested, index: usize, _| {
        let op = unit.lines[index].op();
        op.map_or(tested, |op| after(op, tested, returns))
    };
    let mut facts = (flow(unit, None, step, join).into_iter()).zip(live_after(unit));
    let mut exits = vec![];
    unit.lines.retain(|line| {
        let (Some((tested, live)), Line::Op(op)) = (facts.next(), line) else {
            return true;
        };
        if op.name == "rts" || op.name == "jmp" && !matches!(op.args[0], Arg::Table(..)) {
            exits.push(op.passes.and(tested));
        } else if !op.is_call() && op.target().is_some_and(|to| !crate::asm::is_local(to)) {
            exits.push(None);
        }
        let wanted = after(op, None, returns);
        op.name != "tst"
            || wanted.is_none()
            || live & V_AND_C != 0
            || join(tested, wanted) != wanted
    });
    returns.insert(unit.name.clone(), exits.into_iter().reduce(join).flatten());
}
