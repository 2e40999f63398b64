//! An X11 window. It speaks the protocol itself, so it needs no library to build or to run, and
//! it takes the mouse as events, so the briefest click is not lost between two polls.

use std::ops::Range;
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::{Context, Result};
use device::Key;
use live::Input;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use x11rb::connection::Connection;
use x11rb::image::{BitsPerPixel, Image, ImageOrder, ScanlinePad};
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, KeyButMask, KeyPressEvent,
    PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::case::{Case, Picture};

const DEPTH: u8 = 24;
const LEFT_BUTTON: u8 = 1;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;
const NUM_LOCK: KeyButMask = KeyButMask::MOD2;
/// The keysyms of the keypad's digits.
const KEYPAD: Range<u32> = 0xFFB0..0xFFBA;

/// What has happened to the window.
pub enum Happening {
    Input(Input),
    /// The picture must be shown again.
    Exposed,
    Close,
}

pub struct Window {
    connection: RustConnection,
    id: u32,
    context: u32,
    delete_message: u32,
    title: String,
    /// The picture's size in coordinates, and its pixels to one of them.
    picture_size: (u16, u16),
    picture_scale: u16,
    size: (u16, u16),
}

/// The largest whole magnification that fits. It shows each pixel at one size, room permitting.
fn zoom(picture: (u16, u16), scale: u16, room: (u16, u16)) -> u16 {
    let fitting = (room.0 / picture.0).min(room.1 / picture.1);
    (fitting - fitting % scale).max(1)
}

impl Window {
    pub fn open(
        connection: RustConnection,
        screen: usize,
        title: &str,
        picture_size: (u16, u16),
        picture_scale: u16,
    ) -> Result<Self> {
        let screen = &connection.setup().roots[screen];
        anyhow::ensure!(
            screen.root_depth == DEPTH,
            "the display has {} bits a pixel, and the window needs {DEPTH}",
            screen.root_depth
        );
        let height = screen.height_in_pixels;
        let zoom = zoom(
            picture_size,
            picture_scale,
            (
                screen.width_in_pixels,
                (height / 4 * 3).max(height.min(760)),
            ),
        );
        let size = (picture_size.0 * zoom, picture_size.1 * zoom);

        let (id, context) = (connection.generate_id()?, connection.generate_id()?);
        let mouse = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::BUTTON1_MOTION;
        let events =
            mouse | EventMask::KEY_PRESS | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        let values = CreateWindowAux::new()
            .event_mask(events)
            .background_pixel(screen.black_pixel);
        connection.create_window(
            DEPTH,
            id,
            screen.root,
            0,
            0,
            size.0,
            size.1,
            0,
            WindowClass::INPUT_OUTPUT,
            0,
            &values,
        )?;
        connection.create_gc(context, id, &CreateGCAux::new())?;

        let atom = |name: &str| {
            anyhow::Ok(
                connection
                    .intern_atom(false, name.as_bytes())?
                    .reply()?
                    .atom,
            )
        };
        let delete_message = atom("WM_DELETE_WINDOW")?;
        connection.change_property32(
            PropMode::REPLACE,
            id,
            atom("WM_PROTOCOLS")?,
            AtomEnum::ATOM,
            &[delete_message],
        )?;
        connection.change_property8(
            PropMode::REPLACE,
            id,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"lightsout\0lightsout\0",
        )?;
        let min_size = Some((picture_size.0.into(), picture_size.1.into()));
        WmSizeHints {
            min_size,
            ..WmSizeHints::new()
        }
        .set_normal_hints(&connection, id)?;
        let window = Self {
            connection,
            id,
            context,
            delete_message,
            title: title.to_owned(),
            picture_size,
            picture_scale,
            size,
        };
        window.set_remark(None)?;
        let mapped = window.connection.map_window(id)?.check();
        mapped.context("cannot open a window")?;
        Ok(window)
    }

    /// Sets what follows the title, which is in Latin-1.
    pub fn set_remark(&self, remark: Option<&str>) -> Result<()> {
        let remark = remark.map_or(String::new(), |remark| format!(" - {remark}"));
        let title = self.title.chars().chain(remark.chars());
        let bytes: Vec<u8> = title.map(|c| c.try_into().unwrap_or(b'?')).collect();
        self.connection.change_property8(
            PropMode::REPLACE,
            self.id,
            AtomEnum::WM_NAME,
            AtomEnum::STRING,
            &bytes,
        )?;
        Ok(())
    }

    /// The magnification, and the corner that centres the picture.
    fn placement(&self) -> (u16, (i16, i16)) {
        let zoom = zoom(self.picture_size, self.picture_scale, self.size);
        let margin = |room: u16, side: u16| (room.saturating_sub(side * zoom) / 2) as i16;
        (
            zoom,
            (
                margin(self.size.0, self.picture_size.0),
                margin(self.size.1, self.picture_size.1),
            ),
        )
    }

    fn point(&self, x: i16, y: i16) -> (i32, i32) {
        let (zoom, (left, top)) = self.placement();
        let shrink = |at: i16, from: i16| (i32::from(at) - i32::from(from)).div_euclid(zoom.into());
        (shrink(x, left), shrink(y, top))
    }

    pub fn show(&self, picture: &Picture) -> Result<()> {
        let (zoom, (left, top)) = self.placement();
        let (width, height) = (self.picture_size.0 * zoom, self.picture_size.1 * zoom);
        let source = |at: u16| usize::from(at) * picture.scale / usize::from(zoom);
        let columns: Vec<usize> = (0..width).map(source).collect();
        let mut bytes = Vec::with_capacity(usize::from(width) * usize::from(height) * 4);
        for row in (0..height).map(|y| &picture.pixels[source(y) * picture.width()..]) {
            for [red, green, blue] in columns.iter().map(|&x| row[x]) {
                bytes.extend_from_slice(&[blue, green, red, 0]);
            }
        }
        let image = Image::new(
            width,
            height,
            ScanlinePad::Pad32,
            DEPTH,
            BitsPerPixel::B32,
            ImageOrder::LsbFirst,
            bytes.into(),
        )?;
        image.native(self.connection.setup())?.put(
            &self.connection,
            self.id,
            self.context,
            left,
            top,
        )?;
        Ok(self.connection.flush()?)
    }

    /// Waits until something may have happened or `signal` is readable, and no longer than `limit`.
    /// What has been read already does not count, so [`Window::next`] must have just found nothing.
    pub fn rest(&self, limit: Option<Duration>, signal: impl AsFd) -> Result<()> {
        let limit = limit.map(TryInto::try_into).transpose()?;
        let display = PollFd::new(self.connection.stream(), PollFlags::IN);
        let signal = PollFd::new(&signal, PollFlags::IN);
        match poll(&mut [display, signal], limit.as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error).context("cannot wait for the display"),
        }
    }

    /// The next thing that has happened, without waiting.
    pub fn next(&mut self) -> Result<Option<Happening>> {
        while let Some(event) = self
            .connection
            .poll_for_event()
            .context("the display has gone")?
        {
            let happening = match event {
                Event::ButtonPress(press) => match press.detail {
                    LEFT_BUTTON => Case::press(self.point(press.event_x, press.event_y)),
                    WHEEL_UP => Some(Input::Key(Key::Up)),
                    WHEEL_DOWN => Some(Input::Key(Key::Down)),
                    _ => None,
                }
                .map(Happening::Input),
                Event::ButtonRelease(release) if release.detail == LEFT_BUTTON => {
                    Some(Happening::Input(Input::PenUp))
                }
                Event::MotionNotify(motion) => {
                    let (x, y) = self.point(motion.event_x, motion.event_y);
                    Some(Happening::Input(Input::PenMove(x, y)))
                }
                Event::KeyPress(press) => self.key(&press)?,
                Event::Expose(_) => Some(Happening::Exposed),
                Event::ConfigureNotify(change) => {
                    self.size = (change.width, change.height);
                    None
                }
                Event::ClientMessage(message)
                    if message.data.as_data32()[0] == self.delete_message =>
                {
                    Some(Happening::Close)
                }
                Event::DestroyNotify(_) => Some(Happening::Close),
                _ => None,
            };
            if happening.is_some() {
                return Ok(happening);
            }
        }
        Ok(None)
    }

    fn key(&self, press: &KeyPressEvent) -> Result<Option<Happening>> {
        let symbols = self
            .connection
            .get_keyboard_mapping(press.detail, 1)?
            .reply()?
            .keysyms;
        let is_shifted = |symbol: u32| {
            let is_locked = KEYPAD.contains(&symbol) && press.state.contains(NUM_LOCK);
            symbol != 0 && press.state.contains(KeyButMask::SHIFT) != is_locked
        };
        let shifted = symbols.get(1).filter(|&&symbol| is_shifted(symbol));
        let control = press.state.contains(KeyButMask::CONTROL);
        let symbol = shifted.or(symbols.first()).copied().unwrap_or(0);
        Ok(meaning(symbol, control))
    }
}

/// What one of X11's keysyms does. For text they are Latin-1.
fn meaning(symbol: u32, control: bool) -> Option<Happening> {
    Some(Happening::Input(match symbol {
        0x51 | 0x71 if control => return Some(Happening::Close), // Q
        0x21..0x7F if control => Input::Shortcut(symbol as u8),
        0x20..0x7F | 0xA0..=0xFF => Input::Key(Key::Char(symbol as u8)),
        0xFF08 => Input::Key(Key::Char(8)),         // Backspace
        0xFF09 | 0xFF67 => Input::Key(Key::Menu),   // Tab, Menu
        0xFF0D | 0xFF8D => Input::Key(Key::Select), // Both Enter keys
        0xFF1B => Input::Escape,
        0xFF50 => Input::Home,
        0xFF51 => Input::Key(Key::Left),
        0xFF52 | 0xFF55 => Input::Key(Key::Up), // And Page Up
        0xFF53 => Input::Key(Key::Right),
        0xFF54 | 0xFF56 => Input::Key(Key::Down), // And Page Down
        0xFFBE..=0xFFC1 => Input::Key(Key::Hard((symbol - 0xFFBD) as u8)), // F1 to F4
        _ if KEYPAD.contains(&symbol) => {
            Input::Key(Key::Char(b'0' + (symbol - KEYPAD.start) as u8))
        }
        _ => return None,
    }))
}
