//! Two instructions that can be one.

use super::effect::{FLAGS, addressing, effect, whole};
use crate::asm::{Arg, Instruction, Parts, Register, SP, Size, pushes};

/// One instruction that does all that matters of `first` and then `second`, after which `live`
/// is still wanted.
pub fn join(first: &Instruction, second: &Instruction, live: Parts) -> Option<Instruction> {
    let (one, two) = (effect(first), effect(second));
    // Whatever is live between them only if the second reads it, or lets it through.
    let passed_on = one.writes & live & !two.kills;
    if let Some(&Arg::Register(via)) = first.args.last()
        && via != SP
        && passed_on == 0
        && two.reads & one.writes & FLAGS == 0
        && second.passes.is_none()
    {
        return match &*first.name {
            "move" => forward_value(first, via, second, live),
            "lea" => forward_address(&first.args[0], via, second, live),
            _ => None,
        };
    }
    if (one.writes | two.writes) & live & FLAGS != 0 {
        return None;
    }
    joined_stores(first, second).or_else(|| joined_pops(first, second))
}

/// `move X,via` and then something that only reads `via`.
fn forward_value(
    first: &Instruction,
    via: Register,
    second: &Instruction,
    live: Parts,
) -> Option<Instruction> {
    let (value, mut joined) = (&first.args[0], second.clone());
    let (is_data, is_address) = (
        matches!(value, Arg::Register(0..8)),
        matches!(value, Arg::Register(8..)),
    );
    if let (&Arg::Register(base @ 8..), Size::Long) = (value, first.size)
        && (base == SP || via >= 8 && !second.args.contains(&Arg::Register(via)))
    {
        return forward_address(&Arg::Memory(base, 0), via, second, live);
    }
    let [Arg::Register(read), to] = &second.args[..] else {
        return None;
    };
    // Neither may step a register, and the destination must not depend on the one that goes.
    let independent = *read == via
        && *to != Arg::Register(via)
        && addressing(to) & whole(via) == 0
        && !matches!(value, Arg::PostIncrement(_) | Arg::PreDecrement(_));
    let fits = match value {
        Arg::Register(_) => second.size <= first.size && (is_data || second.size > Size::Byte),
        _ => second.size == first.size,
    };
    let allowed = match (&*second.name, to) {
        ("move", &(Arg::PreDecrement(base) | Arg::PostIncrement(base))) => {
            *value != Arg::Register(base)
        }
        ("move", to) => *to != Arg::Flags,
        ("add" | "sub" | "cmp", Arg::Register(_)) => !matches!(value, Arg::Immediate(_)),
        ("and" | "or" | "mulu" | "muls", Arg::Register(_)) => !is_address,
        _ => false,
    };
    joined.args[0] = value.clone();
    (independent && fits && allowed).then_some(joined)
}

/// `lea address,via` and then a use of `via`.
fn forward_address(
    address: &Arg,
    via: Register,
    second: &Instruction,
    live: Parts,
) -> Option<Instruction> {
    let new = |name, args: &[Arg]| Some(Instruction::new(name, Size::None, args));
    match (&*second.name, &second.args[..], address) {
        ("jsr", [to], Arg::Relative(name, 0)) if *to == Arg::Memory(via, 0) => {
            return Some(Instruction::branch("bsr", name));
        }
        ("move", [from, to], _) if *from == Arg::Register(via) && second.size == Size::Long => {
            return match to {
                Arg::PreDecrement(SP) if live & FLAGS == 0 => {
                    new("pea", std::slice::from_ref(address))
                }
                Arg::Register(8..) => new("lea", &[address.clone(), to.clone()]),
                _ => None,
            };
        }
        _ => {}
    }
    let mut joined = second.clone();
    let steps = |arg: &Arg| matches!(arg, Arg::PostIncrement(_) | Arg::PreDecrement(_));
    if second.args.iter().any(steps) || second.name == "jsr" || second.name == "movem" {
        return None;
    }
    let mut uses = joined
        .args
        .iter_mut()
        .filter(|arg| addressing(arg) & whole(via) != 0);
    let (Some(arg), None) = (uses.next(), uses.next()) else {
        return None;
    };
    *arg = match (address, &*arg) {
        (&Arg::Memory(base, a), &Arg::Memory(_, b)) if i16::try_from(a + b).is_ok() => {
            Arg::Memory(base, a + b)
        }
        (&Arg::Indexed(base, a, index, size), &Arg::Memory(_, b))
        | (&Arg::Memory(base, a), &Arg::Indexed(_, b, index, size))
            if index != via && i8::try_from(a + b).is_ok() =>
        {
            Arg::Indexed(base, a + b, index, size)
        }
        _ => return None,
    };
    // Besides its part in the address, it may only be the place where a load puts its result.
    let loads = matches!(&*second.name, "move" | "lea") && second.args[0] != Arg::Register(via);
    (loads || !second.args.contains(&Arg::Register(via))).then_some(joined)
}

/// The constant that an instruction stores, and where.
fn stored(op: &Instruction) -> Option<(u32, &Arg)> {
    match (&*op.name, &op.args[..]) {
        ("clr", [to]) => Some((0, to)),
        ("move", [Arg::Immediate(value), to]) => Some((*value as u32 & op.size.mask(), to)),
        _ => None,
    }
}

/// Constants stored side by side. Bytes join only on the stack, where an address's parity is known.
fn joined_stores(first: &Instruction, second: &Instruction) -> Option<Instruction> {
    let ((a, a_to), (b, b_to)) = (stored(first)?, stored(second)?);
    let (width, size) = match (first.size, second.size) {
        (Size::Byte, Size::Byte) => (1, Size::Word),
        (Size::Word, Size::Word) => (2, Size::Long),
        _ => return None,
    };
    let (high, low, to) = match (a_to, b_to) {
        (Arg::PreDecrement(SP), Arg::PreDecrement(SP)) if width == 2 => (b, a, b_to),
        (&Arg::Memory(base, a_at), &Arg::Memory(other, b_at))
            if base == other
                && (a_at - b_at).abs() == width
                && (width == 2 || base == SP && a_at.min(b_at) % 2 == 0) =>
        {
            if a_at < b_at {
                (a, b, a_to)
            } else {
                (b, a, b_to)
            }
        }
        _ => return None,
    };
    Some(Instruction::new(
        "move",
        size,
        [
            Arg::Immediate((high << (8 * width) | low) as i32),
            to.clone(),
        ],
    ))
}

/// A pop followed by another, or by a push that fills the same bytes.
fn joined_pops(first: &Instruction, second: &Instruction) -> Option<Instruction> {
    let only_pops = |op: &Instruction| op.args.last() == Some(&Arg::Register(SP)) && pushes(op) < 0;
    let bytes = -pushes(first) - pushes(second);
    match &second.args[..] {
        _ if !only_pops(first) => None,
        _ if only_pops(second) && bytes <= 8 => Some(Instruction::new(
            "addq",
            Size::Long,
            [Arg::Immediate(bytes), Arg::Register(SP)],
        )),
        _ if only_pops(second) => Some(Instruction::new(
            "lea",
            Size::None,
            [Arg::Memory(SP, bytes), Arg::Register(SP)],
        )),
        [
            from @ (Arg::Register(0..SP) | Arg::Immediate(_)),
            Arg::PreDecrement(SP),
        ] if bytes == 0 && second.name == "move" => Some(Instruction::new(
            "move",
            second.size,
            [from.clone(), Arg::Memory(SP, 0)],
        )),
        _ => None,
    }
}
