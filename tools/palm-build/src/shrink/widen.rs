//! Saves a few more registers than a function must, if it can then share its ending with others.

use super::effect::among;
use crate::asm::{Arg, Instruction, Line, SP, Size, Unit, deepest};
use std::collections::BTreeSet;

/// Each costs 16 cycles a call.
const MOST_ADDED: u32 = 3;

/// A function, the registers that it saves, and those that hold its results.
type Saver = (usize, u16, u16);

pub fn saves(units: &mut [Unit]) {
    let each = units.iter().enumerate();
    let mut left: Vec<Saver> = each.filter_map(|(at, unit)| saver(at, unit)).collect();
    let suits = |&(_, own, results): &Saver, set: u16| {
        own & !set == 0 && (set & !own) & results == 0 && (set & !own).count_ones() <= MOST_ADDED
    };
    let unions = left
        .iter()
        .flat_map(|one| left.iter().map(|other| one.1 | other.1));
    let (sets, limit, mut widened) = (BTreeSet::from_iter(unions), deepest(units).0, vec![]);
    loop {
        // Functions that save the same can share an ending already.
        let joins = |&set: &u16| {
            let suited = left.iter().filter(|saver| suits(saver, set));
            let kinds = BTreeSet::from_iter(suited.map(|saver| saver.1));
            (kinds.len(), set.count_zeros(), set)
        };
        let Some((2.., _, set)) = sets.iter().map(joins).max() else {
            break;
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
    // The stack must be no deeper for it.
    while let (bytes, chain) = deepest(units)
        && bytes > limit
    {
        for (at, before) in widened.extract_if(.., |(_, unit)| chain.contains(&unit.name)) {
            units[at] = before;
        }
    }
}

fn is_save(op: &Instruction) -> bool {
    let steps = |arg: &Arg| matches!(arg, Arg::PreDecrement(SP) | Arg::PostIncrement(SP));
    op.name == "movem" && op.size == Size::Long && op.args.iter().any(steps)
}

/// Only one that calls others, and so is slow anyway; that has no arguments on the stack; and that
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
    let calls = unit.instructions().any(|op| op.is_call() && !op.is_panic());
    calls.then(|| (at, own, among(results).map(|register| 1 << register).sum()))
}
