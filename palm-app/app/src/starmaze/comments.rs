//! The Comments, and the answers behind their Spoilers button: scrolling text with pictures.
//!
//! `resources/ui/starmaze.toml` describes how the texts are marked up.

use super::picture::{Picture, SMALL};
use crate::ids;
use crate::session::{Input, Session, Stops};
use palmos::draw::{self, Align, Font, LINE};
use palmos::event::Key;
use palmos::form::Form;
use palmos::resource::Resource;
use puzzles::starmaze::from_number;

const TOP: i16 = 18;
const HEIGHT: i16 = 126;
/// Scrolling leaves enough in view that every line and picture is seen whole on some page.
const SCROLL: i16 = HEIGHT - SMALL as i16;
const PARAGRAPH_GAP: i16 = 3;

/// Shows the Comments until they are closed; `None` if there is no room.
#[inline(never)] // Each screen has the stack to itself.
pub fn run(session: &mut Session) -> Option<()> {
    let mut small = Picture::new(session.format().scale, SMALL, SMALL)?;
    let form = Form::open(ids::COMMENTS_FORM);
    let (mut text, mut scrolled) = (ids::STARMAZE_COMMENTS, 0);
    let mut stops = Stops(None);
    loop {
        let more = draw_page(Resource::strings(text).bytes(), scrolled, &mut small);
        let buttons = [
            (ids::UP_BUTTON, scrolled > 0),
            (ids::DOWN_BUTTON, more),
            (ids::SPOILER_BUTTON, text == ids::STARMAZE_COMMENTS),
        ];
        for (button, wanted) in buttons {
            if wanted {
                form.show(button)
            } else {
                form.hide(button)
            }
        }
        let last = u8::from(text == ids::STARMAZE_COMMENTS);
        let controls = &[ids::DONE_BUTTON, ids::SPOILER_BUTTON][..usize::from(last) + 1];
        loop {
            let Ok(input) = stops.next(session, &form, controls, false) else {
                continue;
            };
            session.steering |= matches!(input, Input::Key(_));
            match input {
                Input::Command(ids::UP_BUTTON) | Input::Key(Key::Up) if scrolled > 0 => {
                    scrolled -= SCROLL;
                }
                Input::Command(ids::DOWN_BUTTON) | Input::Key(Key::Down) if more => {
                    scrolled += SCROLL;
                }
                Input::Command(ids::SPOILER_BUTTON) => {
                    (text, scrolled) = (ids::STARMAZE_ANSWERS, 0);
                }
                Input::Command(ids::DONE_BUTTON) | Input::Key(Key::Select) | Input::Stop => {
                    return Some(());
                }
                // A key that has nothing to scroll goes to the buttons.
                Input::Key(key) => {
                    let back = matches!(key, Key::Up | Key::Left);
                    stops.0 = Some(if back { last } else { 0 });
                    continue;
                }
                Input::Redraw => {}
                _ => continue,
            }
            break;
        }
    }
}

/// Draws what is in view, and says whether more follows. A line is drawn only if all of it fits;
/// a picture is cut at the edge, as a sign that the page goes on.
#[inline(never)]
fn draw_page(mut text: &[u8], scrolled: i16, small: &mut Picture) -> bool {
    draw::erase(0, TOP, 160, HEIGHT);
    let _clip = draw::Clip::to(0, TOP, 160, HEIGHT);
    let mut y = TOP - scrolled;
    while let [first @ 1..=u8::MAX, ref marked @ ..] = *text {
        if y > TOP + HEIGHT - LINE {
            return true;
        }
        if first == b'*' || first == b'@' {
            text = marked;
        }
        draw::set_font(if first == b'*' {
            Font::Bold
        } else {
            Font::Standard
        });
        let (mut line, rest) = draw::wrap(text, 156);
        let mut height = LINE;
        if let [words @ .., b'\n'] = line {
            (line, height) = (words, LINE + PARAGRAPH_GAP);
        }
        if first == b'@' {
            height = i16::from(SMALL) + PARAGRAPH_GAP;
            if y + height > TOP {
                draw_pictures(line, y, small);
            }
        } else if y >= TOP {
            draw::text(line, 2, y);
        }
        (text, y) = (rest, y + height);
    }
    false
}

fn draw_pictures(caption: &[u8], y: i16, small: &mut Picture) {
    let (mut first, mut last) = (0, 0);
    for &byte in caption {
        if byte.is_ascii_digit() {
            last = 10 * last + u16::from(byte - b'0');
        } else {
            first += core::mem::take(&mut last);
        }
    }
    if let (Some(first), Some(last)) = (from_number(first), from_number(last)) {
        small.draw_small(first, last, 6, y);
        small.draw_small(last, last, 110, y);
    }
    draw::field(caption, Font::Standard, Align::Centre, 50, y + 16, 60);
}
