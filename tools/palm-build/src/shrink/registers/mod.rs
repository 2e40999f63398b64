//! Chooses registers afresh, for the whole program at once.
//!
//! GCC works on one function at a time, with one convention for all, so much of its code only moves
//! arguments into place and saves registers that no caller is using. Here each function gets seats
//! of its own for its arguments and results, and saves just what some caller needs.

mod colour;
mod saves;
mod values;

use super::effect::{SCRATCH, among, wholes};
use crate::asm::{Parts, Register, SP, Unit};
use colour::Graph;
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
            let (passes, fixed) = called.entry(op.target()).or_insert((0, false));
            *passes |= op.passes.unwrap_or(0);
            *fixed |= stripped[index].is_none();
        }
    }
    let mut analysed = vec![];
    for &function in order {
        let Some(unit) = stripped[function].take() else {
            continue;
        };
        let (passes, fixed) = (called.get(&Some(&*unit.name)).copied()).unwrap_or((SCRATCH, true));
        let returns = unit.instructions().find(|op| op.name == "rts");
        let passes = [passes, returns.and_then(|op| op.passes).unwrap_or(0)];
        let [arguments, results] = passes.map(|passes| match fixed {
            true => Program::fixed(passes),
            false => program.seats(passes),
        });
        for register in among(!SCRATCH).filter(|_| fixed) {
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

    program.graph.colour();
    for (function, values) in analysed {
        let mut unit = values.rewrite(&program);
        let function_now = &program.graph.functions[function];
        saves::add(&mut unit, function_now.saves);
        for op in unit.instructions_mut().filter(|op| op.name == "rts") {
            op.spoils = wholes(function_now.spoils);
        }
        units[function] = unit;
    }
}
