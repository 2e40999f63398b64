//! The navigators, dials and wheels that Palm's licensees built, and the events that each sends.

use crate::{Key, KeyEvent};

/// Hardware for steering without the stylus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigator {
    /// The five-way of the Treo, the TX and the Tungsten E2, where the system moves a focus ring.
    Treo,
    /// The five-way of the Tungsten T, which reports every press and release with one character.
    Tungsten,
    /// Sony's jog dial.
    JogDial,
    /// The thumb wheel of Palm OS 5.
    ThumbWheel,
    /// HandEra's wheel.
    HandEra,
}

impl Navigator {
    /// The events of a press and its release, or `None` if this hardware has no such key.
    pub fn events(self, key: Key) -> Option<Vec<KeyEvent>> {
        let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select];
        let place = keys.iter().position(|&known| known == key)? as u16;
        let coded = |character, code| KeyEvent {
            code,
            ..KeyEvent::command(character)
        };
        let command = KeyEvent::command;
        Some(match (self, key) {
            // The centre is one character as it goes down, and another as it comes up.
            (Self::Treo, Key::Select) => vec![coded(0x13D, 0x13D), coded(0x136, 0x13D)],
            (Self::Treo, _) => vec![coded(0x132 + place, 0x132 + place)],
            // The code's low byte has the keys that are held, and its high byte the changes.
            // Up and down begin as the scroll buttons do, for the sake of older applications.
            (Self::Tungsten, _) => vec![
                coded(if place < 2 { 0x0B + place } else { 0x503 }, 0x101 << place),
                coded(0x503, 0x100 << place),
            ],
            (_, Key::Left | Key::Right) => return None,
            (Self::JogDial, Key::Select) => vec![command(0x1705), command(0x1706)],
            (Self::JogDial, _) => vec![command(0x1700 + place)],
            (Self::ThumbWheel, _) => vec![command(0x12E + place.min(2))],
            (Self::HandEra, Key::Up) => vec![command(0x10C)],
            (Self::HandEra, Key::Down) => vec![command(0x103)],
            (Self::HandEra, _) => vec![KeyEvent::text(0x0D)],
        })
    }
}
