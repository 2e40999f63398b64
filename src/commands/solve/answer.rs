//! A board's solution, and the ways to print it.

use std::io::{self, Write};

use puzzles::algebra::{Colours, Position, Solver};
use puzzles::lit_only::Plan;

use super::plain::{MOST_QUIET, Plain};
use crate::commands::batch::kind::{Kind, Puzzle};

/// The last grids' eliminations, since a file's boards are mostly of one kind.
#[derive(Default)]
pub struct Solvers {
    custom: Option<(Kind, Box<Solver>)>,
    plain: Option<(Kind, Plain)>,
}

pub struct Answer {
    puzzle: Puzzle,
    presses: Option<Vec<u8>>,
    /// The order of the taps, where that matters.
    plan: Option<Plan>,
    /// Whether there were too many solutions to compare them all.
    is_unproved: bool,
}

fn cached<T>(slot: &mut Option<(Kind, T)>, kind: Kind, make: impl FnOnce() -> T) -> &T {
    slot.take_if(|(last, _)| *last != kind);
    &slot.get_or_insert_with(|| (kind, make())).1
}

impl Solvers {
    pub fn answer(&mut self, puzzle: Puzzle) -> Answer {
        let (mut plan, mut is_unproved) = (None, false);
        let presses = match puzzle.kind {
            Kind::Toy(board) => {
                let position = puzzle.lights();
                plan = board.lit_only().then(|| Plan::new(board, position));
                board.solution(position).map(|mut taps| {
                    let next = |_| taps.take_lowest().into();
                    (0..board.lights()).map(next).collect()
                })
            }
            Kind::Custom(grid, _) => {
                let solver = cached(&mut self.custom, puzzle.kind, || {
                    let mut solver = Box::new(Solver::BLANK);
                    solver.prepare(&grid).expect("unfit shapes have given way");
                    solver
                });
                let lights = puzzle.cells.len() as u8;
                let position = Position::from_fn(lights, |light| puzzle.cells[usize::from(light)]);
                let counts = solver.solution(&position);
                counts.map(|counts| (0..lights).map(|light| counts.get(light)).collect())
            }
            Kind::Plain(width, height) => {
                let plain = cached(&mut self.plain, puzzle.kind, || Plain::new(width, height));
                let taps = plain.solution(&puzzle.cells);
                // Nothing is shorter than no taps.
                is_unproved = plain.quiet_count() > MOST_QUIET
                    && taps.as_ref().is_some_and(|taps| taps.contains(&1));
                taps
            }
        };
        Answer {
            puzzle,
            presses,
            plan,
            is_unproved,
        }
    }
}

impl Answer {
    pub fn is_solved(&self) -> bool {
        self.presses.is_some()
    }

    fn count(&self) -> Option<usize> {
        let presses = self.presses.as_ref()?;
        Some(presses.iter().map(|&times| usize::from(times)).sum())
    }

    /// The minimum if it is known: a plan proves it only by meeting the algebraic bound.
    fn minimum(&self) -> Option<usize> {
        let count = self.count()?;
        let is_met = |plan: &Plan| usize::from(plan.len()) == count;
        (!self.is_unproved && self.plan.as_ref().is_none_or(is_met)).then_some(count)
    }

    /// The plan's taps as rows and columns from 1, each written by `write`.
    fn taps(&self, write: fn(u8, u8) -> String, between: &str) -> Option<String> {
        let taps = self.plan.as_ref()?.taps().iter();
        let columns = self.puzzle.kind.size().0 as u8;
        let taps: Vec<String> = taps
            .map(|light| write(light / columns + 1, light % columns + 1))
            .collect();
        Some(taps.join(between))
    }

    /// Boards are only `#`, `.`, `/` and digits, so nothing here needs escaping.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let Puzzle { kind, cells } = &self.puzzle;
        write!(out, r#"{{"board": "{}", "minimum": "#, kind.text(cells))?;
        match self.minimum() {
            Some(minimum) => write!(out, "{minimum}")?,
            None => write!(out, "null")?,
        }
        match &self.presses {
            Some(presses) => write!(out, r#", "presses": "{}""#, kind.text(presses))?,
            None => write!(out, r#", "presses": null"#)?,
        }
        if let Some(taps) = self.taps(|row, column| format!("[{row}, {column}]"), ", ") {
            write!(out, r#", "taps": [{taps}]"#)?;
        }
        if let Some(count) = self.count().filter(|_| self.is_unproved) {
            write!(
                out,
                r#", "at_most": {count}, "remark": "not proved shortest""#
            )?;
        }
        write!(out, r#", "kind": "{kind}""#)?;
        if let Some(tap) = kind.tap_name() {
            let colours = kind.colours().count();
            write!(out, r#", "tap": "{tap}", "colours": {colours}"#)?;
        }
        if let Some(seed) = kind.shapes() {
            write!(out, r#", "shapes": {seed}"#)?;
        }
        writeln!(out, "}}")
    }

    pub fn write_line(&self, out: &mut dyn Write) -> io::Result<()> {
        let Puzzle { kind, cells } = &self.puzzle;
        out.write_all(kind.text(cells).as_bytes())?;
        let (Some(presses), Some(count)) = (&self.presses, self.count()) else {
            return writeln!(out, "  no solution");
        };
        match self.minimum() {
            Some(_) => write!(out, "  minimum {count}")?,
            None if self.is_unproved => write!(out, "  at most {count} (not proved shortest)")?,
            None => write!(out, "  at least {count}")?,
        }
        match self.taps(|row, column| format!("({row},{column})"), " ") {
            Some(taps) if !taps.is_empty() => writeln!(out, "  taps {taps}"),
            _ => writeln!(out, "  presses {}", kind.text(presses)),
        }
    }

    /// For a person at a terminal: the line, then the board beside the lights to tap.
    pub fn write_picture(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_line(out)?;
        let Puzzle { kind, cells } = &self.puzzle;
        let (width, height) = kind.size();
        // Wider pictures would wrap on a terminal of 80 columns.
        let is_drawn = self.plan.is_none() && width <= 18;
        let Some(presses) = self.presses.as_ref().filter(|_| is_drawn) else {
            return Ok(());
        };
        let draw = |row: &[u8], mark| -> String {
            let symbols = match kind.colours() {
                Colours::Two => ['.', mark, mark],
                Colours::Three => ['.', '1', '2'],
            };
            let spaced = |&cell: &u8| [' ', symbols[usize::from(cell)]];
            row.iter().flat_map(spaced).collect()
        };
        let face = if matches!(kind, Kind::Toy(_)) {
            width
        } else {
            height
        };
        for (row, (lights, taps)) in cells.chunks(width).zip(presses.chunks(width)).enumerate() {
            let gap = if row.is_multiple_of(face) { "\n" } else { "" };
            writeln!(out, "{gap} {}    {}", draw(lights, '#'), draw(taps, 'x'))?;
        }
        writeln!(out)
    }
}
