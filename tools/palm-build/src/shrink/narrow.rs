//! Stops computing what is never read.
//!
//! The walk is backwards, so that narrowing one instruction at once lets the one before it be
//! narrowed. No change makes anything live that was not, so liveness found beforehand stays safe.

use super::effect::{FLAGS, NZVC, Z, effect, live_after, live_before, whole};
use crate::asm::{Arg, Instruction, Line, Parts, Size, Unit, parts};

pub fn simplify(unit: &mut Unit) {
    let live = live_after(unit);
    // Last line first, each with what is live after it.
    let mut done: Vec<(Line, Parts)> = vec![];
    for (line, mut live) in std::mem::take(&mut unit.lines).into_iter().zip(live).rev() {
        let Line::Op(op) = line else {
            done.push((line, live));
            continue;
        };
        let straight =
            !op.is_final() && (op.is_call() || op.args.last().and_then(Arg::target).is_none());
        if straight && let Some((next, after)) = done.last() {
            live = live_before(next, *after);
            if is_swapped_away(&op, next, *after) {
                continue;
            }
        }
        let op = single(op, live);
        if !is_idle(&op, live) {
            done.push((Line::Op(op), live));
        }
    }
    unit.lines = done.into_iter().rev().map(|(line, _)| line).collect();
}

/// Whether it clears a word that the next line swaps into the half that is never read.
fn is_swapped_away(op: &Instruction, next: &Line, after: Parts) -> bool {
    let [Arg::Register(register)] = op.args[..] else {
        return false;
    };
    let unread = whole(register) & !parts(register, Size::Word) | NZVC;
    let swaps = |next: &Instruction| next.name == "swap" && next.args == op.args;
    (&*op.name, op.size) == ("clr", Size::Word)
        && next.op().is_some_and(swaps)
        && after & unread == 0
}

fn is_idle(op: &Instruction, live: Parts) -> bool {
    let effect = effect(op);
    let to_itself = match (&*op.name, &op.args[..]) {
        ("move", [Arg::Register(from), Arg::Register(to)]) => {
            from == to && (*to < 8 || op.size == Size::Long)
        }
        _ => false,
    };
    !effect.visible && effect.writes & live & if to_itself { FLAGS } else { !0 } == 0
}

/// The best form of one instruction.
fn single(op: Instruction, live: Parts) -> Instruction {
    let spare = (0..3).find(|&register| live & whole(register) == 0);
    let flags_matter = effect(&op).writes & live & FLAGS != 0;
    match (&*op.name, op.size, &op.args[..], spare) {
        ("cmp", size, [Arg::Immediate(0), address @ Arg::Register(8..)], Some(spare))
            if size != Size::Byte =>
        {
            Instruction::new("move", Size::Long, [address.clone(), Arg::Register(spare)])
        }
        (
            "cmp",
            size,
            [
                by @ Arg::Immediate(1..=8),
                spent @ Arg::Register(register @ 0..8),
            ],
            _,
        ) if live & (parts(*register, size) | FLAGS & !NZVC) == 0 => {
            Instruction::new("subq", size, [by.clone(), spent.clone()])
        }
        ("cmp", size, &[Arg::Immediate(by @ -8..0), Arg::Register(register @ 0..8)], _)
            if live & (parts(register, size) | FLAGS & !Z) == 0 =>
        {
            Instruction::new("addq", size, [Arg::Immediate(-by), Arg::Register(register)])
        }
        ("clr", Size::Long, [to @ Arg::Register(0..8)], _) => {
            Instruction::new("moveq", Size::None, [Arg::Immediate(0), to.clone()])
        }
        (
            "move",
            size,
            [
                Arg::Immediate(0),
                to @ (Arg::Memory(..) | Arg::PreDecrement(_)),
            ],
            _,
        ) => Instruction::new("clr", size, [to.clone()]),
        (
            "move",
            Size::Long,
            &[
                Arg::Immediate(value @ -0x8000..0x8000),
                Arg::PreDecrement(15),
            ],
            _,
        ) if !flags_matter => Instruction::new("pea", Size::None, [Arg::Absolute(value)]),
        (_, _, [.., Arg::Register(target @ 0..8)], _) if !flags_matter => {
            let target = *target;
            let covers = |&size: &Size| live & whole(target) & !parts(target, size) == 0;
            let wanted = [Size::Byte, Size::Word].into_iter().find(covers);
            narrowed(op, wanted.unwrap_or(Size::Long))
        }
        _ => op,
    }
}

/// An operation on a data register, of which only the low `wanted` is read.
fn narrowed(mut op: Instruction, wanted: Size) -> Instruction {
    let target = op.args[op.args.len() - 1].clone();
    // Only in these do the low bits of the result depend on no higher ones.
    let upward = [
        "move", "add", "addq", "sub", "subq", "and", "or", "eor", "not", "neg", "lsl", "asl",
    ];
    let size = match op.args[0] {
        _ if !upward.contains(&&*op.name) => return op,
        Arg::Register(8..) => wanted.max(Size::Word),
        Arg::Register(_) | Arg::Immediate(_) => wanted,
        _ => return op,
    };
    op.size = op.size.min(size);
    if let Arg::Immediate(value) = &mut op.args[0] {
        let unused = op.size.mask().leading_zeros();
        *value = *value << unused >> unused;
        match (&*op.name, *value) {
            ("move", -128..128) if op.size >= wanted => {
                return Instruction::new("moveq", Size::None, op.args);
            }
            ("add", 1..=8) => op.name = "addq".into(),
            ("add", by @ -8..0) => {
                return Instruction::new("subq", op.size, [Arg::Immediate(-by), target]);
            }
            // Nothing is left of these but flags that no one reads.
            ("and", -1) | ("or" | "eor" | "add" | "sub", 0) => {
                return Instruction::new("tst", op.size, [target]);
            }
            ("eor", -1) => return Instruction::new("not", op.size, [target]),
            _ => {}
        }
    }
    op
}
