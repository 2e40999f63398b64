//! The saved record: it gives back exactly what went in, and survives any damage.

mod format;
mod play;

use format::{PLAY_TAG, place, record_of, section, sections};
use play::{act, assert_possible, dealt, seen, tap_all, waste, win};
use puzzles::Board;
use puzzles::game::{Best, Mode, Topic};
use puzzles::random::Rng;
use puzzles::save::{BYTES, Health, Save, Setting};

const CLASSIC_TAG: u8 = 16;

fn bytes(save: &mut Save) -> Vec<u8> {
    save.record().unwrap().to_vec()
}

/// A player with progress on every board, in the middle of Classic's fourth puzzle.
fn veteran() -> Save {
    let (mut save, _) = Save::open(None);
    for board in Board::every() {
        save.choose_board(board);
        (0..3).for_each(|_| _ = win(&mut save.game));
    }
    save.choose_board(Board::CLASSIC);
    save.game.hint().unwrap();
    tap_all(&mut save.game, &[3, 24, 7]);
    save.game.undo().unwrap();
    save.set(Setting::Silent, true);
    save
}

#[test]
fn every_state_of_random_play_resumes_exactly() {
    let mut rng = Rng::new(7);
    let (mut save, health) = Save::open(None);
    assert_eq!(health, Health::Sound);
    for _ in 0..10_000 {
        act(&mut save, &mut rng, Save::choose_board);
        let record = bytes(&mut save);
        let (mut resumed, health) = Save::open(Some(&record));
        assert_eq!(
            (health, seen(&resumed.game)),
            (Health::Sound, seen(&save.game))
        );
        assert_eq!(resumed.game.marked().count(), save.game.marked().count());
        if !save.game.board().lit_only() || save.game.marked().is_empty() {
            assert_eq!(resumed.game.marked(), save.game.marked());
            assert_eq!(resumed.game.status(), save.game.status());
        }
        assert_eq!(bytes(&mut resumed), record);
    }
}

#[test]
fn a_record_written_from_the_documented_format_opens() {
    let given = Board::CLASSIC.puzzle(1);
    let lights = given ^ Board::CLASSIC.flips(6);
    let mut progress = vec![1, 9, 0, 0, 0, 0, 0, 0, 0x10, 0, 12];
    progress.resize(35, 0);
    let mut play = [
        &[0, 0, 1, 3][..],
        &given.to_bytes(),
        &lights.to_bytes(),
        &[0, 1, 0, 1, 1, 6],
    ]
    .concat();
    play.resize(57, 0);
    let record = record_of(&[
        section(1, &[2, 0, 9]),
        section(CLASSIC_TAG, &progress),
        section(PLAY_TAG, &play),
    ]);

    let (mut save, health) = Save::open(Some(&record));
    assert_eq!(
        (health, save.is(Setting::Still), save.deals),
        (Health::Sound, true, 9)
    );
    let game = &mut save.game;
    assert_eq!(
        (game.level(), game.moves(), game.lights()),
        (Some(2), Some(1), lights)
    );
    assert_eq!(game.progress().best(0), Best::Star);
    assert_eq!(
        (
            game.progress().difficulty(),
            game.progress().design().first()
        ),
        (9, Some(12))
    );
    game.undo().unwrap();
    assert_eq!(game.lights(), given);
}

#[test]
fn every_flipped_bit_is_reported_and_costs_only_its_own_section() {
    let record = bytes(&mut veteran());
    let whole = sections(&record);
    for bit in 0..8 * BYTES {
        let mut damaged = record.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let (mut save, health) = Save::open(Some(&damaged));
        assert_eq!(health, Health::Damaged, "bit {bit}");
        assert_possible(&save.game);
        let repaired = bytes(&mut save);
        assert_eq!(Save::open(Some(&repaired)).1, Health::Sound);
        // The puzzle in play stands on its board's progress.
        let ladder_lost = place(&record, CLASSIC_TAG).contains(&(bit / 8));
        // Its flags also say whether there is a verdict.
        let verdict_lost = whole
            .iter()
            .any(|(tag, at)| *tag == 7 && at.contains(&(bit / 8)));
        if verdict_lost {
            assert_eq!(seen(&save.game), seen(&veteran().game));
        }
        for (tag, range) in &whole {
            if !(range.contains(&(bit / 8)) || (ladder_lost || verdict_lost) && *tag == PLAY_TAG) {
                assert_eq!(
                    repaired[place(&repaired, *tag)],
                    record[range.clone()],
                    "bit {bit}"
                );
            }
        }
    }
}

#[test]
fn every_truncation_is_reported_and_keeps_the_ladder_if_that_is_whole() {
    let record = bytes(&mut veteran());
    let ladder = place(&record, CLASSIC_TAG);
    assert_eq!(
        ladder.start, 2,
        "Classic's progress comes first, to be the last thing lost"
    );
    for len in 0..BYTES {
        let (save, health) = Save::open(Some(&record[..len]));
        assert_eq!(health, Health::Damaged, "{len} bytes");
        assert_possible(&save.game);
        assert_eq!(
            save.game.progress().completed(),
            if len >= ladder.end { 3 } else { 0 }
        );
    }
}

#[test]
fn random_bytes_are_never_taken_for_a_game() {
    let mut rng = Rng::new(3);
    for _ in 0..500 {
        let junk: Vec<u8> = (0..rng.below(600)).map(|_| rng.below(256) as u8).collect();
        let (mut save, health) = Save::open(Some(&junk));
        assert_ne!(health, Health::Sound);
        assert_possible(&save.game);
        assert_eq!(save.game.level(), Some(1));
        assert!(save.record().is_some());
    }
}

#[test]
fn wrong_contents_under_a_right_checksum_never_give_an_impossible_game() {
    let mut rng = Rng::new(5);
    let mut player = veteran();
    let mut refused = 0;
    for _ in 0..5_000 {
        act(&mut player, &mut rng, Save::choose_board);
        let mut record = bytes(&mut player);
        let all = sections(&record);
        let tag = if rng.below(2) == 0 {
            PLAY_TAG
        } else {
            all[usize::from(rng.below(all.len() as u16))].0
        };
        let range = place(&record, tag);
        let mut contents = record[range.start + 2..range.end - 2].to_vec();
        let at = usize::from(rng.below(contents.len().min(27) as u16));
        contents[at] = if rng.below(2) == 0 {
            rng.below(256) as u8
        } else {
            contents[at] ^ 1
        };
        record.splice(range, section(tag, &contents));

        let (mut save, health) = Save::open(Some(&record));
        refused += u32::from(health == Health::Damaged);
        for _ in 0..8 {
            assert_possible(&save.game);
            assert_eq!(
                Save::open(Some(&bytes(&mut save))).1,
                Health::Sound,
                "{record:?}"
            );
            act(&mut save, &mut rng, Save::choose_board);
        }
    }
    assert!(refused > 1_000, "only {refused} were refused");
}

#[test]
fn a_known_section_of_the_wrong_length_is_replaced_without_harm_to_the_next() {
    let stranger = section(200, b"kept");
    let (mut save, health) = Save::open(Some(&record_of(&[
        section(CLASSIC_TAG, &[1; 9]),
        stranger.clone(),
    ])));
    assert_eq!(health, Health::Damaged);
    let record = bytes(&mut save);
    assert_eq!(record[place(&record, 200)], stranger);
    assert_eq!(Save::open(Some(&record)).1, Health::Sound);
}

#[test]
fn unknown_sections_are_kept_byte_for_byte() {
    let strangers = [
        section(9, &[]),
        section(99, &[0, 1, 0xFF, 0]),
        section(CLASSIC_TAG + 30, &[7; 23]),
    ];
    let (mut save, health) = Save::open(Some(&record_of(&strangers)));
    assert_eq!(health, Health::Sound);
    waste(&mut save.game, 3);
    save.game.choose_mode(Mode::Random);
    dealt(&mut save.game);
    let record = bytes(&mut save);
    for stranger in strangers {
        assert_eq!(record[place(&record, stranger[0])], stranger);
    }
}

#[test]
fn a_record_with_no_room_left_is_not_offered_for_saving() {
    let (mut save, health) = Save::open(Some(&record_of(&[
        section(98, &[1; 240]),
        section(99, &[2; 240]),
    ])));
    assert_eq!((health, save.record()), (Health::Sound, None));
}

#[test]
fn a_later_version_is_told_apart_from_damage() {
    let mut record = bytes(&mut veteran());
    for version in 2..=255 {
        record[..2].copy_from_slice(&[version, !version]);
        let (save, health) = Save::open(Some(&record));
        assert_eq!((health, save.game.level()), (Health::Newer, Some(4)));
    }
}

/// A design of two lights, cleared, and then one more.
fn after_a_clear() -> Vec<u8> {
    let (mut save, _) = Save::open(None);
    save.game.choose_mode(Mode::Edit);
    tap_all(&mut save.game, &[0, 7]);
    save.game.restart().unwrap();
    tap_all(&mut save.game, &[9]);
    bytes(&mut save)
}

#[test]
fn the_first_release_sees_a_cleared_design_as_one_with_nothing_to_undo() {
    let mut record = after_a_clear();
    let range = place(&record, PLAY_TAG);
    let mut play = record[range.start + 2..range.end - 2].to_vec();
    let design = puzzles::Lights::one(9).to_bytes();
    assert_eq!(play[4..20], [design, design].concat());
    assert_eq!(play[22..25], [0; 3]);
    assert_eq!(Save::open(Some(&record)).0.game.undo(), Ok(()));

    // When it saves, it drops the flags that it does not know.
    play[3] &= 15;
    record.splice(range, section(PLAY_TAG, &play));
    let (mut save, health) = Save::open(Some(&record));
    assert_eq!((health, save.game.undo().is_ok()), (Health::Sound, false));
}

#[test]
fn a_spell_on_the_first_release_leaves_no_verdict_and_no_best_from_solve() {
    let (mut save, _) = Save::open(None);
    win(&mut save.game);
    save.game.solve().unwrap();
    let mut record = bytes(&mut save);
    assert_eq!(record[place(&record, 7)], section(7, &[11]));
    assert_eq!(
        Save::open(Some(&record)).0.game.status().topic,
        Topic::Perfect
    );

    let range = place(&record, PLAY_TAG);
    let mut play = record[range.start + 2..range.end - 2].to_vec();
    play[3] &= 15;
    record.splice(range, section(PLAY_TAG, &play));
    let (mut save, health) = Save::open(Some(&record));
    assert_eq!(
        (health, save.game.status().topic),
        (Health::Sound, Topic::Rule)
    );
    win(&mut save.game);
    assert_eq!(save.game.progress().best(1), Best::None);
}

#[cfg(feature = "family")]
#[test]
fn each_board_has_its_own_tally_whose_random_wins_stop_at_the_most() {
    let counts = [
        [0xFF, 0xFE],
        [0; 2],
        [0; 2],
        [0; 2],
        [0; 2],
        [0; 2],
        [0; 2],
        [0, 9],
    ];
    let (mut save, _) = Save::open(Some(&record_of(&[section(8, counts.as_flattened())])));
    for board in Board::every() {
        save.choose_board(board);
        save.game.choose_mode(Mode::Puzzle);
        (0..board.index()).for_each(|_| _ = win(&mut save.game));
        save.game.solve().unwrap();
        win(&mut save.game);
        save.game.choose_mode(Mode::Random);
        for _ in 0..board.index() + 2 {
            dealt(&mut save.game);
            win(&mut save.game);
        }
    }
    let unsaved = save.clone();
    let record = bytes(&mut save);
    for save in [unsaved, Save::open(Some(&record)).0] {
        for board in Board::every() {
            let (tally, index) = (save.tally(board), board.index());
            let wins = if index == 0 {
                u16::MAX
            } else {
                (index + 2).into()
            };
            assert_eq!(
                (tally.won, tally.stars, tally.random_wins),
                (index + 1, index, wins)
            );
        }
    }
    assert_eq!(record[place(&record, 8)][16..18], [0, 9], "a later board's");
    save.game.reset();
    assert_eq!(save.tally(save.game.board()).random_wins, 0);
}

#[test]
fn no_byte_of_a_cleared_design_gives_an_impossible_game() {
    let record = after_a_clear();
    let range = place(&record, 5);
    for (at, value) in (0..13).flat_map(|at| (0..=255).map(move |value| (at, value))) {
        let mut contents = record[range.start + 2..range.end - 2].to_vec();
        contents[at] = value;
        let mut record = record.clone();
        record.splice(range.clone(), section(5, &contents));
        let (mut save, _) = Save::open(Some(&record));
        while save.game.redo().is_ok() {}
        while save.game.undo().is_ok() {
            assert_possible(&save.game);
            assert_eq!(Save::open(Some(&bytes(&mut save))).1, Health::Sound);
        }
    }
}

#[test]
fn a_puzzle_on_a_board_that_this_build_lacks_is_set_aside_whole() {
    let mut play = [7; 57];
    play[0] = Board::COUNT;
    let (mut save, health) = Save::open(Some(&record_of(&[section(PLAY_TAG, &play)])));
    assert_eq!((health, save.game.level()), (Health::Sound, Some(1)));
    for _ in 0..2 {
        let record = bytes(&mut save);
        assert_eq!(record[place(&record, 6)], section(6, &play));
        save = Save::open_all(|id| (id == 0).then_some((1, &record))).0;
    }
}
