//! Lights Out 2000 and Custom as games: their deals, their help, their shapes and their record.

#![cfg(feature = "family")]

mod format;
mod play;

use std::collections::HashSet;

use play::seen;
use puzzles::algebra::{Colours, Position, Rules};
use puzzles::custom::{Dealer, Grid};
use puzzles::game::{Game, Mode, Outcome, Phase, Refusal, Topic};
use puzzles::random::Rng;
use puzzles::save::{Health, Save};
use puzzles::{Board, Direction, Field};

/// Every choice that the Custom dialog offers.
fn choices() -> impl Iterator<Item = Grid> {
    let grid = |n: u16| [3 + n % 8, 3 + n / 8 % 8, 2 + n / 64 % 2, n / 128].map(|n| n as u8);
    (0..512).map(move |n| Grid::chosen(grid(n), n).unwrap())
}

fn settle(save: &mut Save, rng: &mut Rng) {
    while save.game.phase() == Phase::Dealing {
        assert!(save.work(rng), "a sound puzzle was taken for damaged");
    }
}

fn on_2000() -> Save {
    let mut save = Save::open(None).0;
    save.visit_index(Field::TWO_THOUSAND);
    settle(&mut save, &mut Rng::new(1));
    save
}

fn on_custom(choices: [u8; 4]) -> Save {
    let mut save = Save::open(None).0;
    save.customise(&Field::custom(Grid::chosen(choices, 1).unwrap()).unwrap());
    settle(&mut save, &mut Rng::new(1));
    save
}

fn text(game: &Game) -> String {
    game.field()
        .text(|light| game.cells().get(light))
        .to_string()
}

/// Taps what Solve or Nudge marks, until nothing is marked or the board is dark.
fn follow(game: &mut Game) {
    while let Some(light) = game.counts().first() {
        assert!(game.tap(light));
    }
}

/// The records on a device, by id.
type Stored = [Option<Vec<u8>>; 3];

fn store(save: &mut Save, stored: &mut Stored) {
    assert!(save.store(|id, record| {
        stored[usize::from(id)] = Some(record.to_vec());
        true
    }));
}

fn open(stored: &Stored) -> (Save, Health) {
    Save::open_all(|id| Some((1, stored[usize::from(id)].as_deref()?)))
}

#[test]
fn every_custom_board_deals_exactly_its_easiest_and_its_hardest() {
    let rng = &mut Rng::new(15);
    for mut grid in choices() {
        let dealer = Dealer::new(&mut grid);
        let (hardest, most) = (
            dealer.hardest(),
            grid.lights() * (grid.colours().count() - 1),
        );
        if dealer.solver().rank() == grid.lights() && !grid.is_odd() {
            assert_eq!(hardest, most, "{grid:?}");
        }
        assert!(hardest >= 3 && hardest >= most / 4, "{grid:?}: {hardest}");
        for difficulty in [1, hardest / 2, hardest] {
            let position = dealer.deal(&grid, difficulty, rng);
            let minimum = dealer.solver().solution(&position).map(|taps| taps.total());
            assert_eq!(minimum, Some(difficulty), "{grid:?}");
        }
    }
}

#[test]
fn the_known_largest_minimums_are_reached() {
    let hardest = |choices| Dealer::new(&mut Grid::chosen(choices, 0).unwrap()).hardest();
    assert_eq!(
        [[4, 4, 2, 0], [5, 5, 2, 0], [5, 5, 3, 0]].map(hardest),
        [7, 15, 24]
    );
}

#[test]
fn random_on_2000_deals_every_difficulty_with_variety() {
    let (mut save, rng) = (on_2000(), &mut Rng::new(2));
    save.game.choose_mode(Mode::Random);
    assert_eq!(save.game.choices(), 24);
    for difficulty in 1..=24 {
        let mut boards = HashSet::new();
        for _ in 0..20 {
            save.game.select(difficulty);
            settle(&mut save, rng);
            assert_eq!(save.game.minimum(), Some(difficulty));
            boards.insert(text(&save.game));
        }
        assert!(boards.len() >= 10, "{difficulty}: {}", boards.len());
    }
}

/// Saved progress and best results refer to these puzzles, so they must never change.
#[test]
fn the_ladder_of_2000_is_as_pinned_and_is_won_by_following_solve() {
    let game = &mut on_2000().game;
    let (mut rows, mut boards) = (Vec::new(), HashSet::new());
    while let (Some(level), Some(minimum)) = (game.level(), game.minimum()) {
        assert_eq!(game.field().puzzle_minimum(level - 1), minimum);
        rows.push(format!("2000\t{level}\t{minimum}\t{}", text(game)));
        boards.insert(text(game));
        game.solve().unwrap();
        follow(game);
        assert_eq!(game.conclude(), Some(Outcome::Won(0)));
    }
    assert_eq!((game.phase(), boards.len()), (Phase::Finished, 50));
    assert!(rows[0].starts_with("2000\t1\t3\t") && rows[49].starts_with("2000\t50\t24\t"));
    let pinned = include_str!("ladders.tsv").lines();
    let pinned = pinned.filter(|row| row.starts_with("2000"));
    assert!(pinned.eq(&rows), "{}", rows.join("\n"));
}

#[test]
fn a_tap_advances_each_colour_and_undo_is_not_the_same_tap_again() {
    let game = &mut on_2000().game;
    game.choose_mode(Mode::Edit);
    play::tap_all(game, &[0, 1, 1]);
    assert_eq!(text(game), "12000/00000/00000/00000/00000");
    game.undo().unwrap();
    assert_eq!(text(game), "11000/00000/00000/00000/00000");
    game.redo().unwrap();
    _ = game.play_or_edit();
    game.tap(0);
    assert_eq!(text(game), "20000/10000/00000/00000/00000");
    game.undo().unwrap();
    assert_eq!(text(game), "12000/00000/00000/00000/00000");
}

#[test]
fn solve_stays_shortest_through_stray_taps_and_undo() {
    let rng = &mut Rng::new(3);
    for choices in [[5, 5, 3, 0], [9, 9, 2, 0], [7, 5, 2, 2], [6, 4, 3, 3]] {
        let game = &mut on_custom(choices).game;
        let mut grid = *game.field().grid().unwrap();
        let dealer = Dealer::new(&mut grid);
        game.solve().unwrap();
        for _ in 0..60 {
            match (rng.below(3), game.counts().first()) {
                (0, Some(light)) => _ = game.tap(light),
                (1, _) => _ = game.undo(),
                _ => _ = game.tap(rng.below(grid.lights().into()) as u8),
            }
            let (marks, mut left) = (game.counts(), *game.cells());
            let shortest = dealer.solver().solution(&left).unwrap();
            grid.play(&mut left, &marks);
            assert!(left.is_empty() && marks.total() == shortest.total());
        }
    }
}

#[test]
fn nudge_repairs_any_design_and_on_2000_with_the_fewest_lights() {
    let rng = &mut Rng::new(4);
    for choices in [[5, 5, 3, 0], [9, 9, 2, 0], [4, 4, 2, 0]] {
        let save = on_custom(choices);
        let mut grid = *save.game.field().grid().unwrap();
        let dealer = Dealer::new(&mut grid);
        let solvable = |position: &Position| dealer.solver().solution(position).is_some();
        for _ in 0..60 {
            let game = &mut save.game.clone();
            game.choose_mode(Mode::Edit);
            (0..40).for_each(|_| _ = game.tap(rng.below(grid.lights().into()) as u8));
            let design = *game.cells();
            if solvable(&design) {
                continue;
            }
            game.nudge().unwrap();
            assert_eq!(game.status().topic, Topic::Repair);
            let marks = game.counts();
            let marked = (0..grid.lights()).filter(|&at| marks.get(at) > 0).count();
            follow(game);
            assert!(solvable(game.cells()));
            if grid == Grid::TWO_THOUSAND {
                let one_does = (0..50).any(|at| {
                    let mut changed = design;
                    changed.advance(at / 2, 1 + at % 2, Colours::Three);
                    solvable(&changed)
                });
                assert_eq!(marked, if one_does { 1 } else { 2 });
            }
        }
    }
}

#[test]
fn custom_has_no_ladder_and_deals_new_odd_shapes_with_each_puzzle() {
    let mut save = on_custom([5, 4, 2, 3]);
    assert_eq!(save.game.mode(), Mode::Random);
    assert_eq!(save.game.hint(), Err(Refusal::HintMode));
    let (mut grids, rng) = (HashSet::new(), &mut Rng::new(5));
    for _ in 0..10 {
        grids.insert(*save.game.field().grid().unwrap());
        save.game.solve().unwrap();
        follow(&mut save.game);
        assert_eq!(save.game.conclude(), Some(Outcome::Won(0)));
        settle(&mut save, rng);
        assert_eq!(save.game.choices(), 10);
    }
    assert_eq!(
        (grids.len(), save.tally(*save.game.field()).random_wins),
        (10, 10)
    );
}

#[test]
fn every_shape_of_grid_is_laid_out_steered_and_wound_rightly() {
    for grid in choices().take(64) {
        let field = Field::custom(grid).unwrap();
        let (width, lights, cell) = (grid.width(), grid.lights(), field.cell());
        let spiral: Vec<u8> = (0..lights).map(|step| field.spiral(step)).collect();
        assert_eq!(spiral.iter().collect::<HashSet<_>>().len(), lights.into());
        let adjoin = |pair: &[u8]| [1, width].contains(&pair[0].abs_diff(pair[1]));
        assert!(spiral.windows(2).all(adjoin) && spiral.iter().all(|&at| at < lights));
        let corners = [0, width - 1, lights - width, lights - 1];
        assert!(corners.iter().all(|&at| field.big_x().get(at) == 1));
        for light in 0..lights {
            let (x, y) = field.place(light);
            assert!(x >= 4 && x + cell <= 119 && y >= 25 && y + cell <= 140);
            for (x, y) in [(x, y), (x + cell - 1, y + cell - 1)] {
                assert_eq!(field.light_at(x.into(), y.into()), Some(light));
            }
            let (row, column) = (light / width, light % width);
            let right = field.neighbour(light, Direction::Right);
            let down = field.neighbour(light, Direction::Down);
            assert_eq!(right, row * width + (column + 1) % width);
            assert_eq!(down, (row + 1) % grid.height() * width + column);
            assert_eq!(field.neighbour(right, Direction::Left), light);
            assert_eq!(field.neighbour(down, Direction::Up), light);
        }
    }
}

fn act(save: &mut Save, rng: &mut Rng) {
    let lights = save.game.field().lights();
    let game = &mut save.game;
    match rng.below(36) {
        0 => game.choose_mode([Mode::Puzzle, Mode::Random, Mode::Edit][usize::from(rng.below(3))]),
        1 => game.select(rng.below(12) as u8),
        2 => _ = game.restart(),
        3 => _ = game.hint(),
        4 => _ = game.toggle_solve(),
        5 | 6 => _ = game.undo(),
        7 => _ = game.redo(),
        8 | 9 => _ = game.play_or_edit(),
        10 if game.solve().is_ok() && !game.field().lit_only() => follow(game),
        11 => _ = game.nudge(),
        12 | 13 => save.visit_index([0, 2, 7, 7, 8, 8][usize::from(rng.below(6))]),
        14 => {
            let grid = choices().nth(rng.below(512).into()).unwrap();
            save.customise(&Field::custom(grid).unwrap());
        }
        15..=24 => assert!(save.work(rng)),
        _ => _ = game.tap(rng.below(lights.into()) as u8),
    }
    save.game.conclude();
}

/// Each puzzle that waits, but for those that are still to be dealt.
fn puzzles(save: &Save) -> Vec<Option<String>> {
    let puzzle = |index| {
        save.puzzle_at(index)
            .filter(|game| game.phase() != Phase::Dealing)
    };
    (0..Field::COUNT)
        .map(|index| puzzle(index).as_ref().map(seen))
        .collect()
}

#[test]
fn whatever_is_played_comes_back_and_records_of_any_ages_open() {
    let (mut save, rng) = (Save::open(None).0, &mut Rng::new(6));
    let (mut stored, mut older) = (Stored::default(), Stored::default());
    for turn in 0..1500 {
        (0..4).for_each(|_| act(&mut save, rng));
        store(&mut save, &mut stored);
        let (reopened, health) = open(&stored);
        assert_eq!(health, Health::Sound);
        assert_eq!(reopened.game.field().index(), save.game.field().index());
        assert_eq!(puzzles(&reopened), puzzles(&save), "turn {turn}");

        for id in [0, 2] {
            let mut mixed = stored.clone();
            mixed[id].clone_from(&older[id]);
            let (mut mixed, health) = open(&mixed);
            assert_eq!(health, Health::Sound);
            settle(&mut mixed, rng);
        }
        if turn % 7 == 0 {
            (save, older) = (reopened, stored.clone());
        }
    }
}

#[test]
fn a_build_without_grids_finds_the_board_that_was_before() {
    let mut save = Save::open(None).0;
    save.visit(Board::named("mini").unwrap());
    save.game.tap(3);
    let before = seen(&save.game);
    save.visit_index(Field::TWO_THOUSAND);
    settle(&mut save, &mut Rng::new(7));
    save.game.tap(4);
    let (alone, health) = Save::open(save.record().map(|record| &record[..]));
    assert_eq!((seen(&alone.game), health), (before.clone(), Health::Sound));
    save.visit(Board::named("mini").unwrap());
    assert_eq!(seen(&save.game), before);
}

#[test]
fn a_mode_is_carried_to_an_untouched_puzzle_and_never_over_a_touched_one() {
    let mut save = on_2000();
    save.game.tap(0);
    save.visit(Board::CLASSIC);
    save.game.choose_mode(Mode::Edit);
    save.visit_index(Field::TWO_THOUSAND);
    settle(&mut save, &mut Rng::new(8));
    assert_eq!(
        (save.game.mode(), save.game.moves()),
        (Mode::Puzzle, Some(1))
    );
    save.game.choose_mode(Mode::Random);
    save.visit(Board::CLASSIC);
    assert_eq!(save.game.mode(), Mode::Random);
}

#[test]
fn no_change_to_a_grids_section_gives_an_impossible_game() {
    let mut save = on_custom([4, 3, 3, 2]);
    play::tap_all(&mut save.game, &[1, 5, 5]);
    let mut stored = Stored::default();
    store(&mut save, &mut stored);
    let record = stored[2].clone().unwrap();
    let whole = &record[format::place(&record, 2)];
    let sound = &whole[2..whole.len() - 2];
    let mut refused = 0;
    for (at, byte) in (0..sound.len()).flat_map(|at| [0, 1, 11, 255].map(|byte| (at, byte))) {
        let mut section = sound.to_vec();
        section[at] = byte;
        stored[2] = Some(format::record_of(&[format::section(2, &section)]));
        let (mut save, health) = open(&stored);
        let mut is_sound = health == Health::Sound;
        while save.game.phase() == Phase::Dealing {
            is_sound &= save.work(&mut Rng::new(9));
        }
        refused += u32::from(!is_sound);
        let game = &mut save.game;
        if game.mode() == Mode::Random {
            game.solve().unwrap();
            follow(game);
            assert!(game.cells().is_empty(), "byte {at} as {byte}");
        }
    }
    assert!(refused > 100, "{refused}");
}
