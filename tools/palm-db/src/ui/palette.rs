//! The system's palette, which gives the colours of a screen or a bitmap of 8 bits.

/// The red, green and blue of a pixel value.
///
/// First come the colours whose parts are multiples of 0x33, in two halves by blue, each ordered by
/// red, blue and green from bright to dark. Black alone is moved to the end.
pub fn colour(value: u8) -> [u8; 3] {
    const GREYS: [u8; 11] = [
        0x11, 0x22, 0x44, 0x55, 0x77, 0x88, 0xAA, 0xBB, 0xDD, 0xEE, 0xC0,
    ];
    const EXTRAS: [[u8; 3]; 4] = [[128, 0, 0], [128, 0, 128], [0, 128, 0], [0, 128, 128]];
    match value {
        0..215 => [
            value % 108 / 18,
            value % 6,
            value % 18 / 6 + value / 108 * 3,
        ]
        .map(|step| 255 - 0x33 * step),
        215..226 => [GREYS[usize::from(value - 215)]; 3],
        226..230 => EXTRAS[usize::from(value - 226)],
        _ => [0; 3],
    }
}

/// The pixel value of a colour, if the palette has it.
pub fn value(wanted: [u8; 3]) -> Option<u8> {
    // From the top, because black is the last of many black entries.
    (0..=u8::MAX).rfind(|&value| colour(value) == wanted)
}
