//! Text as the handheld will show it.

use crate::source::{Characters, Font};
use anyhow::{Result, bail};
use palm_db::ui::advances;

/// In pixels. A character that no Palm has is left for [`Characters::checked`] to refuse.
pub fn width(text: &str, font: Font) -> i16 {
    let advances = match font {
        Font::Standard => &advances::STANDARD,
        Font::Bold => &advances::BOLD,
    };
    text.chars()
        .filter_map(|c| advances.get(c as usize))
        .fold(0, |sum, &advance| sum.saturating_add(advance.into()))
}

impl Characters {
    /// Refuses any character that is not among these.
    pub fn checked(self, text: &str) -> Result<String> {
        for c in text.chars() {
            match c {
                '\n' | ' '..='~' => {}
                '¡'..='ÿ' if self == Self::Latin => {}
                '¡'..='ÿ' => bail!(
                    "{c:?} is not in every Palm's character set: for Western ones alone, \
                     give [application] `characters = \"latin\"`"
                ),
                // Those outside Latin-1 moved between versions.
                _ => bail!("{c:?} is not in every Palm's character set"),
            }
        }
        Ok(text.into())
    }

    /// Checked text, zero-terminated.
    pub fn to_bytes(self, text: &str) -> Result<Vec<u8>> {
        Ok(self
            .checked(text)?
            .chars()
            .map(|c| c as u8)
            .chain([0])
            .collect())
    }
}
