//! Lets a function save more registers than it must, or have a larger frame, if it can then share
//! its ending with others.

use super::effect::among;
use super::outline::is_quick;
use crate::asm::{Arg, Instruction, Line, SP, Size, Unit, deepest, depths, is_local, pushes};
use std::collections::BTreeSet;

/// Each costs 16 cycles a call.
const MOST_ADDED: u32 = 3;
/// In bytes, the most that a frame may grow.
const MOST_PADDING: i32 = 64;

/// A function, the registers that it saves, and those that hold its results.
type Saver = (usize, u16, u16);

/// Functions by their places, each as it was before a change.
type Changed = Vec<(usize, Unit)>;

/// A function is left alone if the program would need more stack.
pub fn endings(units: &mut [Unit]) {
    let limit = deepest(units).0;
    for change in [saves, frames] {
        let mut changed = change(units);
        while let (bytes, chain) = deepest(units)
            && bytes > limit
            && changed.iter().any(|(_, unit)| chain.contains(&unit.name))
        {
            for (at, before) in changed.extract_if(.., |(_, unit)| chain.contains(&unit.name)) {
                units[at] = before;
            }
        }
    }
}

fn saves(units: &mut [Unit]) -> Changed {
    let each = units.iter().enumerate();
    let mut left: Vec<Saver> = each.filter_map(|(at, unit)| saver(at, unit)).collect();
    let suits = |&(_, own, results): &Saver, set: u16| {
        own & !set == 0 && (set & !own) & results == 0 && (set & !own).count_ones() <= MOST_ADDED
    };
    let unions = left
        .iter()
        .flat_map(|one| left.iter().map(|other| one.1 | other.1));
    let (sets, mut widened) = (BTreeSet::from_iter(unions), vec![]);
    loop {
        // Functions that save the same can share an ending already.
        let joins = |&set: &u16| {
            let suited = left.iter().filter(|saver| suits(saver, set));
            let kinds = BTreeSet::from_iter(suited.map(|saver| saver.1));
            (kinds.len(), set.count_zeros(), set)
        };
        let Some((2.., _, set)) = sets.iter().map(joins).max() else {
            return widened;
        };
        for (at, own, _) in left.extract_if(.., |saver| suits(saver, set)) {
            widened.push((at, units[at].clone()));
            for arg in units[at]
                .instructions_mut()
                .filter(|op| is_save(op))
                .flat_map(|op| &mut op.args)
            {
                if *arg == Arg::Registers(own) {
                    *arg = Arg::Registers(set);
                }
            }
        }
    }
}

fn frames(units: &mut [Unit]) -> Changed {
    let mut framed = vec![];
    for (at, unit) in units.iter().enumerate() {
        if let Some([make, end]) = frame(unit) {
            let bytes = unit.lines[end].op().map_or(0, pushes);
            let restores = unit.lines[end + 1].op().map(Instruction::to_string);
            framed.push((restores, bytes, at, [make, end]));
        }
    }
    // The largest first, among those that restore the same.
    framed.sort();
    let (mut model, mut changed) = ((None, 0), vec![]);
    for (restores, bytes, at, lines) in framed {
        let more = bytes - model.1;
        if restores != model.0 || more > MOST_PADDING {
            model = (restores, bytes);
            continue;
        }
        changed.push((at, units[at].clone()));
        for (line, by) in lines.into_iter().zip([-more, more]) {
            if let Line::Op(op) = &mut units[at].lines[line]
                && let Arg::Memory(_, old) = &mut op.args[0]
            {
                *old += by;
            }
        }
    }
    changed
}

/// The lines that make and give back its frame, if no more than saved registers lie above that.
fn frame(unit: &Unit) -> Option<[usize; 2]> {
    let op = |line: usize| unit.lines.get(line).and_then(Line::op);
    let adjusts = |line| {
        op(line).is_some_and(|op| op.name == "lea" && (1..0x4000).contains(&pushes(op).abs()))
    };
    let is_copy = |op: &Instruction| {
        op.name == "move" && op.args.iter().all(|arg| matches!(arg, Arg::Register(..SP)))
    };
    let saves = |op: &&Instruction| {
        op.size == Size::Long
            && matches!(
                op.args[..],
                [Arg::Register(_) | Arg::Registers(_), Arg::PreDecrement(SP)]
            )
    };
    let saved = op(0).filter(saves).map_or(0, pushes);
    let make = (usize::from(saved > 0)..).find(|&line| !op(line).is_some_and(is_copy))?;
    let mut exits = (0..unit.lines.len()).filter(|&line| {
        op(line).is_some_and(|op| {
            op.name == "rts" || !op.is_call() && op.target().is_some_and(|to| !is_local(to))
        })
    });
    let exit = exits.next().filter(|_| exits.next().is_none())?;
    let end = exit.checked_sub(1 + usize::from(saved > 0))?;
    let depths = depths(unit);
    let inside = |line: usize| {
        line <= make
            || (end + 1..=exit).contains(&line)
            || depths[line].is_none_or(|depth| depth >= saved)
    };
    let returns = op(exit).is_some_and(|op| op.name == "rts" && op.passes.is_some());
    let plain = returns && op(end + 1).is_some() && depths[end + 1] == Some(saved) && make < end;
    (plain && adjusts(make) && adjusts(end) && (0..depths.len()).all(inside)).then_some([make, end])
}

fn is_save(op: &Instruction) -> bool {
    let steps = |arg: &Arg| matches!(arg, Arg::PreDecrement(SP) | Arg::PostIncrement(SP));
    op.name == "movem" && op.size == Size::Long && op.args.iter().any(steps)
}

/// Only one that is slow anyway; that has no arguments on the stack; and that
/// saves first of all and restores last.
fn saver(at: usize, unit: &Unit) -> Option<Saver> {
    let first = unit.lines.first()?.op().filter(|op| is_save(op))?;
    let Arg::Registers(own) = first.args[0] else {
        return None;
    };
    let mut results = 0;
    for pair in unit.lines.windows(2).skip(1) {
        let [one, next] = [&pair[0], &pair[1]].map(Line::op);
        let restores = one.is_some_and(|op| is_save(op) && op.args.contains(&Arg::Registers(own)));
        match (restores, next.filter(|op| op.name == "rts")) {
            (true, Some(returns)) => results |= returns.passes?,
            (false, None) => {}
            _ => return None,
        }
    }
    (!is_quick(unit)).then(|| (at, own, among(results).map(|register| 1 << register).sum()))
}
