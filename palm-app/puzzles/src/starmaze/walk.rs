//! A player's walk through the maze: everything about Starmaze that is saved.

use super::seven_steps::RUNS;
use super::{Distances, Maze, PATTERNS, Step};

// Where each field lies in the saved bytes; docs/starmaze.md describes them.
const CELLS: usize = 0;
const FLAGS: usize = 1;
const PATTERN: usize = 2;
const MOVES: usize = 6;
const BEST: usize = 8;
const WAY_BACK: usize = 20;
const VISITED: usize = WAY_BACK + Walk::DEPTH;
const WAY_BYTES: usize = BEST + Walk::DEPTH;

const GUIDE: u8 = 0b0011;
const HELPED: u8 = 0b0100;
const CHEATED: u8 = 0b1000;

/// The count stops here. It then swings between this and one less, since its parity must stay
/// that of sun and moon.
const MOST_MOVES: u16 = 9999;

/// What marks the next move for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guide {
    /// Nothing.
    Off,
    /// One move: of a shortest path for nine cells, and otherwise of one that is sure to arrive.
    Hint,
    /// A shortest path, as far as the finish. Nine cells only.
    Solve,
    /// The seven steps, for as long as the player follows them.
    SevenSteps,
}

/// Where the player stands, how they came there, and what they have seen and achieved.
///
/// It is kept in its saved form, which costs the handheld the least code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(2))] // Its words are then read and written whole.
pub struct Walk([u8; Self::BYTES]);

impl Default for Walk {
    fn default() -> Self {
        Self::new()
    }
}

impl Walk {
    /// All zeros, and no walk until it is started.
    pub(crate) const BLANK: Self = Self([0; Self::BYTES]);

    /// How many moves can be taken back: enough for the largest maze's seven steps.
    pub const DEPTH: usize = 28;
    /// The size of the saved form.
    pub const BYTES: usize = VISITED + PATTERNS / 8;

    /// At the start of the nine-cell maze, with nothing else seen.
    pub fn new() -> Self {
        let mut walk = Self::BLANK;
        walk.start(Maze::NINE);
        walk
    }

    /// The saved form.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        self.0
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The part of the saved form that [`start`](Self::start) forgets.
    pub(crate) fn way(&self) -> [u8; WAY_BYTES] {
        let mut way = [0; WAY_BYTES];
        way[..BEST].copy_from_slice(&self.0[..BEST]);
        way[BEST..].copy_from_slice(&self.0[WAY_BACK..VISITED]);
        way
    }

    /// Takes up an earlier [`way`](Self::way) through this maze, and says whether that was
    /// possible. Any help or cheating since then counts against it.
    pub(crate) fn return_to(&mut self, way: &[u8]) -> bool {
        if way.len() != WAY_BYTES || way[CELLS] != self.0[CELLS] {
            return false;
        }
        let mut walk = self.clone();
        walk.0[..BEST].copy_from_slice(&way[..BEST]);
        walk.0[WAY_BACK..VISITED].copy_from_slice(&way[BEST..]);
        walk.0[FLAGS] |= self.0[FLAGS] & (HELPED | CHEATED);
        let possible = walk.is_sound();
        if possible {
            *self = walk;
        }
        possible
    }

    /// Reads the saved form, refusing one that contradicts the rules or itself.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut walk = Self::BLANK;
        walk.load(bytes).then_some(walk)
    }

    /// As [`from_bytes`](Self::from_bytes), in place. If they are no walk, it becomes a new one.
    pub(crate) fn load(&mut self, bytes: &[u8]) -> bool {
        let is_walk = bytes.len() == Self::BYTES && {
            self.0.copy_from_slice(bytes);
            self.is_sound()
        };
        if !is_walk {
            *self = Self::BLANK;
            self.start(Maze::NINE);
        }
        is_walk
    }

    #[inline(never)]
    fn is_sound(&self) -> bool {
        self.is_possible() && self.way_back_is_possible()
    }

    /// The maze being walked.
    pub fn maze(&self) -> Maze {
        let ring = self.0[CELLS] - 1;
        Maze { ring }
    }

    /// Where the player stands.
    pub fn pattern(&self) -> u32 {
        u32::from_be_bytes(*self.field(PATTERN))
    }

    /// Moves made since the start, less those taken back.
    pub fn moves(&self) -> u16 {
        self.word(MOVES)
    }

    /// Whether a move has been taken back since the start.
    pub fn cheated(&self) -> bool {
        self.0[FLAGS] & CHEATED != 0
    }

    /// Whether the way has been shown since the start.
    pub fn helped(&self) -> bool {
        self.0[FLAGS] & HELPED != 0
    }

    /// The fewest moves in which this maze has been finished without help or cheating.
    pub fn best(&self) -> Option<u16> {
        Some(self.word(best_at(self.maze()))).filter(|&best| best != 0)
    }

    /// Whether the player has ever stood on this pattern of the nine-cell maze.
    #[inline(never)]
    pub fn visited(&self, pattern: u32) -> bool {
        self.0[visited_at(pattern)] >> (pattern & 7) & 1 == 1
    }

    /// Every pattern of the nine-cell maze on which the player has stood.
    #[inline(always)]
    pub fn each_visited(&self, mut visit: impl FnMut(u32)) {
        for (eighth, &byte) in self.0[VISITED..].iter().enumerate() {
            let (mut rest, mut pattern) = (byte, 8 * eighth as u32);
            while rest != 0 {
                if rest & 1 == 1 {
                    visit(pattern);
                }
                (rest, pattern) = (rest >> 1, pattern + 1);
            }
        }
    }

    /// What marks the next move.
    pub fn guide(&self) -> Guide {
        match self.0[FLAGS] & GUIDE {
            0 => Guide::Off,
            1 => Guide::Hint,
            2 => Guide::Solve,
            _ => Guide::SevenSteps,
        }
    }

    /// As [`Walk::mark`], for a caller that has a table of its own, which this searches.
    pub fn marked(&self, distances: &mut Distances) -> Option<u8> {
        distances.search();
        self.mark()
    }

    /// The cell that the guide points to.
    pub fn mark(&self) -> Option<u8> {
        let (maze, pattern) = (self.maze(), self.pattern());
        match self.guide() {
            Guide::Off => None,
            Guide::Hint | Guide::Solve if maze == Maze::NINE => Distances::KNOWN.next_move(pattern),
            // Only a hint can be off the seven steps.
            _ => match self.next_step() {
                Some(step) => Some(step.cell as u8),
                None => maze.sure_move(pattern),
            },
        }
    }

    /// The next move of the seven steps, if the player stands where they would have led by now.
    #[inline(always)] // Its callers then need no room for a `Step`.
    pub fn next_step(&self) -> Option<Step> {
        let (step, cell) = self.step_and_cell();
        (step != 0).then_some(Step {
            step,
            cell: cell.into(),
        })
    }

    /// The same, with step 0 for none.
    #[inline(never)]
    fn step_and_cell(&self) -> (u8, u8) {
        let maze = self.maze();
        let (mut pattern, mut made, mut step) = (maze.start(), self.moves(), 0);
        for &[first, stride] in &RUNS {
            let mut cell = first.min(maze.centre());
            step += 1;
            loop {
                if made == 0 {
                    return (if pattern == self.pattern() { step } else { 0 }, cell);
                }
                pattern ^= maze.flips(cell);
                (cell, made) = (cell + stride, made - 1);
                if stride == 0 || cell >= maze.centre() {
                    break;
                }
            }
        }
        (0, 0)
    }

    /// Whether the player stands at the finish.
    #[inline(never)]
    pub fn is_finished(&self) -> bool {
        self.pattern() == self.maze().finish()
    }

    /// The cells last tapped, newest first: at most [`Walk::DEPTH`].
    pub fn trail(&self) -> impl Iterator<Item = u8> {
        let entries = self.0[WAY_BACK..VISITED].iter();
        entries.map_while(|entry| entry.checked_sub(1))
    }

    /// Begins a fresh walk. Best results and visited patterns are kept.
    #[inline(never)]
    pub fn start(&mut self, maze: Maze) {
        self.0[CELLS] = maze.cells();
        self.0[FLAGS] = 0;
        self.0[WAY_BACK..VISITED].fill(0);
        self.arrive(maze.start(), 0);
    }

    /// Taps a cell, and says whether that was a move.
    pub fn tap(&mut self, cell: u8) -> bool {
        let maze = self.maze();
        let Some(pattern) = maze.tap(self.pattern(), cell) else {
            return false;
        };
        let mut entry = cell + 1;
        for slot in &mut self.0[WAY_BACK..VISITED] {
            entry = core::mem::replace(slot, entry);
        }
        let moves = match self.moves() {
            MOST_MOVES => MOST_MOVES - 1,
            moves => moves + 1,
        };
        self.arrive(pattern, moves);
        let unaided = self.0[FLAGS] == 0;
        let best = best_at(maze);
        if self.is_finished() && unaided && !(1..=moves).contains(&self.word(best)) {
            self.set_word(best, moves);
        }
        true
    }

    /// Takes back the last move, which is cheating. Says whether there was one to take back.
    pub fn take_back(&mut self) -> bool {
        let mut entry = 0;
        for slot in self.0[WAY_BACK..VISITED].iter_mut().rev() {
            entry = core::mem::replace(slot, entry);
        }
        if entry == 0 {
            return false;
        }
        self.0[FLAGS] |= CHEATED;
        let pattern = self.pattern() ^ self.maze().flips(entry - 1);
        self.arrive(pattern, self.moves() - 1);
        true
    }

    /// Turns a guide on, which counts as help, or off. The seven steps begin again from the start
    /// unless the player is on them. A guide with nothing to show is not turned on.
    #[inline(never)]
    pub fn set_guide(&mut self, guide: Guide) {
        if guide == Guide::SevenSteps && self.next_step().is_none() {
            self.start(self.maze());
        }
        self.0[FLAGS] &= !GUIDE;
        if guide != Guide::Off && self.can_show(guide) {
            self.0[FLAGS] |= guide as u8 | HELPED;
        }
    }

    /// Notes that the way has been shown by other means, such as the map.
    pub fn note_help(&mut self) {
        self.0[FLAGS] |= HELPED;
    }

    #[inline(never)]
    fn can_show(&self, guide: Guide) -> bool {
        match guide {
            Guide::SevenSteps => self.next_step().is_some(),
            Guide::Solve if self.maze() != Maze::NINE => false,
            _ => self.pattern() != 0 && !self.is_finished(),
        }
    }

    #[inline(never)]
    fn arrive(&mut self, pattern: u32, moves: u16) {
        self.0[PATTERN..MOVES].copy_from_slice(&pattern.to_be_bytes());
        self.set_word(MOVES, moves);
        if self.maze() == Maze::NINE {
            self.0[visited_at(pattern)] |= 1 << (pattern & 7);
        }
        if self.guide() == Guide::Hint || !self.can_show(self.guide()) {
            self.0[FLAGS] &= !GUIDE;
        }
    }

    fn is_possible(&self) -> bool {
        let Some(maze) = Maze::new(self.0[CELLS]) else {
            return false;
        };
        for quarter in 1..7 {
            let maze = Maze { ring: 4 * quarter };
            let best = self.word(best_at(maze));
            let walkable = best & 1 == 1 && best >= maze.shortest().into() && best <= MOST_MOVES;
            if best != 0 && !(walkable && (maze != Maze::NINE || self.visited(Maze::NINE.finish())))
            {
                return false;
            }
        }
        self.0[FLAGS] <= GUIDE | HELPED | CHEATED
            && self.moves() <= MOST_MOVES
            && self.pattern() < maze.womb()
            && maze.is_sun(self.pattern()) == (self.moves() & 1 == 0)
            && self.visited(Maze::NINE.start())
            && !self.visited(Maze::NINE.womb())
            && (self.guide() == Guide::Off || self.helped() && self.can_show(self.guide()))
    }

    /// Retraces the way back under the rules. Moves are missing from it only if it overflowed,
    /// and it has room again only if some were then taken back.
    #[inline(never)]
    fn way_back_is_possible(&self) -> bool {
        let maze = self.maze();
        let (mut pattern, mut moves, mut ended) = (self.pattern(), self.moves(), false);
        let mut at = WAY_BACK;
        loop {
            if pattern == maze.womb() || maze == Maze::NINE && !self.visited(pattern) {
                return false;
            }
            if at == VISITED {
                break;
            }
            match self.0[at].checked_sub(1) {
                None => ended = true,
                Some(cell) => match maze.untap(pattern, cell) {
                    Some(before) if !ended && moves > 0 => (pattern, moves) = (before, moves - 1),
                    _ => return false,
                },
            }
            at += 1;
        }
        match moves {
            0 => pattern == maze.start(),
            _ => !ended || self.cheated(),
        }
    }

    #[inline(always)]
    fn field<const N: usize>(&self, at: usize) -> &[u8; N] {
        self.0[at..].first_chunk().unwrap_or(&[0; N])
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u16 {
        u16::from_be_bytes(*self.field(at))
    }

    #[inline(always)]
    fn set_word(&mut self, at: usize, word: u16) {
        self.0[at..at + 2].copy_from_slice(&word.to_be_bytes());
    }
}

/// The mask changes nothing, but shows the compiler that no bounds check is needed.
fn best_at(maze: Maze) -> usize {
    BEST - 2 + usize::from(maze.ring >> 1 & 0b1110)
}

fn visited_at(pattern: u32) -> usize {
    VISITED + pattern as usize % PATTERNS / 8
}
