//! What the commands that read or write many boards have in common.

mod codes;
pub mod kind;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use puzzles::random::Rng;

/// The generator for `--seed`, or one that differs from run to run.
pub fn generator(seed: Option<u64>) -> Rng {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut rng = Rng::new(seed as u32);
    rng.stir((seed >> 32) as u32);
    rng
}

/// A count of boards on the terminal, for a long job whose output goes elsewhere.
pub struct Progress {
    boards: u64,
    next_report: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(500);

    pub fn start() -> Self {
        let is_wanted = io::stderr().is_terminal() && !io::stdout().is_terminal();
        Self {
            boards: 0,
            next_report: is_wanted.then(|| Instant::now() + Self::INTERVAL),
            is_shown: false,
        }
    }

    pub fn count_board(&mut self) {
        self.boards += 1;
        if self.next_report.is_some_and(|due| Instant::now() >= due) {
            self.next_report = Some(Instant::now() + Self::INTERVAL);
            self.is_shown = write!(io::stderr(), "\r{} boards", self.boards).is_ok();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
