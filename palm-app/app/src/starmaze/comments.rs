//! The Comments, and the answers behind their Spoilers button: scrolling text with pictures.
//!
//! `resources/ui/starmaze.toml` describes how the texts are marked up. They scroll by whole lines,
//! of which a picture is one, so nothing is ever cut.

use super::shape::Small;
use crate::ids;
use crate::lights::panel::spinner;
use crate::line::Line;
use crate::session::{Input, Session, Stops};
use palmos::draw::{self, Align, Font, LINE};
use palmos::event::Key;
use palmos::form::Form;
use palmos::resource::Resource;
use puzzles::starmaze::{Maze, from_number};

const TOP: i16 = 17;
const HEIGHT: i16 = 127;
/// The scroll bar's left.
const BAR: i16 = 157;
/// Up and Down go at least this far. Whatever did not fit the last page is then on the next.
const SCROLL: i16 = 70;

const _: () = assert!(ids::DOWN_BUTTON == ids::SPOILER_BUTTON + 2);

const HEADING: u8 = b'*';
const FIGURES: u8 = b'@';
const SQUARE: u8 = b'#';
/// A line that gives away a way through nine cells, and one through any maze.
const SOLUTION: u8 = b'!';
const METHOD: u8 = b'%';

/// A line of a text, and where it is in the whole.
#[derive(Default)]
struct Place<'a> {
    line: &'a [u8],
    rest: &'a [u8],
    top: i16,
    bottom: i16,
}

impl<'a> Place<'a> {
    /// Goes to the first line that begins at or below `wanted`, or else to the text's end, and
    /// returns its top.
    #[inline(never)]
    fn find(&mut self, text: &'a [u8], wanted: i16) -> i16 {
        (self.line, self.rest, self.bottom) = (&[], text, 0);
        while self.advance() && (self.top < wanted || self.line.is_empty()) {}
        self.top
    }

    /// Goes on to the next line, and says whether there was one.
    #[inline(never)]
    fn advance(&mut self) -> bool {
        self.top = self.bottom;
        let mut rest = self.rest.iter();
        if !rest.any(|&byte| byte < b' ') {
            return false;
        }
        (self.line, self.rest) = (
            &self.rest[..self.rest.len() - rest.len() - 1],
            rest.as_slice(),
        );
        self.bottom += match self.line {
            [] => 4,
            [FIGURES | SQUARE, ..] => i16::from(Small::SIDE) + 2,
            _ => LINE,
        };
        true
    }
}

/// Shows the Comments until they are closed; `None` if there is no room.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Option<()> {
    let mut small = Small::new(session.format(), Small::SIDE);
    let small = small.as_mut()?; // Taking it out would copy it.
    let form = Form::open(ids::COMMENTS_FORM);
    let (mut id, mut wanted) = (ids::STARMAZE_COMMENTS, 0);
    // The form begins with Spoilers and Down, and without Up.
    let (mut stops, mut shown) = (Stops(None), 0b101);
    let mut drawn = 0;
    loop {
        let resource = Resource::strings(id);
        let text = resource.string(0).to_bytes_with_nul();
        let last = u8::from(id == ids::STARMAZE_COMMENTS);
        let mut place = Place::default();
        let whole = place.find(text, i16::MAX);
        let scrolled = place.find(text, wanted.min(whole - HEIGHT));
        let more = scrolled + HEIGHT < whole;
        let buttons = last + 2 * u8::from(scrolled > 0) + 4 * u8::from(more);
        show_buttons(&form, shown, buttons);
        shown = buttons;
        // The form opens blank, and erasing nothing takes no time.
        draw::erase(0, TOP, core::mem::replace(&mut drawn, 160), HEIGHT);
        draw_bar(scrolled, whole);

        let controls = &[ids::DONE_BUTTON, ids::SPOILER_BUTTON][..usize::from(last) + 1];
        // A page takes a slow Palm a quarter of a second, so it comes a few lines at a time.
        let mut busy = true;
        wanted = loop {
            let input = stops.next(session, &form, controls, busy);
            session.steering |= matches!(input, Input::Key(_));
            match input {
                Input::Off(_) => {}
                Input::Idle => {
                    for _ in 0..4 {
                        if busy {
                            draw_line(session, place.line, TOP + place.top - scrolled, small);
                            busy = place.advance() && place.bottom <= scrolled + HEIGHT;
                        }
                    }
                    spinner(busy.then_some(place.top as u16 >> 5));
                }
                Input::Command(ids::UP_BUTTON) | Input::Key(Key::Up) if scrolled > 0 => {
                    break scrolled - HEIGHT + LINE;
                }
                Input::Command(ids::DOWN_BUTTON) | Input::Key(Key::Down) if more => {
                    break scrolled + SCROLL;
                }
                Input::Pen => {
                    // On the bar a tap goes to its place. Elsewhere it brings its line to the middle.
                    let (x, y) = session.pen();
                    if let y @ 0..HEIGHT = y - TOP {
                        let tapped = if x < BAR - 6 {
                            scrolled + y
                        } else {
                            (y * (whole >> 2)) >> 5
                        };
                        break tapped - HEIGHT / 2;
                    }
                }
                Input::Command(ids::SPOILER_BUTTON) => {
                    id = ids::STARMAZE_ANSWERS;
                    break 0;
                }
                Input::Command(ids::DONE_BUTTON) | Input::Key(Key::Select) | Input::Stop => {
                    return Some(());
                }
                // A key that has nothing to scroll goes to the buttons.
                Input::Key(key) => {
                    let back = matches!(key, Key::Up | Key::Left);
                    stops.0 = Some(if back { last } else { 0 });
                }
                Input::Redraw => break scrolled,
                Input::Command(_) => {}
            }
        };
    }
}

/// Shows and hides Spoilers, Up and Down, each of which has a bit.
#[inline(never)]
fn show_buttons(form: &Form, mut shown: u8, mut wanted: u8) {
    let mut button = ids::SPOILER_BUTTON;
    while shown != wanted {
        match (shown & 1, wanted & 1) {
            (0, 1) => form.show(button),
            (1, 0) => form.hide(button),
            _ => {}
        }
        (shown, wanted, button) = (shown >> 1, wanted >> 1, button + 1);
    }
}

#[inline(never)]
fn draw_bar(scrolled: i16, whole: i16) {
    let on_bar = |y: i16| (y as u16 * (HEIGHT as u16 / 2) / (whole as u16 / 2)) as i16;
    let thumb = on_bar(scrolled);
    let more = scrolled + HEIGHT < whole;
    draw::fill(BAR + 1, TOP, 1, HEIGHT);
    draw::fill(
        BAR,
        TOP + thumb,
        3,
        if more { on_bar(HEIGHT) } else { HEIGHT - thumb },
    );
}

#[inline(never)]
fn draw_line(session: &mut Session, mut line: &[u8], y: i16, small: &mut Small) {
    let [mark, ref rest @ ..] = *line else {
        return;
    };
    let mut font = Font::Standard;
    match mark {
        FIGURES => return draw_figures(rest, y + 1, small),
        SQUARE => return draw_squares(rest, y + 4),
        HEADING => (font, line) = (Font::Bold, rest),
        SOLUTION | METHOD => {
            line = rest;
            if mark == METHOD || session.save.walk.maze() == Maze::NINE {
                session.save.walk.note_help();
                session.changed();
            }
        }
        _ => {}
    }
    draw::set_font(font);
    draw::text(line, 1, y);
}

fn draw_figures(caption: &[u8], y: i16, small: &mut Small) {
    let (mut first, mut last) = (0, 0);
    for &byte in caption {
        if byte.is_ascii_digit() {
            last = 10 * last + u16::from(byte - b'0');
        } else {
            first += core::mem::take(&mut last);
        }
    }
    if let (Some(first), Some(last)) = (from_number(first), from_number(last)) {
        small.draw(first, last, 6, y);
        small.draw(last, last, 106, y);
    }
    draw::field(caption, Font::Standard, Align::Centre, 50, y + 16, 56);
}

/// Draws a square of nine digits, and beside it the weights that they stand for.
fn draw_squares(digits: &[u8], mut y: i16) {
    let mut x = 6;
    for &digit in digits {
        let k = digit & 15;
        draw_box(k.into(), Font::Bold, x, y);
        draw_box(1 << k >> 1, Font::Standard, x + 80, y);
        x += 21;
        if x > 63 {
            (x, y) = (6, y + LINE + 2);
        }
    }
}

#[inline(never)]
fn draw_box(number: u16, font: Font, x: i16, y: i16) {
    draw::frame(x, y, 20, LINE + 1, false);
    draw::field(
        Line::default().number(number).bytes(),
        font,
        Align::Centre,
        x,
        y,
        20,
    );
}
