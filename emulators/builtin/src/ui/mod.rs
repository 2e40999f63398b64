//! Windows, and the order in which events reach them.

mod dialog;
mod focus;
mod form;
mod look;
mod menu;
mod menu_look;
pub mod signs;
mod words;

use anyhow::{Context, Result};
use device::{Font, Navigator};
use palm_api::Os;

use crate::display::{Display, Rect};
use crate::events::{self, Event, Queues};
use dialog::{Dialog, Interruption};
pub use form::Form;
use menu::Menus;

/// Handles are addresses at which nothing is mapped: an app has no business looking inside.
pub const WHOLE_SCREEN: u32 = 0x2000_0000;
const BAR_WINDOW: u32 = WHOLE_SCREEN + 0x100;
const PULL_DOWN_WINDOW: u32 = WHOLE_SCREEN + 0x200;

/// What has the pen. The call that gave it the pen returns only when the pen is lifted.
#[derive(Clone, Copy)]
enum Tracking {
    Control { form: u32, index: usize, lit: bool },
    Title { form: u32 },
    MenuBar,
    PullDown,
}

/// How the following of the pen stands.
pub enum Pen {
    Free,
    Followed,
    /// It has just ended, and this is the result of the call that began it.
    Released {
        handled: bool,
    },
}

pub struct Ui {
    os: Os,
    pub display: Display,
    pub queues: Queues,
    pub font: Font,
    /// The ticks since the device was made, as of the latest event.
    pub ticks: u64,
    /// From back to front.
    pub forms: Vec<Form>,
    pub active_form: u32,
    pub active_window: u32,
    pub draw_window: u32,
    /// Whether forms keep what they cover. Those of a debug ROM never do.
    pub saves_behind: bool,
    /// Too little of the heap is free for them to.
    pub heap_is_short: bool,
    pub navigator: Option<Navigator>,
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
            ticks: 0,
            forms: Vec::new(),
            active_form: 0,
            active_window: 0,
            draw_window: WHOLE_SCREEN,
            saves_behind: true,
            heap_is_short: false,
            navigator: None,
            // Some systems tell a new application that the last one's window has been left.
            leaving: if (Os(2, 0)..Os(3, 5)).contains(&os) {
                WHOLE_SCREEN
            } else {
                0
            },
            entering: 0,
            last_handle: PULL_DOWN_WINDOW,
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
        fresh.navigator = self.navigator;
        *self = fresh;
    }

    /// A window's place on the screen.
    pub fn bounds(&self, window: u32) -> Result<Rect> {
        match window {
            WHOLE_SCREEN => Ok(Rect::SCREEN),
            BAR_WINDOW => Ok(menu_look::BAR),
            PULL_DOWN_WINDOW => Ok(self.menus.pull_down_bounds()),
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

    /// The active window changes only when the `winEnterEvent` is taken. So until then a form is
    /// still active under a menu that has already been drawn.
    fn activate(&mut self, window: u32) {
        if self.active_window != 0 && self.entering == 0 {
            self.leaving = self.active_window;
        }
        self.entering = window;
    }

    /// The next event, if there is one.
    pub fn next_event(&mut self) -> Option<Event> {
        if (self.leaving, self.entering) == (0, 0)
            && self.queues.posted.is_empty()
            && let Some(tap) = self
                .queues
                .input
                .front()
                .filter(|next| next.kind == events::PEN_DOWN)
            && let Some(window) = self.menu_window_at(tap.at)
            && window != self.active_window
        {
            self.activate(window);
        }
        let windows = [self.entering, self.leaving].map(events::halves);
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
            Some(
                events::LAUNCH_KEY
                | events::CALCULATOR_KEY
                | events::FIRST_HARD_KEY..events::POWER_KEY,
            ) => {
                self.queues.post(Event::new(events::APP_STOP, &[]))?;
            }
            Some(events::POWER_KEY) if self.os >= Os(3, 5) => {
                self.queues
                    .input
                    .push_front(Event::command(events::LATE_WAKEUP_KEY));
            }
            // There is never a field for the keyboard to type in.
            Some(events::POWER_KEY | events::LATE_WAKEUP_KEY | events::KEYBOARD_KEY) => {}
            Some(events::ALARM_KEY) => self.interrupt(Interruption::Alarm)?,
            Some(events::FIND_KEY) => self.interrupt(Interruption::Find)?,
            Some(events::GRAFFITI_HELP_KEY) if self.os.0 > 1 => {
                self.interrupt(Interruption::GraffitiHelp)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Lets whatever has the pen follow it.
    pub fn track_pen(&mut self) -> Result<Pen> {
        let Some(mut tracking) = self.tracking.take() else {
            return Ok(Pen::Free);
        };
        let down = self.queues.follow_pen();
        let (goes_on, handled) = match &mut tracking {
            Tracking::Control { form, index, lit } => {
                *lit = self.track_control(*form, *index, *lit, down)?;
                (down, *lit)
            }
            Tracking::Title { form } => self.track_title(*form, down).map(|()| (down, true))?,
            Tracking::MenuBar => (self.track_bar(down), true),
            Tracking::PullDown => (self.track_pull_down(down)?, true),
        };
        self.tracking = goes_on.then_some(tracking);
        Ok(if goes_on {
            Pen::Followed
        } else {
            Pen::Released { handled }
        })
    }
}
