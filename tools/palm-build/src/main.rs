//! Builds one crate into a PRC, and shows where its bytes go.

use anyhow::{Context, Result};
use clap::Parser;
use palm_build::{Build, PASSES, Toolchain};
use std::collections::BTreeMap;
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
    /// Leave out these of the passes that make the code smaller
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    without: Vec<String>,
    /// List how much larger the code is without each of those passes, and without all
    #[arg(long)]
    savings: bool,
    /// Name the function that panicked, from the line number in the Fatal Alert
    #[arg(long, value_name = "LINE", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-0x8000..=0xffff))]
    panic: Option<i32>,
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

fn sizes_without_passes(build: &Build) -> Result<Vec<(&'static str, usize)>> {
    let each = PASSES
        .iter()
        .map(|pass| (*pass, std::slice::from_ref(pass)));
    let sizes = each.chain([("all", &PASSES[..])]).map(|(name, passes)| {
        let build =
            (passes.iter()).try_fold(build.clone(), |build, pass| build.without_pass(pass))?;
        Ok((name, build.compile()?.bytes.len()))
    });
    sizes.collect()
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
    let build = (args.without.iter()).try_fold(build, |build, pass| build.without_pass(pass))?;
    let savings = if args.savings {
        sizes_without_passes(&build)?
    } else {
        vec![]
    };
    let code = build.compile()?;
    for (name, bytes) in savings {
        writeln!(
            stdout(),
            "{:6}  {name}",
            bytes as isize - code.bytes.len() as isize
        )?;
    }
    if let Some(line) = args.panic {
        let function = code.panicked_in(line as u16).with_context(|| {
            format!("nothing panics at line {line}: use the source, features and toolchain that made the PRC")
        })?;
        writeln!(
            stdout(),
            "line {line} is a panic in {}",
            function.name.replace("__", "::")
        )?;
    }
    let prc = build.prc(&code, resources)?;
    if let Some(path) = &args.output {
        std::fs::write(path, &prc).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if args.sizes {
        let mut wholes = BTreeMap::new();
        for symbol in &code.symbols {
            *wholes.entry(symbol.whole()).or_insert(0) += symbol.size;
        }
        let mut sizes = Vec::from_iter(wholes);
        sizes.sort_by_key(|&(_, size)| size);
        for (name, size) in sizes {
            writeln!(stdout(), "{size:6}  {}", name.replace("__", "::"))?;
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
