//! Starmaze: the maze itself, and the map and the Comments that open from it.

mod art;
mod comments;
mod inks;
mod map;
mod maze;
mod picture;
mod refrain;
mod scene;
mod shape;
mod words;

use crate::Next;
use crate::session::Session;
use palmos::screen::Format;
use puzzles::starmaze::Maze;
use shape::Small;

/// Why the maze's screen closed.
enum Exit {
    To(Next),
    Map,
    Comments,
    /// Another size was chosen.
    Resized,
}

/// Draws the start in a square of that side, for the picker, if there is room.
pub fn draw_emblem(format: Format, side: u8, x: i16, y: i16) {
    if let Some(mut small) = Small::new(format, side) {
        small.draw(Maze::NINE.start(), 0, x, y);
    }
}

/// Plays Starmaze. Each of its screens has the stack and the heap to itself.
pub fn run(session: &mut Session) -> Next {
    let mut entering = true;
    loop {
        let shown = match maze::run(session, entering) {
            Some(Exit::To(next)) => return next,
            Some(Exit::Map) => map::run(session),
            Some(Exit::Comments) => comments::run(session),
            Some(Exit::Resized) => Some(()),
            None => None,
        };
        if shown.is_none() {
            return Next::NoMemory;
        }
        if session.is_stopping() {
            return Next::Leave;
        }
        entering = false;
    }
}
