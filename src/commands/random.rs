//! `lightsout random`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use puzzles::Board;
use puzzles::random::deal;

use super::batch::{Progress, board_parser, generator};

/// Print random puzzles of an exact minimum, one board a line
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  lightsout random --board cube --moves 12 --count 3 --seed 1"
)]
pub struct Args {
    /// Which board
    #[arg(long, value_name = "KIND", default_value = "classic", ignore_case = true, value_parser = board_parser())]
    board: Board,
    /// The fewest moves that solve each puzzle
    #[arg(long, value_name = "N")]
    moves: i64,
    /// How many puzzles; a board may come more than once
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub fn run(
    Args {
        board,
        moves,
        count,
        seed,
    }: Args,
) -> Result<ExitCode> {
    let largest = board.largest_random();
    ensure!(
        (1..=largest.into()).contains(&moves),
        "--moves must be from 1 to {largest} on the {} board, not {moves}",
        board.name()
    );
    let mut rng = generator(seed);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut progress = Progress::start();
    for _ in 0..count {
        let puzzle = loop {
            if let Some(puzzle) = deal(board, moves as u8, &mut rng) {
                break puzzle;
            }
        };
        writeln!(out, "{}", board.text(puzzle))?;
        progress.count_board();
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
