//! Records, put together and taken apart as `docs/saved-record.md` gives them.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::ops::Range;

use crc::{CRC_16_IBM_3740, Crc};
use puzzles::save::BYTES;

pub const PLAY_TAG: u8 = 2;

/// A section built from the documented format, with a checksum that is not the game's own code.
pub fn section(tag: u8, contents: &[u8]) -> Vec<u8> {
    let mut bytes = [&[tag, contents.len() as u8], contents].concat();
    bytes.extend(
        Crc::<u16>::new(&CRC_16_IBM_3740)
            .checksum(&bytes)
            .to_be_bytes(),
    );
    bytes
}

pub fn record_of(sections: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = [vec![1, 0xFE], sections.concat()].concat();
    bytes.resize(BYTES, 0);
    bytes
}

/// Each section's tag and place.
pub fn sections(record: &[u8]) -> Vec<(u8, Range<usize>)> {
    let mut found = Vec::new();
    let mut at = 2;
    while at < BYTES && record[at] != 0 {
        let end = at + usize::from(record[at + 1]) + 4;
        found.push((record[at], at..end));
        at = end;
    }
    found
}

pub fn place(record: &[u8], tag: u8) -> Range<usize> {
    sections(record)
        .into_iter()
        .find(|section| section.0 == tag)
        .unwrap()
        .1
}
