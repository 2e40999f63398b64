//! Uses what each register is known to be a copy of.
//!
//! A value is read from where it first was, so that its copy may go unread, and a move of what is
//! already there is dropped. Every change leaves all registers just as they would have been.

use super::effect::{NZVC, effect, flow, live_after, whole};
use crate::asm::{Arg, Instruction, Line, Register, SP, Size, Unit};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Register(Register),
    Constant(u32),
    /// An address register plus a number.
    Address(Register, i32),
}

/// For each register, what so much of it equals.
type Copies = [Option<(Source, Size)>; 16];

/// The register that an instruction copies to, and what so much of it then equals.
fn copy(op: &Instruction) -> Option<(Register, Source, Size)> {
    let (source, to) = match (&*op.name, &op.args[..]) {
        ("clr", &[Arg::Register(to)]) => (Source::Constant(0), to),
        ("move" | "moveq", &[Arg::Immediate(value), Arg::Register(to)]) => {
            (Source::Constant(value as u32), to)
        }
        ("move", &[Arg::Register(from @ ..SP), Arg::Register(to)]) => (Source::Register(from), to),
        ("lea", &[Arg::Memory(base, by), Arg::Register(to)]) => (Source::Address(base, by), to),
        ("move", &[Arg::Register(SP), Arg::Register(to)]) => (Source::Address(SP, 0), to),
        _ => return None,
    };
    let size = if op.size == Size::None {
        Size::Long
    } else {
        op.size
    };
    (to != SP).then_some((to, source, size))
}

/// All that so much of a source equals, from itself back to the oldest.
fn equals(copies: &Copies, source: Source, size: Size) -> Vec<Source> {
    let cut = |source| match source {
        Source::Constant(value) => Source::Constant(value & size.mask()),
        register => register,
    };
    let older = |source: &Source| match *source {
        Source::Register(register) => copies[usize::from(register)]
            .filter(|copy| copy.1 >= size)
            .map(|copy| cut(copy.0)),
        _ => None,
    };
    std::iter::successors(Some(cut(source)), older)
        .take(16)
        .collect()
}

fn is_there(copies: &Copies, (to, source, size): (Register, Source, Size)) -> bool {
    let oldest = |source| equals(copies, source, size).pop();
    // A word that is moved to an address register fills it.
    (to < 8 || size == Size::Long) && oldest(Source::Register(to)) == oldest(source)
}

fn after(op: &Instruction, before: Copies) -> Copies {
    if copy(op).is_some_and(|copy| is_there(&before, copy)) {
        return before;
    }
    let writes = effect(op).writes;
    let intact = |source: &Source| match *source {
        Source::Register(from) | Source::Address(from, _) => writes & whole(from) == 0,
        Source::Constant(_) => true,
    };
    let lasting = |source, size| {
        Some((
            equals(&before, source, size).into_iter().find(intact)?,
            size,
        ))
    };
    let mut copies = before;
    for (register, copy) in (0..).zip(&mut copies) {
        *copy = match *copy {
            Some((source, size)) if writes & whole(register) == 0 => match intact(&source) {
                true => Some((source, size)),
                false => lasting(source, size),
            },
            _ => None,
        };
    }
    if let Some((to, source, size)) = copy(op) {
        copies[usize::from(to)] = lasting(source, size);
    }
    copies
}

pub fn simplify(unit: &mut Unit) {
    let step = |copies, index: usize, _| {
        unit.lines[index]
            .op()
            .map_or(copies, |op| after(op, copies))
    };
    let join = |a: Copies, b: Copies| {
        std::array::from_fn(|each| {
            let (one, other) = a[each]
                .zip(b[each])
                .filter(|(one, other)| one.0 == other.0)?;
            Some((one.0, one.1.min(other.1)))
        })
    };
    let mut facts = flow(unit, [None; 16], step, join)
        .into_iter()
        .zip(live_after(unit));
    unit.lines.retain_mut(|line| match (line, facts.next()) {
        (Line::Op(op), Some((copies, live))) => {
            let needless = (live & NZVC == 0 || op.name == "lea")
                && copy(op).is_some_and(|copy| is_there(&copies, copy));
            read_oldest(op, &copies);
            !needless
        }
        _ => true,
    });
}

fn read_oldest(op: &mut Instruction, copies: &Copies) {
    let oldest = |register: &mut Register, size, among: std::ops::Range<Register>| {
        for source in equals(copies, Source::Register(*register), size) {
            if let Source::Register(older) = source
                && among.contains(&older)
            {
                *register = older;
            }
        }
    };
    // An address that is stepped in one operand is another by the time of the next.
    let steps = |arg: &Arg| matches!(*arg, Arg::PostIncrement(_) | Arg::PreDecrement(..SP));
    if op.args.iter().any(steps) {
        return;
    }
    for arg in &mut op.args {
        if let Arg::Memory(base, _) | Arg::Indexed(base, ..) = arg {
            oldest(base, Size::Long, 8..SP);
        }
        // With no displacement it is shorter as it is.
        if let Arg::Memory(base, by) = *arg
            && by != 0
            && let Some((Source::Address(older, more), Size::Long)) = copies[usize::from(base)]
            && i16::try_from(by + more).is_ok()
        {
            *arg = Arg::Memory(older, by + more);
        }
        if let Arg::Indexed(_, _, index, size) = arg {
            oldest(index, *size, 0..SP);
        }
    }
    let (size, any) = (op.size, if op.size > Size::Byte { 0..SP } else { 0..8 });
    let holds = |register, value| {
        equals(copies, Source::Register(register), size).contains(&Source::Constant(value))
    };
    match (&*op.name, &mut op.args[..]) {
        ("move", [Arg::Register(from), Arg::PreDecrement(SP)]) if holds(*from, 0) => {
            *op = Instruction::new("clr", size, [Arg::PreDecrement(SP)]);
        }
        ("move", [_, Arg::Flags]) => {}
        ("lea", &mut [Arg::Memory(base, by), Arg::Register(to @ ..SP)]) => {
            let wanted = Some((Source::Address(base, by), Size::Long));
            if let Some(from) = (0..SP).find(|&from| copies[usize::from(from)] == wanted) {
                *op = Instruction::new("move", Size::Long, [from, to].map(Arg::Register));
            }
        }
        ("move", [Arg::Register(from), _])
        | ("add" | "sub" | "cmp", [Arg::Register(from), Arg::Register(_)]) => {
            oldest(from, size, any);
        }
        (
            "add" | "sub" | "and" | "or" | "eor" | "mulu" | "muls",
            [Arg::Register(from @ 0..8), _],
        ) => oldest(from, size, 0..8),
        ("move", [from @ Arg::Immediate(_), _])
        | ("add" | "sub" | "cmp" | "and" | "or", [from @ Arg::Immediate(_), Arg::Register(_)]) => {
            if let Arg::Immediate(value) = *from
                && let Some(register) =
                    (0..8).find(|&register| holds(register, value as u32 & size.mask()))
            {
                *from = Arg::Register(register);
            }
        }
        _ => {}
    }
    if let ("tst" | "cmp", [.., Arg::Register(tested @ 0..8)]) = (&*op.name, &mut op.args[..]) {
        oldest(tested, size, 0..8);
    }
}
