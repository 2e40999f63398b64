//! Reads what can be reached from a module's exported functions.
//!
//! An aggregate becomes the list of its numbers, and a number one or two operands.

mod body;
mod instruction;
mod intrinsic;
mod number;

use crate::ir::{Base, Data, Function, Operand, Program, Ty};
use crate::llvm::{Kind, Module, Shape, Type, Value};
use anyhow::{Context, Result, bail, ensure};
use number::Number;
use std::collections::{HashMap, HashSet};

/// One resource holds less than this, and so does any one object in it or on a Palm's stack.
const LARGEST_OBJECT: u32 = 0xffff;

struct Reader<'m> {
    module: &'m Module,
    program: Program,
    symbols: HashMap<Value<'m>, Base>,
    /// The source of each of the program's functions, which is queued by being named.
    sources: Vec<Value<'m>>,
    names: HashSet<String>,
}

pub fn program(module: &Module) -> Result<Program> {
    ensure!(!module.has_assembly(), "global assembly is not supported");
    let mut reader = Reader {
        module,
        program: Program::default(),
        symbols: HashMap::new(),
        sources: vec![],
        names: HashSet::new(),
    };
    let mut roots: Vec<Value> = module.functions().chain(module.aliases()).collect();
    roots.retain(|root| root.is_exported());
    roots.sort_by_key(|root| root.name());
    for root in roots {
        // LLVM makes an alias of a function that is the same as another. Each gets its own copy.
        let source = if root.kind() == Kind::Alias {
            root.aliasee()
        } else {
            root
        };
        if source.kind() == Kind::Function {
            reader.declare(root, source);
        }
    }
    let mut next = 0;
    while let Some(&source) = reader.sources.get(next) {
        let head = reader.program.functions[next].clone();
        reader.program.functions[next] = body::function(&mut reader, source, head)
            .with_context(|| format!("in {:#}", rustc_demangle::demangle(&source.name())))?;
        next += 1;
    }
    Ok(reader.program)
}

/// The numbers that make up a type, all zero, each with its offset in memory.
fn numbers(module: &Module, ty: Type) -> Result<Vec<(u32, Number)>> {
    let count = match ty.shape() {
        Shape::Void => 0,
        Shape::Integer(bits @ ..=64) => return Ok(vec![(0, Number::constant(bits, 0))]),
        Shape::Pointer => return Ok(vec![(0, Ty::Ptr.int(0).into())]),
        Shape::Struct(fields) => fields.len() as u32,
        Shape::Array(_, length) => length,
        _ => bail!("the type `{}` is not supported", ty.text()),
    };
    let mut all = vec![];
    for index in 0..count {
        let (start, member) = module.member(ty, index);
        all.extend(
            numbers(module, member)?
                .iter()
                .map(|&(at, number)| (start + at, number)),
        );
    }
    Ok(all)
}

/// Whether an object must be at an even address, which is all that the stack and a resource give.
fn needs_even(object: Value) -> Result<bool> {
    let alignment = object.alignment();
    ensure!(
        alignment <= 8,
        "an alignment of {alignment} bytes is not supported"
    );
    Ok(alignment != 1)
}

impl<'m> Reader<'m> {
    fn size_of(&self, ty: Type) -> Result<u32> {
        let size = self.module.size_of(ty);
        ensure!(
            size <= LARGEST_OBJECT,
            "an object of {size} bytes is not supported"
        );
        Ok(size)
    }

    /// A C identifier that reads like the Rust path, and can be no one else's.
    fn identifier(&mut self, path: &str) -> String {
        let words = path.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(8).collect();
        let stem = if words.len() > 1 {
            words.join("__")
        } else {
            format!("rust__{}", words.concat())
        };
        let mut name = stem.clone();
        for copy in 2.. {
            if self.names.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{copy}");
        }
        name
    }

    fn declare(&mut self, symbol: Value<'m>, source: Value<'m>) -> Base {
        let exported = symbol.is_exported();
        let name = match exported || source.is_declaration() {
            true => symbol.name(),
            false => self.identifier(&format!("{:#}", rustc_demangle::demangle(&symbol.name()))),
        };
        let base = Base::Function(self.sources.len());
        self.symbols.insert(symbol, base);
        self.sources.push(source);
        self.program.functions.push(Function {
            name,
            exported,
            ..Function::default()
        });
        base
    }

    fn global(&mut self, global: Value<'m>) -> Result<Base> {
        let path = format!("{:#}", rustc_demangle::demangle(&global.name()));
        ensure!(
            !global.is_declaration(),
            "the external static `{path}` is not supported"
        );
        let index = self.program.data.len();
        self.symbols.insert(global, Base::Data(index));
        self.program.data.push(Data::default());
        let anonymous = !path.contains("::");
        let mut data = Data {
            name: self.identifier(if anonymous { "constant" } else { &path }),
            bytes: vec![0; self.size_of(global.content_type())? as usize],
            even: needs_even(global)?,
            mutable: !global.is_constant(),
            pointers: vec![],
        };
        let places = numbers(self.module, global.content_type())?;
        for ((at, _), number) in places.into_iter().zip(self.constant(global.initializer())?) {
            if let Operand::Address(..) = number.low {
                data.pointers.push((at, number.low));
            }
            let parts = number
                .parts()
                .map(|part| u64::from(part.constant().unwrap_or(0)));
            let value = parts
                .fold(0, |value, part| value << 32 | part)
                .to_be_bytes();
            let size = number.bits.div_ceil(8) as usize;
            data.bytes[at as usize..][..size].copy_from_slice(&value[8 - size..]);
        }
        self.program.data[index] = data;
        Ok(Base::Data(index))
    }

    fn constant(&mut self, value: Value<'m>) -> Result<Vec<Number>> {
        let address = |base| vec![Operand::Address(base, 0).into()];
        if let Some(&base) = self.symbols.get(&value) {
            return Ok(address(base));
        }
        let zeros = numbers(self.module, value.ty())?
            .into_iter()
            .map(|(_, zero)| zero);
        Ok(match (value.kind(), value.ty().shape()) {
            (Kind::Function, _) => address(self.declare(value, value)),
            (Kind::Global, _) => address(self.global(value)?),
            (Kind::Alias, _) => self.constant(value.aliasee())?,
            (Kind::Integer, Shape::Integer(bits)) => vec![Number::constant(bits, value.integer())],
            (Kind::Null, _) => zeros.collect(),
            // Even an undefined number must leave its spare bits clear.
            (Kind::Undefined, _) => zeros
                .map(|zero| {
                    zero.map(|part| {
                        if zero.spare() == 0 {
                            Operand::Any(part.ty())
                        } else {
                            part
                        }
                    })
                })
                .collect(),
            (Kind::Aggregate, Shape::Struct(fields)) => {
                self.elements(value, fields.len() as u32)?
            }
            (Kind::Aggregate, Shape::Array(_, length)) => self.elements(value, length)?,
            (Kind::Expression, _) => body::constant_expression(self, value)?,
            (Kind::Assembly, _) => bail!("inline assembly is not supported"),
            _ => bail!("the constant `{}` is not supported", value.text()),
        })
    }

    fn elements(&mut self, aggregate: Value<'m>, count: u32) -> Result<Vec<Number>> {
        let mut all = vec![];
        for index in 0..count {
            all.extend(self.constant(aggregate.element(index))?);
        }
        Ok(all)
    }
}
