//! Programs written directly in LLVM IR, since Rust cannot ask for an integer of 37 bits.
//!
//! The host works out each value as it is written, in 128-bit arithmetic, for every input at once.

use crate::machines::{self, Case, check};
use crate::{Random, seeds};
use anyhow::Result;
use palm_build::Toolchain;

const INPUTS: usize = 24;

const OPERATIONS: &str = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor \
    eq ne ugt uge ult ule sgt sge slt sle umin umax smin smax ucmp scmp \
    uadd.sat sadd.sat usub.sat ssub.sat uadd.with.overflow sadd.with.overflow usub.with.overflow \
    ssub.with.overflow umul.with.overflow smul.with.overflow fshl fshr abs ctpop ctlz cttz \
    bitreverse bswap freeze memory switch";

#[derive(Clone)]
struct Value {
    text: String,
    bits: u32,
    host: [u64; INPUTS],
}

fn signed(value: u64, bits: u32) -> i128 {
    i128::from((value << (64 - bits)) as i64 >> (64 - bits))
}

fn constant(bits: u32, value: u64) -> Value {
    let value = value & u64::MAX >> (64 - bits);
    Value {
        text: signed(value, bits).to_string(),
        bits,
        host: [value; INPUTS],
    }
}

/// The result before it is cut to width. `a` and `b` are read with a sign if the name says so.
fn exact(operation: &str, bits: u32, [a, b, c]: [u64; 3]) -> i128 {
    let is_signed = operation.starts_with('s') && !matches!(operation, "sub" | "shl")
        || matches!(operation, "ashr" | "abs");
    let [x, y] = [a, b].map(|value| {
        if is_signed {
            signed(value, bits)
        } else {
            value.into()
        }
    });
    let (joined, count) = (u128::from(a) << bits | u128::from(b), c % u64::from(bits));
    let stem = operation.split('.').next().unwrap_or(operation);
    match if matches!(stem, "sub" | "shl") {
        stem
    } else {
        stem.trim_start_matches(['u', 's'])
    } {
        "add" => x + y,
        "sub" | "b" => x - y,
        "mul" => x
            .checked_mul(y)
            .unwrap_or(x.wrapping_mul(y) & i128::MAX | 1 << 126),
        "div" => x / y,
        "rem" => x % y,
        "shl" => x << b,
        "lshr" | "ashr" => x >> b,
        "and" => x & y,
        "or" => x | y,
        "xor" => x ^ y,
        "eq" => (x == y).into(),
        "ne" => (x != y).into(),
        "gt" => (x > y).into(),
        "ge" => (x >= y).into(),
        "lt" => (x < y).into(),
        "le" => (x <= y).into(),
        "min" => x.min(y),
        "max" => x.max(y),
        "cmp" => x.cmp(&y) as i128,
        "fshl" => (joined << count >> bits) as i128,
        "fshr" => (joined >> count) as i128,
        "abs" => x.abs(),
        "ctpop" => a.count_ones().into(),
        "ctlz" => (a.leading_zeros() - (64 - bits)).into(),
        "cttz" => a.trailing_zeros().min(bits).into(),
        "bitreverse" => (a.reverse_bits() >> (64 - bits)).into(),
        "bswap" => (a.swap_bytes() >> (64 - bits)).into(),
        _ => unreachable!("{operation}"),
    }
}

struct Function<'r> {
    random: &'r mut Random,
    body: String,
    inputs: [[u64; INPUTS]; 2],
    checksum: Value,
}

impl<'r> Function<'r> {
    /// A function of two 64-bit inputs that are awkward as numbers of this width.
    fn new(random: &'r mut Random, bits: u32) -> Self {
        let inputs = [(); 2].map(|()| [(); INPUTS].map(|()| random.awkward(bits)));
        Self {
            random,
            body: String::new(),
            inputs,
            checksum: constant(32, 0),
        }
    }

    fn input(&mut self, which: usize, bits: u32) -> Value {
        let whole = Value {
            text: format!("%in{which}"),
            bits: 64,
            host: self.inputs[which],
        };
        self.resize(&whole, bits, false)
    }

    fn define(&mut self, bits: u32, text: String, host: impl Fn(usize) -> i128) -> Value {
        let name = format!("%v{}", self.body.len());
        self.body += &format!("  {name} = {text}\n");
        let host = std::array::from_fn(|input| host(input) as u64 & u64::MAX >> (64 - bits));
        Value {
            text: name,
            bits,
            host,
        }
    }

    fn resize(&mut self, a: &Value, bits: u32, with_sign: bool) -> Value {
        let opcode = match bits.cmp(&a.bits) {
            std::cmp::Ordering::Equal => return a.clone(),
            std::cmp::Ordering::Less => "trunc",
            _ if with_sign => "sext",
            _ => "zext",
        };
        let text = format!("{opcode} i{} {} to i{bits}", a.bits, a.text);
        self.define(bits, text, |at| {
            if with_sign {
                signed(a.host[at], a.bits)
            } else {
                a.host[at].into()
            }
        })
    }

    fn select(&mut self, condition: &Value, a: &Value, b: &Value) -> Value {
        let text = format!(
            "select i1 {}, i{bits} {}, i{bits} {}",
            condition.text,
            a.text,
            b.text,
            bits = a.bits
        );
        self.define(a.bits, text, |at| {
            [b, a][condition.host[at] as usize].host[at].into()
        })
    }

    /// Makes a divisor or a shift count one for which the result is defined.
    fn tamed(&mut self, operation: &str, b: &Value) -> Value {
        let bits = b.bits;
        match operation {
            "shl" | "lshr" | "ashr" if b.host.iter().any(|&count| count >= bits.into()) => {
                match b.text.starts_with('%') {
                    true => self.apply("urem", b, &constant(bits, bits.into())),
                    false => constant(bits, b.host[0] % u64::from(bits)),
                }
            }
            "udiv" | "urem" | "sdiv" | "srem" => {
                let forbidden = [
                    0,
                    if operation.starts_with('s') {
                        u64::MAX
                    } else {
                        0
                    },
                ];
                forbidden.iter().fold(b.clone(), |b, &value| {
                    let value = constant(bits, value);
                    if !b.host.contains(&value.host[0]) {
                        return b;
                    }
                    let equal = self.apply("eq", &b, &value);
                    self.select(&equal, &constant(bits, 1), &b)
                })
            }
            _ => b.clone(),
        }
    }

    fn apply(&mut self, operation: &str, a: &Value, b: &Value) -> Value {
        let bits = a.bits;
        // A one-bit number has no signed divisor that is always safe.
        if bits == 1 && matches!(operation, "sdiv" | "srem")
            || operation == "bswap" && !bits.is_multiple_of(16)
        {
            return a.clone();
        }
        let b = &self.tamed(operation, b);
        let (ty, x, y) = (format!("i{bits}"), &a.text, &b.text);
        let host = |at: usize| exact(operation, bits, [a.host[at], b.host[at], b.host[at]]);
        let (low, high) = match operation.starts_with('s') {
            true => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
            false => (0, (1 << bits) - 1),
        };
        let call =
            |result: &str, rest: String| format!("call {result} @llvm.{operation}({ty} {x}{rest})");
        let second = format!(", {ty} {y}");
        match operation {
            "memory" => self.through_memory(a),
            "switch" => self.switch(a, b),
            "freeze" => self.define(bits, format!("freeze {ty} {x}"), |at| a.host[at].into()),
            "eq" | "ne" | "ugt" | "uge" | "ult" | "ule" | "sgt" | "sge" | "slt" | "sle" => {
                self.define(1, format!("icmp {operation} {ty} {x}, {y}"), host)
            }
            "ucmp" | "scmp" => self.define(
                bits.max(2),
                call(&format!("i{}", bits.max(2)), second),
                host,
            ),
            "umin" | "umax" | "smin" | "smax" => self.define(bits, call(&ty, second), host),
            "fshl" | "fshr" => self.define(bits, call(&ty, second.repeat(2)), host),
            "abs" | "ctlz" | "cttz" => self.define(bits, call(&ty, ", i1 false".into()), host),
            "ctpop" | "bitreverse" | "bswap" => self.define(bits, call(&ty, String::new()), host),
            _ if operation.ends_with("sat") => {
                self.define(bits, call(&ty, second), |at| host(at).clamp(low, high))
            }
            _ if operation.ends_with("overflow") => {
                let pair = format!("{{{ty}, i1}}");
                let both = self.define(1, call(&pair, second), |_| 0).text;
                let wrapped = |at| (!(low..=high).contains(&host(at))).into();
                let flag = self.define(1, format!("extractvalue {pair} {both}, 1"), wrapped);
                self.observe(&flag);
                self.define(bits, format!("extractvalue {pair} {both}, 0"), host)
            }
            _ => self.define(bits, format!("{operation} {ty} {x}, {y}"), host),
        }
    }

    /// Stores it at an even or an odd address, and loads it back in a function of its own.
    fn through_memory(&mut self, a: &Value) -> Value {
        let (offset, bits) = (self.random.below(4), a.bits);
        let align = 2 - offset % 2;
        let place = self
            .define(
                32,
                format!("getelementptr i8, ptr %slot, i32 {offset}"),
                |_| 0,
            )
            .text;
        let hidden = self
            .define(32, format!("call ptr @hide(ptr {place})"), |_| 0)
            .text;
        self.body += &format!("  store i{bits} {}, ptr {hidden}, align {align}\n", a.text);
        self.define(
            bits,
            format!("load i{bits}, ptr {place}, align {align}"),
            |at| a.host[at].into(),
        )
    }

    /// Gives `b` if `a` is one of a few values, and otherwise `a`.
    fn switch(&mut self, a: &Value, b: &Value) -> Value {
        let (bits, id) = (a.bits, self.body.len());
        let mut cases: Vec<u64> = (0..=self.random.below(7))
            .map(|_| self.random.pick(&a.host))
            .collect();
        cases.sort_unstable();
        cases.dedup();
        let list: Vec<String> = cases
            .iter()
            .map(|&case| format!("i{bits} {}, label %hit{id}", signed(case, bits)))
            .collect();
        self.body += &format!(
            "  switch i{bits} {}, label %miss{id} [{}]\nhit{id}:\n  br label %join{id}\n\
             miss{id}:\n  br label %join{id}\njoin{id}:\n",
            a.text,
            list.join(" ")
        );
        let text = format!(
            "phi i{bits} [{}, %hit{id}], [{}, %miss{id}]",
            b.text, a.text
        );
        self.define(bits, text, |at| {
            if cases.contains(&a.host[at]) { b } else { a }.host[at].into()
        })
    }

    fn observe(&mut self, value: &Value) {
        let (wide, old) = (self.resize(value, 64, false), self.checksum.clone());
        let text = format!("call i32 @mix(i32 {}, i64 {})", old.text, wide.text);
        let mix =
            |at: usize| (old.host[at] * 33 + (wide.host[at] >> 32) * 5).wrapping_add(wide.host[at]);
        self.checksum = self.define(32, text, |at| mix(at).into());
    }

    fn finish(self, name: &str, module: &mut String, cases: &mut Vec<Case>) {
        *module += &format!(
            "define i32 @{name}(i64 %in0, i64 %in1) {{\n  %slot = alloca [12 x i8], align 2\n{}  ret i32 {}\n}}\n",
            self.body, self.checksum.text
        );
        for at in 0..INPUTS {
            let halves = self
                .inputs
                .map(|input| [(input[at] >> 32) as u32, input[at] as u32]);
            cases.push(Case::new(
                name,
                halves.concat(),
                self.checksum.host[at] as u32,
            ));
        }
    }
}

const SHARED: &str = r#"
define internal ptr @hide(ptr %pointer) { ret ptr %pointer }
define internal i32 @mix(i32 %old, i64 %value) {
  %upper = lshr i64 %value, 32
  %high = trunc i64 %upper to i32
  %low = trunc i64 %value to i32
  %a = mul i32 %old, 33
  %b = mul i32 %high, 5
  %c = add i32 %a, %b
  %new = add i32 %c, %low
  ret i32 %new
}
"#;

pub fn every_operation_at_every_width(toolchain: Toolchain) -> Result<()> {
    let mut random = Random(1);
    // In groups, since QEMU runs only what fits one resource.
    for group in 0..16 {
        let (mut module, mut cases) = (SHARED.to_owned(), vec![]);
        for bits in (group + 1..=64).step_by(16) {
            for (index, operation) in OPERATIONS.split(' ').enumerate() {
                let mut function = Function::new(&mut random, bits);
                let (a, b) = (function.input(0, bits), function.input(1, bits));
                let fixed = constant(bits, function.random.awkward(bits));
                for b in [b, fixed] {
                    let result = function.apply(operation, &a, &b);
                    let result = function.resize(&result, 64, index % 2 == 1);
                    function.observe(&result);
                }
                function.finish(
                    &format!("{}_{bits}", operation.replace('.', "_")),
                    &mut module,
                    &mut cases,
                );
            }
        }
        check(
            &machines::module(&format!("widths-{group}"), &module, toolchain)?,
            &cases,
        )?;
    }
    Ok(())
}

pub fn a_widened_number_is_shifted_and_wraps_as_unsigned(toolchain: Toolchain) -> Result<()> {
    let text = "define i32 @subject(i32 %n) {
        %word = trunc i32 %n to i16
        %long = sext i16 %word to i32
        %shifted = lshr i32 %long, 3
        ret i32 %shifted
    }
    define i32 @wraps(i32 %n) {
        %product = mul i32 %n, 12
        %rest = urem i32 %product, 6
        ret i32 %rest
    }";
    let cases = [
        Case::new("subject", [0x8000], 0x1fff_f000),
        Case::new("wraps", [u32::MAX], 4),
    ];
    check(&machines::module("shift", text, toolchain)?, &cases).map(drop)
}

/// Values feed one another across widths, which is where knowing some of their bits goes wrong.
pub fn random_chains_of_operations(toolchain: Toolchain) -> Result<()> {
    let operations: Vec<&str> = OPERATIONS.split(' ').collect();
    for seed in seeds() {
        let (mut random, mut module, mut cases) = (Random(seed), SHARED.to_owned(), vec![]);
        for index in 0..50 {
            let mut function = Function::new(&mut random, [8, 16, 32, 64][index % 4]);
            let mut pool = vec![
                function.input(0, 32),
                function.input(1, 16),
                function.input(1, 8),
            ];
            for _ in 0..30 {
                let random = &mut *function.random;
                let (odd, common) = (
                    random.below(64) as u32 + 1,
                    random.pick(&[13, 23, operations.len()]),
                );
                let bits = random.pick(&[8, 8, 8, 16, 16, 16, 32, 32, 32, odd]);
                let (operation, with_sign) =
                    (random.pick(&operations[..common]), random.below(4) == 0);
                let fixed = constant(bits, random.awkward(bits));
                let (a, b) = (random.pick(&pool), random.pick(&pool));
                let (b, observed) = (random.pick(&[b, fixed]), random.below(4) == 0);
                let [a, b] = [a, b].map(|value| function.resize(&value, bits, with_sign));
                let mut result = function.apply(operation, &a, &b);
                if result.bits == 1 && with_sign {
                    result = function.select(&result, &a, &b);
                }
                if observed {
                    function.observe(&result);
                }
                pool.push(result);
            }
            function.finish(&format!("chain_{index}"), &mut module, &mut cases);
        }
        check(
            &machines::module(&format!("chains-{seed}"), &module, toolchain)?,
            &cases,
        )?;
    }
    Ok(())
}
