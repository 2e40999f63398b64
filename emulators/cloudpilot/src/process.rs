//! The emulator as a child process, and the requests that its preloaded library answers.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use device::KeyEvent;
use tempfile::TempDir;

use crate::setup::Setup;
use crate::stopwatch::Lap;

/// The compiled sources of `preload/`.
pub const PRELOAD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));

/// The ticks after which a device that has not done as asked is taken to hang.
pub const HANG_TICKS: u32 = 12_000;

/// Real time that one request may take, far more than any needs on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// The most that `preload/server.c` takes with one request.
const LONGEST_PAYLOAD: usize = 4095;

/// What `preload/server.c` can be asked.
#[derive(Clone, Copy)]
enum Request {
    Run,
    Pen,
    Button,
    Key,
    Command,
    Call,
    Screen,
    Poll,
    Forget,
    Step,
    Exchange,
    Clock,
}

/// One of a Palm's ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Port {
    /// The serial port, which the cradle connects to.
    Cradle = 0,
    /// The infrared port.
    Infrared = 1,
}

/// What ends a run before its time is up.
#[derive(Clone, Copy)]
pub enum Goal {
    /// Nothing.
    Time = 0,
    /// The application has nothing left to do.
    Idle = 1,
    /// An application starts or ends.
    Switched = 3,
    /// The device switches off.
    Asleep = 4,
}

/// A point in the emulator's time.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub ms: u64,
    pub cycles: u64,
}

/// `struct status` in `preload/preload.h`, which explains each field.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub arm: bool,
    pub reached: bool,
    pub app: u64,
    pub launches: u64,
    pub listening: bool,
    pub pen: Moment,
    pub started: Moment,
    pub drawn: Moment,
    pub lap: Lap,
}

/// A running emulator, which stands still between requests and ends when this is dropped.
pub struct Process {
    child: Child,
    socket: BufReader<UnixStream>,
    log: File,
    directory: TempDir,
    /// As of the last reply.
    pub status: Status,
}

impl Process {
    /// Starts the emulator on a ROM or an image, with its clock `start_ms` past a fixed date.
    pub fn start(setup: &Setup, image: &Path, start_ms: u64) -> Result<Self> {
        ensure!(
            !PRELOAD.is_empty(),
            "CloudpilotEmu can be driven only on Linux"
        );
        let directory = tempfile::tempdir().context("cannot make a temporary directory")?;
        fs::write(directory.path().join("preload.so"), PRELOAD)?;
        let log_path = directory.path().join("log");
        let output = File::create(&log_path)?;
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(PATIENCE))?;
        // Files are named relative to the directory, since neither LD_PRELOAD nor the
        // emulator's command line takes every path.
        let child = Command::new(&setup.program)
            .arg(image)
            .arg("--small-window")
            .args(setup.device.iter().flat_map(|id| ["--device-id", id]))
            .current_dir(directory.path())
            .env("LD_PRELOAD", "./preload.so")
            .env("PRELOAD_START_MS", start_ms.to_string())
            .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
            .envs([
                ("SDL_RENDER_DRIVER", "software"),
                ("SDL_NO_SIGNAL_HANDLERS", "1"),
            ])
            .env("TZ", "UTC")
            .stdin(OwnedFd::from(theirs))
            .stdout(output.try_clone()?)
            .stderr(output)
            // Ctrl+C must leave it running, to be backed up. It ends when the socket closes.
            .process_group(0)
            .spawn()
            .with_context(|| format!("cannot run CloudpilotEmu at {}", setup.program.display()))?;
        let mut process = Self {
            child,
            socket: BufReader::new(ours),
            log: File::open(log_path)?,
            directory,
            status: Status::default(),
        };
        process.reply().map_err(|why| {
            anyhow!(
                "{} cannot start {}: {why}",
                setup.program.display(),
                setup.rom.display()
            )
        })?;
        if process.status.arm {
            // Its sound chip then takes a third of the work.
            process.ask(Request::Command, [0, 0], 0, b"audio-off")?;
        }
        Ok(process)
    }

    /// Where the emulator finds a file that a command names.
    pub fn file(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// What the emulator has printed since this was last asked.
    pub fn output(&mut self) -> String {
        let mut bytes = Vec::new();
        // The text only explains other results, so a short read is no error.
        let _ = self.log.read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Runs for at most `ticks`, and returns whether it reached the goal.
    pub fn run(&mut self, goal: Goal, ticks: u32) -> Result<bool> {
        self.ask(Request::Run, [goal as u32, 0], ticks, &[])?;
        Ok(self.status.reached)
    }

    /// Moves the pen, and runs until Palm OS has the point.
    pub fn pen(&mut self, point: Option<(u16, u16)>, ticks: u32) -> Result<bool> {
        // Every device's small window is 320 pixels across.
        let (x, y) = point.unwrap_or_default();
        let window = [x, y].map(|coordinate| 2 * u32::from(coordinate));
        self.ask(Request::Pen, window, ticks, &[point.is_some().into()])?;
        Ok(self.status.reached)
    }

    /// Holds the hardware button that has this SDL key for `ticks`, then rests as long.
    pub fn button(&mut self, sdl_key: u32, ticks: u32) -> Result<()> {
        self.ask(Request::Button, [sdl_key, 1], ticks, &[])?;
        self.ask(Request::Button, [sdl_key, 0], ticks, &[])
            .map(drop)
    }

    /// Types a key, and runs until Palm OS has it.
    pub fn key(&mut self, event: KeyEvent, ticks: u32) -> Result<bool> {
        let words = [event.character, event.code, event.modifiers].map(u16::to_ne_bytes);
        self.ask(Request::Key, [0, 0], ticks, words.as_flattened())?;
        Ok(self.status.reached)
    }

    /// Carries out a line of the emulator's own command language, and returns what it printed.
    pub fn command(&mut self, line: &str) -> Result<String> {
        self.output();
        self.ask(Request::Command, [0, 0], 0, line.as_bytes())?;
        Ok(self.output())
    }

    /// Saves the whole device, in a file that lasts as long as this process.
    pub fn save_image(&mut self) -> Result<PathBuf> {
        let verb = if self.status.arm {
            "save-session"
        } else {
            "save-image"
        };
        let output = self.command(&format!("{verb} image"))?;
        let image = self.file("image");
        ensure!(
            image.exists(),
            "CloudpilotEmu saved no image: {}",
            one_line(&output)
        );
        Ok(image)
    }

    /// Makes a system call when the application next asks for an event, if that is within
    /// `ticks`. Returns D0, A0 and the words as the call left them; see `struct call`.
    pub fn call(
        &mut self,
        trap: u16,
        words: &[u16],
        pointers: u32,
        ticks: u32,
    ) -> Result<Option<Vec<u8>>> {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
        let reply = self.ask(Request::Call, [trap.into(), pointers], ticks, &bytes)?;
        Ok(self.status.reached.then_some(reply))
    }

    /// The LCD, at four bytes a pixel.
    pub fn screen(&mut self) -> Result<Vec<u8>> {
        self.ask(Request::Screen, [0, 0], 0, &[])
    }

    /// Cuts the application's waits into short ones, unknown to it, so that calls can be made.
    pub fn poll(&mut self, on: bool) -> Result<()> {
        self.ask(Request::Poll, [on.into(), 0], 0, &[]).map(drop)
    }

    /// Resets the device. A soft reset keeps its storage; a hard one offers to erase it.
    pub fn reset(&mut self, hard: bool) -> Result<()> {
        self.ask(Request::Forget, [0, 0], 0, &[])?;
        let soft = if self.status.arm {
            "reset"
        } else {
            "reset-soft"
        };
        self.command(if hard { "reset-hard" } else { soft })
            .map(drop)
    }

    /// Gives a port some bytes, runs for `ms`, and returns what Palm OS has sent from it.
    pub fn exchange(&mut self, port: Port, mut bytes: &[u8], ms: u32) -> Result<Vec<u8>> {
        let mut sent = Vec::new();
        loop {
            let part = bytes
                .split_off(..bytes.len().min(LONGEST_PAYLOAD))
                .unwrap_or_default();
            let ms = if bytes.is_empty() { ms } else { 0 };
            self.send(Request::Exchange, [port as u32, 0], ms, part)?;
            sent.extend(self.reply()?);
            if bytes.is_empty() {
                return Ok(sent);
            }
        }
    }

    /// Sets the Palm's date and time, in seconds since 1904.
    pub fn set_clock(&mut self, seconds: u32) -> Result<()> {
        self.ask(Request::Clock, [seconds, 0], 0, &[]).map(drop)
    }

    /// Sets how far the clock moves at a time.
    pub fn step(&mut self, ms: u32) -> Result<()> {
        self.ask(Request::Step, [ms, 0], 0, &[]).map(drop)
    }

    fn ask(
        &mut self,
        request: Request,
        arguments: [u32; 2],
        ticks: u32,
        payload: &[u8],
    ) -> Result<Vec<u8>> {
        self.send(request, arguments, ticks.saturating_mul(10), payload)?;
        self.reply()
    }

    fn send(&mut self, request: Request, [a, b]: [u32; 2], ms: u32, payload: &[u8]) -> Result<()> {
        let head = [request as u32, a, b, ms, payload.len() as u32];
        let mut bytes: Vec<u8> = head.iter().flat_map(|field| field.to_ne_bytes()).collect();
        bytes.extend(payload);
        self.socket
            .get_mut()
            .write_all(&bytes)
            .map_err(|error| self.last_words(&error))
    }

    fn reply(&mut self) -> Result<Vec<u8>> {
        let (fault, body) = self.receive().map_err(|error| self.last_words(&error))?;
        if !fault.is_empty() {
            let text: String = fault.into_iter().map(char::from).collect();
            bail!("Palm OS stopped with {}", one_line(&text));
        }
        Ok(body)
    }

    fn receive(&mut self) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let mut head = [[0; 8]; 18];
        self.socket.read_exact(head.as_flattened_mut())?;
        let field = head.map(u64::from_ne_bytes);
        let moment = |at: usize| Moment {
            ms: field[at],
            cycles: field[at + 1],
        };
        self.status = Status {
            arm: field[0] != 0,
            reached: field[2] != 0,
            app: field[3],
            launches: field[4],
            listening: field[5] != 0,
            pen: moment(7),
            started: moment(9),
            drawn: moment(11),
            lap: Lap {
                whole: field[13] as f64 / 1000.,
                frame: field[14] as f64 / 1000.,
                screen_mode: field[15] as f64 / 1000.,
            },
        };
        let (mut fault, mut body) = (vec![0; field[16] as usize], vec![0; field[17] as usize]);
        self.socket.read_exact(&mut fault)?;
        self.socket.read_exact(&mut body)?;
        Ok((fault, body))
    }

    /// Why the emulator no longer answers.
    fn last_words(&mut self, error: &io::Error) -> anyhow::Error {
        if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) {
            return anyhow!(
                "CloudpilotEmu has not answered for {} s",
                PATIENCE.as_secs()
            );
        }
        let output = self.output();
        let mut lines = output.lines().filter(|line| !line.trim().is_empty());
        // A failed assertion is followed by a backtrace, and a bad option by a list.
        let cause = lines
            .clone()
            .find(|line| line.starts_with("ASSERTION") || line.starts_with("bad "));
        match cause.or_else(|| lines.next_back()) {
            Some(line) => anyhow!("{}", line.trim_end_matches("; valid IDs are:")),
            None => anyhow!("CloudpilotEmu ended without saying why"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The words of `text` on one line.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
