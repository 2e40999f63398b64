//! Uses what is known to be zero in each data register.
//!
//! Every change here leaves all registers just as they would have been, so no change can upset
//! the facts that another relies on.

use super::effect::{FLAGS, NZVC, effect, flow, live_after};
use crate::asm::{Arg, Instruction, Line, Register, Size, Unit, parts};

/// For each data register, the bits that may be ones.
type Ones = [u32; 8];

/// All the bits up to the highest of `most`.
fn up_to(most: u64) -> u32 {
    ((most + 1).next_power_of_two() - 1).min(u32::MAX.into()) as u32
}

fn after(op: &Instruction, before: Ones) -> Ones {
    let (mut ones, writes) = (before, effect(op).writes);
    for (register, bits) in (0..).zip(&mut ones) {
        let untouched = |size| writes & parts(register, Size::Long) & !parts(register, size) == 0;
        let written = [Size::Byte, Size::Word]
            .into_iter()
            .find(|&size| untouched(size));
        if writes & parts(register, Size::Long) != 0 {
            *bits |= written.unwrap_or(Size::Long).mask();
        }
    }
    let Some(&Arg::Register(target @ 0..8)) = op.args.last() else {
        return ones;
    };
    let (old, mask) = (before[usize::from(target)], op.size.mask());
    let (source, count) = match op.args[0] {
        Arg::Register(source @ 0..8) => (before[usize::from(source)] & mask, None),
        Arg::Immediate(value) => (value as u32 & mask, Some(value as u32)),
        _ => (mask, None),
    };
    let new = match (&*op.name, count) {
        ("move" | "moveq", _) => source,
        ("clr", _) => 0,
        ("and", _) => old & source,
        ("or" | "eor", _) => old | source,
        ("add" | "addq", _) => up_to(u64::from(old & mask) + u64::from(source)),
        ("lsr", Some(count)) => (old & mask) >> count,
        ("lsr", None) => up_to((old & mask).into()),
        ("lsl" | "asl", Some(count)) => old << count,
        ("swap", _) => old.rotate_left(16),
        ("ext", _) if op.size == Size::Word && old & 0x80 == 0 => old & 0xff,
        ("ext", _) if op.size == Size::Long && old & 0x8000 == 0 => old & 0xffff,
        ("mulu" | "muls", _) if op.name == "mulu" || (old | source) & 0x8000 == 0 => {
            ones[usize::from(target)] = up_to(u64::from(old & mask) * u64::from(source));
            return ones;
        }
        _ => return ones,
    };
    ones[usize::from(target)] = old & !mask | new & mask;
    ones
}

/// What a branch adds, on the way where an unsigned comparison with a constant found no more.
fn bounded(lines: &[Line], taken: bool, mut ones: Ones) -> Ones {
    if let [.., Line::Op(compare), Line::Op(branch)] = lines
        && compare.name == "cmp"
        && branch.name == if taken { "bls" } else { "bhi" }
        && let [Arg::Immediate(most), Arg::Register(register @ 0..8)] = compare.args[..]
    {
        let mask = compare.size.mask();
        ones[usize::from(register)] &= !mask | up_to((most as u32 & mask).into());
    }
    ones
}

fn before_each_line(unit: &Unit) -> Vec<Ones> {
    let step = |ones, index: usize, next| {
        let ones = unit.lines[index].op().map_or(ones, |op| after(op, ones));
        match unit.lines[index].target() {
            Some(to) if unit.lines.get(index + 1).and_then(Line::label) != Some(to) => {
                bounded(&unit.lines[..=index], next != index + 1, ones)
            }
            _ => ones,
        }
    };
    let join = |a: Ones, b: Ones| std::array::from_fn(|each| a[each] | b[each]);
    flow(unit, [u32::MAX; 8], step, join)
}

pub fn simplify(unit: &mut Unit) {
    let facts = before_each_line(unit).into_iter().zip(live_after(unit));
    for (line, (ones, live)) in std::mem::take(&mut unit.lines).into_iter().zip(facts) {
        let Line::Op(mut op) = line else {
            unit.lines.push(line);
            continue;
        };
        // A word index is as good as a long one if it is small, and spares clearing the rest.
        for arg in &mut op.args {
            if let Arg::Indexed(_, _, index @ 0..8, size) | Arg::Table(_, index @ 0..8, size) = arg
                && ones[usize::from(*index)] < 0x8000
            {
                *size = Size::Word;
            }
        }
        if let ("cmp", Size::Long, &[Arg::Immediate(0..0x8000), Arg::Register(tested @ 0..8)]) =
            (&*op.name, op.size, &op.args[..])
            && ones[usize::from(tested)] < 0x8000
        {
            op.size = Size::Word;
        }
        let better = (live & NZVC == 0)
            .then(|| without_flags(&op, ones, live & FLAGS == 0))
            .flatten();
        unit.lines
            .extend(better.unwrap_or(vec![op]).into_iter().map(Line::Op));
    }
}

fn fits_word(op: &Instruction, ones: Ones, target: Register) -> bool {
    ones[usize::from(target)] | after(op, ones)[usize::from(target)] <= 0xffff
}

/// A shorter or quicker way to the same registers, if the flags do not matter.
fn without_flags(op: &Instruction, ones: Ones, extend_is_free: bool) -> Option<Vec<Instruction>> {
    let Some(&Arg::Register(target @ 0..8)) = op.args.last() else {
        return None;
    };
    let (old, mask) = (ones[usize::from(target)], op.size.mask());
    // A word is quicker, and gives the same if nothing is in the high one before or after.
    let upward =
        matches!(&*op.name, "add" | "addq" | "lsl" | "asl" | "lsr") && op.size == Size::Long;
    if upward
        && matches!(op.args[0], Arg::Register(_) | Arg::Immediate(0..))
        && fits_word(op, ones, target)
    {
        return Some(vec![Instruction {
            size: Size::Word,
            ..op.clone()
        }]);
    }
    // Only as much need be merged as has any ones, so the rest need not be cleared.
    if let ("or" | "eor", &Arg::Register(source @ 0..8)) = (&*op.name, &op.args[0]) {
        let covers = |size: &Size| ones[usize::from(source)] & mask & !size.mask() == 0;
        let size = [Size::Byte, Size::Word].into_iter().find(covers)?;
        return Some(vec![Instruction { size, ..op.clone() }]);
    }
    let kept = match (&*op.name, &op.args[0]) {
        ("and", &Arg::Immediate(kept)) => kept as u32 | !mask,
        ("clr", _) | ("moveq", Arg::Immediate(0)) => !mask,
        ("or" | "eor", &Arg::Immediate(bits @ 1..=8))
            if old & bits as u32 == 0 && extend_is_free =>
        {
            return Some(vec![Instruction::new("addq", op.size, op.args.clone())]);
        }
        _ => return None,
    };
    let on_target = |name, size| Instruction::new(name, size, [Arg::Register(target)]);
    let same = |other: u32| old & kept == old & other;
    Some(match () {
        () if same(u32::MAX) => vec![],
        () if op.length() == 2 => return None,
        () if same(0xffff_00ff) && old & 0x80 == 0 => vec![on_target("ext", Size::Word)],
        () if same(0xffff) && old & 0x8000 == 0 => vec![on_target("ext", Size::Long)],
        () if op.size != Size::Long => return None,
        () if same(kept | 0xffff_0000) => {
            vec![Instruction::new(
                "and",
                Size::Word,
                [Arg::Immediate(kept as i16 as i32), Arg::Register(target)],
            )]
        }
        () if same(0xff) && old & 0x80 == 0 => {
            vec![on_target("ext", Size::Word), on_target("ext", Size::Long)]
        }
        () => return None,
    })
}
