//! The Cube's geometry, held to its rules: what is drawn side by side must flip together.
#![cfg(feature = "family")]

use std::collections::BTreeMap;

use puzzles::Direction::{Down, Left, Right, Up};
use puzzles::Lights;
use puzzles::cube::{BOARD, HIDDEN, Pose, SLOTS, STEPS, Turn, View, face_of};

const CARRIES: [(u8, u8); 6] = [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)];

fn turned(mut view: View, turn: Turn) -> View {
    view.turn(turn);
    view
}

fn views() -> Vec<View> {
    let (mut views, mut at) = (vec![View::HOME], 0);
    while let Some(&view) = views.get(at) {
        for (from, to) in CARRIES {
            let next = turned(view, Turn::carrying(from, to));
            if !views.contains(&next) {
                views.push(next);
            }
        }
        at += 1;
    }
    views
}

/// The middle of each light in sight.
fn middles(view: View, pose: Pose) -> BTreeMap<u8, [i32; 2]> {
    let spots = pose.sheets().iter().flat_map(|sheet| view.lights(sheet));
    spots
        .map(|(light, middle)| (light, middle.map(i32::from)))
        .collect()
}

fn apart(one: [i32; 2], other: [i32; 2]) -> i32 {
    ((one[0] - other[0]).pow(2) + (one[1] - other[1]).pow(2)).isqrt()
}

#[test]
fn it_can_be_held_in_24_ways_and_each_shows_every_light_once() {
    assert_eq!(views().len(), 24);
    for view in views() {
        let [large, small] = [Pose::SOLID, Pose::SMALL].map(|pose| middles(view, pose));
        assert_eq!((large.len(), small.len()), (27, 27));
        assert!(large.keys().all(|&light| view.slot(light) < HIDDEN));
        assert!(small.keys().all(|&light| view.slot(light) >= HIDDEN));
    }
}

#[test]
fn a_turn_carries_its_face_and_the_opposite_turn_undoes_it() {
    for view in views() {
        for (from, to) in CARRIES {
            let next = turned(view, Turn::carrying(from, to));
            assert_eq!(next.face(to), view.face(from));
            assert_eq!(next.face(from), view.face(to + HIDDEN));
            assert_eq!(turned(next, Turn::carrying(to, from)), view);
        }
    }
}

#[test]
fn the_keys_lead_to_the_four_that_flip_and_those_lie_next_on_the_screen() {
    for view in views() {
        let middles = middles(view, Pose::SOLID);
        for (&light, &here) in &middles {
            let mut reached = Lights::one(light);
            for (direction, xy, sign) in [(Up, 1, -1), (Down, 1, 1), (Left, 0, -1), (Right, 0, 1)] {
                let next = view.neighbour(light, direction);
                reached ^= Lights::one(next);
                if let Some(&there) = middles.get(&next) {
                    assert!(apart(here, there) <= 19, "{view:?} {light} {direction:?}");
                    assert!(sign * (there[xy] - here[xy]) > 0, "{light} {direction:?}");
                }
            }
            assert_eq!(reached, BOARD.flips(light), "{view:?} {light}");
        }
    }
}

#[test]
fn each_light_goes_smoothly_from_one_view_to_the_next() {
    for view in views() {
        for axis in 0..HIDDEN {
            let mut next = view;
            next.roll(axis);
            let mut frames = vec![middles(view, Pose::SOLID)];
            frames.extend((1..STEPS).map(|step| middles(view, Pose::turning(axis, step))));
            frames.push(middles(next, Pose::SOLID));
            for pair in frames.windows(2) {
                let both = pair[0]
                    .iter()
                    .filter_map(|(light, &from)| Some(apart(from, *pair[1].get(light)?)));
                let moves: Vec<i32> = both.collect();
                assert!(
                    moves.len() >= 18 && moves.iter().all(|&far| far <= 24),
                    "{moves:?}"
                );
            }
        }
    }
}

#[test]
fn a_hidden_face_is_fetched_to_where_it_is_wanted_if_one_turn_can() {
    for slot in HIDDEN..SLOTS {
        for wanted in 0..SLOTS {
            let face = View::HOME.face(slot);
            let now = turned(View::HOME, Turn::fetching(slot, wanted)).slot(9 * face);
            assert!(now < HIDDEN);
            assert!(now == wanted || wanted >= HIDDEN || wanted + HIDDEN == slot);
        }
    }
}

#[test]
fn a_drag_carries_a_face_the_way_that_the_pen_goes() {
    for (x, across, down, from, to) in [
        (30, 24, 5, 1, 2),
        (90, -24, -23, 2, 1),
        (30, 3, 24, 0, 1),
        (59, 0, -90, 1, 0),
        (60, -9, 40, 0, 2),
        (90, 0, -24, 2, 0),
    ] {
        assert_eq!(
            Turn::dragged(x, across, down),
            Some(Turn::carrying(from, to))
        );
    }
    assert_eq!(Turn::dragged(30, 23, -23), None);
}

#[test]
fn the_net_lies_where_the_board_says() {
    let halves = Pose::NET.map(|pose| middles(View::HOME, pose));
    for light in 0..BOARD.lights() {
        let (x, y) = BOARD.place(light);
        let found: Vec<_> = halves.iter().filter_map(|half| half.get(&light)).collect();
        let middle = [x, y].map(|corner| i32::from(corner + BOARD.cell() / 2));
        assert_eq!(found, [&middle], "light {light} of face {}", face_of(light));
    }
}

#[test]
fn a_turning_face_and_its_rim_stay_clear_of_the_title_the_panel_and_the_status() {
    for (axis, step) in (0..HIDDEN).flat_map(|axis| (1..STEPS).map(move |step| (axis, step))) {
        for sheet in Pose::turning(axis, step).sheets() {
            for (xy, room) in [(0, 0..119), (1, 16..148)] {
                let light: i32 = sheet.ways.iter().map(|way| i32::from(way[xy]).abs()).sum();
                let (middle, reach) = (i32::from(sheet.middle[xy]), light * 13 / 8);
                assert!(room.contains(&(middle - reach)), "{sheet:?}");
                assert!(room.contains(&(middle + reach)), "{sheet:?}");
            }
        }
    }
}
