//! Measures the game's cycles and bytes. `scripts/bench` runs it; `docs/performance.md` has the method.

mod actions;
mod app;
mod baselines;
mod breakdown;
mod figures;
mod headline;
mod page;
mod play;
mod waits;

use actions::Wait;
use anyhow::{Context, Result, ensure};
use app::App;
use baselines::Baselines;
use builtin::{Builtin, Options, Os};
use clap::Parser;
use figures::Figures;
use palm_build::Toolchain;
use play::Game;
use std::{
    env, fs,
    io::{self, IsTerminal, Write},
    process::{Command, ExitCode},
    thread,
};
use waits::{CYCLES, TIMES};

/// How many random puzzles each figure is taken over.
const DEALS: usize = 1000;
const PAGE: &str = "docs/performance.md";
const README: &str = "README.md";
/// How many lines a breakdown has, except with `--profile`.
const LARGEST: usize = 12;

/// Measure the shipped 68000 code: its cycles, its stack and its size.
///
/// With CLOUDPILOT and PALM_ROM naming CloudpilotEmu and a ROM, every action on every game is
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
    /// meets there, or if the README gives another
    #[arg(long, group = "mode")]
    check: bool,
    /// Write the figures into docs/performance.md and the README
    #[arg(long, group = "mode")]
    record: bool,
    /// Print only where the bytes and the cycles go, with every function
    #[arg(long, group = "mode")]
    profile: bool,
    /// Measure only each action on each game: its time on the ROM, or without one its own cycles.
    /// WORDS keep those whose `game: action` contains them
    #[arg(long, value_name = "WORDS", num_args = 0..=1, default_missing_value = "")]
    #[arg(conflicts_with_all = ["json", "profile"])]
    actions: Option<String>,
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

    let only = args.actions.as_deref();
    let mut figures = Figures::default();
    let mut notes = String::new();
    if only.is_none() {
        figures = measure(&whole, &classic)?;
        if args.json {
            writeln!(out, "{}", figures.json())?;
            return Ok(ExitCode::SUCCESS);
        }
        let page_bytes = step("building the web page", || page::bytes(&whole, &classic))?;
        figures.set("page_bytes", page_bytes as f64);
        notes += measure_prc_tools(&whole, &classic, &mut figures)?;
        writeln!(out, "{}", figures.table())?;
    }

    let keeps = args.record || args.check;
    let words = only.unwrap_or_default();
    ensure!(
        !keeps || words.is_empty(),
        "only all of the actions can be checked or recorded"
    );
    let mut runs = Vec::new();
    match time_on_rom(&whole, words)? {
        Ok(run) => runs.push((TIMES, run)),
        Err(why) => notes += &format!("SKIPPED: the times in milliseconds, since {why}.\n"),
    }
    if only.is_none() || runs.is_empty() {
        runs.extend(
            count_on_builtin(&whole, words)?
                .into_iter()
                .map(|run| (CYCLES, run)),
        );
    }
    for (table, (column, waits)) in &mut runs {
        let all = std::mem::take(waits);
        *waits = waits::worst(&all);
        let shown = if only.is_some() && !keeps {
            &all
        } else {
            &*waits
        };
        writeln!(out, "{}", table.text(column, shown))?;
        if keeps && !table.columns.contains(&column.as_str()) {
            notes += &format!("SKIPPED: those times, since {PAGE} has none for {column}.\n");
        }
    }
    runs.retain(|(table, (column, _))| table.columns.contains(&column.as_str()));
    write!(out, "{notes}")?;
    if !keeps {
        if only.is_none() {
            bytes(out, LARGEST)?;
        }
        return Ok(ExitCode::SUCCESS);
    }

    let path = app::root().join(PAGE);
    let page = fs::read_to_string(&path).context(PAGE)?;
    let readme_path = app::root().join(README);
    let readme = fs::read_to_string(&readme_path).context(README)?;
    let recorded = Figures::recorded(&page);
    // Nor is such a figure recorded, since the next check would then pass.
    let mut lost = figures.lost_targets(&recorded);
    let mut regressions = figures.regressions(&recorded);
    for (table, (column, waits)) in &runs {
        table.judge(&page, column, waits, &mut lost, &mut regressions);
    }
    if !lost.is_empty() {
        eprintln!("{}", lost.join("\n"));
        return Ok(ExitCode::FAILURE);
    }
    if args.record {
        let mut page = figures.record(&page).context(PAGE)?;
        for (table, (column, waits)) in &runs {
            page = table.record(&page, column, waits).context(PAGE)?;
        }
        fs::write(&path, &page).context(PAGE)?;
        fs::write(&readme_path, headline::in_readme(&readme, &page)?).context(README)?;
        writeln!(out, "Recorded in {PAGE}.")?;
    } else {
        if headline::in_readme(&readme, &page)? != readme {
            regressions.push(format!("{README} has other figures than {PAGE}"));
        }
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
        return Ok("SKIPPED: the figures of prc-tools, which need it on the PATH, and PALM_SDK.\n");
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

/// Plays the actions on the ROM, if there is one that can be timed, or says why not.
fn time_on_rom(whole: &App, only: &str) -> Result<Result<(String, Vec<Wait>), String>> {
    let setup = match cloudpilot::Setup::from_env() {
        Ok(setup) => setup,
        Err(why) => return Ok(Err(why.to_string())),
    };
    let mut palm = step("starting the ROM", || cloudpilot::Cloudpilot::open(&setup))?;
    if let Err(why) = palm.start_stopwatch() {
        return Ok(Err(why.to_string()));
    }
    palm.stop_stopwatch()?;
    let model = device::Device::describe(&palm);
    let waits = step("timing on the ROM", || {
        actions::play(palm, &whole.prc, only)
    })?;
    Ok(Ok((model, waits)))
}

/// Plays the actions on builtin, in each kind of screen.
fn count_on_builtin(whole: &App, only: &str) -> Result<Vec<(String, Vec<Wait>)>> {
    let count = |(screen, os): (&str, _)| {
        let options = Options {
            os,
            screen: Some(screen.parse()?),
            ..Options::default()
        };
        let waits = actions::play(Builtin::new(options)?, &whole.prc, only);
        Ok((screen.to_owned(), waits.context(screen.to_owned())?))
    };
    step("playing every action", || {
        thread::scope(|scope| {
            let screens = CYCLES
                .columns
                .into_iter()
                .zip([Os(3, 3), Os(3, 5), Os(4, 0), Os(5, 0)]);
            let threads: Vec<_> = screens
                .map(|each| scope.spawn(move || count(each)))
                .collect();
            threads
                .into_iter()
                .map(|thread| thread.join().expect("it has no panic"))
                .collect()
        })
    })
}
