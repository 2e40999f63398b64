//! Starmaze's sixteen inks, on each kind of screen.

use crate::ids;
use palmos::brush::Colours;
use palmos::screen::Format;

// Each of these is the day's, and the night's follows it.
/// A white cell, and a dragon; by night only the dragon.
pub const WHITE: u8 = 0;
/// The sky's three bands, from its edges in, are two apart.
pub const SKY: u8 = 2;
/// A cell's outline.
pub const RIM: u8 = 8;
/// The sun or the moon.
pub const ORB: u8 = 10;

pub const BLACK: u8 = 12;
/// A white cell in a figure too small for outlines.
pub const SHADE: u8 = 13;
pub const EXIT: u8 = 14;
pub const TRAIL: u8 = 15;
/// The map's ground, and a pattern on it that has not been visited.
pub const PAPER: u8 = ORB + 1;
pub const UNVISITED: u8 = RIM;

/// In black and white, a byte of pixels for the even rows and one for the odd; then one in grey.
#[rustfmt::skip]
static PLAIN: [[u8; 3]; 16] = [
    [0x00, 0x00, 0x00], [0xDD, 0x77, 0x55],
    [0x00, 0x00, 0x33], [0xAA, 0x55, 0xAA],
    [0x00, 0x00, 0x22], [0x88, 0x22, 0x99],
    [0x00, 0x00, 0x11], [0x88, 0x22, 0x88],
    [0xFF, 0xFF, 0xAA], [0xFF, 0xFF, 0x22],
    [0x00, 0x00, 0x00], [0x00, 0x00, 0x00],
    [0xFF, 0xFF, 0xFF], [0x88, 0x22, 0x44], [0xFF, 0xFF, 0xFF], [0xFF, 0xFF, 0x77],
];

static COLOURS: [u8; 16] = ids::STARMAZE_COLOURS;

/// The same for high density. The system's palette counts down from white in steps of 0x33.
pub static TABLE: Colours = {
    let (mut table, mut ink) = ([0; _], 0);
    table[1] = 16;
    while ink < 16 {
        let value = ids::STARMAZE_COLOURS[ink];
        assert!(value < 215);
        table[4 * ink + 3] = 255 - 0x33 * (value % 108 / 18);
        table[4 * ink + 4] = 255 - 0x33 * (value % 6);
        table[4 * ink + 5] = 255 - 0x33 * (value % 18 / 6 + value / 108 * 3);
        ink += 1;
    }
    table
};

/// A byte of an ink's pixels for the even rows, and one for the odd. At high density they are
/// places in [`TABLE`].
#[inline(never)]
pub fn pixels(format: Format, ink: u8) -> (u8, u8) {
    let at = usize::from(ink & 15);
    let [even, odd, grey] = &PLAIN[at];
    let byte = match format.depth {
        _ if format.scale > 1 => ink << 4 | ink,
        1 => return (*even, *odd),
        2 => (grey >> 6) * 0x55,
        4 => *grey,
        _ => COLOURS[at],
    };
    (byte, byte)
}
