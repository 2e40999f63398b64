//! A virtual display, with a mouse and a keyboard.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use device::Frame;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

pub const LIGHTSOUT: &str = env!("CARGO_BIN_EXE_lightsout");
/// With no window manager, the window opens at the display's corner, four times enlarged.
const ZOOM: i16 = 4;

/// A process that is ended with the test, however that goes.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Display {
    pub name: String,
    connection: RustConnection,
    _server: Running,
}

impl Display {
    pub fn start() -> Option<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "800x800x24",
        ]);
        let server = Command::new("xdotool")
            .arg("version")
            .output()
            .and_then(|_| xvfb.stdout(Stdio::piped()).spawn());
        let Ok(mut server) = server.map(Running) else {
            // The test harness would swallow `eprintln!`.
            io::stderr()
                .write_all(b"SKIPPED: the window's test needs Xvfb and xdotool\n")
                .unwrap();
            return None;
        };
        let number = BufReader::new(server.0.stdout.as_mut()?)
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let name = format!(":{number}");
        Some(Self {
            connection: x11rb::connect(Some(&name)).unwrap().0,
            name,
            _server: server,
        })
    }

    pub fn open(&self, play: &mut Command) -> Running {
        let app = Running(play.env("DISPLAY", &self.name).spawn().unwrap());
        until("the app is drawn", || {
            self.colour(130, 13) != [255; 3] && self.colour(159, 159) == [255; 3]
        });
        app
    }

    pub fn xdotool(&self, words: &str) {
        assert!(
            Command::new("xdotool")
                .args(words.split(' '))
                .env("DISPLAY", &self.name)
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn click(&self, (x, y): (i16, i16)) {
        self.xdotool(&format!("mousemove {} {} click 1", x * ZOOM, y * ZOOM));
    }

    pub fn colour(&self, x: i16, y: i16) -> [u8; 3] {
        let root = self.connection.setup().roots[0].root;
        let image =
            self.connection
                .get_image(ImageFormat::Z_PIXMAP, root, x * ZOOM, y * ZOOM, 1, 1, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        [bytes[2], bytes[1], bytes[0]]
    }

    /// The Palm's screen, which has `scale` pixels to a coordinate.
    pub fn frame(&self, scale: usize) -> Frame {
        let root = self.connection.setup().roots[0].root;
        let (side, step) = (160 * ZOOM as u16, ZOOM as usize / scale);
        let image = self
            .connection
            .get_image(ImageFormat::Z_PIXMAP, root, 0, 0, side, side, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        let rows = bytes.chunks(4 * usize::from(side)).step_by(step);
        let pixels = rows.flat_map(|row| row.chunks(4).step_by(step));
        let pixels = pixels.map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        Frame { scale, pixels }
    }

    pub fn is_lit(&self, light: (i16, i16)) -> bool {
        let (x, y) = centre(light);
        self.colour(x, y)[0] >= 0xCC
    }
}

pub fn centre((row, column): (i16, i16)) -> (i16, i16) {
    let board = puzzles::Board::CLASSIC;
    let (x, y) = board.place((row * 5 + column - 6) as u8);
    let half = i16::from(board.cell()) / 2;
    (i16::from(x) + half, i16::from(y) + half)
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "it never happened that {what}"
        );
        thread::sleep(Duration::from_millis(50));
    }
}

pub fn play(home: &Path) -> Command {
    let mut command = Command::new(LIGHTSOUT);
    command
        .arg("play")
        .env("XDG_DATA_HOME", home)
        .env_remove("DISPLAY");
    command
}
