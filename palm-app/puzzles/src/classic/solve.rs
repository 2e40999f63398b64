//! Classic's solver: six look-ups for a solution, and five more to count it by class.

use super::{A, B, C};
use crate::ones::ONES;
use crate::tables::{self, CLASSIC_CLASSES};

/// Half of each quiet pattern: the most presses that a shortest set has in it.
const HALF_AB: u8 = (A + B) / 2;
const HALF_AC: u8 = (A + C) / 2;
const HALF_BC: u8 = (B + C) / 2;

/// A shortest solution of `position`.
///
/// There is no loop or closure, as a build for size would neither unroll nor inline it.
#[inline(always)]
pub fn solve(position: u32) -> Option<u32> {
    // Each table sums the inverse's columns for a few lights. An entry has the presses in bits 0
    // to 24, of which the last is in class C; copies of the rest of C above that; and from bit 28
    // the parity checks, which cancel if there is a solution.
    let (low, high) = (position as usize, (position >> 16) as usize);
    let presses = tables::CLASSIC_INVERSE_0[low & 15]
        ^ tables::CLASSIC_INVERSE_1[low >> 4 & 15]
        ^ tables::CLASSIC_INVERSE_2[low >> 8 & 15]
        ^ tables::CLASSIC_INVERSE_3[low >> 12 & 15]
        ^ tables::CLASSIC_INVERSE_4[high & 15]
        ^ tables::CLASSIC_INVERSE_5[high >> 4 & 31];
    let top = (presses >> 24) as usize;
    if top > 15 {
        return None;
    }
    let [class_a, class_b, class_c, _] = CLASSIC_CLASSES;
    let (a, b, c) = (
        count(presses & class_a),
        count(presses & class_b),
        ONES[top],
    );

    // Each press beyond half of a pattern is two that adding the pattern would save.
    let mut best = (class_a | class_b, (a + b) as i8 - HALF_AB as i8);
    keep_better(&mut best, class_a | class_c, (a + c) as i8 - HALF_AC as i8);
    keep_better(&mut best, class_b | class_c, (b + c) as i8 - HALF_BC as i8);
    let presses = presses % (1 << 25);
    Some(if best.1 > 0 {
        presses ^ best.0
    } else {
        presses
    })
}

/// Counts presses within A or within B. No two lights of either are 16 apart, so the word's
/// halves can be laid over each other.
#[inline(always)]
fn count(presses: u32) -> u8 {
    let folded = usize::from((presses | presses >> 16) as u16);
    ONES[folded >> 8] + ONES[folded & 0xff]
}

#[inline(always)]
fn keep_better(best: &mut (u32, i8), pattern: u32, excess: i8) {
    if excess > best.1 {
        *best = (pattern, excess);
    }
}
