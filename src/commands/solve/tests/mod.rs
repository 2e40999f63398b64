//! The reader, from text to boards and notes, and the solver of large grids.

mod forms;
mod fuzz;
mod large;
mod pasted;
mod typed;

use clap::Parser;
use text_input::Lines;

use super::reader::{Input, Reader};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    input: Input,
}

fn reader(flags: &str) -> Reader {
    let input = match flags {
        "" => Input::default(),
        _ => Flags::parse_from(["solve"].into_iter().chain(flags.split_whitespace())).input,
    };
    Reader::new(&input).unwrap()
}

#[derive(Debug)]
struct Reading {
    /// Each as its kind and its text, up to any error.
    boards: Vec<String>,
    notes: Vec<String>,
    error: Option<String>,
}

impl Reading {
    fn of(flags: &str, text: &str) -> Self {
        let mut reader = reader(flags);
        let outcome = Lines::new(text.as_bytes())
            .longest(usize::MAX)
            .try_for_each(|line| reader.feed(&line?))
            .and_then(|()| reader.finish());
        let boards = reader.take_boards();
        let boards =
            boards.map(|board| format!("{} {}", board.kind, board.kind.text(&board.cells)));
        Self {
            boards: boards.collect(),
            notes: reader.take_notes().collect(),
            error: outcome.err().map(|error| format!("{error:#}")),
        }
    }

    /// The boards without their kinds.
    fn texts(&self) -> Vec<&str> {
        let texts = self.boards.iter().filter_map(|board| board.split_once(' '));
        texts.map(|(_, text)| text).collect()
    }
}
