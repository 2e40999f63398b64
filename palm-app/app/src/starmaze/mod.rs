//! Starmaze: the maze itself, and the map and the Comments that open from it.

mod comments;
mod dragons;
mod map;
mod maze;
mod picture;
mod refrain;
mod words;

use crate::Next;
use crate::session::Session;
use picture::Picture;
use puzzles::starmaze::Maze;

/// Why the maze's screen closed.
enum Exit {
    To(Next),
    Map,
    Comments,
}

/// Draws the start in a square of that side, for the picker, if there is room.
pub fn draw_emblem(scale: u8, side: u8, x: i16, y: i16) {
    if let Some(mut picture) = Picture::new(scale, side, side) {
        picture.draw_small(Maze::NINE.start(), 0, x, y);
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
            None => None,
        };
        if shown.is_none() {
            return Next::NoMemory;
        }
        entering = false;
    }
}
