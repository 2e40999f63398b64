//! Lit Only plans are legal, end dark, and are shortest wherever that is promised.

#![cfg(feature = "family")]

mod support;

use std::collections::HashMap;

use puzzles::lit_only::Plan;
use puzzles::random::Rng;
use puzzles::{Board, Lights, Taps};
use support::{any_position, dealt};

fn board() -> Board {
    support::board("deluxe-lit")
}

/// Follows the plan for `position` under the rule, and counts its taps.
fn play(mut position: Lights) -> u8 {
    let mut plan = Plan::new(board(), position);
    let length = plan.len();
    assert_eq!(plan.taps().len(), usize::from(length));
    for left in (1..=length).rev() {
        let light = plan.next().unwrap();
        assert_eq!((plan.len(), plan.taps()[0]), (left, light));
        assert!(position.has(light), "light {light} is dark");
        position ^= board().flips(light);
        plan.advance();
    }
    assert!(position.is_empty() && plan.is_empty() && plan.next().is_none());
    length
}

fn bound(position: Lights) -> u8 {
    board().minimum(position).unwrap()
}

/// Whether the `due` lights can all be tapped while lit, by trying every order. Lights that are
/// not connected cannot affect each other, so each piece is tried by itself.
fn has_order(due: Lights, known: &mut HashMap<Lights, bool>) -> bool {
    let Some(first) = due.first() else {
        return true;
    };
    let members = |set: Lights| (0..36).filter(move |&light| set.has(light));
    let grow = |piece: Lights| {
        members(piece).fold(piece, |grown, light| grown | board().flips(light) & due)
    };
    let mut piece = Lights::one(first);
    while grow(piece) != piece {
        piece = grow(piece);
    }
    if !known.contains_key(&piece) {
        // Each tap removes an even number of links, and a link has two ends.
        let ends: u8 = members(piece)
            .map(|light| (board().flips(light) & piece).count() - 1)
            .sum();
        let mut ready = members(board().flipped_by(Taps::on(piece)) & piece);
        let found = ends.is_multiple_of(4)
            && ready.any(|light| has_order(piece ^ Lights::one(light), known));
        known.insert(piece, found);
    }
    known[&piece] && has_order(due ^ piece, known)
}

#[test]
fn any_position_is_solved_and_meets_the_bound_if_it_can() {
    let mut rng = Rng::new(1);
    let singles = (0..36)
        .map(Lights::one)
        .chain([Lights::NONE, board().all()]);
    for position in singles.chain((0..1000).map(|_| any_position(board(), &mut rng))) {
        let is_direct = has_order(
            board().solution(position).unwrap().places(),
            &mut HashMap::new(),
        );
        assert_eq!(
            play(position) == bound(position),
            is_direct,
            "{}",
            board().text(position)
        );
    }
}

#[test]
fn a_position_with_no_due_light_lit_is_solved() {
    // Dominoes that share no side: each of their lights is flipped twice.
    let dominoes = board()
        .parse("##.##./..#..#/..#..#/##.##./....../##.##.")
        .unwrap();
    let position = board().flipped_by(Taps::on(dominoes));
    assert!((position & dominoes).is_empty());
    assert!(play(position) <= 2 * dominoes.count());
}

#[test]
fn ladder_puzzles_and_deals_meet_the_bound_at_every_step() {
    let mut rng = Rng::new(2);
    let ladder = (0..board().puzzle_count()).map(|index| board().puzzle(index));
    let deals = (1..=36)
        .flat_map(|difficulty| [difficulty; 5])
        .map(|difficulty| dealt(board(), difficulty, &mut rng));
    for mut position in ladder.chain(deals) {
        while let Some(light) = Plan::new(board(), position).next() {
            assert_eq!(
                play(position),
                bound(position),
                "{}",
                board().text(position)
            );
            position ^= board().flips(light);
        }
    }
}

#[test]
fn positions_made_by_unplaying_distinct_lights_meet_the_bound() {
    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let (mut position, mut pressed) = (Lights::NONE, Lights::NONE);
        for light in (0..150).map(|_| rng.below(36) as u8) {
            if !(position | pressed).has(light) {
                position ^= board().flips(light);
                pressed ^= Lights::one(light);
                assert_eq!(
                    play(position),
                    pressed.count(),
                    "{}",
                    board().text(position)
                );
            }
        }
    }
}

#[test]
fn an_empty_plan_stays_empty() {
    for mut plan in [
        Plan::default(),
        Plan::new(Board::CLASSIC, Board::CLASSIC.all()),
    ] {
        plan.advance();
        assert_eq!((plan.len(), plan.next(), plan.taps()), (0, None, &[][..]));
    }
}
