//! The Menu Manager: the bar, its pull-downs, and Graffiti's command stroke.
//!
//! The bar and the pull-down are windows of their own, so an app sees the same window events as on
//! a real device, and those are how it learns that it must not draw.

use anyhow::Result;
use device::Key;
use palm_api::Os;
use palm_db::ui::{Menu, MenuBar, MenuItem};

use super::menu_look::{self as look, BAR};
use super::{BAR_WINDOW, PULL_DOWN_WINDOW, Tracking, Ui, focus};
use crate::display::{Rect, Saved};
use crate::events::{self, Event};

/// How long a command stroke waits for its letter. Palm OS 5 waits at least twice as long.
const STROKE_TICKS: u64 = 200;
/// How long the chosen item's name is shown before Palm OS 3.5, unless the app erases it.
const NAME_TICKS: u64 = 100;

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
    /// The tap that has closed the menus is still to come. Before Palm OS 5 it goes no further.
    owns_next_tap: bool,
    status: Option<Status>,
}

struct Status {
    behind: Saved,
    awaits_letter: bool,
    until: u64,
}

impl Menus {
    fn all(&self) -> &[Menu] {
        self.bar.as_ref().map_or(&[], |bar| &bar.menus)
    }

    fn shortcut(&self, character: u16) -> Option<&MenuItem> {
        let letter = char::from(u8::try_from(character).ok()?);
        let mut items = self.all().iter().flat_map(|menu| &menu.items);
        items.find(|item| {
            item.shortcut
                .is_some_and(|known| known.eq_ignore_ascii_case(&letter))
        })
    }

    pub(super) fn pull_down_bounds(&self) -> Rect {
        self.all()
            .get(self.current)
            .map_or(BAR, |menu| Rect::of(menu.bounds))
    }
}

impl Ui {
    pub fn menu_is_open(&self) -> bool {
        self.menus.behind_bar.is_some()
    }

    /// The tick at which the app must be woken, so that the status can be taken down.
    pub fn status_deadline(&self) -> Option<u64> {
        self.menus
            .status
            .as_ref()
            .map(|status| status.until)
            .filter(|&until| until > self.ticks)
    }

    /// `MenuEraseStatus`.
    pub fn erase_status(&mut self) {
        if let Some(status) = self.menus.status.take() {
            self.display.restore(&status.behind);
        }
    }

    fn show_status(&mut self, text: &str, awaits_letter: bool) {
        let until = self.ticks
            + match awaits_letter {
                true if self.os.0 >= 5 => 2 * STROKE_TICKS,
                true => STROKE_TICKS,
                false => NAME_TICKS,
            };
        let behind = look::open_status(&mut self.display, text);
        self.menus.status = Some(Status {
            behind,
            awaits_letter,
            until,
        });
    }

    /// While the menus are open, the window that a tap at `point` would enter.
    pub(super) fn menu_window_at(&self, point: events::Point) -> Option<u32> {
        self.menu_is_open().then(|| match point {
            _ if self.menus.behind_menu.is_some()
                && self.menus.pull_down_bounds().contains(point) =>
            {
                PULL_DOWN_WINDOW
            }
            _ if BAR.grown(1).contains(point) => BAR_WINDOW,
            _ => self.active_form,
        })
    }

    /// Shows one pull-down, or none.
    fn pull_down(&mut self, index: Option<usize>) {
        let (menus, display) = (&mut self.menus, &mut self.display);
        if let Some(behind) = menus.behind_menu.take() {
            display.restore(&behind);
        }
        for (at, menu) in menus.all().iter().enumerate() {
            look::title(display, menu, Some(at) == index);
        }
        if let Some(index) = index.filter(|&index| index < menus.all().len()) {
            (menus.current, menus.item) = (index, None);
            menus.behind_menu = Some(look::open_box(display, menus.pull_down_bounds()));
            look::items(display, &menus.all()[index], None);
            self.activate(PULL_DOWN_WINDOW);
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

    /// `MenuHandleEvent`, for the active form's menus. `load` reads a menu bar by its id.
    pub fn menu_event(
        &mut self,
        event: &Event,
        load: impl FnOnce(u16) -> Result<MenuBar>,
    ) -> Result<bool> {
        if self.status_deadline().is_none() {
            self.erase_status();
        }
        let opens = matches!(
            event.command_key(),
            Some(events::MENU_KEY | events::COMMAND_KEY)
        );
        let id = self
            .form(self.active_form)
            .map_or(0, |form| form.resource.menu);
        if opens && id != 0 && self.menus.bar.is_none() {
            self.menus.bar = Some(load(id)?);
            if self.os >= Os(3, 5) {
                // The app may change its menus now, and the key comes round again.
                self.queues.post(Event::new(events::MENU_OPEN, &[id]))?;
                return self.queues.post(*event).map(|()| true);
            }
        }
        match event.kind {
            _ if self.menus.bar.is_none() => Ok(false),
            events::KEY_DOWN if self.menu_is_open() && self.has_focus_ring() => {
                Ok(self.steer_menus(event)? || self.menu_key(event)?)
            }
            events::KEY_DOWN => self.menu_key(event),
            events::PEN_DOWN => {
                self.erase_status();
                let on_bar = self.active_window == BAR_WINDOW;
                self.tracking = self.menu_is_open().then_some(if on_bar {
                    Tracking::MenuBar
                } else {
                    Tracking::PullDown
                });
                let owned = std::mem::take(&mut self.menus.owns_next_tap);
                if owned && self.os.0 == 1 {
                    self.activate(self.active_form);
                }
                Ok(self.menu_is_open() || owned)
            }
            events::WINDOW_EXIT if self.menu_is_open() => {
                if (self.active_window, self.entering) == (PULL_DOWN_WINDOW, BAR_WINDOW) {
                    self.pull_down(None);
                } else if self.entering == self.active_form {
                    self.close_menus();
                    self.menus.owns_next_tap = self.os.0 < 5;
                }
                Ok(false)
            }
            _ => Ok(false),
        }
    }

    /// Works the open menus with a Treo's rocker, and says whether the key was for that.
    fn steer_menus(&mut self, event: &Event) -> Result<bool> {
        const CENTRE_GOES_DOWN: u16 = 0x13D;
        let (current, count) = (self.menus.current, self.menus.all().len());
        let Some(menu) = self.menus.all().get(current).cloned() else {
            return Ok(false);
        };
        match event.rocker() {
            Some(Key::Left) => self.pull_down(Some((current + count - 1) % count)),
            Some(Key::Right) => self.pull_down(Some((current + 1) % count)),
            Some(Key::Select) => {
                if let Some(index) = self.menus.item {
                    self.queues
                        .post(Event::new(events::MENU, &[menu.items[index].id]))?;
                }
                self.close_menus();
            }
            Some(_) if self.menus.behind_menu.is_none() => self.pull_down(Some(current)),
            Some(key) => {
                let mut order: Vec<usize> = (0..menu.items.len()).collect();
                order.retain(|&index| menu.items[index].text != "-");
                if key == Key::Up {
                    order.reverse();
                }
                let after = order
                    .iter()
                    .skip_while(|&&index| Some(index) != self.menus.item)
                    .nth(1);
                self.menus.item = after.or(order.first()).copied();
                look::items(&mut self.display, &menu, self.menus.item);
            }
            None if focus::is_escape(event) => self.close_menus(),
            None => return Ok(event.command_key() == Some(CENTRE_GOES_DOWN)),
        }
        Ok(true)
    }

    fn menu_key(&mut self, event: &Event) -> Result<bool> {
        let (was_open, has_command_bar) = (self.menu_is_open(), self.os >= Os(3, 5));
        let awaits_letter = self
            .menus
            .status
            .as_ref()
            .is_some_and(|status| status.awaits_letter);
        self.close_menus();
        match event.command_key() {
            Some(events::MENU_KEY) if was_open => {}
            Some(events::MENU_KEY) => {
                self.menus.behind_bar = Some(look::open_box(&mut self.display, BAR));
                self.pull_down(Some(self.menus.current));
            }
            Some(events::COMMAND_KEY) if has_command_bar || !was_open => {
                self.show_status("Command:", true);
                if has_command_bar {
                    self.queues
                        .post(Event::new(events::COMMAND_BAR_OPEN, &[]))?;
                }
            }
            None if awaits_letter => {
                if let Some(item) = self.menus.shortcut(event.data[0]).cloned() {
                    self.queues.post(Event::new(events::MENU, &[item.id]))?;
                    if !has_command_bar {
                        self.show_status(&item.text, false);
                    }
                }
            }
            _ => return Ok(awaits_letter && !has_command_bar),
        }
        Ok(true)
    }

    /// Follows the pen along the bar, and says whether to go on. In a pull-down it is a new tap.
    pub(super) fn track_bar(&mut self, down: bool) -> bool {
        let pen = self.queues.pen;
        let title = self
            .menus
            .all()
            .iter()
            .position(|menu| look::title_area(menu).contains(pen));
        if title.is_some()
            && (title != Some(self.menus.current) || self.menus.behind_menu.is_none())
        {
            self.pull_down(title);
        } else if self.menu_window_at(pen) == Some(PULL_DOWN_WINDOW) {
            self.queues.repeat_tap();
            return false;
        }
        if !down {
            self.entering = BAR_WINDOW;
        }
        down
    }

    /// Follows the pen through the items, and says whether to go on. On the bar it is a new tap.
    pub(super) fn track_pull_down(&mut self, down: bool) -> Result<bool> {
        let pen = self.queues.pen;
        let Some(menu) = self.menus.all().get(self.menus.current).cloned() else {
            return Ok(false);
        };
        let item = look::rows(&menu).position(|(item, row)| row.contains(pen) && item.text != "-");
        if item != std::mem::replace(&mut self.menus.item, item) {
            look::items(&mut self.display, &menu, item);
        }
        match (item, self.menu_window_at(pen)) {
            (_, Some(BAR_WINDOW)) => {
                self.queues.repeat_tap();
                return Ok(false);
            }
            _ if down => {}
            (Some(index), _) => {
                self.queues
                    .post(Event::new(events::MENU, &[menu.items[index].id]))?;
                self.close_menus();
            }
            (None, window)
                if (window != Some(PULL_DOWN_WINDOW) || self.os.0 == 1) && self.os < Os(3, 5) =>
            {
                self.activate(BAR_WINDOW)
            }
            _ => {}
        }
        Ok(down)
    }
}
