//! The live session, with a clock and a store of the test's own, as a web page would bring.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use anyhow::{Result, ensure};
use builtin::{Builtin, Options, Os};
use device::Device;
use live::backup::{self, Backup, Store};
use live::{App, Input, Session};
use palm_db::SavedPreferences;
use puzzles::save::Save;
use scenario::prefs::RECORD;

use crate::palm::{on_rom, whole_prc};

#[derive(Default)]
struct Memory {
    backup: RefCell<Option<SavedPreferences>>,
    is_full: Cell<bool>,
}

impl Store for &Memory {
    fn load(&mut self) -> Result<Option<SavedPreferences>> {
        Ok(self.backup.borrow().clone())
    }

    fn save(&mut self, backup: &SavedPreferences) -> Result<()> {
        ensure!(!self.is_full.get(), "it is full");
        self.backup.replace(Some(backup.clone()));
        Ok(())
    }
}

impl Memory {
    fn moves(&self) -> Option<u16> {
        let backup = self.backup.borrow();
        let record = backup.as_ref()?.get(RECORD.0, RECORD.1)?;
        Save::open(Some(record.data)).0.game.moves()
    }
}

struct Page<'a> {
    session: Session<&'a Memory>,
    now: Duration,
}

impl<'a> Page<'a> {
    fn open(store: &'a Memory) -> Self {
        let palm = Builtin::new(Options::default()).unwrap();
        let (app, now) = (App::parse(&whole_prc()).unwrap(), Duration::from_secs(77));
        let session = Session::start(palm, app, store, now).unwrap();
        let mut page = Self { session, now };
        page.come_to_rest();
        page
    }

    fn tap(&mut self) {
        for input in [Input::PenDown(10, 30), Input::PenUp] {
            self.session.input(input, self.now).unwrap();
        }
    }

    /// Sleeps for as long as the session allows, and returns how often it had to wake.
    fn come_to_rest(&mut self) -> u32 {
        let mut wakes = 0;
        while let Some(rest) = self.session.advance(self.now).unwrap() {
            self.now += rest;
            wakes += 1;
            assert!(wakes < 500, "the session never rests");
        }
        wakes
    }
}

#[test]
fn a_session_rests_once_a_move_is_stored() {
    let store = Memory::default();
    let mut page = Page::open(&store);
    page.now += Duration::from_secs(86_400);
    let tapped = page.now;
    page.tap();
    page.session.advance(tapped).unwrap();
    assert_ne!(store.moves(), Some(1), "the day's rest hurried the game");
    assert!(page.come_to_rest() < 20);
    assert_eq!(store.moves(), Some(1));
    assert!((1000..1200).contains(&(page.now - tapped).as_millis()));
}

#[test]
fn closing_keeps_a_move_just_made_and_a_tap_opens_again() {
    let store = Memory::default();
    let mut page = Page::open(&store);
    page.tap();
    page.session.close().unwrap();
    assert_eq!(store.moves(), Some(1));
    assert_eq!(page.session.screen().unwrap(), None);
    page.tap();
    page.come_to_rest();
    assert_eq!(store.moves(), Some(1));
    let screen = page.session.screen().unwrap();
    assert_eq!(screen, Page::open(&store).session.screen().unwrap());
}

#[test]
fn a_store_that_fails_is_reported_and_tried_again() {
    let store = Memory::default();
    let mut page = Page::open(&store);
    store.is_full.set(true);
    for _ in 0..2 {
        page.tap();
        for _ in 0..20 {
            page.now += page.session.advance(page.now).unwrap().unwrap();
        }
        assert_eq!(page.session.unsaved().unwrap().to_string(), "it is full");
    }
    store.is_full.set(false);
    page.come_to_rest();
    assert!(page.session.unsaved().is_none());
    assert_eq!(store.moves(), Some(2));
}

#[test]
fn two_sessions_never_undo_each_other() {
    let store = Memory::default();
    let (mut first, mut second) = (Page::open(&store), Page::open(&store));
    first.tap();
    first.tap();
    first.session.close().unwrap();
    second.tap();
    assert!(second.session.close().is_err());
    assert_eq!(store.moves(), Some(2));
}

fn carries_every_record_of_the_creator_and_no_other(device: &mut impl Device) {
    const MINE: [u8; 4] = *b"Mine";
    let mut from = SavedPreferences::new();
    for (creator, id, length) in [(MINE, 0, 512), (*b"Else", 1, 9), (MINE, 700, 5)] {
        from.put(creator, id, 3 + id as i16, &vec![0xA5; length]);
    }
    backup::restore(&from, MINE, device).unwrap();
    let store = Memory::default();
    store.backup.replace(Some(SavedPreferences::new()));
    Backup::open(&store, MINE).unwrap().update(device).unwrap();
    let to = store.backup.take().unwrap();
    assert_eq!(to.database().all_resources().len(), 2);
    for id in [0, 700] {
        assert_eq!(to.get(MINE, id), from.get(MINE, id));
    }
    assert_eq!(backup::on(device, *b"Else").unwrap().get(*b"Else", 1), None);
}

#[test]
fn records_go_to_and_from_builtin() {
    for os in [Os(1, 0), Os(3, 5)] {
        let options = Options {
            os,
            ..Options::default()
        };
        carries_every_record_of_the_creator_and_no_other(&mut Builtin::new(options).unwrap());
    }
}

#[test]
#[ignore = "needs CLOUDPILOT and PALM_ROM"]
fn records_go_to_and_from_cloudpilot() {
    carries_every_record_of_the_creator_and_no_other(on_rom(&whole_prc()).unwrap().device());
}
