//! What only the nine-cell maze has: pattern numbers, shortest paths and a map.

use super::Maze;

/// How many patterns nine cells make.
pub const PATTERNS: usize = 512;

/// Each cell's number in the Lo Shu magic square: clockwise from the top, then the centre.
static LO_SHU: [u8; 9] = [9, 2, 7, 6, 1, 8, 3, 4, 5];

/// The number by which players know a pattern: 2^(k−1) for each black cell that holds k.
#[inline(never)]
pub fn number(pattern: u32) -> u16 {
    let (mut rest, mut number) = (pattern as u16, 0);
    for &k in &LO_SHU {
        number |= (rest & 1) << k;
        rest >>= 1;
    }
    number >> 1
}

/// The pattern with this number, which must be below 512.
pub fn from_number(number: u16) -> Option<u32> {
    if usize::from(number) >= PATTERNS {
        return None;
    }
    let mut pattern = 0;
    for &k in LO_SHU.iter().rev() {
        pattern = pattern << 1 | u32::from(number << 1 >> k & 1);
    }
    Some(pattern)
}

/// How far every pattern is from the finish.
pub struct Distances {
    /// Half a byte for each: one more than the distance, so that 0 is a pattern not reached.
    ranks: [u8; PATTERNS / 2],
}

impl Distances {
    /// A table not yet searched.
    pub const EMPTY: Self = Self {
        ranks: [0; PATTERNS / 2],
    };

    /// A table that was searched while compiling, which spares a handheld the wait.
    pub const KNOWN: &Self = &{
        let mut distances = Self::EMPTY;
        distances.search();
        distances
    };

    /// Searches breadth first, backwards from the finish, unless that is already done.
    pub const fn search(&mut self) -> &Self {
        let finish = Maze::NINE.finish();
        let (mut queue, mut head, mut tail) = ([finish; PATTERNS], 0, 0);
        if self.rank(finish) == 0 {
            self.set_rank(finish, 1);
            tail = 1;
        }
        while head < tail {
            let (pattern, mut cell) = (queue[head], 1);
            while cell < PATTERNS as u32 {
                let before = pattern ^ Maze::NINE.flips_of(cell);
                if pattern & cell == 0 && self.rank(before) == 0 {
                    self.set_rank(before, self.rank(pattern) + 1);
                    queue[tail] = before;
                    tail += 1;
                }
                cell <<= 1;
            }
            head += 1;
        }
        self
    }

    #[inline(never)]
    const fn rank(&self, pattern: u32) -> u8 {
        let both = self.ranks[pattern as u8 as usize];
        if pattern & 256 == 0 {
            both & 15
        } else {
            both >> 4
        }
    }

    const fn set_rank(&mut self, pattern: u32, rank: u8) {
        self.ranks[pattern as u8 as usize] |= rank << (4 * (pattern >> 8));
    }

    /// The fewest moves from `pattern` to the finish; `None` from the Pit.
    pub fn to_finish(&self, pattern: u32) -> Option<u8> {
        self.rank(pattern).checked_sub(1)
    }

    /// The first move of a shortest path; `None` at the finish and in the Pit.
    #[inline(never)]
    pub fn next_move(&self, pattern: u32) -> Option<u8> {
        let nearer = self
            .rank(pattern)
            .checked_sub(1)
            .filter(|&rank| rank != 0)?;
        (0..9).find(|&cell| {
            let next = Maze::NINE.tap(pattern, cell);
            next.is_some_and(|next| self.rank(next) == nearer)
        })
    }
}

/// A place on the map.
///
/// The nine moves are linearly independent, so a pattern is fixed by which cells have been
/// tapped an odd number of times since the start: the maze is a nine-dimensional cube. The map
/// unfolds that cube, with the centre and yang along a row and the yin down a column, each in
/// Gray code. So a passage never leaves its row or column, and next-door places are always
/// joined by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 0 at the left.
    pub column: u8,
    /// From 0 at the top.
    pub row: u8,
}

/// For each cell, the row and column, as two bytes, of the start with that cell flipped.
static SHIFTS: [u16; 9] = {
    let (mut shifts, mut taps) = ([0; 9], 0);
    while taps < PATTERNS {
        let (mut place, mut flipped, mut cell) = (Place::START, 0, 0);
        while cell < 9 {
            if taps >> cell & 1 == 1 {
                (place, flipped) = (place.across(cell), flipped ^ Maze::NINE.flips_of(1 << cell));
            }
            cell += 1;
        }
        if flipped.is_power_of_two() {
            shifts[flipped.ilog2() as usize] = u16::from_be_bytes([place.row, place.column]);
        }
        taps += 1;
    }
    shifts
};

impl Place {
    /// The map's width in places.
    pub const COLUMNS: u8 = 32;
    /// The map's height in places.
    pub const ROWS: u8 = 16;
    /// Where the start is.
    pub const START: Self = Self { column: 0, row: 0 };

    /// Where a tap on `cell` leads. Flipping bit k of a Gray code flips bits 0 to k of the
    /// number that it stands for.
    pub const fn across(self, cell: u8) -> Self {
        let Self { column, row } = self;
        let mirror = (2 << (cell >> 1)) - 1;
        if cell & 1 == 0 {
            let column = column ^ mirror;
            Self { column, row }
        } else {
            let row = row ^ mirror;
            Self { column, row }
        }
    }

    /// Where a pattern is. Each cell that differs from the start moves it by a fixed mirroring.
    #[inline(never)]
    pub fn of(pattern: u32) -> Self {
        let (mut place, mut rest) = (0, (pattern ^ Maze::NINE.start()) as u16);
        for shift in &SHIFTS {
            if rest & 1 == 1 {
                place ^= shift;
            }
            rest >>= 1;
        }
        let [row, column] = place.to_be_bytes();
        Self { column, row }
    }

    /// The pattern at this place.
    #[inline(never)]
    pub fn pattern(self) -> u32 {
        let mut odd_taps = [self.column ^ self.column >> 1, self.row ^ self.row >> 1];
        let mut pattern = Maze::NINE.start();
        for cell in 0..9 {
            if odd_taps[0] & 1 == 1 {
                pattern ^= Maze::NINE.flips(cell);
            }
            odd_taps = [odd_taps[1], odd_taps[0] >> 1];
        }
        pattern
    }
}
