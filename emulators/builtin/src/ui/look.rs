//! How forms and their objects are drawn. The figures are measured from real devices' screens.

use device::Font;
use palm_db::ui::{Control, ControlStyle};

use crate::display::Paint::{Accent, Black, White};
use crate::display::{Display, Paint, Rect};
use crate::font::{LINE, encode, face};

pub const PLAIN: [Paint; 2] = [Black, White];
pub const SELECTED: [Paint; 2] = [White, Accent];

const BOX: [&str; 9] = [
    "#########",
    "#.......#",
    "#.......#",
    "#.......#",
    "#.......#",
    "#.......#",
    "#.......#",
    "#.......#",
    "#########",
];
const TICK: [&str; 5] = [".......", "......#", ".#...#.", "..#.#..", "...#..."];
const BOX_WIDTH: i32 = 17;

pub fn font(number: u8) -> Font {
    if number == 0 {
        Font::Standard
    } else {
        Font::Bold
    }
}

pub fn dialog_frame(display: &mut Display, form: Rect) {
    display.fill_rounded(form.grown(2), &[2, 1], Accent);
    display.fill_rounded(form, &[1], White);
}

pub fn title_area(form: Rect, title: &str, modal: bool) -> Rect {
    match modal {
        true => Rect::new(0, 0, form.width(), LINE + 1),
        false => Rect::new(0, 0, face(Font::Bold).width(&encode(title)) + 5, LINE + 4),
    }
    .within(form)
}

pub fn title(display: &mut Display, form: Rect, title: &str, modal: bool) {
    let (area, text) = (title_area(form, title, modal), encode(title));
    if modal {
        display.fill(area, Accent);
        let x = form.left + (form.width() - face(Font::Bold).width(&text) + 1) / 2;
        display.text(x, form.top, &text, Font::Bold, SELECTED);
    } else {
        display.fill_rounded(area, &[1], Accent);
        display.fill(Rect::new(0, LINE + 2, form.width(), 2).within(form), Accent);
        display.text(form.left + 3, form.top + 2, &text, Font::Bold, SELECTED);
    }
}

/// Everything that a control covers, its frame included.
pub fn control_area(form: Rect, control: &Control) -> Rect {
    Rect::of(control.bounds)
        .within(form)
        .grown(i32::from(control.style == ControlStyle::Button))
}

/// `lit` says that the pen is on it.
pub fn control(display: &mut Display, form: Rect, control: &Control, lit: bool) {
    let (area, text, font) = (
        Rect::of(control.bounds).within(form),
        encode(&control.text),
        font(control.font),
    );
    let y = area.top + (area.height() - LINE) / 2;
    match control.style {
        ControlStyle::Button => {
            let colours = if lit { SELECTED } else { PLAIN };
            display.fill_rounded(area.grown(1), &[3, 1, 1], Black);
            display.fill_rounded(area, &[2, 1], colours[1]);
            let x = area.left + (area.width() - face(font).width(&text) + 1) / 2;
            display.text(x, y, &text, font, colours);
        }
        ControlStyle::Checkbox => {
            display.fill(
                Rect {
                    right: area.left + BOX_WIDTH,
                    ..area
                },
                White,
            );
            display.art(area.left + 2, y + 1, &BOX, Black);
            if control.on != lit {
                display.art(area.left + 3, y + 2, &TICK, Black);
            }
            display.text(area.left + BOX_WIDTH, y, &text, font, PLAIN);
        }
    }
}
