//! The linear algebra of any board: up to 100 lights, of two colours or three.
//!
//! It needs no allocator and no tables made beforehand, so it serves a board that is made at run
//! time. The build script compiles it too, to work out the tables of the boards that are not.

mod digits;
mod solver;

#[cfg(feature = "family")]
pub(crate) use digits::Digits;
pub use digits::{Colours, Counts, MOST_LIGHTS, Position};
pub use solver::{MOST_QUIET, Solver, Unfit};

/// All that the algebra needs to know of a board.
pub trait Rules {
    /// How many lights there are.
    fn lights(&self) -> u8;

    /// How many colours a light goes through, counting off.
    fn colours(&self) -> Colours;

    /// What one tap on `light` makes of the dark board.
    fn reach(&self, light: u8) -> Position;

    /// Taps a light `times` times. One fewer than there are colours takes a tap back.
    fn tap(&self, position: &mut Position, light: u8, times: u8) {
        let colours = self.colours();
        let reach = self.reach(light);
        position.0.add(&reach.0, times % colours.count(), colours);
    }

    /// Makes all of `taps`.
    fn play(&self, position: &mut Position, taps: &Counts) {
        for light in 0..self.lights() {
            self.tap(position, light, taps.get(light));
        }
    }
}
