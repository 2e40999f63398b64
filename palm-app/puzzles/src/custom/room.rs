//! Where a [`Dealer`](super::Dealer) keeps its solver.
//!
//! A solver is a fifth of the first Pilot's heap, and the Cube and Starmaze need that. So on the
//! handheld it is there only between [`Room::keep`]`(true)` and `keep(false)`.

use crate::algebra::Solver;

#[cfg(not(target_arch = "m68k"))]
#[derive(Clone, Debug)]
pub struct Room(Solver);

#[cfg(not(target_arch = "m68k"))]
impl Room {
    pub const BLANK: Self = Self(Solver::BLANK);

    pub fn keep(&mut self, _wanted: bool) -> bool {
        true
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn solver(&self) -> &Solver {
        &self.0
    }

    pub fn solver_mut(&mut self) -> &mut Solver {
        &mut self.0
    }
}

#[cfg(target_arch = "m68k")]
pub use in_the_heap::Room;

#[cfg(target_arch = "m68k")]
mod in_the_heap {
    use super::Solver;
    use palmos::memory::Chunk;

    pub struct Room(Option<Chunk<Solver>>);

    impl Room {
        pub const BLANK: Self = Self(None);

        /// Takes or frees the memory, and says whether there was enough.
        pub fn keep(&mut self, wanted: bool) -> bool {
            if wanted != self.0.is_some() {
                self.0 = wanted.then(|| Chunk::new(|| Solver::BLANK)).flatten();
            }
            wanted == self.0.is_some()
        }

        pub fn clear(&mut self) {
            if let Some(solver) = &mut self.0 {
                solver.clear();
            }
        }

        pub fn solver(&self) -> &Solver {
            self.0.as_deref().expect("a grid has its solver")
        }

        pub fn solver_mut(&mut self) -> &mut Solver {
            self.0.as_deref_mut().expect("a grid has its solver")
        }
    }

    impl Clone for Room {
        fn clone(&self) -> Self {
            Self((self.0.as_deref()).and_then(|solver| Chunk::new(|| solver.clone())))
        }
    }

    impl core::fmt::Debug for Room {
        fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
            self.0.as_deref().fmt(out)
        }
    }
}
