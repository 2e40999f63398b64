//! Puts a small function that has one caller in place of its call. By now it has its registers, so
//! it is no worse for being there, as it often is if LLVM does the same.

use crate::asm::{Arg, Instruction, Line, Unit, is_local};
use std::collections::HashMap;

/// In bytes. A larger one would make long the branches that pass over it.
const LARGEST: i32 = 200;
/// The most that a caller may grow to, far short of what any branch can reach.
const LARGEST_CALLER: i32 = 8000;

/// `order` has each function after those that it calls.
pub fn single_calls(units: &mut Vec<Unit>, order: &[usize]) {
    let mut uses = HashMap::new();
    for name in units.iter().flat_map(Unit::references) {
        *uses.entry(name.to_owned()).or_insert(0) += 1;
    }
    let mut bodies: HashMap<String, Vec<Line>> = HashMap::new();
    let mut gone = vec![];
    for &index in order {
        let unit = &mut units[index];
        let mut room = LARGEST_CALLER - unit.likely_length();
        for line in std::mem::take(&mut unit.lines) {
            // One that takes arguments on the stack counts on the return address below them.
            let call = line
                .op()
                .filter(|op| op.name == "bsr" && op.passes.is_some() && room > 0);
            let Some(body) = call.and_then(|op| bodies.remove(op.target()?)) else {
                unit.lines.push(line);
                continue;
            };
            room -= LARGEST;
            gone.extend(line.target().map(str::to_owned));
            let back = unit.new_label();
            unit.lines
                .extend(body.into_iter().map(|line| match line.op() {
                    Some(op) if op.name == "rts" => Line::Op(Instruction::branch("bra", &back)),
                    _ => line,
                }));
            unit.lines.push(Line::Label(back));
        }
        let leaves = |op: &Instruction| match op.target() {
            Some(to) => !op.is_call() && !is_local(to),
            None => op.name == "jmp" && !matches!(op.args[0], Arg::Table(..)),
        };
        let is_private = !unit.exported && unit.entry.is_none() && uses.get(&unit.name) == Some(&1);
        if is_private && unit.likely_length() <= LARGEST && !unit.instructions().any(leaves) {
            bodies.insert(unit.name.clone(), unit.lines.clone());
        }
    }
    units.retain(|unit| !gone.contains(&unit.name));
}
