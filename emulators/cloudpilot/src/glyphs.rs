//! Reads the system's fonts off the screen, by having Palm OS draw them.

use anyhow::Result;
use device::{Font, Glyph};
use serde::{Deserialize, Serialize};

use crate::lcd;
use crate::process::{Goal, Process};
use crate::system_call::Argument::{Long, Pointer, Word};

const FNT_SET_FONT: u16 = 0xA164;
const FNT_CHARS_WIDTH: u16 = 0xA16B;
const WIN_SET_DRAW_WINDOW: u16 = 0xA1FD;
const WIN_GET_DISPLAY_WINDOW: u16 = 0xA200;
const WIN_DRAW_CHARS: u16 = 0xA220;

const HEIGHT: usize = 11;
/// Clear of the launcher's clock and battery, which it may redraw meanwhile.
const TOP: usize = 80;
/// As many of the widest characters as fit across the screen.
const ROW: usize = 12;

/// The standard and bold fonts.
#[derive(Serialize, Deserialize)]
pub struct Fonts([Vec<Cell>; 2]);

/// A character, its width and its ink.
type Cell = (char, usize, Vec<bool>);

impl Fonts {
    /// Draws over the running application, which must be polled.
    pub fn read(process: &mut Process, os: (u8, u8)) -> Result<Self> {
        // The other codes that we draw are Latin-1.
        let ellipsis = if os < (3, 1) { 0x85 } else { 0x18 };
        let display = process.system_call(WIN_GET_DISPLAY_WINDOW, &[])?.a0;
        let window = process
            .system_call(WIN_SET_DRAW_WINDOW, &[Long(display)])?
            .a0;
        let fonts = Self([
            read_font(process, 0, ellipsis)?,
            read_font(process, 1, ellipsis)?,
        ]);
        process.system_call(FNT_SET_FONT, &[Word(0)])?;
        process.system_call(WIN_SET_DRAW_WINDOW, &[Long(window)])?;
        Ok(fonts)
    }

    pub fn glyphs(&self, font: Font) -> Vec<Glyph> {
        let cells = self.0[usize::from(font == Font::Bold)].iter().cloned();
        cells
            .map(|(character, width, ink)| Glyph {
                character,
                width,
                ink,
            })
            .collect()
    }
}

fn read_font(process: &mut Process, id: u16, ellipsis: u8) -> Result<Vec<Cell>> {
    let codes: Vec<u8> = (b' '..=b'~').chain(0xA1..=0xFF).chain([ellipsis]).collect();
    let mut cells = Vec::new();
    for row in codes.chunks(ROW) {
        // A byte is passed in the first half of its word.
        process.system_call(FNT_SET_FONT, &[Word(id << 8)])?;
        process.system_call(
            WIN_DRAW_CHARS,
            &[
                Pointer(row),
                Word(row.len() as u16),
                Word(0),
                Word(TOP as u16),
            ],
        )?;
        // Palm OS 5's LCD shows it at its next refresh.
        process.run(Goal::Time, 4)?;
        let frame = lcd::frame(process)?;
        let mut left = 0;
        for &code in row {
            let width = process
                .system_call(FNT_CHARS_WIDTH, &[Pointer(&[code]), Word(1)])?
                .d0;
            let width = usize::from(width as u16) * frame.scale;
            let rows = TOP * frame.scale..(TOP + HEIGHT) * frame.scale;
            let places = rows.flat_map(|y| (left..left + width).map(move |x| (x, y)));
            let ink = places.map(|(x, y)| frame.pixel(x, y)[1] < 0x80).collect();
            cells.push((if code == ellipsis { '…' } else { code.into() }, width, ink));
            left += width;
        }
    }
    Ok(cells)
}
