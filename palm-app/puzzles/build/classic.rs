//! The tables of `src/classic/`, which make Classic's solver fast and its deals exactly uniform.

use std::cmp::Reverse;

use anyhow::{Result, bail, ensure};

use crate::columns::{Columns, members, sum};
use crate::tables::table;

pub fn tables(out: &mut String, columns: &Columns) -> Result<()> {
    let mut classes: Vec<u64> = columns.classes().into_values().collect();
    classes.sort_by_key(|class| (class.count_ones(), *class));
    let [c, d, b, a] = classes[..] else {
        bail!("Classic must come first");
    };
    let classes = [a, b, c, d];
    ensure!(
        classes.map(u64::count_ones) == [8, 8, 4, 5] && c >> 24 == 1,
        "Classic must come first"
    );
    table(out, "const CLASSIC_CLASSES", "u32", &classes)?;
    let by_class: Vec<usize> = classes.into_iter().flat_map(members).collect();
    table(out, "static CLASSIC_BY_CLASS", "u8", &by_class)?;

    if cfg!(feature = "family") {
        inverses(out, columns, c)?;
    }
    splits(out, columns, classes)
}

/// The tuned solver's look-ups, which Classic alone does without. `c` is class C.
fn inverses(out: &mut String, columns: &Columns, c: u64) -> Result<()> {
    for (group, lights) in [0..4, 4..8, 8..12, 12..16, 16..20, 20..25]
        .into_iter()
        .enumerate()
    {
        let entry = |lit| {
            let sum = sum(&columns.inverse[lights.clone()], lit);
            let (presses, checks) = (sum % (1 << 25), sum >> 25);
            checks << 28 | gather(presses, c - (1 << 24)) << 25 | presses
        };
        let entries: Vec<u64> = (0..1 << lights.len()).map(entry).collect();
        table(
            out,
            &format!("static CLASSIC_INVERSE_{group}"),
            "u32",
            &entries,
        )?;
    }
    Ok(())
}

/// Every way for a shortest set to share its presses among A, B and C, and each minimum's weight.
fn splits(out: &mut String, columns: &Columns, [a, b, c, d]: [u64; 4]) -> Result<()> {
    let choices = |class: u64, k: usize| {
        (0..k).fold(1, |ways, taken| {
            ways * (members(class).count() - taken) / (taken + 1)
        })
    };
    let some = |class: u64, k: usize| members(class).take(k).map(|light| 1 << light).sum::<u64>();
    let (mut splits, mut totals) = (Vec::new(), [0; 16]);
    for (in_a, in_b, in_c) in
        (0..=8).flat_map(|a| (0..=a).flat_map(move |b| (0..=4).map(move |c| (a, b, c))))
    {
        let presses = some(a, in_a) | some(b, in_b) | some(c, in_c);
        let total = in_a + in_b + in_c;
        if columns.minimum(presses) as usize != total {
            continue;
        }
        // A board with several shortest sets is counted once for each, so they share its weight.
        let is_tied = |which: &u64| members(presses ^ sum(&columns.quiet, *which)).count() == total;
        let (sets, ties) = (
            choices(a, in_a) * choices(b, in_b) * choices(c, in_c),
            (0..4).filter(is_tied).count(),
        );
        ensure!((3 * sets).is_multiple_of(ties), "a weight is not whole");
        let weight = 3 * sets / ties;
        for in_d in 0..=5 {
            totals[total + in_d] += (weight * choices(d, in_d)) << usize::from(in_a != in_b);
        }
        splits.push((total, weight, in_a << 4 | in_b));
    }
    // The hardest deals, which have the fewest splits to choose from, find theirs first.
    splits.sort_by_key(|&(total, ..)| Reverse(total));
    let (weights, sides): (Vec<_>, Vec<_>) = splits.iter().map(|each| (each.1, each.2)).unzip();
    table(out, "static CLASSIC_SPLIT_WEIGHTS", "u16", &weights)?;
    table(out, "static CLASSIC_SPLIT_SIDES", "u8", &sides)?;
    let above = |total| splits.iter().filter(|split| split.0 > total).count();
    let starts: Vec<usize> = (0..16).map(above).collect();
    table(out, "static CLASSIC_SPLIT_STARTS", "u8", &starts)?;
    table(out, "static CLASSIC_WEIGHTS", "u32", &totals)
}

/// The bits of `set` that `mask` names, packed together.
fn gather(set: u64, mask: u64) -> u64 {
    members(mask)
        .zip(0..)
        .map(|(light, place)| (set >> light & 1) << place)
        .sum()
}
