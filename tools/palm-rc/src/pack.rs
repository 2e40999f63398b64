//! Packs strings, by giving each of the commonest pairs of bytes a byte of its own.
//!
//! `palmos::resource` unpacks them, and says what the bytes mean.

use palm_db::Resource;
use std::collections::BTreeMap;

/// The longest that a packed string of this length may become.
fn room(packed: usize) -> usize {
    2 * packed + packed / 4 + 16
}

/// Packs those of the resources' ASCII strings that are `wanted`, and gives the table of pairs.
pub fn strings(resources: Vec<&mut Resource>, wanted: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let split = |resource: &&mut Resource| {
        let strings = resource.data.split(|&byte| byte == 0);
        strings.map(<[u8]>::to_vec).collect()
    };
    let mut lists: Vec<Vec<Vec<u8>>> = resources.iter().map(split).collect();
    let mut chosen: Vec<(usize, &mut Vec<u8>)> = (lists.iter_mut().flatten())
        .filter(|string| wanted(string))
        .map(|string| (string.len(), string))
        .collect();
    let mut table = vec![];
    for code in (0x80..=u8::MAX).chain(0..b' ') {
        if matches!(code, 0 | b'\n') {
            table.extend([0; 2]);
            continue;
        }
        let pair = commonest(chosen.iter().map(|(_, string)| &string[..]));
        table.extend(pair);
        for (length, string) in &mut chosen {
            let mut left = string.len();
            for byte in std::mem::take(*string) {
                match string.last_mut() {
                    Some(last) if [*last, byte] == pair && room(left - 1) >= *length => {
                        (*last, left) = (code, left - 1);
                    }
                    _ => string.push(byte),
                }
            }
        }
    }
    for (resource, list) in resources.into_iter().zip(lists) {
        resource.data = list.join(&0);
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
