//! Lets constants share bytes, where one lies within another or begins as that one ends.

use crate::asm::{Arg, Line, Unit};
use std::collections::HashMap;

/// No constant grows past this, so that each can still be put within reach of its users.
const LONGEST: usize = 1024;

fn bytes(unit: &Unit) -> Option<Vec<u8>> {
    let each = unit.lines.iter().map(|line| match line {
        Line::Bytes(bytes) => Some(&bytes[..]),
        _ => None,
    });
    let all = each.collect::<Option<Vec<_>>>()?.concat();
    (!unit.exported && (1..LONGEST).contains(&all.len())).then_some(all)
}

pub fn overlap(units: &mut Vec<Unit>) {
    let each = units.iter().enumerate();
    let mut waiting: Vec<_> = each
        .filter_map(|(at, unit)| Some((at, bytes(unit)?)))
        .collect();
    waiting.sort_by_key(|(_, bytes)| std::cmp::Reverse(bytes.len()));
    let (mut hosts, mut moved) = (Vec::<(usize, Vec<u8>)>::new(), HashMap::new());
    for (index, own) in waiting {
        let even = units[index].even;
        let places = hosts.iter().enumerate().filter_map(|(number, (_, host))| {
            let fits = |&at: &usize| host[at..].iter().zip(&own).all(|(a, b)| a == b);
            let at = (0..host.len()).step_by(1 + usize::from(even)).find(fits)?;
            (at + own.len() < LONGEST).then_some((own.len().min(host.len() - at), number, at))
        });
        let Some((shared, number, at)) = places.max() else {
            hosts.push((index, own));
            continue;
        };
        hosts[number].1.extend(&own[shared..]);
        let host = &mut units[hosts[number].0];
        host.even |= even;
        host.lines.push(Line::Bytes(own[shared..].to_vec()));
        let place = (host.name.clone(), at as i32);
        moved.insert(units[index].name.clone(), place);
    }
    units.retain(|unit| !moved.contains_key(&unit.name));
    for op in units.iter_mut().flat_map(Unit::instructions_mut) {
        for arg in &mut op.args {
            if let Arg::Relative(name, by) = arg
                && let Some((host, at)) = moved.get(name)
            {
                *arg = Arg::Relative(host.clone(), *by + at);
            }
        }
    }
}
