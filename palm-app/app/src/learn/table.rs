//! The picture of what each bottom row says to tap on top.

use palmos::draw::{self, Align, Font, LINE};
use puzzles::learn::{SIDE, TABLE};

pub const LEFT: i16 = 104;
const TOP: i16 = 18;
/// From one small light to the next.
const PITCH: i16 = 7;
const NUMBERS: i16 = LEFT + SIDE as i16 * PITCH + 4;
const HEIGHT: i16 = (TABLE.len() as i16 + 1) * LINE + 1;

/// Draws it on white, beneath the names of its columns. Where lit lights `glow`, so do its own.
pub fn draw(columns: &[u8], glow: bool) {
    draw::field(columns, Font::Standard, Align::Right, LEFT, TOP, 160 - LEFT);
    let mut y = TOP;
    for &(mut entry) in &TABLE {
        y += LINE;
        let (mut x, mut numbers, mut length) = (LEFT + 2, [b','; 4], 0);
        for digit in b'1'..b'1' + SIDE {
            draw::fill(x, y + 3, PITCH - 1, PITCH - 1);
            if entry.bottom & 1 == 0 {
                draw::erase(x + 1, y + 4, PITCH - 3, PITCH - 3);
            }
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
    if glow {
        draw::invert(LEFT, TOP + LINE, NUMBERS - LEFT - 1, HEIGHT - LINE);
    }
}

pub fn erase() {
    draw::erase(LEFT, TOP, 160 - LEFT, HEIGHT);
}
