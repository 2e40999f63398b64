//! Orders the instructions before each call so that calls to one function end alike, and `outline`
//! finds more to share.

use super::effect::{FLAGS, among, effect, whole};
use crate::asm::{Arg, Instruction, Line, Parts, Unit, is_local};
use std::collections::HashMap;

pub fn arguments(units: &mut [Unit]) {
    // By callee, each call: its unit, and the lines before it that are still to be ordered.
    let mut calls: HashMap<String, Vec<Call>> = HashMap::new();
    for (number, unit) in units.iter().enumerate() {
        for (end, line) in unit.lines.iter().enumerate() {
            let leaves = |op: &&Instruction| matches!(&*op.name, "bsr" | "bra");
            if let Some(to) = line.op().filter(leaves).and_then(Instruction::target)
                && !is_local(to)
            {
                let before = unit.lines[..end].iter().rev().map_while(Line::op);
                let start = end - before.take_while(|op| is_plain(op)).count();
                calls
                    .entry(to.to_owned())
                    .or_default()
                    .push((number, start, end));
            }
        }
    }
    for group in calls.into_values() {
        end_alike(units, group);
    }
}

type Call = (usize, usize, usize);

/// Puts last the instruction that most of the calls can have there, and so on backwards.
fn end_alike(units: &mut [Unit], mut calls: Vec<Call>) {
    loop {
        let choices: Vec<Vec<(usize, &Instruction)>> = (calls.iter())
            .map(|&(unit, start, end)| could_be_last(&units[unit].lines[start..end]))
            .collect();
        let place = |among: &[(usize, &Instruction)], op: &Instruction| {
            let same = among.iter().find(|other| other.1 == op);
            same.map(|other| other.0)
        };
        let count = |op: &Instruction| choices.iter().filter_map(|each| place(each, op)).count();
        let all = choices.iter().flatten().map(|choice| choice.1);
        let Some(best) = all
            .filter(|op| count(op) > 1)
            .max_by_key(|op| count(op) * op.length() as usize)
        else {
            return;
        };
        let places: Vec<_> = choices.iter().map(|each| place(each, best)).collect();
        let mut alike = vec![];
        for ((unit, start, end), place) in std::mem::take(&mut calls).into_iter().zip(places) {
            match place {
                Some(place) => {
                    units[unit].lines[start + place..end].rotate_left(1);
                    alike.push((unit, start, end - 1));
                }
                None => calls.push((unit, start, end)),
            }
        }
        end_alike(units, alike);
    }
}

/// Those that can pass all that follow them, each with its place.
fn could_be_last(lines: &[Line]) -> Vec<(usize, &Instruction)> {
    let ops: Vec<_> = lines.iter().filter_map(Line::op).collect();
    let passes = |&(place, op): &(usize, &Instruction)| {
        ops[place + 1..]
            .iter()
            .all(|later| !affects(op, later) && !affects(later, op))
    };
    ops.iter().copied().enumerate().filter(passes).collect()
}

/// Whether it goes straight on, and does not care for the flags.
fn is_plain(op: &Instruction) -> bool {
    let branches = op.is_final()
        || op.is_call()
        || op
            .args
            .iter()
            .any(|arg| matches!(arg, Arg::Target(_) | Arg::Table(..)));
    !branches && effect(op).reads & FLAGS == 0
}

/// Whether one may change a register or memory that the other uses.
fn affects(one: &Instruction, other: &Instruction) -> bool {
    let (does, sees) = (effect(one), effect(other));
    let changed: Parts = among(does.writes).map(whole).sum();
    let stores = does.visible && !matches!(one.args.last(), Some(Arg::Register(..15)));
    changed & (sees.reads | sees.writes) != 0 || stores && sees.visible
}
