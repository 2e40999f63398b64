//! Where two ways to a place end with the same instructions, lets one join the other sooner.

use crate::asm::{Arg, Instruction, Line, Unit};

pub fn share(unit: &mut Unit) {
    while let Some((jump, other, count)) = longest(&unit.lines) {
        let label = unit.new_label();
        let lines = &mut unit.lines;
        let instead = Line::Op(Instruction::branch("bra", &label));
        lines.splice(jump - count..=jump, [instead]);
        let start = other - count - if other > jump { count } else { 0 };
        lines.insert(start, Line::Label(label));
    }
}

/// A jump, the end of another way to its target, and how many lines before the two are the same.
fn longest(lines: &[Line]) -> Option<(usize, usize, usize)> {
    let mut ways = vec![];
    for (index, line) in lines.iter().enumerate() {
        let to = line.label().or(line.jump());
        ways.extend(to.map(|to| (to, index)));
    }
    ways.sort();
    let movable = |line: &Line| {
        line.op().is_some_and(|op| {
            !op.is_final() && !op.args.iter().any(|arg| matches!(arg, Arg::Table(..)))
        })
    };
    let mut found = vec![];
    for group in ways.chunk_by(|one, other| one.0 == other.0) {
        for &(_, jump) in group.iter().filter(|way| lines[way.1].jump().is_some()) {
            for &(_, other) in group.iter().filter(|way| way.1 != jump) {
                let both = lines[..jump].iter().rev().zip(lines[..other].iter().rev());
                let count = both.take_while(|(a, b)| a == b && movable(a)).count();
                // A way that runs straight in is best, since no jump is added to either.
                let direct = lines[other].label().is_some();
                found.extend((count > 0).then_some((direct, count, jump, other)));
            }
        }
    }
    let (_, count, jump, other) = found.into_iter().max()?;
    Some((jump, other, count))
}
