//! Reads a function's blocks, and the jumps between them.

use super::number::Number;
use super::{Reader, numbers};
use crate::builder::Builder;
use crate::ir::{Block, Edge, Exit, Function, Operand, Test, Ty, Var};
use crate::llvm::{Kind, Shape, Type, Value};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};

pub struct Body<'r, 'm> {
    pub(super) reader: &'r mut Reader<'m>,
    pub build: Builder,
    pub function: Function,
    values: HashMap<Value<'m>, Vec<Number>>,
    blocks: HashMap<Value<'m>, usize>,
}

pub(super) fn function<'m>(
    reader: &mut Reader<'m>,
    source: Value<'m>,
    head: Function,
) -> Result<Function> {
    let mut body = Body::new(reader, head);
    let Shape::Function {
        result,
        variadic: false,
    } = source.content_type().shape()
    else {
        bail!("variadic functions are not supported");
    };
    body.function.results = parts(&body.zeros(result)?).map(Operand::ty).collect();
    body.function.params = body.variables(source.parameters())?;
    let order = source
        .blocks()
        .next()
        .map(reverse_postorder)
        .unwrap_or_default();
    body.blocks = order.iter().copied().zip(0..).collect();
    for block in &order {
        let params = body.variables(phis(*block))?;
        body.function.blocks.push(Block {
            params,
            ..Block::default()
        });
    }
    for (index, &block) in order.iter().enumerate() {
        body.function.blocks[index].exit = body.block(block)?;
        body.function.blocks[index].insts = std::mem::take(&mut body.build.insts);
    }
    body.function.var_count = body.build.var_count;
    Ok(body.function)
}

/// A constant expression in a static's initializer, where there is no running code to compute it.
pub(super) fn constant_expression<'m>(
    reader: &mut Reader<'m>,
    value: Value<'m>,
) -> Result<Vec<Number>> {
    let mut body = Body::new(reader, Function::default());
    let result = body.value(value)?;
    ensure!(
        body.build.insts.is_empty(),
        "the constant `{}` is not supported",
        value.text()
    );
    Ok(result)
}

pub fn parts(numbers: &[Number]) -> impl Iterator<Item = Operand> {
    numbers.iter().flat_map(|number| number.parts())
}

fn phis(block: Value) -> impl Iterator<Item = Value> {
    block
        .instructions()
        .take_while(|inst| inst.opcode() == "phi")
}

/// The blocks that can be reached, each after those that dominate it.
fn reverse_postorder(entry: Value) -> Vec<Value> {
    let (mut order, mut seen) = (vec![], HashSet::from([entry]));
    let mut path = vec![(entry, following(entry))];
    while let Some((block, rest)) = path.last_mut() {
        match rest.pop() {
            Some(next) if seen.insert(next) => path.push((next, following(next))),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

fn following(block: Value) -> Vec<Value> {
    block
        .instructions()
        .last()
        .map(Value::successors)
        .unwrap_or_default()
}

impl<'r, 'm> Body<'r, 'm> {
    fn new(reader: &'r mut Reader<'m>, function: Function) -> Self {
        let (values, blocks) = Default::default();
        Self {
            reader,
            build: Builder::default(),
            function,
            values,
            blocks,
        }
    }

    pub fn zeros(&self, ty: Type) -> Result<Vec<Number>> {
        Ok(numbers(self.reader.module, ty)?
            .into_iter()
            .map(|(_, zero)| zero)
            .collect())
    }

    /// Gives parameters or phis the variables that will hold them.
    fn variables(&mut self, values: impl Iterator<Item = Value<'m>>) -> Result<Vec<Var>> {
        let mut vars = vec![];
        for value in values {
            let mut numbers = self.zeros(value.ty())?;
            for number in &mut numbers {
                *number = number.map(|part| {
                    let var = self.build.var(part.ty());
                    vars.push(var);
                    Operand::Var(var)
                });
            }
            self.values.insert(value, numbers);
        }
        Ok(vars)
    }

    pub fn value(&mut self, value: Value<'m>) -> Result<Vec<Number>> {
        match value.kind() {
            Kind::Local => self
                .values
                .get(&value)
                .cloned()
                .context("a value is used before it is defined"),
            Kind::Expression => self.instruction(value),
            _ => self.reader.constant(value),
        }
    }

    pub fn number(&mut self, value: Value<'m>) -> Result<Number> {
        Ok(self.value(value)?[0])
    }

    fn block(&mut self, block: Value<'m>) -> Result<Exit> {
        for inst in block.instructions() {
            let operands = inst.operands();
            match inst.opcode() {
                "phi" => {}
                "ret" if operands.is_empty() => return Ok(Exit::Return(vec![])),
                "ret" => return Ok(Exit::Return(parts(&self.value(operands[0])?).collect())),
                "br" | "switch" => return self.jump(block, inst),
                "unreachable" => break,
                "call" if operands.last().is_some_and(|f| f.name() == "llvm.trap") => {
                    return Ok(Exit::Panic);
                }
                _ => {
                    let result = self.instruction(inst)?;
                    self.values.insert(inst, result);
                }
            }
        }
        Ok(Exit::Unreachable)
    }

    fn jump(&mut self, from: Value<'m>, inst: Value<'m>) -> Result<Exit> {
        let mut edges = vec![];
        for to in inst.successors() {
            let mut args = vec![];
            for phi in phis(to) {
                let value = phi.incoming(from).context("a phi lacks a predecessor")?;
                args.extend(parts(&self.value(value)?));
            }
            edges.push(Edge {
                to: self.blocks[&to],
                args,
            });
        }
        let first = edges.remove(0);
        if edges.is_empty() {
            return Ok(Exit::jump(first));
        }
        let on = self.number(inst.operands()[0])?;
        if inst.opcode() == "br" {
            return Ok(Exit::Switch(on.low, vec![(0, edges.remove(0))], first));
        }
        let cases = (1..).zip(edges);
        if on.high.is_none() {
            let cases = cases.map(|(index, edge)| (inst.case(index) as u32, edge));
            return Ok(Exit::Switch(on.low, cases.collect(), first));
        }
        // Too wide to switch on: find the case's number first.
        let (cases, mut found): (Vec<_>, _) = (cases.collect(), Ty::U32.int(0));
        for &(index, _) in &cases {
            let equal = self.build.test(Test::Equal, on, on.like(inst.case(index)));
            found = self.build.select(equal, Ty::U32.int(index), found);
        }
        Ok(Exit::Switch(found, cases, first))
    }
}
