//! The parts of Rust that shape the IR most: enums, traits, layout and the library.

use crate::Mixer;
use core::fmt::Write;
use core::hint::black_box;
use heapless::{String, Vec};

#[derive(Clone, Copy, Debug)]
enum Step {
    Push(i16),
    Add,
    Scale { by: i8, shift: u8 },
    Repeat(Option<u8>),
    Clear,
}

fn step(mixer: &mut Mixer) -> Step {
    let [kind, a, b, _] = mixer.next().to_le_bytes();
    match kind % 11 {
        0..=3 => Step::Push(i16::from_be_bytes([a, b])),
        4 | 7 => Step::Add,
        5 | 9 => Step::Scale {
            by: a as i8,
            shift: b % 9,
        },
        6 | 8 => Step::Repeat(a.checked_sub(b)),
        _ => Step::Clear,
    }
}

/// A stack machine.
pub fn state_machine(seed: u32) -> u32 {
    let (mut mixer, mut stack) = (Mixer(seed), Vec::<i16, 8>::new());
    for _ in 0..100 {
        let done = match black_box(step(&mut mixer)) {
            Step::Push(value) => stack.push(value).ok(),
            Step::Add => (stack.pop().zip(stack.pop()))
                .and_then(|(a, b)| stack.push(a.saturating_add(b)).ok()),
            Step::Scale { by, shift } => stack
                .last_mut()
                .map(|top| *top = top.wrapping_mul(by.into()) >> shift),
            Step::Repeat(index) => (index
                .and_then(|index| stack.get(usize::from(index % 4)).copied()))
            .and_then(|value| stack.insert(0, value).ok()),
            Step::Clear => (!stack.is_empty()).then(|| stack.truncate(1)),
        };
        mixer.add(done.is_some());
        mixer.add(stack.first().map_or(0, |first| first.unsigned_abs()));
    }
    mixer.0
}

/// `core::fmt`, which is full of tables of pointers.
pub fn formatting(seed: u32) -> u32 {
    let (mut mixer, mut text) = (Mixer(seed), String::<120>::new());
    let (number, step) = (mixer.next(), step(&mut mixer));
    _ = write!(
        text,
        "{number} {:+07} {number:#x} {:é>9} {step:?}",
        number as i16, "λx"
    );
    mixer.add_bytes(text.as_bytes());
    mixer.add(
        text.split(' ')
            .next()
            .and_then(|word| word.parse::<u32>().ok())
            .unwrap_or(0),
    );
    mixer.0
}

/// Virtual tables, function pointers, and a table of slices.
pub fn trait_objects(seed: u32) -> u32 {
    trait Shape {
        fn measure(&self, scale: u8) -> (u16, u32);
    }
    impl Shape for u8 {
        fn measure(&self, scale: u8) -> (u16, u32) {
            (u16::from(*self) * u16::from(scale), 1)
        }
    }
    impl Shape for &str {
        fn measure(&self, scale: u8) -> (u16, u32) {
            (
                self.len() as u16,
                self.bytes().map(|byte| u32::from(byte ^ scale)).sum(),
            )
        }
    }
    static WORDS: [&str; 3] = ["one", "three", "seventeen"];
    static CHANGES: [fn(u32) -> u32; 3] = [u32::swap_bytes, u32::isqrt, |value| !value];
    let mut mixer = Mixer(seed);
    for _ in 0..10 {
        let pick = mixer.next();
        let shapes: [&dyn Shape; 2] = [&(pick as u8), &WORDS[pick as usize % 3]];
        let (a, b) = black_box(shapes)[(pick >> 8) as usize % 2].measure((pick >> 16) as u8);
        mixer.add(CHANGES[(pick >> 4) as usize % 3](u32::from(a) + b));
    }
    mixer.0
}

/// Words at odd addresses, on which a 68000 faults.
pub fn packed_bytes(seed: u32) -> u32 {
    #[derive(Clone, Copy, Default)]
    #[repr(C, packed)]
    struct Record(u8, u32, u16, u64, [u8; 2]);

    #[inline(never)]
    fn stir(record: &mut Record, bytes: &mut [u8; 7]) {
        record.1 ^= u32::from_be_bytes([bytes[1], bytes[2], bytes[3], bytes[4]]);
        record.2 = record
            .2
            .wrapping_add(u16::from_le_bytes([bytes[5], bytes[6]]));
        record.3 = record.3.rotate_left(9) ^ u64::from(record.1);
        (record.0, record.4, bytes[0], bytes[1]) = (1, [2, 3], 4, 5);
        bytes[3..].copy_from_slice(&(record.3 as u32).to_be_bytes());
    }
    #[inline(never)]
    fn middle_word(long: &u32) -> u16 {
        (*long >> 8) as u16
    }
    #[inline(never)]
    fn set_middle_word(long: &mut u32, word: u16) {
        *long = *long & 0xff00_00ff | u32::from(word) << 8;
    }
    let (mut mixer, mut records) = (Mixer(seed), [Record::default(); 2]);
    let mut rows = [[0; 7]; 2].map(|row: [u8; 7]| row.map(|_| mixer.next() as u8));
    for turn in 0..8 {
        let (record, row) = black_box((&mut records[turn % 2], &mut rows[turn / 2 % 2]));
        stir(record, row);
        mixer.add(record.3 ^ u64::from(record.2));
        let word = middle_word(black_box(&mixer.0));
        set_middle_word(black_box(&mut mixer.0), !word);
    }
    mixer.add_bytes(rows.as_flattened());
    mixer.0
}

/// Copies, fills and comparisons of every short length, at even and odd addresses.
pub fn slices(seed: u32) -> u32 {
    let mut mixer = Mixer(seed);
    let mut bytes: [u8; 96] = core::array::from_fn(|_| mixer.next() as u8);
    for length in 0..40 {
        let [from, to] = [(); 2].map(|()| (mixer.next() % 8) as usize);
        let length = black_box(length);
        bytes.copy_within(from..from + length, to);
        let (left, right) = bytes.split_at_mut(48);
        right[to..to + length].copy_from_slice(&left[from..from + length]);
        mixer.add(left[from..=from + length].cmp(&right[to..=to + length]) as u8);
        mixer.add_bytes(right);
        right[from..from + length].fill(length as u8);
        left.rotate_left(to);
        left.swap_with_slice(right);
        bytes
            .iter_mut()
            .step_by(3)
            .for_each(|byte| *byte ^= mixer.next() as u8);
    }
    mixer.add_bytes(&bytes);
    mixer.0
}

/// More arguments than there are registers, and more than there are of the right kind.
pub fn many_arguments(seed: u32) -> u32 {
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "that is the test")]
    fn wide(a: u64, b: u64, c: u64, d: u64, e: u64, f: u64, g: u8, h: &u16) -> (u64, u64) {
        (
            a.wrapping_sub(b) ^ c >> (g % 64),
            d.wrapping_add(e).min(f) ^ u64::from(*h),
        )
    }
    #[inline(never)]
    fn bytes(a: u8, b: i8, c: u8, d: i8, e: u8, f: i8, g: bool) -> (i8, bool) {
        (if g { b.max(d) } else { f } ^ (a / (c | 1)) as i8, e < a)
    }
    #[inline(never)]
    fn pointers<'a>(a: &'a u8, b: &'a u8, c: &'a u8, d: &'a u8, e: &'a u8) -> (&'a u8, &'a u8) {
        (a.max(b).min(c), d.min(e))
    }
    let mut mixer = Mixer(seed);
    let [a, b, c, d, e, f] = [(); 6].map(|()| mixer.next_wide());
    let (x, y) = wide(a, b, c, d, e, f, seed as u8, black_box(&(seed as u16)));
    let [a, b, c, d, e, f, g, _] = (x ^ y).to_be_bytes();
    let (small, flag) = bytes(a, b as i8, c, d as i8, e, f as i8, g > 99);
    let [a, b, c, d, e] = black_box([&a, &b, &c, &d, &e]);
    let (high, low) = pointers(a, b, c, d, e);
    mixer.add_bytes(&[small as u8, flag.into(), *high, *low]);
    mixer.0
}
