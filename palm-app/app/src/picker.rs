//! The picker: every game, with its picture, its rule and the player's records, a page at a time.

pub mod emblem;

use crate::line::Line;
use crate::session::{Input, Session, Stops};
use crate::{Next, board_menu, ids, starmaze};
use palmos::draw::{self, Font, LINE};
use palmos::event::Key;
use palmos::form::Form;
use palmos::resource::{self, Resource};
use puzzles::Field;
use puzzles::save::Setting;

/// The entries are the boards, and then Starmaze.
const STARMAZE: u8 = Field::COUNT;
/// The entries on a page. More turns between two pages.
const PAGE: u8 = 5;
const _: () = assert!(STARMAZE >= PAGE && STARMAZE < 2 * PAGE);
const _: () = assert!(ids::FIRST_BOARD_ITEM + STARMAZE as u16 == ids::STARMAZE_ITEM);

const TOP: i16 = 16;
/// The height of an entry, which is the side of its picture.
const ROW: i16 = emblem::SIDE as i16;
/// Where an entry's words begin.
const WORDS: i16 = ROW + 2;

/// Shows the picker until a game is chosen or it is closed.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let playing = if session.save.is(Setting::InStarmaze) {
        STARMAZE
    } else {
        session.save.game.field().index()
    };
    let form = Form::open(ids::PICKER_FORM);
    // The entry that the keys have reached decides the page, so they have no need of More.
    let (mut place, mut shown, mut stops) = (playing, None, Stops(None));
    loop {
        let first = page_of(place);
        if shown.replace(first) != Some(first) {
            draw_page(session, first, playing);
        }
        let ringed = session.steering && stops.0.is_none();
        let toggle_ring = || toggle_ring(ringed, place - first);
        toggle_ring();
        let input = stops.next(session, &form, &[ids::DONE_BUTTON], false);
        toggle_ring();
        let (mut chosen, mut step) = (u8::MAX, 0);
        match input {
            Input::Pen => {
                let row = (session.pen().1 - TOP) as u16 / ROW as u16;
                if row < PAGE.into() {
                    chosen = first + row as u8;
                }
            }
            // The first key only shows the ring.
            Input::Key(_) if !ringed => session.steering = true,
            Input::Key(Key::Select) => chosen = place,
            Input::Key(Key::Up | Key::Left) => step = -1,
            Input::Key(_) => step = 1,
            Input::Command(ids::MORE_BUTTON) => place = first ^ PAGE,
            Input::Command(_) => return Next::game(session),
            Input::Stop => return Next::Leave,
            Input::Redraw | Input::Idle => shown = None,
            Input::Off(..0) => place = STARMAZE,
            Input::Off(_) => place = 0,
        }
        match place.wrapping_add_signed(step) {
            next @ ..=STARMAZE => place = next,
            _ => stops.0 = Some(0),
        }
        if chosen <= STARMAZE
            && let Some(next) = board_menu::choose(session, ids::FIRST_BOARD_ITEM + chosen as u16)
        {
            return next;
        }
    }
}

fn page_of(place: u8) -> u8 {
    if place < PAGE { 0 } else { PAGE }
}

/// Draws the keys' ring round a row's picture, or takes it away again, if it is `wanted` at all.
#[inline(never)]
fn toggle_ring(wanted: bool, row: u8) {
    if wanted {
        let y = TOP + ROW * i16::from(row);
        draw::invert(0, y, ROW + 1, ROW);
        draw::invert(1, y + 1, ROW - 1, ROW - 2);
    }
}

/// Draws the entries from `first`, the total of Random's wins and the daily streak.
#[inline(never)]
fn draw_page(session: &Session, first: u8, playing: u8) {
    let save = &session.save;
    draw::erase(0, TOP, 160, ROW * i16::from(PAGE));
    let (mut y, mut random_wins) = (TOP + 2, 0_u16);
    for entry in 0..Field::COUNT {
        let Some(field) = save.field(entry) else {
            break;
        };
        let tally = save.tally(field);
        random_wins = random_wins.saturating_add(tally.random_wins);
        if entry.wrapping_sub(first) < PAGE {
            emblem::draw(&field, session.format(), 1, y - 2);
            describe(field.title(), entry == playing, ids::RULES, entry, y);
            if let all @ 1.. = field.puzzle_count() {
                count(ids::TICK_BITMAP, tally.won, all, 83, y);
                count(ids::STAR_BITMAP, tally.stars, 0, 138, y);
            }
            y += ROW;
        }
    }
    if first != 0 {
        starmaze::draw_emblem(session.format(), emblem::SIDE, 1, y - 2);
        describe(b"Starmaze", playing == STARMAZE, ids::STARMAZE_RULE, 0, y);
        if let Some(best) = save.walk.best() {
            number(b"Best ", best, 94, y);
        }
    }
    number(b"Random wins: ", random_wins, 40, 147);
    number(
        b"Daily streak: ",
        save.game.streak().on(crate::today()),
        86,
        1,
    );
}

/// Draws a game's name, and beneath it its rule, which is that string of a list.
#[inline(never)]
fn describe(name: &[u8], in_play: bool, list: u16, rule: u8, y: i16) {
    draw::set_font(Font::Bold);
    draw::text(name, WORDS + 1, y);
    if in_play {
        draw::invert(WORDS, y, draw::width(name) + 2, LINE);
    }
    draw::set_font(Font::Standard);
    let rules = Resource::strings(list);
    draw::text(rules.string(rule).to_bytes(), WORDS + 1, y + LINE);
}

/// Draws a mark and how many of it the player has, out of `all` unless that is 0.
#[inline(never)]
pub fn count(mark: u16, have: u8, all: u8, x: i16, y: i16) {
    resource::draw_bitmap(mark, x, y + 1);
    let mut before = Line::default();
    let mut last = have;
    if all != 0 {
        before.number(have.into()).text(b" of ");
        last = all;
    }
    number(before.bytes(), last.into(), x + 11, y);
}

#[inline(never)]
fn number(before: &[u8], number: u16, x: i16, y: i16) {
    draw::set_font(Font::Standard);
    draw::text(Line::default().text(before).number(number).bytes(), x, y);
}
