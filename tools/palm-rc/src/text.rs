//! Text as the handheld will show it.

use crate::source::Font;
use anyhow::{Result, bail};
use palm_db::ui::advances;

/// In pixels. A character that no Palm has is left for [`checked`] to refuse.
pub fn width(text: &str, font: Font) -> i16 {
    let advances = match font {
        Font::Standard => &advances::STANDARD,
        Font::Bold => &advances::BOLD,
    };
    text.chars()
        .filter_map(|c| advances.get(c as usize))
        .fold(0, |sum, &advance| sum.saturating_add(advance.into()))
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
