//! The dynamic heap: stacks, globals and the app's chunks.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::memory::{HEAP, HEAP_BYTES, Memory, Owner};

/// Bytes of nobody's between chunks, to catch an overrun.
const GAP: u32 = 64;

#[derive(Default)]
pub struct Heap {
    /// Each chunk's size, by its address.
    chunks: BTreeMap<u32, u32>,
    /// Allocation goes round the whole heap, so a freed chunk is reused as late as possible.
    next: u32,
}

impl Heap {
    pub fn allocate(&mut self, memory: &mut Memory, size: u32) -> Result<u32> {
        let mut address = self.next.max(HEAP + GAP);
        for _ in 0..2 * (self.chunks.len() + 1) {
            let end = address.saturating_add(size).saturating_add(GAP);
            match self.chunks.range(..end).next_back() {
                _ if end > HEAP + HEAP_BYTES => address = HEAP + GAP,
                Some((at, size)) if at + size + GAP > address => {
                    address = (at + size + GAP).next_multiple_of(2)
                }
                _ => {
                    memory.assign(address - GAP, size + 2 * GAP, Owner::Nobody);
                    memory.assign(address, size, Owner::App);
                    // Palm OS does not clear a new chunk.
                    memory.raw(address, size).fill(0xA5);
                    self.chunks.insert(address, size);
                    self.next = end.next_multiple_of(2);
                    return Ok(address);
                }
            }
        }
        bail!("no room in the dynamic heap for {size} bytes")
    }

    pub fn free(&mut self, memory: &mut Memory, address: u32) {
        if let Some(size) = self.chunks.remove(&address) {
            memory.assign(address, size, Owner::Freed);
        }
    }

    pub fn size(&self, address: u32) -> u32 {
        self.chunks.get(&address).copied().unwrap_or(0)
    }
}
