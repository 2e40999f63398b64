//! Finds the values that a function keeps in registers, and writes it out again with new ones.

use super::{Program, Seats, colour::COPY, colour::Graph};
use crate::asm::{Arg, Instruction, Line, Parts, Register, SP, Size, Unit, parts};
use crate::shrink::effect::{FLAGS, NZVC, among, effect, flow, whole, wholes};
use crate::shrink::outline::{busy_lines, can_move, is_quick};
use std::collections::HashMap;

const DATA: u16 = 0xff;
/// The longest sequences that are compared.
const LIKE_LINES: usize = 3;

/// Copies that are made all at once: each from one value to another.
type Copies = Vec<(usize, usize)>;

/// One line: the value in each register before and after it, and the copies before and after it.
#[derive(Default)]
struct Step {
    values: [[usize; 16]; 2],
    copies: [Copies; 2],
    /// The register that it fills without regard to what was there.
    fills: Option<Register>,
    /// Whether the copies are all there is to it.
    only_copies: bool,
    seats: Seats,
}

pub struct Values {
    unit: Unit,
    on_entry: Copies,
    steps: Vec<Step>,
}

fn registers(arg: &mut Arg) -> Vec<&mut Register> {
    match arg {
        Arg::Indexed(base, _, index, _) => vec![base, index],
        Arg::Register(one)
        | Arg::Memory(one, _)
        | Arg::PostIncrement(one)
        | Arg::PreDecrement(one)
        | Arg::Table(_, one, _) => vec![one],
        _ => vec![],
    }
}

/// From and to which register it copies, if it does nothing else that matters.
fn copy(op: &Instruction, live: Parts, usable: u16) -> Option<(Register, Register)> {
    let ("move", &[Arg::Register(from), Arg::Register(to)]) = (&*op.name, &op.args[..]) else {
        return None;
    };
    let plain = live & (NZVC | whole(to) & !parts(to, op.size)) == 0;
    (plain && usable >> from & usable >> to & 1 == 1).then_some((from, to))
}

/// What is live before and after each line. A copy reads no more than is wanted of it.
fn liveness(unit: &Unit, usable: u16) -> Vec<[Parts; 2]> {
    let transfer = |op: &Instruction| match effect(op) {
        _ if op.name == "rts" => (op.passes.unwrap_or(0), 0),
        // Any call is taken to read the statics' register, which is set aside if there are any.
        does if op.is_call() => (op.passes.unwrap_or(0) | does.operands, does.kills),
        does => (does.reads, does.kills),
    };
    let each = unit.lines.iter();
    let transfers: Vec<_> = each
        .map(|line| line.op().map_or((0, 0), transfer))
        .collect();
    let following = unit.successors();
    let (mut live, mut changed) = (vec![[0; 2]; unit.lines.len()], true);
    while std::mem::take(&mut changed) {
        for (index, line) in unit.lines.iter().enumerate().rev() {
            let after = (following[index].iter()).fold(0, |all, &next| all | live[next][0]);
            let (mut reads, kills) = transfers[index];
            if let Some((from, to)) = line.op().and_then(|op| copy(op, after, usable)) {
                reads = (after >> (3 * to) & 7) << (3 * from);
            }
            let before = live[index][0] | (after & !kills | reads) & (wholes(usable) | FLAGS);
            changed |= std::mem::replace(&mut live[index], [before, after]) != [before, after];
        }
    }
    live
}

/// Before each line, for each register, those that hold all the same bits.
fn equals(unit: &Unit, live: &[[Parts; 2]], usable: u16) -> Vec<[u16; 16]> {
    let step = |mut same: [u16; 16], index: usize, _| {
        let Some(op) = unit.lines[index].op() else {
            return same;
        };
        let copied = copy(op, live[index][1], usable);
        for to in among(effect(op).writes).map(usize::from) {
            let like = copied.map_or(0, |(from, _)| same[usize::from(from)]) | 1 << to;
            for (register, set) in same.iter_mut().enumerate() {
                *set = *set & !(1 << to) | (like >> register & 1) << to;
            }
            same[to] = like;
        }
        same
    };
    let join = |a: [u16; 16], b: [u16; 16]| std::array::from_fn(|each| a[each] & b[each]);
    flow(unit, std::array::from_fn(|each| 1 << each), step, join)
}

/// Whether an operand that is a register could as well be one of the other kind.
fn either_kind(op: &Instruction, place: usize, register: Register, live: Parts) -> bool {
    let unseen = live & (FLAGS | whole(register) & !parts(register, op.size)) == 0;
    match (&*op.name, place, &op.args[..]) {
        _ if op.size < Size::Word => false,
        ("move", 0, [_, to]) => *to != Arg::Flags,
        ("add" | "sub" | "cmp", 0, [_, Arg::Register(_)]) => true,
        ("move", 1, [from, _]) => unseen && *from != Arg::Flags,
        ("add" | "sub" | "addq" | "subq", 1, _) => unseen,
        ("cmp", 1, _) => op.size == Size::Long,
        _ => false,
    }
}

/// Numbers the values: what is in a register at two places is one if it flows between them.
fn number(unit: &Unit, live: &[[Parts; 2]], program: &mut Program) -> Vec<Step> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let place = |line: usize, side: usize, register| 32 * line + 16 * side + usize::from(register);
    let mut parents: Vec<usize> = (0..32 * live.len()).collect();
    let mut join = |one, other| {
        let one = root(&mut parents, one);
        parents[one] = root(&mut parents, other);
    };
    let (mut steps, mut present) = (vec![], vec![]);
    for (index, following) in unit.successors().into_iter().enumerate() {
        let ([before, after], op) = (live[index], unit.lines[index].op());
        let does = op.map(effect).unwrap_or_default();
        let fills = does
            .fills
            .filter(|&to| after & whole(to) & !does.kills == 0);
        let (fresh, written) = match op.is_some_and(Instruction::is_call) {
            true => (does.kills, 0),
            false => (fills.map_or(0, whole), does.writes),
        };
        for register in among((after | written) & !fresh) {
            join(place(index, 0, register), place(index, 1, register));
        }
        for next in following {
            for register in among(live[next][0]) {
                join(place(index, 1, register), place(next, 0, register));
            }
        }
        present.push([before | written & !fresh, after | written]);
        steps.push(Step {
            fills,
            ..Step::default()
        });
    }
    let mut numbers = vec![None; parents.len()];
    for (index, step) in steps.iter_mut().enumerate() {
        for (side, values) in step.values.iter_mut().enumerate() {
            *values = std::array::from_fn(|register| register);
            for register in among(present[index][side] & wholes(program.usable)) {
                values[usize::from(register)] = *numbers
                    [root(&mut parents, place(index, side, register))]
                .get_or_insert_with(|| program.graph.value(register, program.usable));
            }
        }
    }
    steps
}

impl Step {
    fn value(&self, side: usize, register: Register) -> usize {
        self.values[side][usize::from(register)]
    }

    /// The side of the line whose values an operand's registers hold.
    fn side(&self, op: &Instruction, place: usize) -> usize {
        usize::from(self.fills.is_some() && (place + 1 == op.args.len() || op.name == "sub"))
    }
}

/// Adds a function's values to the program's graph, with all that limits their registers.
pub fn find(unit: Unit, function: usize, program: &mut Program) -> Values {
    let usable = program.usable;
    let live = liveness(&unit, usable);
    let (same, mut steps) = (equals(&unit, &live, usable), number(&unit, &live, program));
    let (graph, own) = (&mut program.graph, &program.conventions[&unit.name]);
    let taken = |seats: &Seats, step: &Step, side, live: Parts| -> Copies {
        let wanted = seats.iter().filter(|seat| live & whole(seat.0) != 0);
        let each = wanted.map(|&(register, seat)| (seat, step.value(side, register)));
        each.collect()
    };
    let on_entry = taken(&own.arguments, &steps[0], 0, live[0][0]);
    for &(seat, value) in &on_entry {
        graph.copy(seat, value, function);
        for other in &on_entry {
            graph.clash(value, other.1);
        }
    }
    graph.functions[function].burden = if is_quick(&unit) { 8 } else { 3 };

    for (index, step) in steps.iter_mut().enumerate() {
        let (Some(op), after) = (unit.lines[index].op(), live[index][1]) else {
            continue;
        };
        // What is live after the line, but for what equals a register before it.
        let others = |from: Option<Register>| {
            after & !wholes(from.map_or(0, |from| same[index][usize::from(from)])) & !FLAGS
        };
        let mut keep_apart = |value, step: &Step, side, set: Parts| {
            for other in among(set & wholes(usable)) {
                graph.clash(value, step.value(side, other));
            }
        };
        let (mut does, mut limits) = (effect(op), vec![]);
        if let Some((from, to)) = copy(op, after, usable) {
            step.only_copies = true;
            if after & whole(to) != 0 {
                keep_apart(step.value(1, to), step, 1, others(Some(from)));
                step.copies[0] = vec![(step.value(0, from), step.value(1, to))];
            }
        } else if op.name == "rts" {
            step.seats = own.results.clone();
        } else if op.is_call() {
            let callee = op.target().and_then(|to| program.conventions.get(to));
            let foreign = [op.passes.unwrap_or(0), op.spoils].map(Program::fixed);
            let [arguments, results] = callee.map_or(foreign, |callee| {
                [callee.arguments.clone(), callee.results.clone()]
            });
            for &(register, seat) in &arguments {
                keep_apart(seat, step, 1, others(Some(register)) & !op.spoils);
            }
            for &(_, seat) in results.iter().filter(|_| callee.is_some()) {
                keep_apart(seat, step, 1, after & !op.spoils);
            }
            (step.copies[1], step.seats) = (taken(&results, step, 1, after), arguments);
            for &(_, value) in &step.copies[1] {
                keep_apart(value, step, 1, after);
            }
            for register in among(after & !op.spoils) {
                let value = &mut graph.values[step.value(1, register)];
                match callee {
                    Some(callee) => value.outlasts.push(callee.function),
                    None => among(op.spoils).for_each(|each| value.allowed &= !(1 << each)),
                }
            }
            match callee {
                Some(callee) => graph.call(function, callee.function),
                None if op.is_panic() => {}
                None => among(op.spoils).for_each(|each| graph.count(function, each, 1, 0)),
            }
        } else {
            does.writes &= wholes(usable);
            for register in among(does.writes) {
                keep_apart(step.value(1, register), step, 1, others(None) | does.writes);
                // An address that is stepped has changed by the time of the next operand.
                let last = op.args.last() == Some(&Arg::Register(register));
                let early = !last || among(does.writes).count() > 1;
                let operands = if early { does.operands } else { 0 };
                keep_apart(step.value(1, register), step, 0, operands & live[index][0]);
            }
            for register in among(does.writes) {
                let value = &mut graph.values[step.value(1, register)];
                value.writer = Some(function);
                // Only a data register has `moveq`.
                if op.name == "move" && matches!(op.args[0], Arg::Immediate(-128..128)) {
                    value.as_address += COPY;
                }
            }
        }
        for (place, arg) in op.args.iter().enumerate().filter(|_| !step.only_copies) {
            let kind = |register| if register < 8 { DATA } else { !DATA };
            limits.extend(match *arg {
                Arg::Register(own) if !either_kind(op, place, own, after) => {
                    Some((step.value(step.side(op, place), own), kind(own)))
                }
                Arg::Memory(base, _)
                | Arg::Indexed(base, ..)
                | Arg::PostIncrement(base)
                | Arg::PreDecrement(base) => Some((step.value(0, base), !DATA)),
                _ => None,
            });
        }
        for (value, allowed) in limits {
            graph.values[value].allowed &= allowed;
        }
        let passed: Copies = (step.seats.iter())
            .map(|&(register, seat)| (step.value(0, register), seat))
            .collect();
        step.copies[0].extend(passed);
        for (from, to) in step.copies.concat() {
            graph.copy(from, to, function);
        }
    }
    Values {
        unit,
        on_entry,
        steps,
    }
}

/// Draws together the registers of sequences that differ in nothing else, for `outline` to share.
pub fn liken<'v>(functions: impl Iterator<Item = &'v Values>, graph: &mut Graph) {
    let mut groups: HashMap<Vec<Instruction>, Vec<Vec<usize>>> = HashMap::new();
    for Values { unit, steps, .. } in functions {
        let all = unit.lines.iter().zip(steps).zip(busy_lines(unit));
        let lines: Vec<_> = all.filter(|((_, step), _)| !step.only_copies).collect();
        for start in 0..lines.len() {
            let (mut ops, mut values) = (vec![], vec![]);
            for &((line, step), busy) in lines[start..].iter().take(LIKE_LINES) {
                let Some(mut op) = line.op().filter(|op| !busy && can_move(op)).cloned() else {
                    break;
                };
                for place in 0..op.args.len() {
                    let side = step.side(&op, place);
                    for register in registers(&mut op.args[place])
                        .into_iter()
                        .filter(|own| **own != SP)
                    {
                        let value = step.value(side, *register);
                        values.extend((!values.contains(&value)).then_some(value));
                        *register = values.iter().take_while(|&&own| own != value).count() as u8;
                    }
                }
                ops.push(op);
                groups.entry(ops.clone()).or_default().push(values.clone());
            }
        }
    }
    for (ops, sites) in groups {
        let bytes = ops.iter().map(Instruction::length).sum::<u32>() as i32;
        // Some calls will be short, and a last call needs no return.
        let spared = if ops[ops.len() - 1].name == "bsr" {
            5
        } else {
            1
        };
        let (count, each) = (sites.len() as i32, bytes - 4);
        let worth = each * count - bytes + spared;
        if count < 2 || each <= 0 || worth <= 0 {
            continue;
        }
        // Three quarters of that is shared out, in a ring. None is worth as much as a copy.
        let cost = (6 * worth / (count * sites[0].len().max(1) as i32)).min(3 * COPY / 4);
        for (site, next) in sites.iter().zip(sites.iter().cycle().skip(1)) {
            for (&one, &other) in site.iter().zip(next).filter(|(one, other)| one != other) {
                graph.values[one].likes.push((other, cost));
                graph.values[other].likes.push((one, cost));
            }
        }
    }
}

/// Moves that have the effect of making all the copies at once.
fn moves(copies: &Copies, program: &Program, lines: &mut Vec<Line>) {
    let register = |value: usize| program.graph.registers[value];
    let each = copies.iter().map(|copy| [copy.0, copy.1].map(register));
    let mut waiting: Vec<_> = each.filter(|[from, to]| from != to).collect();
    while !waiting.is_empty() {
        let free = (waiting.iter()).position(|[_, to]| waiting.iter().all(|other| other[0] != *to));
        let pair = waiting.remove(free.unwrap_or(0));
        let (name, size) = free.map_or(("exg", Size::None), |_| ("move", Size::Long));
        lines.push(Line::Op(Instruction::new(
            name,
            size,
            pair.map(Arg::Register),
        )));
        // With none free there are only rings left, in which each register is read once.
        for [from, _] in waiting.iter_mut().filter(|other| other[0] == pair[1]) {
            *from = pair[0];
        }
        waiting.retain(|[from, to]| from != to);
    }
}

impl Values {
    pub fn rewrite(mut self, program: &Program) -> Unit {
        let (graph, mut lines) = (&program.graph, vec![]);
        moves(&self.on_entry, program, &mut lines);
        for (mut line, step) in self.unit.lines.into_iter().zip(self.steps) {
            if let Line::Op(op) = &mut line {
                for place in 0..op.args.len() {
                    let side = step.side(op, place);
                    for register in registers(&mut op.args[place]) {
                        *register = graph.registers[step.value(side, *register)];
                    }
                }
                op.passes = op.passes.map(|old| {
                    let each = step
                        .seats
                        .iter()
                        .map(|&(was, seat)| (old >> (3 * was) & 7) << (3 * graph.registers[seat]));
                    each.sum()
                });
                if let Some(callee) = op.target().and_then(|to| program.conventions.get(to)) {
                    op.spoils = wholes(graph.functions[callee.function].spoils);
                }
            }
            moves(&step.copies[0], program, &mut lines);
            lines.extend((!step.only_copies).then_some(line));
            moves(&step.copies[1], program, &mut lines);
        }
        self.unit.lines = lines;
        self.unit
    }
}
