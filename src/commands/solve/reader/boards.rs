//! Decides which game each board belongs to, and puts the Cube together from its faces.

use anyhow::{Context, Result, bail, ensure};
use puzzles::Board;
use puzzles::algebra::Colours;

use super::notes::Notes;
use super::paint::Painter;
use super::piece::{Block, Row, side};
use super::symbol::Symbol;
use crate::commands::batch::kind::{Choice, Kind, LONGEST_SIDE, Puzzle, toys};

/// How many squares are held back to see whether they are boards or the faces of Cubes.
const MOST_HELD: usize = 6000;
const FACES: usize = 6;
const FACE: (usize, usize) = (3, 3);
const CUBE: (usize, usize) = (3, 3 * FACES);

/// How a board was set off from the one before.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// It is on one line, or has its own size.
    Line,
    Enclosed,
    /// Its rows are on lines, after a gap.
    Apart,
    /// Its rows follow the last board's.
    Joined,
}

pub struct Boards {
    choice: Choice,
    named: Option<Kind>,
    painter: Painter,
    faces: Vec<(Puzzle, usize, Layout)>,
    /// The line of a number before the first board, and that number.
    expected: Option<(usize, usize)>,
    /// How many boards there have been, how many of them 3×3 arrays, and the size of the first.
    count: usize,
    arrays: usize,
    first: (usize, usize),
    pub ready: Vec<Puzzle>,
    pub notes: Notes,
}

impl Boards {
    pub fn new(choice: Choice, lit: Option<Symbol>) -> Result<Self> {
        let named = choice.named()?;
        Ok(Self {
            choice,
            named,
            painter: Painter::new(lit, named.map(Kind::colours).or(choice.colours()))?,
            faces: Vec::new(),
            expected: None,
            count: 0,
            arrays: 0,
            first: (0, 0),
            ready: Vec::new(),
            notes: Notes::default(),
        })
    }

    /// The size that `--board` gives.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.named.map(Kind::size)
    }

    pub fn name(&self) -> String {
        self.named.map(|kind| kind.to_string()).unwrap_or_default()
    }

    fn is_cube(&self) -> bool {
        matches!(self.named, Some(kind @ Kind::Toy(_)) if kind.size() == CUBE)
    }

    /// How many rows of this width make a board, or a face, unless something says otherwise.
    pub fn height(&self, width: usize) -> usize {
        match self.size() {
            Some(_) if self.is_cube() => FACE.1,
            Some((_, height)) => height,
            None => width,
        }
    }

    pub fn expect(&mut self, line: usize, count: usize) {
        if self.is_empty() && self.expected.is_none() {
            self.expected = Some((line, count));
        }
    }

    /// How many boards the file says that it has, if it does.
    pub fn expected(&self) -> Option<usize> {
        self.expected.map(|(_, count)| count)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.faces.is_empty()
    }

    /// Refuses too wide a board as soon as that shows.
    pub fn check_row(&self, row: &Row, last: Option<&Row>) -> Result<()> {
        let width = row.width();
        // There is room for a label at each end.
        let is_wide = width > LONGEST_SIDE + 6 && self.named.is_none() && !row.is_ruled();
        if let Some(last) = last.filter(|last| is_wide && row.gap == 0 && last.width() == width) {
            let hint =
                side(width).map(|side| format!("; if each is a board, give --board {side}x{side}"));
            bail!(
                "line {}: rows of {width} cells, but a board is at most {LONGEST_SIDE}x{LONGEST_SIDE}{}",
                last.line,
                hint.unwrap_or_default()
            );
        }
        Ok(())
    }

    /// A board that is not square may have lost a row.
    pub fn note_shape(&mut self, block: &Block) {
        let (width, height) = block.size();
        let is_taken = width.max(height) <= LONGEST_SIDE;
        if self.named.is_none() && width != height && (width, height) != CUBE && is_taken {
            let note = format_args!(
                "read a board {width} wide and {height} high; --board {width}x{height} says so"
            );
            self.notes.add(block.line, note);
        }
    }

    pub fn take(&mut self, block: Block, layout: Layout) -> Result<()> {
        let (line, size) = (block.line, block.size());
        let is_face = size == FACE && self.is_cube();
        if let Some(named) = self.named.filter(|named| named.size() != size && !is_face) {
            let ((width, height), (columns, rows)) = (size, named.size());
            bail!(
                "line {line}: {height} rows of {width} cells, but {named} has {rows} rows of {columns}"
            );
        }
        let is_in_rows = matches!(layout, Layout::Apart | Layout::Joined);
        let may_be_face = is_face || size == FACE && is_in_rows && self.named.is_none();
        if !may_be_face {
            self.release()?;
        }
        let (cells, colours) = self.painter.paint(&block, &mut self.notes)?;
        let kind = match self.named {
            Some(kind) => kind,
            None => self.infer(line, size, colours)?,
        };
        if may_be_face && matches!(kind, Kind::Toy(_)) {
            self.faces.push((Puzzle { kind, cells }, line, layout));
            return match self.faces.len() == if is_face { FACES } else { MOST_HELD } {
                true => self.release(),
                false => Ok(()),
            };
        }
        self.release()?;
        self.arrays += usize::from(size == FACE && layout == Layout::Enclosed);
        self.give(Puzzle { kind, cells });
        Ok(())
    }

    fn infer(&mut self, line: usize, size: (usize, usize), colours: Colours) -> Result<Kind> {
        let (width, height) = size;
        let kind = self
            .choice
            .sized(width, height, colours)
            .with_context(|| format!("line {line}"))?;
        let Kind::Toy(board) = kind else {
            return Ok(kind);
        };
        let alike = || toys().filter(|&other| Kind::Toy(other).size() == size);
        if alike().count() > 1 {
            let names: Vec<&str> = alike().map(Board::name).collect();
            bail!(
                "line {line}: a {width}x{height} board could be {}; say which with --board ({width}x{height} is the plain one)",
                names.join(" or ")
            );
        }
        if board.name() == "mini" {
            let note = format_args!(
                "took a 4x4 board for Mini, whose edges wrap; --board 4x4 is the plain one"
            );
            self.notes.add(line, note);
        }
        Ok(kind)
    }

    fn give(&mut self, puzzle: Puzzle) {
        if self.count == 0 {
            self.first = puzzle.kind.size();
        }
        self.count += 1;
        self.ready.push(puzzle);
    }

    /// Gives out the held squares, as boards of their own or as faces.
    fn release(&mut self) -> Result<()> {
        let Some(&(_, line, _)) = self.faces.first() else {
            return Ok(());
        };
        let faces = std::mem::take(&mut self.faces);
        let count = faces.len();
        let is_counted = self
            .expected()
            .is_some_and(|all| all == self.count + count || count == MOST_HELD && all > count);
        if self.is_cube() {
            ensure!(
                count == FACES,
                "line {line}: the cube that starts here ends after {count} of its {FACES} faces"
            );
        } else if !count.is_multiple_of(FACES) || is_counted {
            if !is_counted && faces.iter().any(|face| face.2 == Layout::Joined) {
                self.notes.add(
                    line,
                    format_args!("cut a run of rows into 3x3 boards; --board gives another size"),
                );
            }
            faces.into_iter().for_each(|face| self.give(face.0));
            return Ok(());
        } else {
            // Unless the layout groups the faces, they may as well be separate boards.
            let is_grouped =
                |cube: &[(_, _, Layout)]| cube[1..].iter().all(|face| face.2 == Layout::Joined);
            ensure!(
                faces.chunks(FACES).all(is_grouped),
                "line {line}: these could be 3x3 boards or the faces of a cube; say which with --board"
            );
            self.notes.add(
                line,
                format_args!("took 18 rows of 3 for a cube; --board 3x3 makes them six boards"),
            );
        }
        let kind = self.choice.sized(CUBE.0, CUBE.1, Colours::Two)?;
        for cube in faces.chunks(FACES) {
            let cells = cube
                .iter()
                .flat_map(|face| &face.0.cells)
                .copied()
                .collect();
            self.give(Puzzle { kind, cells });
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        self.release()?;
        let (count, (width, height)) = (self.count, self.first);
        // The number may also be the first board's own, or its side.
        if let Some((line, said)) = self.expected
            && count > 0
            && ![count, width, height, 1].contains(&said)
        {
            self.notes.add(
                line,
                format_args!("if {said} is the number of boards, it is wrong: found {count}"),
            );
        }
        if self.named.is_none() && (count, self.arrays) == (FACES, FACES) {
            self.notes.fresh.push(
                "took six 3x3 arrays for six boards; --board cube makes them its faces".into(),
            );
        }
        self.notes.finish();
        Ok(())
    }
}
