//! What `build.rs` derives from `resources/boards.toml`, and the means to read it.

use crate::sets::Lights;

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The board's flips are not listed, and `reach::on_cube` gives them.
#[cfg(feature = "family")]
pub const ON_CUBE: u16 = u16::MAX;
/// The same for `reach::diagonally`.
#[cfg(feature = "family")]
pub const DIAGONALLY: u16 = u16::MAX - 1;

/// One board: its sizes, and where its runs start in the pools.
pub struct Spec {
    /// In the sets: what each light flips, unless it is [`ON_CUBE`] or [`DIAGONALLY`].
    pub flips: u16,
    /// In the sets: each light's column of the inverse, then a basis of the quiet patterns.
    pub solver: u16,
    /// In the sets: every light, the big X, the cross.
    pub shapes: u16,
    /// In the sets: the ladder.
    pub puzzles: u16,
    /// Its first `title_length` bytes.
    pub title: [u8; LONGEST_TITLE],
    /// In [`PAIRS`]: each face's x and y.
    pub corners: u8,
    /// In [`PAIRS`]: `largest_random` pairs of lights that the quiet patterns cannot tell apart.
    pub twins: u8,
    /// In [`GUIDES`].
    pub guides: u8,
    pub guide_count: u8,
    pub title_length: u8,
    pub lights: u8,
    pub side: u8,
    pub cell: u8,
    pub quiet_count: u8,
    pub puzzle_count: u8,
    pub largest_random: u8,
    pub lit_only: bool,
}

/// Set number `index` of the run that begins at `start`.
///
/// The widest sets come first. Their upper halves take four bytes, those of the next one, and the
/// rest have none. The last are just two bytes wide, so a small board does not pay for the Cube.
#[cfg_attr(feature = "family", inline(never))]
#[cfg_attr(not(feature = "family"), inline(always))] // It is then just one look-up.
pub fn set(start: u16, index: u8) -> Lights {
    let at = usize::from(start + u16::from(index));
    let high = match at.checked_sub(SETS_WIDE.len()) {
        None => SETS_WIDE.get(at).map_or(0, |&bits| bits),
        Some(at) => SETS_NARROW.get(at).map_or(0, |&bits| bits.into()),
    };
    let low = match at.checked_sub(SETS_LOW.len()) {
        None => SETS_LOW.get(at).map_or(0, |&bits| bits),
        Some(at) => SETS_SHORT.get(at).map_or(0, |&bits| bits.into()),
    };
    Lights::from_halves(low, high)
}

/// The sum of those sets that `selection` names, of the run that begins at `start`.
pub fn sum(start: u16, selection: Lights) -> Lights {
    sum_half(start, selection.low()) ^ sum_half(start + 32, selection.high())
}

/// The 68000 shifts one register several times faster than two.
fn sum_half(mut at: u16, mut selection: u32) -> Lights {
    let mut sum = Lights::NONE;
    while selection != 0 {
        if selection & 1 == 1 {
            sum ^= set(at, 0);
        }
        selection >>= 1;
        at += 1;
    }
    sum
}

/// Pair number `index` of the run that begins at `start`.
#[cfg_attr(feature = "family", inline(never))]
pub fn pair(start: u8, index: u8) -> &'static [u8; 2] {
    &PAIRS[usize::from(start + index)]
}
