//! An application as it lies in memory: its resources in place, write-protected.

use anyhow::{Context, Result, bail, ensure};
use palm_db::Database;

use crate::memory::{BASE, EXIT, Memory, Owner};
use crate::ui::signs;

/// The core's prefetch reads this far past the last instruction.
const PREFETCH: u32 = 4;
const GAP: u32 = 16;

pub struct Placed {
    pub kind: [u8; 4],
    pub id: u16,
    pub address: u32,
    pub size: u32,
}

impl Placed {
    pub fn name(&self) -> String {
        format!("'{}' {}", self.kind.escape_ascii(), self.id)
    }

    /// Makes it readable or not. Code always is.
    pub fn set_locked(&self, memory: &mut Memory, locked: bool) {
        if &self.kind != b"code" {
            memory.assign(
                self.address,
                self.size,
                if locked {
                    Owner::Resource
                } else {
                    Owner::Unlocked
                },
            );
        }
    }
}

pub struct Image {
    pub database: Database,
    pub resources: Vec<Placed>,
    pub code_bytes: u32,
}

impl Image {
    /// Places `code` 1 at [`BASE`], then the rest of the code, then everything else.
    pub fn load(database: Database, memory: &mut Memory) -> Result<Self> {
        let entry = database
            .resource(b"code", 1)
            .filter(|code| !code.is_empty());
        entry.with_context(|| {
            format!("{:?} is not an application: it has no code", database.name)
        })?;
        let system = signs::resources();
        let mut order: Vec<_> = database.all_resources().iter().chain(&system).collect();
        order.sort_by_key(|resource| (&resource.kind != b"code", resource.id.wrapping_sub(1)));
        memory.assign(BASE, EXIT - BASE, Owner::Nobody);
        let (mut resources, mut address, mut code_bytes) = (Vec::new(), BASE, 0);
        for resource in order {
            let size = u32::try_from(resource.data.len())?;
            let placed = Placed {
                kind: resource.kind,
                id: resource.id,
                address,
                size,
            };
            ensure!(
                size < 0x1_0000,
                "{} has {size} bytes, more than Palm OS can store",
                placed.name()
            );
            ensure!(
                address + size + GAP < EXIT,
                "{:?} is larger than 256 KB",
                database.name
            );
            memory.raw(address, size).copy_from_slice(&resource.data);
            placed.set_locked(memory, false);
            if &resource.kind == b"code" {
                memory.assign(
                    address,
                    size.next_multiple_of(2) + PREFETCH,
                    Owner::Resource,
                );
                memory.assign(address, size, Owner::Code);
                code_bytes = address + size + GAP - BASE;
            }
            address = (address + size + GAP).next_multiple_of(2);
            resources.push(placed);
        }
        Ok(Self {
            database,
            resources,
            code_bytes,
        })
    }

    pub fn resource(&self, kind: &[u8; 4], id: u16) -> Result<&[u8]> {
        let found = self.database.resource(kind, id);
        found.with_context(|| format!("there is no resource '{}' {id}", kind.escape_ascii()))
    }

    /// An address in code, as the resource and the offset that a map file gives.
    pub fn locate(&self, address: u32) -> String {
        match self
            .resources
            .iter()
            .rfind(|placed| placed.address <= address)
        {
            Some(placed) => format!("{} + {:#x}", placed.name(), address - placed.address),
            None => format!("{address:#x}"),
        }
    }

    /// The stack that the app asks for, which Palm OS honours from 3.0.
    pub fn stack_request(&self) -> Option<u32> {
        let bytes = self.database.resource(b"pref", 0)?.get(2..6)?;
        Some(u32::from_be_bytes(bytes.try_into().ok()?))
    }

    /// The first contents of the globals, and how many of their bytes lie below A5.
    pub fn globals(&self) -> Result<(Vec<u8>, u32)> {
        let mut sizes = Stream(self.database.resource(b"code", 0).unwrap_or(&[0; 8]));
        let (above, below) = (sizes.long()?.max(4), sizes.long()?);
        ensure!(
            above.max(below) < 0x8000,
            "'code' 0 asks for more globals than A5 can reach"
        );
        let below = below.next_multiple_of(2);
        let mut globals = vec![0; (above + below) as usize];
        let Some(data) = self
            .database
            .resource(b"data", 0)
            .and_then(|data| data.get(4..))
        else {
            return Ok((globals, below));
        };
        let mut data = Stream(data);
        for _ in 0..3 {
            let start = below.wrapping_add(data.long()?) as usize;
            let block = data.expand()?;
            if !block.is_empty() {
                let place = globals.get_mut(start..start.saturating_add(block.len()));
                place
                    .context("'data' 0 does not fit the globals")?
                    .copy_from_slice(&block);
            }
        }
        Ok((globals, below))
    }
}

struct Stream<'a>(&'a [u8]);

impl<'a> Stream<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0
            .split_off(..count)
            .context("'code' 0 or 'data' 0 is truncated")
    }

    fn long(&mut self) -> Result<u32> {
        Ok(u32::from_be_bytes(self.take(4)?.try_into()?))
    }

    /// One block of `data` 0, which is a series of runs up to a zero.
    fn expand(&mut self) -> Result<Vec<u8>> {
        let mut block = Vec::new();
        loop {
            let code = usize::from(self.take(1)?[0]);
            match code {
                0 => return Ok(block),
                1 | 2 => {
                    block.extend(&[0, 0, 0, 0, 0xFF, 0xFF][..7 - code]);
                    block.extend(self.take(code + 1)?);
                }
                3 | 4 => {
                    block.extend(&[0xA9, 0xF0, 0, 0][..7 - code]);
                    block.extend(self.take(code - 1)?);
                    block.extend([0, self.take(1)?[0]]);
                }
                0x10..0x20 => block.extend(vec![0xFF; code - 0x0F]),
                0x20..0x40 => block.extend(vec![self.take(1)?[0]; code - 0x1E]),
                0x40..0x80 => block.extend(vec![0; code - 0x3F]),
                0x80.. => block.extend(self.take(code - 0x7F)?),
                _ => bail!("'data' 0 has a run of the unknown kind {code:#x}"),
            }
        }
    }
}
