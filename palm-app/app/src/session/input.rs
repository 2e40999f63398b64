//! The one event loop: it feeds the system, saves when due, and hands the rest to a screen.

use super::Session;
use core::mem::{replace, take};
use palmos::event::{Entered, Key, Kind};
use palmos::form::{self, Form};
use palmos::system::Deadline;

/// No player answers a new puzzle within this many ticks of seeing it.
const REACTION: u16 = 20;

/// What a screen has to act on.
#[derive(Clone, Copy)]
pub enum Input {
    /// The pen came down on the form, away from its controls: see [`Session::pen`].
    Pen,
    /// A cursor key.
    Key(Key),
    /// A button or a menu item, by its id.
    Command(u16),
    /// All that the screen drew on its form may be gone.
    Redraw,
    /// Nothing is waiting, and the screen said that it has work to do; or a character was
    /// written, and the screen said that it takes text.
    Idle,
    /// The keys have gone off an end of the screen's [buttons](super::Stops), by a step of -1 or 1.
    #[cfg(feature = "family")]
    Off(i16),
    /// The app must exit.
    Stop,
}

impl Session {
    /// Waits for something that the form's screen must act on; if `busy`, only looks. The form
    /// is then in front, and may be drawn on.
    pub fn next(&mut self, form: &Form, busy: bool) -> Input {
        if let Some(until) = self.stale_input.take() {
            while !self.pause(until) && !self.held {}
        }
        // The system took an event, so a menu may be open; the last wait began under a window.
        let (mut claimed, mut covered) = (false, false);
        loop {
            if self.stopping {
                return Input::Stop;
            }
            let in_front = form.is_in_front();
            if in_front {
                if self.stale_form == form.id() {
                    self.stale_form = 0;
                    self.exposed = true;
                    form.draw();
                }
                if take(&mut self.exposed) {
                    return Input::Redraw;
                }
                if self.again != 0 {
                    self.command = take(&mut self.again);
                    return Input::Command(self.command);
                }
            }

            let mut timeout = self.due.map(Deadline::remaining);
            if timeout == Some(0) {
                self.flush();
                continue;
            }
            // A tap outside a menu brings the form to the front just before the tap itself
            // arrives, and OS 5 does not claim it. It is told from a move by not needing a wait.
            let uncovered = replace(&mut covered, claimed && !in_front);
            if (busy || uncovered) && in_front {
                timeout = Some(0);
            }
            self.fetch(timeout);

            let kind = self.event.kind();
            let key = self.event.key();
            // The system would leave for a button's app, and Sony's turns its dial into scrolling.
            let stolen = in_front
                && (self.event.is_hard_key() || self.event.is_wheel())
                && self.is_for_cursor();
            if kind == Kind::Key && key.is_none() {
                // Power, an alarm or Find: the system may keep control for a long time, and
                // put a dialog in a menu's place.
                self.flush();
                self.under_menu = false;
            }
            if !stolen && self.event.offer_to_system() {
                claimed = true;
                continue;
            }
            match kind {
                Kind::Stop => self.stopping = true,
                Kind::Update => self.stale_form = self.event.id(),
                Kind::Command => {
                    form::erase_menu_status();
                    self.command = self.event.id();
                    return Input::Command(self.command);
                }
                _ => {
                    if kind == Kind::PenDown {
                        if uncovered {
                            continue;
                        }
                        self.steering = false;
                    }
                    #[cfg(feature = "family")]
                    if self.writing && in_front && self.character() != 0 {
                        return Input::Idle;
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
                        return Input::Pen;
                    }
                    if kind == Kind::Nothing && busy {
                        return Input::Idle;
                    }
                }
            }
        }
    }

    /// Whether the app must exit, so that no other screen is worth opening.
    #[cfg(feature = "family")]
    pub fn is_stopping(&self) -> bool {
        self.stopping
    }

    /// The character that was written, or 0.
    #[cfg(feature = "family")]
    pub fn character(&self) -> u8 {
        self.event.character()
    }

    /// Where the pen came down, within the form.
    pub fn pen(&self) -> (i16, i16) {
        self.event.pen()
    }

    /// As [`Session::next`], with a ring meanwhile round a control, if one is given.
    #[inline(never)]
    pub(super) fn next_on(&mut self, form: &Form, control: Option<u16>) -> Input {
        let Some(control) = control else {
            return self.next(form, false);
        };
        form.ring(control, true);
        let input = self.next(form, false);
        // The wish to leave may come from under a menu.
        if !self.stopping {
            form.ring(control, false);
        }
        input
    }

    /// Whether the player is using keys that the system's dialogs do not answer to.
    pub(super) fn steers_alone(&self) -> bool {
        self.steering && !self.has_focus_ring
    }

    /// Has [`Session::next`] give a command, just as if the player had chosen its menu item.
    pub fn issue(&mut self, command: u16) {
        self.again = command;
    }

    /// Notes that a puzzle has just ended. The taps and cursor keys that are waiting were meant for
    /// it, as are any that come at once, so [`Session::next`] drops them.
    pub fn puzzle_ended(&mut self) {
        self.stale_input = Some(Deadline::after(REACTION));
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
                    self.held = !(tap || self.is_for_cursor());
                    return false;
                }
            }
        }
    }

    /// Whether the event is a key that the cursor takes.
    fn is_for_cursor(&self) -> bool {
        self.event.key().is_some() && (!self.event.is_hard_key() || self.steering && !self.five_way)
    }

    pub(super) fn fetch(&mut self, timeout: Option<u16>) {
        if take(&mut self.held) {
            return;
        }
        self.event.wait(timeout);
        self.five_way |= self.event.is_five_way();
        if let Some(window) = self.event.entered() {
            let is_menu = window == Entered::Menu;
            self.exposed |= !(replace(&mut self.under_menu, is_menu) || is_menu);
        }
    }
}
