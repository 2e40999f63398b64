//! The one event loop: it feeds the system, saves when due, and hands the rest to a screen.

use super::Session;
use palmos::event::{Key, Kind};
use palmos::form::{self, Form};
use palmos::system::Deadline;

/// What a screen has to act on.
#[derive(Clone, Copy)]
pub enum Input {
    /// The pen came down on the form, away from its controls.
    Pen(i16, i16),
    /// A cursor key.
    Key(Key),
    /// A button or a menu item, by its id.
    Command(u16),
    /// The form was drawn afresh, so all that the screen drew on it is gone.
    Redraw,
    /// Nothing is waiting, and the screen said that it has work to do.
    Idle,
    /// The app must exit.
    Stop,
}

impl Session {
    /// Waits for something that the form's screen must act on; if `busy`, only looks. The form
    /// is then in front, and may be drawn on.
    pub fn next(&mut self, form: &Form, busy: bool) -> Input {
        // The system took an event, so a menu may be open; the last wait began under a window.
        let (mut claimed, mut covered) = (false, false);
        loop {
            if self.stopping {
                return Input::Stop;
            }
            if self.stale_form == form.id() {
                self.stale_form = 0;
                form.draw();
                return Input::Redraw;
            }

            let mut timeout = self.due.map(Deadline::remaining);
            if timeout == Some(0) {
                self.flush();
                continue;
            }
            let in_front = form.is_in_front();
            // A tap outside a menu brings the form to the front just before the tap itself
            // arrives, and OS 5 does not claim it. It is told from a move by not needing a wait.
            let uncovered = core::mem::replace(&mut covered, claimed && !in_front);
            if (busy || uncovered) && in_front {
                timeout = Some(0);
            }
            self.fetch(timeout);

            let kind = self.event.kind();
            let key = self.event.key();
            let stolen = self.steering && in_front && key.is_some() && self.event.is_hard_key();
            if kind == Kind::Key && key.is_none() {
                // Power, an alarm or Find: the system may keep control for a long time.
                self.flush();
            }
            if !stolen && self.event.offer_to_system() {
                claimed = true;
                continue;
            }
            match kind {
                Kind::Stop => self.stopping = true,
                Kind::Update if self.event.id() == form.id() => {
                    form.draw();
                    return Input::Redraw;
                }
                Kind::Update => self.stale_form = self.event.id(),
                Kind::Command => {
                    form::erase_menu_status();
                    return Input::Command(self.event.id());
                }
                _ => {
                    if uncovered && kind == Kind::PenDown {
                        continue;
                    }
                    if let Some(key) = key
                        && in_front
                    {
                        return Input::Key(key);
                    }
                    if self.event.offer_to_form(form) || !form.is_in_front() {
                        continue;
                    }
                    if kind == Kind::PenDown {
                        self.steering = false;
                        let (x, y) = self.event.pen();
                        return Input::Pen(x, y);
                    }
                    if kind == Kind::Nothing && busy {
                        return Input::Idle;
                    }
                }
            }
        }
    }

    /// Waits out a frame of an animation, and says whether the animation may go on.
    ///
    /// A tap on the screen or a cursor key ends it, and does nothing else. Whatever else the
    /// player or the system wants ends it too, and is kept for [`Session::next`].
    pub fn pause(&mut self, until: Deadline) -> bool {
        loop {
            let remaining = until.remaining();
            self.fetch(Some(remaining));
            match self.event.kind() {
                Kind::Nothing if remaining == 0 => return true,
                Kind::Nothing | Kind::Other => {}
                kind => {
                    let tap = kind == Kind::PenDown && self.event.pen().1 < 160;
                    let cursor_key =
                        self.event.key().is_some() && (self.steering || !self.event.is_hard_key());
                    self.held = !(tap || cursor_key);
                    return false;
                }
            }
        }
    }

    fn fetch(&mut self, timeout: Option<u16>) {
        if !core::mem::take(&mut self.held) {
            self.event.wait(timeout);
        }
    }
}
