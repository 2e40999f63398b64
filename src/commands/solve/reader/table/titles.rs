//! Titles that are made of what could be cells.

use super::fits;
use crate::commands::solve::reader::boards::Boards;
use crate::commands::solve::reader::piece::{NARROWEST, Row, side, symbols};
use crate::commands::solve::reader::symbol::Symbol;
use crate::commands::solve::reader::text::LONGEST_NUMBER;

/// `Level 101` and `### Easy` are titles, unless the rows around them have words too.
pub(super) fn drop_titles(rows: &mut [Row], boards: &mut Boards) {
    let all = symbols(&*rows);
    let is_mixed = all.len() > 2
        && all.iter().any(|symbol| symbol.colour().is_none())
        && rows.iter().any(|row| row.is_dressed);
    if !is_mixed && rows.len() == boards.height(rows[0].width()) && fits(rows, Row::width, boards) {
        return;
    }
    let width = rows[rows.len() - 1].width();
    let known = symbols(
        rows.iter()
            .filter(|row| !is_wordy(row) && !row.is_dressed && !row.is_number()),
    );
    let is_foreign = |row: &Row| {
        let own = symbols([row]);
        !known.is_empty()
            && own.len() > 1
            && own.iter().filter(|symbol| !known.contains(symbol)).count() + known.len() > 2
    };
    let is_plain = known.iter().all(|symbol| symbol.shade().is_some());
    for row in rows.iter_mut().filter(|row| {
        is_plain && !row.is_enclosed && row.width() < 9 && is_wordy(row) && is_foreign(row)
    }) {
        boards
            .notes
            .add(row.line, format_args!("took '{}' for a title", row.text()));
        row.cells.clear();
    }
    let alike =
        |one: &Row, next: &Row| one.is_dressed == next.is_dressed && one.width() == next.width();
    for run in rows.chunk_by_mut(alike).filter(|run| run.len() < NARROWEST) {
        let is_pair = run.len() > 1;
        for row in run
            .iter_mut()
            .filter(|row| row.is_dressed && !row.is_enclosed && !row.cells.is_empty())
        {
            let is_number = !row.is_spaced
                && row.width() <= LONGEST_NUMBER
                && row.cells[0] != Symbol::of('0')
                && row.text().parse::<u32>().is_ok();
            let is_flat = side(row.width()).is_some() && !row.is_ruled();
            if !is_flat && (is_number || row.is_ruled()) {
                if is_pair
                    || row.is_spaced
                    || row.width() == width && is_number
                    || row.width() >= 5 && row.cells[0] == Symbol::of('#')
                {
                    boards.notes.add(
                        row.line,
                        format_args!("took '{}' for part of a title", row.text()),
                    );
                }
                row.cells.clear();
            }
        }
    }
}

/// Whether it is letters that have no usual meaning, as in `see`.
pub(super) fn is_wordy(row: &Row) -> bool {
    let is_letter = |cell: &&Symbol| cell.ascii().is_some_and(|c| c.is_ascii_alphabetic());
    let letters = || row.cells.iter().filter(is_letter);
    !row.is_spaced
        && letters().count() == row.width()
        && letters().any(|cell| cell.shade().is_none() && cell.colour().is_none())
}
