//! Makes a subroutine of each sequence that occurs often enough to pay for the calls.

use super::effect::{effect, whole};
use crate::asm::{Arg, Instruction, Line, SP, Size, Unit, is_local, pushes};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

const LONGEST: usize = 16;
/// In bytes, how far apart two calls may be and both reach a subroutine between them.
const WINDOW: i32 = 200;
/// In lines.
const SHORT_LOOP: usize = 60;

/// A line, by its unit and its place there.
type Site = (usize, usize);

pub fn share_sequences(units: &mut Vec<Unit>, stem: &str) {
    // Equal instructions get equal numbers. Lines that must stay put, or have gone, have none.
    let mut numbers = HashMap::new();
    let mut codes: Vec<Vec<Option<usize>>> = vec![];
    let busy: Vec<_> = units.iter().map(busy_lines).collect();
    let offsets: Vec<_> = units.iter().map(offsets).collect();
    for unit in units.iter() {
        let each = unit.lines.iter().map(|line| {
            let op = line.op().filter(|op| can_move(op))?;
            let next = numbers.len();
            Some(*numbers.entry((&op.name, op.size, &op.args)).or_insert(next))
        });
        codes.push(each.collect());
    }
    let mut candidates = repeats(&codes);
    let body =
        |(unit, line): Site, count: usize| subroutine(&units[unit].lines[line..line + count]);
    let mut queue: BinaryHeap<(i32, Reverse<usize>)> = (0..candidates.len())
        .map(|index| (i32::MAX, Reverse(index)))
        .collect();
    let (mut shared, mut calls, mut run_into) = (vec![], vec![], HashSet::new());
    // A candidate's worth only falls as others take its sites, so it is found afresh when it leads.
    while let Some((hoped, Reverse(index))) = queue.pop() {
        let (count, sites) = &mut candidates[index];
        let mut free_from = (0, 0);
        sites.retain(|&(unit, line)| {
            // A shared ending costs only a jump, and that once.
            let ends = units[unit].lines[line + *count - 1]
                .op()
                .is_some_and(Instruction::is_final);
            let free = (unit, line) >= free_from
                && (ends || !busy[unit][line])
                && codes[unit][line..line + *count].iter().all(Option::is_some);
            free_from = if free {
                (unit, line + *count)
            } else {
                free_from
            };
            free
        });
        let Some((call, lines)) = sites.get(1).and_then(|&site| body(site, *count)) else {
            continue;
        };
        let length = |lines: &[Line]| {
            lines
                .iter()
                .filter_map(Line::op)
                .map(|op| op.length() as i32)
                .sum::<i32>()
        };
        let each = length(&units[sites[0].0].lines[sites[0].1..][..*count]) - 4;
        // One that ends by jumping to a function is put beside it, or may even run on into it.
        let next = lines.last().and_then(Line::target).map(str::to_owned);
        let spared = next
            .as_ref()
            .map_or(0, |next| if run_into.contains(next) { 2 } else { 4 });
        let near = |&(unit, line): &Site| {
            let ahead = sites.iter().filter(|other| other.0 == unit);
            let gaps = ahead.map(|other| offsets[unit][other.1] - offsets[unit][line]);
            gaps.filter(|gap| (1..WINDOW).contains(gap)).count() as i32
        };
        // In quarters of a byte, what tends to be saved by putting it among some of its callers.
        let short = match sites.iter().map(near).max().unwrap_or(0) {
            more if each > 0 || each == 0 && more > 0 => {
                14 + 5 * more + 4 * i32::from(call == "bra")
            }
            _ => 0,
        };
        let worth = 4 * (each * sites.len() as i32 - length(&lines) + spared) + short;
        if worth > 0 && worth < hoped {
            queue.push((worth, Reverse(index)));
        } else if worth > 0 {
            run_into.extend(next);
            let name = format!("{stem}.{}", shared.len());
            for &(unit, line) in sites.iter() {
                codes[unit][line..line + *count].fill(None);
                // One that reaches into the stack counts on the return address, so needs a true call.
                let passes = lines
                    .iter()
                    .filter_map(Line::op)
                    .all(|op| !op.args.iter().any(is_on_stack))
                    .then_some(0);
                calls.push((
                    unit,
                    line,
                    *count,
                    Instruction {
                        passes,
                        ..Instruction::branch(call, &name)
                    },
                ));
            }
            shared.push(Unit::code(name, lines));
        }
    }
    calls.sort_by_key(|&(unit, line, ..)| Reverse((unit, line)));
    for (unit, line, count, call) in calls {
        units[unit]
            .lines
            .splice(line..line + count, [Line::Op(call)]);
    }
    units.extend(shared);
}

fn offsets(unit: &Unit) -> Vec<i32> {
    let mut at = 0;
    let each = unit.lines.iter();
    each.map(|line| (at, at += line.likely_length()).0)
        .collect()
}

/// Each sequence that occurs more than once: its length, and its sites in order.
fn repeats(codes: &[Vec<Option<usize>>]) -> Vec<(usize, Vec<Site>)> {
    let every = codes
        .iter()
        .enumerate()
        .flat_map(|(unit, lines)| (0..lines.len()).map(move |line| (unit, line)));
    let (mut found, mut waiting) = (vec![], vec![(0, every.collect::<Vec<Site>>())]);
    while let Some((count, mut sites)) = waiting.pop() {
        let next = |&(unit, line): &Site| codes[unit].get(line + count).copied().flatten();
        sites.retain(|site| count < LONGEST && next(site).is_some());
        sites.sort_by_key(next);
        for group in sites
            .chunk_by(|a, b| next(a) == next(b))
            .filter(|group| group.len() > 1)
        {
            found.push((count + 1, group.to_vec()));
            waiting.push((count + 1, group.to_vec()));
        }
    }
    found
}

fn calls(lines: &[Line]) -> bool {
    let mut ops = lines.iter().filter_map(Line::op);
    ops.any(|op| op.is_call() && !op.is_panic())
}

fn runs(unit: &Unit) -> impl Iterator<Item = &[Line]> {
    unit.lines.split_inclusive(|line| {
        line.op()
            .is_none_or(|op| op.target().is_some() && !op.is_call())
    })
}

/// Whether it calls nothing, or can return without a call by way of a long run, or of the label
/// that ends one.
pub fn is_quick(unit: &Unit) -> bool {
    let each = runs(unit).flat_map(|run| run.iter().map(|_| run.len() > LONGEST));
    let (long, following) = (Vec::from_iter(each), unit.successors());
    let (mut seen, mut waiting) = (HashSet::new(), vec![(0, false)]);
    while let Some((at, computed)) = waiting.pop() {
        if at < long.len() && !calls(&unit.lines[at..=at]) && seen.insert((at, computed)) {
            if computed && unit.lines[at].op().is_some_and(|op| op.name == "rts") {
                return true;
            }
            waiting.extend(
                following[at]
                    .iter()
                    .map(|&next| (next, computed || long[at])),
            );
        }
    }
    !calls(&unit.lines)
}

/// The lines where the 34 cycles of a call would be felt: all of a quick function, and each straight
/// run without a call that is long or in a short loop. Searches and drawing are made of those.
pub fn busy_lines(unit: &Unit) -> Vec<bool> {
    let (following, quick, mut busy) = (unit.successors(), is_quick(unit), vec![]);
    let comes_round = |start: usize| {
        let (mut seen, mut edge) = (HashSet::new(), vec![start]);
        for _ in 0..SHORT_LOOP {
            let next = edge.iter().flat_map(|&line| &following[line]);
            edge = next.copied().filter(|&line| seen.insert(line)).collect();
        }
        seen.contains(&start)
    };
    for run in runs(unit) {
        let felt = quick || !calls(run) && (run.len() > LONGEST || comes_round(busy.len()));
        busy.extend(run.iter().map(|_| felt));
    }
    busy
}

pub fn can_move(op: &Instruction) -> bool {
    let by_position = op.symbol().is_some_and(is_local)
        || op.args.iter().any(|arg| matches!(arg, Arg::Table(..)));
    let branches = op.target().is_some() && !op.is_final() && !op.is_call();
    // A C function would find the return address among its arguments.
    let takes_stack = op.is_call() && op.passes.is_none();
    !(by_position || branches || takes_stack)
}

fn is_on_stack(arg: &Arg) -> bool {
    matches!(arg, Arg::Memory(SP, _) | Arg::Indexed(SP, ..))
}

/// The lines as a unit of their own, and the instruction that reaches it.
fn subroutine(lines: &[Line]) -> Option<(&'static str, Vec<Line>)> {
    let mut ops: Vec<Instruction> = lines.iter().filter_map(Line::op).cloned().collect();
    let (last, rest) = ops.split_last()?;
    if rest.iter().any(Instruction::is_final) {
        return None;
    }
    if last.is_final() {
        return Some(("bra", lines.to_vec()));
    }
    let mut depth = 0;
    for (index, op) in ops.iter_mut().enumerate() {
        // A system call must bring all its arguments, or it would find the return address there.
        let popped = || -lines.get(index + 1).and_then(Line::op).map_or(0, pushes);
        if op.name == "systrap" && (depth == 0 || depth != popped()) {
            return None;
        }
        let moves_stack = !op.is_call() && effect(op).writes & whole(SP) != 0;
        let names_stack = op.args.contains(&Arg::Register(SP));
        let by = pushes(op);
        let own = by != 0 && names_stack == (by < 0) && op.name != "link";
        if !own && (moves_stack || names_stack) || depth + by < 0 {
            return None;
        }
        let level = depth == 0;
        depth += by;
        for arg in op.args.iter_mut().filter(|_| by >= 0) {
            match arg {
                Arg::Memory(SP, at @ ..0x7ff0) | Arg::Indexed(SP, at @ ..0x7c, ..) if level => {
                    *at += 4
                }
                _ if is_on_stack(arg) => return None,
                _ => {}
            }
        }
    }
    match ops.last_mut()? {
        _ if depth != 0 => return None,
        last if last.name == "bsr" => last.name = "bra".to_owned(),
        _ => ops.push(Instruction::new("rts", Size::None, [])),
    }
    Some(("bsr", ops.into_iter().map(Line::Op).collect()))
}
