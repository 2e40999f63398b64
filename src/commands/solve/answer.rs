//! A board's solution, and the ways to print it.

use std::io::{self, Write};

use puzzles::lit_only::Plan;
use puzzles::{Board, Lights, Taps};

pub struct Answer {
    board: Board,
    position: Lights,
    presses: Option<Taps>,
    /// The order of the taps, where that matters.
    plan: Option<Plan>,
}

impl Answer {
    pub fn new(board: Board, position: Lights) -> Self {
        let plan = board.lit_only().then(|| Plan::new(board, position));
        Self {
            board,
            position,
            presses: board.solution(position),
            plan,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.presses.is_some()
    }

    /// The minimum if it is known: a plan proves it only by meeting the algebraic bound.
    fn minimum(&self) -> Option<u8> {
        let bound = self.presses?.count();
        self.plan
            .as_ref()
            .is_none_or(|plan| plan.len() == bound)
            .then_some(bound)
    }

    /// The plan's taps as rows and columns from 1, each written by `write`.
    fn taps(&self, write: fn(u8, u8) -> String, between: &str) -> Option<String> {
        let columns = self.board.columns();
        let taps = self.plan.as_ref()?.taps().iter();
        let taps: Vec<String> = taps
            .map(|light| write(light / columns + 1, light % columns + 1))
            .collect();
        Some(taps.join(between))
    }

    fn verdict(&self) -> String {
        match (self.presses, self.minimum()) {
            (None, _) => "no solution".into(),
            (_, Some(minimum)) => format!("minimum {minimum}"),
            (Some(presses), None) => format!("at least {}", presses.count()),
        }
    }

    /// Boards are only `#`, `.` and `/`, so nothing here needs escaping.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(
            out,
            r#"{{"board": "{}", "minimum": "#,
            self.board.text(self.position)
        )?;
        match self.minimum() {
            Some(minimum) => write!(out, "{minimum}")?,
            None => write!(out, "null")?,
        }
        match self.presses {
            Some(presses) => write!(
                out,
                r#", "presses": "{}""#,
                self.board.text(presses.places())
            )?,
            None => write!(out, r#", "presses": null"#)?,
        }
        if let Some(taps) = self.taps(|row, column| format!("[{row}, {column}]"), ", ") {
            write!(out, r#", "taps": [{taps}]"#)?;
        }
        writeln!(out, "}}")
    }

    pub fn write_line(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(
            out,
            "{}  {}",
            self.board.text(self.position),
            self.verdict()
        )?;
        match (
            self.presses,
            self.taps(|row, column| format!("({row},{column})"), " "),
        ) {
            (_, Some(taps)) if !taps.is_empty() => writeln!(out, "  taps {taps}"),
            (Some(presses), _) => writeln!(out, "  presses {}", self.board.text(presses.places())),
            (None, _) => writeln!(out),
        }
    }

    /// For a person at a terminal: the line, then the board beside the lights to tap.
    pub fn write_picture(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_line(out)?;
        let Some(presses) = self.presses.filter(|_| self.plan.is_none()) else {
            return Ok(());
        };
        let columns = self.board.columns();
        for row in 0..self.board.rows() {
            let draw = |lights: Lights, mark| -> String {
                (0..columns)
                    .flat_map(|column| {
                        [
                            ' ',
                            if lights.has(row * columns + column) {
                                mark
                            } else {
                                '.'
                            },
                        ]
                    })
                    .collect()
            };
            let gap = if row.is_multiple_of(columns) {
                "\n"
            } else {
                ""
            };
            writeln!(
                out,
                "{gap} {}    {}",
                draw(self.position, '#'),
                draw(presses.places(), 'x')
            )?;
        }
        writeln!(out)
    }
}
