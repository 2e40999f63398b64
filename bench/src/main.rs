//! Measures the game's cycles and bytes. `scripts/bench` runs it; `docs/performance.md` has the method.

mod app;
mod baselines;
mod breakdown;
mod figures;
mod page;
mod play;
mod rom;

use anyhow::{Context, Result, ensure};
use app::App;
use baselines::Baselines;
use clap::Parser;
use figures::Figures;
use palm_build::Toolchain;
use play::Game;
use std::{
    env, fs,
    io::{self, IsTerminal, Write},
    process::{Command, ExitCode},
};

/// How many random puzzles each figure is taken over.
const DEALS: usize = 1000;
const PAGE: &str = "docs/performance.md";
const RECORDED_MODEL: &str = "Palm V, Palm OS 3.3";
/// How many lines a breakdown has, except with `--profile`.
const LARGEST: usize = 12;

/// Measure the shipped 68000 code: its cycles, its stack and its size.
///
/// With CLOUDPILOT and PALM_ROM naming CloudpilotEmu and a Palm V's ROM, a tap and a launch are
/// timed there too. With prc-tools on the PATH and PALM_SDK set, its builds are measured too.
#[derive(Parser)]
#[command(
    name = "scripts/bench",
    after_help = "Example:\n  scripts/bench --json"
)]
struct Args {
    /// Print the main figures as one JSON object, and nothing else
    #[arg(long, group = "mode")]
    json: bool,
    /// Fail if a figure is over 5% worse than in docs/performance.md, or misses a target that it
    /// meets there
    #[arg(long, group = "mode")]
    check: bool,
    /// Write the figures into docs/performance.md
    #[arg(long, group = "mode")]
    record: bool,
    /// Print only where the bytes and the cycles go, with every function
    #[arg(long, group = "mode")]
    profile: bool,
}

fn main() -> ExitCode {
    run(&Args::parse()).unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("bench: {error:#}");
        ExitCode::from(2)
    })
}

fn run(args: &Args) -> Result<ExitCode> {
    let (whole, classic) = App::both(Toolchain::Gcc)?;
    let out = &mut io::stdout();
    let bytes = |out: &mut io::Stdout, shown| {
        breakdown::bytes(out, "The whole PRC", &whole, shown)?;
        breakdown::bytes(out, "Classic alone", &classic, shown)
    };
    if args.profile {
        bytes(out, usize::MAX)?;
        breakdown::cycles(out, &whole, usize::MAX)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut figures = measure(&whole, &classic)?;
    if args.json {
        writeln!(out, "{}", figures.json())?;
        return Ok(ExitCode::SUCCESS);
    }
    let page_bytes = step("building the web page", || page::bytes(&whole, &classic))?;
    figures.set("page_bytes", page_bytes as f64);
    let note = time_on_rom(&whole, &mut figures)?;
    let skipped = measure_prc_tools(&whole, &classic, &mut figures)?;
    writeln!(out, "{}{note}{skipped}", figures.table())?;
    if !args.record && !args.check {
        bytes(out, LARGEST)?;
        return Ok(ExitCode::SUCCESS);
    }

    let path = app::root().join(PAGE);
    let page = fs::read_to_string(&path).context(PAGE)?;
    let recorded = Figures::recorded(&page);
    // Nor is such a figure recorded, since the next check would then pass.
    let lost = figures.lost_targets(&recorded);
    if !lost.is_empty() {
        eprintln!("{}", lost.join("\n"));
        return Ok(ExitCode::FAILURE);
    }
    if args.record {
        fs::write(&path, figures.record(&page).context(PAGE)?).context(PAGE)?;
        writeln!(out, "Recorded in {PAGE}.")?;
    } else {
        let regressions = figures.regressions(&recorded);
        if !regressions.is_empty() {
            eprintln!(
                "{}\nIf that is meant, run scripts/bench --record.",
                regressions.join("\n")
            );
            return Ok(ExitCode::FAILURE);
        }
        writeln!(
            out,
            "Nothing that was measured is over 5% worse than in {PAGE}, or has lost its target."
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Does one part of the work, naming it on a terminal meanwhile.
fn step<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let show = |text: &str| {
        if io::stderr().is_terminal() {
            eprint!("\r\x1b[K{text}");
        }
    };
    show(&format!("{name}..."));
    let result = work().with_context(|| name.to_owned());
    show("");
    result
}

fn measure(whole: &App, classic: &App) -> Result<Figures> {
    let worst = |cycles: Vec<u64>| cycles.into_iter().max().unwrap_or(0) as f64;
    let mean = |cycles: &[u64]| (cycles.iter().sum::<u64>() as f64 / cycles.len() as f64).round();
    let game = || Game::launch(whole);

    let mut baselines = step("building the baselines", Baselines::build)?;
    let solve_c = worst(baselines.solves("solve_by_inverse")?);
    let solve_1999 = worst(baselines.solves("solve_by_chasing")?);
    let deal_1999 = mean(&step("dealing as in 1999", || baselines.deals())?);
    let solve = worst(step("solving the 50 puzzles", || game()?.solves())?);
    let deals = step("dealing at difficulty 15", || game()?.deals())?;
    let cube = worst(step("solving the Cube", || game()?.cube_solves())?);

    let mut figures = Figures::default();
    for (key, value) in [
        ("solve_cycles", solve),
        ("solve_c_cycles", solve_c),
        ("solve_1999_cycles", solve_1999),
        ("solve_speedup", solve_1999 / solve),
        ("rust_over_c", solve / solve_c),
        ("random15_mean_cycles", mean(&deals)),
        ("random15_1999_cycles", deal_1999),
        ("random15_speedup", deal_1999 / mean(&deals)),
        ("random15_cycles", worst(deals)),
        ("cube_solve_cycles", cube),
        ("idle_wakeups", game()?.idle_wakeups()? as f64),
        ("tap_flicker", game()?.flicker()? as f64),
        ("stack_bytes", whole.stack_bytes() as f64),
        ("classic_prc_bytes", classic.prc.len() as f64),
        ("prc_bytes", whole.prc.len() as f64),
    ] {
        ensure!(value.is_finite(), "{key} could not be measured");
        figures.set(key, value);
    }
    Ok(figures)
}

/// Adds the figures of prc-tools' builds, or gives a line to say that it cannot.
fn measure_prc_tools(whole: &App, classic: &App, figures: &mut Figures) -> Result<&'static str> {
    if env::var_os("PALM_SDK").is_none_or(|folder| folder.is_empty())
        || Command::new("m68k-palmos-gcc").output().is_err()
    {
        return Ok("\nSKIPPED: the figures of prc-tools, which need it on the PATH, and PALM_SDK.");
    }
    let theirs = step("building with prc-tools", || App::both(Toolchain::PrcTools))?;
    let size = |app: &App| app.prc.len() as f64;
    figures.set("prc_tools_bytes", size(&theirs.0));
    figures.set("prc_tools_over_gcc", size(&theirs.0) / size(whole));
    figures.set("prc_tools_classic_bytes", size(&theirs.1));
    figures.set(
        "prc_tools_classic_over_gcc",
        size(&theirs.1) / size(classic),
    );
    figures.set("prc_tools_stack_bytes", theirs.0.stack_bytes() as f64);
    Ok("")
}

/// Adds the latencies if there is a Palm V to take them on, and says what was done.
fn time_on_rom(whole: &App, figures: &mut Figures) -> Result<String> {
    let setup = match cloudpilot::Setup::from_env() {
        Ok(setup) => setup,
        Err(why) => return Ok(format!("SKIPPED: the times in milliseconds, since {why}.")),
    };
    let palm = step("starting the ROM", || cloudpilot::Cloudpilot::open(&setup))?;
    let model = device::Device::describe(&palm);
    if !model.starts_with("Palm V,") {
        return Ok(format!(
            "SKIPPED: the times in milliseconds, which are for a Palm V, not a {model}."
        ));
    }
    let latencies = step("timing on the ROM", || rom::measure(whole, palm))?;
    if model != RECORDED_MODEL {
        let rom::Latencies {
            tap_ms, launch_ms, ..
        } = latencies;
        return Ok(format!(
            "{model}: a tap takes {tap_ms:.1} ms and a launch {launch_ms:.1} ms.\n\
             SKIPPED: checking and recording the times, which is for a {RECORDED_MODEL}."
        ));
    }
    figures.set("tap_ms", latencies.tap_ms);
    figures.set("maze_tap_ms", latencies.maze_tap_ms);
    figures.set("launch_ms", latencies.launch_ms);
    Ok(format!("The times are from CloudpilotEmu: {model}."))
}
