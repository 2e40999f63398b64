//! What each kind of Palm's keys mean, and whether its system moves a focus.

use crate::system;
use palmos_sys as sys;

/// A key that steers a cursor, on whatever hardware.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
#[repr(u16)] // As wide as an id, so that an enum of either is returned in registers.
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Select,
}

/// Whether the system itself moves a focus ring through a dialog's controls, as on a Treo.
pub fn has_focus_ring() -> bool {
    system::feature(sys::sysFtrCreator, sys::sysFtrNumFiveWayNavVersion)
        | system::feature(sys::hsFtrCreator, sys::hsFtrIDNavigationSupported)
        != 0
}

// A meaning is a `Key` or one of these two in its low bits, and then perhaps a flag.
/// Half of a press, or the hardware keeping the device awake.
const NOISE: u8 = 5;
const OTHER: u8 = 6;
const WHEEL: u8 = 8;
const FIVE_WAY: u8 = 16;

const UP: u8 = Key::Up as u8;
const DOWN: u8 = Key::Down as u8;
const LEFT: u8 = Key::Left as u8;
const RIGHT: u8 = Key::Right as u8;
const SELECT: u8 = Key::Select as u8;

const MEANINGS: [(u16, u8); 32] = [
    (sys::vchrPageUp, UP),
    (sys::vchrPageDown, DOWN),
    (sys::vchrHard2, LEFT),
    (sys::vchrHard3, RIGHT),
    (sys::vchrHard4, SELECT),
    (sys::vchrRockerUp, UP | FIVE_WAY),
    (sys::vchrRockerDown, DOWN | FIVE_WAY),
    (sys::vchrRockerLeft, LEFT | FIVE_WAY),
    (sys::vchrRockerRight, RIGHT | FIVE_WAY),
    // A Treo's centre sends the first as it goes down, and the second as it comes up.
    (sys::vchrHardRockerCenter, NOISE),
    (sys::vchrRockerCenter, SELECT | FIVE_WAY),
    (sys::vchrResetAutoOff, NOISE),
    (b'u' as u16, UP),
    (b'd' as u16, DOWN),
    (sys::chrBackspace, LEFT),
    (sys::chrSpace, RIGHT),
    (sys::chrLineFeed, SELECT),
    (sys::chrCarriageReturn, SELECT),
    (sys::chrUpArrow, UP),
    (sys::chrDownArrow, DOWN),
    (sys::chrLeftArrow, LEFT),
    (sys::chrRightArrow, RIGHT),
    (sys::vchrThumbWheelUp, UP | WHEEL),
    (sys::vchrThumbWheelDown, DOWN | WHEEL),
    (sys::vchrThumbWheelPush, SELECT | WHEEL),
    (sys::vchrJogUp, UP | WHEEL),
    (sys::vchrJogDown, DOWN | WHEEL),
    (sys::vchrJogPush, SELECT | WHEEL),
    (sys::vchrJogPushRepeat, NOISE),
    (sys::vchrJogRelease, NOISE),
    (sys::vchrPrevField, UP | WHEEL),
    (sys::vchrNextField, DOWN | WHEEL),
];

/// [`MEANINGS`] as two columns, which need no padding.
static COLUMNS: ([u16; MEANINGS.len()], [u8; MEANINGS.len()]) = {
    let (mut columns, mut at) = (([0; _], [0; _]), 0);
    while at < MEANINGS.len() {
        (columns.0[at], columns.1[at]) = MEANINGS[at];
        at += 1;
    }
    columns
};

/// What a key event asks for.
#[derive(Clone, Copy)]
pub(crate) struct Meaning(u8);

impl Meaning {
    /// That of an event that is no key.
    pub const NONE: Meaning = Meaning(OTHER);

    pub fn of(character: u16, code: u16, modifiers: u16) -> Meaning {
        let repeats = modifiers & sys::autoRepeatKeyMask != 0;
        // A Tungsten sends up and down as the scroll buttons, with that key's two bits in the
        // code. A Treo's scroll buttons have other things there.
        let scroll_bits = match character {
            sys::vchrPageUp => sys::navBitUp | sys::navChangeUp,
            _ => sys::navBitDown | sys::navChangeDown,
        };
        let scrolls = matches!(character, sys::vchrPageUp | sys::vchrPageDown);
        let scrolls = scrolls && code & scroll_bits == scroll_bits;
        if scrolls || character == sys::vchrNavChange {
            return Meaning(tungsten(code, repeats) | (u8::from(scrolls) * FIVE_WAY));
        }
        let mut meaning = OTHER;
        for (&known, &its_meaning) in COLUMNS.0.iter().zip(&COLUMNS.1) {
            if known == character {
                meaning = its_meaning;
            }
        }
        // A held key may run the cursor along, but must not tap again and again.
        Meaning(if repeats && meaning & 7 == SELECT {
            NOISE
        } else {
            meaning
        })
    }

    pub fn key(self) -> Option<Key> {
        Some(match self.0 & 7 {
            UP => Key::Up,
            DOWN => Key::Down,
            LEFT => Key::Left,
            RIGHT => Key::Right,
            SELECT => Key::Select,
            _ => return None,
        })
    }

    pub fn is_noise(self) -> bool {
        self.0 & 7 == NOISE
    }

    pub fn is_five_way(self) -> bool {
        self.0 & FIVE_WAY != 0
    }

    pub fn is_wheel(self) -> bool {
        self.0 & WHEEL != 0
    }
}

/// A direction counts when it alone is held, and has just been pressed or repeats. The centre
/// counts as it comes up, since holding it opens the launcher.
fn tungsten(code: u16, repeats: bool) -> u8 {
    let [changed, held] = (code & (sys::navChangeBitsAll | sys::navBitsAll)).to_be_bytes();
    let expected = if repeats { 0 } else { held };
    if held == 0 && changed == sys::navBitSelect as u8 {
        SELECT
    } else if changed == expected {
        const ONE_BIT: [u8; 9] = [NOISE, UP, DOWN, NOISE, LEFT, NOISE, NOISE, NOISE, RIGHT];
        ONE_BIT.get(usize::from(held)).copied().unwrap_or(NOISE)
    } else {
        NOISE
    }
}
