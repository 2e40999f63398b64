//! Keeps a function's arguments in registers, though its address is taken somewhere.

use crate::builder::Builder;
use crate::ir::{Base, Block, Callee, Exit, Inst, Operand, Program};

/// Direct calls go to a private copy, and the function whose address is taken just calls that.
pub fn separate(program: &mut Program) {
    let callee = |index| Callee::Pointer(Operand::Address(Base::Function(index), 0));
    for (index, private) in program.private_functions().into_iter().enumerate() {
        let (function, copy) = (&program.functions[index], program.functions.len());
        if private || function.exported || function.blocks.is_empty() {
            continue;
        }
        let blocks = program.functions.iter_mut().flat_map(|f| &mut f.blocks);
        let mut called = false;
        for inst in blocks.flat_map(|block| &mut block.insts) {
            if let Inst::Call(_, to, _) = inst
                && *to == callee(index)
            {
                (*to, called) = (callee(copy), true);
            }
        }
        if called {
            let mut direct = program.functions[index].clone();
            let function = &mut program.functions[index];
            let mut build = Builder {
                insts: vec![],
                var_count: function.var_count,
            };
            let arguments = function.params.iter().copied().map(Operand::Var).collect();
            let results = build.call(&function.results, callee(copy), arguments);
            function.blocks = vec![Block {
                params: vec![],
                insts: build.insts,
                exit: Exit::Return(results),
            }];
            (function.slots, function.var_count) = (vec![], build.var_count);
            direct.name += "__direct";
            program.functions.push(direct);
        }
    }
}
