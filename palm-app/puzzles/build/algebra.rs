//! A board's linear algebra over GF(2). A `u64` is a set of lights.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

/// The solver compares every solution, and 2⁶ of them is what fits its time on a 68000.
const MOST_QUIET: usize = 6;

pub struct Algebra {
    /// What a tap on each light flips.
    pub flips: Vec<u64>,
    /// For each light, presses that put it out, and above them a bit for each quiet pattern that
    /// holds the light. Summed over a position, they solve it exactly when those bits cancel.
    pub inverse: Vec<u64>,
    /// A basis of the quiet patterns: the sets of presses that change nothing.
    pub quiet: Vec<u64>,
}

/// The members of a set, in order.
pub fn members(set: u64) -> impl Iterator<Item = usize> {
    (0..64).filter(move |bit| set >> bit & 1 == 1)
}

/// The sum of those `rows` that `selection` names.
pub fn sum(rows: &[u64], selection: u64) -> u64 {
    members(selection)
        .filter_map(|row| rows.get(row))
        .fold(0, |sum, row| sum ^ row)
}

impl Algebra {
    /// Gauss-Jordan elimination, on pairs of an effect and the presses that have it.
    pub fn new(flips: Vec<u64>) -> Result<Self> {
        let lights = flips.len();
        let mut pivots: Vec<(usize, u64, u64)> = Vec::new();
        let mut quiet = Vec::new();
        for (light, &flipped) in flips.iter().enumerate() {
            let (mut effect, mut presses) = (flipped, 1 << light);
            for &(pivot, its_effect, its_presses) in &pivots {
                if effect >> pivot & 1 == 1 {
                    effect ^= its_effect;
                    presses ^= its_presses;
                }
            }
            let Some(pivot) = members(effect).next() else {
                quiet.push(presses);
                continue;
            };
            for (_, its_effect, its_presses) in &mut pivots {
                if *its_effect >> pivot & 1 == 1 {
                    *its_effect ^= effect;
                    *its_presses ^= presses;
                }
            }
            pivots.push((pivot, effect, presses));
        }
        ensure!(
            quiet.len() <= MOST_QUIET && lights + quiet.len() <= 64,
            "{lights} lights with {} independent quiet patterns are more than the solver takes",
            quiet.len()
        );

        let mut inverse = vec![0; lights];
        for (pivot, _, presses) in pivots {
            inverse[pivot] = presses;
        }
        // Flipping is mutual, so the matrix is symmetric, and a position can be solved exactly
        // when it meets every quiet pattern in an even number of lights.
        for (index, &pattern) in quiet.iter().enumerate() {
            for light in members(pattern) {
                inverse[light] |= 1 << (lights + index);
            }
        }
        Ok(Self {
            flips,
            inverse,
            quiet,
        })
    }

    /// The size of the smallest set with the same effect as `presses`.
    pub fn minimum(&self, presses: u64) -> u32 {
        let sizes = (0..1 << self.quiet.len())
            .map(|which| (presses ^ sum(&self.quiet, which)).count_ones());
        sizes.min().unwrap_or(0)
    }

    /// The lights, grouped by which quiet patterns hold them. Those in none have the key 0.
    pub fn classes(&self) -> BTreeMap<u64, u64> {
        let mut classes = BTreeMap::new();
        for (light, entry) in self.inverse.iter().enumerate() {
            let key = entry.unbounded_shr(self.flips.len() as u32);
            *classes.entry(key).or_default() |= 1 << light;
        }
        classes
    }

    /// Pairs of lights of one class; a light that is in no quiet pattern is paired with itself.
    ///
    /// One light from each pair covers at most half of any quiet pattern, so adding a quiet
    /// pattern cannot shorten that set, nor any part of it.
    pub fn twins(&self) -> Vec<[u8; 2]> {
        let mut twins = Vec::new();
        for (key, class) in self.classes() {
            let lights: Vec<u8> = members(class).map(|light| light as u8).collect();
            if key == 0 {
                twins.extend(lights.iter().map(|&light| [light; 2]));
            } else {
                twins.extend(lights.as_chunks().0);
            }
        }
        twins
    }
}
