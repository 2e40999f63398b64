//! Takes the labels, rules and margins away from rows, and finds dark cells that are not written.

mod dark;
mod labels;
mod rules;
mod titles;

use anyhow::Result;

use super::boards::Boards;
use super::piece::{Row, TITLE, symbols};
use super::symbol::{Shade, Symbol};
use dark::{drop_margins, read_picture};
use labels::{drop_heading, drop_labels, is_heading};
use rules::drop_rules;
use titles::{drop_titles, is_wordy};

/// Leaves only rows of cells, and lone lines that [`super::shape`] must judge.
pub fn clean(rows: &mut Vec<Row>, boards: &mut Boards) -> Result<()> {
    if rows.iter().any(|row| row.picture.is_some()) {
        paragraphs(rows).try_for_each(|rows| read_picture(rows, boards))?;
    }
    if rows.iter().any(|row| row.is_dressed || is_wordy(row)) {
        paragraphs(rows).for_each(|rows| drop_titles(rows, boards));
        sweep(rows, TITLE);
    }
    for end in 0..2 {
        drop_labels(rows, end, boards);
    }
    if rows.iter().any(is_heading) {
        paragraphs(rows).for_each(|rows| drop_heading(rows, boards));
    }
    sweep(rows, TITLE);
    if rows.iter().any(Row::is_ruled) {
        let all = symbols(rows.iter().filter(|row| !row.is_ruled()));
        let widths = |row: &Row| (!row.is_ruled()).then_some(row.width());
        let width = rows.iter().filter_map(widths).max();
        paragraphs(rows).for_each(|rows| drop_rules(rows, &all, width, boards));
        sweep(rows, 1);
    }
    if rows
        .iter()
        .any(|row| row.has_spare || row.cells.contains(&Symbol::EMPTY))
    {
        paragraphs(rows).for_each(|rows| drop_margins(rows, boards));
        sweep(rows, 1);
    }
    Ok(())
}

/// Rows with no gap between them, or double-spaced ones.
fn paragraphs(rows: &mut [Row]) -> impl Iterator<Item = &mut [Row]> {
    let is_like =
        |at: usize| (1..rows.len()).contains(&at) && rows[at].width() == rows[at - 1].width();
    let touches = |at: usize| is_like(at) && rows[at].gap == 0;
    let is_spaced = |at: usize| {
        let gap = rows[at].gap;
        let is_wider = |other: usize| is_like(other) && rows[other].gap < gap;
        is_like(at) && gap < TITLE && !touches(at) && !is_wider(at - 1) && !is_wider(at + 1)
    };
    let joins: Vec<bool> = (1..rows.len())
        .map(|at| rows[at].gap == 0 || is_spaced(at))
        .collect();
    let lengths: Vec<usize> = joins
        .split(|&is_joined| !is_joined)
        .map(|joins| joins.len() + 1)
        .collect();
    let mut rest = rows;
    lengths
        .into_iter()
        .filter_map(move |length| rest.split_off_mut(..length))
}

/// Removes the rows that have been emptied, each of which leaves a gap.
fn sweep(rows: &mut Vec<Row>, gap: u8) {
    let mut gone: Option<Row> = None;
    rows.retain_mut(|row| {
        if let Some(gone) = gone.take() {
            let blanks = row
                .gap
                .saturating_add(gone.gap)
                .saturating_add(gap)
                .min(TITLE - 1);
            row.gap = blanks.max(row.gap).max(gone.gap).max(gap);
            row.stated = row.stated.or(gone.stated);
        }
        let is_kept = !row.cells.is_empty();
        if !is_kept {
            gone = Some(std::mem::take(row));
        }
        is_kept
    });
}

/// Whether the rows are all of one width, and make whole boards.
fn fits(rows: &[Row], width: impl Fn(&Row) -> usize, boards: &Boards) -> bool {
    let first = width(&rows[0]);
    rows.iter().all(|row| width(row) == first)
        && boards.size().is_none_or(|size| size.0 == first)
        && rows.len().is_multiple_of(boards.height(first))
}

fn is_dark(symbol: Symbol) -> bool {
    symbol.shade().is_some_and(|shade| shade <= Shade::Dim)
}
