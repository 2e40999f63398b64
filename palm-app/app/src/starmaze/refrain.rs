//! The tune that greets the player, and rewards them at the finish.

use crate::session::Session;
use palmos::system::Deadline;

/// Nine notes, one for each cell, as hertz and milliseconds: up a pentatonic scale by leaps, and
/// home to D. None is so long that a tap would seem to go unheard.
const NOTES: [(u16, u8); 9] = [
    (587, 110),
    (880, 110),
    (784, 110),
    (1175, 220),
    (1047, 110),
    (880, 110),
    (1047, 110),
    (1319, 110),
    (1175, 250),
];

/// Plays it, until a tap or a key. With sound off it takes no time.
pub fn play(session: &mut Session) {
    for &(hertz, milliseconds) in &NOTES {
        session.note(hertz, milliseconds.into());
        if !session.pause(Deadline::after(0)) {
            return;
        }
    }
}
