//! The Share dialog: it shows and beams the code of the puzzle in play, and takes a friend's.

use crate::line::Line;
use crate::session::{Input, Session, Stops};
use crate::{Next, ids};
use palmos::draw::{self, Align, Font, LINE};
use palmos::event::Key;
use palmos::form::Form;
use palmos::{exchange, resource};
use puzzles::code::{ALPHABET, Code, Fault, Puzzle, ROOM};

/// The tops of the two codes, and how many characters make a line and a group of one.
const OWN: i16 = 27;
const ENTRY: i16 = 74;
const ON_A_LINE: u8 = 16;
const GROUP: u8 = 4;

/// The pad has the alphabet, and then a key that rubs out.
const KEYS: u8 = ALPHABET.len() as u8 + 1;
const ACROSS: u8 = KEYS / 2;
/// Its top left corner, and the pitch of its keys.
const PAD: (i16, i16) = (6, 110);
const PITCH: (i16, i16) = (12, 13);

const BACKSPACE: u8 = 8;

static BUTTONS: [u16; 3] = [ids::PLAY_BUTTON, ids::DONE_BUTTON, ids::BEAM_BUTTON];

const _: () = assert!(ids::MISTYPED_TEXT + Fault::Newer as u8 == ids::NEWER_CODE_TEXT);

/// Runs the dialog until it is closed, or a code is taken.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Next {
    let form = Form::open(ids::SHARE_FORM);
    let (mut entry, mut key, mut stops) = (Code::EMPTY, 0_u8, Stops(None));
    let mut input = Input::Redraw;
    loop {
        let (mut character, mut step) = (0, 0_i8);
        match input {
            Input::Redraw => draw_fixed(session),
            Input::Pen => {
                let (x, y) = session.pen();
                let column = (x - PAD.0) as u16 / PITCH.0 as u16;
                let row = (y - PAD.1) as u16 / PITCH.1 as u16;
                if column < ACROSS.into() && row < 2 {
                    character = on_key(row as u8 * ACROSS + column as u8);
                }
            }
            Input::Idle => (character, session.steering) = (session.character(), false),
            // Return, after writing, plays. Otherwise the first key only shows the ring.
            Input::Key(Key::Select) if !session.steering && !entry.is_empty() => {
                session.issue(ids::PLAY_BUTTON);
            }
            Input::Key(_) if !session.steering => session.steering = true,
            Input::Key(Key::Select) => character = on_key(key),
            Input::Key(towards) => {
                let is_a_row = matches!(towards, Key::Up | Key::Down) && !session.is_wheel();
                step = if is_a_row { ACROSS as i8 } else { 1 };
                if matches!(towards, Key::Up | Key::Left) {
                    step = -step;
                }
            }
            Input::Command(ids::BEAM_BUTTON) => beam(session),
            Input::Command(ids::PLAY_BUTTON) if !entry.is_empty() && !take(session, &entry) => {}
            Input::Command(_) => return Next::Lights,
            Input::Stop => return Next::Leave,
            Input::Off(..0) => key = KEYS - 1,
            Input::Off(_) => key = 0,
        }
        match key.wrapping_add_signed(step) {
            next @ ..KEYS => key = next,
            _ => stops.0 = Some(0),
        }
        match character {
            BACKSPACE => entry.pop(),
            _ => entry.push(character),
        }
        if character != 0 || matches!(input, Input::Redraw) {
            draw_code(&entry, ENTRY, b'_');
        }
        let ringed = session.steering && stops.0.is_none();
        toggle_ring(ringed, key);
        session.writing = true;
        input = stops.next(session, &form, &BUTTONS, false);
        session.writing = false;
        toggle_ring(ringed, key);
    }
}

/// Takes a code that was beamed.
#[inline(never)]
pub fn unwrap(session: &mut Session, parcel: &exchange::Parcel) {
    take(session, &Code::typed(parcel));
}

/// Plays the puzzle that a code names, once the player agrees to whatever that would drop. If it
/// names none, says why and returns `false`.
#[inline(never)]
fn take(session: &mut Session, code: &Code) -> bool {
    let mut puzzle = Puzzle::BLANK;
    if let Err(fault) = code.read_into(&mut puzzle) {
        session.tell(ids::MISTYPED_TEXT + fault as u8);
        return false;
    }
    if !session.save.would_drop(&puzzle.field) || session.ask(ids::REPLACE_TEXT) {
        // With one visit to each saving, a reset between its writes loses no other puzzle.
        session.flush();
        session.save.receive(&puzzle);
        session.changed();
    }
    true
}

#[inline(never)]
fn beam(session: &mut Session) {
    let (code, mut text) = (session.save.game.code(), [0; ROOM]);
    if code.is_empty() {
        return session.tell(ids::NO_PUZZLE_TEXT);
    }
    for at in 0..ROOM as u8 {
        text[usize::from(at)] = code.character(at);
    }
    session.flush();
    let text = text.get(..code.len().into()).unwrap_or_default();
    if !exchange::send(ids::CREATOR, c"a Lights Out puzzle", text) {
        session.tell(ids::NO_BEAM_TEXT);
    }
}

/// Draws the puzzle's own code, and the pad.
#[inline(never)]
fn draw_fixed(session: &Session) {
    draw_code(&session.save.game.code(), OWN, b' ');
    draw::frame(PAD.0, ENTRY, 143, 3 * LINE, false);
    for key in 0..KEYS {
        let (x, y) = corner(key);
        draw::frame(x, y, PITCH.0 - 1, PITCH.1 - 1, false);
        match on_key(key) {
            BACKSPACE => resource::draw_bitmap(ids::UNDO_BITMAP, x, y + 2),
            character => draw::field(&[character], Font::Bold, Align::Centre, x, y, PITCH.0 - 1),
        }
    }
}

/// Draws a code in groups, and then a `caret`.
#[inline(never)]
fn draw_code(code: &Code, mut y: i16, caret: u8) {
    let _clip = draw::Clip::to(PAD.0, y, 143, 3 * LINE);
    let mut line = Line::default();
    for at in 0..ROOM as u8 {
        if at <= code.len() {
            if at % GROUP == 0 {
                line.push(b' ');
            }
            line.push(if at < code.len() {
                code.character(at)
            } else {
                caret
            });
        }
        if at % ON_A_LINE == ON_A_LINE - 1 {
            draw::field(line.bytes(), Font::Bold, Align::Centre, PAD.0, y, 143);
            (line, y) = (Line::default(), y + LINE);
        }
    }
}

#[inline(never)]
fn on_key(key: u8) -> u8 {
    *ALPHABET.get(usize::from(key)).unwrap_or(&BACKSPACE)
}

#[inline(never)]
fn corner(key: u8) -> (i16, i16) {
    let (row, column) = (i16::from(key / ACROSS), i16::from(key % ACROSS));
    (PAD.0 + PITCH.0 * column, PAD.1 + PITCH.1 * row)
}

/// Inverts a key, if that is `wanted` at all.
#[inline(never)]
fn toggle_ring(wanted: bool, key: u8) {
    if wanted {
        let (x, y) = corner(key);
        draw::invert(x, y, PITCH.0 - 1, PITCH.1 - 1);
    }
}
