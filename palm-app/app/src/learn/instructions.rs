//! Help/Instructions, a page at a time.

use super::words;
use crate::ids;
use crate::session::{Dialog, Input, Session};
use palmos::resource::Resource;

const PAGES: u8 = 2;
/// The lines on each.
const LINES: u8 = 11;

static CONTROLS: [u16; 2] = [ids::DONE_BUTTON, ids::MORE_BUTTON];

/// Shows a string until it is closed. Up and down turn to its pages, and More to the other.
#[inline(never)]
pub fn run(session: &mut Session, string: u16) {
    let mut dialog = Dialog::open(session, ids::INSTRUCTIONS_FORM, 0);
    loop {
        let first = dialog.value * LINES;
        words::draw(
            Resource::strings(string).string(0),
            first,
            first + LINES,
            14,
            154,
        );
        match dialog.next(session, &CONTROLS, 0..PAGES) {
            Input::Command(ids::MORE_BUTTON) => dialog.value ^= 1,
            Input::Command(_) | Input::Stop => return,
            Input::Redraw => return dialog.put_off(session),
            _ => {}
        }
    }
}
