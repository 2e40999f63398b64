//! The file format that PRC and PDB share: a header, a list of entries, then their contents.

use crate::bytes::{Fields, Put};
use anyhow::{Context, Result, ensure};

const NAME_BYTES: usize = 32;
const HEADER_BYTES: usize = 78;
const HOLDS_RESOURCES: u16 = 0x0001;
/// 1 January 2025, in seconds from 1904. HotSync refuses a date of zero, and the clock would make
/// two builds differ.
const FIXED_DATE: u32 = 3_818_534_400;

/// A database, as a PRC or PDB file holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Database {
    /// Up to 31 characters.
    pub name: String,
    /// Flags such as [`Database::BACKUP`]. The one for resources follows from `entries`.
    pub attributes: u16,
    /// The version of its contents' format.
    pub version: u16,
    /// When it was created, last changed and last backed up, in seconds from 1904.
    pub dates: [u32; 3],
    /// How many times it has been changed.
    pub modifications: u32,
    /// Its type, such as `appl`.
    pub kind: [u8; 4],
    /// The application that it belongs to.
    pub creator: [u8; 4],
    /// Where the system takes the next record's id from.
    pub id_seed: u32,
    /// The optional application-info and sort-info blocks.
    pub info: [Vec<u8>; 2],
    /// Its contents.
    pub entries: Entries,
}

/// The contents of a database.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entries {
    /// Those of a PRC.
    Resources(Vec<Resource>),
    /// Those of a PDB.
    Records(Vec<Record>),
}

/// An entry of a PRC.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Resource {
    /// Its type, such as `tFRM`.
    pub kind: [u8; 4],
    /// Its number among those of its type.
    pub id: u16,
    /// Its bytes.
    pub data: Vec<u8>,
}

/// An entry of a PDB.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    /// Flags and category in the top byte, and a unique id below.
    pub attributes_and_id: u32,
    /// Its bytes.
    pub data: Vec<u8>,
}

impl Database {
    /// The attribute that makes HotSync back a database up.
    pub const BACKUP: u16 = 0x0008;
    /// A file counts its entries in 16 bits.
    pub const MOST_ENTRIES: usize = u16::MAX as usize;

    /// A new PRC, with the backup bit and a fixed date.
    ///
    /// The format gives no length for the last resource, so a file cut there looks whole. `tver`
    /// therefore goes last: it ends with its only zero, which [`Database::parse`] looks for.
    pub fn resources(name: &str, kind: [u8; 4], creator: [u8; 4], mut list: Vec<Resource>) -> Self {
        list.sort_by_key(|resource| &resource.kind == b"tver");
        Self {
            name: name.into(),
            attributes: Self::BACKUP,
            version: 1,
            dates: [FIXED_DATE, FIXED_DATE, 0],
            modifications: 0,
            kind,
            creator,
            id_seed: 0,
            info: Default::default(),
            entries: Entries::Resources(list),
        }
    }

    /// Every resource; a PDB has none.
    pub fn all_resources(&self) -> &[Resource] {
        match &self.entries {
            Entries::Resources(list) => list,
            Entries::Records(_) => &[],
        }
    }

    /// The bytes of one resource.
    pub fn resource(&self, kind: &[u8; 4], id: u16) -> Option<&[u8]> {
        let found = self
            .all_resources()
            .iter()
            .find(|r| (&r.kind, r.id) == (kind, id));
        found.map(|resource| &resource.data[..])
    }

    /// Reads a file's bytes. The caller adds the file's name to an error.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let size = bytes.len();
        ensure!(
            size >= HEADER_BYTES,
            "truncated, or not a Palm database: {size} bytes, and the header alone takes {HEADER_BYTES}"
        );
        let file = Fields(bytes);
        let name = Fields(&bytes[..NAME_BYTES])
            .text(0)
            .ok()
            .filter(|name| !name.is_empty());
        let name = name.context("not a Palm database: it does not begin with a name")?;
        ensure!(
            file.long(72)? == 0,
            "not a Palm database: its header is wrong"
        );

        let attributes = file.word(32)?;
        let holds_resources = attributes & HOLDS_RESOURCES != 0;
        let (entry_bytes, offset_at) = if holds_resources { (10, 6) } else { (8, 0) };
        let count = usize::from(file.word(76)?);
        let list_end = HEADER_BYTES + count * entry_bytes;
        ensure!(
            size >= list_end,
            "truncated: it ends within its list of {count} entries"
        );
        let list = bytes[HEADER_BYTES..list_end]
            .chunks(entry_bytes)
            .map(Fields);

        // Each block runs up to the next, so they are cut off from the end.
        let mut rest = bytes;
        let mut cut = |start: usize| {
            ensure!(
                start <= size,
                "truncated: {size} bytes, but an entry begins at byte {start}"
            );
            ensure!(
                (list_end..=rest.len()).contains(&start),
                "damaged: its entries overlap"
            );
            let block;
            (rest, block) = rest.split_at(start);
            Ok(block.to_vec())
        };
        let blocks = list
            .clone()
            .rev()
            .map(|entry| cut(entry.offset(offset_at)?));
        let blocks = blocks.collect::<Result<Vec<_>>>()?;
        let mut info: [Vec<u8>; 2] = Default::default();
        for (block, start) in info
            .iter_mut()
            .zip([file.offset(52)?, file.offset(56)?])
            .rev()
        {
            if start != 0 {
                *block = cut(start)?;
            }
        }

        let pairs = list.zip(blocks.into_iter().rev());
        let entries = if holds_resources {
            let list = pairs.map(|(e, data)| {
                Ok(Resource {
                    kind: e.array(0)?,
                    id: e.word(4)?,
                    data,
                })
            });
            let list = list.collect::<Result<Vec<_>>>()?;
            let is_cut = |last: &Resource| &last.kind == b"tver" && !last.data.contains(&0);
            ensure!(
                !list.last().is_some_and(is_cut),
                "truncated: it ends within its last resource"
            );
            Entries::Resources(list)
        } else {
            let list = pairs.map(|(e, data)| {
                Ok(Record {
                    attributes_and_id: e.long(4)?,
                    data,
                })
            });
            Entries::Records(list.collect::<Result<_>>()?)
        };
        Ok(Self {
            name,
            attributes: attributes & !HOLDS_RESOURCES,
            version: file.word(34)?,
            dates: [file.long(36)?, file.long(40)?, file.long(44)?],
            modifications: file.long(48)?,
            kind: file.array(60)?,
            creator: file.array(64)?,
            id_seed: file.long(68)?,
            info,
            entries,
        })
    }

    /// The file's bytes.
    ///
    /// # Panics
    ///
    /// With over [`Database::MOST_ENTRIES`], since the file would read back as having lost them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (flag, count, entry_bytes) = match &self.entries {
            Entries::Resources(list) => (HOLDS_RESOURCES, list.len(), 10),
            Entries::Records(list) => (0, list.len(), 8),
        };
        assert!(
            count <= Self::MOST_ENTRIES,
            "a database holds at most 65535 entries"
        );
        // HotSync leaves two bytes between the list and the contents.
        let mut contents = vec![0; 2];
        let mut place = |data: &[u8]| {
            contents.extend(data);
            (HEADER_BYTES + count * entry_bytes + contents.len() - data.len()) as u32
        };

        let mut file = Vec::new();
        file.text(&self.name);
        file.truncate(NAME_BYTES - 1);
        file.resize(NAME_BYTES, 0);
        file.words(&[self.attributes | flag, self.version]);
        for date in self.dates {
            file.long(date);
        }
        file.long(self.modifications);
        for block in &self.info {
            file.long(if block.is_empty() { 0 } else { place(block) });
        }
        file.extend(self.kind);
        file.extend(self.creator);
        file.long(self.id_seed);
        file.long(0);
        file.words(&[count as u16]);
        match &self.entries {
            Entries::Resources(list) => {
                for resource in list {
                    file.extend(resource.kind);
                    file.words(&[resource.id]);
                    file.long(place(&resource.data));
                }
            }
            Entries::Records(list) => {
                for record in list {
                    file.long(place(&record.data));
                    file.long(record.attributes_and_id);
                }
            }
        }
        file.extend(contents);
        file
    }
}
