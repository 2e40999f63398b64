//! Calls Palm OS on the running application's behalf.

use anyhow::{Context, Result};

use crate::process::{HANG_TICKS, Process};

/// An argument of a system call.
pub enum Argument<'a> {
    Word(u16),
    Long(u32),
    /// The address of a copy of these bytes.
    Pointer(&'a [u8]),
}

/// What a system call left behind.
pub struct Returned {
    pub d0: u32,
    pub a0: u32,
    /// The words that the pointers pointed to.
    pub data: Vec<u16>,
}

impl Process {
    /// The application must be polled; see [`Process::poll`].
    pub fn system_call(&mut self, trap: u16, arguments: &[Argument]) -> Result<Returned> {
        let (words, pointers, data_at) = lay_out(arguments);
        let reply = self
            .call(trap, &words, pointers, HANG_TICKS)?
            .context("the application does not ask for events")?;
        let (registers, words) = (reply[..8].as_chunks().0, reply[8..].as_chunks().0);
        Ok(Returned {
            d0: u32::from_ne_bytes(registers[0]),
            a0: u32::from_ne_bytes(registers[1]),
            data: words[data_at..]
                .iter()
                .copied()
                .map(u16::from_ne_bytes)
                .collect(),
        })
    }
}

/// The stack's words, a bit for each that begins a pointer, and where the arguments end.
fn lay_out(arguments: &[Argument]) -> (Vec<u16>, u32, usize) {
    let size = |argument: &Argument| {
        if matches!(argument, Argument::Word(_)) {
            1
        } else {
            2
        }
    };
    let data_at = arguments.iter().map(size).sum();
    let (mut words, mut data, mut pointers) = (Vec::new(), Vec::new(), 0);
    for argument in arguments {
        match *argument {
            Argument::Word(value) => words.push(value),
            Argument::Long(value) => words.extend([(value >> 16) as u16, value as u16]),
            Argument::Pointer(bytes) => {
                pointers |= 1 << words.len();
                words.extend([0, 2 * (data_at + data.len()) as u16]);
                let pairs = bytes.chunks(2);
                data.extend(
                    pairs.map(|pair| u16::from_be_bytes([pair[0], *pair.get(1).unwrap_or(&0)])),
                );
            }
        }
    }
    words.extend(data);
    (words, pointers, data_at)
}

#[cfg(test)]
mod tests {
    use super::Argument::*;
    use super::*;

    #[test]
    fn data_follows_the_arguments_on_even_addresses() {
        let (words, pointers, data_at) =
            lay_out(&[Pointer(b"abc"), Word(7), Long(0x1_0002), Pointer(b"d")]);
        assert_eq!(words, [0, 14, 7, 1, 2, 0, 18, 0x6162, 0x6300, 0x6400]);
        assert_eq!((pointers, data_at), (0b10_0001, 7));
    }
}
