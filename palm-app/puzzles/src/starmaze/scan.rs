//! Cuts a polygon into spans along its rows, which is the form in which it is quickest to paint.
//!
//! Only what lies above an axis is cut, since a figure's lower half mirrors its upper.

use super::Maze;
use core::mem::take;

/// A row's crossings from the right, and then zeros. Each has the left and right of a side's
/// pixels in its high and low bytes, both plus 128.
pub type Crossings = [u16; 16];

/// Takes a polygon's corners, and then gives its spans.
pub struct Scanner<'a> {
    rows: &'a mut [Crossings],
    corner: Option<[i16; 2]>,
    top: i16,
}

impl<'a> Scanner<'a> {
    /// `rows` are one for each row of the tallest polygon: under 256.
    pub fn new(rows: &'a mut [Crossings]) -> Self {
        rows.as_flattened_mut().fill(0);
        Self {
            rows,
            corner: None,
            top: 0,
        }
    }

    /// Adds a corner, and the side that leads to it. Corners lie between pixels, under 128 to
    /// either side and with `y` negative above the axis. The first must come again at the end,
    /// unless both ends are on the axis.
    #[inline(never)]
    pub fn corner(&mut self, corner: [i16; 2]) {
        let Some([mut start, mut top]) = self.corner.replace(corner) else {
            return;
        };
        let [mut end, mut bottom] = corner;
        if bottom < top {
            (start, top, end, bottom) = (end, bottom, start, top);
        }
        if top >= 0 {
            return;
        }
        self.top = self.top.min(top);
        // Rounding away from the middle keeps a figure symmetrical.
        let x = ((start as u16) << 8).wrapping_add(0x8080 - u16::from(start + end < 0));
        let (run, rows) = ((end - start).unsigned_abs() << 8, (bottom - top) as u16);
        let mut slope = run.checked_div(rows).unwrap_or(run);
        if end < start {
            slope = slope.wrapping_neg();
        }
        // A level side goes twice along the row beneath it, which leaves that row's spans closed.
        let level = i16::from(rows == 0);
        if let Some(rows) = self
            .rows
            .get_mut((-bottom - level).max(0) as usize..-top as usize)
        {
            for _ in 0..level + 1 {
                follow(rows, x, slope);
            }
        }
    }

    /// Visits the spans from the top, and is then ready for another polygon.
    ///
    /// Each is given as how many rows lie between it and the axis, and then from the left where
    /// its outline begins, and ends, and begins and ends again. The middle two are in the wrong
    /// order if it is all outline.
    #[inline(always)]
    pub fn finish(&mut self, mut visit: impl FnMut(u8, i8, i8, i8, i8)) {
        self.corner = None;
        let mut up = !take(&mut self.top) as u8;
        while let Some(row) = self.rows.get_mut(usize::from(up))
            && row[0] != 0
        {
            for [right, left] in row.as_chunks_mut::<2>().0 {
                if *right == 0 {
                    break;
                }
                let (right, left) = (take(right) ^ 0x8080, take(left) ^ 0x8080);
                let (first, end) = ((left >> 8) as i8, right as i8);
                let (mut after, mut before) = (left as i8, (right >> 8) as i8);
                // An upright side has no width, and takes its pixel from the inside.
                after += i8::from(after == first);
                before -= i8::from(before == end);
                visit(up, first, after, before, end);
            }
            up = up.wrapping_sub(1);
        }
    }
}

/// Adds a side's crossings to some rows, from the last. `x` and `slope` have 8 bits of fraction.
#[inline(never)] // Its loops have the registers to themselves.
fn follow(rows: &mut [Crossings], mut x: u16, slope: u16) {
    for row in rows.iter_mut().rev() {
        let (mut left, mut right) = (x, x.wrapping_add(slope));
        x = right;
        if right < left {
            (left, right) = (right, left);
        }
        let mut crossing = left & 0xFF00 | right >> 8;
        for slot in row {
            let there = *slot;
            if crossing > there {
                (*slot, crossing) = (crossing, there);
            }
            if there == 0 {
                break;
            }
        }
    }
}

impl Maze {
    /// The cell that lies as far below the figure's middle as this one does above. What is not on
    /// the ring is its own reflection.
    #[inline(never)]
    pub fn reflected(self, cell: u8) -> u8 {
        match (self.ring / 2).checked_sub(cell) {
            _ if cell >= self.ring => cell,
            Some(other) => other,
            None => self.ring / 2 + self.ring - cell,
        }
    }

    /// Whether any of a cell is in the figure's upper half.
    pub fn is_upper(self, cell: u8) -> bool {
        cell <= self.ring / 4 || (3 * (self.ring / 4)..=self.ring).contains(&cell)
    }
}
