//! Makes GCC's code for translated Rust smaller, and no slower where that matters.
//!
//! GCC computes in 32 bits what C promotes, sees our calls only as opaque assembly, and shares
//! nothing between functions. These passes make up for each.

mod effect;
mod jumps;
mod known;
mod narrow;
mod outline;
mod pairs;
mod reach;

use crate::asm::Unit;

pub fn program(units: &mut Vec<Unit>) {
    for unit in units.iter_mut().filter(|unit| unit.is_code()) {
        jumps::straighten(unit);
        for _ in 0..2 {
            known::simplify(unit);
            narrow::simplify(unit);
        }
        // From here on a jump may be a call, which the analyses above know nothing of.
        jumps::use_tail_calls(unit);
        jumps::straighten(unit);
        while jumps::merge_tails(unit) {
            jumps::straighten(unit);
        }
    }
    outline::share_sequences(units);
    for unit in units.iter_mut().filter(|unit| unit.is_code()) {
        jumps::use_tail_calls(unit);
        jumps::straighten(unit);
        reach::shorten_branches(unit);
    }
}
