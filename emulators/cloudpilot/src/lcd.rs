//! Turns the emulator's picture of the LCD into a [`Frame`].

use anyhow::{Result, bail};
use device::Frame;

use crate::process::Process;

/// CloudpilotEmu paints a grey LCD's 16 levels this far apart, so that its white is dull.
const GREY_STEP: u8 = 14;

/// What the screen shows now.
pub fn frame(process: &mut Process) -> Result<Frame> {
    from_rgba(&process.screen()?)
}

fn from_rgba(bytes: &[u8]) -> Result<Frame> {
    let mut pixels: Vec<[u8; 3]> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&[r, g, b, _]| [r, g, b])
        .collect();
    let scale = match pixels.len() {
        25_600 => 1,
        102_400 => 2,
        0 => bail!("the device's screen is off"),
        _ => bail!("only screens 160 or 320 pixels across are supported"),
    };
    let is_level =
        |&[r, g, b]: &[u8; 3]| r == g && g == b && r % GREY_STEP == 0 && r <= 15 * GREY_STEP;
    // Colour LCDs have 4, 5 or 6 bits a channel. Palm's palette needs 4, so rounding to those
    // gives its colours the same values on every device, and keeps its greys grey.
    let step = if pixels.iter().all(is_level) {
        GREY_STEP
    } else {
        0x11
    };
    let rounded: [u8; 256] =
        std::array::from_fn(|value| ((value as u8).saturating_add(step / 2) / step).min(15) * 0x11);
    for channel in pixels.as_flattened_mut() {
        *channel = rounded[usize::from(*channel)];
    }
    Ok(Frame { scale, pixels })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_pixels(colours: [[u8; 4]; 4]) -> Vec<[u8; 3]> {
        from_rgba(&colours.as_flattened().repeat(6400))
            .unwrap()
            .pixels[..4]
            .to_vec()
    }

    #[test]
    fn a_grey_lcd_runs_from_black_to_pure_white() {
        let shown = first_pixels([0, 0x0E, 0x8C, 0xD2].map(|level| [level, level, level, 0xFF]));
        assert_eq!(shown, [0, 0x11, 0xAA, 0xFF].map(|level| [level; 3]));
    }

    #[test]
    fn a_colour_lcd_shows_the_palettes_values() {
        let shown = first_pixels([[99, 101, 99, 0], [0xFF; 4], [0xCF, 0x30, 0, 0], [0xD2; 4]]);
        assert_eq!(shown, [[0x66; 3], [0xFF; 3], [0xCC, 0x33, 0], [0xCC; 3]]);
    }

    #[test]
    fn other_sizes_are_refused() {
        assert!(from_rgba(&vec![0; 4 * 240 * 240]).is_err());
    }
}
