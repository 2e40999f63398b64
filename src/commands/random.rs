//! `lightsout random`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use puzzles::Board;
use puzzles::algebra::Colours;
use puzzles::custom::{Dealer, Grid, Tap};
use puzzles::random::{Rng, deal};

use super::batch::kind::{Choice, Kind};
use super::batch::{Progress, generator};

/// Print random puzzles of an exact minimum, one board a line
///
/// The board is classic unless --board says otherwise, and a size is at most 10x10.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  lightsout random --board cube --moves 12 --count 3 --seed 1"
)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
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

/// What makes the puzzles of one kind of board.
enum Source {
    Toy(Board),
    Grid(Grid, Box<Dealer>),
}

impl Source {
    fn new(kind: Kind) -> Result<Self> {
        let mut grid = match kind {
            Kind::Toy(board) => return Ok(Self::Toy(board)),
            Kind::Custom(grid, _) => grid,
            Kind::Plain(width, height) => {
                Grid::new(width as u8, height as u8, Colours::Two, Tap::Plus).with_context(
                    || {
                        format!(
                            "random deals boards of up to {0}x{0}, not {kind}",
                            Grid::LONGEST_SIDE
                        )
                    },
                )?
            }
        };
        let dealer = Box::new(Dealer::new(&mut grid));
        Ok(Self::Grid(grid, dealer))
    }

    fn hardest(&self) -> u8 {
        match self {
            Self::Toy(board) => board.largest_random(),
            Self::Grid(_, dealer) => dealer.hardest(),
        }
    }

    fn deal(&self, moves: u8, rng: &mut Rng) -> Vec<u8> {
        match self {
            &Self::Toy(board) => loop {
                if let Some(mut puzzle) = deal(board, moves, rng) {
                    break (0..board.lights())
                        .map(|_| puzzle.take_lowest().into())
                        .collect();
                }
            },
            Self::Grid(grid, dealer) => {
                let puzzle = dealer.deal(grid, moves, rng);
                (0..grid.width() * grid.height())
                    .map(|light| puzzle.get(light))
                    .collect()
            }
        }
    }
}

pub fn run(
    Args {
        choice,
        moves,
        count,
        seed,
    }: Args,
) -> Result<ExitCode> {
    let kind = match choice.named()? {
        Some(kind) => kind,
        None => choice.sized(5, 5, choice.colours().unwrap_or(Colours::Two))?,
    };
    let source = Source::new(kind)?;
    let largest = source.hardest();
    ensure!(
        (1..=largest.into()).contains(&moves),
        "--moves must be from 1 to {largest} on the {kind} board, not {moves}"
    );
    let mut rng = generator(seed);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut progress = Progress::start();
    for _ in 0..count {
        writeln!(out, "{}", kind.text(&source.deal(moves as u8, &mut rng)))?;
        progress.count_board();
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
