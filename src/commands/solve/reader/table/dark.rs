//! Dark cells that are not written, and the margins that look like them.

use anyhow::{Result, bail};

use super::{fits, is_dark};
use crate::commands::solve::reader::boards::Boards;
use crate::commands::solve::reader::piece::{NARROWEST, Row, symbols};
use crate::commands::solve::reader::symbol::Symbol;

/// Reads a drawing of one symbol, whose dark cells are spaces.
pub(super) fn read_picture(rows: &mut [Row], boards: &mut Boards) -> Result<()> {
    let (line, lit) = (rows[0].line, rows[0].cells[0]);
    let text = |row: &Row| {
        row.picture
            .as_deref()
            .map_or_else(|| row.text(), str::to_owned)
    };
    if !rows.iter().all(|row| row.is_all(lit)) || rows.iter().all(|row| row.picture.is_none()) {
        return Ok(());
    }
    let texts: Vec<String> = rows.iter().map(text).collect();
    if texts.iter().all(|text| text.trim() == texts[0].trim()) {
        return Ok(());
    }
    if rows.len() >= NARROWEST && fits(rows, Row::width, boards) {
        boards.notes.add(
            line,
            format_args!("took the uneven spaces for layout, not for dark cells"),
        );
        return Ok(());
    }
    let drawn = texts
        .iter()
        .map(|text| text.trim_end().chars().count())
        .max();
    let (width, height) = boards.size().unwrap_or((rows.len(), rows.len()));
    let is_full = boards.size().is_some() || texts.iter().any(|text| text.chars().count() == width);
    if drawn > Some(width) || height != rows.len() || !is_full {
        bail!(
            "line {line}: if spaces are dark cells, the board's size is not clear; write them as dots, or give --board"
        );
    }
    boards
        .notes
        .add(line, format_args!("took spaces for dark cells"));
    for (row, text) in rows.iter_mut().zip(texts) {
        let dark = Symbol::of('.');
        row.cells = text
            .chars()
            .map(|c| if c == ' ' { dark } else { lit })
            .collect();
        row.cells.resize(width, dark);
        row.labels = [None; 2];
    }
    Ok(())
}

/// Empty fields are a spreadsheet's margins where dark cells are written, and dark cells where not.
pub(super) fn drop_margins(rows: &mut [Row], boards: &Boards) {
    let mut written = symbols(&*rows);
    let has_empty = written.contains(&Symbol::EMPTY);
    written.retain(|&symbol| symbol != Symbol::EMPTY);
    let is_filled = |column: usize| {
        rows.iter().any(|row| {
            row.cells
                .get(column)
                .is_some_and(|&cell| cell != Symbol::EMPTY)
        })
    };
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let filled: Vec<bool> = (0..widest).map(is_filled).collect();
    if written.len() < 2 && !written.iter().any(|&symbol| is_dark(symbol)) {
        let spared = |row: &Row| row.width() + usize::from(row.has_spare);
        if !has_empty && fits(rows, Row::width, boards) {
            return;
        }
        // A full board, with empty columns on one side only, is taken to have a margin.
        let count = filled.iter().filter(|&&is_filled| is_filled).count();
        let is_full = |row: &Row| {
            row.cells
                .iter()
                .filter(|&&cell| cell != Symbol::EMPTY)
                .count()
                == count
        };
        let is_one_sided = filled.is_sorted() || filled.iter().rev().is_sorted();
        let has_margin = is_one_sided && rows.iter().all(is_full) && fits(rows, |_| count, boards);
        if fits(rows, spared, boards) || !has_margin && count > 0 {
            let is_even = rows.iter().all(|row| spared(row) == spared(&rows[0]));
            if has_empty
                || is_even && (fits(rows, spared, boards) || rows.iter().any(|row| !row.has_spare))
            {
                for row in rows.iter_mut().filter(|row| row.has_spare) {
                    row.cells.push(Symbol::EMPTY);
                    row.has_spare = false;
                }
            }
            return;
        }
    }
    for row in rows {
        let mut columns = filled.iter();
        row.cells.retain(|_| columns.next() == Some(&true));
        while row.cells.last() == Some(&Symbol::EMPTY)
            && row
                .cells
                .iter()
                .any(|&cell| cell != Symbol::EMPTY && is_dark(cell))
        {
            row.cells.pop();
        }
    }
}
