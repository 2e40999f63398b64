//! Orders pieces of code so that few branches between them are long.
//!
//! A branch takes two bytes if it goes no further than 128, and otherwise four.

use super::Line;
use std::collections::HashMap;
use std::ops::Range;

/// Short of 128, to allow for the branches in between that turn out long.
pub const NEAR: i32 = 124;
const STEPS_PER_LINK: usize = 600;
/// Steps times pieces, which keeps the time within bounds.
const MOST_WORK: usize = 120_000_000;

/// A piece, and an offset in it.
type Spot = (usize, i32);

/// A good order for the pieces, each a name (or none) and lines. The first stays first. A branch
/// of over `reach` bytes is taken to need a stepping stone, which all to one target share.
pub fn best_order(pieces: &[(&str, &[Line])], reach: i32) -> Vec<usize> {
    // Each label and branch, as its piece and its offset there.
    let (mut labels, mut branches, mut sizes) = (HashMap::new(), vec![], vec![]);
    for (number, &(name, lines)) in pieces.iter().enumerate() {
        labels.insert(name, (number, 0));
        let mut at = 0;
        for line in lines {
            labels.extend(line.label().map(|label| (label, (number, at))));
            branches.extend(line.target().map(|to| ((number, at), to)));
            at += line.likely_length();
        }
        sizes.push(at);
    }
    let all: Vec<(Spot, Spot)> = branches
        .iter()
        .filter_map(|&(from, to)| Some((from, *labels.get(to)?)))
        .collect();
    let mut links = all.clone();
    // One that is too far from both ends of its own piece stays long in any order.
    let gap = |first: Spot, second: Spot| sizes[first.0] - first.1 + second.1;
    links.retain(|&(from, to)| from.0 != to.0 && gap(from, to).min(gap(to, from)) <= NEAR);
    let mut starts = vec![0; sizes.len()];
    let cost = |order: &[usize]| {
        let (mut at, mut count) = (0, 0);
        for &number in order {
            starts[number] = at;
            at += sizes[number];
        }
        for (from, to) in &links {
            count += i32::from((starts[from.0] + from.1 - starts[to.0] - to.1).abs() > NEAR);
        }
        4 * count
    };
    let pairs: Vec<_> = links.iter().map(|(from, to)| (from.0, to.0)).collect();
    let order = anneal(pieces.len(), 1..pieces.len(), &pairs, cost);
    if sizes.iter().sum::<i32>() <= reach {
        return order;
    }
    within_reach(&chains(&order, &sizes, &links), &sizes, &all, reach)
}

/// Cuts the order wherever no short branch crosses.
fn chains<'o>(order: &'o [usize], sizes: &[i32], links: &[(Spot, Spot)]) -> Vec<&'o [usize]> {
    let (mut starts, mut at) = (vec![0; sizes.len()], 0);
    for &number in order {
        starts[number] = at;
        at += sizes[number];
    }
    let address = |(number, offset): Spot| starts[number] + offset;
    let short: Vec<_> = (links.iter())
        .filter(|&&(from, to)| (address(from) - address(to)).abs() <= NEAR + 8)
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
