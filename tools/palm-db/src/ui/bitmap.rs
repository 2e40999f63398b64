//! `Tbmp` and `tAIB` resources: a family of bitmaps, the same picture for each kind of screen.

use super::{flag, palette};
use crate::bytes::{Fields, Put};
use anyhow::{Context, Result, bail, ensure};

const COMPRESSED: u16 = 0x8000;
const TRANSPARENT: u16 = 0x2000;
const COLOUR_TABLE: u16 = 0x4000;
/// Pixels held elsewhere, or direct colour.
const UNSUPPORTED: u16 = 0x1400;
const SCAN_LINE: u8 = 0;
const RUN_LENGTH: u8 = 1;
const HEADER_BYTES: usize = 16;
const DENSE_HEADER_BYTES: usize = 24;
/// A header of this depth comes before the high-density members. Older systems stop at it.
const DIVIDER_DEPTH: u8 = 0xFF;
const LARGEST_SIDE: u16 = 1024;

/// One member of a family.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bitmap {
    /// Its width in its own pixels.
    pub width: u16,
    /// Its height in its own pixels.
    pub height: u16,
    /// Bits a pixel: 1, 2 or 4 for greys from white at 0, or 8 for the system's palette.
    pub depth: u8,
    /// Whether it has four pixels to each of a 160×160 screen's.
    pub high_density: bool,
    /// The value that is not drawn.
    pub transparent: Option<u8>,
    /// A value for each pixel, row by row.
    pub pixels: Vec<u8>,
}

impl Bitmap {
    /// Reads a resource.
    pub fn parse_family(mut bytes: &[u8]) -> Result<Vec<Self>> {
        let mut family = Vec::new();
        loop {
            let fields = Fields(bytes);
            let next = match (fields.byte(8)?, fields.byte(9)?) {
                (DIVIDER_DEPTH, _) => HEADER_BYTES,
                (_, version) => {
                    family.push(Self::read(fields, version)?);
                    match version {
                        0 => 0,
                        1 | 2 => usize::from(fields.word(10)?) * 4,
                        _ => fields.offset(20)?,
                    }
                }
            };
            if next == 0 {
                return Ok(family);
            }
            bytes = &bytes[fields.slice(0, next)?.len()..];
        }
    }

    fn read(fields: Fields, version: u8) -> Result<Self> {
        let (width, height, flags) = (fields.word(0)?, fields.word(2)?, fields.word(6)?);
        let row_bytes = usize::from(fields.word(4)?);
        let depth = if version == 0 { 1 } else { fields.byte(8)? };
        ensure!(
            version <= 3 && flags & UNSUPPORTED == 0 && matches!(depth, 1 | 2 | 4 | 8),
            "a bitmap of version {version}, depth {depth} and flags {flags:#06X} is not supported"
        );
        ensure!(
            width.max(height) <= LARGEST_SIDE && width > 0 && row_bytes == stride(width, depth),
            "a bitmap cannot be {width}×{height} with {row_bytes} bytes a row"
        );
        let dense = version == 3;
        let mut start = if dense {
            DENSE_HEADER_BYTES
        } else {
            HEADER_BYTES
        };
        // A bitmap's own colours become the system's.
        let mut values: Vec<u8> = (0..=u8::MAX).collect();
        let has_table = flags & COLOUR_TABLE != 0;
        if has_table {
            let table = fields.slice(start + 2, 4 * usize::from(fields.word(start)?))?;
            for (value, &[_, colour @ ..]) in values.iter_mut().zip(table.as_chunks::<4>().0) {
                *value = palette::value(colour)
                    .with_context(|| format!("{colour:02X?} is not in the system's palette"))?;
            }
            start += 2 + table.len();
        }
        let size = row_bytes * usize::from(height);
        let rows = if flags & COMPRESSED == 0 {
            fields.slice(start, size)?.to_vec()
        } else {
            let method = if version < 2 {
                SCAN_LINE
            } else {
                fields.byte(13)?
            };
            expand(
                method,
                fields,
                start + if dense { 4 } else { 2 },
                row_bytes,
                size,
            )?
        };
        let pixel = |row: &[u8], x: usize| {
            let bit = x * usize::from(depth);
            values[usize::from(row[bit / 8] << (bit % 8) >> (8 - depth))]
        };
        Ok(Self {
            width,
            height,
            depth: if has_table { 8 } else { depth },
            high_density: dense && fields.word(14)? == 144,
            transparent: (flags & TRANSPARENT != 0)
                .then_some(values[usize::from(fields.byte(if dense { 19 } else { 12 })?)]),
            pixels: rows
                .chunks(row_bytes)
                .flat_map(|row| (0..width.into()).map(move |x| pixel(row, x)))
                .collect(),
        })
    }

    /// A resource's bytes. The members go by density and then by depth, lowest first.
    pub fn family_to_bytes(family: &[Self]) -> Vec<u8> {
        let mut out = Vec::new();
        for (i, member) in family.iter().enumerate() {
            if member.high_density && i > 0 && !family[i - 1].high_density {
                out.zeros(8);
                out.extend([DIVIDER_DEPTH, 1, 0, 0, 0, 0, 0, 0]);
            }
            let has_next = i + 1 < family.len();
            // OS 5 prefers any member of 8 bits to one of fewer, whatever their densities.
            let outranked = family[..i].iter().any(|other| other.depth == 8);
            let own = member.with_own_colours().filter(|_| !outranked);
            let ways = own.iter().map(|(few, table)| few.write(has_next, table));
            let ways = [member.write(has_next, &[])].into_iter().chain(ways);
            out.extend(ways.min_by_key(Vec::len).unwrap_or_default());
        }
        out
    }

    /// The same in fewer bits, and its table of colours. Only at high density, where there is no
    /// other member for a grey screen to prefer it to.
    fn with_own_colours(&self) -> Option<(Self, Vec<u8>)> {
        let mut used: Vec<u8> = self
            .pixels
            .iter()
            .copied()
            .chain(self.transparent)
            .collect();
        used.sort();
        used.dedup();
        let is_named = |&value: &u8| palette::value(palette::colour(value)) == Some(value);
        if !self.high_density || self.depth != 8 || !used.iter().all(is_named) {
            return None;
        }
        let place = |value: u8| used.partition_point(|&other| other < value) as u8;
        let few = Self {
            depth: [1, 2, 4]
                .into_iter()
                .find(|depth| used.len() <= 1 << depth)?,
            transparent: self.transparent.map(place),
            pixels: self.pixels.iter().copied().map(place).collect(),
            ..*self
        };
        let mut table = vec![0, used.len() as u8];
        for &value in &used {
            table.push(place(value));
            table.extend(palette::colour(value));
        }
        Some((few, table))
    }

    fn write(&self, has_next: bool, colours: &[u8]) -> Vec<u8> {
        // The oldest version that can hold it, so that the most systems can draw it.
        let version = match self {
            Self {
                high_density: true, ..
            } => 3,
            Self {
                depth: 1 | 2,
                transparent: None,
                ..
            } => 1,
            _ => 2,
        };
        let (method, mut body) = self.smallest_body(version);
        body.splice(..0, colours.iter().copied());
        if has_next {
            body.align(4);
        }
        let header_bytes = if version == 3 {
            DENSE_HEADER_BYTES
        } else {
            HEADER_BYTES
        };
        let next = if has_next {
            header_bytes + body.len()
        } else {
            0
        };
        let flags = flag(method.is_some(), COMPRESSED)
            | flag(self.transparent.is_some(), TRANSPARENT)
            | flag(!colours.is_empty(), COLOUR_TABLE);
        let (method, transparent) = (method.unwrap_or(0), self.transparent.unwrap_or(0));

        let mut out = Vec::new();
        out.words(&[
            self.width,
            self.height,
            stride(self.width, self.depth) as u16,
            flags,
        ]);
        out.extend([self.depth, version]);
        if version == 3 {
            out.extend([header_bytes as u8, 0, 0, method]);
            out.words(&[144]);
            out.long(transparent.into());
            out.long(next as u32);
        } else {
            out.words(&[(next / 4) as u16]);
            out.extend([transparent, method, 0, 0]);
        }
        out.extend(body);
        out
    }

    /// The pixels as they are stored, with the method if they are smaller compressed.
    fn smallest_body(&self, version: u8) -> (Option<u8>, Vec<u8>) {
        let row_bytes = stride(self.width, self.depth);
        let mut rows = vec![0; row_bytes * usize::from(self.height)];
        for (row, pixels) in rows
            .chunks_mut(row_bytes)
            .zip(self.pixels.chunks(self.width.into()))
        {
            for (x, pixel) in pixels.iter().enumerate() {
                let bit = x * usize::from(self.depth);
                row[bit / 8] |= pixel << (8 - self.depth) >> (bit % 8);
            }
        }
        // The stated length counts its own field.
        let counted = |data: Vec<u8>| match version {
            3 => [&(data.len() as u32 + 4).to_be_bytes(), &data[..]].concat(),
            _ => [&(data.len() as u16 + 2).to_be_bytes(), &data[..]].concat(),
        };
        let by_line = (Some(SCAN_LINE), counted(scan_lines(&rows, row_bytes)));
        // Run lengths came with version 2.
        let by_run =
            (version >= 2).then(|| (Some(RUN_LENGTH), counted(run_lengths(&rows, row_bytes))));
        [by_line]
            .into_iter()
            .chain(by_run)
            .fold((None, rows), |best, other| {
                if other.1.len() < best.1.len() {
                    other
                } else {
                    best
                }
            })
    }
}

/// The bytes in a row, always an even number.
fn stride(width: u16, depth: u8) -> usize {
    (usize::from(width) * usize::from(depth)).div_ceil(16) * 2
}

/// For each eight bytes of a row: a bit for each that differs from the one above, then those bytes.
fn scan_lines(rows: &[u8], row_bytes: usize) -> Vec<u8> {
    let mut out = Vec::new();
    let mut mask_at = 0;
    for (i, &byte) in rows.iter().enumerate() {
        let place = i % row_bytes % 8;
        if place == 0 {
            mask_at = out.len();
            out.push(0);
        }
        if i < row_bytes || byte != rows[i - row_bytes] {
            out[mask_at] |= 0x80 >> place;
            out.push(byte);
        }
    }
    out
}

/// Pairs of a count and a byte. No run passes the end of a row.
fn run_lengths(rows: &[u8], row_bytes: usize) -> Vec<u8> {
    let runs = rows
        .chunks(row_bytes)
        .flat_map(|row| row.chunk_by(|a, b| a == b));
    runs.flat_map(|run| run.chunks(255))
        .flat_map(|run| [run.len() as u8, run[0]])
        .collect()
}

fn expand(
    method: u8,
    fields: Fields,
    mut at: usize,
    row_bytes: usize,
    size: usize,
) -> Result<Vec<u8>> {
    let mut next = || fields.byte(at).inspect(|_| at += 1);
    let mut rows = Vec::new();
    let mut mask = 0;
    while rows.len() < size {
        match method {
            SCAN_LINE => {
                let place = rows.len() % row_bytes % 8;
                if place == 0 {
                    mask = next()?;
                }
                let above = rows.len().checked_sub(row_bytes).map_or(0, |i| rows[i]);
                rows.push(if mask & 0x80 >> place == 0 {
                    above
                } else {
                    next()?
                });
            }
            RUN_LENGTH => rows.resize(size.min(rows.len() + usize::from(next()?)), next()?),
            _ => bail!("bitmaps compressed by method {method} are not supported"),
        }
    }
    Ok(rows)
}
