//! `lightsout prc`.

use anyhow::{Result, ensure};
use live::App;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::output;

/// The whole game.
pub const WHOLE: &[u8] = include_bytes!(env!("LIGHTSOUT_PRC"));
/// Classic alone.
pub const CLASSIC: &[u8] = include_bytes!(env!("LIGHTSOUT_CLASSIC_PRC"));

/// The application that `--prc` names, or else the whole game.
pub fn chosen(path: Option<&Path>) -> Result<App> {
    path.map_or_else(|| App::parse(WHOLE), live::file::open_app)
}

/// Write out the game, to install on a Palm
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lightsout prc -o LightsOut.prc")]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Classic alone, for the smallest devices
    #[arg(long)]
    classic: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        !(output::is_standard(&args.output) && io::stdout().is_terminal()),
        "a PRC is not text: send standard output to a file or a pipe"
    );
    output::write(&args.output, if args.classic { CLASSIC } else { WHOLE })?;
    Ok(ExitCode::SUCCESS)
}
