//! The figures, their targets, and the table of them that `docs/performance.md` keeps.

use anyhow::{Context, Result};
use std::collections::BTreeMap;

/// How far a figure may move the wrong way from its record before the check fails.
pub const TOLERANCE: f64 = 0.05;
const HEADING: &str = "| Key | What | Measured | Target |";

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// A baseline, which is there to be compared with.
    None,
}
use Target::{AtLeast, AtMost};

impl Target {
    fn is_missed_by(self, value: f64) -> bool {
        match self {
            AtMost(limit) => value > limit,
            AtLeast(limit) => value < limit,
            Self::None => false,
        }
    }
}

/// Key, meaning and target.
type Row = (&'static str, &'static str, Target);

/// Those that `--json` prints.
const MAIN: [Row; 10] = [
    (
        "solve_cycles",
        "a shortest Classic solution, worst of the 50 puzzles",
        AtMost(2500.),
    ),
    ("solve_speedup", "against the 1999 method", AtLeast(5.)),
    ("rust_over_c", "against our algorithm in C", AtMost(1.1)),
    (
        "random15_cycles",
        "a difficulty-15 puzzle, worst of 1,000",
        AtMost(20_000.),
    ),
    (
        "random15_speedup",
        "mean, against the 1999 method",
        AtLeast(100.),
    ),
    (
        "cube_solve_cycles",
        "a shortest Cube solution, worst of 1,000",
        AtMost(50_000.),
    ),
    (
        "idle_wakeups",
        "in a minute at rest, once saved",
        AtMost(0.),
    ),
    ("stack_bytes", "the app's own deepest use", AtMost(1024.)),
    ("classic_prc_bytes", "the Classic-only PRC", AtMost(16_384.)),
    ("prc_bytes", "the whole PRC", AtMost(65_536.)),
];
const FURTHER: [Row; 6] = [
    (
        "page_bytes",
        "the web page, with both PRCs",
        AtMost(1_000_000.),
    ),
    (
        "tap_flicker",
        "pixels that change twice in a tap",
        AtMost(0.),
    ),
    (
        "solve_c_cycles",
        "our algorithm in C, worst of the 50",
        Target::None,
    ),
    (
        "solve_1999_cycles",
        "the 1999 method, worst of the 50",
        Target::None,
    ),
    (
        "random15_mean_cycles",
        "a difficulty-15 puzzle, mean of 1,000",
        Target::None,
    ),
    (
        "random15_1999_cycles",
        "the 1999 method, mean of 1,000",
        Target::None,
    ),
];

/// Those that need prc-tools.
const PRC_TOOLS: [Row; 5] = [
    ("prc_tools_bytes", "prc-tools: the whole PRC", Target::None),
    (
        "prc_tools_over_gcc",
        "against the default route",
        AtMost(1.1),
    ),
    (
        "prc_tools_classic_bytes",
        "prc-tools: the Classic-only PRC",
        Target::None,
    ),
    (
        "prc_tools_classic_over_gcc",
        "against the default route",
        AtMost(1.1),
    ),
    (
        "prc_tools_stack_bytes",
        "prc-tools: the app's own deepest use",
        AtMost(1024.),
    ),
];

#[derive(Default, Debug, PartialEq)]
pub struct Figures(BTreeMap<String, f64>);

impl Figures {
    /// Keeps two decimals, and rounds towards missing the target.
    pub fn set(&mut self, key: &str, value: f64) {
        let rises = rows().any(|row| row.0 == key && matches!(row.2, AtLeast(_)));
        let hundredths = if rises {
            (value * 100.).floor()
        } else {
            (value * 100.).ceil()
        };
        self.0.insert(key.into(), hundredths / 100.);
    }

    pub fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied()
    }

    pub fn json(&self) -> String {
        let members = MAIN.map(|(key, ..)| format!("\"{key}\": {}", self.0[key]));
        format!("{{{}}}", members.join(", "))
    }

    fn cells(&self) -> impl Iterator<Item = [String; 4]> {
        rows().filter_map(|(key, what, target)| {
            let value = *self.0.get(key)?;
            let missed = if target.is_missed_by(value) {
                ", MISSED"
            } else {
                ""
            };
            let target = match target {
                AtMost(limit) => format!("≤ {}{missed}", number(limit)),
                AtLeast(limit) => format!("≥ {}{missed}", number(limit)),
                Target::None => String::new(),
            };
            Some([key.into(), what.into(), number(value), target])
        })
    }

    /// The table for a terminal.
    pub fn table(&self) -> String {
        let line = |[key, what, value, target]: [String; 4]| {
            format!("{key:<27}{value:>10}  {target:<17}{what}\n")
        };
        self.cells().map(line).collect()
    }

    /// The figures in a page's table.
    pub fn recorded(page: &str) -> Self {
        let figure = |line: &str| {
            let cells: Vec<_> = line.split('|').map(str::trim).collect();
            let value = cells.get(3)?.replace(',', "").parse().ok()?;
            Some((cells[1].trim_matches('`').to_owned(), value))
        };
        Self(table(page, HEADING).lines().filter_map(figure).collect())
    }

    /// The page with these figures in its table. Any that were not measured stay as they were.
    pub fn record(&self, page: &str) -> Result<String> {
        let mut all = Self::recorded(page);
        all.0.extend(self.0.clone());
        let line = |[key, what, value, target]: [String; 4]| {
            format!("| `{key}` | {what} | {value} | {target} |\n")
        };
        let table: String = all.cells().map(line).collect();
        with_table(page, HEADING, &format!("|---|---|--:|---|\n{table}"))
    }

    /// A line for each target that the record meets, and these figures miss.
    pub fn lost_targets(&self, recorded: &Self) -> Vec<String> {
        let judge = |(key, _, target): Row| {
            let (&now, &then) = (self.0.get(key)?, recorded.0.get(key)?);
            (target.is_missed_by(now) && !target.is_missed_by(then)).then(|| {
                let (now, then) = (number(now), number(then));
                format!("{key} is {now}, and misses the target that the recorded {then} meets")
            })
        };
        rows().filter_map(judge).collect()
    }

    /// A line for each figure that is too much worse than its record, or has none.
    pub fn regressions(&self, recorded: &Self) -> Vec<String> {
        let judge = |(key, _, target): Row| {
            let now = *self.0.get(key)?;
            let Some(&then) = recorded.0.get(key) else {
                return Some(format!("{key} has no recorded figure"));
            };
            let is_worse = match target {
                AtMost(_) => now > then * (1. + TOLERANCE),
                AtLeast(_) => now < then * (1. - TOLERANCE),
                Target::None => false,
            };
            is_worse.then(|| {
                format!(
                    "{key} is {}, over 5% worse than the recorded {}",
                    number(now),
                    number(then)
                )
            })
        };
        rows().filter_map(judge).collect()
    }
}

/// The lines of a page's table, after its heading.
pub fn table<'a>(page: &'a str, heading: &str) -> &'a str {
    let rest = page.split_once(heading).unwrap_or_default().1;
    rest.split("\n\n").next().unwrap_or_default()
}

/// The page with other lines there.
pub fn with_table(page: &str, heading: &str, lines: &str) -> Result<String> {
    let split = page.split_once(heading);
    let (before, rest) = split.with_context(|| format!("the table {heading} is missing"))?;
    let after = rest.split_once("\n\n").unwrap_or_default().1;
    Ok(format!("{before}{heading}\n{lines}\n{after}"))
}

fn rows() -> impl Iterator<Item = Row> {
    MAIN.into_iter().chain(FURTHER).chain(PRC_TOOLS)
}

pub fn number(value: f64) -> String {
    if value.fract() == 0. {
        grouped(value as u64)
    } else {
        value.to_string()
    }
}

/// With commas between the thousands.
pub fn grouped(value: u64) -> String {
    if value < 1000 {
        value.to_string()
    } else {
        format!("{},{:03}", grouped(value / 1000), value % 1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(pairs: &[(&str, f64)]) -> Figures {
        let mut figures = Figures::default();
        for &(key, value) in pairs {
            figures.set(key, value);
        }
        figures
    }

    #[test]
    fn a_record_is_read_back_and_keeps_what_was_not_measured() {
        let page = format!("Above.\n\n{HEADING}\n\nBelow.\n");
        let page = figures(&[("rust_over_c", 1.05), ("prc_bytes", 1.)])
            .record(&page)
            .unwrap();
        let page = figures(&[("prc_bytes", 65_537.)]).record(&page).unwrap();
        assert_eq!(
            Figures::recorded(&page),
            figures(&[("rust_over_c", 1.05), ("prc_bytes", 65_537.)])
        );
        assert!(page.contains("| 65,537 | ≤ 65,536, MISSED |"), "{page}");
        assert!(page.starts_with("Above.\n\n|") && page.ends_with("MISSED |\n\nBelow.\n"));
    }

    #[test]
    fn the_check_fails_just_past_five_per_cent() {
        let recorded = figures(&[
            ("prc_bytes", 1000.),
            ("solve_speedup", 10.),
            ("idle_wakeups", 0.),
        ]);
        let failures = |key, value| figures(&[(key, value)]).regressions(&recorded).len();
        assert_eq!(
            [failures("prc_bytes", 1050.), failures("prc_bytes", 1051.)],
            [0, 1]
        );
        assert_eq!(
            [
                failures("solve_speedup", 9.5),
                failures("solve_speedup", 9.4)
            ],
            [0, 1]
        );
        assert_eq!(
            [failures("idle_wakeups", 0.), failures("idle_wakeups", 1.)],
            [0, 1]
        );
        assert_eq!(failures("stack_bytes", 1.), 1);
    }

    #[test]
    fn a_target_that_was_met_may_not_be_missed_by_however_little() {
        let lost = |key, then, now| {
            let recorded = figures(&[(key, then)]);
            !figures(&[(key, now)]).lost_targets(&recorded).is_empty()
        };
        assert!(lost("stack_bytes", 1024., 1025.) && lost("solve_speedup", 5., 4.99));
        assert!(!lost("stack_bytes", 1000., 1024.) && !lost("rust_over_c", 2., 2.01));
    }

    #[test]
    fn rounding_never_meets_a_target() {
        let table = figures(&[("rust_over_c", 1.101), ("solve_speedup", 4.999)]).table();
        assert_eq!(table.matches("MISSED").count(), 2, "{table}");
    }
}
