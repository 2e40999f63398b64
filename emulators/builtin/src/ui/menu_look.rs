//! How menus are drawn. The figures are measured from real devices' screens.

use device::Font;
use palm_db::ui::{Menu, MenuItem};

use super::look::{PLAIN, SELECTED};
use crate::display::{Display, Paint, Rect, Saved};
use crate::font::encode;

/// The inside of the bar.
pub const BAR: Rect = Rect::new(1, 1, 157, 12);
/// The inside of the box that acknowledges a command stroke.
const STATUS: Rect = Rect::new(1, 143, 157, 15);
const STROKE: [&str; 7] = [
    ".....##", "....##.", "...##..", "..##...", ".##....", "###....", "###....",
];

/// A white box with a frame and a shadow. Returns what it has covered.
pub fn open_box(display: &mut Display, inside: Rect) -> Saved {
    let frame = inside.grown(1);
    let whole = Rect::new(frame.left, frame.top, frame.width() + 1, frame.height() + 1);
    let behind = display.save(whole);
    display.clip = Rect::SCREEN;
    display.fill(whole, Paint::White);
    display.fill_rounded(frame, &[1], Paint::Black);
    display.fill(
        Rect::new(
            frame.left + 2,
            frame.top + 2,
            frame.width() - 1,
            frame.height() - 3,
        ),
        Paint::Black,
    );
    display.fill(
        Rect::new(frame.left + 2, frame.bottom, frame.width() - 3, 1),
        Paint::Black,
    );
    display.fill(Rect::new(inside.right, inside.bottom, 1, 1), Paint::Black);
    display.fill(inside, Paint::White);
    behind
}

pub fn open_status(display: &mut Display, text: &str) -> Saved {
    let behind = open_box(display, STATUS);
    display.art(STATUS.left + 2, STATUS.top + 4, &STROKE, Paint::Black);
    display.text(
        STATUS.left + 12,
        STATUS.top + 2,
        &encode(text),
        Font::Standard,
        PLAIN,
    );
    behind
}

pub fn title_area(menu: &Menu) -> Rect {
    Rect::of(menu.title_bounds).within(BAR)
}

pub fn title(display: &mut Display, menu: &Menu, selected: bool) {
    let (area, colours) = (title_area(menu), if selected { SELECTED } else { PLAIN });
    display.clip = BAR;
    display.fill(area, colours[1]);
    display.text(
        area.left + 4,
        area.top,
        &encode(&menu.title),
        Font::Bold,
        colours,
    );
}

pub fn rows(menu: &Menu) -> impl Iterator<Item = (&MenuItem, Rect)> {
    let area = Rect::of(menu.bounds);
    menu.items.iter().scan(area.top, move |top, item| {
        let row = Rect::new(area.left, *top, area.width(), item.height().into());
        *top = row.bottom;
        Some((item, row))
    })
}

pub fn items(display: &mut Display, menu: &Menu, selected: Option<usize>) {
    display.clip = Rect::of(menu.bounds);
    for (index, (item, row)) in rows(menu).enumerate() {
        let colours = if selected == Some(index) {
            SELECTED
        } else {
            PLAIN
        };
        display.fill(row, colours[1]);
        if item.text == "-" {
            for x in (row.left..row.right).step_by(2) {
                display.fill(Rect::new(x, row.top + 2, 1, 1), Paint::Black);
            }
            continue;
        }
        display.text(
            row.left + 3,
            row.top,
            &encode(&item.text),
            Font::Bold,
            colours,
        );
        if let Some(shortcut) = item.shortcut {
            display.art(row.right - 21, row.top + 2, &STROKE, colours[0]);
            display.text(
                row.right - 13,
                row.top,
                &encode(&shortcut.to_string()),
                Font::Bold,
                colours,
            );
        }
    }
}
