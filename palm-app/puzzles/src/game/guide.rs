//! Which lights Hint, Nudge and Solve point to.
//!
//! On most boards that is a shortest set, solved afresh after each tap. Under the Lit Only rule
//! order matters, so it is the next tap of a plan, which is kept for as long as the player
//! follows it: planning again after every tap could lead in circles.

use crate::board::Board;
#[cfg(feature = "family")]
use crate::lit_only::Plan;
use crate::sets::{Lights, Taps};

#[derive(Clone, Debug)]
pub(crate) struct Guide {
    #[cfg(feature = "family")]
    plan: Plan,
}

impl Guide {
    pub const NONE: Guide = Guide {
        #[cfg(feature = "family")]
        plan: Plan::EMPTY,
    };

    /// The lights to tap now; none if the board has no solution.
    pub fn marks(&mut self, board: Board, lights: Lights) -> Taps {
        #[cfg(feature = "family")]
        if board.lit_only() {
            if self.plan.next().is_none() {
                self.plan.clear();
                self.plan.search(board, lights);
            }
            return self.plan.next().map_or(Taps::NONE, Taps::one);
        }
        board.solution(lights).unwrap_or(Taps::NONE)
    }

    /// How many taps the plan has left; 0 if there is none.
    pub fn planned(&self) -> u8 {
        #[cfg(feature = "family")]
        return self.plan.len();
        #[cfg(not(feature = "family"))]
        0
    }

    /// Follows a tap of the player's.
    pub fn follow(&mut self, _light: u8) {
        #[cfg(feature = "family")]
        if self.plan.next() == Some(_light) {
            return self.plan.advance();
        }
        self.forget();
    }

    /// Drops the plan, for a board that changed in some other way.
    pub fn forget(&mut self) {
        #[cfg(feature = "family")]
        self.plan.clear();
    }
}
