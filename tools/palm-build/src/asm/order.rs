//! Orders pieces of code so that few branches between them are long.
//!
//! A branch takes two bytes if it goes no further than 128, and otherwise four.

use super::Line;
use std::collections::HashMap;
use std::ops::Range;

/// Short of 128, to allow for the branches in between that turn out long.
pub const NEAR: i32 = 118;
const STEPS_PER_LINK: usize = 200;
/// Steps times pieces, which keeps the time within bounds.
const MOST_WORK: usize = 40_000_000;

/// A good order for the pieces, each a name (or none) and lines. Only `movable` ones move.
pub fn best_order(pieces: &[(&str, &[Line])], movable: Range<usize>) -> Vec<usize> {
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
    let mut links: Vec<_> = branches
        .iter()
        .filter_map(|&(from, to)| Some((from, *labels.get(to)?)))
        .collect();
    // One that is too far from both ends of its own piece stays long in any order.
    let gap = |first: (usize, i32), second: (usize, i32)| sizes[first.0] - first.1 + second.1;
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
    anneal(pieces.len(), movable, &pairs, cost)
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
