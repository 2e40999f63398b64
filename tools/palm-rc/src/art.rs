//! Pictures drawn in text, a character for each pixel.

use crate::source::{Colours, Picture, Screen, read_text};
use anyhow::{Context, Result, ensure};
use palm_db::ui::{Bitmap, palette};
use std::path::Path;

const BACKGROUND: char = '.';
/// Magenta stands for the background of a colour picture, and is not drawn.
const TRANSPARENT: u8 = 5;
const LARGEST_SIDE: usize = 320;

/// A bitmap resource, with background added below its first picture if that is not `least_height` high.
pub fn family(
    dir: &Path,
    mut pictures: Vec<&Picture>,
    colours: &Colours,
    least_height: u16,
) -> Result<Vec<u8>> {
    pictures.sort_by_key(|picture| picture.screen);
    ensure!(
        pictures
            .first()
            .is_some_and(|first| first.screen == Screen::BlackAndWhite),
        "it needs a black-and-white picture, the only kind that every Palm can draw"
    );
    ensure!(
        pictures.is_sorted_by(|a, b| a.screen < b.screen),
        "two pictures are for one screen"
    );
    let mut family: Vec<Bitmap> = Vec::new();
    for Picture { file, screen, .. } in pictures {
        let member =
            read(&read_text(&dir.join(file))?, *screen, colours).with_context(|| file.clone())?;
        let first = family.first().unwrap_or(&member);
        let scale = if member.high_density { 2 } else { 1 };
        let (width, height) = (first.width * scale, first.height * scale);
        ensure!(
            (member.width, member.height) == (width, height),
            "{file} must be {width}×{height}, to match the black-and-white picture"
        );
        family.push(member);
    }
    let first = &mut family[0];
    first.height = first.height.max(least_height);
    (first.pixels).resize(usize::from(first.width) * usize::from(first.height), 0);
    Ok(Bitmap::family_to_bytes(&family))
}

fn read(art: &str, screen: Screen, colours: &Colours) -> Result<Bitmap> {
    let rows: Vec<_> = art.trim_end().lines().map(str::trim_end).collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    ensure!(
        width > 0 && width.max(rows.len()) <= LARGEST_SIDE,
        "a picture's sides are 1 to {LARGEST_SIDE} pixels"
    );
    let mut pixels = Vec::new();
    for (line, row) in (1..).zip(&rows) {
        ensure!(
            row.chars().count() == width,
            "line {line} is not {width} pixels, as line 1 is"
        );
        for c in row.chars() {
            pixels.push(pixel(c, screen, colours).with_context(|| format!("line {line}"))?);
        }
    }
    let depth = match screen {
        Screen::BlackAndWhite => 1,
        Screen::Grey => 2,
        Screen::Colour | Screen::HighDensity => 8,
    };
    Ok(Bitmap {
        width: width as u16,
        height: rows.len() as u16,
        depth,
        high_density: screen == Screen::HighDensity,
        transparent: (depth == 8).then_some(TRANSPARENT),
        pixels,
    })
}

fn pixel(c: char, screen: Screen, colours: &Colours) -> Result<u8> {
    let shade = |shades: &str| {
        let value = shades
            .find(c)
            .with_context(|| format!("{c:?} is not one of {shades:?}"))?;
        Ok(value as u8)
    };
    match screen {
        Screen::BlackAndWhite => shade(".#"),
        Screen::Grey => shade(".-+#"),
        _ if c == BACKGROUND => Ok(TRANSPARENT),
        _ => {
            let colour = colours.get(&c);
            let colour = colour.with_context(|| format!("{c:?} is not in `colours`"))?;
            let value = palette_value(colour)?;
            ensure!(
                value != TRANSPARENT,
                "{colour:?} is kept for the background"
            );
            Ok(value)
        }
    }
}

/// The pixel value of `RRGGBB`.
pub fn palette_value(colour: &str) -> Result<u8> {
    let part = |at: usize| u8::from_str_radix(colour.get(at..at + 2)?, 16).ok();
    let value = || palette::value([part(0)?, part(2)?, part(4)?]);
    value().filter(|_| colour.len() == 6).with_context(|| {
        format!("{colour:?} is not RRGGBB with each part 00, 33, 66, 99, CC or FF")
    })
}
