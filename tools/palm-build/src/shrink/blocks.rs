//! Takes a function apart at its labels and branches, to find the order that needs the fewest and
//! shortest jumps.

use super::jumps::opposite;
use crate::asm::{Arg, Instruction, Line, NEAR, Unit, anneal};
use std::collections::HashMap;

#[derive(Clone, Default)]
struct Block {
    labels: Vec<String>,
    lines: Vec<Line>,
    /// The conditional branch that follows the lines, and the block that it leads to.
    branch: Option<(String, usize)>,
    /// Where it goes otherwise, unless its last line leaves.
    next: Option<usize>,
}

impl Block {
    fn exits(&self) -> impl Iterator<Item = usize> {
        (self.branch.as_ref().map(|branch| branch.1).into_iter()).chain(self.next)
    }

    /// Where its branch and its jump must lead, and whether the branch's sense is turned round.
    fn ending(&self, following: Option<usize>) -> ([Option<usize>; 2], bool) {
        let taken = self.branch.as_ref().map(|branch| branch.1);
        match taken.is_some() && taken == following {
            true => ([self.next, None], true),
            false => ([taken, self.next.filter(|_| self.next != following)], false),
        }
    }
}

/// The first is the entry. The last is empty, for a function that never returns to run off into.
fn split(lines: Vec<Line>) -> Vec<Block> {
    let (mut pieces, mut ended, mut table) = (Vec::<Vec<Line>>::new(), true, false);
    for line in lines {
        // A table stays with the instructions that reach it, which have only 8 bits to do so.
        let follows_code = (pieces.last().and_then(|piece| piece.last()))
            .is_some_and(|last| last.label().is_none());
        let begins = ended || line.label().is_some() && follows_code;
        if begins && !table && !matches!(line, Line::Case(..)) {
            pieces.push(vec![]);
        }
        ended = (line.op()).is_some_and(|op| op.is_final() || opposite(&op.name).is_some());
        match &line {
            Line::Op(op) if op.args.iter().any(|arg| matches!(arg, Arg::Table(..))) => table = true,
            Line::Case(..) => (ended, table) = (true, false),
            _ => {}
        }
        if let Some(piece) = pieces.last_mut() {
            piece.push(line);
        }
    }
    pieces.push(vec![]);
    let mut blocks = vec![Block::default(); pieces.len()];
    let mut numbers = HashMap::new();
    for (number, piece) in pieces.iter_mut().enumerate() {
        let labels = piece.iter().map_while(Line::label).map(str::to_owned);
        blocks[number].labels = labels.collect();
        piece.drain(..blocks[number].labels.len());
        numbers.extend((blocks[number].labels.iter()).map(|label| (label.clone(), number)));
    }
    let count = pieces.len();
    for (number, (block, mut lines)) in blocks.iter_mut().zip(pieces).enumerate() {
        let last = lines.last();
        let leaves = last.is_some_and(|line| line.op().is_none_or(Instruction::is_final));
        block.next = (!leaves && number + 1 < count).then_some(number + 1);
        if let Some(op) = last.and_then(Line::op)
            && let Some(&to) = op.target().and_then(|to| numbers.get(to))
        {
            if op.name == "bra" {
                block.next = Some(to);
                lines.pop();
            } else if opposite(&op.name).is_some() {
                block.branch = Some((op.name.clone(), to));
                lines.pop();
            }
        }
        block.lines = lines;
    }
    for block in &mut blocks {
        block.next = block
            .next
            .filter(|&next| next + 1 < count || block.branch.is_some());
    }
    blocks
}

fn join(unit: &mut Unit, mut blocks: Vec<Block>, order: &[usize]) {
    let mut endings = vec![];
    for (place, &number) in order.iter().enumerate() {
        let (targets, turned) = blocks[number].ending(order.get(place + 1).copied());
        let condition = (blocks[number].branch.clone()).map_or(String::new(), |branch| branch.0);
        let condition = opposite(&condition)
            .filter(|_| turned)
            .unwrap_or(&condition);
        let mut ending = vec![];
        for (name, to) in [condition, "bra"].into_iter().zip(targets) {
            let Some(labels) = to.map(|to| &mut blocks[to].labels) else {
                continue;
            };
            if labels.is_empty() {
                labels.push(unit.new_label());
            }
            ending.push(Line::Op(Instruction::branch(name, &labels[0])));
        }
        endings.push(ending);
    }
    for (&number, ending) in order.iter().zip(endings) {
        let Block { labels, lines, .. } = std::mem::take(&mut blocks[number]);
        let labels = labels.into_iter().map(Line::Label);
        unit.lines.extend(labels.chain(lines).chain(ending));
    }
}

/// For each block, whether it is in a loop of a few blocks.
fn in_short_loops(blocks: &[Block]) -> Vec<bool> {
    let comes_round = |start: usize| {
        let mut edge = vec![start];
        (0..8).any(|_| {
            edge = edge.iter().flat_map(|&each| blocks[each].exits()).collect();
            edge.contains(&start)
        })
    };
    (0..blocks.len()).map(comes_round).collect()
}

pub fn reorder(unit: &mut Unit) {
    let blocks = split(std::mem::take(&mut unit.lines));
    let size = |block: &Block| block.lines.iter().map(Line::likely_length).sum();
    let sizes: Vec<i32> = blocks.iter().map(size).collect();
    let (looped, mut starts) = (in_short_loops(&blocks), vec![0; blocks.len()]);
    let mut jumps = vec![];
    // In half bytes. A jump that is taken each time round a loop counts for more.
    let cost = |order: &[usize]| {
        let (mut at, mut cost) = (0, 0);
        for (place, &number) in order.iter().enumerate() {
            starts[number] = at;
            at += sizes[number];
            let ([taken, jump], _) = blocks[number].ending(order.get(place + 1).copied());
            for to in taken.into_iter().chain(jump) {
                at += 2;
                jumps.push((at, to));
            }
            cost += jump.map_or(0, |to| 4 + 3 * i32::from(looped[number] && looped[to]));
        }
        let far = |&(from, to): &(i32, usize)| (starts[to] - from).abs() > NEAR;
        // A jump to another function may be spared if it comes last.
        let last = order
            .iter()
            .rev()
            .nth(1)
            .and_then(|&last| blocks[last].lines.last());
        let runs_on = last.and_then(Line::op).is_some_and(|op| op.name == "bra");
        cost + 3 * jumps.drain(..).filter(far).count() as i32 - 3 * i32::from(runs_on)
    };
    let links = (0..blocks.len()).flat_map(|from| blocks[from].exits().map(move |to| (from, to)));
    let order = anneal(
        blocks.len(),
        1..blocks.len() - 1,
        &links.collect::<Vec<_>>(),
        cost,
    );
    join(unit, blocks, &order);
}
