//! Short lines of text with numbers in them, without the bulk of `core::fmt`.

/// A line being put together. What does not fit is dropped.
#[derive(Default)]
pub struct Line(heapless::Vec<u8, 32, u8>);

impl Line {
    /// Adds text.
    pub fn text(&mut self, text: &[u8]) -> &mut Line {
        for &byte in text {
            _ = self.0.push(byte);
        }
        self
    }

    /// Adds a number in decimal.
    pub fn number(&mut self, number: u16) -> &mut Line {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text(&[b'0' + (number % 10) as u8])
    }

    /// The line so far.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
