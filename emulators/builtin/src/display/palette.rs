//! The colours of pixel values.

/// What a pixel value looks like: greys from white at 0, or the system's palette at 8 bits.
pub fn colour(value: u8, depth: u8) -> [u8; 3] {
    const GREYS: [u8; 11] = [
        0x11, 0x22, 0x44, 0x55, 0x77, 0x88, 0xAA, 0xBB, 0xDD, 0xEE, 0xC0,
    ];
    const EXTRAS: [[u8; 3]; 4] = [[128, 0, 0], [128, 0, 128], [0, 128, 0], [0, 128, 128]];
    match value {
        _ if depth < 8 => [255 - value * (255 / ((1 << depth) - 1)); 3],
        0..215 => [
            value % 108 / 18,
            value % 6,
            value % 18 / 6 + value / 108 * 3,
        ]
        .map(|step| 255 - 51 * step),
        215..226 => [GREYS[usize::from(value - 215)]; 3],
        226..230 => EXTRAS[usize::from(value - 226)],
        _ => [0; 3],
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
