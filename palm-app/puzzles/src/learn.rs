//! Learn's lessons: what is on the grid, which taps are wanted, and how far the learner has come.
//!
//! The method that they teach is to chase the lights down, look the bottom row up in [`TABLE`],
//! restart, tap the top lights that it names, and chase again. That taps no light twice.
//!
//! They are played on five rows and columns of [`GRID`], whose lights are small enough to leave
//! room for words. Those flip as Classic's do, but each row's numbers are [`ROW`] after the last's.

use crate::board::Board;
use crate::game::Game;
use crate::sets::{Lights, Taps};
use crate::tables::Id;

/// The board whose top left corner the lessons use: Deluxe.
pub const GRID: Board = Board(Id::B3);
/// The lights in a row or column of that corner.
pub const SIDE: u8 = 5;
/// The lights in a whole row of [`GRID`].
pub const ROW: u8 = 6;
/// How many lessons there are. The page after the last sums the method up.
pub const LESSONS: u8 = 6;
/// The first, counting from 0, that needs [`TABLE`].
pub const FIRST_WITH_TABLE: u8 = 4;

const TOP: u32 = (1 << SIDE) - 1;
const ALL: u32 = picture(b"#####/#####/#####/#####/#####");

/// A bottom row that chasing can leave, and the top lights that answer it. Bit 0 is the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The lights that are lit.
    pub bottom: u8,
    /// The lights to tap.
    pub top: u8,
}

/// Every such row, with the fewest taps that answer it. It is worked out as the game is built, by
/// tapping the top of a dark board and chasing.
pub static TABLE: [Entry; 7] = {
    let mut table = [Entry { bottom: 0, top: 0 }; _];
    let (mut found, mut seen, mut count) = (0, 1_u32, 1);
    while found < table.len() {
        let mut top = 1;
        while top <= TOP {
            let bottom = chased(flipped_by(top)) >> ((SIDE - 1) * ROW);
            if top.count_ones() == count && seen >> bottom & 1 == 0 {
                seen |= 1 << bottom;
                table[found] = Entry {
                    bottom: bottom as u8,
                    top: top as u8,
                };
                found += 1;
            }
            top += 1;
        }
        count += 1;
    }
    table
};

/// Whether a light of [`GRID`] is one that the lessons use.
pub fn has(light: u8) -> bool {
    bit(light) != 0
}

#[inline(never)]
fn bit(light: u8) -> u32 {
    1_u32.unbounded_shl(light.into()) & ALL
}

const fn picture(text: &[u8; 29]) -> u32 {
    let (mut set, mut at) = (0, 0);
    while at < text.len() {
        set |= ((text[at] == b'#') as u32) << at;
        at += 1;
    }
    set
}

/// The unused light at the end of each row keeps a tap from reaching into the next.
const fn flipped_by(taps: u32) -> u32 {
    (taps ^ taps << 1 ^ taps >> 1 ^ taps << ROW ^ taps >> ROW) & ALL
}

/// The taps that chase `lights` down to the bottom row.
const fn chase(lights: u32) -> u32 {
    let (mut taps, mut row) = (0, TOP);
    while row << ROW & ALL != 0 {
        taps |= ((lights ^ flipped_by(taps)) & row) << ROW;
        row <<= ROW;
    }
    taps
}

const fn chased(lights: u32) -> u32 {
    lights ^ flipped_by(chase(lights))
}

const MIDDLE: u32 = picture(b"...../...../..#../...../.....");
const PAIR: u32 = picture(b"...../...../.#.#./...../.....");
/// The last three lessons are one story, told on Classic's seventh puzzle: a short one that two
/// chases lose unless there is a Restart between them.
const PUZZLE: u32 = picture(b"####./#...#/#...#/#...#/####.");
const LEFT_OVER: u32 = chased(PUZZLE);
const ANSWER: u32 = {
    let mut at = 0;
    while TABLE[at].bottom as u32 != LEFT_OVER >> ((SIDE - 1) * ROW) {
        at += 1;
    }
    TABLE[at].top as u32
};

/// The lights that a stage starts with, and the taps that end it.
struct Stage(u32, u32);

const fn solving(taps: u32) -> Stage {
    Stage(flipped_by(taps), taps)
}

const fn chasing(lights: u32) -> Stage {
    Stage(lights, chase(lights))
}

/// Each has its own words, and the last of each lesson says that it is done.
static STAGES: [Stage; Lesson::SLIP as usize] = [
    solving(MIDDLE),
    Stage(0, 0),
    // Order does not matter.
    solving(PAIR),
    solving(PAIR),
    Stage(0, 0),
    // Two taps cancel.
    Stage(PUZZLE, MIDDLE),
    Stage(PUZZLE ^ flipped_by(MIDDLE), MIDDLE),
    Stage(PUZZLE, 0),
    // Chasing.
    chasing(PUZZLE),
    Stage(LEFT_OVER, 0),
    // The bottom row.
    Stage(LEFT_OVER, ANSWER),
    chasing(LEFT_OVER ^ flipped_by(ANSWER)),
    Stage(0, 0),
    // Cancelling the repeats.
    Stage(LEFT_OVER, 0),
    Stage(PUZZLE, ANSWER),
    chasing(PUZZLE ^ flipped_by(ANSWER)),
    Stage(0, 0),
    // The summary.
    Stage(0, 0),
];

/// The first stage of each lesson, and of the summary.
static FIRST_STAGES: [u8; LESSONS as usize + 1] = [0, 2, 5, 8, 10, RESTARTING, 17];
/// The stage that takes the same taps again, the other way round.
const REVERSING: u8 = 3;
/// The stage that waits for Restart.
const RESTARTING: u8 = 13;
/// The stage that shows no marks, unless the learner slips.
const UNAIDED: u8 = 15;

/// What came of a tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It was not wanted, and flipped nothing.
    Refused,
    /// It was wanted.
    Right,
    /// It put every light out, and the same board is back for another go.
    Again,
}

/// A lesson under way, or the summary.
#[derive(Clone, Debug)]
pub struct Lesson {
    lights: u32,
    /// The taps that the stage still wants, and those of them that may come next.
    wanted: u32,
    due: u32,
    number: u8,
    stage: u8,
    /// The last tap was a wrong one.
    slipped: bool,
}

impl Lesson {
    /// The [`words`](Self::words) for a wrong tap.
    pub const SLIP: u8 = 18;

    /// The first lesson; but the summary for a player who has chased Classic's lights down, and
    /// so has come for the table.
    pub fn suited_to(game: &Game) -> Self {
        let lights = game.lights().low();
        let chased = game.board() == Board::CLASSIC && lights != 0 && lights << 12 == 0;
        Self::new(if chased { LESSONS } else { 0 })
    }

    /// The start of a lesson, counting from 0. Any number beyond them is the summary.
    #[inline(always)] // So that it is built in place.
    pub fn new(number: u8) -> Self {
        let mut lesson = Self {
            lights: 0,
            wanted: 0,
            due: 0,
            number: 0,
            stage: 0,
            slipped: false,
        };
        lesson.open(number);
        lesson
    }

    /// Which lesson it is, or [`LESSONS`] for the summary.
    pub fn number(&self) -> u8 {
        self.number
    }

    /// What to say, as a place in the list of Learn's words.
    pub fn words(&self) -> u8 {
        if self.slipped { Self::SLIP } else { self.stage }
    }

    /// What is lit on [`GRID`].
    pub fn lights(&self) -> Lights {
        Lights::from_halves(self.lights, 0)
    }

    /// The taps to point out.
    pub fn marks(&self) -> Taps {
        let hidden = self.stage == UNAIDED && !self.slipped;
        Taps::from_halves(if hidden { 0 } else { self.due }, 0)
    }

    /// Whether the thing to do is on the grid, and not on a button.
    pub fn awaits_tap(&self) -> bool {
        self.wanted != 0
    }

    /// Whether the thing to do is to press Restart.
    pub fn awaits_restart(&self) -> bool {
        self.stage == RESTARTING
    }

    /// Goes on or back to the start of another lesson, round a ring that has the summary in it too.
    /// But if Restart is awaited, to go on is to put the puzzle back as it was given.
    pub fn turn(&mut self, forwards: bool) {
        if forwards && self.awaits_restart() {
            return self.begin(RESTARTING + 1);
        }
        self.open(match (forwards, self.number) {
            (true, LESSONS) => 0,
            (true, number) => number + 1,
            (false, number) => number.wrapping_sub(1),
        });
    }

    /// Taps a light of [`GRID`]. A wrong one changes nothing but the words, so the lesson can
    /// always be finished.
    pub fn tap(&mut self, light: u8) -> Reply {
        let tap = bit(light);
        if tap & self.due == 0 {
            self.slipped |= tap != 0 && self.awaits_tap();
            return Reply::Refused;
        }
        self.lights ^= flipped_by(tap);
        self.wanted ^= tap;
        self.go_on();
        if !self.awaits_tap() {
            self.begin(self.stage + 1);
            if self.stage == REVERSING {
                self.due = tap;
                return Reply::Again;
            }
        }
        Reply::Right
    }

    fn open(&mut self, number: u8) {
        self.number = number.min(LESSONS);
        self.begin(FIRST_STAGES[usize::from(self.number)]);
    }

    fn begin(&mut self, stage: u8) {
        if let Some(&Stage(lights, taps)) = STAGES.get(usize::from(stage)) {
            (self.stage, self.lights, self.wanted) = (stage, lights, taps);
            self.go_on();
        }
    }

    /// Taps are due a row at a time, from the top.
    fn go_on(&mut self) {
        let mut row = TOP;
        while row != 0 && row & self.wanted == 0 {
            row <<= ROW;
        }
        (self.due, self.slipped) = (row & self.wanted, false);
    }
}
