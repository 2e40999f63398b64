//! Fewer jumps.

use crate::asm::{Arg, Instruction, Line, Unit};
use std::collections::{HashMap, HashSet};

const OPPOSITES: [[&str; 2]; 7] = [
    ["beq", "bne"],
    ["bhi", "bls"],
    ["bcc", "bcs"],
    ["bge", "blt"],
    ["bgt", "ble"],
    ["bpl", "bmi"],
    ["bvc", "bvs"],
];

pub fn opposite(name: &str) -> Option<&'static str> {
    let pair = OPPOSITES.iter().find(|pair| pair.contains(&name))?;
    pair.iter().copied().find(|other| *other != name)
}

/// Whether the label is among those that the lines begin with.
fn begins_at(lines: &[Line], label: &str) -> bool {
    lines
        .iter()
        .map_while(Line::label)
        .any(|name| name == label)
}

pub fn straighten(unit: &mut Unit) {
    // First, since a jump that has become a return could not be joined to the branch over it.
    drop_needless_jumps(&mut unit.lines);
    loop {
        thread(unit);
        drop_unreachable(unit);
        if !(drop_needless_jumps(&mut unit.lines) | bring_in_targets(unit)) {
            return;
        }
    }
}

/// Sends each branch straight to where it would end up, by the last of that place's labels.
fn thread(unit: &mut Unit) {
    let mut arrivals: HashMap<String, (String, Option<Instruction>)> = HashMap::new();
    for (index, line) in unit.lines.iter().enumerate() {
        if let Line::Label(label) = line {
            let labels: Vec<&str> = unit.lines[index..].iter().map_while(Line::label).collect();
            let first = unit.lines.get(index + labels.len()).and_then(Line::op);
            arrivals.insert(
                label.clone(),
                (labels[labels.len() - 1].to_owned(), first.cloned()),
            );
        }
    }
    for line in &mut unit.lines {
        // The limit is for a loop of nothing but jumps.
        for _ in 0..4 {
            let (is_jump, target) = match line {
                Line::Op(Instruction { name, args, .. }) if name != "bsr" => match &mut args[..] {
                    [Arg::Target(target)] => (name == "bra", target),
                    _ => break,
                },
                _ => break,
            };
            let Some((label, first)) = arrivals.get(target) else {
                break;
            };
            match first.as_ref().map(|first| (&*first.name, first)) {
                Some(("rts", first)) if is_jump => *line = Line::Op(first.clone()),
                Some(("bra", first)) => *target = first.target().unwrap_or(label).to_owned(),
                _ => *target = label.clone(),
            }
        }
    }
}

fn drop_unreachable(unit: &mut Unit) {
    let following = unit.successors();
    let (mut reached, mut waiting) = (vec![false; unit.lines.len()], vec![0]);
    while let Some(index) = waiting.pop() {
        if reached
            .get_mut(index)
            .is_some_and(|reached| !std::mem::replace(reached, true))
        {
            waiting.extend(&following[index]);
        }
    }
    let mut reached = reached.into_iter();
    unit.lines.retain(|_| reached.next() == Some(true));
    let mut named = HashSet::new();
    for line in &unit.lines {
        match line {
            Line::Op(op) => named.extend(op.symbol().map(str::to_owned)),
            Line::Case(to, from) => named.extend([to.clone(), from.clone()]),
            _ => {}
        }
    }
    unit.lines
        .retain(|line| line.label().is_none_or(|label| named.contains(label)));
}

/// Drops a jump to the next line, and turns a branch over a jump into the opposite branch.
fn drop_needless_jumps(lines: &mut Vec<Line>) -> bool {
    let before = lines.len();
    for index in (0..lines.len()).rev() {
        let Some((op, target)) = lines[index].op().and_then(|op| Some((op, op.target()?))) else {
            continue;
        };
        if op.name != "bsr" && begins_at(&lines[index + 1..], target) {
            lines.remove(index);
        } else if let Some(name) = opposite(&op.name)
            && let Some(beyond) = lines.get(index + 1).and_then(Line::jump)
            && begins_at(&lines[index + 2..], target)
        {
            lines[index] = Line::Op(Instruction::branch(name, beyond));
            lines.remove(index + 1);
        }
    }
    lines.len() < before
}

/// The stretches that are entered and left only by jumps, in order.
fn stretches(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut stretches: Vec<Vec<Line>> = vec![];
    let mut ended = true;
    for line in lines {
        if ended && !matches!(line, Line::Case(..)) {
            stretches.push(vec![]);
        }
        ended = match &line {
            Line::Op(op) => op.is_final() && !matches!(op.args[..], [Arg::Table(..)]),
            other => matches!(other, Line::Case(..)),
        };
        stretches
            .last_mut()
            .into_iter()
            .for_each(|stretch| stretch.push(line.clone()));
    }
    stretches
}

/// Moves a stretch that nothing falls into, to just after a jump to it.
fn bring_in_targets(unit: &mut Unit) -> bool {
    let mut stretches = stretches(std::mem::take(&mut unit.lines));
    let mut moved = false;
    for index in 0..stretches.len() {
        while let Some(target) = stretches[index].last().and_then(Line::jump)
            && let Some(other) = (1..stretches.len()).find(|&other| other != index && begins_at(&stretches[other], target))
            // A function that never returns may simply stop.
            && stretches[other].last().is_some_and(|last| last.op().is_none_or(Instruction::is_final) && last.label().is_none())
        {
            let brought = std::mem::take(&mut stretches[other]);
            stretches[index].pop();
            stretches[index].extend(brought);
            moved = true;
        }
    }
    unit.lines = stretches.concat();
    moved
}

/// The alert tells only which function panicked, so each needs only one call for it.
pub fn share_panics(unit: &mut Unit) {
    let panics = |line: &Line| line.op().is_some_and(Instruction::is_panic);
    if let Some(first) = unit.lines.iter().position(panics) {
        let label = unit.new_label();
        for line in unit.lines[first + 1..]
            .iter_mut()
            .filter(|line| panics(line))
        {
            *line = Line::Op(Instruction::branch("bra", &label));
        }
        unit.lines.insert(first, Line::Label(label));
    }
}

/// A call just before a return becomes a jump, if its arguments are all in registers.
pub fn use_tail_calls(unit: &mut Unit) {
    for index in 0..unit.lines.len() {
        let next = unit.lines[index + 1..].iter().find_map(Line::op);
        if next.is_some_and(|next| next.name == "rts")
            && let Line::Op(op) = &mut unit.lines[index]
            && op.name == "bsr"
            && op.passes.is_some()
        {
            op.name = "bra".to_owned();
        }
    }
}
