//! Which game a board is played by: `--board`, `--tap` and `--colours`.

use std::fmt;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzles::algebra::Colours;
use puzzles::custom::{Grid, Tap};
use puzzles::{Board, Lights};

/// The longest side of a plain grid of two colours.
pub const LONGEST_SIDE: usize = 100;

const TAPS: [(&str, Tap); 3] = [("plus", Tap::Plus), ("x", Tap::X), ("knight", Tap::Knight)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A two-colour board of the Board menu.
    Toy(Board),
    /// Any tap and either number of colours, up to 10×10.
    Custom(Grid, Colours),
    /// The plus tap in two colours, as a width and a height.
    Plain(usize, usize),
}

/// A position, or the taps on one: a digit for each light, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub kind: Kind,
    pub cells: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Name {
    Toy(Board),
    TwoThousand,
    Size(usize, usize),
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Choice {
    /// Which board: classic, 3x3, mini, deluxe, deluxe-x, deluxe-lit, cube, 2000, or a size such
    /// as 7x5 (width first)
    #[arg(long, value_name = "KIND", value_parser = name)]
    board: Option<Name>,
    /// What a tap also reaches, on a board of up to 10x10 [default: plus]
    #[arg(long, ignore_case = true, value_parser = tap_parser())]
    tap: Option<Tap>,
    /// How many colours a light has, counting off; 3 needs a board of up to 10x10
    #[arg(long, alias = "colors", value_name = "2|3", value_parser = colours)]
    colours: Option<Colours>,
}

/// The boards that have tables. The menu's others are grids here.
pub fn toys() -> impl Iterator<Item = Board> {
    Board::every().filter(|board| !matches!(board.name(), "2000" | "custom"))
}

fn name(text: &str) -> Result<Name> {
    if let Some(board) = toys().find(|board| board.name().eq_ignore_ascii_case(text)) {
        return Ok(Name::Toy(board));
    }
    let side = |text: &str| {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| text.parse().unwrap_or(usize::MAX))
    };
    let size = text.split_once(['x', 'X', '×']);
    match size.and_then(|(width, height)| side(width).zip(side(height))) {
        Some((width, height)) => Ok(Name::Size(width, height)),
        None if text == "2000" => Ok(Name::TwoThousand),
        None => {
            let names: Vec<&str> = toys().map(Board::name).collect();
            bail!("use {}, 2000, or a size such as 7x5", names.join(", "))
        }
    }
}

fn tap_parser() -> impl TypedValueParser<Value = Tap> {
    PossibleValuesParser::new(TAPS.map(|(name, _)| name)).try_map(|text| {
        let found = TAPS.iter().find(|tap| tap.0.eq_ignore_ascii_case(&text));
        found.map(|tap| tap.1).ok_or("no such tap")
    })
}

fn colours(text: &str) -> Result<Colours> {
    match text {
        "2" => Ok(Colours::Two),
        "3" => Ok(Colours::Three),
        _ => bail!("a light has 2 colours or 3"),
    }
}

impl Choice {
    /// The kind that `--board` names, if it is given.
    pub fn named(&self) -> Result<Option<Kind>> {
        let (tap, colours) = (self.tap(), self.colours.unwrap_or(Colours::Two));
        let kind = match self.board {
            None => return Ok(None),
            Some(Name::Size(width, height)) => Kind::grid(width, height, tap, colours)?,
            Some(Name::TwoThousand) => {
                ensure!(
                    tap == Tap::Plus && self.colours != Some(Colours::Two),
                    "2000 has the plus tap and three colours; for others, use --board 5x5"
                );
                Kind::grid(5, 5, tap, Colours::Three)?
            }
            Some(Name::Toy(board)) if self.is_usual() => Kind::Toy(board),
            Some(Name::Toy(board)) if board.name() == "3x3" => Kind::grid(3, 3, tap, colours)?,
            Some(Name::Toy(board)) => bail!(
                "{} has rules of its own; --tap and --colours go with a size, such as --board 5x5",
                board.name()
            ),
        };
        Ok(Some(kind))
    }

    /// The kind of a board that only its size and its colours name.
    pub fn sized(&self, width: usize, height: usize, colours: Colours) -> Result<Kind> {
        let fits = |&board: &Board| Kind::Toy(board).size() == (width, height);
        match toys().find(fits) {
            Some(board) if self.is_usual() && colours == Colours::Two => Ok(Kind::Toy(board)),
            _ => Kind::grid(width, height, self.tap(), colours),
        }
    }

    pub fn colours(&self) -> Option<Colours> {
        self.colours
    }

    /// Whether the flags leave the tap and the colours as the toys have them.
    pub fn is_usual(&self) -> bool {
        self.tap() == Tap::Plus && self.colours != Some(Colours::Three)
    }

    fn tap(&self) -> Tap {
        self.tap.unwrap_or(Tap::Plus)
    }
}

impl Kind {
    pub(super) fn grid(width: usize, height: usize, tap: Tap, colours: Colours) -> Result<Self> {
        ensure!(
            width.min(height) > 0 && width.max(height) <= LONGEST_SIDE,
            "a board is from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}, not {width}x{height}"
        );
        if tap == Tap::Plus && colours == Colours::Two {
            return Ok(Self::Plain(width, height));
        }
        match Grid::new(width as u8, height as u8, colours, tap) {
            Some(grid) => Ok(Self::Custom(grid, colours)),
            None => bail!(
                "with three colours, or a tap other than plus, a board is at most {0}x{0}, not {width}x{height}",
                Grid::LONGEST_SIDE
            ),
        }
    }

    /// The width and the height of its text.
    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Toy(board) => (board.columns().into(), board.rows().into()),
            Self::Custom(grid, _) => (grid.width().into(), grid.height().into()),
            Self::Plain(width, height) => (width, height),
        }
    }

    pub fn colours(self) -> Colours {
        match self {
            Self::Custom(_, colours) => colours,
            _ => Colours::Two,
        }
    }

    /// What `--tap` calls the tap, if the board's name does not tell all.
    pub fn tap_name(self) -> Option<&'static str> {
        match self {
            Self::Custom(grid, _) if !self.is_2000() => {
                let found = TAPS.iter().find(|tap| tap.1 == grid.kind());
                Some(found.map_or("odd", |tap| tap.0))
            }
            _ => None,
        }
    }

    /// The seed of its shapes, if they are odd ones.
    pub fn shapes(self) -> Option<u16> {
        match self {
            Self::Custom(grid, _) if let Tap::Odd(seed) = grid.kind() => Some(seed),
            _ => None,
        }
    }

    /// All its rules, as the flags that choose them if there are such.
    pub fn rules(self) -> String {
        let colours = self.colours().count();
        match (self.shapes(), self.tap_name()) {
            (Some(seed), _) => format!("{self} in {colours} colours, with odd shapes {seed}"),
            (_, Some(tap)) => format!("--board {self} --tap {tap} --colours {colours}"),
            _ => format!("--board {self}"),
        }
    }

    fn is_2000(self) -> bool {
        matches!(self, Self::Custom(grid, Colours::Three) if grid.kind() == Tap::Plus)
            && self.size() == (5, 5)
    }

    /// `cells` as `#..#/....`, or as digits if there are three colours.
    pub fn text(self, cells: &[u8]) -> String {
        let symbols = match self.colours() {
            Colours::Two => ['.', '#', '#'],
            Colours::Three => ['0', '1', '2'],
        };
        let mut text = String::with_capacity(2 * cells.len());
        for row in cells.chunks(self.size().0) {
            text.extend(row.iter().map(|&cell| symbols[usize::from(cell)]));
            text.push('/');
        }
        text.pop();
        text
    }
}

/// What `--board` calls it.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Toy(board) => out.write_str(board.name()),
            _ if self.is_2000() => out.write_str("2000"),
            _ => write!(out, "{}x{}", self.size().0, self.size().1),
        }
    }
}

impl Puzzle {
    /// The cells as a set, for a [`Kind::Toy`].
    pub fn lights(&self) -> Lights {
        let lit = self.cells.iter().zip(0..).filter(|&(&cell, _)| cell != 0);
        lit.fold(Lights::NONE, |all, (_, light)| all | Lights::one(light))
    }
}
