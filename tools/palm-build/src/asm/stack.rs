//! The most stack that a program can use, read from its instructions.

use super::{Arg, Instruction, SP, Size, Unit, is_local};
use std::collections::HashMap;

/// The deepest chain of calls from `root`: each function, and the bytes that it adds.
///
/// A call through a pointer is taken to reach any function whose address the caller takes. Other
/// such calls and recursion are not counted, nor is what system calls use themselves.
pub fn deepest_chain(units: &[Unit], root: &str) -> Vec<(String, usize)> {
    let by_name = units.iter().map(|unit| (unit.name.as_str(), unit));
    let mut search = Search {
        units: by_name.collect(),
        chains: HashMap::new(),
    };
    let chain = search.chain(root).into_iter();
    chain
        .map(|(name, bytes)| (name.to_owned(), bytes.max(0) as usize))
        .collect()
}

/// The most stack that any exported function takes, and the functions that take it.
pub fn deepest(units: &[Unit]) -> (usize, Vec<String>) {
    let entries = units.iter().filter(|unit| unit.exported);
    let each = entries.map(|unit| {
        let (names, bytes): (_, Vec<usize>) = deepest_chain(units, &unit.name).into_iter().unzip();
        (bytes.iter().sum(), names)
    });
    each.max().unwrap_or_default()
}

type Chain<'u> = Vec<(&'u str, i32)>;

struct Search<'u> {
    units: HashMap<&'u str, &'u Unit>,
    chains: HashMap<&'u str, Chain<'u>>,
}

impl<'u> Search<'u> {
    fn chain(&mut self, name: &str) -> Chain<'u> {
        let Some(unit) = self.units.get(name).copied() else {
            return vec![];
        };
        if let Some(chain) = self.chains.get(name) {
            return chain.clone();
        }
        self.chains.insert(&unit.name, vec![]);
        let total = |chain: &Chain| chain.iter().map(|link| link.1).sum::<i32>();
        let mut deepest = vec![(unit.name.as_str(), 0)];
        for (line, depth) in unit.lines.iter().zip(depths(unit)) {
            let Some((op, depth)) = line.op().zip(depth) else {
                continue;
            };
            let (callees, pushed) = match (&*op.name, op.target()) {
                ("jsr", _) => (unit.references().collect(), 4),
                ("bsr", Some(target)) => (vec![target], 4),
                (_, Some(target)) if !is_local(target) => (vec![target], 0),
                _ => (vec![""], 0),
            };
            for callee in callees {
                let chain = [
                    vec![(unit.name.as_str(), depth + pushes(op) + pushed)],
                    self.chain(callee),
                ]
                .concat();
                if total(&chain) > total(&deepest) {
                    deepest = chain;
                }
            }
        }
        self.chains.insert(&unit.name, deepest.clone());
        deepest
    }
}

/// For each line that can be reached, the bytes pushed before it.
pub fn depths(unit: &Unit) -> Vec<Option<i32>> {
    let following = unit.successors();
    let (mut found, mut waiting) = (vec![None; unit.lines.len()], vec![(0, 0)]);
    while let Some((index, depth)) = waiting.pop() {
        if let Some(unseen @ None) = found.get_mut(index) {
            *unseen = Some(depth);
            let depth = depth + unit.lines[index].op().map_or(0, pushes);
            waiting.extend(following[index].iter().map(|&next| (next, depth)));
        }
    }
    found
}

/// The bytes that an instruction pushes, or less than zero for those that it pops.
pub fn pushes(op: &Instruction) -> i32 {
    let count = op.args.iter().find_map(|arg| match arg {
        Arg::Registers(set) => Some(set.count_ones() as i32),
        _ => None,
    });
    let bytes = count.unwrap_or(1) * if op.size == Size::Long { 4 } else { 2 };
    match (&*op.name, &op.args[..]) {
        ("pea", _) => 4,
        ("link", [_, Arg::Immediate(by)]) => 4 - by,
        ("lea", [Arg::Memory(SP, by), Arg::Register(SP)])
        | ("add" | "addq", [Arg::Immediate(by), Arg::Register(SP)]) => -by,
        ("sub" | "subq", [Arg::Immediate(by), Arg::Register(SP)]) => *by,
        (_, args) => {
            bytes
                * (i32::from(args.contains(&Arg::PreDecrement(SP)))
                    - i32::from(args.contains(&Arg::PostIncrement(SP))))
        }
    }
}
