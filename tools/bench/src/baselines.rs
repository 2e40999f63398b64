//! Builds and times `baselines.c`, and checks each of its answers against the game's solver.

use crate::{DEALS, app};
use anyhow::{Context, Result, ensure};
use builtin::{Argument, Builtin, Options, Returned};
use device::Device;
use palm_build::Code;
use palm_db::{Database, Resource};
use puzzles::{Board, Lights};
use std::fs;

const NAME: &str = "Baselines";
const BOARD: Board = Board::CLASSIC;

pub struct Baselines {
    code: Code,
    palm: Builtin,
}

impl Baselines {
    pub fn build() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let source = folder.path().join("baselines.c");
        fs::write(&source, tables() + include_str!("baselines.c"))?;
        let code = app::build(false).c_file(source).compile()?;
        let resource = Resource {
            kind: *b"code",
            id: 1,
            data: code.bytes.clone(),
        };
        let mut palm = Builtin::new(Options::default())?;
        palm.install(&Database::resources(NAME, *b"appl", *b"Base", vec![resource]).to_bytes())?;
        Ok(Self { code, palm })
    }

    fn call(&mut self, function: &str, arguments: &mut [Argument]) -> Result<Returned> {
        let symbol = self
            .code
            .symbol(function)
            .with_context(|| format!("{function} is missing"))?;
        self.palm.call(NAME, symbol.offset as u32, arguments)
    }

    /// The cycles that a solver takes on each of the 50 puzzles.
    pub fn solves(&mut self, function: &str) -> Result<Vec<u64>> {
        let time = |index| {
            let puzzle = BOARD.puzzle(index);
            let returned = self.call(function, &mut [Argument::Long(bits(puzzle))])?;
            let is_right = |presses: Lights| {
                BOARD.effect(presses) == puzzle && Some(presses.count()) == minimum(puzzle)
            };
            ensure!(
                lights(returned.d0).is_some_and(is_right),
                "{function} is wrong on puzzle {}",
                index + 1
            );
            Ok(returned.cycles)
        };
        (0..BOARD.puzzle_count()).map(time).collect()
    }

    /// The cycles that the 1999 method takes for each of many puzzles of difficulty 15.
    pub fn deals(&mut self) -> Result<Vec<u64>> {
        let mut seed = 1999u32.to_be_bytes();
        let time = |_| {
            let returned = self.call(
                "deal_by_retrying",
                &mut [Argument::Long(15), Argument::Buffer(&mut seed)],
            )?;
            ensure!(
                lights(returned.d0).and_then(minimum) == Some(15),
                "deal_by_retrying is wrong"
            );
            Ok(returned.cycles)
        };
        (0..DEALS).map(time).collect()
    }
}

fn bits(lights: Lights) -> u32 {
    u64::from_be_bytes(lights.to_bytes()) as u32
}

fn lights(bits: u32) -> Option<Lights> {
    Lights::from_bytes(&u64::from(bits).to_be_bytes(), BOARD)
}

fn minimum(position: Lights) -> Option<u8> {
    BOARD.solve(position).map(Lights::count)
}

/// The C's tables, by Gaussian elimination.
fn tables() -> String {
    // A row has an effect in its high half and the presses that cause it in its low half.
    let mut basis: Vec<u64> = Vec::new();
    let reduce =
        |basis: &[u64], row: u64| basis.iter().fold(row, |row, pivot| row.min(row ^ pivot));
    let mut quiet = Vec::new();
    for light in 0..BOARD.lights() {
        match reduce(
            &basis,
            u64::from(bits(BOARD.flips(light))) << 32 | 1 << light,
        ) {
            row if row >> 32 == 0 => quiet.push(row),
            row => basis.push(row),
        }
    }
    quiet.push(quiet[0] ^ quiet[1]);
    // Elimination from the top leaves only lights 0 and 1, which go above the presses.
    let inverse = |lights: u64| {
        let row = reduce(&basis, (lights & 0x1FF_FFFF) << 32);
        row as u32 | ((row >> 32) as u32) << 25
    };
    let list = |values: Vec<String>| format!("{{{}}}", values.join(", "));
    let nibble = |n: u32| {
        list(
            (0..16u64)
                .map(|lit| inverse(lit << (4 * n)).to_string())
                .collect(),
        )
    };
    format!(
        "static const unsigned long INVERSE[7][16] = {};\n\
         static const unsigned long QUIET[3] = {};\n\
         static const unsigned char ONES[256] = {};\n",
        list((0..7).map(nibble).collect()),
        list(quiet.iter().map(u64::to_string).collect()),
        list(
            (0..=255u8)
                .map(|byte| byte.count_ones().to_string())
                .collect()
        ),
    )
}
