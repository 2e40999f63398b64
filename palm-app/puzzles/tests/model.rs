//! The 3×3 model's thirteen cases and five instances, and the game held against it.

#![cfg(feature = "family")]

mod support;

use puzzles::model::{
    Board, Instance, game_trace, grid, init, solved, toggle, valid_neighbours, well_formed,
    within_bounds,
};
use puzzles::random::Rng;
use puzzles::{Lights, trace};

const DARK: &str = ".../.../...";

fn board(picture: &str) -> Board {
    Board::complete(|row, column| picture.as_bytes()[(4 * row + column) as usize] == b'#')
}

fn modelled(lights: Lights) -> Board {
    Board::complete(|row, column| lights.has((3 * row + column) as u8))
}

/// A board whose centre takes the top left corner for the light above it.
fn miswired() -> Board {
    let mut board = board(DARK);
    let centre = board.at(1, 1).unwrap();
    board.lights[centre].up = board.at(0, 0);
    board
}

mod thirteen_cases {
    use super::*;

    #[test]
    fn right_links_are_valid_neighbours() {
        let board = board(DARK);
        assert!(grid().all(|(row, column)| valid_neighbours(&board, row, column)));
        let corner = board.lights[board.at(0, 2).unwrap()];
        assert_eq!(
            [corner.up, corner.down, corner.left, corner.right],
            [None, Some(5), Some(1), None]
        );
    }

    #[test]
    fn one_wrong_link_is_not_valid_neighbours() {
        assert!(!valid_neighbours(&miswired(), 1, 1));
        assert!(valid_neighbours(&miswired(), 0, 1));
    }

    #[test]
    fn a_complete_board_is_well_formed() {
        assert!(well_formed(&board("#../.#./..#")));
    }

    #[test]
    fn one_wrong_link_is_not_well_formed() {
        assert!(!well_formed(&miswired()));
    }

    #[test]
    fn a_missing_light_is_not_well_formed() {
        // The neighbours' links are mended, so that the gap is the only fault.
        let mut board = board(DARK);
        board.places.pop();
        board.lights[5].down = None;
        board.lights[7].right = None;
        assert!(
            grid()
                .take(8)
                .all(|(row, column)| valid_neighbours(&board, row, column))
        );
        assert!(!well_formed(&board));
    }

    #[test]
    fn a_light_in_two_places_is_not_well_formed() {
        let mut board = board(DARK);
        board.places[8].light = board.places[0].light;
        assert!(!well_formed(&board));
    }

    #[test]
    fn a_dark_board_is_solved() {
        assert!(solved(&board(DARK)));
    }

    #[test]
    fn the_dark_one_of_two_boards_is_solved() {
        assert_eq!(
            [board(".../.#./..."), board(DARK)].each_ref().map(solved),
            [false, true]
        );
    }

    #[test]
    fn with_no_board_dark_none_is_solved() {
        assert!(
            ![board("#../.../..."), board(".../.../..#")]
                .iter()
                .any(solved)
        );
    }

    #[test]
    fn a_light_on_is_init() {
        assert!(init(&board(".../.../..#")));
    }

    #[test]
    fn all_off_is_not_init() {
        assert!(!init(&board(DARK)));
    }

    #[test]
    fn a_tap_on_the_centre_is_a_toggle() {
        assert!(toggle(&board("#../.#./..."), 1, 1, &board("##./#.#/.#.")));
    }

    #[test]
    fn a_tap_on_a_side_is_a_toggle() {
        assert!(toggle(&board("#../.#./..."), 1, 0, &board(".../#../#..")));
    }
}

#[test]
fn within_bounds_is_the_grid() {
    let around = (-2..5).flat_map(|row| (-2..5).map(move |column| (row, column)));
    assert!(
        around
            .filter(|&(row, column)| within_bounds(row, column))
            .eq(grid())
    );
    assert_eq!(grid().count(), 9);
}

#[test]
fn a_toggle_changes_nothing_else() {
    let (before, after) = (board(".#./###/.#."), board(DARK));
    assert!(toggle(&before, 1, 1, &after));
    assert!(!toggle(&before, 1, 1, &miswired()));
    assert!(!toggle(&before, 3, 1, &after));
    let mut moved = after;
    (moved.places[0].light, moved.places[1].light) = (1, 0);
    assert!(!toggle(&before, 1, 1, &moved));
}

#[test]
fn a_game_trace_needs_each_of_its_conditions() {
    let (two_away, one_away) = ("#../.##/.#.", ".#./###/.#.");
    let holds =
        |pictures: &[&str]| game_trace(&pictures.iter().copied().map(board).collect::<Vec<_>>());
    assert!(holds(&[two_away, one_away, DARK]));
    assert!(!holds(&[]));
    assert!(!holds(&[DARK]), "does not start in init");
    assert!(!holds(&[two_away, DARK]), "skips a move");
    assert!(
        !holds(&[one_away, two_away, one_away, DARK]),
        "repeats a board"
    );
    assert!(!holds(&[two_away, one_away]), "does not end solved");
}

#[test]
fn the_five_instances_are_found() {
    for seed in 0..5 {
        let find = |instance: Instance| instance.find(&mut Rng::new(seed));
        assert!(matches!(&find(Instance::Start)[..], [only] if well_formed(only) && init(only)));
        assert_eq!(find(Instance::Solved)[..], [board(DARK)]);
        for (instance, length) in [
            (Instance::LastMove, 2),
            (Instance::TraceOf5, 5),
            (Instance::TraceOf10, 10),
        ] {
            let boards = find(instance);
            assert_eq!(boards.len(), length);
            assert!(game_trace(&boards));
        }
    }
}

#[test]
fn the_game_agrees_with_the_model_on_every_move() {
    let positions: Vec<Lights> = (0..512)
        .map(|bits| support::lights(trace::BOARD, bits))
        .collect();
    let models: Vec<Board> = positions.iter().copied().map(modelled).collect();
    for (&position, before) in positions.iter().zip(&models) {
        assert_eq!(solved(before), position.is_empty());
        for (light, (row, column)) in (0..).zip(grid()) {
            let allowed = (0..512).filter(|&after| toggle(before, row, column, &models[after]));
            assert!(
                allowed
                    .map(|after| positions[after])
                    .eq([position ^ trace::BOARD.flips(light)])
            );
        }
    }
}

#[test]
fn fresh_traces_of_every_length_are_game_traces() {
    let mut rng = Rng::new(1);
    for states in 2..=512 {
        let trace = trace::fresh(states, &mut rng).unwrap();
        let mut position = trace.start();
        let mut boards = vec![modelled(position)];
        for &tap in trace.taps() {
            position ^= trace::BOARD.flips(tap);
            boards.push(modelled(position));
        }
        assert_eq!(boards.len(), usize::from(states));
        assert!(game_trace(&boards), "{states} boards");
    }
    assert!(
        [0, 1, 513, u16::MAX]
            .iter()
            .all(|&states| trace::fresh(states, &mut rng).is_none())
    );
}
