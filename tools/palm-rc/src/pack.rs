//! Packs long strings, by giving each of the commonest pairs of bytes a byte of its own.
//!
//! `palmos::resource` unpacks them, and says what the bytes mean.

use palm_db::Resource;
use std::collections::BTreeMap;

const MARK: u8 = 1;
const GROWTH_UNIT: usize = 16;

/// Packs those of the resources' ASCII strings that have at least `shortest` characters, and gives
/// the table of pairs.
pub fn strings(resources: Vec<&mut Resource>, shortest: usize) -> Vec<u8> {
    let split = |resource: &&mut Resource| {
        let strings = resource.data.split_inclusive(|&byte| byte == 0);
        strings.map(<[u8]>::to_vec).collect()
    };
    let mut lists: Vec<Vec<Vec<u8>>> = resources.iter().map(split).collect();
    let lengths = shortest + 1..usize::from(u8::MAX) * GROWTH_UNIT;
    let mut long: Vec<(usize, &mut Vec<u8>)> = (lists.iter_mut().flatten())
        .map(|string| (string.len(), string))
        .filter(|(length, _)| lengths.contains(length))
        .collect();
    let mut table = vec![];
    for code in 0x80..=u8::MAX {
        let pair = commonest(long.iter().map(|(_, string)| &string[..string.len() - 1]));
        table.extend(pair);
        for (_, string) in &mut long {
            for byte in std::mem::take(*string) {
                match string.last_mut() {
                    Some(last) if [*last, byte] == pair => *last = code,
                    _ => string.push(byte),
                }
            }
        }
    }
    for (length, string) in long {
        let growth = (length - string.len()) / GROWTH_UNIT + 1;
        string.splice(..0, [MARK, growth as u8]);
    }
    for (resource, list) in resources.into_iter().zip(lists) {
        resource.data = list.concat();
        // What ends in two zeros has an empty string last, or padding: it reads the same with one.
        if resource.data.len() % 2 == 1 && resource.data.ends_with(&[0, 0]) {
            resource.data.pop();
        }
        resource
            .data
            .resize(resource.data.len().next_multiple_of(2), 0);
    }
    table
}

fn commonest<'s>(strings: impl Iterator<Item = &'s [u8]>) -> [u8; 2] {
    let mut counts = BTreeMap::new();
    for &pair in strings.flat_map(<[u8]>::array_windows) {
        *counts.entry(pair).or_insert(0) += 1;
    }
    let best = counts.into_iter().max_by_key(|&(_, count)| count);
    best.map_or(*b"??", |(pair, _)| pair)
}
