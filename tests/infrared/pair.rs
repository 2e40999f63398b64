//! Two emulated Palms whose infrared ports face each other.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::{env, fs};

use cloudpilot::{Cloudpilot, Port, Setup};
use device::Device;
use scenario::{Field, Player};

/// Emulated time for anything to happen, far more than a beam of the whole game takes.
const PATIENCE_MS: u32 = 120_000;
/// Emulated time between two looks at the screens.
const LOOK_MS: u32 = 100;
/// IrDA's first byte of a frame, and the address after it that means any device.
const FRAME_START: u8 = 0xC0;
const TO_ALL: u8 = 0xFF;

pub struct Palm(pub Player<Cloudpilot>);

impl Palm {
    fn new(setup: &Setup) -> Self {
        let device = Box::new(Cloudpilot::open(setup).unwrap());
        Self(Player::new(device, &prc()).unwrap())
    }

    /// Runs scenario lines, separated by semicolons. No light passes meanwhile.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> &mut Self {
        let script = lines.replace(';', "\n").parse().unwrap();
        if let Err(error) = self.0.run(&script, &mut io::sink()) {
            panic!("{error:#}\nin `{lines}` on {}", self.0.device().describe());
        }
        self
    }

    /// One field of the screen, or nothing.
    pub fn read(&mut self, field: Field) -> String {
        self.0.show().unwrap().get(field).unwrap_or("").to_owned()
    }

    fn exchange(&mut self, bytes: &[u8], ms: u32) -> Vec<u8> {
        self.0.device().exchange(Port::Infrared, bytes, ms).unwrap()
    }
}

pub fn prc() -> Vec<u8> {
    fs::read(env!("LIGHTSOUT_PRC")).unwrap()
}

pub struct Pair {
    pub sender: Palm,
    pub receiver: Palm,
    /// The link is cut, both ways, once the sender has sent these bytes. Not all of them arrive.
    pub cut_at: Option<Vec<u8>>,
    pub is_cut: bool,
    sent: Vec<u8>,
    under_way: VecDeque<u8>,
    /// The last byte to arrive, and whether the last frame was to all.
    last: u8,
    is_slow: bool,
    answer: Vec<u8>,
}

impl Pair {
    /// Both show their launchers, and have the game. `None` if either ROM has no infrared here.
    pub fn new() -> Option<Self> {
        let mut setup = Setup::from_env().unwrap();
        let mut sender = Palm::new(&setup);
        if let Some(rom) = env::var_os("PALM_RECEIVER_ROM").filter(|rom| !rom.is_empty()) {
            (setup.rom, setup.device) = (rom.into(), None);
        }
        let mut receiver = Palm::new(&setup);
        for palm in [&mut sender, &mut receiver] {
            let model = palm.0.device().describe();
            if !model.contains("OS 3.") && !model.contains("OS 4.") {
                // Past the test harness, which hides what a passing test prints.
                let why = format!("SKIPPED: infrared, on {model}\n");
                io::stderr().write_all(why.as_bytes()).unwrap();
                return None;
            }
            palm.exchange(&[], 0);
        }
        Some(Self {
            sender,
            receiver,
            cut_at: None,
            is_cut: false,
            sent: Vec::new(),
            under_way: VecDeque::new(),
            last: 0,
            is_slow: true,
            answer: Vec::new(),
        })
    }

    /// Runs each in turn for a millisecond, since longer turns break the protocol's timing.
    pub fn run(&mut self, ms: u32) {
        for _ in 0..ms {
            let mut sent = self.sender.exchange(&self.answer, 1);
            if let Some(cut) = &self.cut_at {
                self.sent.extend(&sent);
                self.is_cut = self.sent.windows(cut.len()).any(|bytes| bytes == cut);
            }
            sent.retain(|_| !self.is_cut);
            self.under_way.extend(sent);
            let arriving = self.arriving();
            self.answer = self.receiver.exchange(&arriving, 1);
            self.answer.retain(|_| !self.is_cut);
        }
    }

    /// What gets across in a millisecond. The emulator sends a frame all at once, but a Palm looks
    /// for another at 9,600 baud, and OS 4 misses a frame to all that comes any faster.
    fn arriving(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.under_way.pop_front() {
            bytes.push(byte);
            if std::mem::replace(&mut self.last, byte) == FRAME_START {
                self.is_slow = byte == TO_ALL;
            }
            if self.is_slow {
                break;
            }
        }
        bytes
    }

    #[track_caller]
    pub fn run_until(&mut self, what: &str, is_so: impl Fn(&mut Self) -> bool) {
        for _ in 0..PATIENCE_MS / LOOK_MS {
            if is_so(self) {
                return;
            }
            self.run(LOOK_MS);
        }
        let [sender, receiver] =
            [&mut self.sender, &mut self.receiver].map(|it| it.0.show().unwrap());
        panic!("never {what}.\nThe sender shows {sender}\nThe receiver shows {receiver}");
    }
}
