//! Elimination, and the search for a shortest solution.
//!
//! Each tap in turn is combined with earlier ones so as to leave their *pivots* alone, and then
//! takes for its own pivot the first light that it still changes. If it changes none, the
//! combination is a quiet pattern. To solve is to put out each pivot in the same order.
//!
//! A pivot that has been put out stays out, so its digit is free to count the taps on the light
//! that took it. One row thus holds both a combination and its effect, in half the memory.

use super::Rules;
use super::digits::{Colours, Counts, Digits, MOST_LIGHTS, Position};

/// The most independent quiet patterns that a board may have. No grid of up to 10×10 with a
/// regular tap has more.
pub const MOST_QUIET: usize = 8;

/// Stands for the pivot of a tap that has none.
const QUIET: u8 = u8::MAX;

/// Why a board cannot be solved here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// It has more than [`MOST_LIGHTS`].
    TooLarge,
    /// It has more than [`MOST_QUIET`] independent quiet patterns.
    TooQuiet,
}

/// A board, eliminated. At 3.3 KB it belongs in the handheld's heap, not on its stack.
#[derive(Clone, Debug)]
pub struct Solver {
    colours: Colours,
    /// How many taps have been eliminated.
    taps: u8,
    quiet_count: u8,
    /// The taps that have no pivot.
    quiet: [u8; MOST_QUIET],
    /// A label for each of them. Patterns with different labels share no light.
    groups: [u8; MOST_QUIET],
    /// The lights that are pivots.
    taken: Digits,
    pivots: [u8; MOST_LIGHTS as usize],
    /// For each tap, its combination or its quiet pattern.
    rows: [Digits; MOST_LIGHTS as usize],
}

impl Solver {
    /// The solver of a board with no lights. It is all zeros, so the handheld can make one by
    /// clearing a chunk of its heap.
    pub const BLANK: Self = Self {
        colours: Colours::Two,
        taps: 0,
        quiet_count: 0,
        quiet: [0; _],
        groups: [0; _],
        taken: Digits::ZERO,
        pivots: [0; _],
        rows: [Digits::ZERO; _],
    };

    /// Becomes the solver of a board or, if that is unfit, of one with no lights.
    pub fn prepare(&mut self, rules: &impl Rules) -> Result<(), Unfit> {
        self.clear();
        if rules.lights() > MOST_LIGHTS {
            return Err(Unfit::TooLarge);
        }
        self.colours = rules.colours();
        while self.taps < rules.lights() {
            self.eliminate(rules)?;
        }
        Ok(())
    }

    /// Becomes the solver of a board with no lights.
    pub(crate) fn clear(&mut self) {
        (self.taps, self.quiet_count, self.taken) = (0, 0, Digits::ZERO);
    }

    /// One step of [`prepare`](Self::prepare): takes in the board's next tap.
    #[inline(never)]
    pub(crate) fn eliminate(&mut self, rules: &impl Rules) -> Result<(), Unfit> {
        self.colours = rules.colours();
        let mut row = rules.reach(self.taps).0;
        self.put_out_pivots(&mut row);
        if let Some(pivot) = row.first(&self.taken, false) {
            self.taken.set(pivot, 1);
            self.add_pivot(pivot, &row);
        } else if usize::from(self.quiet_count) < MOST_QUIET {
            self.add_quiet(&mut row);
        } else {
            self.clear();
            return Err(Unfit::TooQuiet);
        }
        self.taps += 1;
        Ok(())
    }

    /// How many taps it has taken in.
    pub(crate) fn taps(&self) -> u8 {
        self.taps
    }

    /// Whether every quiet pattern treats two lights alike. Swapping their counts then leaves a
    /// shortest solution shortest.
    pub(crate) fn are_twins(&self, one: u8, other: u8) -> bool {
        self.quiet.iter().take(self.quiet_count.into()).all(|&tap| {
            let pattern = &self.rows[usize::from(tap)];
            pattern.get(one) == pattern.get(other)
        })
    }

    /// How many taps are independent.
    pub fn rank(&self) -> u8 {
        self.taps - self.quiet_count
    }

    /// A basis of the quiet patterns: the taps that change nothing.
    pub fn quiet_patterns(&self) -> impl ExactSizeIterator<Item = Counts> {
        let taps = &self.quiet[..self.quiet_count.into()];
        taps.iter().map(|&tap| Counts(self.rows[usize::from(tap)]))
    }

    /// How many solutions [`shorten`](Self::shorten) compares, which is what its time depends on.
    pub fn effort(&self) -> u16 {
        let mut effort = 1;
        for group in 0..self.quiet_count {
            let mut dials = [0; MOST_QUIET];
            while self.turn(&mut dials, group).is_some() {
                effort += 1;
            }
        }
        effort
    }

    /// The fewest taps that put out `position`, or `None` if no taps do.
    pub fn solution(&self, position: &Position) -> Option<Counts> {
        if !position.0.suits(self.colours) {
            return None;
        }
        let mut left = *position;
        let mut taps = self.chase(&mut left);
        left.is_empty().then(|| {
            self.shorten(&mut taps);
            taps
        })
    }

    /// Makes the taps that put out every pivot, and returns them. The board is then dark, if it
    /// ever can be.
    pub(crate) fn chase(&self, position: &mut Position) -> Counts {
        self.put_out_pivots(&mut position.0);
        self.take_counts(&mut position.0)
    }

    /// Replaces `taps` by the fewest that have the same effect.
    ///
    /// They differ by a quiet pattern, so it tries every one. Groups that share no light are
    /// tried apart, which for the two halves of an `x` board is a sum in place of a product.
    pub fn shorten(&self, taps: &mut Counts) {
        let mut fewest = taps.total();
        for group in 0..self.quiet_count {
            let (mut trial, mut dials) = (*taps, [0; MOST_QUIET]);
            while let Some(pattern) = self.turn(&mut dials, group) {
                trial.0.add(pattern, 1, self.colours);
                let total = trial.total();
                if total < fewest {
                    (*taps, fewest) = (trial, total);
                }
            }
        }
    }

    /// Counts up by one, with a dial for each pattern of a group, and gives the pattern at which
    /// the carry stopped. That is a Gray code: adding those in turn reaches every sum once.
    fn turn(&self, dials: &mut [u8; MOST_QUIET], group: u8) -> Option<&Digits> {
        for (at, dial) in dials.iter_mut().enumerate().take(self.quiet_count.into()) {
            if self.groups[at] == group {
                *dial += 1;
                if *dial < self.colours.count() {
                    return Some(&self.rows[usize::from(self.quiet[at])]);
                }
                *dial = 0;
            }
        }
        None
    }

    /// Afterwards each pivot's digit counts taps, and the other digits are what those leave lit.
    fn put_out_pivots(&self, digits: &mut Digits) {
        for (&pivot, row) in self.pivots.iter().zip(&self.rows).take(self.taps.into()) {
            if pivot != QUIET
                && let digit @ 1.. = digits.get(pivot)
            {
                digits.add(row, self.colours.count() - digit, self.colours);
            }
        }
    }

    /// Moves the counts from the pivots to the lights that are tapped.
    fn take_counts(&self, digits: &mut Digits) -> Counts {
        let mut counts = Digits::ZERO;
        for tap in 0..self.taps {
            let pivot = self.pivots[usize::from(tap)];
            if pivot != QUIET {
                counts.set(tap, digits.get(pivot));
                digits.set(pivot, 0);
            }
        }
        Counts(counts)
    }

    fn add_pivot(&mut self, pivot: u8, combination: &Digits) {
        // Modulo 2 or 3 a digit is its own inverse, so this many advance the pivot by one.
        let times = combination.get(pivot);
        let row = &mut self.rows[usize::from(self.taps)];
        *row = Digits::ZERO;
        row.add(combination, times, self.colours);
        // The 1 puts the pivot out, and `times` is the count that takes its place.
        row.set(pivot, (1 + times) % self.colours.count());
        self.pivots[usize::from(self.taps)] = pivot;
    }

    fn add_quiet(&mut self, combination: &mut Digits) {
        let Counts(mut pattern) = self.take_counts(combination);
        pattern.set(self.taps, 1);
        let label = self.quiet_count;
        for earlier in 0..usize::from(label) {
            let other = &self.rows[usize::from(self.quiet[earlier])];
            if pattern.first(other, true).is_some() {
                let joined = self.groups[earlier];
                for group in self.groups.iter_mut().filter(|group| **group == joined) {
                    *group = label;
                }
            }
        }
        self.groups[usize::from(label)] = label;
        self.quiet[usize::from(label)] = self.taps;
        self.quiet_count += 1;
        self.rows[usize::from(self.taps)] = pattern;
        self.pivots[usize::from(self.taps)] = QUIET;
    }
}
