//! The rules of the key cursor, which every screen with one follows.

use super::Session;
use palmos::event::Key;
use puzzles::Direction;

/// What a key asks of the cursor.
pub enum Steer {
    /// To go that way.
    Move(Direction),
    /// To go on, or for -1 back, through all that it can be on. A wheel has no other way.
    Step(i8),
    /// To tap what it is on.
    Tap,
}

impl Session {
    /// Whether the latest key was a dial's or a wheel's.
    pub fn is_wheel(&self) -> bool {
        self.event.is_wheel()
    }

    /// The first key only reveals the cursor, so that nothing is tapped unseen.
    #[cfg_attr(feature = "family", inline(never))]
    pub fn steer(&mut self, key: Key) -> Option<Steer> {
        core::mem::replace(&mut self.steering, true).then_some(match key {
            Key::Up if self.is_wheel() => Steer::Step(-1),
            Key::Down if self.is_wheel() => Steer::Step(1),
            Key::Up => Steer::Move(Direction::Up),
            Key::Down => Steer::Move(Direction::Down),
            Key::Left => Steer::Move(Direction::Left),
            Key::Right => Steer::Move(Direction::Right),
            Key::Select => Steer::Tap,
        })
    }
}

/// The place a step on from `place`, of `count` that form a ring.
pub fn round(place: u8, step: i8, count: u8) -> u8 {
    match place.wrapping_add_signed(step) {
        u8::MAX => count - 1,
        next if next == count => 0,
        next => next,
    }
}
