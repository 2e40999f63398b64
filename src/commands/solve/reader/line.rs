//! The rows and boards in one line, or in the part of one that is between brackets.

use anyhow::{Result, bail};

use super::field::{self, Field, Gap, Sort, is_integer};
use super::piece::{Block, Label, NARROWEST, PRESSES, Piece, Row, side};
use super::symbol::{Shade, Symbol, alphabet, is_cell};
use super::text;

pub struct Context {
    pub line: usize,
    /// The width and the height that `--board` gives.
    pub size: Option<(usize, usize)>,
    /// Whether there are words anywhere on the line.
    pub has_words: bool,
    /// Whether the line is one that `solve` prints.
    pub is_answer: bool,
}

impl Context {
    pub fn read(&self, text: &str, out: &mut Vec<Piece>) -> Result<()> {
        let closed;
        let mut text = text;
        if (text.contains(" /") || text.contains("/ "))
            && !["//", "/*", "*/"].iter().any(|s| text.contains(s))
        {
            closed = text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
            text = &closed;
        }
        let fields = field::split(text);
        let is_bare = fields.iter().all(Field::is_cells);
        let start = out.len();
        let (mut words, mut is_presses) = (String::new(), false);
        for run in fields.chunk_by(|one, next| one.is_cells() && next.is_cells()) {
            let piece = match run[0].sort {
                Sort::Name | Sort::Word => None,
                _ if is_presses => Some(PRESSES),
                Sort::Board => self.slashed(run[0].text)?,
                _ if is_bare || self.stands_out(run) => self.run(run)?,
                _ => None,
            };
            let is_sign = run[0].text == ":";
            is_presses = is_presses && is_sign
                || run[0].text == "presses" && (self.is_answer || text.contains("\"presses\""));
            match piece {
                Some(piece) => out.push(piece),
                None if is_bare && is_heading(run) => out.push(Piece::Heading),
                None => words.extend(run.iter().flat_map(|field| [field.text, " "])),
            }
        }
        let is_row = |piece: &&Piece| matches!(piece, Piece::Row(_));
        let is_alone = out.len() == start + 1;
        if is_alone && let Piece::Row(row) = &mut out[start] {
            row.is_dressed = !is_bare
                || self.has_words && row.cells[0].ascii().is_some_and(|c| c.is_ascii_digit());
            if is_bare {
                row.numbers = text::numbers(text);
                row.picture = picture(text, row);
            }
        } else if out[start..].iter().any(|piece| is_row(&piece)) {
            self.sort_out(start, out, &mut words);
        }
        if !words.is_empty() {
            out.push(Piece::Aside(words));
        }
        Ok(())
    }

    /// Of several runs of cells with words between, only whole boards are read.
    fn sort_out(&self, start: usize, out: &mut Vec<Piece>, words: &mut String) {
        let flat = self.size.map(|(width, height)| width * height);
        for piece in out.split_off(start) {
            match piece {
                Piece::Row(mut row) if side(row.width()).is_some() || Some(row.width()) == flat => {
                    row.is_dressed = true;
                    out.push(Piece::Row(row));
                }
                Piece::Row(row) => {
                    let cells = row.text();
                    words.extend(cells.chars().flat_map(|cell| [cell, ' ']));
                }
                _ => out.push(piece),
            }
        }
    }

    /// Whether cells among words are more than a number or a mark.
    fn stands_out(&self, run: &[Field]) -> bool {
        let filled = || run.iter().filter(|field| !field.is_empty());
        if self.is_answer {
            // Its numbers are no cells.
            return run
                .iter()
                .any(|field| field.gap == Gap::Slash || field.text.contains(['#', '.']));
        }
        let known = cells(run)
            .into_iter()
            .filter(|&cell| cell != Symbol::EMPTY && cell.shade().is_some());
        let is_table =
            run.len() >= NARROWEST && run.len() > filled().count() + 1 && known.clone().count() > 0;
        is_table
            || known.count() >= NARROWEST
            || filled().map(Field::width).sum::<usize>() >= NARROWEST
                && (symbols_in(run) <= 2 || cells(run).iter().all(|cell| cell.colour().is_some()))
    }

    fn slashed(&self, text: &str) -> Result<Option<Piece>> {
        let rows = text.split('/').filter(|row| !row.is_empty());
        // In a sentence, `10/10` is a score or a date.
        let is_short = |row: &str| is_integer(row) && row.len() < NARROWEST;
        if self.has_words
            && !self.is_answer
            && self.size.is_none_or(|size| size.0 >= NARROWEST)
            && rows.clone().all(is_short)
        {
            return Ok(None);
        }
        self.block(rows.map(|row| row.chars().map(Symbol::of).collect()))
            .map(Some)
    }

    fn block(&self, rows: impl Iterator<Item = Vec<Symbol>>) -> Result<Piece> {
        let (line, mut width, mut cells) = (self.line, 0, Vec::new());
        for (number, row) in (1..).zip(rows) {
            if number == 1 {
                width = row.len();
            } else if row.len() != width {
                bail!(
                    "line {line}: row {number} has {} cells, but row 1 has {width}",
                    row.len()
                );
            }
            cells.extend(row);
        }
        Ok(Piece::Block(Block::new(line, width, cells)))
    }

    /// Reads neighbouring fields of cells as a row, or as a board if something parts them in rows.
    fn run(&self, whole: &[Field]) -> Result<Option<Piece>> {
        let first = whole.iter().position(|field| !field.is_empty());
        let last = whole.iter().rposition(|field| !field.is_empty());
        let filled = first
            .zip(last)
            .map_or(whole, |(first, last)| &whole[first..=last]);
        let run = without_tags(filled);
        let gap = run[1..].iter().map(|field| field.gap).max();
        let groups: Vec<&[Field]> = run.chunk_by(|_, next| Some(next.gap) != gap).collect();
        let (count, size, total) = (groups.len(), width(groups[0]), width(run));
        let is_even = groups.iter().all(|group| width(group) == size);
        let is_label = |group: &[Field]| matches!(group, [field] if field.ordinal() >= Some(0) && field.width() < 3);
        let wide = groups
            .iter()
            .filter(|group| width(group) > 1 && !is_label(group))
            .count();
        let is_block = match gap {
            None => false,
            Some(Gap::Slash) if !is_even && wide < 2 => return Ok(None),
            Some(Gap::Slash) => true,
            _ if self.size.is_some_and(|(width, _)| width == total) => false,
            _ if is_even => {
                size == count && (size > 2 || size == 2 && gap > Some(Gap::Space))
                    || size > 1 && self.size == Some((size, count))
            }
            Some(Gap::Space) => wide >= 3 && total >= 9,
            _ => wide >= 2 && count >= 3 && total > 6,
        };
        if is_block {
            let is_cells = symbols_in(run) <= 3 || wide >= 3;
            let rows = groups.iter().map(|group| cells(group));
            return is_cells.then(|| self.block(rows)).transpose();
        }
        // Empty fields at the ends count only where the same delimiter parts the cells.
        let is_table = gap != Some(Gap::Space)
            && run.len() == filled.len()
            && run[1..].iter().all(|field| field.width() == 1)
            && (run.len() > 1 || total == 1 || run[0].ordinal().is_some() && whole.len() > 2);
        let Some(mut row) = self.row(if is_table { whole } else { run }) else {
            return Ok(None);
        };
        if is_even && count > 1 && size > 1 {
            row.group = size.try_into().unwrap_or(0);
        }
        Ok(Some(Piece::Row(row)))
    }

    fn row(&self, run: &[Field]) -> Option<Row> {
        let mut row = Row::new(self.line, cells(run));
        if let [rest @ .., last] = run
            && last.is_empty()
            && !rest.is_empty()
            && !rest.iter().any(Field::is_empty)
        {
            row.cells.pop();
            row.has_spare = true;
        }
        let run = &run[..run.len() - usize::from(row.has_spare)];
        row.is_spaced = run.len() > 2;
        if run.len() > 1 {
            row.labels = [run[0], run[run.len() - 1]].map(|field| {
                let (ordinal, width) = (field.ordinal()?, field.width() as u8);
                Some(Label { ordinal, width })
            });
        }
        let [lead, tail] = row
            .labels
            .map(|label| label.map_or(0, |label| usize::from(label.width)));
        let inner = row.cells[lead..row.width() - tail].iter();
        let inner = alphabet(inner.filter(|&&cell| cell != Symbol::EMPTY));
        let is_usual = |cell: &Symbol| cell.ascii().is_some_and(is_cell) || cell.colour().is_some();
        let is_cells = inner.len() <= 2 || inner.len() == 3 && inner.iter().all(is_usual);
        (is_cells && !is_heading(run)).then_some(row)
    }
}

/// Without a bullet before a row, or the numbers beside a whole board.
fn without_tags<'a, 'b>(run: &'a [Field<'b>]) -> &'a [Field<'b>] {
    let is_tag = |field: &Field| is_integer(field.text) && field.text.len() <= 3;
    if let Some(at) = run.iter().position(|field| !is_tag(field))
        && run.len() <= 3
        && run[at].width() >= 16
        && run[at + 1..].iter().all(is_tag)
    {
        return &run[at..=at];
    }
    match run {
        [bullet, row]
            if "-*#•".contains(bullet.text)
                && bullet.width() == 1
                && row.width() > 1
                && (row.width() > 2 || !row.text.contains(['x', 'X', '#', '.', '-'])) =>
        {
            &run[1..]
        }
        [hash, rest @ ..]
            if hash.text == "#"
                && rest.iter().any(|field| field.text == "1")
                && rest.len() >= 3 =>
        {
            rest
        }
        _ => run,
    }
}

/// Whether the fields, but for a corner, number the columns. `0 1 2` may be cells too, so that is
/// left for the rows below it to settle.
fn is_heading(run: &[Field]) -> bool {
    let ordinals = run
        .iter()
        .filter(|field| !field.is_empty())
        .map(Field::ordinal);
    let counts_up = |skipped| {
        let mut ordinals = ordinals.clone().skip(skipped);
        let Some(Some(first)) = ordinals.next() else {
            return false;
        };
        let next = |last: i32, next: Option<i32>| next.filter(|&next| next == last + 1);
        let last = ordinals.try_fold(first, next);
        first <= 1 && last.is_some_and(|last| last >= first + 2 && last != 2)
    };
    counts_up(0) || counts_up(1)
}

fn width(run: &[Field]) -> usize {
    run.iter().map(Field::width).sum()
}

fn cells(run: &[Field]) -> Vec<Symbol> {
    let mut cells = Vec::with_capacity(run.len().max(8));
    for field in run {
        match field.sort {
            Sort::Cell(symbol) => cells.push(symbol),
            _ => cells.extend(field.text.chars().map(Symbol::of)),
        }
    }
    cells
}

fn symbols_in(run: &[Field]) -> usize {
    alphabet(cells(run).iter().filter(|&&cell| cell != Symbol::EMPTY)).len()
}

fn picture(text: &str, row: &Row) -> Option<Box<str>> {
    let symbol = row.cells[0];
    let is_dark = || symbol.shade().is_some_and(|shade| shade < Shade::Either);
    if !row.is_all(symbol) || !text.contains(' ') || is_dark() {
        return None;
    }
    let framed = text
        .trim()
        .strip_prefix('|')
        .and_then(|text| text.strip_suffix('|'));
    let text = framed.unwrap_or(text);
    let is_drawn = |c: char| c == ' ' || Symbol::of(c) == symbol && !c.is_ascii_digit();
    text.chars().all(is_drawn).then(|| text.into())
}
