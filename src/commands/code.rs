//! `lightsout code`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::batch::Progress;
use super::solve::{Event, Input, Solvers};
use crate::output::remark;

/// After this many boards with no solution, the rest are only counted.
const MOST_NOTES: u64 = 20;

/// Print the code of each board in a file, for Game/Share on a Palm or the web page's address
///
/// Boards are read as solve reads them. Any board of the game has a code, and so has any grid from
/// 3x3 to 10x10. solve --code goes the other way.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '...../...../#.#.#/...../.....' | lightsout code")]
pub struct Args {
    #[command(flatten)]
    input: Input,
}

pub fn run(Args { input }: Args) -> Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut solvers = Solvers::default();
    let mut progress = Progress::start();
    let (mut number, mut unsolvable) = (0_u64, 0);
    input.read("code", |event| {
        let Event::Board(puzzle) = event else {
            return Ok(out.flush()?);
        };
        number += 1;
        let code = (puzzle.code()).with_context(|| format!("board {number} has no code"))?;
        writeln!(out, "{code}")?;
        progress.count_board();
        if !solvers.answer(puzzle).is_solved() {
            unsolvable += 1;
            if unsolvable <= MOST_NOTES {
                out.flush()?;
                remark(&format!("note: board {number}, {code}, has no solution"));
            }
        }
        Ok(())
    })?;
    if unsolvable > MOST_NOTES {
        remark(&format!(
            "note: {unsolvable} boards in all have no solution"
        ));
    }
    Ok(ExitCode::SUCCESS)
}
