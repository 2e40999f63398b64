//! The moves that Undo can take back and Redo can make again.

use crate::field::Cells;

/// How many moves Undo remembers.
pub const DEPTH: usize = 32;

/// The latest taps, oldest first. Those before `done` are on the board; those from there to
/// `len` have been undone. `done <= len <= DEPTH`.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub taps: [u8; DEPTH],
    pub done: u8,
    pub len: u8,
    /// Which of the moves, from 1, is no tap but the clearing of a design; 0 if none is.
    pub clear: u8,
    /// The design that it cleared.
    pub cleared: Cells,
}

impl History {
    pub const EMPTY: History = History {
        taps: [0; _],
        done: 0,
        len: 0,
        clear: 0,
        cleared: Cells::NONE,
    };

    /// Notes a new tap, forgetting what was undone and, when full, the oldest tap.
    pub fn push(&mut self, light: u8) {
        if self.clear > self.done {
            self.clear = 0;
        }
        if usize::from(self.done) >= DEPTH {
            self.forget_oldest();
        }
        self.taps[usize::from(self.done) % DEPTH] = light;
        self.done += 1;
        self.len = self.done;
    }

    /// Notes that a design is cleared. There is room for one, so Undo then stops short of any
    /// earlier clearing.
    pub fn push_clear(&mut self, design: Cells) {
        self.push(0);
        while self.clear != 0 {
            self.forget_oldest();
        }
        (self.len, self.clear, self.cleared) = (self.done, self.done, design);
    }

    /// The light of the last move that is on the board.
    pub fn latest(&self) -> u8 {
        self.taps[usize::from(self.done - 1) % DEPTH]
    }

    fn forget_oldest(&mut self) {
        for at in 1..DEPTH {
            self.taps[at - 1] = self.taps[at];
        }
        self.done -= 1;
        self.clear = self.clear.saturating_sub(1);
    }
}
