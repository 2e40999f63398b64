//! Windows, drawing, fonts and the screen's mode.

use anyhow::{Context, Result, bail, ensure};
use device::Font;
use palm_api::Os;
use palm_db::ui::Bitmap;

use super::{Answer, Arguments, signed};
use crate::display::{Display, Paint, Rect};
use crate::font::{LINE, face};
use crate::ui::WHOLE_SCREEN;
use crate::{Builtin, Drawing, Screen};

const BAD_PARAMETER: u32 = 0x0502;
const BOLD_ROUND_FRAME: u32 = 0x0702;

impl Builtin {
    pub(super) fn drawing(&mut self, name: &'static str, arguments: Arguments) -> Answer {
        let [a, b, ..] = arguments;
        let face = face(self.ui.font);
        Ok(Some(match name {
            "WinGetActiveWindow" => self.ui.active_window,
            "WinGetDisplayWindow" => WHOLE_SCREEN,
            "WinSetDrawWindow" => {
                if a != 0 {
                    self.ui.bounds(a)?;
                }
                std::mem::replace(&mut self.ui.draw_window, a)
            }
            "WinSetClip" | "WinResetClip" => {
                let window = self.ui.bounds(self.ui.draw_window)?;
                let clip = if name == "WinSetClip" {
                    self.rectangle(a)?.within(window)
                } else {
                    window
                };
                *self.ui.clip() = clip.meet(window);
                0
            }
            "WinDrawLine"
            | "WinDrawRectangle"
            | "WinEraseRectangle"
            | "WinInvertRectangle"
            | "WinDrawRectangleFrame"
            | "WinEraseRectangleFrame"
            | "WinDrawChars"
            | "WinDrawBitmap" => self.draw(name, arguments).map(|()| 0)?,
            "FntSetFont" => {
                let font = [Font::Standard, Font::Bold].get(a as usize).copied();
                let font = font.with_context(|| format!("this emulator does not have font {a}"))?;
                std::mem::replace(&mut self.ui.font, font) as u32
            }
            "FntCharsWidth" => face.width(self.characters(a, b)?) as u32,
            "FntWordWrap" | "FldWordWrap" => {
                face.wrap(self.memory.string(a)?, b as i32, self.options.os) as u32
            }
            "WinScreenMode" => self.screen_mode(arguments)?,
            "WinScreenGetAttribute" => {
                let (scale, depth) = (self.ui.display.scale as u32, self.ui.display.depth().into());
                let values = [
                    160 * scale,
                    160 * scale,
                    20 * scale * depth,
                    depth,
                    self.depths(),
                    72 * scale,
                ];
                let value = values
                    .get(a as usize)
                    .with_context(|| format!("this emulator does not have attribute {a}"))?;
                self.memory.set(b, 4, *value).map(|()| 0)?
            }
            _ => return Ok(None),
        }))
    }

    fn characters(&self, address: u32, length: u32) -> Result<&[u8]> {
        ensure!(
            signed(length) >= 0,
            "the length {} is negative",
            signed(length)
        );
        self.memory.read(address, length)
    }

    fn rectangle(&self, address: u32) -> Result<Rect> {
        self.structure(address, 8)?;
        let [x, y, width, height] =
            [0, 2, 4, 6].map(|at| signed(self.memory.load(address + at, 2)));
        ensure!(
            width >= 0 && height >= 0,
            "a rectangle cannot be {width}×{height}"
        );
        Ok(Rect::new(x, y, width, height))
    }

    fn draw(&mut self, name: &'static str, [a, b, c, d, ..]: Arguments) -> Result<()> {
        ensure!(
            !self.ui.menu_is_open(),
            "drawing while a menu is open would spoil the menu"
        );
        let window = self.ui.bounds(self.ui.draw_window)?;
        let point = |x, y| (window.left + signed(x), window.top + signed(y));
        self.ui.display.clip = *self.ui.clip();
        let area = match name {
            "WinDrawLine" => {
                let (from, to) = (point(a, b), point(c, d));
                self.ui.display.line(from, to);
                Rect::new(
                    from.0.min(to.0),
                    from.1.min(to.1),
                    (from.0 - to.0).abs() + 1,
                    (from.1 - to.1).abs() + 1,
                )
            }
            "WinDrawChars" => {
                let (text, (x, y)) = (self.characters(a, b)?.to_vec(), point(c, d));
                self.ui
                    .display
                    .text(x, y, &text, self.ui.font, [Paint::Black, Paint::White]);
                let area = Rect::new(x, y, face(self.ui.font).width(&text), LINE);
                self.ui.note_text(area, text);
                area
            }
            "WinDrawRectangleFrame" if a == BOLD_ROUND_FRAME => {
                let area = self.rectangle(b)?.within(window).grown(2);
                self.ui.display.bold_frame(area);
                area
            }
            "WinDrawRectangleFrame" | "WinEraseRectangleFrame" => {
                ensure!(a == 1, "this emulator does not have frame {a:#06X}");
                let area = self.rectangle(b)?.within(window).grown(1);
                let draws = name == "WinDrawRectangleFrame";
                self.ui
                    .display
                    .outline(area, if draws { Paint::Black } else { Paint::White });
                area
            }
            "WinDrawBitmap" => {
                let (family, (x, y)) = (self.bitmap_family(a)?, point(b, c));
                let display = &mut self.ui.display;
                let bitmap = display
                    .choose(&family)
                    .context("the bitmap is only for high-density screens")?;
                let converts = self.options.os >= Os(3, 5);
                ensure!(
                    converts || bitmap.depth <= display.depth(),
                    "the bitmap is deeper than the screen"
                );
                display.bitmap(x, y, bitmap);
                Display::bitmap_area(x, y, bitmap)
            }
            _ => {
                ensure!(b == 0, "this emulator draws only square corners");
                let area = self.rectangle(a)?.within(window);
                match name {
                    "WinDrawRectangle" => self.ui.display.fill(area, Paint::Black),
                    "WinEraseRectangle" => {
                        self.ui.display.fill(area, Paint::White);
                        self.ui.note_text(area, Vec::new());
                    }
                    _ => self.ui.display.invert(area),
                }
                area
            }
        };
        if let Some(recording) = &mut self.recording {
            recording.drawings.push(Drawing {
                call: name,
                area: area.meet(self.ui.display.clip),
            });
        }
        Ok(())
    }

    fn bitmap_family(&self, address: u32) -> Result<Vec<Bitmap>> {
        let header = self.structure(address, 16)?;
        let (depth, version, os) = (header[8], header[9], self.options.os);
        // An older system reads any one-bit bitmap as the first kind, but not the longer header.
        let first_os = match (version, depth) {
            (3.., _) => Os(5, 0),
            (0, _) | (_, 1) => Os(1, 0),
            (1, _) => Os(3, 0),
            _ => Os(3, 5),
        };
        ensure!(
            os >= first_os,
            "a version {version} bitmap needs Palm OS {first_os}, and this is {os}"
        );
        Bitmap::parse_family(self.memory.readable_from(address))
    }

    /// Bit `n - 1` is set for each depth `n` that the screen has.
    fn depths(&self) -> u32 {
        match self.ui.display.kind {
            Screen::Mono => 0b1,
            Screen::Grey if self.options.os < Os(3, 3) => 0b11,
            Screen::Grey => 0b1011,
            Screen::Colour => 0x8B,
            Screen::HighDensity => 0x808B,
        }
    }

    fn screen_mode(
        &mut self,
        [operation, width, height, depth, colour, ..]: Arguments,
    ) -> Result<u32> {
        let display = &self.ui.display;
        let (now, default, has_colour) = (
            display.depth(),
            display.default_depth(),
            display.kind >= Screen::Colour,
        );
        let wanted = match operation {
            0 | 1 => {
                let bits = if operation == 0 { default } else { now };
                for (address, value) in [(width, 160), (height, 160), (depth, bits.into())] {
                    self.set_optional(address, 4, value)?;
                }
                return self
                    .set_optional(colour, 1, u32::from(bits >= 8))
                    .map(|()| 0);
            }
            2 => default.into(),
            3 if depth == 0 => now.into(),
            3 => self.memory.get(depth, 4)?,
            4 => return self.memory.set(depth, 4, self.depths()).map(|()| 0),
            5 => return self.memory.set(colour, 1, has_colour.into()).map(|()| 0),
            _ => bail!("there is no operation {operation}"),
        };
        if !(1..=16).contains(&wanted) || self.depths() >> (wanted - 1) & 1 == 0 {
            return Ok(BAD_PARAMETER);
        }
        if wanted != now.into() {
            self.ui.display.set_depth(wanted as u8);
        }
        Ok(0)
    }
}
