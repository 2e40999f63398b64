//! Writes a program as C.

mod convention;
mod expression;
mod function;
mod statics;

use crate::SystemCall;
use crate::ir::{Base, Callee, Function, Inst, Operand, Program, Ty};
use anyhow::{Result, ensure};
use convention::Signature;
use statics::Statics;
use std::collections::BTreeMap;

fn c_type(ty: Ty) -> &'static str {
    match ty {
        Ty::U8 => "u8",
        Ty::U16 => "u16",
        Ty::U32 => "u32",
        Ty::Ptr => "ptr",
    }
}

fn size_letter(ty: Ty) -> char {
    match ty {
        Ty::U8 => 'b',
        Ty::U16 => 'w',
        Ty::U32 | Ty::Ptr => 'l',
    }
}

fn join(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    items.join(", ")
}

fn signature(function: &Function, name: &str) -> Signature {
    Signature {
        name: name.to_owned(),
        params: function.params.iter().map(|param| param.ty).collect(),
        results: function.results.clone(),
    }
}

/// What the functions of a program need to know about the rest of it.
struct Scope<'p> {
    program: &'p Program,
    statics: Statics,
    /// What each function is called inside the program.
    names: Vec<String>,
}

pub fn program(program: &Program, system_calls: &[SystemCall]) -> Result<String> {
    let statics = Statics::lay_out(program);
    let wrapped = |index: usize| program.functions[index].exported && statics.users[index];
    let names = program.functions.iter().enumerate();
    let names = names.map(|(index, function)| match wrapped(index) {
        true => format!("rust__inside_{}", function.name),
        false => function.name.clone(),
    });
    let scope = Scope {
        program,
        names: names.collect(),
        statics: statics.clone(),
    };
    let mut c = include_str!("prelude.h").to_owned();
    let private = program.private_functions();
    let functions = || program.functions.iter().zip(&scope.names).enumerate();
    let callbacks = callbacks(program);
    for (index, (function, name)) in functions() {
        let signature = signature(function, name);
        let external = function.blocks.is_empty();
        ensure!(
            function.results.len() <= 1 || !(external || function.exported),
            "a result wider than 32 bits is not supported for the C function `{}`",
            function.name
        );
        ensure!(
            !(callbacks.contains(&index) && statics.users[index]),
            "the callback `{}` uses statics, which Palm OS cannot pass to it",
            function.name
        );
        c += "\n";
        if function.exported || callbacks.contains(&index) {
            // Later passes must know where the program is entered, and with how much on the stack.
            let (name, longs) = (&function.name, function.params.len());
            c += &format!("__asm__(\"|entry {name} {longs}\");\n");
        }
        c += &match system_calls
            .iter()
            .find(|call| external && call.name == *name)
        {
            Some(call) => signature.system(call)?,
            None if private[index] => signature.private(),
            None if external || function.exported && !wrapped(index) => {
                signature.on_stack("extern")
            }
            None => signature.on_stack("static IR_SPARE"),
        };
    }
    for helper in helpers(program).values() {
        c += &format!("\n{}", helper.private());
    }
    c += &scope.data();
    for (index, (function, name)) in functions() {
        if !function.blocks.is_empty() {
            c += &function::definition(&scope, function, name);
        }
        if wrapped(index) {
            let (forecast, asked) = (statics.forecast(function), format!("{name}_forecast"));
            c += &signature(&forecast, &asked).private();
            c += &function::definition(&scope, &forecast, &asked);
            c += &statics.wrapper(&signature(function, &function.name), name, &asked);
        }
    }
    Ok(c + include_str!("helpers.c"))
}

/// The functions whose addresses are handed to one that is defined elsewhere.
fn callbacks(program: &Program) -> Vec<usize> {
    let function = |operand: &Operand| match *operand {
        Operand::Address(Base::Function(index), _) => Some(index),
        _ => None,
    };
    let mut found = vec![];
    for inst in program.functions.iter().flat_map(Function::insts) {
        if let Inst::Call(_, Callee::Pointer(callee), args) = inst
            && function(callee).is_some_and(|index| program.functions[index].blocks.is_empty())
        {
            found.extend(args.iter().filter_map(function));
        }
    }
    found
}

fn helpers(program: &Program) -> BTreeMap<&'static str, Signature> {
    let mut helpers = BTreeMap::new();
    for inst in program.functions.iter().flat_map(Function::insts) {
        if let Inst::Call(results, Callee::Helper(name), args) = inst {
            helpers.entry(*name).or_insert_with(|| Signature {
                name: name.to_string(),
                params: args.iter().map(|arg| arg.ty()).collect(),
                results: results.iter().map(|result| result.ty).collect(),
            });
        }
    }
    helpers
}
