//! The colours of pixel values.

/// What a pixel value looks like: greys from white at 0, or the system's palette at 8 bits.
pub fn colour(value: u8, depth: u8) -> [u8; 3] {
    match depth {
        ..8 => [255 - value * (255 / ((1 << depth) - 1)); 3],
        _ => palm_db::ui::palette::colour(value),
    }
}

pub fn nearest(wanted: [u8; 3], depth: u8) -> u8 {
    let distance = |&value: &u8| {
        let pairs = colour(value, depth).into_iter().zip(wanted);
        pairs
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
    };
    // From the top, because black is the last of many black entries.
    (0..=u8::MAX >> (8 - depth))
        .rev()
        .min_by_key(distance)
        .unwrap_or(0)
}
