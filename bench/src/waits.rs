//! The two tables of actions that `docs/performance.md` keeps, with a column for each device.

use crate::actions::Wait;
use crate::figures::{self, TOLERANCE, number};
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Table {
    pub columns: [&'static str; 4],
    /// The limits are in milliseconds, so cycles have none.
    is_timed: bool,
}

pub const TIMES: Table = Table {
    columns: [
        "Palm V, Palm OS 3.3",
        "Palm V, Palm OS 3.5",
        "Palm IIIc, Palm OS 4.0",
        "Palm m515, Palm OS 4.1",
    ],
    is_timed: true,
};
pub const CYCLES: Table = Table {
    columns: ["mono", "grey", "colour", "high-density"],
    is_timed: false,
};

/// For each action, the game on which it is slowest.
pub fn worst(waits: &[Wait]) -> Vec<Wait> {
    let mut worst = Vec::<Wait>::new();
    for wait in waits {
        match worst.iter_mut().find(|worst| worst.action == wait.action) {
            Some(worst) if wait.amount > worst.amount => *worst = wait.clone(),
            Some(_) => {}
            None => worst.push(wait.clone()),
        }
    }
    worst
}

impl Table {
    fn unit(self) -> &'static str {
        if self.is_timed {
            "Milliseconds"
        } else {
            "The app's own cycles"
        }
    }

    fn heading(self) -> String {
        let limit = if self.is_timed { "Limit | " } else { "" };
        format!("| {} | {limit}{} |", self.unit(), self.columns.join(" | "))
    }

    fn misses(self, wait: &Wait, amount: f64) -> bool {
        self.is_timed && wait.limit.is_some_and(|limit| amount > limit)
    }

    fn verdict(self, wait: &Wait) -> &'static str {
        if self.misses(wait, wait.amount) {
            ", MISSED"
        } else {
            ""
        }
    }

    /// For a terminal. The last line names what is slowest for its limit.
    pub fn text(self, column: &str, waits: &[Wait]) -> String {
        let line = |wait: &Wait| {
            let (amount, verdict) = (number(wait.amount), self.verdict(wait));
            format!(
                "{amount:>10}  {}: {}, `{}`{verdict}\n",
                wait.game, wait.action, wait.verb
            )
        };
        let share = |wait: &&Wait| wait.limit.map_or(0., |limit| wait.amount / limit);
        let worst = waits.iter().max_by(|a, b| share(a).total_cmp(&share(b)));
        let (all, worst): (String, _) = (
            waits
                .iter()
                .filter(|wait| wait.amount > 0.)
                .map(line)
                .collect(),
            worst.map(line),
        );
        let worst = worst.unwrap_or_default();
        format!(
            "{}, {column}:\n{all}The worst for its limit: {}",
            self.unit(),
            worst.trim_start()
        )
    }

    fn cell<'a>(self, page: &'a str, action: &str, column: &str) -> Option<&'a str> {
        let mut lines = figures::table(page, &self.heading()).lines();
        let cells = lines.find_map(|line| line.strip_prefix(&format!("| {action} |")))?;
        let place = self.columns.iter().position(|&name| name == column)?;
        cells
            .split('|')
            .nth(place + usize::from(self.is_timed))
            .map(str::trim)
    }

    /// The amount that a page has for an action.
    pub fn recorded(self, page: &str, action: &str, column: &str) -> Option<f64> {
        let amount = self.cell(page, action, column)?.split(' ').next()?;
        amount.replace(',', "").parse().ok()
    }

    /// The page with a row for each of these actions, whose other columns stay as they were.
    pub fn record(self, page: &str, column: &str, waits: &[Wait]) -> Result<String> {
        let row = |wait: &Wait| {
            let cells = self.columns.map(|name| match name == column {
                false => self.cell(page, &wait.action, name).unwrap_or("").to_owned(),
                true if self.is_timed && wait.limit.is_some() => format!(
                    "{} {}{}",
                    number(wait.amount),
                    wait.game,
                    self.verdict(wait)
                ),
                true => number(wait.amount),
            });
            let limit = match wait.limit {
                _ if !self.is_timed => String::new(),
                limit => format!("{} | ", limit.map(number).unwrap_or_default()),
            };
            format!("| {} | {limit}{} |\n", wait.action, cells.join(" | "))
        };
        let rule = if self.is_timed {
            "|---|--:|---|---|---|---|"
        } else {
            "|---|--:|--:|--:|--:|"
        };
        let rows: String = waits.iter().map(row).collect();
        figures::with_table(page, &self.heading(), &format!("{rule}\n{rows}"))
    }

    /// Adds a line for each action that has lost its limit, and for each that is too much slower
    /// than its record, or has none.
    pub fn judge(
        self,
        page: &str,
        column: &str,
        waits: &[Wait],
        lost: &mut Vec<String>,
        slower: &mut Vec<String>,
    ) {
        for wait in waits {
            let now = format!(
                "{} ({}; {column}) is {}",
                wait.action,
                wait.game,
                number(wait.amount)
            );
            match self.recorded(page, &wait.action, column) {
                Some(then) if self.misses(wait, wait.amount) && !self.misses(wait, then) => {
                    lost.push(format!(
                        "{now}, and misses the limit that the recorded {then} meets"
                    ));
                }
                Some(then) if wait.amount <= then * (1. + TOLERANCE) => {}
                Some(then) => slower.push(format!("{now}, over 5% worse than the recorded {then}")),
                None => slower.push(format!("{now}, and has no recorded figure")),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_column_is_recorded_and_judged_by_itself() {
        let moves = |amount| {
            let on = |game: &str, amount| Wait {
                action: "A move".into(),
                game: game.into(),
                amount,
                limit: Some(16.),
                ..Wait::default()
            };
            worst(&[on("Mini", 1.), on("Cube", amount), on("Deluxe", 2.)])
        };
        let [first, second, third, _] = TIMES.columns;
        let page = format!("{}\n\nBelow.\n", TIMES.heading());
        let page = TIMES.record(&page, first, &moves(15.9)).unwrap();
        let page = TIMES.record(&page, second, &moves(2000.)).unwrap();
        assert!(
            page.ends_with("| A move | 16 | 15.9 Cube | 2,000 Cube, MISSED |  |  |\n\nBelow.\n"),
            "{page}"
        );
        let judge = |column, amount| {
            let (mut lost, mut slower) = (Vec::new(), Vec::new());
            TIMES.judge(&page, column, &moves(amount), &mut lost, &mut slower);
            (lost.len(), slower.len())
        };
        assert_eq!([judge(first, 16.), judge(first, 16.1)], [(0, 0), (1, 0)]);
        assert_eq!(
            [judge(second, 2100.), judge(second, 2101.)],
            [(0, 0), (0, 1)]
        );
        assert_eq!(judge(third, 3.), (0, 1));
    }
}
