//! The README's figures, which are worded from those that `docs/performance.md` records.

use crate::figures::{self, Figures, number};
use crate::waits::TIMES;
use anyhow::{Context, Result};

const HEADING: &str = "## Figures\n";

/// The README, with the figures of this page.
pub fn in_readme(readme: &str, page: &str) -> Result<String> {
    let recorded = Figures::recorded(page);
    let figure = |key| recorded.get(key).map(number).context(key);
    let time = |action| {
        let time = TIMES.recorded(page, action, TIMES.columns[0]);
        time.map(|time| number(time.round())).context(action)
    };
    let paragraph = format!(
        "On an emulated 16 MHz Palm V with Palm OS 3.3, the slowest plain tap of any game is drawn in {} ms, and the slowest launch\n\
         of a fixed board takes {} ms. A shortest Classic solution takes {} cycles, against {} for that algorithm in C. The PRC is\n\
         {} bytes, or {} for the 5×5 game alone.\n",
        time("A move")?,
        time("Launch")?,
        figure("solve_cycles")?,
        figure("solve_c_cycles")?,
        figure("prc_bytes")?,
        figure("classic_prc_bytes")?,
    );
    figures::with_table(readme, HEADING, &paragraph)
}

#[cfg(test)]
mod tests {
    use super::in_readme;

    #[test]
    fn a_readme_with_another_figure_is_put_right() {
        let page = include_str!("../../docs/performance.md");
        let right = in_readme("Above.\n\n## Figures\n\nOld.\n\nBelow.\n", page).unwrap();
        assert!(
            right.starts_with("Above.\n\n## Figures\n\nOn an"),
            "{right}"
        );
        assert!(right.ends_with("alone.\n\nBelow.\n"), "{right}");
        let wrong = right.replace(" bytes", "0 bytes");
        assert_eq!(in_readme(&wrong, page).unwrap(), right);
    }
}
