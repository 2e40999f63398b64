//! Orders pieces of code so that few branches between them are long.
//!
//! A branch takes two bytes if it goes no further than 128, and otherwise four.

use super::Line;
use std::collections::HashMap;
use std::ops::Range;

/// Short of 128, to allow for the branches in between that turn out long.
const NEAR: i32 = 118;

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
    let mut long_branches = |order: &[usize]| {
        let (mut at, mut count) = (0, 0);
        for &number in order {
            starts[number] = at;
            at += sizes[number];
        }
        for (from, to) in &links {
            count += usize::from((starts[from.0] + from.1 - starts[to.0] - to.1).abs() > NEAR);
        }
        count
    };
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    let mut fewest = long_branches(&order);
    for number in movable.clone().chain(movable.clone()) {
        // Only beside a piece that it is linked with is a new place likely to help.
        let own = links
            .iter()
            .filter(|(from, to)| from.0 == number || to.0 == number);
        let mut others: Vec<usize> = own.map(|(from, to)| from.0 + to.0 - number).collect();
        others.dedup();
        for (other, side) in others
            .into_iter()
            .flat_map(|other| [(other, 0), (other, 1)])
        {
            let mut tried = order.clone();
            tried.retain(|&each| each != number);
            let place = tried.iter().position(|&each| each == other).unwrap_or(0) + side;
            tried.insert(place.clamp(movable.start, movable.end - 1), number);
            let count = long_branches(&tried);
            if count < fewest {
                (order, fewest) = (tried, count);
            }
        }
    }
    order
}
