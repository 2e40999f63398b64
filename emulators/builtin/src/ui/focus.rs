//! The focus ring that a Treo's system moves through a dialog's controls.
//!
//! It follows Palm's description, since no ROM that has one is at hand. Here the controls are
//! simply one loop, in the form's order, which begins at the first button or an alert's default.

use anyhow::Result;
use device::{Key, Navigator};
use palm_db::ui::{ControlStyle, Object};

use super::{Form, Ui};
use crate::display::{Paint, Rect};
use crate::events::{self, Event};

const ESCAPE: u16 = 0x1B;

/// Whether this is the Escape key of an attached keyboard.
pub fn is_escape(event: &Event) -> bool {
    event.kind == events::KEY_DOWN && event.data[0] == ESCAPE
}

impl Form {
    /// The indexes of the controls that are shown, with their styles.
    fn stops(&self) -> Vec<(usize, ControlStyle)> {
        let stop = |(index, object): (usize, &Object)| match object {
            Object::Control(control) if control.usable => Some((index, control.style)),
            _ => None,
        };
        self.resource
            .objects
            .iter()
            .enumerate()
            .filter_map(stop)
            .collect()
    }

    fn default_button(&self) -> Option<usize> {
        self.index_of(self.resource.default_button).ok()
    }

    fn focused(&self) -> Option<usize> {
        let mut stops = self.stops().into_iter();
        let first = stops
            .find(|stop| stop.1 == ControlStyle::Button)
            .map(|stop| stop.0);
        let is_system = self.resource.id == super::dialog::SYSTEM_FORM;
        self.focus
            .or(self.default_button().filter(|_| is_system))
            .or(first)
    }
}

impl Ui {
    pub(super) fn has_focus_ring(&self) -> bool {
        self.navigator == Some(Navigator::Treo)
    }

    /// The control of the form at this place that has the ring, if there is one.
    fn ringed(&self, at: usize) -> Option<usize> {
        let form = &self.forms[at];
        form.focused()
            .filter(|_| self.has_focus_ring() && form.resource.modal)
    }

    pub(super) fn paint_ring(&mut self, at: usize, clip: Rect, paint: Paint) {
        let form = &self.forms[at];
        let Some(Object::Control(control)) =
            self.ringed(at).map(|index| &form.resource.objects[index])
        else {
            return;
        };
        let ring = Rect::of(control.bounds).within(form.bounds()).grown(3);
        self.display.clip = clip;
        self.display.outline(ring, paint);
    }

    /// What `FrmHandleEvent` does with a key.
    pub(super) fn focus_key(&mut self, handle: u32, event: &Event) -> Result<bool> {
        let at = self.position(handle)?;
        let (Some(index), form) = (self.ringed(at), &self.forms[at]) else {
            return Ok(false);
        };
        let stops = form.stops();
        let step = match (event.rocker(), form.default_button()) {
            (Some(Key::Select), _) => return self.hit(handle, index),
            (Some(Key::Up | Key::Left), _) => stops.len() - 1,
            (Some(_), _) => 1,
            (None, Some(default)) if is_escape(event) => return self.hit(handle, default),
            (None, _) => return Ok(false),
        };
        let place = stops.iter().position(|stop| stop.0 == index).unwrap_or(0);
        self.paint_ring(at, Rect::SCREEN, Paint::White);
        self.forms[at].focus = stops
            .get((place + step) % stops.len().max(1))
            .map(|stop| stop.0);
        self.paint_ring(at, Rect::SCREEN, Paint::Accent);
        Ok(true)
    }

    fn hit(&mut self, handle: u32, index: usize) -> Result<bool> {
        let mut control = self.form_mut(handle)?.control(index)?.clone();
        if control.style == ControlStyle::Checkbox {
            control.on ^= true;
            self.set_control(handle, index, control.on)?;
        }
        let event = self
            .form(handle)?
            .control_event(events::CONTROL_SELECT, index, &control);
        self.queues.post(event).map(|()| true)
    }
}
