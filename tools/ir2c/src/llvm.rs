//! The part of LLVM's C API that reading a module takes, loaded from rustc's sysroot.
//!
//! All of this crate's unsafe code is here. It rests on two things. Handles borrow their
//! [`Module`], so they cannot outlive it. And LLVM's accessors cast their argument unchecked, so
//! each method says which kind of value it is for, and callers ask `kind` or `opcode` first.

use anyhow::{Context, Result, bail};
use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::OnceLock;

type Raw = *mut c_void;

macro_rules! api {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: libloading::Library,
        }

        impl Api {
            fn load(path: &Path) -> Result<Self, libloading::Error> {
                // SAFETY: this is rustc's own LLVM, and the signatures are those of its C API.
                unsafe {
                    let library = libloading::Library::new(path)?;
                    Ok(Self {
                        $($name: *library.get(concat!("LLVM", stringify!($name)).as_bytes())?,)*
                        _library: library,
                    })
                }
            }
        }
    };
}

api! {
    ContextCreate() -> Raw; ContextDispose(Raw); DisposeMessage(*mut c_char);
    CreateMemoryBufferWithMemoryRangeCopy(*const u8, usize, *const c_char) -> Raw;
    ParseIRInContext(Raw, Raw, *mut Raw, *mut *mut c_char) -> i32;
    GetModuleDataLayout(Raw) -> Raw; GetModuleInlineAsm(Raw, *mut usize) -> *const u8;
    GetFirstFunction(Raw) -> Raw; GetNextFunction(Raw) -> Raw;
    GetFirstGlobalAlias(Raw) -> Raw; GetNextGlobalAlias(Raw) -> Raw; AliasGetAliasee(Raw) -> Raw;
    GetValueKind(Raw) -> u32; GetValueName2(Raw, *mut usize) -> *const u8; TypeOf(Raw) -> Raw;
    PrintValueToString(Raw) -> *mut c_char; PrintTypeToString(Raw) -> *mut c_char;
    IsDeclaration(Raw) -> i32; GetLinkage(Raw) -> u32; GetInitializer(Raw) -> Raw;
    IsGlobalConstant(Raw) -> i32; GlobalGetValueType(Raw) -> Raw; GetAlignment(Raw) -> u32;
    GetFirstParam(Raw) -> Raw; GetNextParam(Raw) -> Raw;
    GetFirstBasicBlock(Raw) -> Raw; GetNextBasicBlock(Raw) -> Raw;
    GetFirstInstruction(Raw) -> Raw; GetNextInstruction(Raw) -> Raw;
    GetInstructionOpcode(Raw) -> u32; GetConstOpcode(Raw) -> u32;
    GetNumOperands(Raw) -> i32; GetOperand(Raw, u32) -> Raw;
    ConstIntGetZExtValue(Raw) -> u64; GetAggregateElement(Raw, u32) -> Raw;
    GetGEPSourceElementType(Raw) -> Raw; GetAllocatedType(Raw) -> Raw;
    GetCalledFunctionType(Raw) -> Raw; GetICmpPredicate(Raw) -> u32;
    GetNUW(Raw) -> i32; GetVolatile(Raw) -> i32; GetOrdering(Raw) -> u32; GetIncomingBlock(Raw, u32) -> Raw;
    GetNumSuccessors(Raw) -> u32; GetSuccessor(Raw, u32) -> Raw;
    GetSwitchCaseValue(Raw, u32) -> Raw;
    GetNumIndices(Raw) -> u32; GetIndices(Raw) -> *const u32;
    GetTypeKind(Raw) -> u32; GetIntTypeWidth(Raw) -> u32;
    CountStructElementTypes(Raw) -> u32; StructGetTypeAtIndex(Raw, u32) -> Raw;
    GetArrayLength2(Raw) -> u64; GetElementType(Raw) -> Raw;
    GetReturnType(Raw) -> Raw; IsFunctionVarArg(Raw) -> i32;
    ABISizeOfType(Raw, Raw) -> u64; OffsetOfElement(Raw, Raw, u32) -> u64;
}

static API: OnceLock<Api> = OnceLock::new();

macro_rules! call {
    ($name:ident($($argument:expr),*)) => {{
        let function = API.get().expect("handles come from a parsed module").$name;
        // SAFETY: see the head of this file.
        unsafe { function($($argument),*) }
    }};
}

fn load(sysroot: &Path) -> Result<Api> {
    let folder = sysroot.join("lib");
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut failure = anyhow::anyhow!("there is none");
    // One of the candidates is only a linker script that names the other.
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("libLLVM"))
    {
        match Api::load(&entry.path()) {
            Ok(api) => return Ok(api),
            Err(error) => failure = error.into(),
        }
    }
    Err(failure).with_context(|| format!("cannot load libLLVM from {}", folder.display()))
}

fn take_message(message: *mut c_char) -> String {
    // SAFETY: LLVM's messages end with a zero, and are ours to free.
    let text = unsafe { CStr::from_ptr(message) }.to_string_lossy();
    let text = text.trim().to_owned();
    call!(DisposeMessage(message));
    text
}

fn list<'m>(first: Raw, next: fn(Raw) -> Raw) -> impl Iterator<Item = Value<'m>> {
    let present = |raw: Raw| (!raw.is_null()).then_some(raw);
    std::iter::successors(present(first), move |&raw| present(next(raw))).map(Value::new)
}

pub struct Module {
    context: Raw,
    raw: Raw,
}

impl Module {
    pub fn parse(ir: &[u8], sysroot: &Path) -> Result<Self> {
        if API.get().is_none() {
            let api = load(sysroot)?;
            API.get_or_init(|| api);
        }
        let (context, raw) = (call!(ContextCreate()), null_mut());
        let mut module = Self { context, raw };
        let (start, length, name) = (ir.as_ptr(), ir.len(), c"ir".as_ptr());
        let buffer = call!(CreateMemoryBufferWithMemoryRangeCopy(start, length, name));
        let (raw, mut message) = (&raw mut module.raw, null_mut());
        if call!(ParseIRInContext(context, buffer, raw, &mut message)) != 0 {
            let message = take_message(message);
            bail!("not LLVM IR: {}", message.lines().next().unwrap_or(""));
        }
        Ok(module)
    }

    pub fn has_assembly(&self) -> bool {
        let mut length = 0;
        call!(GetModuleInlineAsm(self.raw, &mut length));
        length > 0
    }

    pub fn functions(&self) -> impl Iterator<Item = Value<'_>> {
        list(call!(GetFirstFunction(self.raw)), |raw| {
            call!(GetNextFunction(raw))
        })
    }

    pub fn aliases(&self) -> impl Iterator<Item = Value<'_>> {
        list(call!(GetFirstGlobalAlias(self.raw)), |raw| {
            call!(GetNextGlobalAlias(raw))
        })
    }

    pub fn size_of(&self, ty: Type) -> u32 {
        let layout = call!(GetModuleDataLayout(self.raw));
        call!(ABISizeOfType(layout, ty.0)) as u32
    }

    /// Where a member of a struct or array lies, and its type.
    pub fn member<'m>(&self, ty: Type<'m>, index: u32) -> (u32, Type<'m>) {
        let layout = call!(GetModuleDataLayout(self.raw));
        match ty.shape() {
            Shape::Array(element, _) => (index.wrapping_mul(self.size_of(element)), element),
            Shape::Struct(fields) => {
                let field = fields[index as usize];
                (call!(OffsetOfElement(layout, ty.0, index)) as u32, field)
            }
            _ => unreachable!("only aggregates have members"),
        }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        call!(ContextDispose(self.context));
    }
}

#[derive(Clone, Copy)]
pub struct Type<'m>(Raw, PhantomData<&'m Module>);

pub enum Shape<'m> {
    Void,
    Integer(u32),
    Pointer,
    Struct(Vec<Type<'m>>),
    Array(Type<'m>, u32),
    Function { result: Type<'m>, variadic: bool },
    Other,
}

impl<'m> Type<'m> {
    fn new(raw: Raw) -> Self {
        Self(raw, PhantomData)
    }

    pub fn shape(self) -> Shape<'m> {
        match call!(GetTypeKind(self.0)) {
            0 => Shape::Void,
            8 => Shape::Integer(call!(GetIntTypeWidth(self.0))),
            9 => Shape::Function {
                result: Self::new(call!(GetReturnType(self.0))),
                variadic: call!(IsFunctionVarArg(self.0)) != 0,
            },
            10 => Shape::Struct(
                (0..call!(CountStructElementTypes(self.0)))
                    .map(|index| Self::new(call!(StructGetTypeAtIndex(self.0, index))))
                    .collect(),
            ),
            11 => Shape::Array(
                Self::new(call!(GetElementType(self.0))),
                call!(GetArrayLength2(self.0)) as u32,
            ),
            12 => Shape::Pointer,
            _ => Shape::Other,
        }
    }

    pub fn text(self) -> String {
        take_message(call!(PrintTypeToString(self.0)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Local,
    Function,
    Alias,
    Global,
    Expression,
    Aggregate,
    Integer,
    Null,
    Undefined,
    Assembly,
    Other,
}

/// Any of LLVM's values, basic blocks included.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'m>(Raw, PhantomData<&'m Module>);

impl<'m> Value<'m> {
    fn new(raw: Raw) -> Self {
        Self(raw, PhantomData)
    }

    pub fn kind(self) -> Kind {
        match call!(GetValueKind(self.0)) {
            0 | 24 => Kind::Local,
            5 => Kind::Function,
            6 => Kind::Alias,
            8 => Kind::Global,
            10 => Kind::Expression,
            11 | 12 | 15 | 16 => Kind::Aggregate,
            14 | 25 => Kind::Undefined,
            18 => Kind::Integer,
            20 => Kind::Null,
            23 => Kind::Assembly,
            _ => Kind::Other,
        }
    }

    pub fn name(self) -> String {
        let mut length = 0;
        let start = call!(GetValueName2(self.0, &mut length));
        if length == 0 {
            return String::new();
        }
        // SAFETY: LLVM has just said that this many bytes are there.
        String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(start, length) }).into_owned()
    }

    pub fn text(self) -> String {
        take_message(call!(PrintValueToString(self.0)))
    }

    pub fn ty(self) -> Type<'m> {
        Type::new(call!(TypeOf(self.0)))
    }

    /// Of a global, `alloca`, `load` or `store`.
    pub fn alignment(self) -> u32 {
        call!(GetAlignment(self.0))
    }
}

/// Functions, globals and constants.
impl<'m> Value<'m> {
    pub fn is_declaration(self) -> bool {
        call!(IsDeclaration(self.0)) != 0
    }

    pub fn is_exported(self) -> bool {
        !self.is_declaration() && call!(GetLinkage(self.0)) == 0
    }

    pub fn is_constant(self) -> bool {
        call!(IsGlobalConstant(self.0)) != 0
    }

    pub fn content_type(self) -> Type<'m> {
        Type::new(call!(GlobalGetValueType(self.0)))
    }

    pub fn initializer(self) -> Self {
        Self::new(call!(GetInitializer(self.0)))
    }

    pub fn aliasee(self) -> Self {
        Self::new(call!(AliasGetAliasee(self.0)))
    }

    /// Of an integer of at most 64 bits.
    pub fn integer(self) -> u64 {
        call!(ConstIntGetZExtValue(self.0))
    }

    pub fn element(self, index: u32) -> Self {
        Self::new(call!(GetAggregateElement(self.0, index)))
    }

    pub fn parameters(self) -> impl Iterator<Item = Self> {
        list(call!(GetFirstParam(self.0)), |raw| call!(GetNextParam(raw)))
    }

    pub fn blocks(self) -> impl Iterator<Item = Self> {
        list(call!(GetFirstBasicBlock(self.0)), |raw| {
            call!(GetNextBasicBlock(raw))
        })
    }
}

/// Blocks, instructions and constant expressions.
impl<'m> Value<'m> {
    pub fn instructions(self) -> impl Iterator<Item = Self> {
        list(call!(GetFirstInstruction(self.0)), |raw| {
            call!(GetNextInstruction(raw))
        })
    }

    /// The opcode as IR spells it, or nothing for one that is never translated.
    pub fn opcode(self) -> &'static str {
        const NAMES: &str = ",ret,br,switch,,,,unreachable,add,,sub,,mul,,udiv,sdiv,,urem,srem,,\
            shl,lshr,ashr,and,or,xor,alloca,load,store,getelementptr,trunc,zext,sext,,,,,,,\
            ptrtoint,inttoptr,bitcast,icmp,,phi,call,select,,,,,,,extractvalue,insertvalue,\
            ,,,,,,,,,,,,,freeze,ptrtoaddr";
        let number = match self.kind() {
            Kind::Expression => call!(GetConstOpcode(self.0)),
            _ => call!(GetInstructionOpcode(self.0)),
        };
        NAMES.split(',').nth(number as usize).unwrap_or("")
    }

    /// For a call, the arguments and then the callee.
    pub fn operands(self) -> Vec<Self> {
        (0..call!(GetNumOperands(self.0)) as u32)
            .map(|index| Self::new(call!(GetOperand(self.0, index))))
            .collect()
    }

    /// The type that an `alloca` reserves, a `getelementptr` walks or a `call` expects.
    pub fn subject_type(self) -> Type<'m> {
        Type::new(match self.opcode() {
            "alloca" => call!(GetAllocatedType(self.0)),
            "call" => call!(GetCalledFunctionType(self.0)),
            _ => call!(GetGEPSourceElementType(self.0)),
        })
    }

    /// Of a `trunc`: whether the bits that it drops are promised to be zero.
    pub fn drops_only_zeros(self) -> bool {
        self.kind() == Kind::Local && call!(GetNUW(self.0)) != 0
    }

    /// Of an `icmp`.
    pub fn predicate(self) -> &'static str {
        [
            "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
        ][call!(GetICmpPredicate(self.0)) as usize - 32]
    }

    /// Of a `load` or `store`.
    pub fn is_volatile(self) -> bool {
        call!(GetVolatile(self.0)) != 0
    }

    /// Of a `load` or `store`.
    pub fn is_atomic(self) -> bool {
        call!(GetOrdering(self.0)) != 0
    }

    /// What a `phi` yields when control comes from `block`.
    pub fn incoming(self, block: Self) -> Option<Self> {
        let mut values = (0..).zip(self.operands());
        let found = values.find(|&(index, _)| call!(GetIncomingBlock(self.0, index)) == block.0);
        found.map(|(_, value)| value)
    }

    /// Of a block's last instruction. A `switch` lists its default first.
    pub fn successors(self) -> Vec<Self> {
        (0..call!(GetNumSuccessors(self.0)))
            .map(|index| Self::new(call!(GetSuccessor(self.0, index))))
            .collect()
    }

    /// The value that takes a `switch` to that successor.
    pub fn case(self, successor: u32) -> u64 {
        Self::new(call!(GetSwitchCaseValue(self.0, successor))).integer()
    }

    /// Of an `extractvalue` or `insertvalue`.
    pub fn indices(self) -> Vec<u32> {
        let (start, count) = (call!(GetIndices(self.0)), call!(GetNumIndices(self.0)));
        // SAFETY: LLVM has just said that this many indices are there.
        unsafe { std::slice::from_raw_parts(start, count as usize) }.to_vec()
    }
}
