//! Suits a program to the 68000.

mod arithmetic;
mod frame;
mod memory;
mod pointers;
pub mod tidy;

use crate::ir::Program;

pub fn program(program: &mut Program) {
    for function in &mut program.functions {
        frame::place_slots(function);
        arithmetic::narrow(function);
        memory::legalise(function);
        tidy::function(function);
    }
    pointers::separate(program);
}
