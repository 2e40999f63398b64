//! Lays out a stack frame, letting slots share bytes when they are never in use together.

use crate::ir::{Function, Inst};
use std::collections::BTreeSet;

pub fn place_slots(function: &mut Function) {
    let clashes = clashes(function);
    let slots = &mut function.slots;
    let mut order: Vec<usize> = (0..slots.len()).collect();
    // Small slots first: the one at offset 0 is the cheapest to reach, and they are the busiest.
    order.sort_by_key(|&slot| slots[slot].len());
    for (position, &slot) in order.iter().enumerate().rev() {
        let size = slots[slot].end.next_multiple_of(2);
        let placed = order[position + 1..]
            .iter()
            .filter(|&&other| clashes(slot, other));
        let mut taken: Vec<_> = placed.map(|&other| slots[other].clone()).collect();
        taken.sort_by_key(|range| range.start);
        let start = taken
            .iter()
            .fold(0, |start, range| match start + size <= range.start {
                true => start,
                false => start.max(range.end),
            });
        slots[slot] = start..start + size;
    }
    let top = slots.iter().map(|slot| slot.end).max().unwrap_or(0);
    for slot in slots {
        *slot = top - slot.end..top - slot.start;
    }
    for block in &mut function.blocks {
        block
            .insts
            .retain(|inst| !matches!(inst, Inst::Lifetime(..)));
    }
}

/// Two slots clash if one may be in use as the other comes into use. A slot that never says when
/// it does is in use throughout.
fn clashes(function: &Function) -> impl Fn(usize, usize) -> bool + use<> {
    let (mut pairs, mut marked) = (BTreeSet::new(), BTreeSet::new());
    let mut on_entry = vec![BTreeSet::<usize>::new(); function.blocks.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (index, block) in function.blocks.iter().enumerate() {
            let mut used = on_entry[index].clone();
            for inst in &block.insts {
                match *inst {
                    Inst::Lifetime(slot, true) => {
                        pairs.extend(used.iter().map(|&other| (slot.min(other), slot.max(other))));
                        marked.insert(slot);
                        used.insert(slot);
                    }
                    Inst::Lifetime(slot, false) => _ = used.remove(&slot),
                    _ => {}
                }
            }
            for edge in block.exit.edges() {
                changed |= !used.is_subset(&on_entry[edge.to]);
                on_entry[edge.to].extend(&used);
            }
        }
    }
    move |a, b| {
        !marked.contains(&a) || !marked.contains(&b) || pairs.contains(&(a.min(b), a.max(b)))
    }
}
