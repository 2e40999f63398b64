//! The Preferences dialog.

use crate::ids;
use crate::session::{Input, Session};
use palmos::form::Form;
use puzzles::save::Setting;

/// Runs the dialog.
pub fn run(session: &mut Session) {
    let form = Form::open(ids::PREFERENCES_FORM);
    form.set_checked(ids::SOUND_BOX, !session.save.is(Setting::Silent));
    form.set_checked(ids::ANIMATION_BOX, !session.save.is(Setting::Still));
    loop {
        match session.next(&form, false) {
            Input::Command(ids::OK_BUTTON) => break,
            Input::Command(ids::CANCEL_BUTTON) | Input::Stop => return,
            _ => {}
        }
    }
    session
        .save
        .set(Setting::Silent, !form.is_checked(ids::SOUND_BOX));
    session
        .save
        .set(Setting::Still, !form.is_checked(ids::ANIMATION_BOX));
    session.changed();
}
