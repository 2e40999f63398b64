//! Classic deals: every board of the minimum asked is equally likely, and none is thrown away.
//!
//! The lights fall into four classes by which quiet patterns hold them: D is in none, and each of
//! the three patterns is two of A, B and C. Adding a pattern shortens a set exactly when the set
//! covers over half of it, so whether a set is shortest depends only on how many presses it has
//! in each class. A deal draws those four numbers, weighted by how many boards they account for,
//! and then the lights within each class.

use super::Rng;
use crate::Lights;
use crate::tables::CLASSIC_CLASSES;

/// The size of class D, and of A, B and C.
const FREE: u8 = CLASSIC_CLASSES[0].count_ones() as u8;
const A: u8 = CLASSIC_CLASSES[1].count_ones() as u8;
const B: u8 = CLASSIC_CLASSES[2].count_ones() as u8;
const C: u8 = CLASSIC_CLASSES[3].count_ones() as u8;

const LARGEST: usize = (FREE + (A + B + C) / 2) as usize;

/// Pascal's triangle as far as the largest class, row *n* starting at *n*(*n* + 1)/2.
static PASCAL: [u8; 45] = {
    let mut triangle = [1; 45];
    let mut n = 2;
    while n <= 8 {
        let (row, mut k) = (n * (n + 1) / 2, 1);
        while k < n {
            triangle[row + k] = triangle[row - n + k - 1] + triangle[row - n + k];
            k += 1;
        }
        n += 1;
    }
    triangle
};

/// For each minimum, the weight of all its boards together.
static TOTALS: [u32; LARGEST + 1] = {
    let mut totals = [0; LARGEST + 1];
    let mut minimum = 0;
    while minimum <= LARGEST {
        let mut ticket = u32::MAX;
        draw(minimum as u8, &mut ticket);
        totals[minimum] = u32::MAX - ticket;
        minimum += 1;
    }
    totals
};

const fn choices(n: u8, k: u8) -> u16 {
    PASCAL[(n * (n + 1) / 2 + k) as usize] as u16
}

/// Takes the weight of each way to share `minimum` presses among the classes off `ticket`, and
/// returns the first that outweighs what is left, in the order of [`CLASSIC_CLASSES`].
const fn draw(minimum: u8, ticket: &mut u32) -> [u8; 4] {
    let mut a = 0;
    while a <= A {
        let mut b = 0;
        while b <= B && a + b <= (A + B) / 2 {
            let mut c = minimum.saturating_sub(a + b + FREE);
            while c <= C && a + c <= (A + C) / 2 && b + c <= (B + C) / 2 && a + b + c <= minimum {
                let free = minimum - a - b - c;
                // Each pattern that is exactly half covered gives the board another shortest set.
                // A board weighs 12 in all, so that 1, 2, 3 or 4 sets can share it evenly.
                let ties = (a + b == (A + B) / 2) as usize
                    + (a + c == (A + C) / 2) as usize
                    + (b + c == (B + C) / 2) as usize;
                let share = [12u8, 6, 4, 3][ties] as u16;
                let weight = (choices(A, a) * choices(B, b)) as u32
                    * (choices(C, c) * choices(FREE, free) * share) as u32;
                if *ticket < weight {
                    return [free, a, b, c];
                }
                *ticket -= weight;
                c += 1;
            }
            b += 1;
        }
        a += 1;
    }
    [0; 4]
}

/// A shortest solution of a uniformly drawn board of this minimum.
pub fn presses(minimum: u8, rng: &mut Rng) -> Lights {
    let mut ticket = rng.below_wide(TOTALS[usize::from(minimum)]);
    let counts = draw(minimum, &mut ticket);
    let mut presses = Lights::NONE;
    for (&class, &count) in CLASSIC_CLASSES.iter().zip(&counts) {
        presses ^= rng.choose(Lights::from_halves(class, 0), count);
    }
    presses
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_weights_add_up_to_the_census() {
        let census = [
            1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446,
            1004934, 383670, 82614, 7350,
        ];
        assert_eq!(super::TOTALS, census.map(|boards| 12 * boards));
    }
}
