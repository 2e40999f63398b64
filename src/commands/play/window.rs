//! An X11 window. It speaks the protocol itself, so it needs no library to build or to run, and
//! it takes the mouse as events, so the briefest click is not lost between two polls.

use anyhow::{Context, Result};
use device::Key;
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

use super::case::Picture;

const DEPTH: u8 = 24;
const LEFT_BUTTON: u8 = 1;

/// What the user has done. Points are in the picture's coordinates, and may lie outside it.
pub enum Input {
    Press((i32, i32)),
    Drag((i32, i32)),
    Release,
    Key(Key),
    Shortcut(u8),
    Home,
    /// The picture must be shown again.
    Exposed,
    Close,
}

pub struct Window {
    connection: RustConnection,
    id: u32,
    context: u32,
    delete_message: u32,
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
            "the display has {} bits a pixel, and the game needs {DEPTH}",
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
        for (property, text) in [
            (AtomEnum::WM_NAME, title),
            (AtomEnum::WM_CLASS, "lightsout\0lightsout\0"),
        ] {
            connection.change_property8(
                PropMode::REPLACE,
                id,
                property,
                AtomEnum::STRING,
                text.as_bytes(),
            )?;
        }
        let min_size = Some((picture_size.0.into(), picture_size.1.into()));
        WmSizeHints {
            min_size,
            ..WmSizeHints::new()
        }
        .set_normal_hints(&connection, id)?;
        connection
            .map_window(id)?
            .check()
            .context("cannot open a window")?;
        Ok(Self {
            connection,
            id,
            context,
            delete_message,
            picture_size,
            picture_scale,
            size,
        })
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

    /// The next thing that the user has done, without waiting.
    pub fn next_input(&mut self) -> Result<Option<Input>> {
        while let Some(event) = self
            .connection
            .poll_for_event()
            .context("the display has gone")?
        {
            let input = match event {
                Event::ButtonPress(press) if press.detail == LEFT_BUTTON => {
                    Some(Input::Press(self.point(press.event_x, press.event_y)))
                }
                Event::ButtonRelease(release) if release.detail == LEFT_BUTTON => {
                    Some(Input::Release)
                }
                Event::MotionNotify(motion) => {
                    Some(Input::Drag(self.point(motion.event_x, motion.event_y)))
                }
                Event::KeyPress(press) => self.key(&press)?,
                Event::Expose(_) => Some(Input::Exposed),
                Event::ConfigureNotify(change) => {
                    self.size = (change.width, change.height);
                    None
                }
                Event::ClientMessage(message)
                    if message.data.as_data32()[0] == self.delete_message =>
                {
                    Some(Input::Close)
                }
                Event::DestroyNotify(_) => Some(Input::Close),
                _ => None,
            };
            if input.is_some() {
                return Ok(input);
            }
        }
        Ok(None)
    }

    fn key(&self, press: &KeyPressEvent) -> Result<Option<Input>> {
        let symbols = self
            .connection
            .get_keyboard_mapping(press.detail, 1)?
            .reply()?
            .keysyms;
        let shifted = symbols
            .get(1)
            .filter(|&&symbol| symbol != 0 && press.state.contains(KeyButMask::SHIFT));
        let control = press.state.contains(KeyButMask::CONTROL);
        // These are X11's keysyms, which for text are Latin-1.
        Ok(Some(Input::Key(
            match shifted.or(symbols.first()).copied().unwrap_or(0) {
                0x51 | 0x71 if control => return Ok(Some(Input::Close)), // Q
                letter @ 0x21..0x7F if control => return Ok(Some(Input::Shortcut(letter as u8))),
                text @ (0x20..0x7F | 0xA0..=0xFF) => Key::Char(text as u8),
                0xFF08 => Key::Char(8),         // Backspace
                0xFF09 | 0xFF67 => Key::Menu,   // Tab, Menu
                0xFF0D | 0xFF8D => Key::Select, // Both Enter keys
                0xFF50 => return Ok(Some(Input::Home)),
                0xFF51 => Key::Left,
                0xFF52 | 0xFF55 => Key::Up, // And Page Up
                0xFF53 => Key::Right,
                0xFF54 | 0xFF56 => Key::Down, // And Page Down
                function @ 0xFFBE..=0xFFC1 => Key::Hard((function - 0xFFBD) as u8), // F1 to F4
                _ => return Ok(None),
            },
        )))
    }
}
