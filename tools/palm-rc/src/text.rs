//! Text as the handheld will show it.

use crate::source::Font;
use anyhow::{Result, bail};

/// The pixels that each character from space to `~` advances, in the system's two small fonts.
const STANDARD_WIDTHS: [u8; 95] = [
    2, 2, 4, 8, 6, 8, 7, 2, 4, 4, 6, 6, 3, 4, 2, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 2, 3, 6, 6, 6, 5,
    8, 5, 5, 5, 6, 4, 4, 6, 6, 2, 4, 6, 5, 8, 6, 7, 5, 7, 5, 5, 6, 6, 6, 8, 6, 6, 6, 3, 5, 3, 6, 4,
    3, 5, 5, 4, 5, 5, 4, 5, 5, 2, 3, 5, 2, 8, 5, 5, 5, 5, 4, 4, 4, 5, 5, 6, 6, 6, 4, 4, 2, 4, 7,
];
const BOLD_WIDTHS: [u8; 95] = [
    2, 3, 6, 10, 6, 13, 9, 3, 5, 5, 6, 6, 3, 5, 3, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 3, 3, 6, 6, 6,
    6, 10, 7, 7, 6, 7, 5, 5, 8, 8, 3, 5, 7, 6, 10, 7, 8, 7, 8, 8, 6, 7, 7, 8, 11, 7, 7, 7, 4, 6, 4,
    6, 5, 4, 6, 6, 5, 6, 6, 5, 6, 6, 3, 4, 6, 3, 9, 6, 6, 6, 6, 5, 5, 6, 6, 6, 9, 6, 6, 5, 5, 3, 5,
    7,
];
/// Enough for an accented letter.
const OTHER_WIDTH: u8 = 8;

pub fn width(text: &str, font: Font) -> i16 {
    let widths = if font == Font::Bold {
        &BOLD_WIDTHS
    } else {
        &STANDARD_WIDTHS
    };
    let advance = |c: char| {
        *widths
            .get((c as usize).wrapping_sub(32))
            .unwrap_or(&OTHER_WIDTH)
    };
    text.chars()
        .map(|c| i16::from(advance(c)))
        .fold(0, i16::saturating_add)
}

/// Refuses any character that some Palm cannot show. Those outside Latin-1 moved between versions.
pub fn checked(text: &str) -> Result<String> {
    match text
        .chars()
        .find(|c| !matches!(c, '\n' | ' '..='~' | '¡'..='ÿ'))
    {
        Some(c) => bail!("{c:?} is not in every Palm's character set"),
        None => Ok(text.into()),
    }
}

/// Checked text, zero-terminated.
pub fn to_bytes(text: &str) -> Result<Vec<u8>> {
    Ok(checked(text)?.chars().map(|c| c as u8).chain([0]).collect())
}
