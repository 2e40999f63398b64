//! Puts a function that ends by jumping to another just before it, so that it needs no jump.

use crate::asm::{Line, Unit};

/// The two become one unit, in which the second's name is a label. So nothing but the layout can
/// come after this.
pub fn join(units: &mut Vec<Unit>) {
    let following = |units: &[Unit], index: usize| {
        let jump = units[index]
            .lines
            .last()?
            .op()
            .filter(|op| op.name == "bra")?;
        let next = units
            .iter()
            .position(|unit| Some(&*unit.name) == jump.target());
        // The first must stay first.
        next.filter(|&next| next != index && next > 0)
    };
    for index in (0..units.len()).rev() {
        while let Some(next) = following(units, index) {
            let Unit { name, lines, .. } = std::mem::take(&mut units[next]);
            units[index].lines.pop();
            units[index].lines.push(Line::Label(name));
            units[index].lines.extend(lines);
        }
    }
    units.retain(|unit| !unit.name.is_empty());
}
