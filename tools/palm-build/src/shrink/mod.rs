//! Makes GCC's code for translated Rust smaller, and no slower where that matters.
//!
//! GCC computes in 32 bits what C promotes, sees our calls only as opaque assembly, and shares
//! nothing between functions. These passes make up for each.

mod blocks;
mod constants;
mod copies;
mod effect;
mod endings;
mod flags;
mod hoist;
mod inline;
mod jumps;
mod known;
mod line_up;
mod narrow;
mod outline;
mod pairs;
mod registers;
mod scatter;
#[cfg(test)]
mod tests;
mod variants;
mod widen;

use crate::asm::{Unit, arrange};
use anyhow::Result;
use std::collections::HashMap;

/// The names of the passes that make code smaller. Each can be left out.
pub const PASSES: [&str; 20] = [
    "variants",
    "jumps",
    "copies",
    "registers",
    "inline",
    "known",
    "narrow",
    "pairs",
    "hoist",
    "flags",
    "tail-calls",
    "widen",
    "endings",
    "line-up",
    "outline",
    "constants",
    "reorder",
    "rides",
    "run-on",
    "scatter",
];

#[derive(Clone, Debug, Default)]
pub struct Passes {
    pub left_out: Vec<&'static str>,
}

impl Passes {
    fn has(&self, name: &str) -> bool {
        debug_assert!(PASSES.contains(&name));
        !self.left_out.contains(&name)
    }

    fn run(&self, name: &str, unit: &mut Unit, pass: impl FnOnce(&mut Unit)) {
        if self.has(name) {
            pass(unit);
        }
    }

    /// The best of what `compile` gives with no more flags, and with each of the `variants`.
    pub fn choose(
        &self,
        variants: &[&str],
        compile: impl Fn(&str) -> Result<Vec<Unit>>,
    ) -> Result<Vec<Unit>> {
        let simplified = |flags| {
            let mut units = compile(flags)?;
            registers::note_results(&mut units);
            for unit in units.iter_mut().filter(|unit| unit.is_code()) {
                self.run("jumps", unit, jumps::share_panics);
                self.simplify(unit);
            }
            anyhow::Ok(units)
        };
        let mut units = simplified("")?;
        for (number, flags) in (1..).zip(variants).filter(|_| self.has("variants")) {
            variants::take_smaller(&mut units, simplified(flags)?, &format!(".v{number}"));
        }
        Ok(units)
    }

    /// `reserved` has a bit for each register that the whole program sets aside.
    pub fn within_functions(&self, units: &mut Vec<Unit>, reserved: u16) {
        let order = callees_first(units);
        if self.has("registers") {
            registers::reassign(units, &order, reserved);
        } else {
            units.iter_mut().for_each(registers::save_all);
        }
        if self.has("inline") {
            inline::single_calls(units, &order);
        }
        let mut returns = flags::Returns::new();
        for index in callees_first(units) {
            let unit = &mut units[index];
            self.run("jumps", unit, jumps::share_panics);
            for _ in 0..2 {
                self.simplify(unit);
                self.run("pairs", unit, pairs::simplify);
                self.run("endings", unit, endings::share);
            }
            self.run("jumps", unit, jumps::straighten);
            self.run("hoist", unit, hoist::simplify);
            self.run("flags", unit, |unit| flags::simplify(unit, &mut returns));
            // From here on a jump may be a call, which the analyses above know nothing of.
            self.run("tail-calls", unit, jumps::use_tail_calls);
            self.run("jumps", unit, jumps::straighten);
        }
    }

    fn simplify(&self, unit: &mut Unit) {
        self.run("jumps", unit, jumps::straighten);
        for _ in 0..2 {
            self.run("known", unit, known::simplify);
            self.run("narrow", unit, narrow::simplify);
            self.run("copies", unit, copies::simplify);
        }
        self.run("narrow", unit, narrow::simplify);
        self.run("jumps", unit, jumps::straighten);
    }

    /// For a program that is all in one resource.
    pub fn share_constants(&self, units: &mut Vec<Unit>) {
        if self.has("constants") {
            constants::overlap(units);
        }
    }

    /// For the functions of one resource. The names of any new ones begin with `stem`.
    pub fn across_functions(&self, units: &mut Vec<Unit>, stem: &str) {
        if self.has("widen") {
            widen::endings(units);
        }
        if self.has("line-up") {
            line_up::arguments(units);
        }
        if self.has("outline") {
            outline::share_sequences(units, stem);
            // The new subroutines, and the calls to them, may repeat too.
            outline::share_sequences(units, &format!("{stem}.2"));
        }
        for unit in units.iter_mut().filter(|unit| unit.is_code()) {
            self.run("tail-calls", unit, jumps::use_tail_calls);
            self.run("jumps", unit, jumps::straighten);
            self.run("reorder", unit, blocks::reorder);
        }
    }

    /// The assembly of all that is to be in one resource.
    pub fn lay_out(&self, mut units: Vec<Unit>) -> Result<String> {
        if self.has("scatter") {
            scatter::cut(&mut units);
        }
        arrange(units, self.has("rides"), self.has("run-on"))
    }
}

/// The functions, each after those that it calls, as far as recursion allows.
fn callees_first(units: &[Unit]) -> Vec<usize> {
    fn visit<'u>(
        name: &str,
        units: &'u [Unit],
        waiting: &mut HashMap<&'u str, usize>,
        order: &mut Vec<usize>,
    ) {
        if let Some(index) = waiting.remove(name) {
            for callee in units[index].references() {
                visit(callee, units, waiting, order);
            }
            order.push(index);
        }
    }
    let functions = units.iter().enumerate().filter(|(_, unit)| unit.is_code());
    let mut waiting = functions
        .map(|(index, unit)| (&*unit.name, index))
        .collect();
    let mut order = vec![];
    for unit in units {
        visit(&unit.name, units, &mut waiting, &mut order);
    }
    order
}
