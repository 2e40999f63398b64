//! A function's body as C statements.

use super::convention::Signature;
use super::{Scope, c_type, join, size_letter};
use crate::ir::{Base, Block, Callee, Edge, Exit, Expr, Function, Inst, Operand, Place, Ty, Var};
use std::collections::HashSet;

pub struct Writer<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub function: &'a Function,
    /// For each variable, the expression to write where it is used, if it needs no name.
    pub folded: Vec<Option<Expr>>,
}

fn name(var: &Var) -> String {
    format!("v{}", var.id)
}

pub(super) fn definition(scope: &Scope, function: &Function, c_name: &str) -> String {
    let writer = Writer {
        scope,
        function,
        folded: foldable(function),
    };
    let mut c = format!(
        "\nBEGIN_{c_name}({}) {{\n",
        join(function.params.iter().map(name))
    );
    if let Some(size) = function.slots.iter().map(|slot| slot.end).max() {
        // GCC rounds it up to longs, and would waste the bottom, which is the cheapest to reach.
        c += &format!("    IR_SPARE u16 frame[{}];\n", size.max(2).div_ceil(4) * 2);
    }
    let params = function.blocks.iter().flat_map(|block| &block.params);
    let mut vars: Vec<&Var> = params
        .chain(function.insts().flat_map(Inst::results))
        .collect();
    vars.retain(|var| writer.folded[var.id].is_none());
    // A call may have results that nothing reads.
    let read: HashSet<Operand> = function.blocks.iter().flat_map(Block::operands).collect();
    let kind = |var: &Var| (var.ty, read.contains(&Operand::Var(*var)));
    vars.sort_by_key(|var| kind(var));
    for group in vars.chunk_by(|a, b| kind(a) == kind(b)) {
        c += &format!(
            "    {}{} {};\n",
            if kind(group[0]).1 { "" } else { "IR_SPARE " },
            c_type(group[0].ty),
            join(group.iter().copied().map(name))
        );
    }
    let edges = function.blocks.iter().flat_map(|block| block.exit.edges());
    let targets: HashSet<usize> = edges.map(|edge| edge.to).collect();
    for (index, block) in function.blocks.iter().enumerate() {
        if targets.contains(&index) {
            c += &format!("b{index}:\n");
        }
        for statement in block.insts.iter().filter_map(|inst| writer.statement(inst)) {
            c += &format!("    {statement};\n");
        }
        c += &format!("    {}\n", writer.exit(&block.exit, c_name));
    }
    c + "} }\n"
}

/// An expression used once, in its own block, is written in place. GCC 2.95 needs that to see a
/// test or an addressing mode whole. It is safe because variables change only between blocks.
fn foldable(function: &Function) -> Vec<Option<Expr>> {
    let mut uses = vec![vec![]; function.var_count];
    for (index, block) in function.blocks.iter().enumerate() {
        for operand in block.operands() {
            if let Operand::Var(var) = operand {
                uses[var.id].push(index);
            }
        }
    }
    let mut folded = vec![None; function.var_count];
    for (index, block) in function.blocks.iter().enumerate() {
        for inst in &block.insts {
            if let Inst::Let(var, expr) = *inst
                && uses[var.id] == [index]
            {
                folded[var.id] = Some(expr);
            }
        }
    }
    // So is a constant offset, however often it is used, since an instruction adds that for nothing.
    for inst in function.insts() {
        if let Inst::Let(var, expr @ Expr::Offset(Operand::Var(base), Operand::Int(..))) = *inst
            && folded[var.id].replace(expr).is_none()
            && !matches!(folded[base.id], Some(Expr::Offset(_, Operand::Int(..))))
        {
            folded[base.id] = None;
        }
    }
    folded
}

impl Writer<'_> {
    fn place(&self, ty: Ty, place: Place) -> String {
        format!("*({} *){}", c_type(ty), self.operand(place.address))
    }

    fn volatile(&self, way: &str, value: Operand, place: Place) -> String {
        let [text, address] = [value, place.address].map(|operand| self.operand(operand));
        format!("{way}(\"{}\", {text}, {address})", size_letter(value.ty()))
    }

    fn statement(&self, inst: &Inst) -> Option<String> {
        Some(match inst {
            Inst::Let(var, _) if self.folded[var.id].is_some() => return None,
            Inst::Lifetime(..) => return None,
            Inst::Let(var, expr) => format!("{} = {}", name(var), self.expression(var.ty, *expr)),
            Inst::Load(var, place) if place.volatile => {
                self.volatile("IR_LOAD", Operand::Var(*var), *place)
            }
            Inst::Store(value, place) if place.volatile => {
                self.volatile("IR_STORE", *value, *place)
            }
            Inst::Load(var, place) => format!("{} = {}", name(var), self.place(var.ty, *place)),
            Inst::Store(value, place) => format!(
                "{} = {}",
                self.place(value.ty(), *place),
                self.operand(*value)
            ),
            Inst::Call(results, callee, args) => self.call(results, *callee, args),
        })
    }

    fn call(&self, results: &[Var], callee: Callee, args: &[Operand]) -> String {
        let outputs: Vec<String> = results.iter().map(name).collect();
        let inputs: Vec<String> = args.iter().map(|&arg| self.operand(arg)).collect();
        let callee = match callee {
            Callee::Macro(name) => return format!("{name}({})", join([outputs, inputs].concat())),
            Callee::Helper(name) => name,
            Callee::Pointer(Operand::Address(Base::Function(index), 0)) => &self.scope.names[index],
            Callee::Pointer(pointer) => {
                let signature = Signature {
                    name: String::new(),
                    params: args.iter().map(|arg| arg.ty()).collect(),
                    results: results.iter().map(|result| result.ty).collect(),
                };
                let callee = format!(
                    "(({}){})",
                    signature.declarator("(*)", &[]),
                    self.operand(pointer)
                );
                return Signature::plain_call(&callee, &outputs, &inputs);
            }
        };
        format!("CALL_{callee}({})", join([outputs, inputs].concat()))
    }

    /// Every argument is computed before any parameter changes, since one may be another's source.
    fn jump(&self, edge: &Edge) -> String {
        let (mut read, mut write) = (String::new(), String::new());
        for (param, &arg) in self.function.blocks[edge.to].params.iter().zip(&edge.args) {
            match arg {
                Operand::Any(_) => write += &format!("IR_ANY({}); ", name(param)),
                _ if arg == Operand::Var(*param) => {}
                _ => {
                    read += &format!(
                        "{} n{} = {}; ",
                        c_type(param.ty),
                        param.id,
                        self.operand(arg)
                    );
                    write += &format!("v{0} = n{0}; ", param.id);
                }
            }
        }
        match write.is_empty() {
            true => format!("goto b{};", edge.to),
            false => format!("{{ {read}{write}goto b{}; }}", edge.to),
        }
    }

    fn exit(&self, exit: &Exit, c_name: &str) -> String {
        let (on, cases, last) = match exit {
            Exit::Switch(on, cases, last) => (*on, cases, self.jump(last)),
            Exit::Return(values) => {
                return format!(
                    "RETURN_{c_name}({});",
                    join(values.iter().map(|&value| self.operand(value)))
                );
            }
            Exit::Panic => return "IR_PANIC;".to_owned(),
            Exit::Unreachable => return "IR_UNREACHABLE;".to_owned(),
        };
        match &cases[..] {
            [] => last,
            [(0, edge)] => format!("if ({}) {last}\n    {}", self.operand(on), self.jump(edge)),
            _ => {
                let mut c = format!("switch ({}) {{\n", self.operand(on));
                for (index, (value, edge)) in cases.iter().enumerate() {
                    let shared = cases.get(index + 1).is_some_and(|next| next.1 == *edge);
                    c += &format!(
                        "    case {value}U: {}\n",
                        if shared {
                            String::new()
                        } else {
                            self.jump(edge)
                        }
                    );
                }
                c + &format!("    default: {last}\n    }}")
            }
        }
    }
}
