//! Cuts functions apart wherever nothing runs on, so that the layout can put a small one, or a part
//! of one, among its callers.

use crate::asm::{Line, PART, Unit};

/// The parts still use each other's labels, so nothing but the layout can come after this.
pub fn cut(units: &mut Vec<Unit>) {
    for mut unit in std::mem::take(units) {
        let (lines, owner) = (std::mem::take(&mut unit.lines), unit.name.clone());
        let ends = |line: &Line| match line {
            Line::Op(op) => op.is_final(),
            other => matches!(other, Line::Case(..)),
        };
        let begins_code = |at: usize| {
            let mut rest = lines[at..].iter().skip_while(|line| line.label().is_some());
            rest.next().and_then(Line::op).is_some()
        };
        let each = (0..lines.len()).map(|at| at > 0 && ends(&lines[at - 1]) && begins_code(at));
        let mut cuts: Vec<bool> = each.collect();
        // A table stays with what reads it, since no stepping stone could join the two.
        for (at, line) in lines.iter().enumerate() {
            if let Some(symbol) = line
                .op()
                .and_then(|op| op.symbol().filter(|_| op.target().is_none()))
                && let Some(to) = lines.iter().position(|line| line.label() == Some(symbol))
            {
                cuts[at.min(to) + 1..=at.max(to)].fill(false);
            }
        }
        for (at, (line, cut)) in lines.into_iter().zip(cuts).enumerate() {
            if cut {
                let part = Unit::code(format!("{owner}{PART}{at}"), vec![]);
                units.push(std::mem::replace(&mut unit, part));
            }
            unit.lines.push(line);
        }
        units.push(unit);
    }
}
