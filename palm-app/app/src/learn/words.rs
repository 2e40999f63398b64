//! Wrapped text, in which a paragraph that begins with `*` is a heading.

use core::ffi::CStr;
use palmos::draw::{self, Font, LINE};

const MARGIN: i16 = 2;

/// Fills lines `first..end` of a text in, from `y` down and as far across as `right`. Each pixel is
/// painted once, so one text replaces another without flicker.
pub fn draw(text: &CStr, first: u8, end: u8, mut y: i16, right: i16) {
    let mut text = text.to_bytes_with_nul();
    for _ in 0..first {
        take_line(&mut text, right);
    }
    for _ in 0..end - first {
        let line = take_line(&mut text, right);
        draw::text(line, MARGIN, y);
        let x = MARGIN + draw::width(line);
        draw::erase(x, y, right - x, LINE);
        y += LINE;
    }
}

/// Takes the first line off a text that ends in a zero, and chooses its font.
#[inline(never)]
fn take_line<'a>(text: &mut &'a [u8], right: i16) -> &'a [u8] {
    let mut font = Font::Standard;
    if let [b'*', rest @ ..] = text {
        (font, *text) = (Font::Bold, rest);
    }
    draw::set_font(font);
    let mut line: &[u8] = &[];
    if text.len() > 1 {
        (line, *text) = draw::wrap(text, (right - MARGIN) as u16);
    }
    match line {
        [words @ .., b'\n' | b' '] => words,
        _ => line,
    }
}
