//! The numbers and letters of rows and columns.

use super::fits;
use crate::commands::solve::reader::boards::Boards;
use crate::commands::solve::reader::piece::{NARROWEST, Row, TITLE, symbols};
use crate::commands::solve::reader::symbol::Symbol;

/// Drops the numbers or letters that count the rows, from their start or their end.
pub(super) fn drop_labels(rows: &mut [Row], end: usize, boards: &mut Boards) {
    let inner = |row: &Row| row.width() - row.labels[end].map_or(0, |label| label.width.into());
    let step = |one: &Row, next: &Row| Some(next.labels[end]?.ordinal - one.labels[end]?.ordinal);
    let mut start = 0;
    while start + NARROWEST <= rows.len() {
        let Some(way @ (1 | -1)) = step(&rows[start], &rows[start + 1]) else {
            start += 1;
            continue;
        };
        let goes_on = |pair: &&[Row]| step(&pair[0], &pair[1]) == Some(way) && pair[1].gap < TITLE;
        let count = 1 + rows[start..].windows(2).take_while(goes_on).count();
        let run = &rows[start..start + count];
        let is_cell =
            |row: &Row| row.labels[end].is_some_and(|label| (0..=2).contains(&label.ordinal));
        let is_digits = |row: &Row| row.cells.iter().all(|cell| cell.number().is_some());
        let mut is_labelled = count >= NARROWEST;
        if is_labelled
            && run
                .iter()
                .all(|row| is_cell(row) && is_digits(row) && inner(row) < row.width())
        {
            // They may be three colours. They are not if the rows are a board without them.
            let is_alone = rows
                .get(start + count)
                .is_none_or(|next| next.gap > run[1].gap || is_heading(next));
            let above = start.checked_sub(1).map(|above| &rows[above]);
            let is_first = above.is_none_or(|above| run[0].gap > run[1].gap || is_heading(above));
            let is_headed = above.is_some_and(|above| is_heading(above) && inner(&run[0]) == 3);
            let is_plain =
                |row: &Row| !row.cells[1 - end..][..inner(row)].contains(&Symbol::of('2'));
            is_labelled = is_alone
                && is_first
                && (is_headed || fits(run, inner, boards) && run.iter().all(is_plain));
            if is_labelled && !is_headed {
                let note = format_args!(
                    "took 0, 1 and 2 for the rows' numbers; --board 4x3 makes them cells"
                );
                boards.notes.add(run[0].line, note);
            }
        }
        if !is_labelled {
            start += 1;
            continue;
        }
        if start > 0 && is_heading(&rows[start - 1]) {
            rows[start - 1].cells.clear();
        }
        for row in &mut rows[start..start + count] {
            let kept = inner(row);
            let from = if end == 0 { row.width() - kept } else { 0 };
            row.cells = row.cells[from..from + kept].into();
            row.labels[end].iter_mut().for_each(|label| label.width = 0);
            (row.group, row.numbers) = (0, None);
        }
        start += count;
    }
    rows.iter_mut()
        .filter(|row| row.cells.is_empty())
        .for_each(|row| row.labels = [None; 2]);
}

/// Drops `0 1 2` from above a 3×3 board of two colours.
pub(super) fn drop_heading(rows: &mut [Row], boards: &mut Boards) {
    if let [heading, board @ ..] = rows
        && is_heading(heading)
        && board.len() == heading.width()
        && fits(board, Row::width, boards)
        && !symbols(&*board).contains(&Symbol::of('2'))
    {
        boards.notes.add(
            heading.line,
            format_args!("took 0, 1 and 2 for the columns' numbers; --board 3x4 makes them cells"),
        );
        heading.cells.clear();
    }
}

pub(super) fn is_heading(row: &Row) -> bool {
    let cells = row.cells.iter().filter(|&&cell| cell != Symbol::EMPTY);
    cells.map(|cell| cell.ascii()).eq("012".chars().map(Some)) && row.labels[1].is_some()
}
