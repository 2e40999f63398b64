//! Starmaze's rules, saved walk and figure, checked by computation.

#![cfg(feature = "family")]

mod figure;
mod rules;
mod scan;
mod sure_way;
mod walk;

use puzzles::starmaze::Maze;

fn mazes() -> impl Iterator<Item = Maze> {
    (0..=u8::MAX).filter_map(Maze::new)
}
