//! Random Rust, with loops, matches, tables and calls, against the same source run on the host.
//!
//! The larger programs' calls and tables also outreach the 68000's 32 KB, or one resource.

use crate::machines::{Case, build, check, output, scratch};
use crate::{Random, seeds};
use anyhow::Result;
use palm_build::{Code, Toolchain};
use std::path::PathBuf;
use std::process::Command;

const TYPES: [&str; 12] = [
    "u8", "u8", "i8", "u16", "u16", "i16", "i16", "u32", "u32", "i32", "u64", "i64",
];
/// The length of source that makes some 43 KB of code.
const LARGE: usize = 198_000;
const TABLES: usize = 12;
const INPUTS: [u32; 5] = [0, 1, 0x80, 0x1234_5678, u32::MAX];

struct Signature {
    params: Vec<&'static str>,
    results: [&'static str; 2],
}

struct Writer {
    random: Random,
    /// The types of `v0`, `v1` and so on.
    variables: Vec<&'static str>,
    /// The first few call nothing, and the others call only those, which bounds the stack.
    leaves: Vec<Signature>,
    may_call: bool,
}

impl Writer {
    fn variable(&mut self) -> (String, &'static str) {
        let index = self.random.below(self.variables.len());
        (format!("v{index}"), self.variables[index])
    }

    fn index(&mut self, depth: usize, length: usize) -> String {
        let ty = self.random.pick(&["u8", "u16", "u32"]);
        format!("({} % {length}) as usize", self.expression(ty, depth))
    }

    fn condition(&mut self, depth: usize) -> String {
        let (ty, test) = (
            self.random.pick(&TYPES),
            self.random.pick(&["==", "!=", "<", "<=", ">", ">="]),
        );
        let simple = format!(
            "{} {test} {}",
            self.expression(ty, depth),
            self.expression(ty, 0)
        );
        match self.random.pick(&["", "", "", "&&", "||", "^"]) {
            "" => simple,
            join => format!("({simple}) {join} ({})", self.condition(0)),
        }
    }

    fn expression(&mut self, ty: &'static str, depth: usize) -> String {
        let bits: u32 = ty[1..].parse().unwrap_or(8);
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.below(4) {
                0 => format!("({}_u64 as {ty})", self.random.awkward(bits)),
                _ => format!("({} as {ty})", self.variable().0),
            };
        };
        let (a, b) = (self.expression(ty, depth), self.expression(ty, 0));
        let random = &mut self.random;
        match random.below(13) {
            0..=2 => format!("({a} {} {b})", random.pick(&["&", "|", "^"])),
            3..=5 => {
                let method = "wrapping_add wrapping_add wrapping_sub wrapping_mul saturating_add saturating_sub min max";
                format!(
                    "{a}.{}({b})",
                    random.pick(&method.split(' ').collect::<Vec<_>>())
                )
            }
            6 => format!(
                "{a}.checked_{}({b}).unwrap_or(7)",
                random.pick(&["add", "sub", "mul", "div", "rem"])
            ),
            7 => format!(
                "{a}.{}({b} as u32)",
                random.pick(&["wrapping_shl", "wrapping_shr", "rotate_left"])
            ),
            8 => format!(
                "({a} {} {})",
                random.pick(&["<<", ">>", ">>"]),
                random.below(bits as usize)
            ),
            9 => {
                let method = random.pick(&[
                    "count_ones",
                    "leading_zeros",
                    "trailing_zeros",
                    "swap_bytes",
                    "wrapping_neg",
                ]);
                format!("({a}.{method}() as {ty})")
            }
            10 => format!("(if {} {{ {a} }} else {{ {b} }})", self.condition(depth)),
            11 => format!(
                "(T{}[{}] as {ty})",
                random.below(TABLES),
                self.index(depth, 100)
            ),
            _ => format!(
                "({}[{}] as {ty})",
                random.pick(&["shared", "local"]),
                self.index(depth, 6)
            ),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        (0..=self.random.below(3))
            .map(|_| self.statement(depth) + "\n")
            .collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let ((name, ty), (other, other_ty)) = (self.variable(), self.variable());
        match self.random.below(if depth == 0 { 6 } else { 10 }) {
            0 => format!(
                "shared[{}] ^= {};",
                self.index(0, 6),
                self.expression("u16", 1)
            ),
            1 => format!(
                "local[{}] = {};",
                self.index(0, 6),
                self.expression("u8", 1)
            ),
            2 => format!("({name}, {other}) = ({other} as {ty}, {name} as {other_ty});"),
            3 if self.may_call => {
                let callee = self.random.below(self.leaves.len());
                let params = self.leaves[callee].params.clone();
                let args: Vec<String> = params.iter().map(|ty| self.expression(ty, 0)).collect();
                format!(
                    "let r = f{callee}(shared, {}); {name} ^= r.0 as {ty}; {other} = r.1 as _;",
                    args.join(", ")
                )
            }
            3..6 => format!("{name} ^= {};", self.expression(ty, 2)),
            6 | 7 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.condition(1),
                self.block(depth - 1),
                self.block(0)
            ),
            8 => format!(
                "for i in 0..{} % 5 {{ {name} = {name}.wrapping_add(i as {ty}); {} if {} {{ break }} }}",
                self.expression("u8", 0),
                self.block(depth - 1),
                self.condition(0)
            ),
            _ => {
                let (step, count) = (self.random.pick(&[1, 1, 5]), self.random.below(7));
                let arms: Vec<String> = (0..=count)
                    .map(|arm| format!("{} => {{ {} }}", arm * step, self.statement(0)))
                    .collect();
                format!(
                    "match {name} % {} {{ {} _ => {{}} }}",
                    (count + 2) * step,
                    arms.join("\n")
                )
            }
        }
    }

    fn function(&mut self, number: usize) -> (String, Signature) {
        let params: Vec<_> = (0..=self.random.below(7))
            .map(|_| self.random.pick(&TYPES))
            .collect();
        let results = [(); 2].map(|()| self.random.pick(&TYPES));
        self.variables = params.clone();
        let list: Vec<String> = params
            .iter()
            .enumerate()
            .map(|(index, ty)| format!("mut v{index}: {ty}"))
            .collect();
        let text = format!(
            "#[inline(never)] fn f{number}(shared: &mut [u16; 6], {}) -> ({}, {}) {{\n\
             let mut local = [v0 as u8; 6];\n{}{}({}, {})\n}}\n",
            list.join(", "),
            results[0],
            results[1],
            self.block(2),
            self.block(1),
            self.expression(results[0], 2),
            self.expression(results[1], 1),
        );
        (text, Signature { params, results })
    }
}

/// A library of about `length` characters, all of whose functions `run` calls.
fn program(seed: u64, length: usize) -> String {
    let mut writer = Writer {
        random: Random(seed),
        variables: vec![],
        leaves: vec![],
        may_call: false,
    };
    let (mut text, mut calls) = (String::new(), String::new());
    for table in 0..TABLES {
        let entries: Vec<u64> = (0..100).map(|_| writer.random.next() % 251).collect();
        text += &format!(
            "static T{table}: [{}; 100] = {entries:?};\n",
            ["u8", "u16", "u32"][table % 3]
        );
    }
    for number in 0.. {
        if text.len() > length {
            break;
        }
        let (function, signature) = writer.function(number);
        let args = signature
            .params
            .iter()
            .zip(0..)
            .map(|(ty, turn)| format!("(sum >> {turn} ^ seed) as {ty}"));
        let [first, second] = signature
            .results
            .map(|ty| if ty.ends_with("64") { ">> 16" } else { "" });
        calls += &format!(
            "let r = f{number}(&mut shared, {}); mix(&mut sum, (r.0 {first}) as u32, (r.1 {second}) as u32);\n",
            args.collect::<Vec<_>>().join(", ")
        );
        text += &function;
        writer.may_call = text.len() > length / 2;
        if !writer.may_call {
            writer.leaves.push(signature);
        }
    }
    format!(
        "#![cfg_attr(target_arch = \"m68k\", no_std)]\n#![allow(warnings)]\n{text}
        #[inline(never)] fn mix(sum: &mut u32, a: u32, b: u32) {{ *sum = (sum.rotate_left(5) ^ a).wrapping_add(b) }}
        #[unsafe(no_mangle)] extern \"C\" fn run(seed: u32) -> u32 {{
            let (mut sum, mut shared) = (seed, [seed as u16; 6]);\n{calls}
            for word in shared {{ mix(&mut sum, word.into(), 1) }}
            sum
        }}
        #[cfg(target_arch = \"m68k\")] #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}
        #[cfg(not(target_arch = \"m68k\"))] fn main() {{ for seed in {INPUTS:?} {{ println!(\"{{}}\", run(seed)) }} }}\n"
    )
}

fn write_crate(folder: &str, source: &str) -> Result<PathBuf> {
    scratch(&format!("{folder}/src/lib.rs"), source)?;
    let manifest = "[package]\nname = \"generated\"\nedition = \"2024\"\n[workspace]\n";
    Ok(scratch(&format!("{folder}/Cargo.toml"), manifest)?.with_file_name(""))
}

fn check_program(seed: u64, length: usize, toolchain: Toolchain) -> Result<Code> {
    let folder = format!("{toolchain:?}/generated-{seed}-{length}");
    let folder = write_crate(&folder, &program(seed, length))?;
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    output(
        rustc
            .arg("--edition=2024")
            .arg(folder.join("src/lib.rs"))
            .arg("-o")
            .arg(folder.join("host")),
    )?;
    let answers = String::from_utf8(output(&mut Command::new(folder.join("host")))?)?;
    let answers: Vec<u32> = answers.lines().map(str::parse).collect::<Result<_, _>>()?;
    let cases = (0..INPUTS.len()).map(|at| Case::new("run", [INPUTS[at]], answers[at]));
    check(
        &build(&folder).toolchain(toolchain),
        &cases.collect::<Vec<_>>(),
    )
}

/// The first is past 40 KB. So are the rest if `SEEDS` is set, and otherwise they are quick.
pub fn random_programs_give_the_hosts_answers(toolchain: Toolchain) -> Result<()> {
    for seed in seeds() {
        let large = seed == 0 || std::env::var_os("SEEDS").is_some();
        let code = check_program(seed, if large { LARGE } else { LARGE / 6 }, toolchain)?;
        let (size, resources) = (code.bytes.len(), code.resources().len());
        assert!(
            seed > 0 || size > 40 * 1024 && resources == 1,
            "{size} bytes in {resources} resources"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs prc-tools and PALM_SDK"]
fn prc_tools_builds_a_program_past_80_kb() -> Result<()> {
    let code = check_program(0, LARGE * 2, Toolchain::PrcTools)?;
    assert!(
        code.bytes.len() > 80 * 1024,
        "only {} bytes",
        code.bytes.len()
    );
    Ok(())
}

#[test]
fn the_same_source_in_another_folder_gives_the_same_bytes() -> Result<()> {
    let source = program(0, LARGE / 10);
    let bytes = |folder: &str| anyhow::Ok(build(write_crate(folder, &source)?).compile()?.bytes);
    assert_eq!(bytes("here")?, bytes("somewhere/else")?);
    Ok(())
}
