//! The `lightsout` command.

mod calendar;
mod commands;
mod output;
mod signals;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

/// The exit status for bad input; 1 is kept for "no solution" and a failed scenario.
const BAD_INPUT: u8 = 2;

/// Lights Out for Palm OS: the game, its emulators and its desktop tools.
#[derive(Parser)]
#[command(
    name = "lightsout",
    version,
    after_help = "Example:\n  lightsout random --moves 6 | lightsout solve\n\n\
                  Exit status: 0 success, 1 no solution or a failed scenario, 2 bad input."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if is_help(&error) => error.exit(),
        Err(error) => return fail(&usage_complaint(&error)),
    };
    let status = match cli.command.run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => fail(&format!("{error:#}")),
    };
    signals::pass_on();
    status
}

fn is_help(error: &clap::Error) -> bool {
    !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
}

/// What clap has to say, without the usage summary that it appends.
fn usage_complaint(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraphs: Vec<&str> = text
        .trim_start_matches("error: ")
        .split("\n\n")
        .map(str::trim)
        .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more information"))
        .collect();
    format!("{} (see --help)", paragraphs.join("; "))
}

/// A reader such as `head` that has seen enough is no failure. Only a bare write error counts:
/// one that carries context came from some other pipe, such as an emulator's.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next();
    outermost
        .and_then(|cause| cause.downcast_ref::<io::Error>())
        .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn fail(message: &str) -> ExitCode {
    let lines: Vec<&str> = message.lines().map(str::trim).collect();
    output::remark(&lines.join(" "));
    ExitCode::from(BAD_INPUT)
}
