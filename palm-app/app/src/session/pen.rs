//! The rest of a stroke, for a screen that does not act when the pen comes down.

use super::Session;
use palmos::event::Kind;
use palmos::system::Deadline;

impl Session {
    /// After [`Input::Pen`](super::Input::Pen), waits for the pen to move or be lifted, and says
    /// whether it is still down. [`Session::pen`] then says where. It is `None` if a key or the
    /// system has broken in, and [`Session::next`] will say with what.
    pub fn follow_pen(&mut self) -> Option<bool> {
        loop {
            self.fetch(None);
            if self.event.is_pen_move() {
                return Some(true);
            }
            if self.event.kind() != Kind::Nothing {
                // The system must hear of the stroke's end too.
                self.held = true;
                return self.event.is_pen_up().then_some(false);
            }
        }
    }

    /// As [`Session::pause`], but a tap or a cursor key that ends it is kept as well.
    pub fn linger(&mut self, until: Deadline) -> bool {
        self.held = !self.pause(until);
        !self.held
    }
}
