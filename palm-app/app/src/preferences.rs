//! The Preferences dialog.

use crate::ids;
use crate::session::{Dialog, Input, Session};
use puzzles::save::Setting;

/// The bits of the dialog's value: the boxes that are clear.
const SILENT: u8 = 1;
const STILL: u8 = 2;

static CONTROLS: [u16; 4] = [
    ids::OK_BUTTON,
    ids::CANCEL_BUTTON,
    ids::SOUND_BOX,
    ids::ANIMATION_BOX,
];

/// Runs the dialog.
pub fn run(session: &mut Session) {
    let (silent, still) = (
        session.save.is(Setting::Silent),
        session.save.is(Setting::Still),
    );
    let value = u8::from(silent) * SILENT + u8::from(still) * STILL;
    let mut dialog = Dialog::open(session, ids::PREFERENCES_FORM, value);
    loop {
        dialog
            .form
            .set_checked(ids::SOUND_BOX, dialog.value & SILENT == 0);
        dialog
            .form
            .set_checked(ids::ANIMATION_BOX, dialog.value & STILL == 0);
        match dialog.next(session, &CONTROLS, 0..0) {
            Input::Command(ids::SOUND_BOX) => dialog.value ^= SILENT,
            Input::Command(ids::ANIMATION_BOX) => dialog.value ^= STILL,
            Input::Command(ids::OK_BUTTON) => break,
            Input::Command(_) | Input::Stop => return,
            Input::Redraw => return dialog.put_off(session),
            _ => {}
        }
    }
    session
        .save
        .set(Setting::Silent, dialog.value & SILENT != 0);
    session.save.set(Setting::Still, dialog.value & STILL != 0);
    session.changed();
}
