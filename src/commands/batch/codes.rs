//! Between the command's puzzles and the game's codes.

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;
use puzzles::algebra::Colours;
use puzzles::code::{ALPHABET, Code, Fault, LONGEST};
use puzzles::custom::{Dealer, Grid, Tap};
use puzzles::{Board, Cells, Field};

use super::kind::{Kind, Puzzle};

impl Puzzle {
    /// Its code, if a Palm can play it.
    pub fn code(&self) -> Result<Code> {
        let field = self.kind.field().with_context(|| {
            let (width, height) = self.kind.size();
            format!(
                "it is {width}x{height}, and a Palm plays grids from {0}x{0} to {1}x{1}",
                Field::SHORTEST_SIDE,
                Grid::LONGEST_SIDE
            )
        })?;
        let cells = Cells::from_fn(field.lights(), |light| self.cells[usize::from(light)]);
        ensure!(!cells.is_empty(), "it is dark, which is no puzzle");
        Ok(Code::of(&field, &cells))
    }

    /// The puzzle that a code names, or a link that ends in one.
    pub fn from_code(text: &str) -> Result<Self> {
        let fragment = text.rsplit('#').next().unwrap_or(text);
        // Mail and word processors bring spaces and hyphens of their own.
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '-' | '‐'..='—');
        let typed = percent_decode_str(fragment).decode_utf8_lossy();
        let typed = typed.replace(is_gap, "");
        ensure!(!typed.is_empty(), "the code is empty");
        let is_known = |c: char| ALPHABET.map(char::from).contains(&c.to_ascii_uppercase());
        let stray = typed.chars().find(|&c| !is_known(c));

        let named = match (Code::typed(typed.as_bytes()).read(), stray) {
            (Ok(named), _) => named,
            (Err(Fault::Newer), _) => {
                bail!("the code is from a newer version of Lights Out: this one lacks its board")
            }
            (Err(Fault::Overlong), _) if typed.chars().count() > LONGEST => {
                bail!("the code is too long: none has over {LONGEST} characters")
            }
            (Err(_), Some(stray)) => bail!("the code is mistyped: no code has {stray:?} in it"),
            (Err(Fault::Overlong), None) => {
                bail!("the code is too long: it goes on after a whole one")
            }
            (Err(Fault::Mistyped), None) => {
                bail!("the code is mistyped: a character is wrong, missing or out of place")
            }
        };
        let lights = 0..named.field.lights();
        Ok(Self {
            kind: Kind::of(&named.field)?,
            cells: lights.map(|light| named.cells.get(light)).collect(),
        })
    }
}

impl Kind {
    /// Where a Palm plays it.
    fn field(self) -> Option<Field> {
        match self {
            Self::Toy(board) => Some(board.into()),
            Self::Plain(5, 5) => Some(Field::CLASSIC),
            Self::Plain(3, 3) => Board::named("3x3").map(Field::from),
            Self::Plain(width, height) => {
                Grid::new(width as u8, height as u8, Colours::Two, Tap::Plus)
                    .and_then(Field::custom)
            }
            Self::Custom(Grid::TWO_THOUSAND, _) => Field::from_index(Field::TWO_THOUSAND),
            Self::Custom(grid, _) => Field::custom(grid),
        }
    }

    fn of(field: &Field) -> Result<Self> {
        if let Some(board) = field.board() {
            return Ok(Self::Toy(board));
        }
        let mut grid = *field.grid().context("the code names no board")?;
        if let Tap::Odd(_) = grid.kind() {
            // As on a Palm, shapes that cannot be played give way to the next that can.
            Dealer::new(&mut grid);
        }
        let (width, height) = (grid.width().into(), grid.height().into());
        Self::grid(width, height, grid.kind(), field.colours())
    }
}
