//! Solving when only lit lights may be tapped.
//!
//! The algebra gives the set of lights that are *due* a tap; what remains is to order it. A due
//! light is lit exactly when an even number of its neighbours are due, so each tap takes an even
//! number of links out of the due set. A connected piece with an odd number of links therefore
//! cannot be cleared by its own taps, and the planner avoids taps that break off such pieces.
//!
//! When no due light is lit, some other light is, and only a due neighbour can have lit it.
//! Tapping the lit one, the due one and the lit one again is legal, and amounts to tapping just
//! the due one. So every position is solved, in at most three taps for each due light.

use crate::board::Board;
use crate::rng::Rng;
use crate::sets::{Lights, Taps};
use crate::tables;

/// No further ordering is begun after this many lights have been visited.
const EFFORT: u16 = 2000;

/// Nor after this many, however few lights each visits.
const MOST_ROUNDS: u16 = 8;

/// A sequence of taps on lit lights that ends on a dark board, and how far along it play is.
#[derive(Clone, Debug)]
pub struct Plan {
    taps: [u8; Plan::LONGEST],
    done: u8,
    end: u8,
}

impl Default for Plan {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Plan {
    #[cfg(feature = "family")]
    pub(crate) fn clear(&mut self) {
        (self.done, self.end) = (0, 0);
    }

    /// The most taps in a plan.
    pub const LONGEST: usize = 3 * tables::MAX_LIT_ONLY_LIGHTS as usize;

    pub(crate) const EMPTY: Self = Self {
        taps: [0; Plan::LONGEST],
        done: 0,
        end: 0,
    };

    /// Plans from `position`. The same position always gets the same plan. It is empty on a
    /// board that does not have the Lit Only rule.
    #[inline(always)] // Otherwise the plan is on the stack twice.
    pub fn new(board: Board, position: Lights) -> Self {
        let mut plan = Self::default();
        if board.lit_only() {
            plan.search(board, position);
        }
        plan
    }

    /// The light to tap now.
    pub fn next(&self) -> Option<u8> {
        self.taps().first().copied()
    }

    /// Notes that [`next`](Self::next) was tapped.
    pub fn advance(&mut self) {
        if !self.is_empty() {
            self.done += 1;
        }
    }

    /// The taps still to make.
    pub fn taps(&self) -> &[u8] {
        self.taps
            .get(usize::from(self.done)..usize::from(self.end))
            .unwrap_or_default()
    }

    /// How many taps are still to make.
    pub fn len(&self) -> u8 {
        self.end - self.done
    }

    /// Whether no tap is left.
    pub fn is_empty(&self) -> bool {
        self.done == self.end
    }

    #[inline(never)]
    fn push(&mut self, light: u8) {
        if let Some(tap) = self.taps.get_mut(usize::from(self.end)) {
            *tap = light;
            self.end += 1;
        }
    }

    /// Tries orderings until one has no more detours than the odd pieces call for.
    #[inline(never)]
    pub(crate) fn search(&mut self, board: Board, position: Lights) {
        let mut planner = Planner { board, visits: 0 };
        let due = board.solution(position).unwrap_or_default();
        let goal = due.count() + 2 * planner.odd_pieces(due, due);
        let (mut best, mut shortest, mut round) = (0, u8::MAX, 0);
        while planner.visits < EFFORT && round < MOST_ROUNDS {
            planner.order(position, due, round, self);
            if self.end <= goal {
                return;
            }
            if self.end < shortest {
                (best, shortest) = (round, self.end);
            }
            round += 1;
        }
        // Ordering again is cheaper than the stack for a second plan.
        planner.order(position, due, best, self);
    }
}

/// Whether the planner's first ordering taps each due light once and no other. Such a position
/// is one that unplaying distinct lights makes, and its [`Plan`] is certain to be shortest.
#[inline(never)]
pub(crate) fn is_direct(board: Board, position: Lights, due: Taps) -> bool {
    let mut planner = Planner { board, visits: 0 };
    if planner.odd_pieces(due, due) > 0 {
        return false;
    }
    let mut plan = Plan::default();
    planner.order(position, due, 0, &mut plan);
    plan.end == due.count()
}

struct Planner {
    board: Board,
    visits: u16,
}

impl Planner {
    /// Fills `plan` with ordering number `round`. Round 0 prefers low-numbered lights, which
    /// depends on the position alone, so planning again part-way gives the rest of the same plan.
    #[inline(never)]
    fn order(&mut self, mut lit: Lights, mut due: Taps, round: u16, plan: &mut Plan) {
        let mut rng = Rng::new(round.into());
        plan.end = 0;
        while let Some(any_lit) = lit.first() {
            let mut ready = Taps::on(lit) & due;
            let mut choice = None;
            while !ready.is_empty() {
                let one = if round == 0 {
                    ready
                } else {
                    rng.choose(ready, 1)
                };
                let light = one.first().unwrap_or(0);
                ready ^= Taps::one(light);
                choice = Some(light);
                // The parities of the pieces add up to that of the whole, so one odd piece
                // is no worse than before.
                let around = Taps::on(self.board.flips(light));
                if self.odd_pieces(due ^ Taps::one(light), around) <= 1 {
                    break;
                }
            }
            let light = if let Some(light) = choice {
                plan.push(light);
                light
            } else {
                let light = (Taps::on(self.board.flips(any_lit)) & due)
                    .first()
                    .unwrap_or(0);
                plan.push(any_lit);
                plan.push(light);
                plan.push(any_lit);
                light
            };
            lit ^= self.board.flips(light);
            due ^= Taps::one(light);
        }
    }

    /// How many of the connected pieces of `due` that meet `seeds` have an odd number of links.
    #[inline(never)]
    fn odd_pieces(&mut self, mut due: Taps, seeds: Taps) -> u8 {
        let mut pieces = 0;
        // Pressing a piece's lights in any order meets a lit one once for each link, modulo 2.
        let mut lit = Lights::NONE;
        while !(seeds & due).is_empty() {
            let mut frontier = (seeds & due).take_first();
            let mut odd = false;
            while let Some(light) = frontier.first() {
                let one = frontier.take_first();
                let flips = self.board.flips(light);
                odd ^= !(lit & one.places()).is_empty();
                lit ^= flips;
                due ^= one;
                frontier = (frontier | Taps::on(flips)) & due;
                self.visits += 1;
            }
            pieces += u8::from(odd);
        }
        pieces
    }
}
