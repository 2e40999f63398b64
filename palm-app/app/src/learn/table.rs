//! The picture of what each bottom row says to tap on top.

use super::TOP;
use crate::line::Line;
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
    for entry in &TABLE {
        y += LINE;
        draw_lights(entry.bottom, y, glow);
        draw_numbers(entry.top, y);
    }
}

/// A lit light is a square, and an unlit one a dot.
#[inline(never)]
fn draw_lights(mut lights: u8, y: i16, glow: bool) {
    let mut x = LEFT + 2;
    for _ in 0..SIDE {
        let inset = if lights & 1 == 1 { 0 } else { 2 };
        let side = PITCH - 1 - 2 * inset;
        if glow {
            draw::erase(x + inset, y + 3 + inset, side, side);
        } else {
            draw::fill(x + inset, y + 3 + inset, side, side);
        }
        (lights, x) = (lights >> 1, x + PITCH);
    }
}

#[inline(never)]
fn draw_numbers(mut taps: u8, y: i16) {
    let (mut line, mut number) = (Line::default(), 0);
    while taps != 0 {
        number += 1;
        if taps & 1 == 1 {
            line.number(number);
            if taps > 1 {
                line.text(b",");
            }
        }
        taps >>= 1;
    }
    draw::field(
        line.bytes(),
        Font::Bold,
        Align::Centre,
        NUMBERS,
        y,
        160 - NUMBERS,
    );
}

/// Takes it away.
pub fn erase() {
    draw::erase(LEFT, TOP, 160 - LEFT, HEIGHT);
}
