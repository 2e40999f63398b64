//! The rules of the key cursor, which every screen with one follows.

use super::Session;
use palmos::event::Key;
use puzzles::Direction;

/// What a key asks of the cursor.
pub enum Steer {
    /// To go that way.
    Move(Direction),
    /// To tap what it is on.
    Tap,
}

impl Session {
    /// The first key only reveals the cursor, so that nothing is tapped unseen.
    #[inline(always)] // The caller's match then takes the place of this one.
    pub fn steer(&mut self, key: Key) -> Option<Steer> {
        core::mem::replace(&mut self.steering, true).then_some(match key {
            Key::Up => Steer::Move(Direction::Up),
            Key::Down => Steer::Move(Direction::Down),
            Key::Left => Steer::Move(Direction::Left),
            Key::Right => Steer::Move(Direction::Right),
            Key::Select => Steer::Tap,
        })
    }
}
