//! The saved records through the real PRC. Their codec is tested exhaustively on the host.

use palm_db::SavedPreferences;
use puzzles::random::Rng;
use puzzles::save::{BYTES, Health, Save};
use scenario::Field;
use scenario::prefs::{self, RECORD};

use crate::palm::{MONO, Palm, board, classic_prc, record_of, whole_prc, win};

const CLASSIC_PROGRESS: u8 = 16;

/// Seven puzzles won, and a move made on the eighth.
fn progress() -> Vec<u8> {
    record_of(|save| {
        win(&mut save.game, 7);
        save.game.tap(0);
    })
}

/// Each section's tag, and where it is, tag and checksum included.
fn sections(record: &[u8]) -> Vec<(u8, std::ops::Range<usize>)> {
    let mut found = Vec::new();
    let mut at = 2;
    while record[at] != 0 {
        let end = at + usize::from(record[at + 1]) + 4;
        found.push((record[at], at..end));
        at = end;
    }
    found
}

/// A section as `docs/saved-record.md` gives it, with the checksum worked a bit at a time.
fn section(tag: u8, contents: &[u8]) -> Vec<u8> {
    let body = [&[tag, contents.len() as u8], contents].concat();
    let shift = |crc: u16, _| (crc << 1) ^ if crc >> 15 == 1 { 0x1021 } else { 0 };
    let crc = body.iter().fold(0xFFFF, |crc, &byte| {
        (0..8).fold(crc ^ (u16::from(byte) << 8), shift)
    });
    [&body[..], &crc.to_be_bytes()].concat()
}

fn opening(version: i16, record: &[u8]) -> Palm {
    Palm::with(MONO, &whole_prc())
        .holding(version, record)
        .launched()
}

/// One plain alert, then a game that can be played, and no alert the next time.
fn recovers(record: &[u8]) -> Palm {
    let mut palm = opening(1, record);
    palm.play("expect dialog damaged; expect buttons OK; button OK; expect dialog null");
    palm.play("expect screen saved; remember; reset; expect screen remembered");
    palm
}

#[test]
fn a_changed_bit_gets_one_alert_and_costs_only_its_section() {
    let sound = progress();
    let (_, ladder) = sections(&sound)
        .into_iter()
        .find(|(tag, _)| *tag == CLASSIC_PROGRESS)
        .unwrap();
    for at in (0..BYTES).step_by(5) {
        let mut record = sound.clone();
        record[at] ^= 1 << (at % 8);
        recovers(&record).play(if ladder.contains(&at) {
            "expect level 1"
        } else {
            "expect level 8"
        });
    }
}

#[test]
fn a_record_of_the_wrong_length_keeps_what_is_whole() {
    let sound = progress();
    let (_, ladder) = sections(&sound)
        .into_iter()
        .find(|(tag, _)| *tag == CLASSIC_PROGRESS)
        .unwrap();
    for length in
        (0..BYTES)
            .step_by(29)
            .chain([1, 2, ladder.end - 1, ladder.end, BYTES - 1, BYTES + 1, 4000])
    {
        let mut record = sound.clone();
        record.resize(length, 0);
        recovers(&record).play(if length < ladder.end {
            "expect level 1"
        } else {
            "expect level 8"
        });
    }
}

#[test]
fn random_records_open_puzzle_1() {
    let mut rng = Rng::new(3);
    for _ in 0..20 {
        let noise = (2..BYTES).map(|_| rng.below(256) as u8);
        recovers(&Vec::from_iter([1, !1].into_iter().chain(noise)))
            .play("expect level 1; light 1 1; expect moves 1");
    }
}

#[test]
fn an_impossible_game_with_a_right_checksum_is_damage_too() {
    let sound = progress();
    let (tag, play) = sections(&sound)
        .into_iter()
        .find(|(tag, _)| *tag == 2)
        .unwrap();
    // The mode, a level past the progress, level 200, a light off the board, and a third hint.
    for (offset, value) in [(1, 3), (2, 20), (2, 199), (12, 0x80), (22, 3)] {
        let mut contents = sound[play.start + 2..play.end - 2].to_vec();
        contents[offset] = value;
        let mut record = sound.clone();
        record[play.clone()].copy_from_slice(&section(tag, &contents));
        recovers(&record).play("expect level 8; expect moves 0");
    }
}

#[test]
fn a_newer_record_is_overwritten_only_with_consent() {
    let mut newer = progress();
    newer[..2].copy_from_slice(&[2, !2]);
    for (version, record) in [
        (2, newer.clone()),
        (1, newer.clone()),
        (2, progress()),
        (2, vec![7; 900]),
    ] {
        let mut palm = opening(version, &record);
        palm.play("expect dialog newer version; expect buttons OK, Cancel; relaunch; expect dialog newer version");
        palm.play("button Cancel; button Restart; shortcut x; follow; light 1 1; expect moves 1; wait 300; power; relaunch");
        assert_eq!(palm.record().as_ref(), Some(&record));

        palm.play("expect dialog newer version; button OK; light 2 2; remember; relaunch; expect screen remembered");
        assert_eq!(Save::open(palm.record().as_deref()).1, Health::Sound);
    }
}

#[test]
fn full_storage_is_told_once_and_the_old_record_stays() {
    let mut palm = opening(1, &progress());
    palm.device().set_free_storage(0);
    palm.play("light 2 2; wait 200; expect dialog Storage is full; expect buttons OK; button OK");
    palm.play("light 3 3; wait 200; expect dialog null; expect moves 3");
    assert_eq!(palm.record(), Some(progress()));

    palm.device().set_free_storage(1 << 20);
    palm.play("relaunch; expect moves 3");
}

#[test]
fn full_storage_on_a_first_launch_is_told_too() {
    let mut palm = Palm::with(MONO, &whole_prc());
    palm.device().set_free_storage(0);
    palm.play("relaunch; light 1 1; wait 200; expect dialog Storage is full; button OK; relaunch; expect moves 0");
}

#[test]
fn sections_that_a_build_does_not_know_are_kept_byte_for_byte() {
    let mut record = record_of(|save| {
        save.walk.tap(save.walk.maze().centre());
        for name in ["cube", "mini", "classic"] {
            save.choose_board(board(name));
            win(&mut save.game, 2);
        }
    });
    let (end, future) = (
        sections(&record).last().unwrap().1.end,
        section(200, b"from a later release"),
    );
    record[end..end + future.len()].copy_from_slice(&future);
    let foreign = |record: &[u8]| -> Vec<Vec<u8>> {
        let others = sections(record)
            .into_iter()
            .filter(|(tag, _)| ![1, 2, 7, CLASSIC_PROGRESS].contains(tag));
        others.map(|(_, at)| record[at].to_vec()).collect()
    };
    assert_eq!(foreign(&record).len(), 4);

    let mut small = Palm::with(MONO, &classic_prc())
        .holding(1, &record)
        .launched();
    small.play("expect dialog null; expect level 3; shortcut x; follow; relaunch; expect level 4");
    let after = small.record().unwrap();
    assert_eq!(foreign(&after), foreign(&record));

    let mut whole = opening(1, &after);
    whole.play("expect dialog null; expect level 4; menu Board/Cube; expect level 3; relaunch");
    assert!(foreign(&whole.record().unwrap()).contains(&future));
}

#[test]
fn classic_alone_opens_classic_when_another_board_was_in_play() {
    let record = record_of(|save| {
        win(&mut save.game, 4);
        save.choose_board(board("cube"));
    });
    Palm::with(MONO, &classic_prc())
        .holding(1, &record)
        .launched()
        .play("expect dialog null; expect board Classic; expect level 5");
}

#[test]
fn the_last_32_moves_can_be_undone_after_a_reset() {
    let mut palm = Palm::new(MONO);
    palm.play("light 3 3; remember")
        .play(&"light 1 1; light 1 2; light 2 1; light 1 4;".repeat(8));
    palm.play("light 5 5; shortcut u; shortcut d; wait 200; reset")
        .play(&"shortcut u;".repeat(32));
    palm.play("expect moves 2; light 1 1; expect lights remembered; shortcut u; shortcut u; expect dialog no move to undo");
}

#[test]
fn the_count_of_moves_saturates() {
    let mut palm = Palm::resuming(MONO, |save| (0..9998).for_each(|_| _ = save.game.tap(0)));
    palm.play("expect moves 9998; light 1 1; light 1 2; light 1 3; expect moves 9999; relaunch; expect moves 9999");
    assert_eq!(palm.record().unwrap().len(), BYTES);
}

#[test]
fn random_does_not_repeat_itself_from_one_launch_to_the_next() {
    let mut palm = Palm::new(MONO);
    let mut dealt = vec![];
    for _ in 0..10 {
        let shown = palm.play("relaunch; shortcut n").show();
        dealt.push(shown.get(Field::Lights).unwrap().to_owned());
    }
    // Nor on a device whose clock has gone back, as it does when the batteries fail.
    let mut record = record_of(|_| ());
    for _ in 0..10 {
        let mut palm = opening(1, &record);
        dealt.push(
            palm.play("shortcut n; relaunch")
                .show()
                .get(Field::Lights)
                .unwrap()
                .to_owned(),
        );
        record = palm.record().unwrap();
    }
    dealt.sort();
    dealt.dedup();
    assert_eq!(dealt.len(), 20);
}

/// The records of a player with a move made on Mini and on the Cube, which is in play.
fn with_a_shelf() -> SavedPreferences {
    let mut palm = Palm::new(MONO);
    palm.play("menu Board/Mini; light 1 1; menu Board/Cube; light 1 1; relaunch");
    prefs::records_on(palm.device()).unwrap()
}

fn restored(prc: &[u8], records: &SavedPreferences) -> Palm {
    let mut palm = Palm::with(MONO, prc);
    prefs::restore(records, palm.device()).unwrap();
    palm.launched()
}

fn shelf(records: &SavedPreferences) -> Vec<u8> {
    records.get(RECORD.0, 1).unwrap().data.to_vec()
}

#[track_caller]
fn assert_untouched(palm: &mut Palm, before: &SavedPreferences) {
    let after = prefs::records_on(palm.device()).unwrap();
    for id in [0, 1] {
        let [before, after] = [before, &after].map(|all| all.get(RECORD.0, id).unwrap());
        assert_eq!((after.version, after.data), (before.version, before.data));
    }
}

#[test]
fn the_shelf_is_written_only_when_it_changes() {
    let mut palm = restored(&whole_prc(), &with_a_shelf());
    for (lines, writes) in [
        ("light 2 2", 1),
        ("menu Board/Mini", 2),
        ("menu Board/Cube", 1),
        ("relaunch", 0),
    ] {
        let before = palm.device().counters().saves;
        let after = palm.play(lines).play("wait 200").device().counters().saves;
        assert_eq!(after - before, writes, "{lines}");
    }
}

#[test]
fn classic_alone_leaves_every_other_boards_puzzle_whole() {
    let before = with_a_shelf();
    let mut small = restored(&classic_prc(), &before);
    small.play("expect dialog null; light 1 1; relaunch; light 2 2; relaunch");
    let after = prefs::records_on(small.device()).unwrap();
    assert_eq!(shelf(&after), shelf(&before));

    restored(&whole_prc(), &after)
        .play("expect dialog null; expect board Classic; expect moves 2")
        .play("menu Board/Mini; expect moves 1; relaunch; menu Board/Cube; expect moves 1");
}

#[test]
fn a_damaged_shelf_gets_one_alert_and_costs_only_its_section() {
    let mut records = with_a_shelf();
    let mut damaged = shelf(&records);
    // Within Classic's puzzle, which was the first to be shelved.
    damaged[10] ^= 1;
    records.put(RECORD.0, 1, 1, &damaged);
    restored(&whole_prc(), &records)
        .play("expect dialog damaged; button OK; reset; expect dialog null; expect moves 1")
        .play("menu Board/Mini; expect moves 1; menu Board/Classic; expect level 1");
}

#[test]
fn a_newer_shelf_is_overwritten_only_with_consent() {
    let mut records = with_a_shelf();
    records.put(RECORD.0, 1, 2, &shelf(&records));
    let mut palm = restored(&whole_prc(), &records);
    palm.play("expect dialog newer version; button Cancel; menu Board/Mini; light 2 2; relaunch");
    assert_untouched(&mut palm, &records);
    palm.play("expect dialog newer version; button OK; relaunch; expect dialog null")
        .play("menu Board/Mini; expect moves 1");
}

#[test]
fn full_storage_leaves_both_records_and_every_puzzle_is_saved_later() {
    let records = with_a_shelf();
    let mut palm = restored(&whole_prc(), &records);
    palm.device().set_free_storage(0);
    palm.play("menu Board/Mini; wait 200; expect dialog Storage is full; button OK; light 2 2");
    palm.play("menu Board/Classic; expect dialog null; wait 200");
    assert_untouched(&mut palm, &records);

    palm.device().set_free_storage(1 << 20);
    palm.play("relaunch; menu Board/Mini; expect moves 2; menu Board/Cube; expect moves 1");
}
