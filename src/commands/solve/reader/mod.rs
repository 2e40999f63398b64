//! Finds the boards in whatever is pasted.
//!
//! Text goes through these in turn, and each holds only a bounded amount of it:
//!
//! | Module | Makes |
//! |---|---|
//! | [`source`], with [`tidy`] and [`common`] | Text without markup, cut at its brackets |
//! | [`mod@line`], with [`field`] | Its [`piece`]s: rows, whole boards, and [`text`] |
//! | [`gather`] | Rows that may belong together |
//! | [`table`] | The same without labels, rules and margins |
//! | [`shape`] | Boards of a certain size |
//! | [`boards`], with [`paint`] | Puzzles: which [`symbol`] is lit, and which game it is |
//!
//! Whatever might be cells is read, noted in [`notes`], or an error.

mod boards;
mod common;
mod field;
mod gather;
mod line;
mod notes;
mod paint;
mod piece;
mod shape;
mod source;
mod symbol;
mod table;
mod text;
mod tidy;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use text_input::{Line, Lines};

use crate::commands::batch::kind::{Choice, LONGEST_SIDE, Puzzle};
use crate::output;
use gather::Gatherer;
use source::Source;

/// Room for the largest board on one line, in NumPy's longest numbers, several times over.
const LONGEST_LINE: usize = 4 << 20;

/// After this long without input, whoever is typing is taken to want an answer.
const PAUSE: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 200_000_000,
};

/// A file of boards, and the flags that settle how to read it.
#[derive(clap::Args, Clone, Default)]
pub struct Input {
    #[command(flatten)]
    choice: Choice,
    /// The symbol or word for a lit cell, where that cannot be known
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = symbol::Symbol::given)]
    lit: Option<symbol::Symbol>,
    /// Whether lines of dashes or of empty cells are dark rows, or rules between boards
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    dashes: Option<Dashes>,
    /// The boards; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Dashes {
    Rows,
    Rules,
}

pub enum Event {
    Board(Puzzle),
    /// A wait, a note or the end comes next, so the answers so far should be seen.
    Flush,
}

impl Input {
    /// Gives `take` each board as soon as it is certain, and prints the notes. A hint may name the
    /// `command` that is reading.
    pub fn read(&self, command: &str, mut take: impl FnMut(Event) -> Result<()>) -> Result<()> {
        let mut reader = Reader::new(self)?;
        let file = self.open(command)?;
        if file.is_terminal() {
            writeln!(
                io::stderr(),
                "Type a board, such as ...../...../#.#.#/...../..... (Ctrl-D ends)."
            )?;
        }
        let mut hand_over = |reader: &mut Reader, flush: bool| {
            for note in reader.take_notes() {
                take(Event::Flush)?;
                output::remark(&format!("note: {note}"));
            }
            reader
                .take_boards()
                .try_for_each(|board| take(Event::Board(board)))?;
            if flush { take(Event::Flush) } else { Ok(()) }
        };
        let mut lines = Lines::new(&file).longest(LONGEST_LINE);
        while let Some(line) = lines.next() {
            let outcome = line.map_err(with_limit).and_then(|line| reader.feed(&line));
            let may_wait = lines.may_wait();
            // The boards before a fault are still answered.
            hand_over(&mut reader, may_wait || outcome.is_err())?;
            outcome?;
            if may_wait && poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&PAUSE)) == Ok(0) {
                let outcome = reader.pause();
                hand_over(&mut reader, true)?;
                outcome?;
            }
        }
        let outcome = reader.finish();
        hand_over(&mut reader, true)?;
        outcome
    }

    fn open(&self, command: &str) -> Result<File> {
        if output::is_standard(&self.file) {
            return Ok(io::stdin().as_fd().try_clone_to_owned()?.into());
        }
        text_input::open(&self.file).map_err(|error| {
            let text = self.file.to_string_lossy().replace('\'', "");
            let is_board = text
                .chars()
                .all(|c| symbol::is_cell(c) || "/,;|[] ".contains(c))
                && text.len() >= 9
                && Reader::new(self).is_ok_and(|mut reader| {
                    let (number, text) = (1, text.clone());
                    reader.feed(&Line { number, text }).is_ok() && reader.finish().is_ok()
                });
            match is_board {
                true => {
                    anyhow!(
                        "{text} is a board, not a file; try: echo '{text}' | lightsout {command}"
                    )
                }
                false => error,
            }
        })
    }
}

/// An endless line is most likely too large a board.
fn with_limit(error: anyhow::Error) -> anyhow::Error {
    match format!("{error:#}") {
        text if text.contains("too long") => anyhow!(
            "{text}; a board is at most {LONGEST_SIDE}x{LONGEST_SIDE}, and many need a line each"
        ),
        _ => error,
    }
}

/// Turns lines into puzzles and notes.
pub struct Reader {
    source: Source,
    pieces: Vec<piece::Piece>,
    gatherer: Gatherer,
    is_blank: bool,
}

impl Reader {
    pub fn new(input: &Input) -> Result<Self> {
        let boards = boards::Boards::new(input.choice, input.lit)?;
        Ok(Self {
            source: Source::new(boards.size()),
            pieces: Vec::new(),
            gatherer: Gatherer::new(shape::Shaper::new(boards, input.dashes)),
            is_blank: true,
        })
    }

    pub fn feed(&mut self, line: &Line) -> Result<()> {
        self.is_blank = self.is_blank && line.text.trim().is_empty();
        self.pieces.clear();
        if let Err(error) = self.source.read(line.number, &line.text, &mut self.pieces) {
            // Whatever was whole before this line is still answered.
            self.gatherer.take(line.number, piece::Piece::Blank)?;
            return Err(error);
        }
        (self.pieces.drain(..)).try_for_each(|piece| self.gatherer.take(line.number, piece))
    }

    /// No more input has come for a while.
    pub fn pause(&mut self) -> Result<()> {
        self.gatherer.pause()
    }

    pub fn finish(&mut self) -> Result<()> {
        self.gatherer.flush()?;
        self.gatherer.shaper.finish()?;
        match &self.gatherer.title {
            _ if !self.gatherer.shaper.boards.is_empty() => Ok(()),
            Some((line, title)) => match title
                .trim()
                .chars()
                .find(|&c| !symbol::is_cell(c) && c != ' ')
            {
                Some(stranger) => bail!("found no board; line {line}: {stranger:?} is not a cell"),
                None => bail!("found no board; line {line} is a title"),
            },
            None if self.is_blank => bail!("found no board: the input is empty"),
            None => bail!("found no board; if it is very small, give its size with --board"),
        }
    }

    /// The boards that have been completed since this was last called.
    pub fn take_boards(&mut self) -> impl Iterator<Item = Puzzle> {
        self.gatherer.shaper.boards.ready.drain(..)
    }

    /// Likewise the notes.
    pub fn take_notes(&mut self) -> impl Iterator<Item = String> {
        self.gatherer.shaper.boards.notes.fresh.drain(..)
    }
}
