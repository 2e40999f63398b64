//! Classic's deals: every board of the minimum asked is equally likely, and none is thrown away.
//!
//! A deal draws how many presses fall in each class, weighted by how many boards those numbers
//! account for, and then the lights within each class.
//!
//! A *split* is a number of presses for each of A, B and C. A has at least as many as B, and the
//! split stands for its mirror image too. Its weight is three times its number of boards, which
//! makes it whole where three solutions tie. Its sides are A's presses, in the high four bits, and
//! B's. Splits are listed by their total, the largest first.

use super::{A, B, C, D};
use crate::rng::Rng;
use crate::tables::{
    CLASSIC_BY_CLASS, CLASSIC_SPLIT_SIDES, CLASSIC_SPLIT_STARTS, CLASSIC_SPLIT_WEIGHTS,
    CLASSIC_WEIGHTS, SETS_LOW, SPECS,
};

/// Pascal's triangle: entry *k* of row *n* is the number of ways to choose *k* of *n* lights.
/// No shortest set has eight presses in a class.
static PASCAL: [[u8; 8]; A as usize + 1] = {
    let mut rows = [[1, 0, 0, 0, 0, 0, 0, 0]; _];
    let mut n = 1;
    while n < rows.len() {
        let mut k = 1;
        while k < 8 {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
};

#[inline(always)]
fn choices(n: u8, k: u8) -> u8 {
    PASCAL[usize::from(n)][usize::from(k) % 8]
}

/// A uniformly drawn board of this minimum, which is at most 15.
#[inline(always)]
pub fn deal(minimum: u8, rng: &mut Rng) -> u32 {
    let mut ticket = rng.below_wide(CLASSIC_WEIGHTS[usize::from(minimum) % 16]);
    let start = |total: u8| CLASSIC_SPLIT_STARTS[usize::from(total) % 16];
    let mut total = minimum;
    for at in start(minimum)..CLASSIC_SPLIT_SIDES.len() as u8 {
        while total > 0 && at >= start(total - 1) {
            total -= 1;
        }
        let (d, sides) = (minimum - total, CLASSIC_SPLIT_SIDES[usize::from(at)]);
        let (a, b, weight) = (
            sides >> 4,
            sides & 15,
            CLASSIC_SPLIT_WEIGHTS[usize::from(at)],
        );
        let ways = if a == b {
            choices(D, d)
        } else {
            2 * choices(D, d)
        };
        match ticket.checked_sub(u32::from(weight) * u32::from(ways)) {
            Some(rest) => ticket = rest,
            None => {
                // Half of the split's tickets stand for its mirror image.
                let first = if ticket & 1 == 0 { 0 } else { A };
                return press(first, A, a, rng)
                    ^ press(A - first, B, b, rng)
                    ^ press(A + B, C, total - a - b, rng)
                    ^ press(A + B + C, D, d, rng);
            }
        }
    }
    0
}

/// The effect of pressing `wanted` lights of the class that has `size` from `start`. The choices
/// are numbered, those without the last light first, so one random number settles them all.
#[inline(never)]
fn press(start: u8, size: u8, wanted: u8, rng: &mut Rng) -> u32 {
    const FLIPS: usize = SPECS[0].flips as usize;
    let mut number = rng.below(choices(size, wanted).into()) as u8;
    let (mut size, mut wanted) = (usize::from(size), usize::from(wanted) % 8);
    let mut effect = 0;
    while wanted > 0 {
        size = (size - 1) % 8; // The remainder only spares a check of bounds.
        if let Some(rest) = number.checked_sub(PASCAL[size][wanted]) {
            (number, wanted) = (rest, wanted - 1);
            effect ^= SETS_LOW[FLIPS + usize::from(CLASSIC_BY_CLASS[usize::from(start) + size])];
        }
    }
    effect
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_weights_add_up_to_the_census() {
        let census = [
            1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446,
            1004934, 383670, 82614, 7350,
        ];
        assert_eq!(super::CLASSIC_WEIGHTS, census.map(|boards| 3 * boards));
    }
}
