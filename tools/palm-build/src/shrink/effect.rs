//! What each instruction reads and writes, and so which values are still wanted after it.

pub use crate::asm::SCRATCH;
use crate::asm::{Arg, Instruction, Line, Parts, Register, SP, STATICS, Size, Unit, parts};

pub const Z: Parts = 1 << 48;
const N: Parts = Z << 1;
pub const V_AND_C: Parts = Z << 2;
const X: Parts = Z << 3;
/// The condition codes that a move sets.
pub const NZVC: Parts = N | Z | V_AND_C;
pub const FLAGS: Parts = NZVC | X;

pub fn whole(register: Register) -> Parts {
    parts(register, Size::Long)
}

/// The whole of each register that has a bit in the set.
pub fn wholes(set: u16) -> Parts {
    (0..16).filter(|bit| set >> bit & 1 == 1).map(whole).sum()
}

/// The registers of which any part is in the set.
pub fn among(set: Parts) -> impl Iterator<Item = Register> {
    (0..16).filter(move |&register| set & whole(register) != 0)
}

#[derive(Default)]
pub struct Effect {
    pub reads: Parts,
    /// The registers that its operands name.
    pub operands: Parts,
    /// The register that it sets from elsewhere, if only in part.
    pub fills: Option<Register>,
    /// What it may change.
    pub writes: Parts,
    /// What it is sure to replace.
    pub kills: Parts,
    /// Whether it does more than that: touches memory, or goes elsewhere.
    pub visible: bool,
}

/// The registers that an operand's address is made from.
fn addressing(arg: &Arg) -> Parts {
    match *arg {
        Arg::Memory(base, _) | Arg::PostIncrement(base) | Arg::PreDecrement(base) => whole(base),
        Arg::Indexed(base, _, index, size) => whole(base) | parts(index, size),
        Arg::Table(_, index, size) => parts(index, size),
        _ => 0,
    }
}

/// The parts of registers that an operand is.
fn named(arg: &Arg, size: Size) -> Parts {
    match *arg {
        Arg::Register(register) => parts(register, size),
        Arg::Registers(set) => wholes(set),
        Arg::Flags => FLAGS,
        _ => 0,
    }
}

fn tested(condition: &str) -> Parts {
    match condition {
        "ra" | "t" | "f" => 0,
        "eq" | "ne" => Z,
        "mi" | "pl" => N,
        _ => NZVC,
    }
}

pub fn effect(op: &Instruction) -> Effect {
    let (source, target) = (op.args.first(), op.args.last());
    let source = |size| source.map_or(0, |arg| named(arg, size));
    // An address register is written whole, and without touching the flags.
    let to_address = matches!(target, Some(Arg::Register(8..)));
    let target = |size| {
        target.map_or(0, |arg| {
            named(arg, if to_address { Size::Long } else { size })
        })
    };
    let flags = |set| if to_address { 0 } else { set };
    let (from, to) = (source(op.size), target(op.size));
    let all = source(Size::Long) | target(Size::Long);
    let (reads, kills, changes) = match &*op.name {
        "move" => (from, to | flags(NZVC), 0),
        "movem" => (from, target(Size::Long), 0),
        "moveq" | "lea" => (0, target(Size::Long) | flags(NZVC), 0),
        "pea" => (whole(SP), 0, whole(SP)),
        "clr" => (0, to | NZVC, 0),
        "sub" if op.size == Size::Long && from != 0 && from == to => (0, to | flags(FLAGS), 0),
        "tst" | "cmp" => (from | to, NZVC, 0),
        "add" | "addq" | "sub" | "subq" | "neg" => (from | to, to | flags(FLAGS), 0),
        "and" if let [Arg::Immediate(mask), Arg::Register(register)] = op.args[..] => {
            let each = [0xff, 0xff00, !0xffff].into_iter().zip(3 * register..);
            let kept = each.map(|(bits, part)| Parts::from(mask & bits != 0) << part);
            (to & kept.sum::<Parts>(), to | NZVC, 0)
        }
        "and" | "or" | "eor" | "not" => (from | to, to | NZVC, 0),
        "ext" if op.size == Size::Word => (target(Size::Byte), to & !target(Size::Byte) | NZVC, 0),
        "ext" => (target(Size::Word), to & !target(Size::Word) | NZVC, 0),
        "swap" => (all, all | NZVC, 0),
        "mulu" | "muls" => (from | to, target(Size::Long) | NZVC, 0),
        // No one reads the carry from this, which is all that the second byte gives.
        "lsl" if op.size == Size::Word && op.args[0] == Arg::Immediate(8) => {
            (target(Size::Byte), to | NZVC, X)
        }
        "lsl" | "lsr" | "asl" | "asr" | "rol" | "ror" => (source(Size::Byte) | to, to | NZVC, X),
        "btst" => match op.args[0] {
            Arg::Immediate(0..8) => (target(Size::Byte), Z, 0),
            Arg::Immediate(8..16) => (target(Size::Word), Z, 0),
            _ => (source(Size::Byte) | target(Size::Long), Z, 0),
        },
        "bsr" | "jsr" | "systrap" => (
            op.passes.unwrap_or(0) | whole(SP) | whole(STATICS),
            op.spoils | FLAGS,
            0,
        ),
        "rts" => (op.passes.unwrap_or(SCRATCH) | (Z - 1) & !op.spoils, 0, 0),
        name if op.target().is_some() => (tested(&name[1..]), 0, 0),
        name if name.len() <= 3 && name.starts_with('s') => {
            (tested(&name[1..]), target(Size::Byte), 0)
        }
        // Anything rarer is taken to do all that it could.
        "link" | "unlk" => (all | whole(SP), 0, all | whole(SP)),
        _ => (all | FLAGS, 0, all | FLAGS),
    };
    let mut effect = Effect {
        reads,
        operands: all,
        fills: match op.args.last() {
            Some(&Arg::Register(last)) if op.name == "move" || reads & whole(last) == 0 => {
                Some(last).filter(|_| kills & whole(last) != 0)
            }
            _ => None,
        },
        kills,
        writes: kills | changes,
        visible: op.is_final() || op.is_call(),
    };
    for arg in &op.args {
        effect.reads |= addressing(arg);
        effect.operands |= addressing(arg);
        effect.visible |= !matches!(arg, Arg::Register(_) | Arg::Immediate(_)) && op.name != "lea";
        if let Arg::PostIncrement(base) | Arg::PreDecrement(base) = *arg {
            effect.writes |= whole(base);
            effect.fills = effect.fills.filter(|&filled| filled != base);
        }
    }
    effect.visible |= effect.writes & whole(SP) != 0;
    effect
}

pub fn live_before(line: &Line, after: Parts) -> Parts {
    match line {
        Line::Op(op) => {
            let effect = effect(op);
            after & !effect.kills | effect.reads
        }
        _ => after,
    }
}

/// What is known before each line that can be reached. `step` gives what is known on the way from
/// one line to another, and `join` what holds of two ways together.
pub fn flow<T: Copy + PartialEq>(
    unit: &Unit,
    start: T,
    step: impl Fn(T, usize, usize) -> T,
    join: impl Fn(T, T) -> T,
) -> Vec<T> {
    let following = unit.successors();
    let mut known = vec![None; unit.lines.len()];
    known[0] = Some(start);
    let mut waiting = std::collections::BTreeSet::from([0]);
    while let Some(index) = waiting.pop_first() {
        for &next in &following[index] {
            let new = step(known[index].unwrap_or(start), index, next);
            let joined = known[next].map_or(new, |old| join(old, new));
            if known[next].replace(joined) != Some(joined) {
                waiting.insert(next);
            }
        }
    }
    known
        .into_iter()
        .map(|each| each.unwrap_or(start))
        .collect()
}

/// For each line, the parts whose values may be read after it.
pub fn live_after(unit: &Unit) -> Vec<Parts> {
    let following = unit.successors();
    // What is read whatever follows, and what passes through.
    let transfer: Vec<_> = unit
        .lines
        .iter()
        .map(|line| (live_before(line, 0), live_before(line, !0)))
        .collect();
    let (mut live, mut changed) = (vec![0; unit.lines.len()], true);
    while std::mem::take(&mut changed) {
        for index in (0..live.len()).rev() {
            let each = following[index]
                .iter()
                .map(|&next| transfer[next].0 | live[next] & transfer[next].1);
            let now = each.fold(whole(SP), |all, one| all | one);
            changed |= std::mem::replace(&mut live[index], now) != now;
        }
    }
    live
}
