//! Solves plain grids of up to 100×100, which are too large for the handheld's algebra.
//!
//! The taps on the top row decide all the others, by chasing the lights down. So the system to
//! eliminate has only a row's worth of unknowns, and a row fits in one integer.

/// With more independent quiet patterns than this, not every solution is compared.
pub const MOST_QUIET: usize = 24;

/// How many patterns are compared at once: the table of their sums then stays in the cache.
const BATCH: usize = 14;

pub struct Plain {
    width: usize,
    height: usize,
    /// What some taps on the top row leave on the bottom one, and those taps. No entry leaves
    /// the lowest light that an earlier one does.
    pivots: Vec<(u128, u128)>,
    /// A basis of the taps that change nothing, a row to an integer.
    quiet: Vec<Vec<u128>>,
}

impl Plain {
    pub fn new(width: usize, height: usize) -> Self {
        let mut plain = Self {
            width,
            height,
            pivots: Vec::new(),
            quiet: Vec::new(),
        };
        let dark = vec![0; height];
        for column in 0..width {
            let top = 1 << column;
            match plain.reduce(plain.chase(&dark, top).1, top) {
                (0, top) => plain.quiet.push(plain.chase(&dark, top).0),
                pivot => plain.pivots.push(pivot),
            }
        }
        plain
    }

    /// A board that can be solved has two to this power of solutions.
    pub fn quiet_count(&self) -> usize {
        self.quiet.len()
    }

    /// Taps that put out `cells`: the fewest, unless there are over [`MOST_QUIET`] patterns.
    pub fn solution(&self, cells: &[u8]) -> Option<Vec<u8>> {
        let pack =
            |row: &[u8]| (row.iter().rev()).fold(0, |all, &cell| all << 1 | u128::from(cell));
        let board: Vec<u128> = cells.chunks(self.width).map(pack).collect();
        let (0, top) = self.reduce(self.chase(&board, 0).1, 0) else {
            return None;
        };
        let mut taps = self.chase(&board, top).0;
        let at_once = match self.quiet.len() {
            ..=MOST_QUIET => MOST_QUIET,
            _ => BATCH + 4,
        };
        for patterns in self.quiet.chunks(at_once) {
            self.shorten(&mut taps, patterns);
        }
        let unpack = |row: u128| (0..self.width).map(move |column| (row >> column) as u8 & 1);
        Some(taps.into_iter().flat_map(unpack).collect())
    }

    /// Taps `top`, and then below each light left lit. Gives the taps, and the bottom row's lights.
    fn chase(&self, board: &[u128], top: u128) -> (Vec<u128>, u128) {
        let mask = (1 << self.width) - 1;
        let mut taps = Vec::with_capacity(self.height);
        let (mut above, mut here) = (0, top);
        for lights in board {
            taps.push(here);
            (above, here) = (here, (lights ^ above ^ here ^ here << 1 ^ here >> 1) & mask);
        }
        (taps, here)
    }

    fn reduce(&self, mut left: u128, mut top: u128) -> (u128, u128) {
        for &(leaves, taps) in &self.pivots {
            if left >> leaves.trailing_zeros() & 1 == 1 {
                (left, top) = (left ^ leaves, top ^ taps);
            }
        }
        (left, top)
    }

    /// Adds the sum of `patterns` that leaves the fewest taps.
    ///
    /// Count a light as -1 if it is tapped and 1 if not, under the set of patterns that hold it.
    /// The Walsh-Hadamard transform of those counts is, for each sum of patterns, the untapped
    /// lights less the tapped: a few additions for each solution, whatever the board's size.
    fn shorten(&self, taps: &mut [u128], patterns: &[Vec<u128>]) {
        let mut lights = Vec::with_capacity(self.width * self.height);
        for (row, tapped) in taps.iter().enumerate() {
            for column in 0..self.width {
                let bit = |row: u128| (row >> column) as usize & 1;
                let set =
                    (patterns.iter().rev()).fold(0, |set, pattern| set << 1 | bit(pattern[row]));
                lights.push((set, 1 - 2 * bit(*tapped) as i16));
            }
        }
        let low = patterns.len().min(BATCH);
        let mut scores = vec![0i16; 1 << low];
        let (mut best, mut best_sum) = (i16::MIN, 0);
        for high in 0..1usize << (patterns.len() - low) {
            scores.fill(0);
            for &(set, count) in &lights {
                let is_flipped = (set >> low & high).count_ones() as i16 & 1;
                scores[set & ((1 << low) - 1)] += count * (1 - 2 * is_flipped);
            }
            transform(&mut scores);
            for (sum, &score) in scores.iter().enumerate() {
                if score > best {
                    (best, best_sum) = (score, high << low | sum);
                }
            }
        }
        for (index, pattern) in patterns.iter().enumerate() {
            if best_sum >> index & 1 == 1 {
                taps.iter_mut()
                    .zip(pattern)
                    .for_each(|(row, quiet)| *row ^= quiet);
            }
        }
    }
}

/// No score exceeds the 10,000 lights, so none wraps.
fn transform(scores: &mut [i16]) {
    for level in 0..scores.len().ilog2() {
        for block in scores.chunks_exact_mut(2 << level) {
            let (without, with) = block.split_at_mut(1 << level);
            for (a, b) in without.iter_mut().zip(with) {
                (*a, *b) = (a.wrapping_add(*b), a.wrapping_sub(*b));
            }
        }
    }
}
