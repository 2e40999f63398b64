//! `lightsout starmaze`: the answers to Starmaze's challenges, computed afresh, and its map.

mod paths;
mod poster;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use puzzles::starmaze::{Maze, from_number, number, seven_steps};

/// The largest maze that `general` takes. Its answer is a line of about 7 MB.
const MOST_CELLS: u32 = 1_000_001;

/// Answer Starmaze's challenges, or draw its map
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightsout starmaze solve --from 325")]
pub struct Args {
    #[command(subcommand)]
    question: Question,
}

#[derive(clap::Subcommand)]
enum Question {
    /// Print a shortest path to the finish, 495, as pattern numbers
    #[command(after_help = "Example:\n  lightsout starmaze solve --from 325")]
    Solve {
        /// The pattern to begin at, from 0 to 511
        #[arg(long, value_name = "P", default_value = "16")]
        #[arg(allow_negative_numbers = true)]
        from: String,
    },
    /// Count the shortest paths from start to finish, layer by layer
    #[command(after_help = "Example:\n  lightsout starmaze count")]
    Count,
    /// Print a way back to a pattern in four moves
    #[command(after_help = "Example:\n  lightsout starmaze cycle 325")]
    Cycle {
        /// The pattern, from 0 to 511
        #[arg(value_name = "P", allow_negative_numbers = true)]
        pattern: String,
    },
    /// Print the seven steps that solve a maze of N cells
    ///
    /// The last line is the cells to tap: c for the centre, or a ring place from 0.
    #[command(after_help = "Example:\n  lightsout starmaze general 25")]
    General {
        /// The number of cells: 5, 9, 13, … up to 1000001
        #[arg(value_name = "N", allow_negative_numbers = true)]
        cells: String,
    },
    /// Draw all 512 patterns and their passages as a poster
    #[command(after_help = "Example:\n  lightsout starmaze map -o starmaze.svg")]
    Map {
        /// Where to write the picture, or - for standard output
        #[arg(short, long, value_name = "FILE.svg")]
        output: PathBuf,
        /// Leave out the shortest path, and which patterns are the Pit and the Womb
        #[arg(long)]
        no_solution: bool,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    let out = &mut BufWriter::new(io::stdout().lock());
    match args.question {
        Question::Solve { from } => match paths::shortest(parse_pattern(&from)?) {
            Some(path) => write_path(out, &path)?,
            None => return Ok(no_answer("pattern 0 is the Pit: no cell can be tapped")),
        },
        Question::Count => write_count(out)?,
        Question::Cycle { pattern } => {
            let pattern = parse_pattern(&pattern)?;
            let Some(path) = paths::cycle(pattern) else {
                let number = number(pattern);
                return Ok(no_answer(&format!(
                    "pattern {number} has no four-move return: its ring is all one colour"
                )));
            };
            write_path(out, &path)?;
        }
        Question::General { cells } => write_general(out, parse_cells(&cells)?)?,
        Question::Map {
            output,
            no_solution,
        } => crate::output::write_svg(&output, &poster::draw(!no_solution)?)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn no_answer(why: &str) -> ExitCode {
    eprintln!("{why}");
    ExitCode::FAILURE
}

fn parse_pattern(text: &str) -> Result<u32> {
    let pattern = text.trim().parse().ok().and_then(from_number);
    pattern.with_context(|| format!("{text:?} is not a pattern: they are numbered from 0 to 511"))
}

fn parse_cells(text: &str) -> Result<u32> {
    let cells = match text.trim().parse::<i64>() {
        Ok(cells) => cells,
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => i64::MAX,
        Err(_) => bail!("{text:?} is not a number of cells: try 5, 9, 13, …"),
    };
    let below = cells.saturating_sub(cells.wrapping_sub(1).rem_euclid(4));
    let why = if cells > MOST_CELLS.into() {
        bail!("{text} cells is past the limit of {MOST_CELLS}")
    } else if cells < 5 {
        bail!("{cells} is not a proper number of cells: the smallest maze has 5")
    } else if cells % 2 == 0 {
        "yang and yin cannot alternate around a ring of odd length"
    } else if below != cells {
        "the seven steps tap every other yang, so the ring's length must be a multiple of 4"
    } else {
        return Ok(cells as u32);
    };
    let above = below + 4;
    bail!("{cells} is not a proper number of cells: {why}; try {below} or {above}")
}

fn write_path(out: &mut impl Write, path: &[u32]) -> io::Result<()> {
    let numbers: Vec<String> = path.iter().map(|&p| number(p).to_string()).collect();
    writeln!(out, "{}", numbers.join(" "))
}

fn write_count(out: &mut impl Write) -> io::Result<()> {
    let (start, finish) = (number(Maze::NINE.start()), number(Maze::NINE.finish()));
    writeln!(
        out,
        "The shortest paths to a pattern are the sum of those to the patterns, one move\n\
         nearer the start, that lead to it. Counting so from {start}, and keeping the\n\
         patterns that lie on a shortest path to {finish}:\n\n\
         move  patterns  paths"
    )?;
    let mut paths = 0;
    for (moves, layer) in paths::layers().iter().enumerate() {
        paths = layer.values().sum();
        writeln!(out, "{moves:4}  {:8}  {paths:5}", layer.len())?;
    }
    writeln!(out, "\nShortest paths in all:\n{paths}")
}

fn write_general(out: &mut impl Write, cells: u32) -> io::Result<()> {
    const STEPS: [&str; 7] = [
        "the centre",
        "every other yang, from 2",
        "yin 1",
        "the centre",
        "all the remaining yin",
        "the same yang again",
        "the centre",
    ];
    let solution = || (0..).map_while(|index| seven_steps(cells, index));
    let (moves, last) = (solution().count(), cells - 2);
    writeln!(
        out,
        "{cells} cells take {moves} moves. The ring runs from 0 to {last}; even places are yang.\n"
    )?;
    for (step, what) in (1..).zip(STEPS) {
        match solution().filter(|tap| tap.step == step).count() {
            1 => writeln!(out, "{step}. {what}")?,
            moves => writeln!(out, "{step}. {what} ({moves} moves)")?,
        }
    }
    for (index, tap) in solution().enumerate() {
        let space = if index == 0 { '\n' } else { ' ' };
        match tap.cell {
            centre if centre == cells - 1 => write!(out, "{space}c")?,
            place => write!(out, "{space}{place}")?,
        }
    }
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_line(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
        let mut out = Vec::new();
        write(&mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        text.lines().last().unwrap().to_owned()
    }

    #[test]
    fn count_ends_with_the_total_and_general_with_the_taps() {
        assert_eq!(last_line(write_count), "960");
        assert_eq!(
            last_line(|out| write_general(out, 25)),
            "c 2 6 10 14 18 22 1 c 3 5 7 9 11 13 15 17 19 21 23 2 6 10 14 18 22 c"
        );
        let long = last_line(|out| write_general(out, 100_001));
        assert_eq!(long.split(' ').count(), 100_003);
    }

    #[test]
    fn an_improper_size_is_explained() {
        assert_eq!(parse_cells("1000001").unwrap(), MOST_CELLS);
        for (text, why) in [
            ("1", "the smallest maze has 5"),
            ("-9223372036854775808", "the smallest maze has 5"),
            ("10", "ring of odd length; try 9 or 13"),
            ("7", "multiple of 4; try 5 or 9"),
            ("1000005", "past the limit of 1000001"),
            ("99999999999999999999999", "past the limit"),
            ("nine", "not a number"),
        ] {
            let error = parse_cells(text).unwrap_err().to_string();
            assert!(error.contains(why), "{error}");
        }
    }

    #[test]
    fn patterns_run_from_0_to_511() {
        assert_eq!(parse_pattern("511").unwrap(), Maze::NINE.womb());
        for text in ["512", "-1", "", "16.0", "70000"] {
            assert!(parse_pattern(text).is_err(), "{text}");
        }
    }
}
