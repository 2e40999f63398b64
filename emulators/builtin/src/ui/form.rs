//! The Form Manager.

use anyhow::{Context, Result, bail, ensure};
use palm_api::Os;
use palm_db::ui::{self as resource, Bitmap, Control, ControlStyle, Object};

use super::{Tracking, Ui, look};
use crate::display::{Display, Paint, Rect, Saved};
use crate::events::{self, Event};
use crate::font::{LINE, encode, face};

pub struct Form {
    pub handle: u32,
    pub resource: resource::Form,
    pub clip: Rect,
    pub visible: bool,
    /// The index of the control that has the focus ring, once a key has moved it.
    pub focus: Option<usize>,
    /// The family of each bitmap object, by its id.
    pictures: Vec<(u16, Vec<Bitmap>)>,
    behind: Option<Saved>,
    /// The text that the app has drawn on it, and where.
    pub(super) written: Vec<(Rect, Vec<u8>)>,
}

impl Form {
    pub fn bounds(&self) -> Rect {
        Rect::of(self.resource.bounds)
    }

    fn framed_bounds(&self) -> Rect {
        self.bounds().grown(if self.resource.modal { 2 } else { 0 })
    }

    pub fn index_of(&self, wanted: u16) -> Result<usize> {
        let found = self
            .resource
            .objects
            .iter()
            .position(|object| match object {
                Object::Control(Control { id, .. })
                | Object::Label { id, .. }
                | Object::Bitmap { id, .. } => *id == wanted,
                Object::Title(_) => false,
            });
        found.with_context(|| format!("form {} has no object {wanted}", self.resource.id))
    }

    /// What stands for a pointer to one of its objects.
    pub fn address_of(&self, index: usize) -> u32 {
        self.handle + 2 + 2 * index as u32
    }

    /// An event about a control, which carries its id and its address.
    pub fn control_event(&self, kind: u16, index: usize, control: &Control) -> Event {
        let [high, low] = events::halves(self.address_of(index));
        Event::new(kind, &[control.id, high, low, u16::from(control.on) << 8])
    }

    pub fn object(&mut self, index: usize) -> Result<&mut Object> {
        let id = self.resource.id;
        self.resource
            .objects
            .get_mut(index)
            .with_context(|| format!("form {id} has no object at index {index}"))
    }

    pub fn control(&mut self, index: usize) -> Result<&mut Control> {
        match self.object(index)? {
            Object::Control(control) => Ok(control),
            _ => bail!("the object at index {index} is not a control"),
        }
    }

    fn picture(&self, display: &Display, id: u16) -> Option<&Bitmap> {
        display.choose(&self.pictures.iter().find(|(known, _)| *known == id)?.1)
    }

    /// What an object covers on the screen, or `None` if it is hidden.
    fn area(&self, display: &Display, index: usize) -> Option<Rect> {
        let form = self.bounds();
        match self.resource.objects[index] {
            Object::Title(ref title) => Some(look::title_area(form, title, self.resource.modal)),
            Object::Control(ref control) => {
                control.usable.then(|| look::control_area(form, control))
            }
            Object::Label {
                at: [x, y],
                usable,
                font,
                ref text,
                ..
            } => {
                let widths = text
                    .split(['\r', '\n'])
                    .map(|line| face(look::font(font)).width(&encode(line)));
                let (height, width) = (LINE * widths.clone().count() as i32, widths.max()?);
                usable.then(|| Rect::new(x.into(), y.into(), width, height).within(form))
            }
            Object::Bitmap {
                id,
                at: [x, y],
                usable,
            } => {
                let area = Display::bitmap_area(x.into(), y.into(), self.picture(display, id)?);
                usable.then(|| area.within(form))
            }
        }
    }

    fn draw_object(&self, display: &mut Display, index: usize, lit: bool) {
        let Some(area) = self.area(display, index).filter(|_| self.visible) else {
            return;
        };
        display.clip = self.clip;
        match &self.resource.objects[index] {
            Object::Title(title) => look::title(display, self.bounds(), title, self.resource.modal),
            Object::Control(control) => look::control(display, self.bounds(), control, lit),
            Object::Label { font, text, .. } => {
                for (row, line) in (0..).zip(text.split(['\r', '\n'])) {
                    display.text(
                        area.left,
                        area.top + row * LINE,
                        &encode(line),
                        look::font(*font),
                        look::PLAIN,
                    );
                }
            }
            Object::Bitmap { id, .. } => {
                if let Some(picture) = self.picture(display, *id) {
                    display.bitmap(area.left, area.top, picture);
                }
            }
        }
    }
}

fn not_a_form(handle: u32) -> String {
    format!("{handle:#x} is not a form, or the form has been deleted")
}

impl Ui {
    pub(super) fn position(&self, handle: u32) -> Result<usize> {
        self.forms
            .iter()
            .position(|form| form.handle == handle)
            .with_context(|| not_a_form(handle))
    }

    pub fn form(&self, handle: u32) -> Result<&Form> {
        Ok(&self.forms[self.position(handle)?])
    }

    pub fn form_mut(&mut self, handle: u32) -> Result<&mut Form> {
        self.position(handle).map(|at| &mut self.forms[at])
    }

    pub fn add_form(&mut self, resource: resource::Form, pictures: Vec<(u16, Vec<Bitmap>)>) -> u32 {
        self.last_handle += 0x100;
        let (handle, clip) = (self.last_handle, Rect::of(resource.bounds));
        self.forms.push(Form {
            handle,
            resource,
            clip,
            visible: false,
            focus: None,
            pictures,
            behind: None,
            written: Vec::new(),
        });
        handle
    }

    pub fn delete_form(&mut self, handle: u32) -> Result<()> {
        self.forms.remove(self.position(handle)?);
        if handle == self.active_form {
            self.close_menus();
        }
        if handle == self.active_window {
            self.leaving = handle;
        }
        let windows = [
            &mut self.active_window,
            &mut self.draw_window,
            &mut self.entering,
            &mut self.active_form,
        ];
        for window in windows.into_iter().filter(|window| **window == handle) {
            *window = 0;
        }
        Ok(())
    }

    pub fn set_active_form(&mut self, handle: u32) -> Result<()> {
        self.close_menus();
        self.menus = Default::default();
        if handle != 0 {
            self.form(handle)?;
            self.draw_window = handle;
        }
        self.active_form = handle;
        self.activate(handle);
        Ok(())
    }

    pub fn draw_form(&mut self, handle: u32) -> Result<()> {
        let at = self.position(handle)?;
        let (form, display) = (&mut self.forms[at], &mut self.display);
        if !form.visible && form.resource.save_behind && self.saves_behind && !self.heap_is_short {
            form.behind = Some(display.save(form.framed_bounds()));
        }
        self.paint_form(at, Rect::SCREEN);
        Ok(())
    }

    fn paint_form(&mut self, at: usize, clip: Rect) {
        let (form, display) = (&mut self.forms[at], &mut self.display);
        display.clip = clip;
        if form.resource.modal {
            look::dialog_frame(display, form.bounds());
        } else if self.os.0 >= 5 || form.resource.save_behind && !form.visible {
            display.fill(form.bounds(), Paint::White);
        }
        form.visible = true;
        let own_clip = form.clip;
        form.clip = own_clip.meet(clip);
        (0..form.resource.objects.len()).for_each(|index| form.draw_object(display, index, false));
        form.clip = own_clip;
        self.paint_ring(at, clip, Paint::Accent);
    }

    pub fn erase_form(&mut self, handle: u32) -> Result<()> {
        self.close_menus();
        let form = self.form_mut(handle)?;
        let (area, behind) = (form.framed_bounds(), form.behind.take());
        if !std::mem::take(&mut form.visible) {
            return Ok(());
        }
        if let Some(behind) = behind {
            self.display.restore(&behind);
            return Ok(());
        }
        self.display.clip = Rect::SCREEN;
        self.display.fill(area, Paint::White);
        // Palm OS gives each form's handler an update, at once. Nothing reaches the queue, and a
        // form with no handler gets back only its own objects.
        for at in 0..self.forms.len() {
            if self.forms[at].visible {
                self.paint_form(at, area);
                self.draw_contents(self.forms[at].handle, area)?;
            }
        }
        Ok(())
    }

    pub fn show_object(&mut self, handle: u32, index: usize, shown: bool) -> Result<()> {
        let at = self.position(handle)?;
        let (form, display) = (&mut self.forms[at], &mut self.display);
        form.object(index)?;
        if let Some(area) = form.area(display, index).filter(|_| form.visible && !shown) {
            display.clip = form.clip;
            display.fill(area, Paint::White);
        }
        match form.object(index)? {
            Object::Control(Control { usable, .. })
            | Object::Label { usable, .. }
            | Object::Bitmap { usable, .. } => {
                *usable = shown;
            }
            Object::Title(_) => bail!("a title cannot be shown or hidden"),
        }
        form.draw_object(display, index, false);
        Ok(())
    }

    pub fn set_control(&mut self, handle: u32, index: usize, on: bool) -> Result<()> {
        let at = self.position(handle)?;
        let control = self.forms[at].control(index)?;
        ensure!(
            control.style == ControlStyle::Checkbox,
            "button {} has no value to set",
            control.id
        );
        control.on = on;
        self.forms[at].draw_object(&mut self.display, index, false);
        Ok(())
    }

    /// `FrmHandleEvent`.
    pub fn form_event(&mut self, handle: u32, event: &Event) -> Result<bool> {
        let form = self.form(handle)?;
        let (bounds, id) = (form.bounds(), form.resource.id);
        match event.kind {
            events::PEN_DOWN => {
                let pen = (event.at.0 + bounds.left, event.at.1 + bounds.top);
                let entered = form.resource.objects.iter().enumerate().find_map(
                    |(index, object)| match object {
                        Object::Title(title)
                            if self.os.0 > 1
                                && look::title_area(bounds, title, form.resource.modal)
                                    .contains(pen) =>
                        {
                            Some(Event::new(events::TITLE_ENTER, &[id]))
                        }
                        Object::Control(control)
                            if control.usable && Rect::of(control.bounds).contains(event.at) =>
                        {
                            Some(form.control_event(events::CONTROL_ENTER, index, control))
                        }
                        _ => None,
                    },
                );
                let Some(entered) = entered else {
                    return Ok(false);
                };
                self.queues.post(entered)?;
            }
            events::CONTROL_ENTER => {
                // Palm OS follows the event's pointer, whatever form it is given.
                let index = (0..form.resource.objects.len())
                    .find(|&index| events::halves(form.address_of(index)) == event.data[1..3])
                    .context("the event's control is another form's, or has been deleted")?;
                self.tracking = Some(Tracking::Control {
                    form: handle,
                    index,
                    lit: false,
                });
            }
            events::TITLE_ENTER => self.tracking = Some(Tracking::Title { form: handle }),
            events::TITLE_SELECT if self.os >= Os(3, 5) => {
                self.queues
                    .input
                    .push_front(Event::command(events::MENU_KEY));
            }
            events::FORM_UPDATE => self.draw_form(handle)?,
            events::KEY_DOWN => return self.focus_key(handle, event),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Highlights the control while the pen is on it, and acts when the pen is lifted.
    pub(super) fn track_control(
        &mut self,
        handle: u32,
        index: usize,
        lit: bool,
        down: bool,
    ) -> Result<bool> {
        let at = self.position(handle)?;
        let form = &mut self.forms[at];
        let bounds = form.bounds();
        let control = form.control(index)?;
        let inside = Rect::of(control.bounds)
            .within(bounds)
            .contains(self.queues.pen);
        if !down {
            control.on ^= inside && control.style == ControlStyle::Checkbox;
            let kind = if inside {
                events::CONTROL_SELECT
            } else {
                events::CONTROL_EXIT
            };
            let control = control.clone();
            self.queues
                .post(form.control_event(kind, index, &control))?;
        }
        if !down || inside != lit {
            form.draw_object(&mut self.display, index, inside && down);
        }
        Ok(inside)
    }

    pub(super) fn track_title(&mut self, handle: u32, down: bool) -> Result<()> {
        let form = self.form(handle)?;
        let title = form
            .resource
            .objects
            .iter()
            .position(|object| matches!(object, Object::Title(_)));
        let area = title.and_then(|index| form.area(&self.display, index));
        if !down && area.is_some_and(|area| area.contains(self.queues.pen)) {
            self.queues
                .post(Event::new(events::TITLE_SELECT, &[form.resource.id]))?;
        }
        Ok(())
    }
}
