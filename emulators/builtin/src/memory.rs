//! The address space. Every byte has an owner or none, so a stray access is caught where it
//! happens, not when the damage shows.

use std::cell::Cell;

use anyhow::{Result, anyhow, bail};

/// The lowest mapped address. It is far from zero, so that null pointers and truncated ones miss.
pub const BASE: u32 = 0x1002_0000;
/// Code comes first, then the other resources.
pub const STORAGE_BYTES: u32 = 0x4_0000;
/// The stack, the globals and the app's chunks.
pub const HEAP: u32 = BASE + STORAGE_BYTES;
/// Twice the largest real heap or more, so that a freed chunk stays unused for a long time.
pub const HEAP_BYTES: u32 = 0x8_0000;
/// Where the app returns to: an address in the system, as far as the app can tell.
pub const EXIT: u32 = HEAP - 8;

/// What a byte belongs to. The order matters: each state allows what those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Owner {
    Nobody,
    Freed,
    Unlocked,
    Resource,
    Code,
    App,
}

/// A refused access.
#[derive(Clone, Copy)]
struct Refusal {
    address: u32,
    size: u32,
    write: bool,
}

pub struct Memory {
    bytes: Vec<u8>,
    owners: Vec<Owner>,
    /// The first refusal of the current instruction. Keeping it aside spares the processor a
    /// `Result` on every access.
    refusal: Cell<Option<Refusal>>,
}

impl Memory {
    pub fn new() -> Self {
        let size = (STORAGE_BYTES + HEAP_BYTES) as usize;
        let mut memory = Self {
            bytes: vec![0; size],
            owners: vec![Owner::Nobody; size],
            refusal: Cell::new(None),
        };
        memory.assign(EXIT, 4, Owner::Resource);
        memory
    }

    /// Gives mapped bytes to an owner.
    pub fn assign(&mut self, address: u32, size: u32, owner: Owner) {
        self.owners[(address - BASE) as usize..][..size as usize].fill(owner);
    }

    /// Mapped bytes, for the system's own use, whoever owns them.
    pub fn raw(&mut self, address: u32, size: u32) -> &mut [u8] {
        &mut self.bytes[(address - BASE) as usize..][..size as usize]
    }

    pub fn owner(&self, address: u32) -> Owner {
        let owner = self.owners.get(address.wrapping_sub(BASE) as usize);
        owner.copied().unwrap_or(Owner::Nobody)
    }

    #[inline(always)]
    fn check<const N: usize>(&self, address: u32, least: Owner) -> Option<usize> {
        let at = address.wrapping_sub(BASE) as usize;
        // Areas lie further apart than a long word, so the two ends speak for the middle.
        if let Some(owners) = self.owners.get(at..at.wrapping_add(N))
            && owners[0] as u8 >= least as u8
            && owners[N - 1] as u8 >= least as u8
            && (N == 1 || address & 1 == 0)
        {
            return Some(at);
        }
        self.refuse(address, N as u32, least == Owner::App);
        None
    }

    #[cold]
    fn refuse(&self, address: u32, size: u32, write: bool) {
        let refusal = Refusal {
            address,
            size,
            write,
        };
        self.refusal.set(self.refusal.get().or(Some(refusal)));
    }

    /// Reads as the processor does: a refused access gives zero, and is kept for `verdict`.
    #[inline(always)]
    pub fn load(&self, address: u32, size: u8) -> u32 {
        let bytes = &self.bytes;
        let value = match size {
            1 => self
                .check::<1>(address, Owner::Resource)
                .map(|at| bytes[at].into()),
            2 => self
                .check::<2>(address, Owner::Resource)
                .map(|at| u16::from_be_bytes([bytes[at], bytes[at + 1]]).into()),
            _ => self.check::<4>(address, Owner::Resource).map(|at| {
                u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
            }),
        };
        value.unwrap_or(0)
    }

    /// Writes as the processor does: a refused access is dropped, and kept for `verdict`.
    #[inline(always)]
    pub fn store(&mut self, address: u32, size: u8, value: u32) {
        match size {
            1 => self.put(address, [value as u8]),
            2 => self.put(address, (value as u16).to_be_bytes()),
            _ => self.put(address, value.to_be_bytes()),
        }
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, address: u32, bytes: [u8; N]) {
        if let Some(at) = self.check::<N>(address, Owner::App) {
            self.bytes[at..at + N].copy_from_slice(&bytes);
        }
    }

    #[inline(always)]
    pub fn has_refused(&self) -> bool {
        self.refusal.get().is_some()
    }

    /// Fails if an access has been refused since the last verdict.
    pub fn verdict(&self) -> Result<()> {
        match self.refusal.take() {
            None => Ok(()),
            Some(Refusal { address, size, .. }) if size > 1 && address & 1 == 1 => {
                bail!("a word access at the odd address {address:#x}")
            }
            Some(Refusal {
                address,
                size,
                write,
            }) => Err(self.explain(address, size, write)),
        }
    }

    fn explain(&self, start: u32, size: u32, write: bool) -> anyhow::Error {
        let least = if write { Owner::App } else { Owner::Resource };
        let mut addresses = (0..size).map(|offset| start.wrapping_add(offset));
        let address = addresses
            .find(|&at| self.owner(at) < least)
            .unwrap_or(start);
        let place = match self.owner(address) {
            Owner::Freed => "a freed chunk",
            Owner::Unlocked => "an unlocked resource",
            Owner::Resource => "a write-protected resource",
            Owner::Code => "code",
            _ if address < 0x1_0000 => "low memory (a null pointer?)",
            _ => "memory that is not the app's",
        };
        let access = if write { "a write to" } else { "a read of" };
        anyhow!("{access} {place} at {address:#x}")
    }

    fn range(&self, address: u32, size: u32, write: bool) -> Result<std::ops::Range<usize>> {
        if size == 0 {
            return Ok(0..0);
        }
        let least = if write { Owner::App } else { Owner::Resource };
        let at = address.wrapping_sub(BASE) as usize;
        let range = at..at.saturating_add(size as usize);
        match self.owners.get(range.clone()) {
            Some(owners) if owners.iter().all(|&owner| owner >= least) => Ok(range),
            _ => Err(self.explain(address, size, write)),
        }
    }

    /// Bytes that the app has passed to the system, which it must itself be allowed to read.
    pub fn read(&self, address: u32, size: u32) -> Result<&[u8]> {
        Ok(&self.bytes[self.range(address, size, false)?])
    }

    /// All that the app may read from `address` on, for a structure that gives its own size.
    pub fn readable_from(&self, address: u32) -> &[u8] {
        let at = (address.wrapping_sub(BASE) as usize).min(self.bytes.len());
        let length = self.owners[at..]
            .iter()
            .position(|&owner| owner < Owner::Resource);
        &self.bytes[at..][..length.unwrap_or(0)]
    }

    /// Fills a buffer that the app has passed to the system.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let range = self.range(address, bytes.len() as u32, true)?;
        self.bytes[range].copy_from_slice(bytes);
        Ok(())
    }

    /// One byte, word or long word, read for the app.
    pub fn get(&self, address: u32, size: u8) -> Result<u32> {
        let value = self.load(address, size);
        self.verdict().map(|()| value)
    }

    /// One byte, word or long word, written for the app.
    pub fn set(&mut self, address: u32, size: u8, value: u32) -> Result<()> {
        self.store(address, size, value);
        self.verdict()
    }

    /// A string up to its terminating zero.
    pub fn string(&self, address: u32) -> Result<&[u8]> {
        let mut length = 0;
        while self.get(address.wrapping_add(length), 1)? != 0 {
            length += 1;
        }
        self.read(address, length)
    }
}

impl m68k::AddressBus for Memory {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.load(address, 1) as u8
    }
    fn read_word(&mut self, address: u32) -> u16 {
        self.load(address, 2) as u16
    }
    fn read_long(&mut self, address: u32) -> u32 {
        self.load(address, 4)
    }
    fn write_byte(&mut self, address: u32, value: u8) {
        self.store(address, 1, value.into());
    }
    fn write_word(&mut self, address: u32, value: u16) {
        self.store(address, 2, value.into());
    }
    fn write_long(&mut self, address: u32, value: u32) {
        self.store(address, 4, value);
    }
}
