//! The list of every game, with its records.

use crate::Next;
use crate::session::Session;

#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    Next::game(session)
}
