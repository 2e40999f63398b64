//! A board's algebra in the form that its tables take. A `u64` has a bit for each light.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::algebra::{Colours, Counts, Position, Rules, Solver};

/// The handheld compares every solution after each tap, and 2⁶ is what fits its time.
const MOST_QUIET: usize = 6;

pub struct Columns {
    /// What a tap on each light flips.
    pub flips: Vec<u64>,
    /// For each light, presses that put it out, and above them a bit for each quiet pattern that
    /// holds the light. Summed over a position, they solve it exactly when those bits cancel.
    pub inverse: Vec<u64>,
    /// A basis of the quiet patterns: the sets of presses that change nothing.
    pub quiet: Vec<u64>,
    solver: Solver,
}

/// A board, as what a tap on each light flips.
impl Rules for Vec<u64> {
    fn lights(&self) -> u8 {
        self.len() as u8
    }

    fn colours(&self) -> Colours {
        Colours::Two
    }

    fn reach(&self, tapped: u8) -> Position {
        Position::from_fn(64, |light| (self[usize::from(tapped)] >> light & 1) as u8)
    }
}

fn bits(taps: Counts) -> u64 {
    (0..64)
        .map(|light| u64::from(taps.get(light)) << light)
        .sum()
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

impl Columns {
    pub fn new(flips: Vec<u64>) -> Result<Self> {
        let (lights, mut solver) = (flips.len(), Solver::BLANK);
        let prepared = solver.prepare(&flips);
        let quiet: Vec<u64> = solver.quiet_patterns().map(bits).collect();
        let most = MOST_QUIET.min(64 - lights);
        ensure!(
            prepared.is_ok() && quiet.len() <= most,
            "a board of {lights} lights may have at most {most} independent quiet patterns"
        );

        let alone = |lit| Position::from_fn(64, |light| u8::from(light == lit));
        let column = |light| bits(solver.chase(&mut alone(light)));
        let mut inverse: Vec<u64> = (0..flips.lights()).map(column).collect();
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
            solver,
        })
    }

    /// The size of the smallest set with the same effect as `presses`.
    pub fn minimum(&self, presses: u64) -> u32 {
        let mut taps = Counts::from_fn(64, |light| (presses >> light & 1) as u8);
        self.solver.shorten(&mut taps);
        taps.total().into()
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
