//! Big-endian fields, and text in the handheld's character set.

use anyhow::{Context, Result};

/// Reads fields by offset, with an error rather than a panic past the end.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn slice(self, at: usize, length: usize) -> Result<&'a [u8]> {
        self.0.get(at..at + length).with_context(|| {
            format!(
                "it is cut short: {} bytes, of at least {}",
                self.0.len(),
                at + length
            )
        })
    }

    pub fn array<const N: usize>(self, at: usize) -> Result<[u8; N]> {
        Ok(self.slice(at, N)?.try_into()?)
    }

    pub fn byte(self, at: usize) -> Result<u8> {
        self.array(at).map(u8::from_be_bytes)
    }

    pub fn word(self, at: usize) -> Result<u16> {
        self.array(at).map(u16::from_be_bytes)
    }

    pub fn long(self, at: usize) -> Result<u32> {
        self.array(at).map(u32::from_be_bytes)
    }

    pub fn offset(self, at: usize) -> Result<usize> {
        Ok(self.long(at)? as usize)
    }

    /// Zero-terminated text, a character for each byte.
    pub fn text(self, at: usize) -> Result<String> {
        let rest = self.0.get(at..).unwrap_or_default();
        let end = rest
            .iter()
            .position(|&byte| byte == 0)
            .context("its text is cut short")?;
        Ok(rest[..end].iter().copied().map(char::from).collect())
    }
}

/// Appends fields.
pub trait Put {
    fn words(&mut self, words: &[u16]);
    fn long(&mut self, long: u32);
    fn zeros(&mut self, count: usize);
    /// The inverse of [`Fields::text`].
    fn text(&mut self, text: &str);
    fn align(&mut self, multiple: usize);
}

impl Put for Vec<u8> {
    fn words(&mut self, words: &[u16]) {
        self.extend(words.iter().flat_map(|word| word.to_be_bytes()));
    }

    fn long(&mut self, long: u32) {
        self.extend(long.to_be_bytes());
    }

    fn zeros(&mut self, count: usize) {
        self.resize(self.len() + count, 0);
    }

    fn text(&mut self, text: &str) {
        self.extend(text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')));
        self.push(0);
    }

    fn align(&mut self, multiple: usize) {
        self.resize(self.len().next_multiple_of(multiple), 0);
    }
}
