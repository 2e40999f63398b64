//! Builds and times `baselines.c`, and checks each of its answers against the game's solver.

use crate::{DEALS, app};
use anyhow::{Context, Result, ensure};
use builtin::{Argument, Builtin, Options, Returned};
use device::Device;
use palm_build::{Build, Code};
use palm_db::{Database, Resource};
use puzzles::{Board, Lights, Taps};
use std::fs;

const NAME: &str = "Baselines";
const BOARD: Board = Board::CLASSIC;

pub struct Baselines {
    code: Code,
    palm: Builtin,
}

impl Baselines {
    pub fn build() -> Result<Self> {
        let folder = app::cache().join("baselines");
        let [source, no_rust] = ["baselines.c", "empty.ll"].map(|name| folder.join(name));
        fs::create_dir_all(&folder)?;
        fs::write(&source, include_str!("baselines.c"))?;
        fs::write(folder.join("tables.h"), tables())?;
        fs::write(&no_rust, "")?;
        let code = Build::new(no_rust, app::cache()).c_file(source).compile()?;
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
                BOARD.flipped_by(Taps::on(presses)) == puzzle
                    && Some(presses.count()) == minimum(puzzle)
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
    BOARD.minimum(position)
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
    quiet.sort_by_key(|pattern| pattern.count_ones());
    let (ac, bc, ab) = (quiet[0], quiet[1], quiet[2]);

    let column = |lights: u64| {
        // Elimination from the top leaves only lights 0 and 1, which are the parity checks.
        let row = reduce(&basis, lights << 32);
        // Light 24 is of class C too, and is already in its place.
        let class_c = (0..24).filter(|light| (ac & bc) >> light & 1 == 1);
        let gathered = class_c.fold(0, |packed, light| packed << 1 | row >> light & 1);
        ((row >> 32) << 28 | gathered << 25 | row & 0x1FF_FFFF).to_string()
    };
    let mut c = format!("#define QUIET_AB {ab}\n#define QUIET_AC {ac}\n#define QUIET_BC {bc}\n");
    for (group, ways) in [16, 16, 16, 16, 16, 32].into_iter().enumerate() {
        let columns: Vec<_> = (0..ways)
            .map(|lit: u64| column(lit << (4 * group)))
            .collect();
        c += &format!(
            "static const u32 INVERSE_{group}[] = {{{}}};\n",
            columns.join(", ")
        );
    }
    let ones: Vec<_> = (0..=255u8)
        .map(|byte| byte.count_ones().to_string())
        .collect();
    c + &format!("static const u8 ONES[] = {{{}}};\n", ones.join(", "))
}
