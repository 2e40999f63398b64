//! `lightsout solve`.

mod answer;
mod line;
mod reader;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use puzzles::Board;
use text_input::Lines;

use super::batch::{Progress, board_parser};
use answer::Answer;
use reader::Reader;

/// Find a shortest solution of each board in a file
///
/// Rows go on lines or between slashes. Lit is #, 1 or X, and dark is ., 0, O or -. Spaces, commas,
/// semicolons or tabs may part the cells; blank lines and titles are passed over.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '...../...../#.#.#/...../.....' | lightsout solve --json")]
pub struct Args {
    /// Which board; needed only where its size does not say
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = board_parser())]
    board: Option<Board>,
    /// Print a line of JSON for each board
    #[arg(long)]
    json: bool,
    /// The boards; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut lines = Lines::open(&args.file).map_err(|error| {
        let name = args.file.to_string_lossy();
        if matches!(line::read(&name), line::Content::Rows(rows) if rows.len() > 2) {
            anyhow::anyhow!(
                "{name} is a board, not a file; try: echo '{}' | lightsout solve",
                name.replace('\'', "")
            )
        } else {
            error
        }
    })?;
    if args.file.as_os_str() == "-" && io::stdin().is_terminal() {
        writeln!(
            io::stderr(),
            "Type a board, such as ...../...../#.#.#/...../..... (Ctrl-D ends)."
        )?;
    }
    let write = match (args.json, io::stdout().is_terminal()) {
        (true, _) => Answer::write_json,
        (false, true) => Answer::write_picture,
        (false, false) => Answer::write_line,
    };

    let mut out = BufWriter::new(io::stdout().lock());
    let mut reader = Reader::new(args.board);
    let mut progress = Progress::start();
    let mut all_solved = true;
    loop {
        let line = lines.next().transpose()?;
        let outcome = match &line {
            Some(line) => reader.feed(line),
            None => reader.finish(),
        };
        // The boards before a fault are still answered.
        for (board, position) in reader.take_boards() {
            let answer = Answer::new(board, position);
            all_solved &= answer.is_solved();
            write(&answer, &mut out)?;
            progress.count_board();
        }
        outcome?;
        if lines.may_wait() {
            out.flush()?;
        }
        if line.is_none() {
            out.flush()?;
            return Ok(if all_solved {
                ExitCode::SUCCESS
            } else {
                ExitCode::FAILURE
            });
        }
    }
}
