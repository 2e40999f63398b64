//! The subcommands.
//!
//! Each is a module with `Args` and `run`. It prints with `writeln!(io::stdout(), ..)?`, since
//! `println!` panics on a closed pipe, and its help is the doc comment on its `Args`.

use std::process::ExitCode;

/// Declares the enum that clap parses, and its dispatch, from one line for each subcommand.
macro_rules! subcommands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> anyhow::Result<ExitCode> {
                match self {
                    $(Self::$variant(args) => $module::run(args),)*
                }
            }
        }
    };
}

subcommands! {
    Play => play,

    Prc => prc,

    Run => run,
    Prefs => prefs,

    Solve => solve,
    Random => random,
    Daily => daily,
    Code => code,
    Trace => trace,

    Starmaze => starmaze,
}

mod play;

mod prc;

mod prefs;
mod run;

mod batch;
mod code;
mod daily;
mod random;
mod solve;
mod trace;

mod starmaze;
