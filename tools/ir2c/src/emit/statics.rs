//! Constants and statics.
//!
//! Code runs where it is stored, write-protected and at any address. Plain constants can lie
//! beside it. A static that changes or holds an address cannot: those are laid out together on
//! the stack of the exported function that was called, filled in there, and reached through A4.

use super::convention::Signature;
use super::{Scope, c_type, join};
use crate::ir::{Base, Program};

#[derive(Clone)]
pub struct Statics {
    /// For each item of data, its offset from A4 if it has one.
    offsets: Vec<Option<usize>>,
    image: Vec<u8>,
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
        Self {
            offsets: offsets.collect(),
            image,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.image.is_empty()
    }

    /// The exported function, which makes room for the statics and then calls `inside`.
    pub fn wrapper(&self, outside: &Signature, inside: &str) -> String {
        let params: Vec<String> = (0..outside.params.len())
            .map(|index| format!("p{index}"))
            .collect();
        let result = outside.results.first();
        let results = Vec::from_iter(result.map(|_| "result".to_owned()));
        format!(
            "\n{} {{\n    u16 statics[{}];\n    ptr outer = ir_statics;\n{}    \
             ir_statics = (ptr)statics;\n    ir_fill_statics();\n    {};\n    \
             ir_statics = outer;\n    return {};\n}}\n",
            outside.declarator(&outside.name, &params),
            self.image.len() / 2,
            result.map_or(String::new(), |&ty| format!("    {} result;\n", c_type(ty))),
            Signature::plain_call(inside, &results, &params),
            results.concat(),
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
        "\nstatic const u8 {name}[]{alignment} = {{\n{}}};\n",
        rows.collect::<String>()
    )
}

impl Scope<'_> {
    /// The address of a function or of data. Slots are their function's affair.
    pub(super) fn address(&self, base: Base, at: i32) -> String {
        let start = match base {
            Base::Function(index) => format!("(ptr){}", self.names[index]),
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
                if let crate::ir::Operand::Address(base, past) = pointer {
                    let (at, address) = (offset + at as usize, self.address(base, past));
                    addresses += &format!("    ir_store_address(ir_statics + {at}L, {address});\n");
                }
            }
        }
        if !self.statics.is_empty() {
            c += &array("ir_statics_image", &self.statics.image, false);
            c += &format!("{}{addresses}}}\n", include_str!("statics.c.in"));
        }
        c
    }
}
