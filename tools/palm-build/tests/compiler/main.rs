//! The route from Rust to the 68000 is a compiler, and is tested as one.
//!
//! `SEEDS=N` makes the generated tests try N programs each instead of one.

mod generated_ir;
mod generated_rust;
mod machines;
mod refusals;

use anyhow::Result;
use builtin::Builtin;
use device::Device;
use machines::{Case, build, check};
use std::path::Path;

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
    0..std::env::var("SEEDS").map_or(1, |count| count.parse().expect("SEEDS is a number"))
}

#[test]
fn the_corpus_gives_the_hosts_answers() -> Result<()> {
    let mut cases = vec![
        Case::new("out_of_bounds", [3], 7),
        Case::new("mutable_static", [5], 105 * 110),
    ];
    for (name, program) in corpus::PROGRAMS {
        cases.extend([0, 7, 0xdead_beef].map(|seed| Case::new(name, [seed], program(seed))));
    }
    check(&build("corpus"), &cases)
}

#[test]
fn a_panic_shows_an_alert() -> Result<()> {
    let code = build("corpus").compile()?;
    let error = machines::on_builtin(&code, &[Case::new("out_of_bounds", [4], 0)]).unwrap_err();
    assert!(format!("{error:#}").contains("Rust panic"), "{error:#}");
    Ok(())
}

#[test]
fn the_example_draws_where_it_is_tapped() -> Result<()> {
    let hello = Path::new("../../palm-app/hello");
    let prc = build(hello)
        .compile()?
        .prc(&hello.join("resources"), true)?;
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
