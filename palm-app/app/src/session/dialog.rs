//! The game's own dialogs, which any keys can work.

use super::{Input, Session};
use core::ops::Range;
use palmos::event::Key;
use palmos::form::Form;

/// A modal form, and the one number that the player is changing in it.
pub struct Dialog {
    pub form: Form,
    pub value: u8,
    /// The place of the control that the keys have reached.
    pub focus: u8,
    /// The command that opened it.
    origin: u16,
}

impl Dialog {
    /// Opens it on `value`, or else as it was when it was put off.
    #[inline(never)]
    pub fn open(session: &mut Session, form: u16, value: u8) -> Dialog {
        Dialog {
            value: session.draft.take().unwrap_or(value),
            focus: 0,
            origin: session.command,
            form: Form::open(form),
        }
    }

    /// Waits for input, and turns keys into what they ask for. They go round the `controls`, and
    /// press one as a command. On the first, they step the value for as long as it stays among the
    /// `choices`, which is [`Input::Idle`].
    pub fn next(&mut self, session: &mut Session, controls: &[u16], choices: Range<u8>) -> Input {
        loop {
            let control = controls[usize::from(self.focus)];
            let input = session.next_on(&self.form, session.steers_alone().then_some(control));
            let Input::Key(key) = input else {
                return input;
            };
            session.steering = true;
            let step = if matches!(key, Key::Up | Key::Left) {
                -1
            } else {
                1
            };
            let wanted = self.value.wrapping_add_signed(step);
            let steps = self.focus == 0 && choices.contains(&wanted);
            // Where the system has a focus ring, it gets all but the keys that step the value.
            // Were one of those to move it to Cancel, the next would choose in vain.
            if (choices.is_empty() || !matches!(key, Key::Up | Key::Down))
                && session.event.offer_to_form(&self.form)
            {
                continue;
            }
            if key == Key::Select {
                return Input::Command(control);
            }
            if steps {
                self.value = wanted;
                return Input::Idle;
            }
            if !session.has_focus_ring {
                self.focus = super::cursor::round(self.focus, step, controls.len() as u8);
            }
        }
    }

    /// The answer to [`Input::Redraw`]. What lies behind may be blank too, and only its own screen
    /// can draw it. So the dialog is to close, and that screen will be given its command again.
    #[inline(never)]
    pub fn put_off(&self, session: &mut Session) {
        session.again = self.origin;
        session.draft = Some(self.value);
    }
}
