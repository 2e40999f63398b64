//! Brings branches within reach of their short form.

use crate::asm::{Arg, Line, Unit};
use std::collections::HashMap;

const NEAR: i32 = 126;

/// The address of each line, given which are long branches.
fn addresses(lines: &[Line], long: impl Fn(usize) -> bool) -> Vec<i32> {
    let mut at = vec![0];
    for (index, line) in lines.iter().enumerate() {
        at.push(at[index] + line.least_length() + 2 * i32::from(long(index)));
    }
    at
}

/// A long branch goes instead to a nearby one that is bound for the same place.
pub fn hitch_rides(unit: &mut Unit) {
    let lines = &unit.lines;
    let labels: HashMap<&str, usize> = (0..lines.len())
        .filter_map(|index| Some((lines[index].label()?, index)))
        .collect();
    let mut long = vec![false; lines.len()];
    let at = loop {
        let at = addresses(lines, |index| long[index]);
        let far = |index: usize, to: &str| {
            labels
                .get(to)
                .is_none_or(|&label| (at[label] - at[index] - 1).abs() > NEAR + 1)
        };
        let now: Vec<bool> = (0..lines.len())
            .map(|index| lines[index].target().is_some_and(|to| far(index, to)))
            .collect();
        if now == std::mem::replace(&mut long, now.clone()) {
            break at;
        }
    };
    let takes = |host: usize, rider: usize| match (lines[host].op(), lines[rider].op()) {
        (Some(one), Some(other)) => {
            let always = one.name == "bra" || one.name == other.name;
            always
                && one.target() == other.target()
                && host != rider
                && (at[host] - at[rider]).abs() < NEAR
        }
        _ => false,
    };
    let mut riders: Vec<usize> = (0..lines.len()).filter(|&index| long[index]).collect();
    let mut hosts: Vec<usize> = (0..lines.len())
        .filter(|&index| lines[index].target().is_some())
        .collect();
    riders.retain(|&index| lines[index].op().is_some_and(|op| op.name != "bsr"));
    hosts.sort_by_cached_key(|&host| {
        std::cmp::Reverse(riders.iter().filter(|&&rider| takes(host, rider)).count())
    });
    let (mut rides, mut taken) = (vec![], vec![false; lines.len()]);
    for host in hosts {
        let (aboard, left): (Vec<usize>, _) = riders
            .iter()
            .partition(|&&rider| !taken[host] && takes(host, rider));
        if !aboard.is_empty() {
            riders = left;
            riders.retain(|&rider| rider != host);
            aboard.iter().for_each(|&rider| taken[rider] = true);
            rides.push((host, aboard));
        }
    }
    let mut stops = vec![];
    for (host, aboard) in rides {
        let label = unit.new_label();
        for rider in aboard {
            if let Line::Op(op) = &mut unit.lines[rider] {
                op.args = vec![Arg::Target(label.clone())];
            }
        }
        stops.push((host, label));
    }
    stops.sort();
    for (host, label) in stops.into_iter().rev() {
        unit.lines.insert(host, Line::Label(label));
    }
}
