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

/// Why the maze's screen closed.
enum Exit {
    To(Next),
    Map,
    Comments,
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
