//! Builds one crate into a PRC, and shows where its bytes go.

use anyhow::{Context, Result};
use clap::Parser;
use palm_build::{Build, Toolchain};
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

/// Builds a no_std Rust crate into a Palm OS application
///
/// Example: cargo run -p palm-build -- palm-app/hello --resources palm-app/hello/resources -o Hello.prc
#[derive(Parser)]
#[command(verbatim_doc_comment)]
struct Args {
    /// The crate's folder
    #[arg(default_value = "palm-app/app")]
    package: PathBuf,
    /// The folder of forms, menus and icons
    #[arg(long, default_value = "resources")]
    resources: PathBuf,
    /// Leave out the crate's default features, and the resources marked `family`
    #[arg(long)]
    classic: bool,
    /// gcc or prc-tools
    #[arg(long, default_value = "gcc")]
    toolchain: Toolchain,
    /// Where to write the PRC
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List the functions and constants, largest last
    #[arg(long)]
    sizes: bool,
    /// List the chain of calls that takes the most stack
    #[arg(long)]
    stack: bool,
    /// Where to keep work between builds
    #[arg(long, default_value = "target/palm")]
    cache: PathBuf,
}

fn run(args: Args) -> Result<()> {
    let code = Build::new(&args.package, &args.cache)
        .default_features(!args.classic)
        .toolchain(args.toolchain)
        .compile()?;
    let prc = code.prc(&args.resources, !args.classic)?;
    if let Some(path) = &args.output {
        std::fs::write(path, &prc).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if args.sizes {
        let mut symbols = code.symbols.clone();
        symbols.sort_by_key(|symbol| symbol.size);
        for symbol in symbols {
            writeln!(
                stdout(),
                "{:6}  {}",
                symbol.size,
                symbol.name.replace("__", "::")
            )?;
        }
    }
    let (mut out, stack) = (
        stdout(),
        code.stack.iter().map(|link| link.1).sum::<usize>(),
    );
    if args.stack {
        for (name, bytes) in &code.stack {
            writeln!(out, "{bytes:6}  {}", name.replace("__", "::"))?;
        }
    }
    let (total, code) = (prc.len(), code.bytes.len());
    Ok(writeln!(
        out,
        "{total} bytes, {code} of them code; {stack} bytes of stack"
    )?)
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("palm-build: {error:#}");
            ExitCode::from(2)
        }
    }
}
