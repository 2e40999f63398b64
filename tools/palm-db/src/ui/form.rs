//! `tFRM` resources: a header, a list of kinds and offsets, then the objects.

use super::{Bounds, flag};
use crate::bytes::{Fields, Put};
use anyhow::{Result, bail};

const HEADER_BYTES: usize = 68;
const LIST_ENTRY_BYTES: usize = 6;

const MODAL: u16 = 0x2000;
const FOCUSABLE_DIALOG: u16 = 0x1200;
/// Two pixels wide, with corners of diameter 3.
const DIALOG_FRAME: u16 = 0x0302;
/// The same bit in a form, a control, a label and a bitmap.
const USABLE: u16 = 0x8000;
const SAVE_BEHIND: u16 = 0x0800;
const ENABLED_LEFT_ANCHORED: u16 = 0x4800;
const ON: u16 = 0x1000;
const BUTTON_FRAME: u16 = 0x0100;

const CONTROL: u8 = 1;
const BITMAP: u8 = 4;
const LABEL: u8 = 8;
const TITLE: u8 = 9;

/// A window and the objects in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form {
    /// The same as its resource's.
    pub id: u16,
    /// Its place on the screen. A frame goes outside this.
    pub bounds: Bounds,
    /// Whether it is a framed dialog that ignores taps outside it.
    pub modal: bool,
    /// Whether the system keeps the pixels that it covers, to put back when it is erased.
    pub save_behind: bool,
    /// The id of its menu bar, or 0.
    pub menu: u16,
    /// The id of its help string, or 0.
    pub help: u16,
    /// The id of the button that `FrmDoDialog` presses when the user leaves the app, or 0.
    pub default_button: u16,
    /// In the order of their indices.
    pub objects: Vec<Object>,
}

/// Something in a form. Its position is relative to the form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Object {
    /// The form's title.
    Title(String),
    /// A button or a check box.
    Control(Control),
    /// Fixed text.
    Label {
        /// Its id.
        id: u16,
        /// Its top left corner, x and y.
        at: [i16; 2],
        /// Whether it is shown.
        usable: bool,
        /// The font's number.
        font: u8,
        /// The text.
        text: String,
    },
    /// A fixed picture.
    Bitmap {
        /// The id of a `Tbmp` resource, which is also the object's.
        id: u16,
        /// Its top left corner, x and y.
        at: [i16; 2],
        /// Whether it is shown.
        usable: bool,
    },
}

/// A button or a check box.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Control {
    /// Its id.
    pub id: u16,
    /// Where it takes taps. A button's frame goes outside this.
    pub bounds: Bounds,
    /// Which it is.
    pub style: ControlStyle,
    /// Whether it is shown.
    pub usable: bool,
    /// Whether it is ticked.
    pub on: bool,
    /// The font's number.
    pub font: u8,
    /// Its label.
    pub text: String,
}

/// The kinds of control that can be written and read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ControlStyle {
    /// A button in a rounded frame.
    Button = 0,
    /// A box to tick, left of its label.
    Checkbox = 2,
}

impl Form {
    /// Reads a resource.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let fields = Fields(bytes);
        let object = |index| {
            let entry = HEADER_BYTES + index * LIST_ENTRY_BYTES;
            Object::read(fields.byte(entry)?, fields, fields.offset(entry + 2)?)
        };
        Ok(Self {
            id: fields.word(40)?,
            bounds: Bounds::read(fields, 10)?,
            modal: fields.word(8)? & MODAL != 0,
            save_behind: fields.word(42)? & SAVE_BEHIND != 0,
            default_button: fields.word(56)?,
            help: fields.word(58)?,
            menu: fields.word(60)?,
            objects: (0..fields.word(62)?.into())
                .map(object)
                .collect::<Result<_>>()?,
        })
    }

    /// The resource's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = vec![0; 8];
        out.words(&[FOCUSABLE_DIALOG | flag(self.modal, MODAL)]);
        self.bounds.write(&mut out);
        out.zeros(12);
        out.words(&[flag(self.modal, DIALOG_FRAME)]);
        out.zeros(8);
        out.words(&[self.id, USABLE | flag(self.save_behind, SAVE_BEHIND)]);
        out.zeros(12);
        out.words(&[
            self.default_button,
            self.help,
            self.menu,
            self.objects.len() as u16,
        ]);
        out.zeros(4);

        let mut objects = Vec::new();
        for object in &self.objects {
            objects.align(2);
            let offset = HEADER_BYTES + self.objects.len() * LIST_ENTRY_BYTES + objects.len();
            out.extend([object.write(&mut objects), 0]);
            out.long(offset as u32);
        }
        out.extend(objects);
        out
    }
}

impl Object {
    fn read(kind: u8, fields: Fields, at: usize) -> Result<Self> {
        let point = |at| anyhow::Ok([fields.word(at)?, fields.word(at + 2)?].map(u16::cast_signed));
        Ok(match kind {
            TITLE => Self::Title(fields.text(at + 12)?),
            CONTROL => Self::Control(Control {
                id: fields.word(at)?,
                bounds: Bounds::read(fields, at + 2)?,
                usable: fields.word(at + 14)? & USABLE != 0,
                on: fields.word(at + 14)? & ON != 0,
                style: match fields.byte(at + 16)? {
                    0 => ControlStyle::Button,
                    2 => ControlStyle::Checkbox,
                    other => bail!("controls of style {other} are not supported"),
                },
                font: fields.byte(at + 17)?,
                text: fields.text(at + 20)?,
            }),
            LABEL => Self::Label {
                id: fields.word(at)?,
                at: point(at + 2)?,
                usable: fields.word(at + 6)? & USABLE != 0,
                font: fields.byte(at + 8)?,
                text: fields.text(at + 14)?,
            },
            BITMAP => Self::Bitmap {
                usable: fields.word(at)? & USABLE != 0,
                at: point(at + 2)?,
                id: fields.word(at + 6)?,
            },
            other => bail!("form objects of kind {other} are not supported"),
        })
    }

    /// Appends the object, and returns its kind.
    fn write(&self, out: &mut Vec<u8>) -> u8 {
        match self {
            Self::Title(text) => {
                out.zeros(12);
                out.text(text);
                TITLE
            }
            Self::Control(control) => {
                out.words(&[control.id]);
                control.bounds.write(out);
                out.zeros(4);
                out.words(&[ENABLED_LEFT_ANCHORED
                    | flag(control.usable, USABLE)
                    | flag(control.on, ON)
                    | flag(control.style == ControlStyle::Button, BUTTON_FRAME)]);
                out.extend([control.style as u8, control.font, 0, 0]);
                out.text(&control.text);
                CONTROL
            }
            Self::Label {
                id,
                at: [x, y],
                usable,
                font,
                text,
            } => {
                out.words(&[*id, *x as u16, *y as u16, flag(*usable, USABLE)]);
                out.extend([*font, 0, 0, 0, 0, 0]);
                out.text(text);
                LABEL
            }
            Self::Bitmap {
                id,
                at: [x, y],
                usable,
            } => {
                out.words(&[flag(*usable, USABLE), *x as u16, *y as u16, *id]);
                BITMAP
            }
        }
    }
}
