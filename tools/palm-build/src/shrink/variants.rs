//! Takes each function from whichever of several runs of GCC made it smallest.

use super::{endings, hoist, jumps, pairs};
use crate::asm::{Arg, Line, SP, Unit, is_local};
use std::collections::BTreeSet;

/// Roughly its size once registers have been chosen, which does away with many copies and saves.
fn weight(unit: &Unit) -> i32 {
    let mut unit = unit.clone();
    for pass in [
        pairs::simplify,
        hoist::simplify,
        endings::share,
        jumps::straighten,
    ] {
        pass(&mut unit);
    }
    let each = unit.lines.iter().map(|line| match line.op() {
        Some(op) if op.name == "movem" => 2,
        Some(op) if op.name == "move" => match op.args[..] {
            [Arg::Register(_), Arg::Register(_) | Arg::PreDecrement(SP)] => 1,
            [Arg::PostIncrement(SP), _] => 1,
            _ => line.likely_length(),
        },
        _ => line.likely_length(),
    });
    each.sum()
}

/// Replaces functions with their smaller namesakes among `others`, whose labels gain `suffix`.
pub fn take_smaller(units: &mut [Unit], others: Vec<Unit>, suffix: &str) {
    for mut other in others.into_iter().filter(Unit::is_code) {
        let Some(unit) = units.iter_mut().find(|unit| unit.name == other.name) else {
            continue;
        };
        // What GCC has made up itself has a dot in its name, and may differ from run to run.
        let known: BTreeSet<&str> = unit.references().filter(|to| !to.contains('.')).collect();
        let fits = !other.name.contains('.') && other.references().all(|to| known.contains(to));
        if fits && weight(&other) < weight(unit) {
            for name in other.lines.iter_mut().flat_map(Line::names_mut) {
                if is_local(name) {
                    *name += suffix;
                }
            }
            *unit = other;
        }
    }
}
