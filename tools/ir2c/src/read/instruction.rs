//! Reads the instructions that yield values or touch memory.

use super::body::{Body, parts};
use super::number::Number;
use super::{needs_even, numbers};
use crate::ir::{Base, Callee, Inst, Op, Operand, Place, Test, Ty};
use crate::llvm::{Kind, Shape, Value};
use anyhow::{Context, Result, bail, ensure};

const OPS: [(&str, Op); 13] = [
    ("add", Op::Add),
    ("sub", Op::Sub),
    ("mul", Op::Mul),
    ("udiv", Op::UDiv),
    ("sdiv", Op::SDiv),
    ("urem", Op::URem),
    ("srem", Op::SRem),
    ("shl", Op::Shl),
    ("lshr", Op::LShr),
    ("ashr", Op::AShr),
    ("and", Op::And),
    ("or", Op::Or),
    ("xor", Op::Xor),
];

/// Intrinsics that only inform the optimiser.
const HINTS: [&str; 4] = [
    "assume",
    "experimental.noalias.scope.decl",
    "sideeffect",
    "donothing",
];

impl<'m> Body<'_, 'm> {
    pub fn instruction(&mut self, inst: Value<'m>) -> Result<Vec<Number>> {
        let (opcode, operands) = (inst.opcode(), inst.operands());
        if opcode.is_empty() {
            let text = inst.text();
            let text = text.split_once(" = ").map_or(&*text, |(_, rest)| rest);
            bail!(
                "the instruction `{}` is not supported",
                text.split(' ').next().unwrap_or(text)
            );
        }
        let zeros = self.zeros(inst.ty())?;
        let result = match opcode {
            "call" => return self.call(inst, &zeros),
            "load" | "store" => return self.access(inst),
            "extractvalue" | "insertvalue" => return self.member(inst, zeros.len()),
            "bitcast" => self.number(operands[0])?,
            "freeze" => {
                let value = self.value(operands[0])?;
                let settle = |part| {
                    if let Operand::Any(ty) = part {
                        ty.int(0)
                    } else {
                        part
                    }
                };
                // Poison may have set the spare bits.
                return Ok(value
                    .iter()
                    .map(|number| self.build.masked(number.map(settle)))
                    .collect());
            }
            "select" => {
                let condition = self.number(operands[0])?.low;
                let pairs = self
                    .value(operands[1])?
                    .into_iter()
                    .zip(self.value(operands[2])?);
                return Ok(pairs
                    .map(|(a, b)| self.build.choose(condition, a, b))
                    .collect());
            }
            "alloca" => {
                let single = operands[0].kind() == Kind::Integer && operands[0].integer() == 1;
                ensure!(single, "a counted `alloca` is not supported");
                needs_even(inst)?;
                let slots = &mut self.function.slots;
                slots.push(0..self.reader.size_of(inst.subject_type())?);
                Operand::Address(Base::Slot(slots.len() - 1), 0).into()
            }
            "getelementptr" => self.element_address(inst)?.into(),
            "trunc" if inst.drops_only_zeros() && zeros[0].bits <= 32 => {
                let a = self.number(operands[0])?;
                zeros[0].map(|part| self.build.convert(a.low, part.ty()))
            }
            "trunc" | "zext" | "sext" | "ptrtoint" | "ptrtoaddr" => {
                let a = self.number(operands[0])?;
                self.build.resize(a, zeros[0].bits, opcode == "sext")
            }
            "inttoptr" => {
                let a = self.number(operands[0])?;
                self.build.convert(a.low, Ty::Ptr).into()
            }
            "icmp" => {
                let (a, b) = (self.number(operands[0])?, self.number(operands[1])?);
                let signed = inst.predicate().starts_with('s');
                Number::flag(match inst.predicate() {
                    "eq" => self.build.test(Test::Equal, a, b),
                    "ne" => self.build.test(Test::Unequal, a, b),
                    "ult" | "slt" => self.build.test(Test::Less { signed }, a, b),
                    "ugt" | "sgt" => self.build.test(Test::Less { signed }, b, a),
                    "ule" | "sle" => self.build.test(Test::AtMost { signed }, a, b),
                    _ => self.build.test(Test::AtMost { signed }, b, a),
                })
            }
            _ => {
                let op = OPS.iter().find(|(name, _)| *name == opcode);
                let op = op.with_context(|| format!("`{opcode}` is out of place"))?.1;
                let (a, b) = (self.number(operands[0])?, self.number(operands[1])?);
                // A branch on each of two tests is shorter than making numbers of them.
                match (op, a.bits) {
                    (Op::And, 1) => self.build.choose(a.low, b, a.like(0)),
                    (Op::Or, 1) => self.build.choose(a.low, a.like(1), b),
                    _ => self.build.arithmetic(op, a, b),
                }
            }
        };
        Ok(vec![result])
    }

    fn element_address(&mut self, inst: Value<'m>) -> Result<Operand> {
        let (module, operands) = (self.reader.module, inst.operands());
        let mut address = self.number(operands[0])?.low;
        let mut ty = inst.subject_type();
        for (position, &index) in operands[1..].iter().enumerate() {
            let bytes = if position > 0 && matches!(ty.shape(), Shape::Struct(_)) {
                let (at, field) = module.member(ty, index.integer() as u32);
                ty = field;
                Ty::U32.int(at)
            } else {
                if position > 0 {
                    ty = module.member(ty, 0).1;
                }
                let index = self.number(index)?;
                let index = self.build.resize(index, 32, true);
                self.build.by(Op::Mul, index.low, module.size_of(ty))
            };
            address = self.build.offset(address, bytes);
        }
        Ok(address)
    }

    fn access(&mut self, inst: Value<'m>) -> Result<Vec<Number>> {
        ensure!(
            !inst.is_atomic(),
            "an atomic `{}` is not supported",
            inst.opcode()
        );
        let (module, operands) = (self.reader.module, inst.operands());
        let place = Place {
            address: self.number(operands[operands.len() - 1])?.low,
            even: inst.alignment() > 1,
            volatile: inst.is_volatile(),
        };
        if inst.opcode() == "load" {
            let loaded = numbers(module, inst.ty())?.into_iter().map(|(at, like)| {
                let place = self.build.past(place, at);
                self.build.load_number(like, place)
            });
            return Ok(loaded.collect());
        }
        let places = numbers(module, operands[0].ty())?;
        for ((at, _), value) in places.into_iter().zip(self.value(operands[0])?) {
            let place = self.build.past(place, at);
            self.build.store_number(value, place);
        }
        Ok(vec![])
    }

    fn member(&mut self, inst: Value<'m>, result_count: usize) -> Result<Vec<Number>> {
        let (module, operands) = (self.reader.module, inst.operands());
        let (mut ty, mut start) = (operands[0].ty(), 0);
        for index in inst.indices() {
            for earlier in 0..index {
                start += numbers(module, module.member(ty, earlier).1)?.len();
            }
            ty = module.member(ty, index).1;
        }
        let mut whole = self.value(operands[0])?;
        let Some(&inserted) = operands.get(1) else {
            return Ok(whole[start..][..result_count].to_vec());
        };
        let inserted = self.value(inserted)?;
        whole[start..][..inserted.len()].copy_from_slice(&inserted);
        Ok(whole)
    }

    fn call(&mut self, inst: Value<'m>, zeros: &[Number]) -> Result<Vec<Number>> {
        let mut operands = inst.operands();
        let callee = operands.pop().context("a call lacks its callee")?;
        // This is `black_box`, which is all that the assembly of an empty string can be.
        if callee.kind() == Kind::Assembly && zeros.is_empty() && callee.text().contains(" \"\", ")
        {
            for operand in operands {
                let shown = self.number(operand)?.low;
                let shown = self.build.convert(shown, Ty::Ptr);
                self.build
                    .call(&[], Callee::Helper("ir_observe"), vec![shown]);
            }
            return Ok(vec![]);
        }
        let external = callee.kind() == Kind::Function && callee.is_declaration();
        let full_name = if external {
            callee.name()
        } else {
            String::new()
        };
        let is_suffix = |word: &&str| word[1..].parse::<u32>().is_ok();
        let words: Vec<&str> = full_name
            .split('.')
            .filter(|word| !word.is_empty() && !is_suffix(word))
            .collect();
        let intrinsic = words.first() == Some(&"llvm");
        let name = words[usize::from(intrinsic)..].join(".");
        if intrinsic && HINTS.contains(&&*name) {
            return Ok(vec![]);
        }
        let mut args = vec![];
        for &operand in &operands {
            args.extend(self.value(operand)?);
        }
        if intrinsic || matches!(&*full_name, "memcmp" | "bcmp") {
            if self.memory_intrinsic(&name, inst, &args) {
                return Ok(vec![]);
            }
            let results = self.build.intrinsic(&name, &args);
            let results =
                results.with_context(|| format!("the intrinsic `{full_name}` is not supported"))?;
            // Only a three-way comparison's result can be of another width than it was computed in.
            let fit = |(result, zero): (Number, &Number)| match result.bits == zero.bits {
                true => result,
                false => self.build.resize(result, zero.bits, true),
            };
            return Ok(results.into_iter().zip(zeros).map(fit).collect());
        }
        let variadic = matches!(
            inst.subject_type().shape(),
            Shape::Function { variadic: true, .. }
        );
        ensure!(!variadic, "variadic calls are not supported");
        ensure!(
            !inst.text().contains(" byval("),
            "passing a C struct by value (`byval`) is not supported"
        );
        let callee = Callee::Pointer(self.number(callee)?.low);
        let types: Vec<Ty> = parts(zeros).map(Operand::ty).collect();
        let mut results = self
            .build
            .call(&types, callee, parts(&args).collect())
            .into_iter();
        Ok(zeros
            .iter()
            .map(|zero| zero.map(|part| results.next().unwrap_or(part)))
            .collect())
    }

    /// Reads the intrinsic if it is one about memory, and says whether it was.
    fn memory_intrinsic(&mut self, name: &str, inst: Value<'m>, args: &[Number]) -> bool {
        let helper = match name {
            "lifetime.start" | "lifetime.end" => {
                if let Some(Operand::Address(Base::Slot(slot), _)) =
                    args.last().map(|last| last.low)
                {
                    self.build
                        .insts
                        .push(Inst::Lifetime(slot, name == "lifetime.start"));
                }
                return true;
            }
            "memcpy" | "memcpy.inline" => "ir_copy",
            "memmove" => "ir_move",
            "memset" | "memset.inline" => "ir_fill",
            _ => return false,
        };
        // The C API has no plain way to an argument's alignment, but the text shows it.
        let text = inst.text();
        let aligned = text
            .split(" align ")
            .skip(1)
            .filter(|rest| !rest.starts_with("1 "))
            .count();
        let even = aligned == if helper == "ir_fill" { 1 } else { 2 };
        let length = self.build.resize(args[2], 32, false).low;
        let (even, volatile) = (Ty::U8.int(even.into()), args[3].low);
        let args = vec![args[0].low, args[1].low, length, even, volatile];
        self.build.call(&[], Callee::Helper(helper), args);
        true
    }
}
