//! What the window shows: the screen, and a silk-screened strip below it.

use std::ops::Range;

use anyhow::Result;
use device::{Device, Font, Frame, Glyph, Key};
use live::Input;

const SIDE: usize = 160;
const STRIP: usize = 26;
const BUTTON_ROWS: Range<usize> = SIDE + 4..SIDE + STRIP - 3;
const BUTTONS: [(Input, &str, Range<usize>); 2] = [
    (Input::Home, "Home", 3..39),
    (Input::Key(Key::Menu), "Menu", 121..157),
];

const PLASTIC: [u8; 3] = [0x2B, 0x2E, 0x34];
const BUTTON: [u8; 3] = [0x55, 0x5B, 0x66];
const PRINT: [u8; 3] = [0xA8, 0xAE, 0xB8];
const ALARM: [u8; 3] = [0xC6, 0x28, 0x28];
const WHITE: [u8; 3] = [0xFF; 3];

/// Pixels, row by row, at the device's density.
#[derive(Clone)]
pub struct Picture {
    pub scale: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn width(&self) -> usize {
        SIDE * self.scale
    }

    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, colour: [u8; 3]) {
        let (scale, width) = (self.scale, self.width());
        for row in self
            .pixels
            .chunks_mut(width)
            .take(rows.end * scale)
            .skip(rows.start * scale)
        {
            row[columns.start * scale..columns.end * scale].fill(colour);
        }
    }

    /// Text that is wider than the picture is cut short.
    fn centre(
        &mut self,
        text: &str,
        font: &[Glyph],
        (middle, top): (usize, usize),
        colour: [u8; 3],
    ) {
        let mut room = self.width();
        let glyphs: Vec<&Glyph> = text
            .chars()
            .filter_map(|c| font.iter().find(|glyph| glyph.character == c))
            .map_while(|glyph| {
                room = room.checked_sub(glyph.width)?;
                Some(glyph)
            })
            .collect();
        let mut left =
            middle * self.scale - glyphs.iter().map(|glyph| glyph.width).sum::<usize>() / 2;
        for glyph in glyphs {
            for (at, _) in glyph.ink.iter().enumerate().filter(|&(_, &inked)| inked) {
                let row = (top * self.scale + at / glyph.width) * self.width();
                self.pixels[row + left + at % glyph.width] = colour;
            }
            left += glyph.width;
        }
    }
}

/// The picture with no app running, over which the app's screen is laid.
pub struct Case {
    plain: Picture,
    /// With a warning in place of the hints.
    unsaved: Picture,
}

impl Case {
    pub fn new(device: &mut impl Device, app: &str) -> Result<Self> {
        let (standard, bold) = (device.glyphs(Font::Standard)?, device.glyphs(Font::Bold)?);
        let scale = device.screen()?.scale;
        let mut picture = Picture {
            scale,
            pixels: vec![PLASTIC; SIDE * (SIDE + STRIP) * scale * scale],
        };
        picture.centre(&format!("{app} is closed."), &bold, (80, 64), WHITE);
        picture.centre("Tap to open it again.", &standard, (80, 80), PRINT);
        picture.centre("Arrows, Enter: play", &standard, (80, SIDE + 2), PRINT);
        picture.centre("Tab: menus", &standard, (80, SIDE + 13), PRINT);
        for (_, label, columns) in BUTTONS {
            let Range { start, end } = BUTTON_ROWS;
            picture.fill(columns.clone(), start + 1..end - 1, BUTTON);
            picture.fill(columns.start + 1..columns.end - 1, BUTTON_ROWS, BUTTON);
            picture.centre(
                label,
                &bold,
                (columns.start.midpoint(columns.end), start + 4),
                WHITE,
            );
        }
        let mut unsaved = picture.clone();
        unsaved.fill(40..120, SIDE + 1..SIDE + STRIP - 1, ALARM);
        unsaved.centre("Not saved!", &bold, (80, SIDE + 2), WHITE);
        unsaved.centre("Trying again", &standard, (80, SIDE + 13), WHITE);
        Ok(Self {
            plain: picture,
            unsaved,
        })
    }

    /// The width and the height, in the screen's 160×160 coordinates.
    pub fn size(&self) -> (u16, u16) {
        (SIDE as u16, (SIDE + STRIP) as u16)
    }

    pub fn scale(&self) -> u16 {
        self.plain.scale as u16
    }

    pub fn picture(&self, screen: Option<&Frame>, unsaved: bool) -> Picture {
        let mut picture = if unsaved { &self.unsaved } else { &self.plain }.clone();
        if let Some(screen) = screen {
            picture.pixels[..screen.pixels.len()].copy_from_slice(&screen.pixels);
        }
        picture
    }

    /// What a press of the mouse does.
    pub fn press((x, y): (i32, i32)) -> Option<Input> {
        let pen = Input::PenDown(x, y);
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        if x < SIDE && y < SIDE {
            return Some(pen);
        }
        let button = BUTTONS
            .into_iter()
            .find(|(.., columns)| columns.contains(&x) && BUTTON_ROWS.contains(&y));
        button.map(|(input, ..)| input)
    }
}
