//! The live session, with a clock and a store of the test's own, as a web page would bring.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use builtin::{Builtin, Options};
use live::backup::{self, Store};
use live::{App, Input, Session};
use palm_db::SavedPreferences;
use puzzles::save::Save;
use scenario::prefs::RECORD;

use crate::palm::whole_prc;

#[derive(Default)]
struct Memory(RefCell<Option<SavedPreferences>>);

impl Store for &Memory {
    fn load(&mut self) -> Result<Option<SavedPreferences>> {
        Ok(self.0.borrow().clone())
    }

    fn save(&mut self, backup: &SavedPreferences) -> Result<()> {
        self.0.replace(Some(backup.clone()));
        Ok(())
    }
}

impl Memory {
    fn moves(&self) -> Option<u16> {
        let backup = self.0.borrow();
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
fn every_record_of_the_creator_is_carried_and_no_other() {
    let mut from = SavedPreferences::new();
    for (creator, id) in [(*b"Mine", 0), (*b"Else", 1), (*b"Mine", 700)] {
        from.put(creator, id, 3, &id.to_be_bytes());
    }
    let mut palm = Builtin::new(Options::default()).unwrap();
    backup::restore(&from, *b"Mine", &mut palm).unwrap();
    let store = Memory(Some(SavedPreferences::new()).into());
    backup::back_up(&mut palm, *b"Mine", &mut &store).unwrap();
    for to in [backup::on(&mut palm).unwrap(), store.0.take().unwrap()] {
        assert_eq!(to.database().all_resources().len(), 2);
        for id in [0, 700] {
            assert_eq!(to.get(*b"Mine", id), from.get(*b"Mine", id));
        }
    }
}
