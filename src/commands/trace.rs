//! `lightsout trace`.

mod picture;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use puzzles::Lights;
use puzzles::model::{self, Instance};
use puzzles::random::Rng;
use puzzles::trace::{self, BOARD, MOST_STATES};

use super::batch::generator;
use crate::output;

/// Print a 3x3 game from a lit board to the dark one, one board a line
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  lightsout trace --states 10 --seed 1 -o trace.svg\n  lightsout trace --instance last-move"
)]
pub struct Args {
    /// How many boards, from 2 to 512; none repeats
    #[arg(long, value_name = "N", required_unless_present = "instance")]
    states: Option<i64>,
    /// Ask the 3x3 model for one of its five instances instead
    #[arg(long, value_name = "NAME", conflicts_with = "states")]
    instance: Option<InstanceName>,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Also write the boards as a picture; with -, print the picture in their place
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InstanceName {
    /// A starting board
    Start,
    /// A solved board
    Solved,
    /// Two boards one tap apart, the second solved
    LastMove,
    /// A trace of 5 boards
    #[value(name = "trace-5")]
    TraceOf5,
    /// A trace of 10 boards
    #[value(name = "trace-10")]
    TraceOf10,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut rng = generator(args.seed);
    let boards = match args.instance {
        Some(name) => instance(name, &mut rng),
        None => fresh(args.states.unwrap_or_default(), &mut rng)?,
    };
    if let Some(path) = args.output {
        output::write_svg(&path, &picture::svg(&boards))?;
        if output::is_standard(&path) {
            return Ok(ExitCode::SUCCESS);
        }
    }
    let mut out = io::stdout().lock();
    for lights in boards {
        writeln!(out, "{}", BOARD.text(lights))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn fresh(states: i64, rng: &mut Rng) -> Result<Vec<Lights>> {
    let trace = u16::try_from(states)
        .ok()
        .and_then(|states| trace::fresh(states, rng))
        .with_context(|| {
            let reason = if states < 2 {
                "a trace starts lit and ends dark"
            } else {
                "a trace repeats no board"
            };
            format!("--states must be from 2 to {MOST_STATES}, not {states}: {reason}")
        })?;
    let mut lights = trace.start();
    let later = trace.taps().iter().map(|&tap| {
        lights ^= BOARD.flips(tap);
        lights
    });
    Ok([trace.start()].into_iter().chain(later).collect())
}

fn instance(name: InstanceName, rng: &mut Rng) -> Vec<Lights> {
    let instance = match name {
        InstanceName::Start => Instance::Start,
        InstanceName::Solved => Instance::Solved,
        InstanceName::LastMove => Instance::LastMove,
        InstanceName::TraceOf5 => Instance::TraceOf5,
        InstanceName::TraceOf10 => Instance::TraceOf10,
    };
    let lights = |board: &model::Board| {
        let lit = model::grid()
            .zip(0..)
            .filter(|&((row, column), _)| board.is_on(row, column));
        lit.fold(Lights::NONE, |lights, (_, light)| {
            lights | Lights::one(light)
        })
    };
    instance.find(rng).iter().map(lights).collect()
}
