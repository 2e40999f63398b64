//! Rules that are made of what could be cells.

use super::is_dark;
use crate::commands::solve::reader::boards::Boards;
use crate::commands::solve::reader::piece::{NARROWEST, Row, side, symbols};
use crate::commands::solve::reader::symbol::{Alphabet, Symbol};

/// Drops the rules that cannot be rows, for their symbols or for their length.
pub(super) fn drop_rules(
    rows: &mut [Row],
    all: &Alphabet,
    widest: Option<usize>,
    boards: &mut Boards,
) {
    for run in rows
        .chunk_by_mut(|one, next| one.is_ruled() && next.is_ruled() && one.width() == next.width())
    {
        let own = symbols(&*run);
        if run.len() >= NARROWEST
            && run.len() == run[0].width()
            && own.len() == 2
            && belongs(own[0], &own[1..].iter().copied().collect())
            && own[1].shade().is_some()
        {
            // They make a board with no other row.
            run.iter_mut().for_each(|row| row.is_certain = true);
        }
    }
    // Nobody draws three rules together.
    let is_cells = |run: &&[Row]| match run[0].is_ruled() {
        true => run.len() >= NARROWEST && !run[0].is_all(Symbol::EMPTY),
        false => !run[0].is_number() || run[0].width() >= NARROWEST,
    };
    let cells = || rows.chunk_by(are_one_rule).filter(is_cells).flatten();
    let mut known = symbols(cells());
    if rows.iter().any(|row| row.has_spare) && !known.contains(&Symbol::EMPTY) {
        _ = known.push(Symbol::EMPTY);
    }
    let mut widths: Vec<usize> = cells()
        .map(|row| row.width() + usize::from(row.has_spare && known.len() == 2))
        .collect();
    let is_written = |row: &&Row| !row.is_all(Symbol::EMPTY);
    if widths.is_empty() && (rows.len() < NARROWEST || rows.iter().filter(is_written).count() == 2)
    {
        // They may be a part of the board beside them.
        (known, widths) = (all.clone(), widest.into_iter().collect());
    }
    widths.sort_unstable();
    widths.dedup();
    let count = rows
        .iter()
        .filter(|row| widths.contains(&row.width()))
        .count();
    let flat = boards.size().map(|size| size.0 * size.1);
    for run in rows.chunk_by_mut(are_one_rule) {
        let (width, is_blank) = (run[0].width(), run[0].is_all(Symbol::EMPTY));
        // Enough of them are a board by themselves.
        let is_board = run.len() >= boards.height(width)
            && !is_blank
            && symbols(&*run).iter().all(|symbol| symbol.shade().is_some());
        if !run[0].is_ruled() || is_board {
            continue;
        }
        // One cell more or less is a slip, and must not hide the row.
        let is_near = widths.is_empty() || widths.iter().any(|other| other.abs_diff(width) <= 1);
        // `* * *` beside a dark board is a rule if the board is whole without it.
        let is_extra = run.len() == 1
            && !run[0].is_dashes()
            && !known.contains(&run[0].cells[0])
            && count > 2
            && count % boards.height(width) == 1;
        for row in run {
            let is_row = is_near
                && !is_extra
                && symbols([&*row])
                    .iter()
                    .all(|&symbol| belongs(symbol, &known));
            let may_be_flat = !is_blank
                && row.cells[0].shade().is_some()
                && (side(width).is_some() || flat == Some(width));
            // If it may be a whole board, it is judged later as a line by itself.
            if !(is_row || may_be_flat && row.is_all(row.cells[0])) {
                let is_odd = row.is_spaced || row.doubt.is_some() || is_extra && known.len() < 2;
                if is_odd && row.is_all(row.cells[0]) && !is_blank {
                    boards
                        .notes
                        .add(row.line, format_args!("took '{}' for a rule", row.text()));
                }
                row.cells.clear();
            }
        }
    }
}

/// Whether a board that has the symbols `known` can have `symbol` too.
fn belongs(symbol: Symbol, known: &Alphabet) -> bool {
    let mut written = known.iter().filter(|&&other| other != Symbol::EMPTY);
    match (written.next(), written.next()) {
        _ if symbol != Symbol::EMPTY && known.contains(&symbol) => true,
        _ if symbol.shade().is_none() => false,
        (None, _) => true,
        (Some(&other), None) if symbol == Symbol::EMPTY => {
            known.contains(&symbol) && !is_dark(other)
        }
        (Some(&other), None) => is_dark(other) != is_dark(symbol),
        _ => false,
    }
}

fn are_one_rule(one: &Row, next: &Row) -> bool {
    one.is_ruled() && one.cells == next.cells
}
