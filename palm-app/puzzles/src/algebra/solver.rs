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
#[repr(C)] // The small fields first, within reach of the 68000's short offsets.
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
        let (tap, pivot) = (self.taps, row.first(&self.taken, false));
        let mut entry = Digits::ZERO;
        if let Some(pivot) = pivot {
            self.taken.set(pivot, 1);
            // Modulo 2 or 3 a digit is its own inverse, so this many advance the pivot by one.
            let times = row.get(pivot);
            entry.add(&row, times, self.colours);
            // Its 1 puts the pivot out, and `times` is the count that takes its place.
            entry.advance(pivot, times, self.colours);
        } else if usize::from(self.quiet_count) < MOST_QUIET {
            self.take_counts(&mut row, &mut entry);
            entry.set(tap, 1);
            self.add_quiet(&entry);
        } else {
            self.clear();
            return Err(Unfit::TooQuiet);
        }
        self.pivots[usize::from(tap)] = pivot.unwrap_or(QUIET);
        self.rows[usize::from(tap)] = entry;
        self.taps = tap + 1;
        Ok(())
    }

    /// How many taps it has taken in.
    pub(crate) fn taps(&self) -> u8 {
        self.taps
    }

    /// Whether every quiet pattern treats two lights alike. Swapping their counts then leaves a
    /// shortest solution shortest.
    pub(crate) fn are_twins(&self, one: u8, other: u8) -> bool {
        (0..self.quiet_count).all(|at| {
            let pattern = self.pattern(at);
            pattern.get(one) == pattern.get(other)
        })
    }

    /// One of the quiet patterns.
    #[inline(never)]
    fn pattern(&self, at: u8) -> &Digits {
        &self.rows[usize::from(self.quiet[usize::from(at) % MOST_QUIET])]
    }

    /// How many taps are independent.
    pub fn rank(&self) -> u8 {
        self.taps - self.quiet_count
    }

    /// A basis of the quiet patterns: the taps that change nothing.
    pub fn quiet_patterns(&self) -> impl ExactSizeIterator<Item = Counts> {
        (0..self.quiet_count).map(|at| Counts(*self.pattern(at)))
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
    #[inline(always)] // So that they are built in place.
    pub(crate) fn chase(&self, position: &mut Position) -> Counts {
        self.put_out_pivots(&mut position.0);
        let mut counts = Counts::NONE;
        self.take_counts(&mut position.0, &mut counts.0);
        counts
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
        for at in 0..self.quiet_count {
            let place = usize::from(at) % MOST_QUIET;
            if self.groups[place] == group {
                dials[place] += 1;
                if dials[place] < self.colours.count() {
                    return Some(self.pattern(at));
                }
                dials[place] = 0;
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
    fn take_counts(&self, digits: &mut Digits, counts: &mut Digits) {
        for (tap, &pivot) in (0..self.taps).zip(&self.pivots) {
            if pivot != QUIET {
                counts.set(tap, digits.get(pivot));
                digits.set(pivot, 0);
            }
        }
    }

    /// Notes that the next tap has this quiet pattern, which joins the groups that it meets.
    fn add_quiet(&mut self, pattern: &Digits) {
        let label = self.quiet_count;
        for earlier in 0..label {
            if pattern.first(self.pattern(earlier), true).is_some() {
                let joined = self.groups[usize::from(earlier)];
                for group in self.groups.iter_mut().filter(|group| **group == joined) {
                    *group = label;
                }
            }
        }
        self.groups[usize::from(label)] = label;
        self.quiet[usize::from(label)] = self.taps;
        self.quiet_count += 1;
    }
}
