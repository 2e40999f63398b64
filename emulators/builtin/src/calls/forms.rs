//! Forms, alerts and menus.

use anyhow::{Result, ensure};
use palm_db::ui::{Alert, Bitmap, Form, MenuBar, Object};

use super::{Answer, Arguments};
use crate::Builtin;
use crate::font::encode;

impl Builtin {
    pub(super) fn forms(&mut self, name: &'static str, [a, b, c, d, ..]: Arguments) -> Answer {
        let index = b as usize;
        Ok(Some(match name {
            "FrmInitForm" => self.load_form(a as u16)?,
            "FrmDeleteForm" => self.ui.delete_form(a).map(|()| 0)?,
            "FrmDrawForm" => self.ui.draw_form(a).map(|()| 0)?,
            "FrmEraseForm" => self.ui.erase_form(a).map(|()| 0)?,
            "FrmGetActiveForm" => self.ui.active_form,
            "FrmGetActiveFormID" => {
                let active = self.ui.form(self.ui.active_form);
                active.map_or(0, |form| form.resource.id.into())
            }
            "FrmGetFormPtr" => {
                let mut forms = self.ui.forms.iter().rev();
                let found = forms.find(|form| u32::from(form.resource.id) == a);
                found.map_or(0, |form| form.handle)
            }
            "FrmSetActiveForm" => self.ui.set_active_form(a).map(|()| 0)?,
            "FrmHandleEvent" => self.ui.form_event(a, &self.event(b)?)?.into(),
            "FrmGetWindowHandle" => self.ui.form(a)?.handle,
            "FrmGetObjectIndex" => self.ui.form(a)?.index_of(b as u16)? as u32,
            "FrmGetNumberOfObjects" => self.ui.form(a)?.resource.objects.len() as u32,
            "FrmGetObjectType" => match self.ui.form_mut(a)?.object(index)? {
                Object::Control(_) => 1,
                Object::Bitmap { .. } => 4,
                Object::Label { .. } => 8,
                Object::Title(_) => 9,
            },
            "FrmGetObjectPtr" => {
                let form = self.ui.form_mut(a)?;
                form.object(index)?;
                form.address_of(index)
            }
            "FrmGetObjectBounds" => {
                let at = self.ui.form_mut(a)?.control(index)?.bounds;
                let words = [at.x, at.y, at.width, at.height].map(i16::to_be_bytes);
                self.structure(c, 8)?;
                self.memory.write(c, words.as_flattened()).map(|()| 0)?
            }
            "FrmShowObject" => self.ui.show_object(a, index, true).map(|()| 0)?,
            "FrmHideObject" => self.ui.show_object(a, index, false).map(|()| 0)?,
            "FrmGetControlValue" => self.ui.form_mut(a)?.control(index)?.on.into(),
            "FrmSetControlValue" => self.ui.set_control(a, index, c != 0).map(|()| 0)?,
            "FrmAlert" => self.alert(a as u16, &[]).map(|()| 0)?,
            "FrmCustomAlert" => self.alert(a as u16, &[b, c, d]).map(|()| 0)?,
            "FrmHelp" => {
                let text = self.image()?.resource(b"tSTR", a as u16)?;
                let text: Vec<u8> = text.iter().copied().take_while(|&code| code != 0).collect();
                self.ui.open_help(&text).map(|()| 0)?
            }
            "MenuHandleEvent" => {
                ensure!(
                    a == 0,
                    "this emulator has only the active form's menus, which null stands for"
                );
                self.memory.set(c, 2, 0)?;
                let (event, image) = (self.event(b)?, self.image()?.clone());
                self.ui
                    .menu_event(&event, |id| MenuBar::parse(image.resource(b"MBAR", id)?))?
                    .into()
            }
            "MenuEraseStatus" => {
                self.ui.erase_status();
                0
            }
            _ => return Ok(None),
        }))
    }

    fn load_form(&mut self, id: u16) -> Result<u32> {
        let image = self.image()?;
        let (form, mut pictures) = (Form::parse(image.resource(b"tFRM", id)?)?, Vec::new());
        for object in &form.objects {
            if let &Object::Bitmap { id, .. } = object {
                pictures.push((id, Bitmap::parse_family(image.resource(b"Tbmp", id)?)?));
            }
        }
        ensure!(self.ui.forms.len() < 32, "32 forms are already open");
        Ok(self.ui.add_form(form, pictures))
    }

    /// Opens an alert, with the strings at `inserts` in place of `^1`, `^2` and `^3`.
    fn alert(&mut self, id: u16, inserts: &[u32]) -> Result<()> {
        let alert = Alert::parse(self.image()?.resource(b"Talt", id)?)?;
        let mut text = encode(&alert.text);
        for (digit, &address) in (b'1'..).zip(inserts) {
            if let Some(at) = text.windows(2).position(|pair| pair == [b'^', digit]) {
                text.splice(at..at + 2, self.memory.string(address)?.iter().copied());
            }
        }
        self.ui.open_alert(&alert, &text)
    }
}
