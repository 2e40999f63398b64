//! Codes: a short name for any puzzle of any board, to be read out, typed or beamed.
//!
//! `docs/codes.md` gives the format, which is released.

use crate::algebra::Colours;
use crate::custom::Tap;
use crate::field::{Cells, Field};

/// The characters of a code, in the order of their values. No two look alike, and none is a vowel.
pub static ALPHABET: [u8; BASE as usize] = *b"2346789CDFHJKMNPQRSTVWX";

/// It is prime, which is why one character can check the rest.
const BASE: u8 = 23;

/// The most characters that a code has, in this release or any later.
pub const LONGEST: usize = 45;

/// The most that are kept of what is typed.
pub const ROOM: usize = 48;

/// A power of two, which spares checks of bounds.
const PLACES: usize = ROOM.next_power_of_two();

/// The bits of the seed of odd shapes.
const SEED_BITS: u8 = 16;

/// What a code names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The board or grid.
    pub field: Field,
    /// The lights as given.
    pub cells: Cells,
}

/// Why some text names no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A character is wrong, missing or out of place.
    Mistyped,
    /// It goes on after a whole code, or is longer than any.
    Overlong,
    /// It passes its check, but names a board that this release lacks.
    Newer,
}

/// A code, or what has been typed for one.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    len: u8,
    /// Each character's value or, for one that is not of the alphabet, the character, which is more.
    values: [u8; PLACES],
}

impl Code {
    /// No characters.
    pub const EMPTY: Code = Code {
        len: 0,
        values: [0; _],
    };

    /// The code of these lights. A dark board is no puzzle, and its code is empty.
    #[inline(never)]
    pub fn of(field: &Field, cells: &Cells) -> Code {
        let mut code = Code::EMPTY;
        code.write(field, cells);
        code
    }

    /// [`Code::push`] for each byte.
    #[inline(never)]
    pub fn typed(text: &[u8]) -> Code {
        let mut code = Code::EMPTY;
        for &byte in text {
            code.push(byte);
        }
        code
    }

    /// Adds a character, in either case. Hyphens, spaces and control characters do not count, nor
    /// do any past [`ROOM`], by when it is overlong.
    #[inline(never)]
    pub fn push(&mut self, character: u8) {
        if character <= b' ' || character == b'-' {
            return;
        }
        let character = character.to_ascii_uppercase();
        let mut value = character;
        for known in 0..BASE {
            if ALPHABET[usize::from(known)] == character {
                value = known;
            }
        }
        self.put(value);
    }

    /// Takes the last character away, if there is one.
    pub fn pop(&mut self) {
        self.len = self.len.saturating_sub(1);
    }

    /// How many characters it has.
    pub fn len(&self) -> u8 {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The character at a place, from 0, or 0 past the end.
    #[inline(never)]
    pub fn character(&self, at: u8) -> u8 {
        if at >= self.len {
            return 0;
        }
        let value = self.value(at);
        ALPHABET.get(usize::from(value)).copied().unwrap_or(value)
    }

    /// The puzzle that it names.
    pub fn read(&self) -> Result<Puzzle, Fault> {
        let mut puzzle = Puzzle::BLANK;
        self.read_into(&mut puzzle).map(|()| puzzle)
    }

    /// [`Code::read`] in place, on [`Puzzle::BLANK`].
    ///
    /// The lights are read without a thought for errors. Only the text that they would be written
    /// as is their code, so that one comparison checks everything.
    #[inline(never)]
    pub fn read_into(&self, puzzle: &mut Puzzle) -> Result<(), Fault> {
        if usize::from(self.len) > LONGEST {
            return Err(Fault::Overlong);
        }
        let (index, field) = (self.values[0], &mut puzzle.field);
        let choices = self.values[1..].first_chunk().unwrap_or(&[0; 4]);
        let is_known = Field::from_index(index)
            .map(|named| *field = named)
            .is_some();
        if !is_known || index == Field::CUSTOM && !field.choose(choices, 0) {
            let last = self.len.wrapping_sub(1);
            let is_whole = self.len > 5 && self.check(last) == self.value(last);
            return Err(if is_whole {
                Fault::Newer
            } else {
                Fault::Mistyped
            });
        }
        let mut other = *self;
        let start = other.lay_out(field);
        for light in 0..field.lights() {
            let colour = other.divide(start, field.colours().count());
            puzzle.cells.0.set(light, colour);
        }
        let mut seed = 0;
        for _ in 0..SEED_BITS {
            seed = u16::rotate_right(seed | u16::from(other.divide(start, 2)), 1);
        }
        field.grid.reshape(seed);
        other = Code::of(field, &puzzle.cells);
        let mut same = 0;
        while same < self.len && self.character(same) == other.character(same) {
            same += 1;
        }
        match same {
            _ if same == 0 || same < other.len => Err(Fault::Mistyped),
            _ if same < self.len => Err(Fault::Overlong),
            _ => Ok(()),
        }
    }

    fn write(&mut self, field: &Field, cells: &Cells) {
        if cells.is_empty() {
            return;
        }
        self.values[0] = field.index();
        if field.index() == Field::CUSTOM {
            self.values[1..5].copy_from_slice(&field.grid.choices());
        }
        let start = self.lay_out(field);
        if let Tap::Odd(mut seed) = field.grid.kind() {
            for _ in 0..SEED_BITS {
                seed = seed.rotate_left(1);
                self.multiply(start, 2, seed as u8 & 1);
            }
        }
        let mut light = field.lights();
        while light > 0 {
            light -= 1;
            self.multiply(start, field.colours().count(), cells.get(light));
        }
        self.put(self.check(self.len));
    }

    /// Ends the code where this field's number does, and returns the place at which that starts.
    #[inline(never)]
    fn lay_out(&mut self, field: &Field) -> u8 {
        // A digit of two or of three values needs this many 256ths of a character, rounded up.
        const BIT: u16 = 57;
        const TRIT: u16 = 90;
        let each = match field.colours() {
            Colours::Two => BIT,
            Colours::Three => TRIT,
        };
        let mut needed = u16::from(field.lights()) * each + 255;
        if field.grid.is_odd() {
            needed += u16::from(SEED_BITS) * BIT;
        }
        let start = if field.index() == Field::CUSTOM { 5 } else { 1 };
        self.len = start + (needed >> 8) as u8;
        start
    }

    /// Multiplies the number, whose lowest digit is `at` that place, and adds to it.
    #[inline(never)]
    fn multiply(&mut self, mut at: u8, by: u8, mut carry: u8) {
        while at < self.len {
            let value = self.place(at);
            let product = *value * by + carry;
            (carry, *value, at) = (product / BASE, product % BASE, at + 1);
        }
    }

    /// Divides the number, and returns the remainder. A stray character may wrap.
    #[inline(never)]
    fn divide(&mut self, start: u8, by: u8) -> u8 {
        let (mut rest, mut at) = (0_u8, self.len);
        while at > start {
            at -= 1;
            let value = self.place(at);
            let whole = value.wrapping_add(rest * BASE);
            (*value, rest) = (whole / by.max(1), whole % by.max(1));
        }
        rest
    }

    fn place(&mut self, at: u8) -> &mut u8 {
        &mut self.values[usize::from(at) % PLACES]
    }

    /// The value that checks so many characters, or one that none has if any is a stray.
    #[inline(never)]
    fn check(&self, count: u8) -> u8 {
        let mut sum = 1;
        for at in 0..count {
            let value = self.value(at);
            if value >= BASE {
                return BASE;
            }
            sum = (5 * sum + value) % BASE;
        }
        sum
    }

    fn value(&self, at: u8) -> u8 {
        self.values[usize::from(at) % PLACES]
    }

    fn put(&mut self, value: u8) {
        if usize::from(self.len) < ROOM {
            *self.place(self.len) = value;
            self.len += 1;
        }
    }
}

impl Puzzle {
    /// A dark Classic board. It is all zeros.
    pub const BLANK: Puzzle = Puzzle {
        field: Field::CLASSIC,
        cells: Cells::NONE,
    };
}

impl core::fmt::Display for Code {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        use core::fmt::Write;
        (0..self.len).try_for_each(|at| out.write_char(self.character(at).into()))
    }
}
