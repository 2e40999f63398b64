//! `lightsout solve`.

mod answer;
mod plain;
mod reader;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use puzzles::Board;

use super::batch::Progress;
use super::batch::kind::{Kind, Puzzle};
use crate::output::remark;
use answer::Answer;
pub use answer::Solvers;
pub use reader::{Event, Input};

/// Find a shortest solution of each board in a file, or of a code
///
/// Paste a board as it is: rows on lines or between slashes, an array from any language, a table,
/// or a grid of any two symbols. Each guess gets a note on standard error. Plain grids may be up to
/// 100x100.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '...../...../#.#.#/...../.....' | lightsout solve --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Solve the puzzle that a code names, or a link that ends in #CODE, in place of a file
    #[arg(long, conflicts_with_all = ["file", "board", "tap", "colours", "lit", "dashes"])]
    code: Option<String>,
    /// Print a line of JSON for each board
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let write = match (args.json, io::stdout().is_terminal()) {
        (true, _) => Answer::write_json,
        (false, true) => Answer::write_picture,
        (false, false) => Answer::write_line,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut solvers = Solvers::default();
    let mut progress = Progress::start();
    let mut status = ExitCode::SUCCESS;
    let mut take = |event| match event {
        Event::Board(puzzle) => {
            let answer = solvers.answer(puzzle);
            if !answer.is_solved() {
                status = ExitCode::FAILURE;
            }
            progress.count_board();
            Ok(write(&answer, &mut out)?)
        }
        Event::Flush => Ok(out.flush()?),
    };
    if let Some(code) = &args.code {
        let puzzle = Puzzle::from_code(code)?;
        if !args.json && puzzle.kind != Kind::Toy(Board::CLASSIC) {
            remark(&format!("note: the code is for {}", puzzle.kind.rules()));
        }
        take(Event::Board(puzzle))?;
        take(Event::Flush)?;
    } else {
        args.input.read("solve", take)?;
    }
    Ok(status)
}
