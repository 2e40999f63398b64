//! Memory and resources.

use anyhow::{Context, Result, bail, ensure};
use palm_api::Os;

use super::{Answer, Arguments};
use crate::Builtin;
use crate::memory::Owner;

/// A resource's handle is this plus its index. Nothing is mapped there.
const FIRST_HANDLE: u32 = 0x3000_0000;
const MOST_LOCKS: u8 = 14;
/// With less of the heap free, a dialog keeps nothing of what it covers. This is Palm OS 1.0's figure.
const AMPLE: u32 = 4000;
const LARGEST_CHUNK: u32 = 65_505;

/// What an app can count on of the dynamic heap, by Palm's figures for each generation.
fn heap_allowance(os: Os) -> u32 {
    1024 * match os {
        _ if os < Os(3, 0) => 12,
        _ if os < Os(3, 5) => 36,
        _ => 128,
    }
}

impl Builtin {
    pub(super) fn storage(&mut self, name: &'static str, arguments: Arguments) -> Answer {
        let [a, b, c, ..] = arguments;
        Ok(Some(match name {
            "MemPtrNew" => self.new_chunk(a)?,
            "MemChunkFree" => {
                if !self.process()?.chunks.remove(&a) {
                    let freed = self.memory.owner(a) == Owner::Freed;
                    bail!(
                        "{a:#x} {}",
                        if freed {
                            "has already been freed"
                        } else {
                            "is not a chunk of the app's"
                        }
                    );
                }
                self.heap.free(&mut self.memory, a);
                self.ui.heap_is_short = self.heap_left() < AMPLE;
                0
            }
            "MemMove" => {
                let bytes = self.memory.read(b, c)?.to_vec();
                self.memory.write(a, &bytes).map(|()| 0)?
            }
            "MemSet" => {
                self.memory.read(a, b)?;
                self.memory
                    .write(a, &vec![c as u8; b as usize])
                    .map(|()| 0)?
            }
            "DmGetResource" | "DmGet1Resource" => {
                let wanted = (a.to_be_bytes(), b as u16);
                let index = self
                    .image()?
                    .resources
                    .iter()
                    .position(|placed| (placed.kind, placed.id) == wanted);
                index.map_or(0, |index| FIRST_HANDLE + index as u32)
            }
            "DmReleaseResource" => self.resource_index(a).map(|_| 0)?,
            "MemHandleSize" => self.image()?.resources[self.resource_index(a)?].size,
            "MemHandleLock" => self.lock(a, true)?,
            "MemHandleUnlock" => self.lock(a, false).map(|_| 0)?,
            "MemCardInfo" => self.card_info(arguments).map(|()| 0)?,
            _ => return Ok(None),
        }))
    }

    fn heap_left(&self) -> u32 {
        let chunks = self.process.iter().flat_map(|process| &process.chunks);
        let used = chunks.map(|&address| self.heap.size(address) + 8).sum();
        let allowance = self.heap_limit.unwrap_or(heap_allowance(self.options.os));
        allowance.saturating_sub(used)
    }

    fn new_chunk(&mut self, size: u32) -> Result<u32> {
        ensure!(size > 0, "a chunk cannot be empty");
        if size > LARGEST_CHUNK.min(self.heap_left()) {
            return Ok(0);
        }
        let Ok(address) = self.heap.allocate(&mut self.memory, size) else {
            return Ok(0);
        };
        self.process()?.chunks.insert(address);
        self.ui.heap_is_short = self.heap_left() < AMPLE;
        Ok(address)
    }

    fn resource_index(&self, handle: u32) -> Result<usize> {
        let index = handle.wrapping_sub(FIRST_HANDLE) as usize;
        ensure!(
            index < self.image()?.resources.len(),
            "{handle:#x} is not a handle"
        );
        Ok(index)
    }

    fn lock(&mut self, handle: u32, locking: bool) -> Result<u32> {
        let index = self.resource_index(handle)?;
        let (image, process) = self
            .image
            .as_ref()
            .zip(self.process.as_mut())
            .context("no app is running")?;
        let (placed, locks) = (
            &image.resources[index],
            process.locks.entry(index).or_default(),
        );
        ensure!(
            !locking || *locks < MOST_LOCKS,
            "{} is locked too many times",
            placed.name()
        );
        ensure!(locking || *locks > 0, "{} is not locked", placed.name());
        *locks = if locking { *locks + 1 } else { *locks - 1 };
        placed.set_locked(&mut self.memory, *locks > 0);
        Ok(placed.address)
    }

    fn card_info(
        &mut self,
        [card, name, maker, version, created, rom, ram, free]: Arguments,
    ) -> Result<()> {
        ensure!(card == 0, "there is no card {card}");
        for (address, text) in [(name, b"PalmCard\0"), (maker, b"Emulator\0")] {
            if address != 0 {
                self.memory.write(address, text)?;
            }
        }
        self.set_optional(version, 2, 1)?;
        for (address, value) in [
            (created, 0),
            (rom, 2 << 20),
            (ram, 2 << 20),
            (free, self.free_storage),
        ] {
            self.set_optional(address, 4, value)?;
        }
        Ok(())
    }
}
