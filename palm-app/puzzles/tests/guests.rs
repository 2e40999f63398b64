//! The daily puzzle and its streak, and puzzles that arrive by code.

#![cfg(feature = "family")]

use std::collections::BTreeMap;

use puzzles::code::Puzzle;
use puzzles::custom::Grid;
use puzzles::daily::{self, LAST_DAY, Streak};
use puzzles::game::{Mode, Outcome, Phase, Refusal, Topic};
use puzzles::random::Rng;
use puzzles::save::{Health, Save};
use puzzles::{Board, Cells, Field};

/// Friday 25 December 2026.
const TODAY: u16 = 44_919;

/// A game, and the records on its device.
struct Palm {
    save: Save,
    records: BTreeMap<u16, Vec<u8>>,
}

impl Palm {
    fn new() -> Self {
        let (save, records) = (Save::open(None).0, BTreeMap::new());
        Self { save, records }
    }

    #[track_caller]
    fn relaunch(&mut self) {
        let records = &mut self.records;
        assert!(self.save.store(|id, record| {
            records.insert(id, record.to_vec());
            true
        }));
        let health;
        (self.save, health) = Save::open_all(|id| Some((1, &records.get(&id)?[..])));
        assert_eq!(health, Health::Sound);
    }

    #[track_caller]
    fn settle(&mut self) {
        let rng = &mut Rng::new(self.records.len() as u32);
        while self.save.game.phase() == Phase::Dealing {
            assert!(self.save.work(rng));
        }
    }

    fn open(&mut self, field: &Field) {
        match field.index() {
            Field::CUSTOM => self.save.customise(field),
            index => self.save.visit_index(index),
        }
        self.settle();
    }

    /// Makes the first move of a shortest solution.
    fn step(&mut self) {
        let light = self.save.game.way().first().unwrap();
        assert!(self.save.game.tap(light));
    }

    fn win(&mut self) -> Outcome {
        while !self.save.game.cells().is_empty() {
            self.step();
        }
        self.save.game.conclude().unwrap()
    }

    fn win_daily(&mut self, day: u16) {
        self.save.open_daily(day);
        assert_eq!(self.win(), Outcome::Won(0));
        self.relaunch();
    }

    fn streak(&self, day: u16) -> u16 {
        self.save.game.streak().on(day)
    }

    fn puzzle(&self) -> Puzzle {
        self.save.game.code().read().unwrap()
    }
}

fn custom(choices: [u8; 4]) -> Field {
    Field::custom(Grid::chosen(choices, 1).unwrap()).unwrap()
}

fn fields() -> Vec<Field> {
    let grids = [[4, 3, 2, 2], [6, 5, 3, 3], [10, 10, 3, 1]].map(custom);
    Field::every().chain(grids).collect()
}

#[test]
fn every_days_puzzle_is_as_released() {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut sum = crc.digest();
    for day in 0..=LAST_DAY {
        let lights = daily::puzzle(day);
        assert_eq!(Board::CLASSIC.minimum(lights), Some(daily::minimum(day)));
        sum.update(Board::CLASSIC.text(lights).to_string().as_bytes());
    }
    assert_eq!(sum.finalize(), 0xF9E2F768);
}

#[test]
fn a_day_ends_at_midnight() {
    let midnight = u32::from(TODAY) * 86_400;
    let days = [midnight - 1, midnight, midnight + 86_399].map(daily::day);
    assert_eq!(days, [TODAY - 1, TODAY, TODAY]);
}

#[test]
fn a_streak_grows_by_one_a_day_and_ends_with_a_day_missed() {
    let mut streak = Streak::NONE;
    assert_eq!([0, 1, TODAY].map(|day| streak.on(day)), [0; 3]);
    for day in 0..400 {
        streak.win(day);
        streak.win(day);
        let seen = [day, day + 1, day + 2].map(|day| streak.on(day));
        assert_eq!(seen, [day + 1, day + 1, 0]);
    }
    streak.win(401);
    assert_eq!(streak.on(401), 1);
}

#[test]
fn wins_under_a_wrong_date_neither_end_a_streak_nor_add_to_it() {
    let dead_battery = [0, 35_430];
    let near = [TODAY - 3, TODAY - 1, TODAY + 3];
    for wrong in dead_battery.into_iter().chain(near).chain([LAST_DAY]) {
        let mut streak = Streak::NONE;
        (TODAY - 2..=TODAY).for_each(|day| streak.win(day));
        assert_eq!(streak.on(wrong), if wrong < TODAY { 3 } else { 0 });
        streak.win(wrong);
        assert_eq!(streak.on(TODAY), 3, "{wrong}");
        streak.win(TODAY + 1);
        assert_eq!(streak.on(TODAY + 1), 4, "{wrong}");
        assert_eq!(streak.on(TODAY + 9), 0, "{wrong}");
    }
}

#[test]
fn a_streak_outlasts_seven_wins_under_wrong_dates() {
    let mut streak = Streak::NONE;
    (TODAY - 20..=TODAY).for_each(|day| streak.win(day));
    (0..7).for_each(|day| streak.win(day));
    streak.win(TODAY + 1);
    assert_eq!(streak.on(TODAY + 1), 22);
}

#[test]
fn a_half_played_daily_outlasts_other_puzzles_and_a_look_at_another_day() {
    let mut palm = Palm::new();
    palm.save.open_daily(TODAY);
    palm.step();
    let lights = palm.save.game.lights();
    let elsewhere: [fn(&mut Save); 4] = [
        |save| save.game.choose_mode(Mode::Edit),
        |save| save.visit_index(Field::TWO_THOUSAND),
        |save| save.open_daily(0),
        |save| {
            let (field, cells) = (Field::CLASSIC, daily::puzzle(1).into());
            save.receive(&Puzzle { field, cells });
        },
    ];
    for leave in elsewhere {
        palm.save.keep_daily();
        leave(&mut palm.save);
        palm.relaunch();
        palm.save.open_daily(TODAY);
        let game = &palm.save.game;
        assert_eq!((game.lights(), game.moves()), (lights, Some(1)));
    }
    palm.save.game.undo().unwrap();
    assert_eq!(palm.save.game.lights(), daily::puzzle(TODAY));
}

#[test]
fn a_won_daily_stays_won_until_it_is_restarted_and_leaves_the_ladder_alone() {
    let mut palm = Palm::new();
    palm.win_daily(TODAY - 1);
    palm.win_daily(TODAY);
    assert_eq!(palm.save.game.status().topic, Topic::Perfect);
    assert_eq!(palm.puzzle().cells, daily::puzzle(TODAY).into());
    palm.save.game.choose_mode(Mode::Puzzle);
    assert_eq!(palm.save.game.level(), Some(1));
    palm.relaunch();
    palm.save.open_daily(TODAY);
    assert_eq!(palm.save.game.status().topic, Topic::Tomorrow);
    assert!(palm.save.game.is_out_of_date(TODAY + 1));
    palm.save.game.restart().unwrap();
    assert_eq!(palm.save.game.hint(), Err(Refusal::HintMode));
    palm.win_daily(TODAY);
    assert_eq!(palm.streak(TODAY), 2);
    let tally = palm.save.tally(Board::CLASSIC);
    assert_eq!((tally.won, tally.random_wins), (0, 0));
}

#[test]
fn every_ladder_puzzle_arrives_with_its_minimum() {
    for board in Board::every() {
        for place in 0..board.puzzle_count() {
            let (mut palm, lights) = (Palm::new(), board.puzzle(place));
            let (field, cells) = (board.into(), lights.into());
            palm.save.receive(&Puzzle { field, cells });
            assert_eq!(palm.save.game.minimum(), board.minimum(lights));
        }
    }
}

#[test]
fn a_dealt_puzzle_is_the_same_game_for_a_friend_whatever_they_were_playing() {
    for field in fields() {
        let mut sender = Palm::new();
        sender.open(&field);
        for _ in 0..2 {
            sender.save.game.choose_mode(Mode::Random);
            sender.settle();
        }
        let (puzzle, minimum) = (sender.puzzle(), sender.save.game.minimum());
        sender.step();
        assert_eq!(sender.puzzle(), puzzle);
        for (playing, leaves_at_once) in fields().into_iter().zip([true, false].repeat(6)) {
            let mut friend = Palm::new();
            friend.open(&playing);
            friend.save.receive(&puzzle);
            if leaves_at_once {
                friend.relaunch();
            }
            friend.settle();
            friend.step();
            friend.save.visit_index((field.index() + 1) % Field::COUNT);
            friend.relaunch();
            friend.save.visit_index(field.index());
            friend.settle();
            assert_eq!(friend.save.game.cells(), sender.save.game.cells());
            assert_eq!(friend.save.game.minimum(), minimum);
            assert_eq!(friend.win(), Outcome::Won(0));
            assert!(!friend.save.game.has_guest());
            let tally = friend.save.tally(field);
            assert_eq!((tally.won, tally.random_wins), (0, 0));
        }
    }
}

#[test]
fn only_moves_on_its_own_board_stand_in_a_puzzles_way() {
    for begun in Field::every() {
        for playing in Field::every() {
            let mut palm = Palm::new();
            palm.open(&begun);
            palm.step();
            palm.save.game.undo().unwrap();
            palm.open(&playing);
            for _ in 0..2 {
                let at_stake = Field::every().filter(|field| palm.save.would_drop(field));
                assert_eq!(Vec::from_iter(at_stake), [begun]);
                palm.relaunch();
            }
        }
    }
}

#[test]
fn a_design_is_kept_unless_its_grid_must_change() {
    let (own, other) = (custom([4, 4, 2, 0]), custom([3, 3, 2, 0]));
    let cells = Cells::from_fn(3, |_| 1);
    for (drawn_on, field) in [(Field::CLASSIC, Field::CLASSIC), (own, own), (own, other)] {
        let mut palm = Palm::new();
        palm.open(&drawn_on);
        palm.save.game.choose_mode(Mode::Edit);
        palm.save.game.tap(15);
        palm.save.game.choose_mode(Mode::Random);
        palm.save.visit_index(1);
        assert_eq!(palm.save.would_drop(&field), field != drawn_on);
        palm.save.receive(&Puzzle { field, cells });
        palm.relaunch();
        palm.settle();
        palm.save.game.choose_mode(Mode::Edit);
        assert_eq!(palm.save.game.cells().is_empty(), field != drawn_on);
    }
}

#[test]
fn a_puzzle_with_no_solution_says_so() {
    let (mut palm, field) = (Palm::new(), Field::CLASSIC);
    let cells = Cells::from_fn(1, |_| 1);
    palm.save.receive(&Puzzle { field, cells });
    palm.relaunch();
    assert_eq!(palm.save.game.status().topic, Topic::Unsolvable);
    assert_eq!(palm.save.game.minimum(), None);
}
