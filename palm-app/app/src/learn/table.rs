//! The picture of what each bottom row says to tap on top.

use super::TOP;
use palmos::draw::{self, Align, Font, LINE};
use puzzles::learn::{SIDE, TABLE};

pub const LEFT: i16 = 104;
/// From one small light to the next.
const PITCH: i16 = 7;
const NUMBERS: i16 = LEFT + SIDE as i16 * PITCH + 4;
const HEIGHT: i16 = (TABLE.len() as i16 + 1) * LINE + 1;

/// Draws it on white, beneath the names of its columns. Where lit lights `glow`, so do its own.
pub fn draw(columns: &[u8], glow: bool) {
    draw::field(columns, Font::Standard, Align::Right, LEFT, TOP, 160 - LEFT);
    if glow {
        draw::fill(LEFT, TOP + LINE, NUMBERS - LEFT - 1, HEIGHT - LINE);
    }
    let mut y = TOP;
    for &(mut entry) in &TABLE {
        y += LINE;
        let (mut x, mut numbers, mut length) = (LEFT + 2, [b','; 4], 0);
        for digit in b'1'..b'1' + SIDE {
            // A lit light is a square, and an unlit one a dot.
            let inset = if entry.bottom & 1 == 1 { 0 } else { 2 };
            let side = PITCH - 1 - 2 * inset;
            let paint = if glow { draw::erase } else { draw::fill };
            paint(x + inset, y + 3 + inset, side, side);
            if entry.top & 1 == 1 {
                numbers[length & 2] = digit;
                length += 2;
            }
            entry.bottom >>= 1;
            entry.top >>= 1;
            x += PITCH;
        }
        let numbers = &numbers[..length.wrapping_sub(1) & 3];
        draw::field(
            numbers,
            Font::Bold,
            Align::Centre,
            NUMBERS,
            y,
            160 - NUMBERS,
        );
    }
}

/// Takes it away.
pub fn erase() {
    draw::erase(LEFT, TOP, 160 - LEFT, HEIGHT);
}
