//! The route from Rust to the 68000 is a compiler, and is tested as one.
//!
//! `SEEDS=N` makes the generated tests try N programs each instead of three.

mod generated_ir;
mod generated_rust;
mod machines;
mod platform;
mod refusals;

use anyhow::Result;
use builtin::Builtin;
use device::Device;
use machines::{Case, build, check};
use palm_build::Toolchain;
use std::path::Path;

/// Makes two tests of each function, one for each toolchain.
macro_rules! on_both_routes {
    ($($module:ident::$name:ident),*) => {
        mod gcc {
            $(#[test]
            fn $name() -> anyhow::Result<()> {
                $module::$name(palm_build::Toolchain::Gcc)
            })*
            use crate::{generated_ir, generated_rust, platform};
        }
        mod prc_tools {
            $(#[test]
            #[ignore = "needs prc-tools and PALM_SDK"]
            fn $name() -> anyhow::Result<()> {
                $module::$name(palm_build::Toolchain::PrcTools)
            })*
            use crate::{generated_ir, generated_rust, platform};
        }
    };
}

on_both_routes!(
    super::the_corpus_gives_the_hosts_answers,
    super::the_example_draws_where_it_is_tapped,
    generated_ir::every_operation_at_every_width,
    generated_ir::a_widened_number_is_shifted_and_wraps_as_unsigned,
    generated_ir::random_chains_of_operations,
    generated_rust::random_programs_give_the_hosts_answers,
    platform::each_volatile_access_is_one_move,
    platform::only_launches_that_may_use_statics_pay_for_them,
    platform::what_cannot_fit_the_stack_is_refused,
    platform::a_callback_needs_no_statics,
    platform::a_panic_says_where_it_happened,
    platform::several_resources_reach_one_another
);

/// A small seeded generator (SplitMix64).
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, limit: usize) -> usize {
        self.next() as usize % limit
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A number of so many bits: as often as not, one on which arithmetic tends to go wrong.
    fn awkward(&mut self, bits: u32) -> u64 {
        let (top, any) = (1_u64 << (bits - 1), 1_u64 << self.below(bits as usize));
        let (random, small) = (self.next(), self.next() % 20);
        let choices = [
            0,
            1,
            !0,
            top,
            top - 1,
            any,
            any - 1,
            !any,
            small,
            random % any,
            random,
            random,
        ];
        self.pick(&choices) & u64::MAX >> (64 - bits)
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(3, |count| count.parse().expect("SEEDS is a number"))
}

fn the_corpus_gives_the_hosts_answers(toolchain: Toolchain) -> Result<()> {
    let mut cases = vec![
        Case::new("out_of_bounds", [3], 7),
        Case::new("mutable_static", [5], 105 * 110),
    ];
    for (name, program) in corpus::PROGRAMS {
        cases.extend([0, 7, 0xdead_beef].map(|seed| Case::new(name, [seed], program(seed))));
    }
    check(&build("corpus").toolchain(toolchain), &cases).map(drop)
}

#[test]
fn a_panic_shows_an_alert() -> Result<()> {
    let code = build("corpus").compile()?;
    let error = machines::on_builtin(&code, &[Case::new("out_of_bounds", [4], 0)]).unwrap_err();
    let error = format!("{error:#}");
    assert!(error.contains("\"Rust panic\" (line "), "{error}");
    Ok(())
}

#[test]
fn the_hosts_flags_do_not_reach_the_compiler() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let main = folder.path().join("main.ll");
    std::fs::write(&main, "define i32 @PilotMain() { ret i32 0 }")?;
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_palm-build"));
    command.arg(main).arg("--cache").arg(folder.path());
    command.args(["--resources", "../../palm-app/hello/resources"]);
    let variables = ["CC", "CFLAGS", "CPPFLAGS", "TARGET_CFLAGS"];
    machines::output(command.envs(variables.map(|name| (name, "-march=x86-64")))).map(drop)
}

fn the_example_draws_where_it_is_tapped(toolchain: Toolchain) -> Result<()> {
    let hello = Path::new("../../palm-app/hello");
    let build = build(hello).toolchain(toolchain);
    let prc = build.prc(&build.compile()?, hello.join("resources"))?;
    let mut palm = Builtin::new(builtin::Options::default())?;
    palm.install(&prc)?;
    palm.launch("Hello")?;
    palm.settle()?;
    assert_eq!(palm.screen()?.pixel(40, 120), [255; 3]);
    palm.pen_down(40, 120)?;
    palm.pen_up()?;
    palm.settle()?;
    assert_eq!(palm.screen()?.pixel(40, 120), [0; 3]);
    palm.leave()
}
