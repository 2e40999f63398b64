//! Gathers lines into boards, and refuses to guess.

use anyhow::{Result, bail, ensure};
use puzzles::{Board, Lights};
use text_input::Line;

use super::line::{self, Content, Row, Title, is_lit};

/// How many squares are held back to see whether they are boards or the faces of one.
const MOST_HELD: usize = 6000;

/// Rows on their way to making a square: a whole board, or one face of the Cube.
#[derive(Default)]
struct Square {
    line: usize,
    width: u8,
    rows: u8,
    lights: Lights,
    /// The symbols seen for dark and for lit.
    symbols: [Option<char>; 2],
    /// Whether a blank line or a title came before it.
    stands_apart: bool,
    /// Whether a blank line came within it.
    is_split: bool,
}

#[derive(Default)]
pub struct Reader {
    /// The board that `--board` names.
    named: Option<Board>,
    square: Option<Square>,
    /// Whole squares that cannot be given out until more is known.
    held: Vec<Square>,
    ready: Vec<(Board, Lights)>,
    after_row: bool,
    /// The last title since the last board, its line, and how many of its width came in a run.
    title: Option<(Title, usize, usize)>,
    has_read_a_board: bool,
}

impl Reader {
    pub fn new(named: Option<Board>) -> Self {
        Self {
            named,
            ..Self::default()
        }
    }

    /// The boards that have been completed since this was last called.
    pub fn take_boards(&mut self) -> impl Iterator<Item = (Board, Lights)> {
        self.ready.drain(..)
    }

    pub fn feed(&mut self, line: &Line) -> Result<()> {
        let content = line::read(&line.text);
        let is_row = matches!(content, Content::Rows(_));
        match content {
            Content::Faulty(reason) => bail!("line {}: {reason}", line.number),
            Content::Blank => self
                .square
                .iter_mut()
                .for_each(|square| square.is_split = true),
            Content::Title(title) => self.pass_over(title, line.number)?,
            Content::Rows(rows) if rows.len() == 1 => self.add_row(&rows[0], line.number)?,
            Content::Rows(rows) => self.add_whole_line(&rows, line.number)?,
        }
        self.after_row = is_row;
        // Most squares need not wait for the next line, and someone may be typing.
        if self
            .held
            .last()
            .is_some_and(|last| !(self.may_be_a_face(last) || last.is_split && is_row))
        {
            self.release()?;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        self.expect_no_square()?;
        self.release()?;
        match &self.title {
            _ if self.has_read_a_board => Ok(()),
            Some((title, line, _)) => bail!("found no board; line {line}: {}", title.reason),
            None => bail!("found no board: the input is empty"),
        }
    }

    fn pass_over(&mut self, title: Title, line: usize) -> Result<()> {
        ensure!(self.square.is_none(), "line {line}: {}", title.reason);
        let run = match &self.title {
            Some((last, last_line, run)) if last.width == title.width && last_line + 1 == line => {
                run + 1
            }
            _ => 1,
        };
        // As many lines as they have symbols: a board, in symbols that we do not know.
        ensure!(title.width != Some(run), "line {line}: {}", title.reason);
        self.title = Some((title, line, run));
        Ok(())
    }

    fn add_row(&mut self, row: &Row, line: usize) -> Result<()> {
        let mut square = match self.square.take() {
            Some(square) => square,
            None => self.begin(row, line)?,
        };
        let (found, width) = (row.len(), square.width);
        ensure!(
            found == usize::from(width),
            "line {line}: a row of {found} cells, but the board's first row, on line {}, has {width}",
            square.line
        );
        square.add(row, line)?;
        if square.rows < square.width {
            self.square = Some(square);
            return Ok(());
        }
        self.title = None;
        self.held.push(square);
        if self.held.len() == MOST_HELD {
            self.release()
        } else {
            Ok(())
        }
    }

    fn begin(&mut self, row: &Row, line: usize) -> Result<Square> {
        if let Some(last) = self.held.last() {
            // A board that is a row short would otherwise borrow one from the next.
            ensure!(
                !(last.is_split && self.after_row),
                "line {line}: cannot tell where the board that starts on line {} ends: it has a blank line within it and none after it",
                last.line
            );
            if usize::from(last.width) != row.len() {
                self.release()?;
            }
        }
        let width = row.len();
        if !self
            .candidates()
            .any(|board| usize::from(board.columns()) == width)
        {
            match self.named {
                Some(board) => bail!(
                    "line {line}: a row of {width} cells, but {} has rows of {}",
                    board.name(),
                    board.columns()
                ),
                None => bail!(
                    "line {line}: no board has rows of {width} cells; rows go on lines or between slashes"
                ),
            }
        }
        Ok(Square {
            line,
            width: width as u8,
            stands_apart: !self.after_row,
            ..Square::default()
        })
    }

    /// Rows between slashes are a whole board, or a whole face of the board that was named.
    fn add_whole_line(&mut self, rows: &[Row], line: usize) -> Result<()> {
        self.expect_no_square()?;
        let width = rows[0].len();
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            bail!(
                "line {line}: row {} has {} cells, but row 1 has {width}",
                index + 1,
                rows[index].len()
            );
        }
        let is_face = rows.len() == width
            && self
                .named
                .is_some_and(|board| faces(board) > 1 && width == usize::from(board.columns()));
        if is_face {
            return rows.iter().try_for_each(|row| self.add_row(row, line));
        }
        self.release()?;
        let board = self.board_of(rows.len(), width, line)?;
        let mut whole = Square {
            width: board.columns(),
            ..Square::default()
        };
        rows.iter().try_for_each(|row| whole.add(row, line))?;
        self.title = None;
        self.give(board, whole.lights);
        Ok(())
    }

    fn expect_no_square(&self) -> Result<()> {
        let Some(Square {
            line, rows, width, ..
        }) = &self.square
        else {
            return Ok(());
        };
        let hint = match &self.title {
            Some((title, above, _)) if above + 1 == *line => {
                format!("; line {above} was taken for a title, as {}", title.reason)
            }
            _ => String::new(),
        };
        bail!("line {line}: the board that starts here ends after {rows} of its {width} rows{hint}")
    }

    /// Gives out the held squares, as boards of their own or as faces.
    fn release(&mut self) -> Result<()> {
        let held = std::mem::take(&mut self.held);
        let Some(&Square { line, width, .. }) = held.first() else {
            return Ok(());
        };
        let solid = self
            .candidates()
            .find(|&board| board.columns() == width && faces(board) > 1);
        let group = match solid {
            Some(board) if held.len().is_multiple_of(faces(board)) => faces(board),
            Some(board) if self.named.is_some() => {
                let (count, whole) = (held.len() % faces(board), faces(board));
                bail!(
                    "line {}: the {} that starts here ends after {count} of its {whole} faces",
                    held[held.len() - count].line,
                    board.name()
                );
            }
            _ => 1,
        };
        let board = self.board_of(group * usize::from(width), width.into(), line)?;
        // Unless the layout groups the faces, they may as well be separate boards.
        let is_plain = |squares: &[Square]| !squares[1..].iter().any(|square| square.stands_apart);
        ensure!(
            self.named.is_some() || held.chunks(group).all(is_plain),
            "line {line}: these could be {width}x{width} boards or the faces of a {}; say which with --board",
            board.name()
        );
        for squares in held.chunks(group) {
            let lit = |light: &u8| {
                squares[usize::from(light / (width * width))]
                    .lights
                    .has(light % (width * width))
            };
            let lights = (0..board.lights())
                .filter(lit)
                .fold(Lights::NONE, |lights, light| lights | Lights::one(light));
            self.give(board, lights);
        }
        Ok(())
    }

    fn give(&mut self, board: Board, lights: Lights) {
        self.ready.push((board, lights));
        self.has_read_a_board = true;
    }

    fn candidates(&self) -> impl Iterator<Item = Board> + use<> {
        let named = self.named;
        Board::every().filter(move |&board| named.is_none_or(|named| named == board))
    }

    fn may_be_a_face(&self, square: &Square) -> bool {
        let is_unfinished =
            |board| self.named.is_none() || !self.held.len().is_multiple_of(faces(board));
        self.candidates().any(|board| {
            board.columns() == square.width && faces(board) > 1 && is_unfinished(board)
        })
    }

    fn board_of(&self, rows: usize, width: usize, line: usize) -> Result<Board> {
        let fits = |board: &Board| {
            (rows, width) == (usize::from(board.rows()), usize::from(board.columns()))
        };
        match (
            &self.candidates().filter(fits).collect::<Vec<_>>()[..],
            self.named,
        ) {
            (&[board], _) => Ok(board),
            ([], None) => bail!("line {line}: no board has {rows} rows of {width} cells"),
            ([], Some(board)) => {
                bail!(
                    "line {line}: {rows} rows of {width} cells, but {} has {} rows of {}",
                    board.name(),
                    board.rows(),
                    board.columns()
                )
            }
            (several, _) => {
                let names: Vec<&str> = several.iter().map(|board| board.name()).collect();
                bail!(
                    "line {line}: a {width}x{rows} board could be {}; say which with --board",
                    names.join(" or ")
                )
            }
        }
    }
}

fn faces(board: Board) -> usize {
    (board.rows() / board.columns()).into()
}

impl Square {
    fn add(&mut self, row: &Row, line: usize) -> Result<()> {
        for (&symbol, column) in row.iter().zip(0..) {
            let lit = is_lit(symbol) == Some(true);
            // In a board of O and dots, say, O is surely meant to be lit.
            let known = *self.symbols[usize::from(lit)].get_or_insert(symbol);
            let meaning = if lit { "lit" } else { "dark" };
            ensure!(
                known == symbol,
                "line {line}: ambiguous board: {known:?} and {symbol:?} both mean {meaning}; use #. or 10 or XO or x-"
            );
            if lit {
                self.lights ^= Lights::one(self.rows * self.width + column);
            }
        }
        self.rows += 1;
        Ok(())
    }
}
