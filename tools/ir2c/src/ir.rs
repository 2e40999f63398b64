//! A program in static single assignment form, with only the types that a 68000 register holds.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ty {
    U8,
    U16,
    U32,
    Ptr,
}

impl Ty {
    /// The narrowest integer that holds so many bits.
    pub fn holding(bits: u32) -> Self {
        match bits {
            0..=8 => Self::U8,
            9..=16 => Self::U16,
            _ => Self::U32,
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::U8 => 8,
            Self::U16 => 16,
            Self::U32 | Self::Ptr => 32,
        }
    }

    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    /// The same bits, read as a signed number.
    pub fn signed(self, value: u32) -> i32 {
        ((value << (32 - self.bits())) as i32) >> (32 - self.bits())
    }

    pub fn int(self, value: u32) -> Operand {
        Operand::Int(value & self.mask(), self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    pub id: usize,
    pub ty: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Var(Var),
    Int(u32, Ty),
    /// An address known when the program is linked, or when the function is entered.
    Address(Base, i32),
    /// Any value will do.
    Any(Ty),
}

/// Each holds an index: into the program's functions or data, or the function's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Function(usize),
    Data(usize),
    Slot(usize),
}

impl Operand {
    pub fn ty(self) -> Ty {
        match self {
            Self::Var(Var { ty, .. }) | Self::Int(_, ty) | Self::Any(ty) => ty,
            Self::Address(..) => Ty::Ptr,
        }
    }

    pub fn constant(self) -> Option<u32> {
        match self {
            Self::Int(value, _) => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Equal,
    Unequal,
    Less { signed: bool },
    AtMost { signed: bool },
}

/// A computation with no effect but its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// Truncates, extends with zeros, copies, or changes between integer and pointer.
    Convert(Operand),
    SignExtend(Operand),
    /// A copy that GCC cannot see through.
    Opaque(Operand),
    Binary(Op, Operand, Operand),
    /// A byte, 0 or 1.
    Compare(Test, Operand, Operand),
    Select(Operand, Operand, Operand),
    /// A pointer moved by a signed number of bytes.
    Offset(Operand, Operand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub address: Operand,
    /// Whether the address is known to be even, as all but byte accesses need it to be.
    pub even: bool,
    pub volatile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Pointer(Operand),
    /// One of the functions in `emit/helpers.c`.
    Helper(&'static str),
    /// One of the macros in `emit/prelude.h`.
    Macro(&'static str),
}

#[derive(Clone, Debug)]
pub enum Inst {
    Let(Var, Expr),
    Load(Var, Place),
    Store(Operand, Place),
    Call(Vec<Var>, Callee, Vec<Operand>),
    /// A slot comes into use, or goes out of it.
    Lifetime(usize, bool),
}

/// A jump, with the values of its target's parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: usize,
    pub args: Vec<Operand>,
}

#[derive(Clone, Debug, Default)]
pub enum Exit {
    /// Takes the edge of the case that equals the operand, or else the last edge. Plain and
    /// conditional jumps are switches with no case and with one.
    Switch(Operand, Vec<(u32, Edge)>, Edge),
    Return(Vec<Operand>),
    Panic,
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub params: Vec<Var>,
    pub insts: Vec<Inst>,
    pub exit: Exit,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub exported: bool,
    pub params: Vec<Var>,
    pub results: Vec<Ty>,
    /// Empty for a function defined elsewhere. A value's definition precedes its uses.
    pub blocks: Vec<Block>,
    /// The bytes of the stack frame that each slot occupies.
    pub slots: Vec<Range<u32>>,
    pub var_count: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Data {
    pub name: String,
    pub bytes: Vec<u8>,
    pub even: bool,
    pub mutable: bool,
    /// The addresses that it holds, by their offsets.
    pub pointers: Vec<(u32, Operand)>,
}

#[derive(Default)]
pub struct Program {
    pub functions: Vec<Function>,
    pub data: Vec<Data>,
}

impl Expr {
    pub fn operands_mut(&mut self) -> Vec<&mut Operand> {
        match self {
            Self::Convert(a) | Self::SignExtend(a) | Self::Opaque(a) => vec![a],
            Self::Binary(_, a, b) | Self::Compare(_, a, b) | Self::Offset(a, b) => vec![a, b],
            Self::Select(a, b, c) => vec![a, b, c],
        }
    }
}

impl Inst {
    pub fn operands_mut(&mut self) -> Vec<&mut Operand> {
        match self {
            Self::Let(_, expr) => expr.operands_mut(),
            Self::Load(_, place) => vec![&mut place.address],
            Self::Store(value, place) => vec![value, &mut place.address],
            Self::Call(_, Callee::Pointer(callee), args) => {
                args.iter_mut().chain([callee]).collect()
            }
            Self::Call(_, _, args) => args.iter_mut().collect(),
            Self::Lifetime(..) => vec![],
        }
    }

    pub fn operands(&self) -> Vec<Operand> {
        self.clone()
            .operands_mut()
            .into_iter()
            .map(|a| *a)
            .collect()
    }

    pub fn results(&self) -> &[Var] {
        match self {
            Self::Let(var, _) | Self::Load(var, _) => std::slice::from_ref(var),
            Self::Call(results, ..) => results,
            Self::Store(..) | Self::Lifetime(..) => &[],
        }
    }
}

impl Exit {
    pub fn jump(edge: Edge) -> Self {
        Self::Switch(Ty::U8.int(0), vec![], edge)
    }

    pub fn edges(&self) -> Vec<&Edge> {
        match self {
            Self::Switch(_, cases, last) => {
                cases.iter().map(|case| &case.1).chain([last]).collect()
            }
            _ => vec![],
        }
    }

    pub fn edges_mut(&mut self) -> Vec<&mut Edge> {
        match self {
            Self::Switch(_, cases, last) => cases
                .iter_mut()
                .map(|case| &mut case.1)
                .chain([last])
                .collect(),
            _ => vec![],
        }
    }

    pub fn operands_mut(&mut self) -> Vec<&mut Operand> {
        match self {
            Self::Switch(on, cases, last) => {
                let edges = cases.iter_mut().map(|case| &mut case.1).chain([last]);
                edges.flat_map(|edge| &mut edge.args).chain([on]).collect()
            }
            Self::Return(values) => values.iter_mut().collect(),
            Self::Panic | Self::Unreachable => vec![],
        }
    }

    pub fn operands(&self) -> Vec<Operand> {
        self.clone()
            .operands_mut()
            .into_iter()
            .map(|a| *a)
            .collect()
    }
}

impl Block {
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        let operands = self.insts.iter().flat_map(Inst::operands);
        operands.chain(self.exit.operands())
    }
}

impl Function {
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }
}

impl Program {
    /// For each function, whether only direct calls from this program reach it, so that its
    /// arguments are ours to arrange.
    pub fn private_functions(&self) -> Vec<bool> {
        let private = |function: &Function| !function.exported && !function.blocks.is_empty();
        let mut private: Vec<bool> = self.functions.iter().map(private).collect();
        let pointers = self.data.iter().flat_map(|data| &data.pointers);
        let mut values: Vec<Operand> = pointers.map(|pointer| pointer.1).collect();
        for block in self.functions.iter().flat_map(|function| &function.blocks) {
            values.extend(block.exit.operands());
            for inst in &block.insts {
                match inst {
                    Inst::Call(_, _, args) => values.extend(args),
                    _ => values.extend(inst.operands()),
                }
            }
        }
        for value in values {
            if let Operand::Address(Base::Function(index), _) = value {
                private[index] = false;
            }
        }
        private
    }
}
