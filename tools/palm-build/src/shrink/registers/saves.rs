//! Takes GCC's saving of registers out of a function, and puts other saving in.

use crate::asm::{Arg, Instruction, Line, Parts, SP, Size, Unit, depths, is_local, pushes};

/// The registers that a line pushes or pops whole, given the operand that does so.
fn moved(line: &Line, stack: Arg) -> Option<u16> {
    let op = line.op().filter(|op| op.size == Size::Long)?;
    let place = op.args.iter().position(|arg| *arg == stack)?;
    match (&*op.name, op.args.get(1 - place)?) {
        ("move", &Arg::Register(register)) => Some(1 << register),
        ("movem", &Arg::Registers(set)) => Some(set),
        _ => None,
    }
}

/// The bytes of frame that a line makes, or less than zero for those that it gives back.
fn frame(line: &Line) -> Option<i32> {
    let adjusts = |op: &&Instruction| op.args.last() == Some(&Arg::Register(SP));
    line.op().filter(adjusts).map(pushes)
}

/// The function as it would be if it saved nothing. Only one that the translator alone calls, with
/// every argument in a register, and that begins and ends in GCC's usual way.
pub fn stripped(unit: &Unit) -> Option<Unit> {
    let (lines, mut gone, mut saved) = (&unit.lines, vec![], None);
    for (index, line) in lines.iter().enumerate() {
        let Some(op) = line.op() else { continue };
        if op.name == "link" || !op.is_call() && op.target().is_some_and(|to| !is_local(to)) {
            return None;
        }
        if op.name == "rts" {
            op.passes?;
            let mut before = (0..index).rev().peekable();
            before.next_if(|&at| frame(&lines[at]).is_some());
            let pops =
                before.map_while(|at| Some((at, moved(&lines[at], Arg::PostIncrement(SP))?)));
            let set = pops.fold(0, |set, (at, more)| {
                gone.push(at);
                set | more
            });
            if *saved.get_or_insert(set) != set {
                return None;
            }
        }
    }
    let (mut left, own) = (saved?, frame(&lines[0]));
    let bytes = 4 * left.count_ones() as i32;
    for (at, line) in lines.iter().enumerate().skip(own.iter().len()) {
        if left == 0 {
            break;
        }
        left ^= moved(line, Arg::PreDecrement(SP)).filter(|set| set & !left == 0)?;
        gone.push(at);
    }

    let mut kept: Vec<Line> = vec![];
    for (index, (line, depth)) in lines.iter().zip(depths(unit)).enumerate() {
        match (line, depth) {
            _ if gone.contains(&index) => {}
            (Line::Op(op), Some(depth)) if frame(line).is_none() => {
                let pushed = depth - own.unwrap_or(0) - bytes;
                close_gap(op.clone(), pushed, bytes, &mut kept)?;
            }
            (Line::Op(_), None) => {}
            _ => kept.push(line.clone()),
        }
    }
    Some(Unit {
        lines: kept,
        ..unit.clone()
    })
}

/// Adds the instruction to the lines, now that the frame is `bytes` nearer to what has been `pushed`.
fn close_gap(mut op: Instruction, pushed: i32, bytes: i32, lines: &mut Vec<Line>) -> Option<()> {
    let only_address = matches!(&*op.name, "lea" | "pea");
    for arg in &mut op.args {
        match arg {
            Arg::PostIncrement(SP) | Arg::Registers(_) => return None,
            Arg::Memory(SP, at) if only_address || *at >= pushed => *at -= bytes,
            Arg::Indexed(SP, at, ..) => *at = i8::try_from(*at - bytes).ok()?.into(),
            _ => {}
        }
    }
    let mut correction = None;
    if bytes > 0 && op.args.contains(&Arg::Register(SP)) {
        let target = match (&*op.name, op.size, &op.args[1..]) {
            ("move", Size::Long, [Arg::PreDecrement(SP)]) => Arg::Memory(SP, 0),
            ("move" | "add", Size::Long, [to @ (Arg::Register(_) | Arg::Memory(..))]) => to.clone(),
            _ => return None,
        };
        // GCC mostly sets a register to the offset, and then adds the stack pointer.
        if let Some(Line::Op(last)) = lines.last_mut()
            && (&*op.name, &*last.name) == ("add", "moveq")
            && let [Arg::Immediate(offset @ 0..), to] = &mut last.args[..]
            && *to == target
        {
            *offset -= bytes;
        } else {
            correction = Some([Arg::Immediate(-bytes), target]);
        }
    }
    lines.push(Line::Op(op));
    lines.extend(correction.map(|args| Line::Op(Instruction::new("add", Size::Long, args))));
    Some(())
}

/// Saves a set of registers first of all, so that no offset in the frame depends on it, and notes
/// on each return those that are left spoiled.
pub fn add(unit: &mut Unit, set: u16, spoils: Parts) {
    let line = |stack: Arg, place: usize| {
        let (name, registers) = match set.count_ones() {
            0 => return None,
            1 => ("move", Arg::Register(set.trailing_zeros() as u8)),
            _ => ("movem", Arg::Registers(set)),
        };
        let mut args = vec![registers];
        args.insert(place, stack);
        Some(Line::Op(Instruction::new(name, Size::Long, args)))
    };
    let first = Vec::from_iter(line(Arg::PreDecrement(SP), 1));
    for mut old in std::mem::replace(&mut unit.lines, first) {
        if let Line::Op(op) = &mut old
            && op.name == "rts"
        {
            op.spoils = spoils;
            unit.lines.extend(line(Arg::PostIncrement(SP), 0));
        }
        unit.lines.push(old);
    }
}
