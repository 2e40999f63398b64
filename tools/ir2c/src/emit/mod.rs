//! Writes a program as C.

mod convention;
mod expression;
mod function;
mod statics;

use crate::SystemCall;
use crate::ir::{Callee, Function, Inst, Program, Ty};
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
    let wrapped = |function: &Function| function.exported && !statics.is_empty();
    let names = program
        .functions
        .iter()
        .map(|function| match wrapped(function) {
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
    for ((function, name), private) in program.functions.iter().zip(&scope.names).zip(private) {
        let signature = signature(function, name);
        let external = function.blocks.is_empty();
        ensure!(
            function.results.len() <= 1 || !(external || function.exported),
            "a result wider than 32 bits is not supported for the C function `{}`",
            function.name
        );
        c += "\n";
        c += &match system_calls
            .iter()
            .find(|call| external && call.name == *name)
        {
            Some(call) => signature.system(call)?,
            None if private => signature.private(),
            None if external || function.exported && !wrapped(function) => {
                signature.on_stack("extern")
            }
            None => signature.on_stack("static"),
        };
    }
    for helper in helpers(program).values() {
        c += &format!("\n{}", helper.private());
    }
    c += &scope.data();
    for (function, name) in program.functions.iter().zip(&scope.names) {
        if !function.blocks.is_empty() {
            c += &function::definition(&scope, function, name);
        }
        if wrapped(function) {
            c += &scope
                .statics
                .wrapper(&signature(function, &function.name), name);
        }
    }
    Ok(c + include_str!("helpers.c"))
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
