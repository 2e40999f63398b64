//! Forms, checked for what would otherwise show only on the handheld.

use crate::{
    compiler::{Compiler, SCREEN_SIDE, resource_type},
    ids::Kind,
    source::{self, Font},
    text,
};
use anyhow::{Context, Result, bail, ensure};
use palm_db::ui::{Control, ControlStyle, Form, Object};
use std::collections::BTreeSet;

/// What a check box's own picture takes, left of its label.
const TICK_BOX_WIDTH: i16 = 16;
const LINE_HEIGHT: i16 = 11;

impl Compiler {
    pub fn form(&mut self, source: &source::Form) -> Result<Vec<u8>> {
        ensure!(
            fits(source.bounds, [SCREEN_SIDE; 2]),
            "its bounds are not on the screen"
        );
        let mut optional = |name: &Option<String>, kind| {
            name.as_ref()
                .map_or(Ok(0), |name| self.refer(source, name, kind))
        };
        let mut form = Form {
            menu: optional(&source.menu, Kind::MenuBar)?,
            help: optional(&source.help, Kind::String)?,
            id: self.ids.get(&source.id, Kind::Form)?,
            bounds: source.bounds.into(),
            modal: source.modal,
            save_behind: source.modal,
            default_button: 0,
            objects: Vec::new(),
        };
        if let Some(title) = &source.title {
            ensure!(
                text::width(title, Font::Bold) <= form.bounds.width,
                "its title is too wide"
            );
            form.objects
                .push(Object::Title(self.characters.checked(title)?));
        }
        let mut seen = BTreeSet::new();
        for (place, object) in (1..).zip(&source.objects) {
            if !object.marks.kept() {
                continue;
            }
            let name = object
                .id
                .clone()
                .unwrap_or_else(|| format!("object {place}"));
            ensure!(seen.insert(name.clone()), "{name} is in it twice");
            let compiled = self.object(source, object).context(name)?;
            if let (true, Object::Control(button)) = (object.default, &compiled) {
                form.default_button = button.id;
            }
            form.objects.push(compiled);
        }
        Ok(form.to_bytes())
    }

    /// The number of a resource that the form needs.
    fn refer(&mut self, form: &source::Form, name: &str, kind: Kind) -> Result<u16> {
        let id = self.ids.get(name, kind)?;
        self.wanted
            .push((resource_type(kind), id, format!("{} needs {name}", form.id)));
        Ok(id)
    }

    fn object(&mut self, form: &source::Form, object: &source::Object) -> Result<Object> {
        let id = object
            .id
            .as_ref()
            .map(|name| self.ids.get(name, Kind::Object))
            .transpose()?;
        let (usable, font) = (!object.hidden, object.font as u8);
        let inside = |bounds| {
            ensure!(
                fits(bounds, [form.bounds[2], form.bounds[3]]),
                "it is not within its form"
            );
            Ok(())
        };
        let control = |label: &str, style, margin| {
            let bounds = object.bounds.context("it needs `bounds`")?;
            inside(bounds)?;
            let (needed, room) = (text::width(label, object.font), bounds[2] - margin);
            ensure!(
                needed <= room,
                "{label:?} is {needed} pixels wide, with room for {room}"
            );
            Ok(Object::Control(Control {
                id: id.context("it needs an `id`")?,
                bounds: bounds.into(),
                style,
                usable,
                on: false,
                font,
                text: self.characters.checked(label)?,
            }))
        };
        let at = object.at.context("it needs `at`");
        match (
            &object.button,
            &object.checkbox,
            &object.label,
            &object.bitmap,
        ) {
            (Some(label), None, None, None) => control(label, ControlStyle::Button, 0),
            (None, Some(label), None, None) => {
                control(label, ControlStyle::Checkbox, TICK_BOX_WIDTH)
            }
            (None, None, Some(label), None) => {
                let at = at?;
                let width = label
                    .lines()
                    .map(|line| text::width(line, object.font))
                    .max();
                inside([at[0], at[1], width.unwrap_or(0), LINE_HEIGHT])?;
                Ok(Object::Label {
                    id: id.unwrap_or(0),
                    at,
                    usable,
                    font,
                    text: self.characters.checked(label)?,
                })
            }
            (None, None, None, Some(name)) => {
                let at = at?;
                inside([at[0], at[1], 1, 1])?;
                Ok(Object::Bitmap {
                    id: self.refer(form, name, Kind::Bitmap)?,
                    at,
                    usable,
                })
            }
            _ => bail!("it must be one of `button`, `checkbox`, `label` and `bitmap`"),
        }
    }
}

fn fits([x, y, width, height]: [i16; 4], [across, down]: [i16; 2]) -> bool {
    x >= 0 && y >= 0 && (1..=across - x).contains(&width) && (1..=down - y).contains(&height)
}
