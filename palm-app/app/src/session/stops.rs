//! Lets the keys leave a screen's own cursor and go through its buttons.

use super::{Input, Session};
use palmos::event::Key;
use palmos::form::Form;

/// Which of a screen's controls the keys are on, if any.
#[derive(Clone, Copy)]
pub struct Stops(pub Option<u8>);

impl Stops {
    /// As [`Session::next`]. But while the keys are on one of the `controls`, it has a ring, up and
    /// left go back through them, down and right go on, and the key that taps presses it.
    ///
    /// They go back to the screen with [`Input::Off`], or at a tap of the pen.
    pub fn next(
        &mut self,
        session: &mut Session,
        form: &Form,
        controls: &[u16],
        busy: bool,
    ) -> Input {
        loop {
            self.0 = self
                .0
                .filter(|&at| session.steering && usize::from(at) < controls.len());
            let Some(at) = self.0.filter(|_| !busy) else {
                return session.next(form, busy);
            };
            let control = controls[usize::from(at)];
            let step = match session.next_on(form, Some(control)) {
                Input::Key(Key::Select) => {
                    session.command = control;
                    return Input::Command(control);
                }
                Input::Key(Key::Up | Key::Left) => -1,
                Input::Key(_) => 1,
                input => return input,
            };
            let next = at.wrapping_add_signed(step);
            self.0 = (usize::from(next) < controls.len()).then_some(next);
            if self.0.is_none() {
                return Input::Off(step.into());
            }
        }
    }
}
