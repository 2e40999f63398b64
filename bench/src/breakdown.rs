//! Where the bytes and the cycles go.

use crate::{app::App, figures::grouped, play::Game};
use anyhow::Result;
use palm_db::Database;
use std::{cmp::Reverse, collections::BTreeMap, io::Write};

/// Prints the largest parts of a total, and the rest as one line.
fn ranking(
    out: &mut impl Write,
    title: &str,
    parts: impl Iterator<Item = (String, u64)>,
    shown: usize,
) -> Result<()> {
    let mut sums = BTreeMap::<String, u64>::new();
    for (name, amount) in parts {
        *sums.entry(name).or_default() += amount;
    }
    let mut parts: Vec<_> = sums.into_iter().collect();
    parts.sort_by_key(|&(_, amount)| Reverse(amount));
    let total = |parts: &[(String, u64)]| parts.iter().map(|part| part.1).sum::<u64>();
    writeln!(out, "\n{title}: {}", grouped(total(&parts)))?;
    let rest = parts.split_off(shown.min(parts.len()));
    if !rest.is_empty() {
        parts.push((format!("{} others", rest.len()), total(&rest)));
    }
    for (name, amount) in parts {
        writeln!(out, "{:>9}  {}", grouped(amount), name.replace("__", "::"))?;
    }
    Ok(())
}

pub fn bytes(out: &mut impl Write, name: &str, app: &App, shown: usize) -> Result<()> {
    let database = Database::parse(&app.prc)?;
    let resources = database.all_resources();
    let list = app.prc.len()
        - resources
            .iter()
            .map(|resource| resource.data.len())
            .sum::<usize>();
    let each = resources.iter().map(|r| {
        (
            format!("{} {}", r.kind.escape_ascii(), r.id),
            r.data.len() as u64,
        )
    });
    let header = ("the header and the list of resources".into(), list as u64);
    ranking(
        out,
        &format!("{name}, bytes by resource"),
        each.chain([header]),
        shown,
    )?;
    let symbols = app
        .code
        .symbols
        .iter()
        .map(|symbol| (symbol.name.clone(), symbol.size as u64));
    ranking(
        out,
        &format!("{name}, bytes of code by function or table"),
        symbols,
        shown,
    )
}

pub fn cycles(out: &mut impl Write, app: &App, shown: usize) -> Result<()> {
    for scenario in [
        "light 3 3",
        "relaunch",
        "menu Help/Solve",
        "menu Mode/Random",
    ] {
        let owner = |offset: u32| {
            let mut backwards = app.code.symbols.iter().rev();
            backwards
                .find(|symbol| symbol.offset <= offset as usize)
                .map(|symbol| symbol.name.clone())
        };
        let spent = Game::launch(app)?.profile(scenario)?.by_offset();
        let parts = spent
            .into_iter()
            .filter_map(|(offset, cycles)| Some((owner(offset)?, cycles)));
        ranking(
            out,
            &format!("`{scenario}`, the app's own cycles by function"),
            parts,
            shown,
        )?;
    }
    Ok(())
}
