//! Screenshots.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use device::Frame;

/// The endings that would promise another format.
const OTHERS: &str = "avif bmp gif ico jpeg jpg pdf ppm svg tif tiff webp";

/// Writes the screen as a PNG, one pixel for each of the device's.
pub fn save(frame: &Frame, path: &Path) -> Result<()> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        path != Path::new("-") && OTHERS.split(' ').all(|other| ending != other),
        "a screenshot is a PNG file, so {} should end in .png",
        path.display()
    );
    let side = frame.side() as u32;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(frame.pixels.as_flattened())?;
    writer.finish()?;
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
