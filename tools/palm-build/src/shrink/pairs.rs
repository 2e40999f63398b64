//! Makes one instruction of two, or two that are shorter.

use super::effect::{FLAGS, NZVC, effect, live_after, whole};
use crate::asm::{Arg, Instruction, Line, Parts, Register, SP, Size, Unit, is_local, parts};

pub fn simplify(unit: &mut Unit) {
    let lives = live_after(unit);
    for (line, live) in std::mem::take(&mut unit.lines).into_iter().zip(lives) {
        let pair = unit.lines.last().and_then(Line::op).zip(line.op());
        match pair.and_then(|(first, second)| {
            [joined, moved, indexed, constants]
                .iter()
                .find_map(|rule| rule(first, second, live))
        }) {
            Some(one) => {
                unit.lines.pop();
                let idle = sum(&one).is_some_and(|(from, by, to)| (from, by) == (to, 0));
                unit.lines.extend((!idle).then_some(Line::Op(one)));
            }
            None => match pair.and_then(|(first, second)| shorter(first, second, live)) {
                Some(two) => {
                    unit.lines.pop();
                    unit.lines.extend(two.map(Line::Op));
                }
                None => unit.lines.push(line),
            },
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

/// An address that is worked out for one use becomes that operand.
fn indexed(first: &Instruction, second: &Instruction, live: Parts) -> Option<Instruction> {
    let (base, by, index, size, middle) = match (&*first.name, &first.args[..]) {
        (
            "lea",
            &[
                Arg::Indexed(base, by, index, size),
                Arg::Register(to @ ..SP),
            ],
        ) => (base, by, index, size, to),
        ("add", &[Arg::Register(index @ ..SP), Arg::Register(to @ 8..SP)]) => {
            (to, 0, index, first.size, to)
        }
        _ => return None,
    };
    let mut one = second.clone();
    let place =
        (one.args.iter()).position(|arg| matches!(*arg, Arg::Memory(own, _) if own == middle))?;
    let Arg::Memory(_, more) = std::mem::replace(&mut one.args[place], Arg::Absolute(0)) else {
        return None;
    };
    let rest = effect(&one);
    let steps = |arg: &Arg| matches!(arg, Arg::PostIncrement(_) | Arg::PreDecrement(_));
    let unwanted = (rest.reads | live & !rest.kills) & whole(middle) == 0;
    let plain = !one.is_call() && !one.is_final() && !one.args[..place].iter().any(steps);
    one.args[place] = Arg::Indexed(base, i8::try_from(by + more).ok()?.into(), index, size);
    (unwanted && plain && one.length() < first.length() + second.length()).then_some(one)
}

/// Two constants that are stored side by side at an even address are stored as one.
fn constants(first: &Instruction, second: &Instruction, live: Parts) -> Option<Instruction> {
    let stored = |op: &Instruction| match (&*op.name, &op.args[..]) {
        ("clr", &[Arg::Memory(base, at)]) => Some((base, at, 0)),
        ("move", &[Arg::Immediate(value), Arg::Memory(base, at)]) => {
            Some((base, at, value & op.size.mask() as i32))
        }
        _ => None,
    };
    let mut both = [stored(first)?, stored(second)?];
    both.sort();
    let [(base, at, high), (same, next, low)] = both;
    let (bytes, size) = match first.size {
        Size::Byte if base == SP && at % 2 == 0 => (1, Size::Word),
        Size::Word => (2, Size::Long),
        _ => return None,
    };
    let fits = (same, next, second.size) == (base, at + bytes, first.size) && live & NZVC == 0;
    fits.then(|| match high << (8 * bytes) | low {
        0 => Instruction::new("clr", size, [Arg::Memory(base, at)]),
        value => Instruction::new("move", size, [Arg::Immediate(value), Arg::Memory(base, at)]),
    })
}

/// Two instructions that do as much in fewer bytes.
fn shorter(first: &Instruction, second: &Instruction, live: Parts) -> Option<[Instruction; 2]> {
    let size = first.size;
    match (
        &*first.name,
        &first.args[..],
        &*second.name,
        &second.args[..],
    ) {
        // A small constant is loaded, and the other operand applied to that.
        (
            "move",
            [from, to @ Arg::Register(register @ 0..8)],
            name @ ("add" | "and" | "or" | "eor" | "muls" | "mulu"),
            [Arg::Immediate(value), same],
        ) if same == to && second.size == size => {
            let unused = size.mask().leading_zeros();
            let value = i8::try_from(value << unused >> unused).ok()?;
            let allowed = match from {
                Arg::Register(0..8) => true,
                Arg::Register(_) => name == "add",
                Arg::Immediate(_) | Arg::Offset(_) | Arg::Flags => false,
                _ => name != "eor",
            };
            let source = effect(&Instruction::new("tst", size, [from.clone()])).operands;
            let seen = source | live & !effect(second).kills;
            (allowed && seen & whole(*register) == 0).then(|| {
                [
                    Instruction::new(
                        "moveq",
                        Size::None,
                        [Arg::Immediate(value.into()), to.clone()],
                    ),
                    Instruction::new(name, size, [from.clone(), to.clone()]),
                ]
            })
        }
        // A step to the next element spares the displacement.
        (
            "move",
            [Arg::Memory(base @ ..SP, 0), to @ Arg::Register(0..8)],
            "move",
            [next, other @ Arg::Register(_)],
        ) if *next == Arg::Memory(*base, size.mask().count_ones() as i32 / 8)
            && live & !effect(second).kills & whole(*base) == 0 =>
        {
            Some([
                Instruction::new("move", size, [Arg::PostIncrement(*base), to.clone()]),
                Instruction::new("move", second.size, [Arg::Memory(*base, 0), other.clone()]),
            ])
        }
        // The lowest bit is shifted out, if no more of the byte is wanted.
        (
            "btst",
            [Arg::Immediate(0), to @ Arg::Register(register @ 0..8)],
            name @ ("beq" | "bne"),
            [Arg::Target(target)],
        ) if live & (FLAGS | parts(*register, Size::Byte)) == 0 && is_local(target) => Some([
            Instruction::new("lsr", Size::Byte, [Arg::Immediate(1), to.clone()]),
            Instruction::branch(if name == "beq" { "bcc" } else { "bcs" }, target),
        ]),
        _ => None,
    }
}
