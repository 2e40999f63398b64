//! Notices and questions.

use super::{Dialog, Input, Session};
use crate::ids;
use core::ffi::CStr;
use palmos::draw::{self, Font, LINE};
use palmos::form;
use palmos::resource::{self, Resource};

/// A text of more bytes than this would not fit the game's own alert in bold. Classic alone has none.
const LONG: usize = 88;

impl Session {
    /// Tells the player one of the messages.
    pub fn tell(&mut self, message: u8) {
        self.alert(ids::NOTICE_ALERT, messages().string(message));
    }

    /// Asks the player one of the messages, and says whether the answer was OK.
    pub fn ask(&mut self, message: u8) -> bool {
        self.alert(ids::QUESTION_ALERT, messages().string(message))
    }

    /// Shows an alert, and says whether its first button was pressed.
    ///
    /// The system runs its own for as long as the player likes, so the game is saved first. But
    /// there the application buttons leave the game, and only a Treo's keys reach every button.
    /// So a player who is steering with any others gets one like it that the game runs.
    pub fn alert(&mut self, id: u16, text: &CStr) -> bool {
        self.flush();
        if !self.steers_alone() {
            return form::alert(id, text) == 0;
        }
        let asks = id == ids::QUESTION_ALERT;
        loop {
            let mut dialog = Dialog::open(self, ids::ALERT_FORM, 0);
            let mut sign = resource::INFORMATION_SIGN;
            if asks {
                dialog.form.show(ids::CANCEL_BUTTON);
                (dialog.focus, sign) = (1, resource::WARNING_SIGN);
            }
            resource::draw_bitmap(sign, 6, 18);
            draw_wrapped(text.to_bytes_with_nul());
            let buttons = &[ids::OK_BUTTON, ids::CANCEL_BUTTON][..1 + usize::from(asks)];
            loop {
                match dialog.next(self, buttons, 0..0) {
                    Input::Command(id) => return id == ids::OK_BUTTON,
                    Input::Stop => return false,
                    Input::Redraw => break,
                    _ => {}
                }
            }
        }
    }

    /// Shows a long text. The system's Tips dialog is smaller than pages of the game's own, but
    /// the application buttons cannot close it.
    pub fn help(&mut self, string: u16) {
        #[cfg(feature = "family")]
        crate::learn::instructions::run(self, string);
        #[cfg(not(feature = "family"))]
        {
            self.flush();
            form::help(string);
        }
    }
}

/// Shows one of the messages in the system's alert, which needs no session.
pub fn notice(message: u8) {
    form::alert(ids::NOTICE_ALERT, messages().string(message));
}

fn messages() -> Resource {
    Resource::strings(ids::MESSAGES)
}

#[inline(never)]
fn draw_wrapped(mut text: &[u8]) {
    draw::set_font(if cfg!(feature = "family") && text.len() > LONG {
        Font::Standard
    } else {
        Font::Bold
    });
    let mut y = 16;
    while text.len() > 1 {
        let line;
        (line, text) = draw::wrap(text, 122);
        draw::text(line.strip_suffix(b"\n").unwrap_or(line), 32, y);
        y += LINE;
    }
}
