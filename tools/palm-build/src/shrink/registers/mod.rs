//! Chooses registers afresh, for the whole program at once.
//!
//! GCC works on one function at a time, with one convention for all, so much of its code only moves
//! arguments into place and saves registers that no caller is using. Here each function gets seats
//! of its own for its arguments and results, and saves just what some caller needs.

mod colour;
mod saves;
mod values;

use super::effect::{SCRATCH, among, whole, wholes};
use crate::asm::{Parts, Register, SP, Unit, deepest};
use colour::{COPY, Graph};
use std::collections::HashMap;

/// Each register that GCC used to pass something, and the value that stands for it now.
type Seats = Vec<(Register, usize)>;

/// How a function is called whose convention is ours to choose.
struct Convention {
    function: usize,
    arguments: Seats,
    results: Seats,
}

struct Program {
    graph: Graph,
    conventions: HashMap<String, Convention>,
    /// The registers that are not set aside.
    usable: u16,
}

impl Program {
    /// The first sixteen values are the registers themselves.
    fn fixed(passes: Parts) -> Seats {
        let each = among(passes).map(|register| (register, usize::from(register)));
        each.collect()
    }

    fn seats(&mut self, passes: Parts) -> Seats {
        let seats: Seats = among(passes)
            .map(|register| (register, self.graph.value(register, self.usable)))
            .collect();
        for one in &seats {
            for other in &seats {
                self.graph.clash(one.1, other.1);
            }
        }
        seats
    }
}

/// The registers that hold its results, if only the translator calls it.
fn results(unit: &Unit) -> Option<Parts> {
    let returns = unit.instructions().find(|op| op.name == "rts")?;
    Some(among(returns.passes?).map(whole).sum())
}

/// Notes on each call what GCC was told: that it changes only the registers of its results.
pub fn note_results(units: &mut [Unit]) {
    let each = units.iter().map(|unit| (unit.name.clone(), results(unit)));
    let results: HashMap<_, _> = each.collect();
    for op in units.iter_mut().flat_map(Unit::instructions_mut) {
        if op.name == "bsr" && op.passes.is_some() {
            op.spoils = (op.target().and_then(|to| *results.get(to)?)).unwrap_or(0);
        }
    }
}

/// Makes that true of a function in the plainest way, by saving all that GCC does not.
pub fn save_all(unit: &mut Unit) {
    if let Some(results) = results(unit) {
        saves::add(
            unit,
            among(SCRATCH & !results).map(|one| 1 << one).sum(),
            results,
        );
    }
}

/// `order` has each function after those that it calls. `reserved` registers are never touched.
pub fn reassign(units: &mut [Unit], order: &[usize], reserved: u16) {
    let mut program = Program {
        graph: Graph::default(),
        conventions: HashMap::new(),
        usable: !(reserved | 1 << SP),
    };
    for register in 0..16 {
        program.graph.value(register, 1 << register);
    }
    program.graph.functions = vec![Default::default(); units.len()];

    // Callers first, so that a function has been called by the time that it is met, and a call to
    // one that has been met is recursion. That, like a caller that stays as it is, fixes the seats.
    let mut stripped: Vec<Option<Unit>> = units.iter().map(saves::stripped).collect();
    let (mut met, mut called) = (HashMap::new(), HashMap::new());
    for &index in order.iter().rev() {
        met.insert(&*units[index].name, index);
        for name in units[index].references() {
            met.get(name).inspect(|&&again| stripped[again] = None);
        }
    }
    for &index in order {
        for op in units[index].instructions().filter(|op| op.name == "bsr") {
            let (passes, fixed) = called
                .entry(op.target().map(str::to_owned))
                .or_insert((0, false));
            *passes |= op.passes.unwrap_or(0);
            *fixed |= stripped[index].is_none();
        }
    }
    let mut analysed = vec![];
    for &function in order {
        let Some(unit) = stripped[function].take() else {
            save_all(&mut units[function]);
            continue;
        };
        let (passes, fixed) =
            (called.get(&Some(unit.name.clone())).copied()).unwrap_or((SCRATCH, true));
        let passes = [passes, results(&unit).unwrap_or(0)];
        let [arguments, results] = passes.map(|passes| match fixed {
            true => Program::fixed(passes),
            false => program.seats(passes),
        });
        for register in among(!passes[1]).filter(|_| fixed) {
            program.graph.count(function, register, 0, 1);
        }
        for &(register, value) in &results {
            match fixed {
                true => program.graph.count(function, register, 1, 0),
                false => program.graph.values[value].writer = Some(function),
            }
        }
        let convention = Convention {
            function,
            arguments,
            results,
        };
        program.conventions.insert(unit.name.clone(), convention);
        analysed.push((function, values::find(unit, function, &mut program)));
    }

    // What is saved in the deepest chain of calls adds to the stack that the program needs.
    let (_, chain) = deepest(units);
    for (unit, function) in units.iter().zip(&mut program.graph.functions) {
        function.burden += COPY / 2 * i32::from(chain.contains(&unit.name));
    }
    values::liken(analysed.iter().map(|each| &each.1), &mut program.graph);
    program.graph.colour();
    for (function, values) in analysed {
        let mut unit = values.rewrite(&program);
        let chosen = &program.graph.functions[function];
        saves::add(&mut unit, chosen.saves, wholes(chosen.spoils));
        units[function] = unit;
    }
}
