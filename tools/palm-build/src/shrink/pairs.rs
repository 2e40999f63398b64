//! Makes one instruction of two that work out an address, or that move to or from memory.

use super::effect::{FLAGS, NZVC, effect, live_after, whole};
use crate::asm::{Arg, Instruction, Line, Parts, Register, SP, Size, Unit};

pub fn simplify(unit: &mut Unit) {
    let lives = live_after(unit);
    for (line, live) in std::mem::take(&mut unit.lines).into_iter().zip(lives) {
        let pair = unit.lines.last().and_then(Line::op).zip(line.op());
        match pair.and_then(|(first, second)| {
            joined(first, second, live).or_else(|| moved(first, second, live))
        }) {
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

fn moved(first: &Instruction, second: &Instruction, live: Parts) -> Option<Instruction> {
    let size = first.size;
    if first.name != "move" || second.size != size {
        return None;
    }
    match (&first.args[..], &*second.name, &second.args[..]) {
        // Not loads, since `movem` would read a word too many.
        (
            &[Arg::Register(low), Arg::Memory(base, at)],
            "move",
            &[Arg::Register(high @ ..SP), ref next],
        ) if *next == Arg::Memory(base, at + 4) && size == Size::Long && low < high && at != 0 => {
            let args = [Arg::Registers(1 << low | 1 << high), Arg::Memory(base, at)];
            (live & NZVC == 0).then(|| Instruction::new("movem", size, args))
        }
        // A value that only passes through a register.
        (
            [
                from @ (Arg::Memory(..) | Arg::Indexed(..)),
                Arg::Register(middle @ ..SP),
            ],
            name @ ("move" | "add" | "sub" | "cmp" | "and" | "or"),
            [Arg::Register(same), to],
        ) if same == middle && live & whole(*middle) == 0 && *to != Arg::Flags => {
            let one = Instruction::new(name, size, [from.clone(), to.clone()]);
            let rest = Instruction::new("tst", size, [to.clone()]);
            let allowed = name == "move" || matches!(to, Arg::Register(_));
            let sets_flags = !matches!(to, Arg::Register(8..)) || live & NZVC == 0;
            let apart = effect(&rest).operands & whole(*middle) == 0;
            (allowed && sets_flags && apart).then_some(one)
        }
        _ => None,
    }
}
