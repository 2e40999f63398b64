//! Takes up the dynamic heap, as a crowd of extensions does on a real Palm.

use anyhow::{Result, ensure};

use crate::process::Process;
use crate::system_call::Argument::{Long, Pointer, Word};

const MEM_HEAP_FREE_BYTES: u16 = 0xA00B;
const MEM_CHUNK_NEW: u16 = 0xA011;

const DYNAMIC_HEAP: u16 = 0;
/// A chunk that stays where it is, and outlasts the application since it has no owner.
const FIXED: u16 = 0x200;
const LARGEST_CHUNK: u32 = 60_000;
/// More than a chunk's header and padding.
const OVERHEAD: u32 = 32;

/// Allocates until about `wanted` bytes are free. The application must be polled.
pub fn leave_free(process: &mut Process, wanted: u32) -> Result<()> {
    loop {
        let arguments = [Word(DYNAMIC_HEAP), Pointer(&[0; 4]), Pointer(&[0; 4])];
        let sizes = process.system_call(MEM_HEAP_FREE_BYTES, &arguments)?.data;
        let [free, largest] =
            [0, 2].map(|at| u32::from(sizes[at]) << 16 | u32::from(sizes[at + 1]));
        let size = free.saturating_sub(wanted).min(largest).min(LARGEST_CHUNK);
        if size <= OVERHEAD {
            return Ok(());
        }
        let arguments = [Word(DYNAMIC_HEAP), Long(size - OVERHEAD / 2), Word(FIXED)];
        let chunk = process.system_call(MEM_CHUNK_NEW, &arguments)?.a0;
        ensure!(chunk != 0, "Palm OS keeps {free} bytes of its heap free");
    }
}
