//! Starmaze, John Cartan's puzzle: a ring of cells around a centre, where only a black cell can
//! be tapped.
//!
//! A *cell* is a ring place, counted clockwise from 0 at the top, or the centre, which comes
//! after the last place. Even places are *yang*, odd ones *yin*. A *pattern* has bit `cell` set
//! for each black cell. Players know the patterns of the nine-cell maze by another numbering,
//! which [`number`] gives.

mod canvas;
mod figure;
mod nine;
mod rules;
mod scan;
mod seven_steps;
mod shapes;
mod sure_way;
mod walk;

pub use canvas::Canvas;
pub use figure::Figure;
pub use nine::{Distances, PATTERNS, Place, from_number, number};
pub use rules::Maze;
pub use scan::{Crossings, Scanner};
pub use seven_steps::{Step, seven_steps};
pub use walk::{Guide, Walk};
