//! The macros that define, leave and call a function. `prelude.h` says how they are used.

use super::{c_type, join, size_letter};
use crate::SystemCall;
use crate::ir::Ty;
use anyhow::{Result, ensure};

/// The registers that a function of C or of Palm OS may change.
const SCRATCH: [&str; 5] = ["d0", "d1", "d2", "a0", "a1"];

/// The most that GCC 2.95 allows an `asm`.
const MOST_OPERANDS: usize = 10;

pub struct Signature {
    pub name: String,
    pub params: Vec<Ty>,
    pub results: Vec<Ty>,
}

/// A value's register, and the type that it has there.
type Seat = (&'static str, Ty);

/// Seats values in the first of the registers that suit them.
fn seat(types: &[Ty], mut free: Vec<&'static str>) -> Option<Vec<Seat>> {
    let mut seats = vec![];
    for &ty in types {
        let kind = if ty == Ty::Ptr { 'a' } else { 'd' };
        let position = free.iter().position(|name| name.starts_with(kind));
        let name = free.remove(position.or((!free.is_empty()).then_some(0))?);
        // An address register cannot hold a byte.
        seats.push((
            name,
            if name.starts_with('a') {
                ty.max(Ty::U16)
            } else {
                ty
            },
        ));
    }
    Some(seats)
}

fn numbered(stem: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{stem}{index}")).collect()
}

/// Declares `stem0` and so on in their registers, with the values `from0` and so on if given.
fn registers(stem: &str, seats: &[Seat], from: Option<&str>) -> String {
    let declare = |(index, &(register, ty)): (usize, &Seat)| {
        let ty = c_type(ty);
        let value = from.map_or(String::new(), |from| format!(" = ({ty})(u32){from}{index}"));
        format!("register {ty} {stem}{index} __asm__(\"{register}\"){value}; ")
    };
    seats.iter().enumerate().map(declare).collect()
}

fn constraints(mode: &str, stem: &str, seats: &[Seat]) -> String {
    let each = seats.iter().enumerate();
    join(each.map(|(index, seat)| format!("\"{mode}{}\"({stem}{index})", &seat.0[..1])))
}

/// Evaluates `from0` and so on before any register is loaded, since that may take a call.
fn evaluated(from: &str, types: &[Ty]) -> String {
    let each = types.iter().enumerate();
    each.map(|(index, &ty)| format!("{} t{index} = {from}{index}; ", c_type(ty)))
        .collect()
}

fn copied(to: &str, from: &str, types: &[Ty]) -> String {
    let each = types.iter().enumerate();
    each.map(|(index, &ty)| format!("{to}{index} = ({})(u32){from}{index}; ", c_type(ty)))
        .collect()
}

/// For the assembly's comment: each operand from the `first`, with the register that it must be.
fn names(seats: &[Seat], first: usize) -> String {
    let each = seats.iter().zip(first..);
    join(each.map(|(&(register, ty), at)| format!("%{at}=%%{register}.{}", size_letter(ty))))
}

fn pinned(count: usize) -> String {
    (0..count).map(|at| format!("IR_PIN(r{at}) ")).collect()
}

/// A system call's results, and then the other registers that it may change. An input's register cannot
/// be listed as clobbered, so every one is made an output.
fn outputs(results: &[Seat]) -> Vec<Seat> {
    let spoiled = SCRATCH
        .iter()
        .filter(|&&name| results.iter().all(|seat| seat.0 != name));
    results
        .iter()
        .copied()
        .chain(spoiled.map(|&name| (name, Ty::U32)))
        .collect()
}

impl Signature {
    fn call_head(&self) -> String {
        let all = [
            numbered("x", self.results.len()),
            numbered("p", self.params.len()),
        ];
        format!("#define CALL_{}({})", self.name, join(all.concat()))
    }

    /// The C declarator of a function whose results after the first are stored through pointers.
    pub fn declarator(&self, name: &str, params: &[String]) -> String {
        let each = self.params.iter().enumerate().map(|(index, &ty)| {
            format!(
                "{} {}",
                c_type(ty),
                params.get(index).map_or("", |name| name)
            )
        });
        let extra = self.results.iter().enumerate().skip(1);
        let list =
            join(each.chain(extra.map(|(index, &ty)| format!("{} *out{index}", c_type(ty)))));
        let result = self.results.first().map_or("void", |&ty| c_type(ty));
        format!(
            "{result} {name}({})",
            if list.is_empty() { "void" } else { &list }
        )
    }

    pub fn plain_call(callee: &str, results: &[String], args: &[String]) -> String {
        let extra = results.iter().skip(1).map(|result| format!("&{result}"));
        let assign = results
            .first()
            .map_or(String::new(), |result| format!("{result} = "));
        format!(
            "{assign}{callee}({})",
            join(args.iter().cloned().chain(extra))
        )
    }

    /// GCC's own convention, with arguments on the stack.
    pub fn on_stack(&self, storage: &str) -> String {
        let name = &self.name;
        let (params, results) = (
            numbered("p", self.params.len()),
            numbered("x", self.results.len()),
        );
        let declarator = self.declarator(name, &params);
        let extra = (1..results.len()).map(|index| format!("*out{index} = x{index}; "));
        format!(
            "{storage} {declarator};\n\
             #define BEGIN_{name}({}) {storage} {declarator} {{\n\
             #define RETURN_{name}({}) do {{ {}return {}; }} while (0)\n\
             {} {}\n",
            join(&params),
            join(&results),
            extra.collect::<String>(),
            results.first().map_or("", |first| first),
            self.call_head(),
            Self::plain_call(name, &results, &params),
        )
    }

    /// Registers where they suffice, or else the stack.
    pub fn private(&self) -> String {
        self.in_registers()
            .unwrap_or_else(|| self.on_stack("static"))
    }

    /// The comments in the assembly tell later passes over it which registers are read.
    /// GCC is told that a call changes only its results: those passes must make that so.
    fn in_registers(&self) -> Option<String> {
        let name = &self.name;
        // Any more, and GCC may be left none in which to compute the last of them. A3 is
        // taken in a program of several resources.
        let kept = ["d3", "d4", "a2"];
        let params = seat(&self.params, [&SCRATCH[..], &kept].concat())?;
        let results = seat(&self.results, SCRATCH.to_vec())?;
        if params.len() + results.len() > MOST_OPERANDS {
            return None;
        }
        let locals = self
            .params
            .iter()
            .enumerate()
            .map(|(index, &ty)| format!("IR_SPARE {} p{index}; ", c_type(ty)));
        let begin = format!(
            "static IR_KEEP void {name}(void) {{ {}{{ {}__asm__ volatile(\"|enter {}\" : {}); {}}}",
            locals.collect::<String>(),
            registers("r", &params, None),
            names(&params, 0),
            constraints("=", "r", &params),
            copied("p", "r", &self.params),
        );
        let leave = format!(
            "do {{ {}{{ {}{}__asm__ volatile(\"|leave {}\" : : {} : \"memory\"); return; }} }} while (0)",
            evaluated("x", &self.results),
            registers("r", &results, Some("t")),
            pinned(results.len()),
            names(&results, 0),
            constraints("", "r", &results),
        );
        let call = format!(
            "{} do {{ {}{{ {}{}{}__asm__ volatile(\"jbsr {name} |reads {}\" : {} : {} : \"cc\", \"memory\"); {}}} }} while (0)",
            self.call_head(),
            evaluated("p", &self.params),
            registers("r", &params, Some("t")),
            registers("o", &results, None),
            pinned(params.len()),
            names(&params, results.len()),
            constraints("=", "o", &results),
            constraints("", "r", &params),
            copied("x", "o", &self.results),
        );
        Some(format!(
            "#define BEGIN_{name}({}) {begin}\n#define RETURN_{name}({}) {leave}\n{call}\n",
            join(numbered("p", params.len())),
            join(numbered("x", results.len())),
        ))
    }

    /// Palm OS takes its arguments on the stack, last first, a byte in the first half of a word.
    /// It returns a pointer in A0 and anything else in D0.
    pub fn system(&self, call: &SystemCall) -> Result<String> {
        let name = &self.name;
        ensure!(
            self.params.len() <= 10,
            "a system call with more than 10 arguments (`{name}`) is not supported"
        );
        let results = seat(&self.results, SCRATCH.to_vec()).unwrap_or_default();
        let outputs = outputs(&results);
        let (mut code, mut pushed) = (String::new(), 0);
        for (index, &ty) in self.params.iter().enumerate().rev() {
            let size = size_letter(ty);
            code += &format!("move.{size} %{},-(%%sp)\\n\\t", index + outputs.len());
            pushed += ty.bits().max(16) / 8;
        }
        if let Some(selector) = call.selector {
            code += &format!("moveq #{selector},%%d2\\n\\t");
        }
        let selector = call.selector.map_or("", |_| "%%d2.l");
        code += &format!("systrap {:#x} |reads {selector}", call.trap);
        match pushed {
            0 => {}
            1..=8 => code += &format!("\\n\\taddq.l #{pushed},%%sp"),
            _ => code += &format!("\\n\\tlea ({pushed},%%sp),%%sp"),
        }
        // Never memory: the pushes move the stack pointer behind the compiler's back.
        let inputs =
            self.params.iter().enumerate().map(|(index, &ty)| {
                format!("\"{}n\"(t{index})", if ty == Ty::U8 { "d" } else { "r" })
            });
        let detach = (0..self.params.len()).filter(|&index| self.params[index] >= Ty::U32);
        let direct = format!(
            "do {{ {}{}{{ {}__asm__ volatile(\"{code}\" : {} : {} : \"cc\", \"memory\"); {}}} }} while (0)",
            evaluated("p", &self.params),
            detach
                .map(|index| format!("IR_DETACH(t{index}); "))
                .collect::<String>(),
            registers("o", &outputs, None),
            constraints("=", "o", &outputs),
            join(inputs),
            copied("x", "o", &self.results),
        );
        let args = self.params.iter().enumerate().map(|(index, &ty)| match ty {
            Ty::Ptr => format!("(void *)(p{index})"),
            _ => format!("p{index}"),
        });
        let assign = self
            .results
            .first()
            .map_or(String::new(), |&ty| format!("x0 = ({})", c_type(ty)));
        let head = self.call_head();
        Ok(format!(
            "#if IR_SDK && !IR_UNDECLARED_{name}\n{head} {assign}{name}({})\n#else\n{head} {direct}\n#endif\n",
            join(args)
        ))
    }
}
