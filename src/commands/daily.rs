//! `lightsout daily`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use puzzles::{Board, daily};

use crate::calendar;

/// Print the daily puzzle, as Mode/Daily deals it on every Palm
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightsout daily --date 2026-12-25 | lightsout solve")]
pub struct Args {
    /// The day, from 1904-01-01 to 2031-12-31 [default: today, in local time]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = scenario::clock::parse)]
    date: Option<u32>,
}

pub fn run(Args { date }: Args) -> Result<ExitCode> {
    let seconds = match date {
        Some(seconds) => seconds,
        None => calendar::today().context("today has no puzzle, so give a --date")?,
    };
    let puzzle = daily::puzzle(daily::day(seconds));
    writeln!(io::stdout(), "{}", Board::CLASSIC.text(puzzle))?;
    Ok(ExitCode::SUCCESS)
}
