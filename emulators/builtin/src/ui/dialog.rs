//! The dialogs that the system runs by itself: alerts, help, an alarm, Find and Graffiti Help.

use anyhow::{Result, ensure};
use device::Font;
use palm_db::ui::{self as resource, Alert, AlertKind, Bounds, Control, ControlStyle, Object};

use super::{Ui, look, signs};
use crate::display::{Paint, Rect};
use crate::events::{self, Event};
use crate::font::{LINE, encode, face};

/// The id of a dialog's form; its buttons count from 0.
pub(super) const SYSTEM_FORM: u16 = 10_000;
const FULL_HEIGHT: i32 = 156;
const ALERT_TEXT: Rect = Rect::new(32, 19, 122, 0);
const HELP_TEXT: Rect = Rect::new(5, 16, 146, 11 * LINE);

const ARROW: [&str; 6] = [
    ".....#",
    "....###",
    "...#####",
    "..#######",
    ".#########",
    "###########",
];

pub struct Dialog {
    form: u32,
    kind: Kind,
    pub(super) lines: Vec<Vec<u8>>,
    /// The first line that is shown.
    top: usize,
    default_button: u16,
    /// The active form and the draw window to go back to.
    former: (u32, u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Alert(AlertKind),
    Help,
    Interruption(Interruption),
}

/// A dialog that opens inside `SysHandleEvent`, unknown to the app. Only its size and its buttons
/// are like the real one's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    Alarm,
    Find,
    GraffitiHelp,
}

fn bounds(x: i32, y: i32, width: i32, height: i32) -> Bounds {
    Bounds {
        x: x as i16,
        y: y as i16,
        width: width as i16,
        height: height as i16,
    }
}

fn button(id: u16, text: &str, bounds: Bounds) -> Object {
    let (style, text) = (ControlStyle::Button, text.into());
    Object::Control(Control {
        id,
        bounds,
        style,
        usable: true,
        on: false,
        font: 0,
        text,
    })
}

/// A dialog rests on the bottom of the screen.
fn layout(title: &str, height: i32, buttons: impl IntoIterator<Item = Object>) -> resource::Form {
    resource::Form {
        id: SYSTEM_FORM,
        bounds: bounds(2, 158 - height, 156, height),
        modal: true,
        save_behind: true,
        menu: 0,
        help: 0,
        default_button: 0,
        objects: [Object::Title(title.into())]
            .into_iter()
            .chain(buttons)
            .collect(),
    }
}

impl Ui {
    /// Palm OS 4 moved parts of its dialogs up by a pixel.
    fn lift(&self) -> i32 {
        -i32::from(self.os.0 >= 4)
    }

    /// The arrows that scroll the help, up and then down.
    fn help_arrows(&self) -> [Rect; 2] {
        [140, 148].map(|y| Rect::new(143 + 5 * self.lift(), y + self.lift(), 13, 8))
    }

    /// `FrmAlert`, with `text` as the message.
    pub fn open_alert(&mut self, alert: &Alert, text: &[u8]) -> Result<()> {
        let lines = face(Font::Bold).lines(text, ALERT_TEXT.width(), self.os);
        let button_height = 13 + self.lift();
        let height = 33 + button_height + LINE * lines.len().max(2) as i32;
        ensure!(
            height <= FULL_HEIGHT,
            "the alert's {} lines do not fit on the screen",
            lines.len()
        );
        let mut x = 5;
        let buttons = (0..).zip(&alert.buttons).map(|(id, label)| {
            let width = (face(Font::Standard).width(&encode(label))
                + if self.os.0 > 1 { 10 } else { 8 })
            .max(36);
            x += width + 6;
            button(
                id,
                label,
                bounds(
                    x - width - 6,
                    height - 5 - button_height,
                    width,
                    button_height,
                ),
            )
        });
        self.open(
            layout(&alert.title, height, buttons),
            Kind::Alert(alert.kind),
            lines,
            alert.default_button,
        )
    }

    /// `FrmHelp`.
    pub fn open_help(&mut self, text: &[u8]) -> Result<()> {
        let form = layout(
            "Tips",
            FULL_HEIGHT,
            [button(0, "Done", bounds(5, 140 + self.lift(), 37, 12))],
        );
        self.open(
            form,
            Kind::Help,
            face(Font::Bold).lines(text, HELP_TEXT.width(), self.os),
            0,
        )
    }

    /// An alarm keeps nothing of what it covers, however much memory there is. Find does not open
    /// over a dialog.
    pub(super) fn interrupt(&mut self, with: Interruption) -> Result<()> {
        let kind = Kind::Interruption(with);
        let over_dialog = self
            .form(self.active_form)
            .is_ok_and(|form| form.resource.modal);
        if with == Interruption::Find && over_dialog
            || self.dialogs.iter().any(|open| open.kind == kind)
        {
            return Ok(());
        }
        let (title, height, text, labels): (_, _, _, &[_]) = match with {
            Interruption::Alarm => ("Reminder", FULL_HEIGHT, "An alarm has gone off.", &["OK"]),
            Interruption::Find => ("Find", 58, "There is nothing to search.", &["OK", "Cancel"]),
            Interruption::GraffitiHelp => ("Graffiti", FULL_HEIGHT, "Just type.", &["Done"]),
        };
        let buttons = (0..).zip(labels).map(|(id, label)| {
            button(
                id,
                label,
                bounds(5 + 43 * i32::from(id), height - 16, 37, 12),
            )
        });
        let mut form = layout(title, height, buttons);
        form.save_behind = with != Interruption::Alarm;
        self.open(form, kind, vec![text.into()], labels.len() as u16 - 1)
    }

    fn open(
        &mut self,
        mut form: resource::Form,
        kind: Kind,
        lines: Vec<Vec<u8>>,
        default_button: u16,
    ) -> Result<()> {
        self.close_menus();
        form.default_button = default_button;
        let (former, form) = (
            (self.active_form, self.draw_window),
            self.add_form(form, Vec::new()),
        );
        self.dialogs.push(Dialog {
            form,
            kind,
            lines,
            top: 0,
            default_button,
            former,
        });
        self.set_active_form(form)?;
        self.draw_form(form)?;
        self.draw_contents(form, Rect::SCREEN)
    }

    /// If the form is one of these dialogs, draws what of its text and its signs is in `clip`.
    pub(super) fn draw_contents(&mut self, form: u32, clip: Rect) -> Result<()> {
        let Some(dialog) = self.dialogs.iter().find(|dialog| dialog.form == form) else {
            return Ok(());
        };
        let (lift, arrows) = (self.lift(), self.help_arrows());
        let (form, display) = (self.form(dialog.form)?.bounds(), &mut self.display);
        display.clip = form.meet(clip);
        let mut area = HELP_TEXT.within(Rect {
            top: form.top + lift,
            ..form
        });
        if let Kind::Alert(kind) = dialog.kind {
            area = Rect {
                bottom: form.height(),
                ..ALERT_TEXT
            }
            .within(form);
            display.bitmap(form.left + 8, form.top + 20, &signs::bitmap(kind));
        } else if dialog.kind == Kind::Help {
            display.fill(area, Paint::White);
        }
        let shown = dialog
            .lines
            .iter()
            .skip(dialog.top)
            .take((area.height() / LINE) as usize);
        for (row, line) in (0..).zip(shown) {
            display.text(
                area.left,
                area.top + row * LINE,
                line,
                Font::Bold,
                look::PLAIN,
            );
        }
        if dialog.kind == Kind::Help {
            let (mut arrow, more) = (ARROW, [dialog.top > 0, dialog.top < dialog.last_top()]);
            for (area, more) in arrows.map(|area| area.within(form)).into_iter().zip(more) {
                display.fill(area, Paint::White);
                if more {
                    display.art(area.left + 1, area.top + 1, &arrow, Paint::Black);
                }
                arrow.reverse();
            }
        }
        Ok(())
    }

    pub fn has_dialog(&self) -> bool {
        !self.dialogs.is_empty()
    }

    /// Gives an event to the dialog in front. If that ends the app's call, returns its result.
    pub fn dialog_event(&mut self, event: &Event) -> Result<Option<u32>> {
        if self.system_event(event)? {
            return Ok(None);
        }
        let arrows = self.help_arrows();
        let Some(dialog) = self.dialogs.last_mut() else {
            return Ok(None);
        };
        let arrow = arrows
            .iter()
            .position(|arrow| event.kind == events::PEN_DOWN && arrow.contains(event.at));
        let page = (HELP_TEXT.height() / LINE - 1) as usize;
        if let Some(down) = event
            .scrolls_down()
            .or(arrow.map(|index| index == 1))
            .filter(|_| dialog.kind == Kind::Help)
        {
            dialog.top = if down {
                (dialog.top + page).min(dialog.last_top())
            } else {
                dialog.top.saturating_sub(page)
            };
            let form = dialog.form;
            return self.draw_contents(form, Rect::SCREEN).map(|()| None);
        }
        let pressed = match event.kind {
            events::CONTROL_SELECT => event.data[0],
            events::APP_STOP => {
                self.queues.post(*event)?;
                dialog.default_button
            }
            _ => {
                let form = dialog.form;
                return self.form_event(form, event).map(|_| None);
            }
        };
        self.close_dialog(pressed)
    }

    fn close_dialog(&mut self, pressed: u16) -> Result<Option<u32>> {
        let Some(Dialog {
            form, kind, former, ..
        }) = self.dialogs.pop()
        else {
            return Ok(None);
        };
        self.erase_form(form)?;
        self.delete_form(form)?;
        self.set_active_form(former.0)?;
        self.draw_window = former.1;
        // The result of `SysHandleEvent` is already set.
        Ok((!matches!(kind, Kind::Interruption(_))).then_some(pressed.into()))
    }
}

impl Dialog {
    fn last_top(&self) -> usize {
        self.lines
            .len()
            .saturating_sub((HELP_TEXT.height() / LINE) as usize)
    }
}
