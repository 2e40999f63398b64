//! The moves that Undo can take back and Redo can make again.

/// How many moves Undo remembers.
pub const DEPTH: usize = 32;

/// The latest taps, oldest first. Those before `done` are on the board; those from there to
/// `len` have been undone. `done <= len <= DEPTH`.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub taps: [u8; DEPTH],
    pub done: u8,
    pub len: u8,
}

impl History {
    /// Notes a new tap, forgetting what was undone and, when full, the oldest tap.
    pub fn push(&mut self, light: u8) {
        if usize::from(self.done) >= DEPTH {
            for at in 1..DEPTH {
                self.taps[at - 1] = self.taps[at];
            }
            self.done = DEPTH as u8 - 1;
        }
        self.taps[usize::from(self.done)] = light;
        self.done += 1;
        self.len = self.done;
    }

    pub fn undo(&mut self) -> Option<u8> {
        self.done = self.done.checked_sub(1)?;
        Some(self.taps[usize::from(self.done) % DEPTH])
    }

    pub fn redo(&mut self) -> Option<u8> {
        if self.done == self.len {
            return None;
        }
        self.done += 1;
        Some(self.taps[usize::from(self.done - 1) % DEPTH])
    }
}
