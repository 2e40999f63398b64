//! Builds one crate into a PRC, and shows where its bytes go.

use anyhow::{Context, Result};
use clap::Parser;
use palm_build::{Build, Toolchain};
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

/// Builds a no_std Rust crate into a Palm OS application
///
/// Example: cargo run -p palm-build -- palm-app/hello -o Hello.prc
#[derive(Parser)]
#[command(verbatim_doc_comment)]
struct Args {
    /// The crate's folder [default: `package` under [workspace.metadata.palm-build] in
    /// ./Cargo.toml, or else this folder]
    package: Option<PathBuf>,
    /// The folder of forms, menus and icons [default: `resources` in the crate's folder, or else
    /// in this one]
    #[arg(long)]
    resources: Option<PathBuf>,
    /// Features to turn on, with the resources marked with their names
    #[arg(short = 'F', long, value_delimiter = ',')]
    features: Vec<String>,
    /// Leave out the crate's default features, and the resources marked with their names
    #[arg(long, alias = "classic")]
    no_default_features: bool,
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

/// The crate to build when none is named.
fn default_package() -> Result<PathBuf> {
    let text = std::fs::read_to_string("Cargo.toml")
        .context("no crate is named, and there is no Cargo.toml here")?;
    let manifest = toml::Value::Table(text.parse().context("Cargo.toml")?);
    let named = ["workspace", "metadata", "palm-build", "package"]
        .iter()
        .try_fold(&manifest, |table, key| table.get(key));
    let folder = named.map_or(Some("."), toml::Value::as_str);
    Ok(folder
        .context("Cargo.toml: workspace.metadata.palm-build.package is not a path")?
        .into())
}

fn run(args: Args) -> Result<()> {
    let package = args.package.map_or_else(default_package, Ok)?;
    let own = Some(package.join("resources")).filter(|folder| folder.is_dir());
    let resources = args.resources.or(own).unwrap_or("resources".into());
    let build = Build::new(&package, &args.cache)
        .default_features(!args.no_default_features)
        .features(
            args.features
                .iter()
                .flat_map(|list| list.split_whitespace()),
        )
        .toolchain(args.toolchain);
    let code = build.compile()?;
    let prc = build.prc(&code, resources)?;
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
