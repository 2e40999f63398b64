//! Constants and statics.
//!
//! Code runs where it is stored, write-protected and at any address. Plain constants can lie
//! beside it. A static that changes or holds an address cannot: those are laid out together on
//! the stack of the exported function that was called, filled in there, and reached through A4.
//! A call that cannot come to use them, as with most launch codes, is spared all that.

use super::convention::Signature;
use super::{Scope, c_type, join};
use crate::improve::tidy;
use crate::ir::{Base, Block, Callee, Exit, Function, Inst, Operand, Program, Ty};
use std::collections::HashSet;

#[derive(Clone)]
pub struct Statics {
    /// For each item of data, its offset from A4 if it has one.
    offsets: Vec<Option<usize>>,
    image: Vec<u8>,
    /// For each function, whether it may use them, itself or by a call.
    pub users: Vec<bool>,
}

impl Statics {
    pub fn lay_out(program: &Program) -> Self {
        let mut image = vec![];
        let offsets = program.data.iter().map(|data| {
            (data.mutable || !data.pointers.is_empty()).then(|| {
                let offset = image.len();
                image.extend(&data.bytes);
                image.resize(image.len().next_multiple_of(2).max(2), 0);
                offset
            })
        });
        let mut statics = Self {
            offsets: offsets.collect(),
            image,
            users: vec![false; program.functions.len()],
        };
        loop {
            let uses = |function: &Function| function.blocks.iter().any(|b| statics.used_in(b));
            let users: Vec<bool> = program.functions.iter().map(uses).collect();
            if users == std::mem::replace(&mut statics.users, users.clone()) {
                return statics;
            }
        }
    }

    fn used_in(&self, block: &Block) -> bool {
        let unknown_call =
            |inst| matches!(inst, &Inst::Call(_, Callee::Pointer(Operand::Var(_)), _));
        !self.image.is_empty() && block.insts.iter().any(unknown_call)
            || block.operands().any(|operand| match operand {
                Operand::Address(Base::Data(index), _) => self.offsets[index].is_some(),
                Operand::Address(Base::Function(index), _) => self.users[index],
                _ => false,
            })
    }

    /// A function that says whether a call of this one may use statics. It takes the same
    /// branches, for as long as the arguments alone decide them.
    pub fn forecast(&self, function: &Function) -> Function {
        let mut ahead: Vec<bool> = function.blocks.iter().map(|b| self.used_in(b)).collect();
        let leads_on =
            |ahead: &[bool], block: &Block| block.exit.edges().iter().any(|edge| ahead[edge.to]);
        while let Some(index) =
            (0..ahead.len()).rfind(|&at| !ahead[at] && leads_on(&ahead, &function.blocks[at]))
        {
            ahead[index] = true;
        }
        let mut forecast = Function {
            results: vec![Ty::U8],
            slots: vec![],
            ..function.clone()
        };
        let mut known: HashSet<Operand> =
            function.params.iter().copied().map(Operand::Var).collect();
        let mut reached = HashSet::from([0]);
        for (index, block) in forecast.blocks.iter_mut().enumerate() {
            let undecided = reached.contains(&index) && ahead[index] && !self.used_in(block);
            block.params.clear();
            block.insts.retain(|inst| match inst {
                Inst::Let(var, _)
                    if inst
                        .operands()
                        .iter()
                        .all(|a| a.constant().is_some() || known.contains(a)) =>
                {
                    known.insert(Operand::Var(*var))
                }
                _ => false,
            });
            let onward = block.exit.edges().iter().all(|edge| edge.to > index);
            match block.exit {
                Exit::Switch(on, ..)
                    if undecided && onward && (on.constant().is_some() || known.contains(&on)) =>
                {
                    for edge in block.exit.edges_mut() {
                        edge.args.clear();
                        reached.insert(edge.to);
                    }
                }
                _ => block.exit = Exit::Return(vec![Ty::U8.int(ahead[index].into())]),
            }
        }
        tidy::function(&mut forecast);
        forecast
    }

    /// The exported function, which asks `forecast`, makes room if need be, and calls `inside`.
    pub fn wrapper(&self, outside: &Signature, inside: &str, forecast: &str) -> String {
        let params: Vec<String> = (0..outside.params.len())
            .map(|index| format!("p{index}"))
            .collect();
        let result = outside.results.first();
        let results = Vec::from_iter(result.map(|_| "result".to_owned()));
        let declared = result.map_or(String::new(), |&ty| format!("    {} result;\n", c_type(ty)));
        let (roomy, result) = (format!("{inside}_with_statics"), results.concat());
        let [plain, with_room] =
            [inside, &roomy].map(|to| Signature::plain_call(to, &results, &params));
        format!(
            "\nstatic {} {{\n    u16 statics[{}];\n    ptr outer = ir_statics;\n{declared}    \
             ir_statics = (ptr)statics;\n    ir_fill_statics();\n    {plain};\n    \
             ir_statics = outer;\n    return {result};\n}}\n\
             \n{} {{\n    u8 wanted;\n{declared}    CALL_{forecast}({});\n    \
             if (wanted) {with_room};\n    else {plain};\n    return {result};\n}}\n",
            outside.declarator(&roomy, &params),
            self.image.len() / 2,
            outside.declarator(&outside.name, &params),
            join(["wanted".to_owned()].iter().chain(&params)),
        )
    }
}

fn array(name: &str, bytes: &[u8], even: bool) -> String {
    let bytes = if bytes.is_empty() { &[0] } else { bytes };
    let rows = bytes
        .chunks(24)
        .map(|row| format!("    {},\n", join(row.iter().map(u8::to_string))));
    let alignment = if even {
        " __attribute__((aligned(2)))"
    } else {
        ""
    };
    format!(
        "\nstatic IR_SPARE const u8 {name}[]{alignment} = {{\n{}}};\n",
        rows.collect::<String>()
    )
}

impl Scope<'_> {
    /// The address of a function or of data. Slots are their function's affair.
    pub(super) fn address(&self, base: Base, at: i32) -> String {
        let start = match base {
            Base::Function(index) => format!("IR_FUNCTION({})", self.names[index]),
            Base::Data(index) => match self.statics.offsets[index] {
                Some(offset) => format!("ir_statics + {offset}L"),
                None => format!("(ptr){}", self.program.data[index].name),
            },
            Base::Slot(_) => "(ptr)frame".to_owned(),
        };
        if at == 0 {
            format!("({start})")
        } else {
            format!("({start} + {at}L)")
        }
    }

    pub(super) fn data(&self) -> String {
        let (mut c, mut addresses) = (String::new(), String::new());
        for (data, offset) in self.program.data.iter().zip(&self.statics.offsets) {
            let Some(offset) = offset else {
                c += &array(&data.name, &data.bytes, data.even);
                continue;
            };
            for &(at, pointer) in &data.pointers {
                if let Operand::Address(base, past) = pointer {
                    let (at, address) = (offset + at as usize, self.address(base, past));
                    addresses += &format!("    ir_store_address(ir_statics + {at}L, {address});\n");
                }
            }
        }
        if !self.statics.image.is_empty() {
            c += &array("ir_statics_image", &self.statics.image, false);
            c += &format!("{}{addresses}}}\n", include_str!("statics.c.in"));
        }
        c
    }
}
