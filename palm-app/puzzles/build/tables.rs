//! Packs the boards into the statics that `src/tables.rs` includes.
//!
//! The handheld's code runs in place and cannot hold a pointer, so each kind of entry has one
//! pool for all boards, and a board's `Spec` holds offsets into the pools.

use std::cmp::Reverse;
use std::fmt::{Debug, Write};

use anyhow::{Context, Result, ensure};

use crate::columns::Columns;
use crate::description::{Description, Rectangle};
use crate::{classic, ladder};

/// A table made of runs, in which equal runs are stored once.
#[derive(Default)]
struct Pool<T>(Vec<T>);

impl<T: Clone + PartialEq> Pool<T> {
    fn add(&mut self, run: &[T]) -> usize {
        if run.is_empty() {
            return 0;
        }
        let known = self.0.windows(run.len()).position(|stored| stored == run);
        known.unwrap_or_else(|| {
            self.0.extend_from_slice(run);
            self.0.len() - run.len()
        })
    }
}

#[derive(Default)]
struct Pools {
    sets: Pool<u64>,
    pairs: Pool<[u8; 2]>,
    guides: Pool<Rectangle>,
}

pub fn source(boards: &[Description]) -> Result<String> {
    let mut out = String::new();
    let mut pools = Pools::default();
    let mut specs = vec![String::new(); boards.len()];
    // Widest first, so that the planes which hold the high bits of sets can end early.
    let mut order: Vec<usize> = (0..boards.len()).collect();
    order.sort_by_key(|&index| Reverse(boards[index].lights()));
    let longest_title = boards.iter().map(|board| board.title.len()).max();
    let longest_title = longest_title.unwrap_or(0);
    writeln!(out, "const LONGEST_TITLE: usize = {longest_title};")?;
    for index in order {
        let board = &boards[index];
        let context = || format!("boards.toml: board {}", board.name);
        let columns = board.flips().and_then(Columns::new).with_context(context)?;
        if index == 0 {
            classic::tables(&mut out, &columns).with_context(context)?;
        }
        specs[index] =
            spec(board, &columns, index == 0, longest_title, &mut pools).with_context(context)?;
    }

    identities(&mut out, boards)?;
    writeln!(
        out,
        "pub static SPECS: [Spec; {}] = [{}];",
        specs.len(),
        specs.join(",\n")
    )?;
    let sets = &pools.sets.0;
    let (lower, long) = (plane(sets, 0, 32), plane(sets, 16, 48).len());
    table(&mut out, "static SETS_LOW", "u32", &lower[..long])?;
    table(&mut out, "static SETS_SHORT", "u16", &lower[long..])?;
    let wide = plane(sets, 40, 24).len();
    let upper = plane(sets, 32, 32);
    table(&mut out, "static SETS_WIDE", "u32", &upper[..wide])?;
    table(&mut out, "static SETS_NARROW", "u8", &upper[wide..])?;
    table(&mut out, "static PAIRS", "[u8; 2]", &pools.pairs.0)?;
    table(&mut out, "static GUIDES", "[u8; 4]", &pools.guides.0)?;
    Ok(out)
}

pub fn table(out: &mut String, item: &str, element: &str, values: &[impl Debug]) -> Result<()> {
    Ok(writeln!(
        out,
        "pub {item}: [{element}; {}] = {values:?};",
        values.len()
    )?)
}

/// Some of the bits of every set, without the zeros at the end.
fn plane(sets: &[u64], lowest: u32, bits: u32) -> Vec<u64> {
    let mut plane: Vec<u64> = sets
        .iter()
        .map(|set| set >> lowest & ((1 << bits) - 1))
        .collect();
    while plane.pop_if(|last| *last == 0).is_some() {}
    plane
}

fn identities(out: &mut String, boards: &[Description]) -> Result<()> {
    let ids: Vec<String> = (0..boards.len()).map(|index| format!("B{index}")).collect();
    writeln!(
        out,
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub enum Id {{ {} }}",
        ids.join(", ")
    )?;
    writeln!(
        out,
        "pub const IDS: [Id; {}] = [Id::{}];",
        ids.len(),
        ids.join(", Id::")
    )?;
    let names: Vec<&String> = boards.iter().map(|board| &board.name).collect();
    table(out, "const NAMES", "&str", &names)?;
    let most = boards.iter().map(Description::lights).max().unwrap_or(0);
    writeln!(out, "pub const MAX_LIGHTS: u8 = {most};")?;
    if boards.len() > 1 {
        let traced: Vec<usize> = (0..boards.len())
            .filter(|&index| boards[index].fresh_traces)
            .collect();
        ensure!(
            traced.len() == 1 && boards[traced[0]].lights() == 9,
            "fresh_traces belongs to the 3x3 board alone"
        );
        writeln!(out, "pub const TRACED: Id = Id::B{};", traced[0])?;
        let most = boards
            .iter()
            .filter(|board| board.lit_only)
            .map(Description::lights)
            .max();
        writeln!(
            out,
            "pub const MAX_LIT_ONLY_LIGHTS: u8 = {};",
            most.unwrap_or(0)
        )?;
    } else {
        writeln!(out, "pub const MAX_LIT_ONLY_LIGHTS: u8 = 0;")?;
    }
    Ok(())
}

fn spec(
    board: &Description,
    columns: &Columns,
    is_classic: bool,
    longest_title: usize,
    pools: &mut Pools,
) -> Result<String> {
    ensure!(
        !board.lit_only || columns.quiet.is_empty(),
        "lit_only needs a board with one solution to each position"
    );
    let puzzles = ladder::puzzles(board, columns)?;
    let guides = board.guides()?;
    let twins = columns.twins();
    // Classic has the tables of `classic` in place of these, unless it is alone.
    let solver = if is_classic && std::env::var_os("CARGO_FEATURE_FAMILY").is_some() {
        Vec::new()
    } else {
        [&columns.inverse[..], &columns.quiet].concat()
    };
    let needs_twins = !is_classic && !columns.quiet.is_empty();
    let shapes = [board.shape(|_, _| true), board.big_x(), board.cross()];
    let flips = match &*board.name {
        "cube" => "ON_CUBE".to_owned(),
        "deluxe-x" => "DIAGONALLY".to_owned(),
        _ => pools.sets.add(&columns.flips).to_string(),
    };
    let fields = [
        ("solver", pools.sets.add(&solver)),
        ("shapes", pools.sets.add(&shapes)),
        ("puzzles", pools.sets.add(&puzzles)),
        ("corners", pools.pairs.add(&board.corners())),
        (
            "twins",
            if needs_twins {
                pools.pairs.add(&twins)
            } else {
                0
            },
        ),
        ("guides", pools.guides.add(&guides)),
        ("guide_count", guides.len()),
        ("title_length", board.title.len()),
        ("lights", board.lights()),
        ("side", board.side.into()),
        ("cell", board.cell.into()),
        ("quiet_count", columns.quiet.len()),
        ("puzzle_count", puzzles.len()),
        ("largest_random", twins.len()),
    ];
    let fields: String = fields
        .map(|(name, value)| format!("{name}: {value}, "))
        .concat();
    Ok(format!(
        "Spec {{ flips: {flips}, title: {:?}, {fields}lit_only: {} }}",
        format!("{:longest_title$}", board.title).as_bytes(),
        board.lit_only
    ))
}
