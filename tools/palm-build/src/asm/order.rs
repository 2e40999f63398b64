//! Orders pieces of code so that few branches between them are long.
//!
//! A branch takes two bytes if it goes no further than 128, and otherwise four.

use super::Line;
use std::collections::HashMap;
use std::ops::Range;

/// Short of 128, to allow for the branches in between that turn out long.
pub const NEAR: i32 = 124;
/// Branches are measured afresh for each phase.
const PHASES: usize = 64;
/// In each phase. Four times as many save some 80 bytes in 50,000.
const STEPS_PER_PULL: usize = 24;
const STEPS_PER_LINK: usize = 600;
/// Steps times pieces, which keeps the time within bounds.
const MOST_WORK: usize = 120_000_000;

/// A piece, and an offset in it.
type Spot = (usize, i32);

/// A good order for the pieces, each a name and lines. The first stays first. A branch of over
/// `reach` bytes is taken to need a stepping stone, which all to one target share.
pub fn best_order(pieces: &[(&str, &[Line])], reach: i32) -> Vec<usize> {
    let mut program = Program::new(pieces);
    let mut row = Row::new(pieces.len());
    let mut below = super::dice();
    for heat in (0..PHASES).rev() {
        program.measure(&row.order());
        row.learn(&program);
        let pairs: Vec<_> = (row.pulls.iter().enumerate())
            .flat_map(|(left, pulls)| pulls.iter().map(move |pull| (left, pull.right)))
            .collect();
        for _ in 0..STEPS_PER_PULL * pairs.len() {
            // Each further step downhill is half as likely to be allowed.
            let steps = (below(1 << 16) as u16).leading_zeros() as usize * 4 + below(4);
            let allowed = (steps * heat / (8 * PHASES)) as i32;
            row.try_move(pairs[below(pairs.len())], allowed, &mut below);
        }
    }
    let order = row.order();
    program.measure(&order);
    let sizes = program.sizes();
    if sizes.iter().sum::<i32>() <= reach {
        return order;
    }
    let links: Vec<_> = (program.branches.iter())
        .map(|branch| (program.spot(branch.from), program.spot(branch.to)))
        .collect();
    within_reach(&chains(&order, &sizes, &links), &sizes, &links, reach)
}

/// From one line to another, each given as its piece and its place there.
struct Branch {
    from: (usize, usize),
    to: (usize, usize),
    /// Whether it is a jump that ends its piece, and is spared if its target comes next.
    last: bool,
}

struct Program {
    branches: Vec<Branch>,
    /// By piece, the length of each line, and its offset with that of the end.
    lengths: Vec<Vec<i32>>,
    offsets: Vec<Vec<i32>>,
}

impl Program {
    fn new(pieces: &[(&str, &[Line])]) -> Self {
        let (mut labels, mut branches) = (HashMap::new(), vec![]);
        for (piece, &(name, lines)) in pieces.iter().enumerate() {
            labels.insert(name, (piece, 0));
            for (place, line) in lines.iter().enumerate() {
                labels.extend(line.label().map(|label| (label, (piece, place))));
                let last = place + 1 == lines.len() && line.jump().is_some();
                branches.extend(line.target().map(|to| ((piece, place), to, last)));
            }
        }
        let known = |(from, to, last)| {
            let to = *labels.get(to)?;
            Some(Branch { from, to, last })
        };
        let lengths = |lines: &[Line]| lines.iter().map(Line::likely_length).collect();
        let mut program = Self {
            branches: branches.into_iter().filter_map(known).collect(),
            lengths: pieces.iter().map(|piece| lengths(piece.1)).collect(),
            offsets: vec![],
        };
        program.add_up();
        program
    }

    fn add_up(&mut self) {
        let sums = |lengths: &Vec<i32>| {
            let mut at = 0;
            let each = lengths.iter().chain([&0]);
            each.map(|length| (at, at += length).0).collect()
        };
        self.offsets = self.lengths.iter().map(sums).collect();
    }

    fn spot(&self, (piece, place): (usize, usize)) -> Spot {
        (piece, self.offsets[piece][place])
    }

    fn sizes(&self) -> Vec<i32> {
        let each = self.offsets.iter();
        each.map(|offsets| offsets[offsets.len() - 1]).collect()
    }

    /// Gives each branch the length that it would have in this order, as far as the others' last
    /// lengths tell.
    fn measure(&mut self, order: &[usize]) {
        let starts = starts(order, &self.sizes());
        for &Branch { from, to, last } in &self.branches {
            let address =
                |(piece, place): (usize, usize)| starts[piece] + self.offsets[piece][place];
            let ahead = address(to) - address((from.0, from.1 + 1));
            let short = ahead <= 126 && address(from) - address(to) <= 126;
            self.lengths[from.0][from.1] =
                match ahead == 0 && last && self.offsets[from.0][from.1] > 0 {
                    true => 0,
                    false => 4 - 2 * i32::from(short),
                };
        }
        self.add_up();
    }
}

/// Where each piece begins.
fn starts(order: &[usize], sizes: &[i32]) -> Vec<i32> {
    let (mut starts, mut at) = (vec![0; sizes.len()], 0);
    for &number in order {
        starts[number] = at;
        at += sizes[number];
    }
    starts
}

/// Two bytes are saved if this piece follows another within so many.
#[derive(Clone)]
struct Pull {
    right: usize,
    slack: i32,
}

/// The pieces as a linked ring, closed by one more that no short branch can cross. A move changes
/// three joints, and only the branches over those need be counted.
struct Row {
    next: Vec<usize>,
    previous: Vec<usize>,
    sizes: Vec<i32>,
    pulls: Vec<Vec<Pull>>,
    /// How far each piece is beyond the joint that is being counted.
    beyond: Vec<i32>,
}

impl Row {
    const FAR: i32 = 128;

    fn new(count: usize) -> Self {
        Self {
            next: (1..=count).chain([0]).collect(),
            previous: [count].into_iter().chain(0..count).collect(),
            sizes: vec![],
            pulls: vec![],
            beyond: vec![Self::FAR; count + 1],
        }
    }

    fn order(&self) -> Vec<usize> {
        let all = std::iter::successors(Some(0), |&piece| Some(self.next[piece]));
        all.take(self.next.len() - 1).collect()
    }

    fn learn(&mut self, program: &Program) {
        self.sizes = program.sizes();
        self.sizes.push(Self::FAR);
        self.pulls = vec![vec![]; self.sizes.len()];
        for &Branch { from, to, last } in &program.branches {
            let [before, after, to] = [from, (from.0, from.1 + 1), to].map(|at| program.spot(at));
            let ways = [(after, to, 126), (to, before, 126), (after, to, 0)];
            for (left, right, most) in ways.into_iter().take(2 + usize::from(last)) {
                let slack = most - (self.sizes[left.0] - left.1) - right.1;
                if slack >= 0 && left.0 != right.0 {
                    let right = right.0;
                    self.pulls[left.0].push(Pull { right, slack });
                }
            }
        }
    }

    /// The pulls that are met over the joints after these pieces, each counted at the first.
    fn worth(&mut self, joints: [usize; 3]) -> i32 {
        let mut count = 0;
        for joint in joints {
            let (mut piece, mut at) = (self.next[joint], 0);
            while at < Self::FAR {
                self.beyond[piece] = at;
                (piece, at) = (self.next[piece], at + self.sizes[piece]);
            }
            let (mut left, mut gap) = (joint, 0);
            while gap < Self::FAR && (gap == 0 || !joints.contains(&left)) {
                for pull in &self.pulls[left] {
                    count += i32::from(gap + self.beyond[pull.right] <= pull.slack);
                }
                (left, gap) = (self.previous[left], gap + self.sizes[left]);
            }
            let mut marked = self.next[joint];
            while std::mem::replace(&mut self.beyond[marked], Self::FAR) < Self::FAR {
                marked = self.next[marked];
            }
        }
        count
    }

    /// Moves the pieces after the first joint, as far as the second, to the third.
    fn shift(&mut self, [before, last, place]: [usize; 3]) {
        let [first, after, beyond] = [before, last, place].map(|piece| self.next[piece]);
        for (left, right) in [(before, after), (place, first), (last, beyond)] {
            (self.next[left], self.previous[right]) = (right, left);
        }
    }

    /// Brings one of two pieces, with some neighbours, near the other, unless too much is lost.
    fn try_move(
        &mut self,
        (left, right): (usize, usize),
        allowed: i32,
        below: &mut impl FnMut(usize) -> usize,
    ) {
        let walk = |way: &[usize], from, steps| (0..steps).fold(from, |piece, _| way[piece]);
        let (forwards, most) = (below(2) == 0, 1 << below(6));
        let (more, aside) = (below(most), below(4).saturating_sub(1));
        let (first, place) = match forwards {
            true => (right, walk(&self.next, left, aside)),
            false => (
                walk(&self.previous, left, more),
                walk(&self.previous, right, aside + 1),
            ),
        };
        let (end, before, mut last) = (
            self.next.len() - 1,
            self.previous[first],
            self.previous[first],
        );
        for _ in 0..=more {
            last = self.next[last];
            if [0, end, place].contains(&last) {
                return;
            }
        }
        if place != before && place != end {
            let old = self.worth([before, last, place]);
            self.shift([before, last, place]);
            if self.worth([before, last, place]) < old - allowed {
                self.shift([place, last, before]);
            }
        }
    }
}

/// Cuts the order wherever no short branch crosses.
fn chains<'o>(order: &'o [usize], sizes: &[i32], links: &[(Spot, Spot)]) -> Vec<&'o [usize]> {
    let starts = starts(order, sizes);
    let address = |(number, offset): Spot| starts[number] + offset;
    let short: Vec<_> = (links.iter())
        .filter(|&&(from, to)| (address(from) - address(to)).abs() <= NEAR + 4)
        .map(|(from, to)| (starts[from.0], starts[to.0]))
        .collect();
    let is_crossed = |cut: i32| short.iter().any(|&(from, to)| (from < cut) != (to < cut));
    order
        .chunk_by(|_, &next| is_crossed(starts[next]))
        .collect()
}

/// Joins the chains in an order in which few targets have a branch from over `reach` bytes away.
fn within_reach(
    chains: &[&[usize]],
    sizes: &[i32],
    links: &[(Spot, Spot)],
    reach: i32,
) -> Vec<usize> {
    let (mut spots, mut lengths) = (vec![(0, 0); sizes.len()], vec![0; chains.len()]);
    for (chain, numbers) in chains.iter().enumerate() {
        for &number in *numbers {
            spots[number] = (chain, lengths[chain]);
            lengths[chain] += sizes[number];
        }
    }
    let in_chain = |(number, offset): Spot| (spots[number].0, spots[number].1 + offset);
    let mut links: Vec<_> = (links.iter())
        .map(|&(from, to)| (in_chain(to), in_chain(from)))
        .filter(|(to, from)| to.0 != from.0)
        .collect();
    links.sort_unstable();
    let mut starts = vec![0; chains.len()];
    let cost = |order: &[usize]| {
        let (mut at, mut cost, mut last) = (0, 0, None);
        for &chain in order {
            starts[chain] = at;
            at += lengths[chain];
        }
        for &(to, from) in &links {
            if (starts[to.0] + to.1 - starts[from.0] - from.1).abs() > reach {
                // Further branches are free, but counting them shows the search the way.
                cost += if last.replace(to) == Some(to) { 1 } else { 8 };
            }
        }
        cost
    };
    let mut pairs: Vec<_> = links.iter().map(|(to, from)| (from.0, to.0)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let order = anneal(chains.len(), 1..chains.len(), &pairs, cost);
    order
        .iter()
        .flat_map(|&chain| chains[chain])
        .copied()
        .collect()
}

/// The cheapest order that is found for so many things, with `cost` in half bytes. Each step moves
/// a few neighbours to beside something that the first or last of them is linked with.
pub fn anneal(
    count: usize,
    movable: Range<usize>,
    links: &[(usize, usize)],
    mut cost: impl FnMut(&[usize]) -> i32,
) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    let (mut now, mut below, mut tried) = (cost(&order), super::dice(), vec![]);
    let mut best = (now, order.clone());
    let steps = (STEPS_PER_LINK * links.len()).min(MOST_WORK / count.max(1));
    for heat in (0..steps).rev() {
        let link = <[usize; 2]>::from(links[below(links.len())]);
        let [from, to] = link.map(|one| order.iter().position(|&each| each == one).unwrap_or(0));
        let (most, forwards) = (1 << below(5), below(2) == 0);
        let (length, (own, other)) = (1 + below(most), [(to, from), (from, to)][below(2)]);
        let (run, place) = match forwards {
            true => (own..(own + length).min(movable.end), other + 1),
            false => (
                (own + 1).saturating_sub(length).max(movable.start)..own + 1,
                other,
            ),
        };
        let place = place.clamp(movable.start, movable.end.max(movable.start));
        if !movable.contains(&own) || (run.start..=run.end).contains(&place) {
            continue;
        }
        tried.clone_from(&order);
        match place < run.start {
            true => tried[place..run.end].rotate_right(run.len()),
            false => tried[run.start..place].rotate_left(run.len()),
        }
        // Each further step uphill is half as likely to be allowed.
        let uphill = (below(1 << 16) as u16).leading_zeros() as usize * 4 + below(4);
        let then = cost(&tried);
        if then <= now + (uphill * heat / (4 * steps)) as i32 {
            now = then;
            std::mem::swap(&mut order, &mut tried);
            if now < best.0 {
                best = (now, order.clone());
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn callers_are_brought_within_reach_of_their_targets() {
        // Each of the first four pieces calls the one that is four further on.
        let links = [0, 1, 2, 3].map(|from| ((from, 500), (from + 4, 0)));
        let (listed, sizes) = (Vec::from_iter(0..8), [1000; 8]);
        let order = within_reach(&chains(&listed, &sizes, &links), &sizes, &links, 1600);
        let place = |piece| order.iter().position(|&each| each == piece).unwrap();
        assert_eq!((order.len(), order[0]), (8, 0));
        for from in 0..4 {
            let gap = 1000 * (place(from + 4) as i32 - place(from) as i32) - 500;
            assert!(gap.abs() <= 1600, "{order:?}");
        }
    }

    #[test]
    fn a_chain_is_not_cut_under_a_short_branch() {
        let links = [((0, 90), (2, 0)), ((2, 0), (3, 400))];
        let cut = chains(&[0, 1, 2, 3], &[100, 20, 100, 500], &links);
        assert_eq!(cut, [&[0, 1, 2][..], &[3]]);
    }
}
