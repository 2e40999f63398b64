//! Short lines of text with numbers in them, without the bulk of `core::fmt`.

use palmos::resource::Resource;

/// A line being put together. What does not fit is dropped.
#[derive(Default)]
pub struct Line(heapless::Vec<u8, 32, u8>);

impl Line {
    /// Adds text.
    pub fn text(&mut self, text: &[u8]) -> &mut Line {
        for &byte in text {
            self.push(byte);
        }
        self
    }

    /// Adds a number in decimal.
    pub fn number(&mut self, number: u16) -> &mut Line {
        let tens = number / 10;
        if tens != 0 {
            self.number(tens);
        }
        self.push(b'0' + (number - 10 * tens) as u8);
        self
    }

    /// Adds a string of a list, with `number` in the place of any `#`.
    #[inline(never)]
    pub fn listed(&mut self, list: u16, index: u8, number: u16) -> &mut Line {
        for &byte in Resource::strings(list).string(index).to_bytes() {
            match byte {
                b'#' => _ = self.number(number),
                _ => self.push(byte),
            }
        }
        self
    }

    /// The line so far.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Adds a character.
    #[inline(never)]
    pub fn push(&mut self, byte: u8) {
        _ = self.0.push(byte);
    }
}
