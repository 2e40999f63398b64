//! The puzzles of Puzzle mode.
//!
//! Saved progress refers to these, so they have a generator of their own, which stays as it is
//! however Random mode's is tuned.

use anyhow::{Context, Result, bail, ensure};

use crate::columns::{Columns, members, sum};
use crate::description::{Description, Puzzles};

/// Enough that a ladder fails only if it asks for puzzles that hardly exist.
const ATTEMPTS: u32 = 20_000;

pub fn puzzles(board: &Description, columns: &Columns) -> Result<Vec<u64>> {
    let puzzles = match board.puzzles {
        Puzzles::File { ref file } => {
            read(&crate::resource(file)?, columns).context(file.clone())?
        }
        Puzzles::Ladder {
            count,
            easiest,
            hardest,
            seed,
        } => {
            ensure!(
                count > 1 && (1..=hardest).contains(&easiest),
                "a ladder needs two puzzles or more, from easiest up to hardest"
            );
            let steps = count - 1;
            let minimums =
                (0..count).map(|step| easiest + (step * (hardest - easiest) + steps / 2) / steps);
            generate(minimums, board.lit_only, columns, SplitMix(seed))?
        }
    };
    ensure!(
        (1..=50).contains(&puzzles.len()),
        "a board has 1 to 50 puzzles"
    );
    Ok(puzzles)
}

/// Reads rows of level, minimum and board, and holds each to the minimum that it states.
fn read(text: &str, columns: &Columns) -> Result<Vec<u64>> {
    let lights = columns.flips.len();
    let mut puzzles = Vec::new();
    for row in text.lines().filter(|row| !row.starts_with('#')).skip(1) {
        let [level, minimum, picture] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("expected level, minimum and board: {row}");
        };
        ensure!(
            level.parse() == Ok(puzzles.len() + 1),
            "level {level} is out of order"
        );
        let cells = picture.replace('/', "");
        ensure!(
            cells.len() == lights && cells.chars().all(|cell| "#.".contains(cell)),
            "level {level} is not {lights} of # and ."
        );
        let puzzle = cells.match_indices('#').map(|(light, _)| 1 << light).sum();
        let presses = sum(&columns.inverse, puzzle);
        ensure!(
            members(presses).all(|bit| bit < lights),
            "level {level} has no solution"
        );
        let found = columns.minimum(presses);
        ensure!(
            minimum.parse() == Ok(found),
            "level {level} takes {found} moves, not {minimum}"
        );
        puzzles.push(puzzle);
    }
    Ok(puzzles)
}

fn generate(
    minimums: impl Iterator<Item = u32>,
    lit_only: bool,
    columns: &Columns,
    mut random: SplitMix,
) -> Result<Vec<u64>> {
    let mut puzzles = Vec::new();
    for minimum in minimums {
        let puzzle = (0..ATTEMPTS)
            .filter_map(|_| unplay(minimum, lit_only, columns, &mut random))
            .find(|puzzle| !puzzles.contains(puzzle))
            .with_context(|| format!("found no new puzzle of minimum {minimum}"))?;
        puzzles.push(puzzle);
    }
    Ok(puzzles)
}

/// Plays distinct lights backwards from the dark board; `None` if there is a shorter way back.
fn unplay(minimum: u32, lit_only: bool, columns: &Columns, random: &mut SplitMix) -> Option<u64> {
    let twins = columns.twins();
    // Free choice runs into dead ends near the largest minimum; one light of each pair never does.
    let allowed: u64 = if minimum as usize * 4 > twins.len() * 3 {
        twins.iter().map(|pair| 1 << pair[random.below(2)]).sum()
    } else {
        u64::MAX >> (64 - columns.flips.len())
    };
    let (mut presses, mut position) = (0u64, 0);
    for _ in 0..minimum {
        // A move that is legal forwards leaves its light dark.
        let barred = if lit_only {
            presses | position
        } else {
            presses
        };
        let choices: Vec<usize> = members(allowed & !barred).collect();
        let light = *choices.get(random.below(choices.len().max(1)))?;
        presses |= 1 << light;
        position ^= columns.flips[light];
    }
    (columns.minimum(presses) == minimum).then_some(position)
}

/// The SplitMix64 generator.
struct SplitMix(u64);

impl SplitMix {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }
}
