//! Each board keeps its puzzle, and Starmaze its dropped walk, in records of any ages.

#![cfg(feature = "family")]

mod format;
mod play;

use format::{PLAY_TAG, place, record_of, section, sections};
use play::{act, assert_possible, dealt, seen, tap_all, win};
use puzzles::Board;
use puzzles::game::Mode;
use puzzles::random::Rng;
use puzzles::save::{BYTES, Health, Save};
use puzzles::starmaze::{Guide, Maze, Walk};

const CLASSIC: Board = Board::CLASSIC;

fn board(name: &str) -> Board {
    Board::named(name).unwrap()
}

/// The records on a device, by id.
#[derive(Clone, Default, PartialEq)]
struct Stored([Option<Vec<u8>>; 2]);

impl Stored {
    fn of(save: &mut Save) -> Self {
        let mut stored = Self::default();
        stored.update(save);
        stored
    }

    fn update(&mut self, save: &mut Save) {
        assert!(save.store(|id, record| {
            let old = self.0[usize::from(id)].replace(record.to_vec());
            assert!(
                id == 0 || old.is_none_or(|old| old != record),
                "a needless write"
            );
            true
        }));
    }

    fn examine(&self) -> (Save, Health) {
        Save::open_all(|id| Some((1, self.0.get(usize::from(id))?.as_deref()?)))
    }

    #[track_caller]
    fn open(&self) -> Save {
        let (save, health) = self.examine();
        assert_eq!(health, Health::Sound);
        save
    }

    fn first(&self) -> &[u8] {
        self.0[0].as_ref().unwrap()
    }

    /// A spell on the first release, which passes sections 4 to 8 through and has no shelf.
    fn on_the_first_release(&mut self, play: impl FnOnce(&mut Save)) {
        let part = |record: &[u8], known: bool| -> Vec<Vec<u8>> {
            let all = sections(record).into_iter();
            let some = all.filter(|(tag, _)| (4..=8).contains(tag) != known);
            some.map(|(_, range)| record[range].to_vec()).collect()
        };
        let (mut save, health) = Save::open(Some(&record_of(&part(self.first(), true))));
        assert_eq!(health, Health::Sound);
        play(&mut save);
        let mut known = part(save.record().unwrap(), true);
        let play = known.iter_mut().find(|found| found[0] == PLAY_TAG).unwrap();
        play[2 + 3] &= 15;
        *play = section(PLAY_TAG, &play[2..59]);
        self.0[0] = Some(record_of(&[known, part(self.first(), false)].concat()));
    }

    /// A launch of Classic alone, with another board in play.
    fn set_aside(&mut self) {
        let play = self.first()[place(self.first(), PLAY_TAG)].to_vec();
        self.on_the_first_release(|save| save.choose_board(CLASSIC));
        let (aside, end) = (section(6, &play[2..59]), used(self.first()));
        self.0[0].as_mut().unwrap()[end..end + aside.len()].copy_from_slice(&aside);
    }
}

fn used(record: &[u8]) -> usize {
    sections(record).last().unwrap().1.end
}

/// Each board's puzzle, and then the walk that Undo would bring back.
fn kept(save: &Save) -> Vec<Option<String>> {
    let puzzles = Board::every().map(|board| save.puzzle(board).inspect(assert_possible));
    let mut back = save.clone();
    while back.walk.take_back() {}
    let walk = back.take_back_walk().then(|| format!("{:?}", back.walk));
    assert!(Walk::from_bytes(&back.walk.to_bytes()).is_some());
    let puzzles = puzzles.map(|game| game.as_ref().map(seen));
    puzzles.chain([walk]).collect()
}

fn any_board(rng: &mut Rng) -> Board {
    Board::from_index(rng.below(Board::COUNT.into()) as u8).unwrap()
}

fn wander(save: &mut Save, rng: &mut Rng, go: fn(&mut Save, Board)) {
    match rng.below(12) {
        0 | 1 => go(save, any_board(rng)),
        2 => save.restart_walk(Maze::NINE),
        3 => _ = save.take_back_walk(),
        4 | 5 => (0..4).for_each(|_| _ = save.walk.tap(rng.below(9) as u8)),
        _ => act(save, rng, go),
    }
}

/// A move on every board, a dropped walk, and a cleared design in play on the Cube.
fn busy() -> Save {
    let (mut save, _) = Save::open(None);
    for board in Board::every() {
        save.visit(board);
        save.game.choose_mode(Mode::Random);
        let lit = dealt(&mut save.game).lights().first().unwrap();
        tap_all(&mut save.game, &[lit]);
    }
    save.visit(CLASSIC);
    save.visit(board("cube"));
    save.game.choose_mode(Mode::Edit);
    tap_all(&mut save.game, &[1, 53]);
    save.game.restart().unwrap();
    save.walk.tap(Maze::NINE.centre());
    save.restart_walk(Maze::NINE);
    assert!(kept(&save).iter().all(Option::is_some));
    save
}

#[test]
fn a_puzzle_with_a_move_is_found_as_it_was_left_whatever_happens_elsewhere() {
    let (mut rng, mut stored) = (Rng::new(1), Stored::default());
    let (mut save, mut left) = (stored.open(), vec![None; Board::COUNT.into()]);
    let mut returns = 0;
    for _ in 0..3_000 {
        let here = save.game.board();
        let has_moved = save.game.clone().undo().is_ok() || save.game.clone().redo().is_ok();
        left[usize::from(here.index())] = has_moved.then(|| seen(&save.game));
        wander(&mut save, &mut rng, Save::visit);
        if save.game.board() != here
            && let Some(before) = &left[usize::from(save.game.board().index())]
        {
            assert_eq!(&seen(&save.game), before);
            returns += 1;
        }
        stored.update(&mut save);
        let resumed = stored.open();
        assert_eq!(kept(&resumed), kept(&save));
        if rng.below(2) == 0 {
            save = resumed;
        }
    }
    assert!(returns > 200, "{returns}");
}

#[test]
fn a_puzzle_with_no_move_gives_way_only_to_a_change_of_mode() {
    let (mini, cube) = (board("mini"), board("cube"));
    let cases: [(&[Mode], bool); 4] = [
        (&[], true),
        (&[Mode::Random], true),
        (&[Mode::Edit, Mode::Random], true),
        (&[Mode::Edit], false),
    ];
    for (chosen, stays) in cases {
        let (mut save, _) = Save::open(None);
        save.game.choose_mode(Mode::Random);
        let before = seen(dealt(&mut save.game));
        save.visit(mini);
        chosen.iter().for_each(|&mode| save.game.choose_mode(mode));
        let mut stored = Stored::of(&mut save);
        for next in [cube, CLASSIC] {
            save = stored.open();
            save.visit(next);
            stored.update(&mut save);
        }
        assert_eq!(seen(&save.game) == before, stays, "{chosen:?}");
        assert_eq!(save.game.mode(), *chosen.last().unwrap_or(&Mode::Random));
    }

    // Coming to a board that is in another mode is no choice of that mode.
    let (mut save, _) = Save::open(None);
    tap_all(&mut save.game, &[0]);
    save.visit(mini);
    save.game.choose_mode(Mode::Random);
    let before = seen(dealt(&mut save.game));
    save.visit(CLASSIC);
    assert_eq!(save.game.mode(), Mode::Puzzle);
    save.visit(mini);
    assert_eq!(seen(&save.game), before);
}

#[test]
fn every_pair_of_ages_gives_record_0s_own_puzzles_or_none() {
    let (mut rng, mut save) = (Rng::new(2), busy());
    let (mut stored, mut ages) = (Stored::default(), Vec::new());
    for _ in 0..120 {
        wander(&mut save, &mut rng, Save::visit);
        stored.update(&mut save);
        ages.push((stored.clone(), kept(&save)));
    }
    let mut dropped = 0;
    for (age, (first, truth)) in ages.iter().enumerate() {
        for (shelf_age, (shelf, _)) in ages.iter().enumerate() {
            let mut mixed = Stored([first.0[0].clone(), shelf.0[1].clone()]);
            let mut save = mixed.open();
            let found = kept(&save);
            for (found, truth) in found.iter().zip(truth) {
                assert!(found == truth || found.is_none(), "{age} and {shelf_age}");
                dropped += u32::from(found != truth);
            }
            // This is a reset between the two writes.
            if shelf_age == age + 1 {
                assert_eq!(found[..Board::COUNT.into()], truth[..Board::COUNT.into()]);
            }
            mixed.update(&mut save);
            assert_eq!(kept(&mixed.open()), found);
        }
    }
    assert!(dropped > 1_000, "{dropped}");
}

#[test]
fn a_spell_on_the_first_release_keeps_just_what_it_left_alone() {
    let (mut rng, mut save) = (Rng::new(3), busy());
    let mut stored = Stored::of(&mut save);
    let (mut stayed, mut went) = (0, 0);
    for _ in 0..400 {
        (0..20).for_each(|_| wander(&mut save, &mut rng, Save::visit));
        stored.update(&mut save);
        stored.on_the_first_release(|old| {
            (0..10).for_each(|_| wander(old, &mut rng, Save::choose_board));
        });
        let after = stored.open();
        let (had, has) = (kept(&save), kept(&after));
        for (board, (had, has)) in Board::every().zip(had.iter().zip(&has)) {
            if board == after.game.board() {
                continue;
            }
            if board != save.game.board() && after.progress(board) == save.progress(board) {
                assert_eq!(has, had);
                stayed += 1;
            } else {
                assert_eq!(*has, None);
                went += 1;
            }
        }
        let expected = had
            .last()
            .unwrap()
            .clone()
            .filter(|_| after.walk == save.walk);
        assert_eq!(*has.last().unwrap(), expected);
        save = after;
    }
    assert!(stayed > 500 && went > 200, "{stayed}, {went}");
}

#[test]
fn a_puzzle_that_classic_alone_set_aside_comes_back_unless_it_is_stale() {
    let (cube, mut save) = (board("cube"), busy());
    let stored = Stored::of(&mut save);

    let mut fresh = stored.clone();
    fresh.set_aside();
    let mut after = fresh.open();
    assert_eq!(kept(&after)[1..], kept(&save)[1..]);
    fresh.update(&mut after);
    assert!(sections(fresh.first()).iter().all(|(tag, _)| *tag != 6));
    assert_eq!(kept(&fresh.open())[1..], kept(&save)[1..]);

    let mut stale = stored;
    stale.set_aside();
    stale.on_the_first_release(|old| {
        old.choose_board(cube);
        old.game.choose_mode(Mode::Puzzle);
        win(&mut old.game);
        old.choose_board(CLASSIC);
    });
    assert!(stale.open().puzzle(cube).is_none());
}

#[test]
fn everything_at_once_fits() {
    let mut save = busy();
    save.visit(CLASSIC);
    win(&mut save.game);
    save.record().unwrap();
    save.visit(board("cube"));
    let mut stored = Stored::of(&mut save);
    stored.set_aside();
    assert_eq!(stored.0.map(|record| used(&record.unwrap())), [508, 469]);
}

#[test]
fn every_flipped_bit_of_the_shelf_is_reported_and_costs_only_its_own_section() {
    let mut save = busy();
    let (whole, truth) = (Stored::of(&mut save), kept(&save));
    for bit in 0..8 * BYTES {
        let mut stored = whole.clone();
        stored.0[1].as_mut().unwrap()[bit / 8] ^= 1 << (bit % 8);
        let (mut save, health) = stored.examine();
        assert_eq!(health, Health::Damaged, "bit {bit}");
        stored.update(&mut save);
        let found = kept(&stored.open());
        let mut lost = found
            .iter()
            .zip(&truth)
            .filter(|(found, truth)| found != truth);
        assert!(lost.next().is_none_or(|(found, _)| found.is_none()));
        assert_eq!(lost.count(), 0, "bit {bit}");
    }
}

#[test]
fn a_shelf_keeps_the_sections_of_later_releases_and_tells_their_versions() {
    let stranger = section(200, b"kept");
    let shelf = record_of(std::slice::from_ref(&stranger));
    let mut stored = Stored([None, Some(shelf.clone())]);
    let mut save = stored.open();
    save.visit(board("mini"));
    stored.update(&mut save);
    let after = stored.0[1].as_ref().unwrap();
    assert_eq!(
        (sections(after).len(), &after[place(after, 200)]),
        (2, &stranger[..])
    );

    let later = [&[2, !2], &shelf[2..]].concat();
    let long = [&shelf[..], &[0]].concat();
    for (version, shelf, health) in [
        (2, &shelf[..], Health::Newer),
        (1, &later, Health::Newer),
        (1, &long, Health::Damaged),
        (1, &shelf[..100], Health::Damaged),
    ] {
        assert_eq!(
            Save::open_all(|id| (id == 1).then_some((version, shelf))).1,
            health
        );
    }
}

#[test]
fn record_0_waits_for_the_shelf_which_is_tried_again() {
    let mut save = busy();
    for (works, expected) in [(false, &[1][..]), (true, &[1, 0]), (true, &[0])] {
        let mut ids = Vec::new();
        let saved = save.store(|id, _| {
            ids.push(id);
            works
        });
        assert_eq!((saved, &ids[..]), (works, expected));
    }
}

#[test]
fn a_restart_of_the_walk_can_be_undone_once_and_launders_no_help() {
    for maze in (0..=25).filter_map(Maze::new) {
        let (mut save, _) = Save::open(None);
        save.restart_walk(maze);
        assert!(!save.take_back_walk());
        (0..2).for_each(|_| assert!(save.walk.tap(save.walk.next_step().unwrap().cell as u8)));
        let before = save.walk.clone();
        (0..2).for_each(|_| save.restart_walk(maze));
        let stored = Stored::of(&mut save);

        let mut save = stored.open();
        assert!(save.take_back_walk());
        assert_eq!(save.walk, before);
        assert!(
            [true, true, false]
                .iter()
                .all(|&can| save.take_back_walk() == can)
        );

        let mut save = stored.open();
        save.walk.set_guide(Guide::SevenSteps);
        assert!(save.take_back_walk() && save.walk.helped());
        assert_eq!(save.walk.pattern(), before.pattern());

        let mut save = stored.open();
        save.restart_walk(Maze::new(if maze == Maze::NINE { 5 } else { 9 }).unwrap());
        save.restart_walk(maze);
        assert!(!save.take_back_walk());
    }
}
