//! Sets a register before a test, where a branch would only set it and jump on.

use super::effect::{FLAGS, NZVC, effect, live_after, live_before};
use super::jumps::opposite;
use crate::asm::{Instruction, Line, Unit, is_local};

pub fn simplify(unit: &mut Unit) {
    let mut from = 0;
    while let Some(test) = hoist_one(unit, from) {
        from = test + 3;
    }
}

/// Changes the first place that it can from this line on, and says where that was.
fn hoist_one(unit: &mut Unit, from: usize) -> Option<usize> {
    let (live, following, lines) = (live_after(unit), unit.successors(), &mut unit.lines);
    for test in from..lines.len().saturating_sub(1) {
        let (Line::Op(compare), Line::Op(branch)) = (&lines[test], &lines[test + 1]) else {
            continue;
        };
        let (Some(other_way), &[next, taken]) = (opposite(&branch.name), &following[test + 1][..])
        else {
            continue;
        };
        let only_way_in = following
            .iter()
            .flatten()
            .filter(|&&to| to == taken)
            .count()
            == 1;
        for (at, other) in [(next, taken), (taken + 1, next)] {
            let Some([Line::Op(set), Line::Op(jump)]) = lines.get(at..at + 2) else {
                continue;
            };
            let (does, tests) = (effect(set), effect(compare));
            let writes = does.writes & !FLAGS;
            let harmless = !does.visible
                && (does.reads | does.writes) & tests.writes & !FLAGS == 0
                && does.reads & FLAGS == 0
                && writes & (tests.reads | live_before(&lines[other], live[other])) == 0
                && does.writes & !NZVC & FLAGS == 0
                && tests.kills & NZVC == NZVC
                && tests.reads & FLAGS == 0
                && live[at] & NZVC == 0
                && !compare.is_call();
            let Some(beyond) = jump
                .target()
                .filter(|&to| jump.name == "bra" && is_local(to))
            else {
                continue;
            };
            if !harmless || at != next && !only_way_in {
                continue;
            }
            let (set, onward) = (Line::Op(set.clone()), branch.target()?);
            if at == next {
                let swapped = [
                    Instruction::branch(other_way, beyond),
                    Instruction::branch("bra", onward),
                ];
                lines.splice(test + 1..at + 2, swapped.map(Line::Op));
            } else {
                lines[test + 1] = Line::Op(Instruction::branch(&branch.name, beyond));
            }
            lines.insert(test, set);
            return Some(test);
        }
    }
    None
}
