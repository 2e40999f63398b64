//! Decides which symbols are lit, and how many colours there are.

use anyhow::{Error, Result, anyhow, bail, ensure};
use puzzles::algebra::Colours;

use super::notes::Notes;
use super::piece::Block;
use super::symbol::{Alphabet, Shade, Symbol, alphabet};

pub struct Painter {
    /// What `--lit` says.
    lit: Option<Symbol>,
    /// What `--board` or `--colours` says.
    colours: Option<Colours>,
    /// The size of the last board whose digits showed three colours.
    coloured: Option<(usize, usize)>,
}

impl Painter {
    pub fn new(lit: Option<Symbol>, colours: Option<Colours>) -> Result<Self> {
        ensure!(
            lit.is_none() || colours != Some(Colours::Three),
            "--lit is for two colours; three are written 0, 1 and 2"
        );
        Ok(Self {
            lit,
            colours,
            coloured: None,
        })
    }

    /// Gives a digit for each cell.
    pub fn paint(&mut self, block: &Block, notes: &mut Notes) -> Result<(Vec<u8>, Colours)> {
        let mut known = alphabet(&block.cells);
        // `x` and `X` are one symbol, unless they are all there is and `--lit` tells them apart.
        let is_folded = known.len() > 1 && (self.lit.is_none() || known.len() > 2) && {
            let folded: Alphabet = known.iter().map(|symbol| symbol.folded()).collect();
            alphabet(&folded).len() < known.len()
        };
        if is_folded {
            let all = known.clone();
            known.retain(|symbol| {
                all.iter().find(|other| other.folded() == symbol.folded()) == Some(symbol)
            });
            if known.len() == 1 {
                notes.add(
                    block.line,
                    format_args!(
                        "took {} and {} for one symbol; --lit tells them apart",
                        all[0], all[1]
                    ),
                );
            }
        }
        if self.has_three_colours(block, &known, notes) {
            return Ok((three_colours(block, &known, notes)?, Colours::Three));
        }
        let lit = self.lit_of(block, &known, notes)?;
        let is_lit = |&cell: &Symbol| match lit {
            Some(lit) if is_folded => u8::from(cell.folded() == lit.folded()),
            _ => u8::from(Some(cell) == lit),
        };
        Ok((block.cells.iter().map(is_lit).collect(), Colours::Two))
    }

    fn has_three_colours(&mut self, block: &Block, known: &Alphabet, notes: &mut Notes) -> bool {
        if self.colours.is_some() || self.lit.is_some() {
            return self.colours == Some(Colours::Three);
        }
        let is_digits = known
            .iter()
            .all(|symbol| matches!(symbol.ascii(), Some('0'..='2')));
        let has = |colour| known.iter().any(|symbol| symbol.colour() == Some(colour));
        if is_digits && known.contains(&Symbol::of('2')) || known.len() == 3 && (0..3).all(has) {
            self.coloured = Some(block.size());
            notes.add(
                block.line,
                format_args!("read three colours; --colours 3 says so, and --lit makes them two"),
            );
            return true;
        }
        let is_like = is_digits && self.coloured == Some(block.size());
        if is_like {
            let note = format_args!(
                "read a board with no 2 in three colours, like an earlier one; --colours settles it"
            );
            notes.add(block.line, note);
        }
        is_like
    }

    /// Which of a board's symbols is lit, if any is.
    fn lit_of(&self, block: &Block, known: &Alphabet, notes: &mut Notes) -> Result<Option<Symbol>> {
        let line = block.line;
        if known.len() > 2 {
            return Err(too_many(block, known));
        }
        if known.contains(&Symbol::EMPTY) {
            if known
                .iter()
                .any(|&other| other != Symbol::EMPTY && other.shade() == Some(Shade::Dark))
            {
                return Err(empty_cell(block));
            }
            notes.add(line, format_args!("took empty cells for dark ones"));
        }
        if let Some(lit) = self.lit {
            let exact = known.iter().find(|&&symbol| symbol == lit);
            let found =
                exact.or_else(|| known.iter().find(|symbol| symbol.folded() == lit.folded()));
            match (found, &known[..]) {
                (Some(&found), _) => return Ok(Some(found)),
                (None, [only]) => {
                    if only.shade() > Some(Shade::Either) {
                        notes.add(
                            line,
                            format_args!("a board of only {only} is dark, since --lit is {lit}"),
                        );
                    }
                    return Ok(None);
                }
                _ => notes.add(
                    line,
                    format_args!(
                        "--lit is {lit}, but this board has {} and {}",
                        known[0], known[1]
                    ),
                ),
            }
        }
        let shade = |symbol: Symbol| match symbol.shade() {
            Some(shade) => Ok(shade),
            None if known.contains(&Symbol::EMPTY) => Ok(Shade::Bright),
            None => bail!(
                "line {}: {symbol} is not a cell that is known; {}",
                block.line_of(symbol),
                advice(symbol)
            ),
        };
        let (dark, lit) = match known[..] {
            [one, other] if shade(one)? > shade(other)? => (other, one),
            [one, other] => (one, other),
            _ => {
                let (only, shade) = (known[0], shade(known[0])?);
                let is_lit = shade > Shade::Either;
                if !matches!(shade, Shade::Dark | Shade::Lit) {
                    let meaning = if is_lit { "lit" } else { "dark" };
                    notes.add(line, format_args!("took a board of only {only} for {meaning}; --lit says which symbol is lit"));
                }
                return Ok(is_lit.then_some(only));
            }
        };
        let is_noughts_and_crosses =
            [dark, lit].map(|symbol| symbol.folded().ascii()) == [Some('o'), Some('x')];
        let is_nought = lit.folded().ascii() == Some('o') && dark != Symbol::EMPTY;
        match (shade(dark)?, shade(lit)?) {
            (Shade::Dark, Shade::Lit) => {}
            _ if is_noughts_and_crosses => {}
            (_, most) if most <= Shade::Dim || is_nought => return Err(both(block, known, "dark")),
            (least, most) if least > Shade::Either || least == most => {
                return Err(both(block, known, "lit"));
            }
            _ => notes.add(
                line,
                format_args!(
                    "took {lit} for lit and {dark} for dark; if {dark} is lit, say so with --lit"
                ),
            ),
        }
        Ok(Some(lit))
    }
}

fn advice(symbol: Symbol) -> &'static str {
    match symbol.colour() {
        Some(1..) => "give --colours 3 and a size if there are three, or --lit with the lit symbol",
        _ => "say which symbol is lit with --lit",
    }
}

fn too_many(block: &Block, known: &Alphabet) -> Error {
    if known.contains(&Symbol::EMPTY) {
        return empty_cell(block);
    }
    if let Some(&symbol) = known.iter().rfind(|symbol| symbol.shade().is_none()) {
        let line = block.line_of(symbol);
        let hint = if symbol.colour().is_some() {
            "; for three, give --colours 3"
        } else {
            ""
        };
        return anyhow!("line {line}: {symbol} is not a cell of a board with two colours{hint}");
    }
    let (lit, dark): (Alphabet, Alphabet) = known
        .iter()
        .copied()
        .partition(|symbol| symbol.shade() > Some(Shade::Either));
    let (alike, meaning) = if lit.len() > 1 {
        (lit, "lit")
    } else {
        (dark, "dark")
    };
    let line = block.line_of(alike[1]);
    anyhow!(
        "line {line}: ambiguous board: {} and {} both mean {meaning}; use only two symbols",
        alike[0],
        alike[1]
    )
}

fn empty_cell(block: &Block) -> Error {
    let line = block.line_of(Symbol::EMPTY);
    anyhow!("line {line}: a cell is empty, but other dark cells are written")
}

fn both(block: &Block, known: &Alphabet, meaning: &str) -> Error {
    let line = block.line_of(known[1]);
    anyhow!(
        "line {line}: ambiguous board: {} and {} both mean {meaning}; say which is lit with --lit",
        known[0],
        known[1]
    )
}

fn three_colours(block: &Block, known: &Alphabet, notes: &mut Notes) -> Result<Vec<u8>> {
    let mut symbols = [None; 3];
    for &symbol in known {
        let line = block.line_of(symbol);
        let colour = match symbol.colour() {
            Some(colour) => colour,
            None if symbol.shade() == Some(Shade::Lit) => {
                notes.add(line, format_args!("took {symbol} for colour 1"));
                1
            }
            None => {
                bail!("line {line}: {symbol} is not a cell of three colours, which are 0, 1 and 2")
            }
        };
        if let Some(other) = symbols[usize::from(colour)].replace(symbol.folded()) {
            bail!("line {line}: ambiguous board: {other} and {symbol} both mean {colour}");
        }
    }
    let colour = |cell: &Symbol| {
        symbols
            .iter()
            .position(|&symbol| symbol == Some(cell.folded()))
    };
    Ok(block
        .cells
        .iter()
        .filter_map(colour)
        .map(|colour| colour as u8)
        .collect())
}
