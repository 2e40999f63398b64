//! Released functions that take [`Lights`] for a set of taps. Nothing in the PRC calls them.

use crate::board::Board;
use crate::game::Game;
use crate::sets::{Lights, Taps};

impl Board {
    /// [`Board::solution`], as the lights to tap.
    #[deprecated = "use `Board::solution`, which gives `Taps`"]
    pub fn solve(self, position: Lights) -> Option<Lights> {
        self.solution(position).map(Taps::places)
    }

    /// [`Board::flipped_by`] a tap on each of `presses`.
    #[deprecated = "use `Board::flipped_by`, which takes `Taps`"]
    pub fn effect(self, presses: Lights) -> Lights {
        self.flipped_by(Taps::on(presses))
    }
}

impl Game {
    /// [`Game::marked`], as the lights to tap.
    #[deprecated = "use `Game::marked`, which gives `Taps`"]
    pub fn marks(&mut self) -> Lights {
        self.marked().places()
    }
}
