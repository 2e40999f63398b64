//! Removes what is never used, and jumps that are never taken.

use crate::ir::{Callee, Exit, Function, Inst, Operand};

pub fn function(function: &mut Function) {
    drop_impossible_edges(function);
    drop_unused_values(function);
}

fn drop_impossible_edges(function: &mut Function) {
    let impossible: Vec<bool> = (function.blocks.iter())
        .map(|block| block.insts.is_empty() && matches!(block.exit, Exit::Unreachable))
        .collect();
    for block in &mut function.blocks {
        if let Exit::Switch(_, cases, last) = &mut block.exit {
            cases.retain(|(_, edge)| !impossible[edge.to]);
            if impossible[last.to]
                && let Some((_, edge)) = cases.pop()
            {
                *last = edge;
            }
            cases.retain(|(_, edge)| edge != last);
        }
    }
}

fn drop_unused_values(function: &mut Function) {
    let needed = |inst: &Inst| match inst {
        Inst::Let(..) | Inst::Call(_, Callee::Macro(_), _) => false,
        Inst::Load(_, place) => place.volatile,
        _ => true,
    };
    let mut sources = vec![vec![]; function.var_count];
    let mut wanted = vec![];
    for block in &function.blocks {
        for inst in &block.insts {
            if needed(inst) {
                wanted.extend(inst.operands());
            }
            for result in inst.results() {
                sources[result.id] = inst.operands();
            }
        }
        for edge in block.exit.edges() {
            for (param, &arg) in function.blocks[edge.to].params.iter().zip(&edge.args) {
                sources[param.id].push(arg);
            }
        }
        match &block.exit {
            Exit::Switch(on, ..) => wanted.push(*on),
            exit => wanted.extend(exit.operands()),
        }
    }
    let mut used = vec![false; function.var_count];
    while let Some(operand) = wanted.pop() {
        if let Operand::Var(var) = operand {
            used[var.id] = true;
            wanted.append(&mut sources[var.id]);
        }
    }
    let params: Vec<_> = function
        .blocks
        .iter()
        .map(|block| block.params.clone())
        .collect();
    for block in &mut function.blocks {
        block
            .insts
            .retain(|inst| needed(inst) || inst.results().iter().any(|var| used[var.id]));
        block.params.retain(|param| used[param.id]);
        for edge in block.exit.edges_mut() {
            let mut params = params[edge.to].iter();
            edge.args
                .retain(|_| params.next().is_some_and(|param| used[param.id]));
        }
    }
}
