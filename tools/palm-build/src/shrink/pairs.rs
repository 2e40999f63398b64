//! Makes one instruction of two that work out an address.

use super::effect::{FLAGS, live_after, whole};
use crate::asm::{Arg, Instruction, Line, Parts, Register, SP, Size, Unit};

pub fn simplify(unit: &mut Unit) {
    let lives = live_after(unit);
    for (line, live) in std::mem::take(&mut unit.lines).into_iter().zip(lives) {
        let pair = unit.lines.last().and_then(Line::op).zip(line.op());
        match pair.and_then(|(first, second)| joined(first, second, live)) {
            Some(one) => {
                unit.lines.pop();
                let idle = sum(&one).is_some_and(|(from, by, to)| (from, by) == (to, 0));
                unit.lines.extend((!idle).then_some(Line::Op(one)));
            }
            None => unit.lines.push(line),
        }
    }
}

/// If all that it does to registers is to set the last to the first plus a number.
pub fn sum(op: &Instruction) -> Option<(Register, i32, Register)> {
    let &[ref source, Arg::Register(to)] = &op.args[..] else {
        return None;
    };
    let is_whole = op.size == Size::Long || to >= 8;
    match (&*op.name, source) {
        ("lea", &Arg::Memory(from, by)) => Some((from, by, to)),
        ("move", &Arg::Register(from)) if op.size == Size::Long => Some((from, 0, to)),
        ("add" | "addq", &Arg::Immediate(by @ -0x7fff..0x8000)) if is_whole => Some((to, by, to)),
        ("sub" | "subq", &Arg::Immediate(by @ -0x7fff..0x8000)) if is_whole => Some((to, -by, to)),
        _ => None,
    }
}

fn joined(first: &Instruction, second: &Instruction, live: Parts) -> Option<Instruction> {
    let (base, by, middle) = sum(first)?;
    let at = |more: i32| Some(Arg::Memory(base, i16::try_from(by + more).ok()?.into()));
    let spent =
        |by_second: Option<Register>| by_second == Some(middle) || live & whole(middle) == 0;
    let one = match (sum(second), &*second.name, &second.args[..]) {
        _ if live & FLAGS != 0 => return None,
        (Some((from, more, to)), ..) if from == middle && spent(Some(to)) => {
            let size = Size::Long;
            match (by + more, Arg::Register(to)) {
                (0, to) => Instruction::new("move", size, [Arg::Register(base), to]),
                (all @ 1..=8, target) if base == to => {
                    Instruction::new("addq", size, [Arg::Immediate(all), target])
                }
                (_, target) if base.min(to) >= 8 => {
                    Instruction::new("lea", Size::None, [at(more)?, target])
                }
                _ => return None,
            }
        }
        (_, "move", &[Arg::Register(from), Arg::PreDecrement(SP)])
            if from == middle && base >= 8 && second.size == Size::Long && spent(None) =>
        {
            Instruction::new("pea", Size::None, [at(0)?])
        }
        _ => return None,
    };
    (one.length() < first.length() + second.length()).then_some(one)
}
