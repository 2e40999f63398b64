//! Counting bits. The 68000 has no instruction for it, and shifts slowly.

/// How many bits each byte has set.
pub static ONES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// The number of bits set in the first four bytes.
#[inline(always)]
pub fn in_word(bytes: &[u8]) -> u8 {
    ONES[usize::from(bytes[0])]
        + ONES[usize::from(bytes[1])]
        + ONES[usize::from(bytes[2])]
        + ONES[usize::from(bytes[3])]
}

/// The number of bits set in a word.
#[inline(never)]
pub fn count(bits: u32) -> u8 {
    in_word(&bits.to_ne_bytes())
}
