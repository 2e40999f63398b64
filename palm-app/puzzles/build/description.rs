//! A board as `boards.toml` describes it, and the geometry that follows from that.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

/// Left, top, width and height, in pixels.
pub type Rectangle = [u8; 4];

/// The part of the screen that the title, the panel and the status line leave to the board, less
/// a margin at each side.
const AREA: Rectangle = [2, 17, 119, 131];

/// A face's edges, clockwise.
const EDGES: [&str; 4] = ["top", "right", "bottom", "left"];

/// A face's index and the index of one of its [`EDGES`].
type Edge = (usize, usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    board: Vec<Description>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub name: String,
    pub title: String,
    pub side: u8,
    pub cell: u8,
    faces: Vec<Face>,
    flips: Flips,
    #[serde(default)]
    joins: Vec<[String; 2]>,
    #[serde(default)]
    wires: Vec<Vec<[u8; 2]>>,
    #[serde(default)]
    pub lit_only: bool,
    #[serde(default)]
    pub fresh_traces: bool,
    pub puzzles: Puzzles,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Face {
    name: String,
    x: u8,
    y: u8,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Flips {
    Sides,
    Diagonals,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "{ file } or { count, easiest, hardest, seed }"
)]
pub enum Puzzles {
    File {
        file: String,
    },
    Ladder {
        count: u32,
        easiest: u32,
        hardest: u32,
        seed: u64,
    },
}

pub fn parse(text: &str) -> Result<Vec<Description>> {
    let boards = toml::from_str::<File>(text)?.board;
    let mut names = HashSet::new();
    for board in &boards {
        ensure!(
            names.insert(&board.name),
            "two boards are named {}",
            board.name
        );
        board
            .check()
            .with_context(|| format!("board {}", board.name))?;
    }
    Ok(boards)
}

impl Description {
    fn check(&self) -> Result<()> {
        ensure!(
            (1..=64).contains(&self.lights()),
            "a board has 1 to 64 lights"
        );
        ensure!(self.title.is_ascii(), "the title must be ASCII");
        ensure!(
            self.joins.is_empty() || self.flips == Flips::Sides,
            "diagonal flips cannot cross a join"
        );
        let width = self.side.saturating_mul(self.cell);
        let faces: Vec<Rectangle> = self
            .faces
            .iter()
            .map(|face| [face.x, face.y, width, width])
            .collect();
        for (index, &shape) in faces.iter().chain(&self.guides()?).enumerate() {
            ensure!(
                overlap(shape, AREA) == overlap(shape, shape),
                "{shape:?} leaves the board's area, {AREA:?}"
            );
            for &other in faces.iter().take(index) {
                ensure!(overlap(shape, other) == 0, "{shape:?} overlaps {other:?}");
            }
        }
        Ok(())
    }

    pub fn lights(&self) -> usize {
        self.faces.len() * usize::from(self.side).pow(2)
    }

    /// Every light's face, row and column, in the order in which lights are numbered.
    fn cells(&self) -> impl Iterator<Item = (usize, i32, i32)> {
        let side = i32::from(self.side);
        (0..self.faces.len())
            .flat_map(move |face| (0..side * side).map(move |at| (face, at / side, at % side)))
    }

    fn number(&self, face: usize, row: i32, column: i32) -> usize {
        let side = usize::from(self.side);
        (face * side + row as usize) * side + column as usize
    }

    /// For each light, the set that a tap on it flips.
    pub fn flips(&self) -> Result<Vec<u64>> {
        // Side steps are in the order of `EDGES`, so a step's index is the edge that it crosses.
        let steps = match self.flips {
            Flips::Sides => [(-1, 0), (0, 1), (1, 0), (0, -1)],
            Flips::Diagonals => [(-1, -1), (-1, 1), (1, 1), (1, -1)],
        };
        let joins = self.joins()?;
        let last = i32::from(self.side) - 1;
        let flips_of = |(face, row, column)| {
            let mut set = 1 << self.number(face, row, column);
            for (edge, (down, right)) in steps.into_iter().enumerate() {
                if (0..=last).contains(&(row + down)) && (0..=last).contains(&(column + right)) {
                    set |= 1 << self.number(face, row + down, column + right);
                } else if let Some(&(next_face, next_edge)) = joins.get(&(face, edge)) {
                    // Seen from outside a surface, clockwise along one edge of a seam is
                    // anticlockwise along the other.
                    let along = last - [column, row, last - column, last - row][edge];
                    let (row, column) = [
                        (0, along),
                        (along, last),
                        (last, last - along),
                        (last - along, 0),
                    ][next_edge];
                    set |= 1 << self.number(next_face, row, column);
                }
            }
            set
        };
        Ok(self.cells().map(flips_of).collect())
    }

    fn joins(&self) -> Result<HashMap<Edge, Edge>> {
        let mut joins = HashMap::new();
        for [one, other] in &self.joins {
            for (from, to) in [(one, other), (other, one)] {
                ensure!(
                    joins.insert(self.edge(from)?, self.edge(to)?).is_none(),
                    "{from} is joined twice"
                );
            }
        }
        Ok(joins)
    }

    fn edge(&self, name: &str) -> Result<Edge> {
        let (face, edge) = name.split_once('.').unwrap_or_default();
        let face = self.faces.iter().position(|known| known.name == face);
        let edge = EDGES.iter().position(|&known| known == edge);
        face.zip(edge)
            .with_context(|| format!("{name} is not FACE.top, .right, .bottom or .left"))
    }

    /// Each face's top left corner on the screen.
    pub fn corners(&self) -> Vec<[u8; 2]> {
        self.faces.iter().map(|face| [face.x, face.y]).collect()
    }

    /// The wires, cut into the rectangles that draw them.
    pub fn guides(&self) -> Result<Vec<Rectangle>> {
        let segment = |ends: &[[u8; 2]]| match *ends {
            [[x, y], [to_x, to_y]] if x == to_x || y == to_y => Ok([
                x.min(to_x),
                y.min(to_y),
                x.abs_diff(to_x).saturating_add(1),
                y.abs_diff(to_y).saturating_add(1),
            ]),
            _ => bail!("the wire {ends:?} is neither level nor upright"),
        };
        self.wires
            .iter()
            .flat_map(|wire| wire.windows(2))
            .map(segment)
            .collect()
    }

    /// Both diagonals of every face.
    pub fn big_x(&self) -> u64 {
        self.shape(|down, across| down == across)
    }

    /// The middle rows and columns of every face.
    pub fn cross(&self) -> u64 {
        self.shape(|down, across| down <= 1 || across <= 1)
    }

    /// The lights whose distances from their face's middle, in half cells, pass `test`.
    pub fn shape(&self, test: fn(i32, i32) -> bool) -> u64 {
        let last = i32::from(self.side) - 1;
        self.cells()
            .filter(|(_, row, column)| test((2 * row - last).abs(), (2 * column - last).abs()))
            .map(|(face, row, column)| 1 << self.number(face, row, column))
            .sum()
    }
}

/// How many pixels two rectangles share.
fn overlap(one: Rectangle, other: Rectangle) -> u32 {
    let (one, other) = (one.map(u32::from), other.map(u32::from));
    let along = |axis: usize| {
        let end = (one[axis] + one[axis + 2]).min(other[axis] + other[axis + 2]);
        end.saturating_sub(one[axis].max(other[axis]))
    };
    along(0) * along(1)
}
