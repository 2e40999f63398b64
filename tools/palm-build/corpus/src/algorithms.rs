//! Searching, sorting and arithmetic.

use crate::Mixer;
use heapless::Deque;

/// The lightest solution of a banded system of 25 equations over GF(2), by trying every value of
/// the first five unknowns.
pub fn exhaustive_search(seed: u32) -> u32 {
    let column = |at: u32| {
        let group = 0b11111 << (at / 5 * 5);
        (((7 << at) >> 1) & group | (1 << at) >> 5 | 32 << at) & 0x1ff_ffff_u32
    };
    let times = |vector: u32| {
        let ones = (0..25).filter(|at| vector >> at & 1 == 1);
        ones.fold(0, |sum, at| sum ^ column(at))
    };
    let wanted = times(Mixer(seed).next());
    let solutions = (0..32).filter_map(|mut vector| {
        let mut left = wanted ^ times(vector);
        for at in 5..25 {
            if left >> (at - 5) & 1 == 1 {
                (left, vector) = (left ^ column(at), vector | 1 << at);
            }
        }
        (left == 0).then_some(vector)
    });
    solutions
        .min_by_key(|vector| vector.count_ones())
        .unwrap_or(u32::MAX)
}

/// Distances through a random 12×12 maze.
pub fn breadth_first(seed: u32) -> u32 {
    let mut mixer = Mixer(seed);
    let walls: [u16; 12] = core::array::from_fn(|_| (mixer.next() & mixer.next()) as u16);
    let mut distance = [[u8::MAX; 12]; 12];
    let mut queue = Deque::<(i8, i8, u8), 64>::new();
    _ = queue.push_back((5, 6, 0));
    while let Some((x, y, steps)) = queue.pop_front() {
        for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            let row = distance.get_mut(y as usize);
            if let Some(cell @ &mut u8::MAX) = row.and_then(|row| row.get_mut(x as usize))
                && walls[y as usize] >> x & 1 == 0
            {
                *cell = steps;
                _ = queue.push_back((x, y, steps + 1));
            }
        }
    }
    mixer.add_bytes(distance.as_flattened());
    mixer.0
}

/// Gaussian elimination over GF(2), on rows of 64 bits.
pub fn binary_rank(seed: u32) -> u32 {
    let mut mixer = Mixer(seed);
    let mut rows: [u64; 24] = core::array::from_fn(|_| mixer.next_wide() << (mixer.next() % 64));
    for pivot in 0..rows.len() {
        let row = rows[pivot];
        let Some(bit) = 1_u64.checked_shl(row.trailing_zeros()) else {
            continue;
        };
        for other in rows
            .iter_mut()
            .filter(|other| **other != row && **other & bit != 0)
        {
            *other ^= row;
        }
        mixer.add(row.rotate_left(row.leading_zeros()).reverse_bits());
    }
    mixer.0 ^ rows.iter().map(|row| row.count_ones()).sum::<u32>()
}

/// The library's sort and search.
pub fn sorting(seed: u32) -> u32 {
    let mut mixer = Mixer(seed);
    let mut items: [i16; 70] = core::array::from_fn(|_| mixer.next() as i16 / 100);
    items.sort_unstable();
    items.iter().for_each(|&item| mixer.add(item as u16));
    mixer.0 ^ items.partition_point(|&item| item < 17) as u32
}

/// Division by divisors of every length.
pub fn long_division(seed: u32) -> u32 {
    let mut mixer = Mixer(seed);
    for shift in 0..64 {
        let (a, b) = (mixer.next_wide(), mixer.next_wide() as i64 >> shift);
        let (short_a, short_b) = (a as u32, mixer.next() as i32 >> (shift / 2));
        mixer.add(a.checked_div(b.unsigned_abs()).unwrap_or(1));
        mixer.add((a as i64).checked_rem(b).unwrap_or(2) as u64);
        mixer.add(short_a.checked_div(short_b.unsigned_abs()).unwrap_or(3));
        mixer.add(short_a.checked_rem(short_b.unsigned_abs()).unwrap_or(4));
        mixer.add((short_a as i32).checked_div(short_b).unwrap_or(5) as u32);
        mixer.add((short_a as i32).checked_rem(short_b).unwrap_or(6) as u32);
    }
    mixer.0
}

/// Functions that call themselves.
pub fn recursion(seed: u32) -> u32 {
    fn hanoi(discs: u8, [from, to, spare]: [u8; 3], moves: &mut Mixer) {
        if discs > 0 {
            hanoi(discs - 1, [from, spare, to], moves);
            moves.add(from * 3 + to);
            hanoi(discs - 1, [spare, to, from], moves);
        }
    }
    let mut mixer = Mixer(seed);
    hanoi(seed as u8 % 8, [0, 1, 2], &mut mixer);
    mixer.0
}
