//! Reads text a line at a time, in constant memory, however it was saved.
//!
//! Lines may end in LF, CRLF or CR. The encoding may be UTF-8 or UTF-16, with or without a
//! byte-order mark; a line that is not UTF-8 is taken for Latin-1.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// The most bytes in a line, or code units if it is UTF-16, unless [`Lines::longest`] says more.
pub const LONGEST_LINE: usize = 4096;

/// The byte-order mark, which joined files also have in the middle; the zero-width space that
/// comes with text copied from the web; and the Control-Z with which DOS ended a file.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

/// One line, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its place in the input, from 1.
    pub number: usize,
    /// What it says.
    pub text: String,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// The lines of some input. An error names its line, and ends the iteration.
pub struct Lines<R> {
    reader: BufReader<R>,
    /// Found at the first read, so that making a `Lines` never waits on a terminal.
    encoding: Option<Encoding>,
    /// Bytes read to find the encoding, last first.
    peeked: Vec<u8>,
    units: Vec<u16>,
    longest: usize,
    number: usize,
    after_return: bool,
    finished: bool,
}

impl Lines<Box<dyn Read>> {
    /// The lines of a file, or of standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(Box::new(io::stdin())));
        }
        Ok(Self::new(Box::new(open(path)?)))
    }
}

/// Opens a file to read. An error names it.
pub fn open(path: &Path) -> Result<File> {
    ensure!(
        !path.is_dir(),
        "cannot read {}: it is a directory",
        path.display()
    );
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

impl<R: Read> Lines<R> {
    /// The lines of `reader`, which need not be buffered.
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::new(reader),
            encoding: None,
            peeked: Vec::new(),
            units: Vec::new(),
            longest: LONGEST_LINE,
            number: 0,
            after_return: false,
            finished: false,
        }
    }

    /// Allows lines of this length in place of [`LONGEST_LINE`].
    pub fn longest(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    /// Whether the next line may have to be waited for: the time to flush any output.
    pub fn may_wait(&self) -> bool {
        let is_ending = |byte: &u8| matches!(byte, b'\r' | b'\n');
        // The first bytes may be no more than the rest of the last line's CRLF.
        !self.reader.buffer().iter().skip(2).any(is_ending)
    }

    fn byte(&mut self) -> Result<Option<u8>> {
        if let Some(byte) = self.peeked.pop() {
            return Ok(Some(byte));
        }
        let byte = self.reader.fill_buf()?.first().copied();
        self.reader.consume(byte.is_some().into());
        Ok(byte)
    }

    fn detect_encoding(&mut self) -> Result<Encoding> {
        let Some(first) = self.byte()? else {
            self.finished = true;
            return Ok(Encoding::Bytes);
        };
        let second = self.byte()?;
        self.peeked.extend(second.into_iter().chain([first]));
        // Without a mark, UTF-16 shows by the zero half of an ASCII character.
        Ok(match (first, second) {
            (0xff, Some(0xfe)) | (1.., Some(0)) => Encoding::Utf16(u16::from_le_bytes),
            (0xfe, Some(0xff)) | (0, Some(1..)) => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        })
    }

    fn unit(&mut self, encoding: Encoding) -> Result<Option<u16>> {
        let Some(first) = self.byte()? else {
            return Ok(None);
        };
        Ok(Some(match encoding {
            Encoding::Bytes => first.into(),
            Encoding::Utf16(join) => {
                join([first, self.byte()?.context("the UTF-16 text is cut short")?])
            }
        }))
    }

    /// Takes a line that is ASCII and whole in the buffer, as most are, without decoding it.
    fn plain_line(&mut self) -> Option<String> {
        let buffer = self.reader.buffer();
        let start = usize::from(self.after_return && buffer.first() == Some(&b'\n'));
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\t');
        let length = buffer[start..].iter().position(|byte| !is_plain(byte))?;
        let ending = buffer[start + length];
        if !matches!(ending, b'\r' | b'\n') || length > self.longest {
            return None;
        }
        let text = str::from_utf8(&buffer[start..][..length]).ok()?.to_owned();
        self.after_return = ending == b'\r';
        self.reader.consume(start + length + 1);
        Some(text)
    }

    fn line(&mut self) -> Result<Option<String>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.detect_encoding()?,
        };
        self.encoding = Some(encoding);
        if matches!(encoding, Encoding::Bytes)
            && self.peeked.is_empty()
            && let Some(text) = self.plain_line()
        {
            return Ok(Some(text));
        }
        self.units.clear();
        while !self.finished {
            let unit = self.unit(encoding)?;
            let after_return = std::mem::replace(&mut self.after_return, unit == Some(0x0d));
            match unit {
                None => self.finished = true,
                Some(0x0a) if after_return => {}
                Some(0x0a | 0x0d) => return Ok(Some(self.text(encoding))),
                Some(0) => bail!("this is not a text file (it holds a NUL byte)"),
                Some(_) if self.units.len() == self.longest => {
                    bail!("the line is too long (over {} bytes)", self.longest)
                }
                Some(unit) => self.units.push(unit),
            }
        }
        Ok((!self.units.is_empty()).then(|| self.text(encoding)))
    }

    fn text(&self, encoding: Encoding) -> String {
        let utf8 = match encoding {
            Encoding::Bytes => {
                String::from_utf8(self.units.iter().map(|&unit| unit as u8).collect()).ok()
            }
            Encoding::Utf16(_) => None,
        };
        // Latin-1 is the first 256 characters of Unicode, so its bytes read as UTF-16 too.
        let mut text = utf8.unwrap_or_else(|| String::from_utf16_lossy(&self.units));
        text.retain(|character| !INVISIBLE.contains(&character));
        text
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        if self.finished {
            return None;
        }
        self.number += 1;
        let number = self.number;
        let text = self.line().with_context(|| format!("line {number}"));
        self.finished |= text.is_err();
        Some(text.transpose()?.map(|text| Line { number, text }))
    }
}
