//! Windows, and the order in which events reach them.

mod dialog;
mod form;
mod look;
mod menu;

use anyhow::{Context, Result};
use device::Font;
use palm_api::Os;

use crate::display::{Display, Rect};
use crate::events::{self, Event, Queues};
use dialog::Dialog;
pub use form::Form;
use menu::Menus;

/// Handles are addresses at which nothing is mapped: an app has no business looking inside.
const WHOLE_SCREEN: u32 = 0x2000_0000;
const MENU_WINDOW: u32 = WHOLE_SCREEN + 0x100;

/// What has the pen. The call that gave it the pen returns only when the pen is lifted.
#[derive(Clone, Copy)]
enum Tracking {
    Control { form: u32, index: usize, lit: bool },
    Title { form: u32 },
    Menu,
}

pub struct Ui {
    os: Os,
    pub display: Display,
    pub queues: Queues,
    pub font: Font,
    /// From back to front.
    pub forms: Vec<Form>,
    pub active_form: u32,
    pub active_window: u32,
    pub draw_window: u32,
    /// Whether forms keep what they cover. Palm OS does not when it is short of memory.
    pub saves_behind: bool,
    /// The windows that the next events will leave and enter.
    leaving: u32,
    entering: u32,
    last_handle: u32,
    screen_clip: Rect,
    menus: Menus,
    dialogs: Vec<Dialog>,
    tracking: Option<Tracking>,
}

impl Ui {
    pub fn new(os: Os, display: Display) -> Self {
        Self {
            os,
            display,
            queues: Queues::default(),
            font: Font::Standard,
            forms: Vec::new(),
            active_form: 0,
            active_window: 0,
            draw_window: WHOLE_SCREEN,
            saves_behind: true,
            leaving: 0,
            entering: 0,
            last_handle: MENU_WINDOW,
            screen_clip: Rect::SCREEN,
            menus: Menus::default(),
            dialogs: Vec::new(),
            tracking: None,
        }
    }

    /// Drops every window and posted event, as between one application and the next.
    pub fn clear(&mut self) {
        let mut fresh = Self::new(self.os, Display::new(self.display.kind));
        fresh.display.touches = self.display.touches.take();
        fresh.saves_behind = self.saves_behind;
        *self = fresh;
    }

    /// A window's place on the screen.
    pub fn bounds(&self, window: u32) -> Result<Rect> {
        match window {
            WHOLE_SCREEN => Ok(Rect::SCREEN),
            MENU_WINDOW => Ok(menu::BAR),
            0 => anyhow::bail!("there is no draw window"),
            _ => Ok(self
                .form(window)
                .context("the window no longer exists")?
                .bounds()),
        }
    }

    /// The draw window's clip, on the screen.
    pub fn clip(&mut self) -> &mut Rect {
        match self
            .forms
            .iter_mut()
            .find(|form| form.handle == self.draw_window)
        {
            Some(form) => &mut form.clip,
            None => &mut self.screen_clip,
        }
    }

    /// A window becomes the active one only when its `winEnterEvent` is taken.
    fn activate(&mut self, window: u32) {
        if self.active_window != 0 {
            self.leaving = std::mem::take(&mut self.active_window);
        }
        self.entering = window;
    }

    /// The next event, if there is one.
    pub fn next_event(&mut self) -> Option<Event> {
        let halves = |handle: u32| [(handle >> 16) as u16, handle as u16];
        let windows = [halves(self.entering), halves(self.leaving)];
        let event = if std::mem::take(&mut self.leaving) != 0 {
            Event::new(events::WINDOW_EXIT, windows.as_flattened())
        } else if self.entering != 0 {
            self.active_window = std::mem::take(&mut self.entering);
            self.draw_window = self.active_window;
            Event::new(events::WINDOW_ENTER, windows.as_flattened())
        } else if let Some(posted) = self.queues.posted.pop_front() {
            posted
        } else {
            self.queues.take_input()?
        };
        Some(self.with_pen(event))
    }

    pub fn with_pen(&self, event: Event) -> Event {
        let (window, (x, y)) = (
            self.bounds(self.draw_window).unwrap_or(Rect::SCREEN),
            self.queues.pen,
        );
        Event {
            pen_down: self.queues.pen_is_down,
            at: (x - window.left, y - window.top),
            ..event
        }
    }

    /// `SysHandleEvent`.
    pub fn system_event(&mut self, event: &Event) -> Result<bool> {
        match event.command_key() {
            Some(events::LAUNCH_KEY | events::FIRST_HARD_KEY..events::POWER_KEY) => {
                self.close_menus();
                self.queues.post(Event::new(events::APP_STOP, &[]))?;
            }
            Some(events::POWER_KEY) if self.os >= Os(3, 5) => {
                self.queues
                    .input
                    .push_front(Event::command(events::LATE_WAKEUP_KEY));
            }
            Some(events::POWER_KEY | events::LATE_WAKEUP_KEY) => {}
            Some(events::ALARM_KEY) => self.open_alarm()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Lets whatever has the pen follow it, and says whether it still has it.
    pub fn track_pen(&mut self) -> Result<bool> {
        let Some(tracking) = self.tracking.take() else {
            return Ok(false);
        };
        let down = self.queues.follow_pen();
        let tracking = match tracking {
            Tracking::Control { form, index, lit } => Tracking::Control {
                form,
                index,
                lit: self.track_control(form, index, lit, down)?,
            },
            Tracking::Title { form } => self.track_title(form, down).map(|()| tracking)?,
            Tracking::Menu => self.track_menu(down).map(|()| tracking)?,
        };
        self.tracking = down.then_some(tracking);
        Ok(down)
    }
}
