//! The Menu Manager: the bar, its pull-downs, and Graffiti's command stroke.

use anyhow::Result;
use device::Font;
use palm_db::ui::{Menu, MenuBar, MenuItem};

use super::{MENU_WINDOW, Tracking, Ui, look};
use crate::display::{Display, Paint, Rect, Saved};
use crate::events::{self, Event};
use crate::font::{LINE, encode, face};

/// The inside of the bar.
pub const BAR: Rect = Rect::new(1, 1, 157, 12);
/// Where the command stroke is acknowledged.
const STATUS: Rect = Rect::new(0, 160 - LINE - 2, 160, LINE + 2);
const STROKE: [&str; 7] = [
    ".....##", "....##.", "...##..", "..##...", ".##....", "###....", "###....",
];

#[derive(Default)]
pub struct Menus {
    /// The active form's menus, from their first use.
    bar: Option<MenuBar>,
    /// The menu that is down, or was last.
    current: usize,
    /// The item under the pen.
    item: Option<usize>,
    /// While the bar is open: what it covers, and what the pull-down does.
    behind_bar: Option<Saved>,
    behind_menu: Option<Saved>,
    /// While a command stroke awaits its letter: what the prompt covers.
    behind_status: Option<Saved>,
}

/// A white box with a frame and a shadow. Returns what it has covered.
fn open_box(display: &mut Display, inside: Rect) -> Saved {
    let frame = inside.grown(1);
    let shadow = Rect::new(1, 1, frame.width(), frame.height()).within(frame);
    let behind = display.save(Rect {
        left: frame.left,
        top: frame.top,
        ..shadow
    });
    display.clip = Rect::SCREEN;
    display.fill_rounded(shadow, &[1], Paint::Black);
    display.fill_rounded(frame, &[1], Paint::Black);
    display.fill(inside, Paint::White);
    behind
}

fn draw_title(display: &mut Display, menu: &Menu, selected: bool) {
    let (area, colours) = (
        Rect::of(menu.title_bounds).within(BAR),
        if selected {
            look::SELECTED
        } else {
            look::PLAIN
        },
    );
    display.clip = BAR;
    display.fill(area, colours[1]);
    display.text(
        area.left + 3,
        area.top,
        &encode(&menu.title),
        Font::Bold,
        colours,
    );
}

fn rows(menu: &Menu) -> impl Iterator<Item = (&MenuItem, Rect)> {
    let area = Rect::of(menu.bounds);
    menu.items.iter().scan(area.top, move |top, item| {
        let row = Rect::new(area.left, *top, area.width(), item.height().into());
        *top = row.bottom;
        Some((item, row))
    })
}

fn draw_items(display: &mut Display, menu: &Menu, selected: Option<usize>) {
    display.clip = Rect::of(menu.bounds);
    for (index, (item, row)) in rows(menu).enumerate() {
        let colours = if selected == Some(index) {
            look::SELECTED
        } else {
            look::PLAIN
        };
        display.fill(row, colours[1]);
        if item.text == "-" {
            (row.left..row.right)
                .step_by(2)
                .for_each(|x| display.fill(Rect::new(x, row.top + 2, 1, 1), Paint::Black));
            continue;
        }
        display.text(
            row.left + 2,
            row.top,
            &encode(&item.text),
            Font::Bold,
            colours,
        );
        if let Some(shortcut) = item.shortcut {
            let x = row.right - face(Font::Bold).width(b"W") - 1;
            display.art(x - 9, row.top + 2, &STROKE, colours[0]);
            display.text(
                x,
                row.top,
                &encode(&shortcut.to_string()),
                Font::Bold,
                colours,
            );
        }
    }
}

impl Menus {
    fn pull_down(&mut self, display: &mut Display, index: usize) {
        let Some(bar) = self.bar.as_ref().filter(|bar| index < bar.menus.len()) else {
            return;
        };
        if let Some(behind) = self.behind_menu.take() {
            display.restore(&behind);
        }
        for (at, menu) in bar.menus.iter().enumerate() {
            draw_title(display, menu, at == index);
        }
        self.behind_menu = Some(open_box(display, Rect::of(bar.menus[index].bounds)));
        draw_items(display, &bar.menus[index], None);
        (self.current, self.item) = (index, None);
    }

    fn shortcut(&self, character: u16) -> Option<u16> {
        let letter = char::from(u8::try_from(character).ok()?);
        let mut items = self.bar.as_ref()?.menus.iter().flat_map(|menu| &menu.items);
        let item = items.find(|item| {
            item.shortcut
                .is_some_and(|known| known.eq_ignore_ascii_case(&letter))
        })?;
        Some(item.id)
    }
}

impl Ui {
    pub fn menu_is_open(&self) -> bool {
        self.menus.behind_bar.is_some()
    }

    /// `MenuEraseStatus`.
    pub fn erase_status(&mut self) {
        if let Some(behind) = self.menus.behind_status.take() {
            self.display.restore(&behind);
        }
    }

    pub(super) fn close_menus(&mut self) {
        self.erase_status();
        if self.menu_is_open() {
            for behind in [self.menus.behind_menu.take(), self.menus.behind_bar.take()]
                .iter()
                .flatten()
            {
                self.display.restore(behind);
            }
            self.draw_window = self.active_form;
            self.activate(self.active_form);
        }
    }

    pub(super) fn forget_menus(&mut self) {
        self.menus = Menus::default();
    }

    /// `MenuHandleEvent`, for the active form's menus. `load` reads a menu bar by its id.
    pub fn menu_event(
        &mut self,
        event: &Event,
        load: impl FnOnce(u16) -> Result<MenuBar>,
    ) -> Result<bool> {
        let id = self
            .form(self.active_form)
            .map_or(0, |form| form.resource.menu);
        if id == 0 || !matches!(event.kind, events::KEY_DOWN | events::PEN_DOWN) {
            return Ok(false);
        }
        if self.menus.bar.is_none() {
            self.menus.bar = Some(load(id)?);
        }
        let awaits_letter = self.menus.behind_status.is_some();
        self.erase_status();
        match event.command_key() {
            _ if event.kind == events::PEN_DOWN => {
                self.tracking = self.menu_is_open().then_some(Tracking::Menu);
                return Ok(self.menu_is_open());
            }
            Some(events::MENU_KEY) if self.menu_is_open() => self.close_menus(),
            Some(events::MENU_KEY) => {
                self.menus.behind_bar = Some(open_box(&mut self.display, BAR));
                self.menus.pull_down(&mut self.display, self.menus.current);
                self.activate(MENU_WINDOW);
            }
            Some(events::COMMAND_KEY) => {
                self.close_menus();
                self.menus.behind_status = Some(self.display.save(STATUS));
                self.display.clip = Rect::SCREEN;
                self.display.fill(STATUS, Paint::White);
                self.display
                    .text(1, STATUS.top + 1, b"Command:", Font::Bold, look::PLAIN);
            }
            None if awaits_letter => {
                if let Some(id) = self.menus.shortcut(event.data[0]) {
                    self.queues.post(Event::new(events::MENU, &[id]))?;
                }
            }
            _ => return Ok(self.menu_is_open()),
        }
        Ok(true)
    }

    pub(super) fn track_menu(&mut self, down: bool) -> Result<()> {
        let (pen, menus) = (self.queues.pen, &mut self.menus);
        let Some(bar) = &menus.bar else { return Ok(()) };
        let title = bar
            .menus
            .iter()
            .position(|menu| Rect::of(menu.title_bounds).within(BAR).contains(pen));
        if let Some(index) = title {
            if index != menus.current || menus.item.is_some() {
                menus.pull_down(&mut self.display, index);
            }
            return Ok(());
        }
        let Some(menu) = bar.menus.get(menus.current) else {
            return Ok(());
        };
        let item = rows(menu).position(|(item, row)| row.contains(pen) && item.text != "-");
        if item != menus.item {
            menus.item = item;
            draw_items(&mut self.display, menu, item);
        }
        if !down {
            if let Some(index) = item {
                self.queues
                    .post(Event::new(events::MENU, &[menu.items[index].id]))?;
            }
            self.close_menus();
        }
        Ok(())
    }
}
