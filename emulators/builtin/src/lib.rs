//! A Palm that needs no ROM: it runs a PRC's 68000 code, and answers its system calls itself.
//!
//! It is a test bench, not a general emulator. It has only the calls that `palmos-sys` declares,
//! and where a real Palm would crash or quietly corrupt something, it stops with an error that
//! names the cause and the place. Time is emulated, so every run is repeatable.

mod beam;
mod calls;
mod conditions;
mod cpu;
mod display;
mod events;
mod font;
mod heap;
mod image;
mod measure;
mod memory;
mod options;
mod process;
mod schedule;
mod ui;

use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use device::{Device, Font, Frame, Glyph, Key, KeyEvent, Navigator};
use palm_db::{Database, SavedPreferences};

pub use beam::{Beam, Link, Reception};
pub use cpu::Profile;
pub use display::Rect;
pub use measure::{Argument, Counters, Drawing, Repaint, Returned, Sound};
pub use options::{Options, Screen, parse_os};
pub use palm_api::Os;

use events::Event;
use schedule::Until;

/// The processor runs at 16 MHz, and a tick is a hundredth of a second.
const CYCLES_PER_TICK: u64 = 160_000;
/// How long an app may take to leave when it is asked to.
const LEAVING_TICKS: u64 = 300;
/// The name and type of the database of preferences, from Palm OS 2.0 and before it.
const SAVED_PREFERENCES: (&str, [u8; 4]) = ("Saved Preferences", *b"sprf");
const SYSTEM_PREFERENCES: (&str, [u8; 4]) = ("System Preferences", *b"PREF");

fn renamed(database: &Database, (name, kind): (&str, [u8; 4])) -> Vec<u8> {
    let (name, rest) = (name.to_owned(), database.clone());
    Database { name, kind, ..rest }.to_bytes()
}

/// The emulated Palm. Most of what it does is in its [`Device`] implementation.
pub struct Builtin {
    options: Options,
    cpu: cpu::Cpu,
    memory: memory::Memory,
    heap: heap::Heap,
    ui: ui::Ui,
    /// Processor cycles since the device was made, asleep or awake.
    clock: u64,
    /// What `clock` was when the time was `options.seconds`.
    clock_set_at: u64,
    /// The state of the generator that scrambles registers.
    junk: u32,

    databases: Vec<Database>,
    saved: SavedPreferences,
    unsaved: SavedPreferences,
    image: Option<Rc<image::Image>>,
    process: Option<process::Process>,

    infrared: beam::Infrared,
    free_storage: u32,
    heap_limit: Option<u32>,
    game_sound: bool,

    counters: Counters,
    sounds: Vec<Sound>,
    recording: Option<measure::Recording>,
}

impl Builtin {
    /// A freshly reset device with nothing installed.
    pub fn new(options: Options) -> Result<Self> {
        let display = display::Display::new(options.checked_screen()?);
        Ok(Self {
            options,
            cpu: cpu::Cpu::new(),
            memory: memory::Memory::new(),
            heap: heap::Heap::default(),
            ui: ui::Ui::new(options.os, display),
            clock: 0,
            clock_set_at: 0,
            junk: 0,
            databases: Vec::new(),
            saved: SavedPreferences::new(),
            unsaved: SavedPreferences::new(),
            image: None,
            process: None,
            infrared: beam::Infrared::default(),
            free_storage: 1 << 20,
            heap_limit: None,
            game_sound: true,
            counters: Counters::default(),
            sounds: Vec::new(),
            recording: None,
        })
    }

    /// What `TimGetTicks` would give now.
    pub fn ticks(&self) -> u32 {
        self.options
            .ticks
            .wrapping_add((self.clock / CYCLES_PER_TICK) as u32)
    }

    /// The screen's bits a pixel now.
    pub fn depth(&self) -> u8 {
        self.ui.display.depth()
    }

    /// The name of every database on the device.
    pub fn database_names(&self) -> Vec<&str> {
        self.databases
            .iter()
            .map(|database| database.name.as_str())
            .chain([self.preferences_title().0])
            .collect()
    }

    /// Starts an application as `SysUIAppSwitch` does, once any that is running has left. Its
    /// parameter block is a copy of `parameters`, or null if there are none.
    pub fn launch_with(&mut self, name: &str, code: u16, parameters: &[u8]) -> Result<()> {
        self.leave()?;
        self.load(name)?;
        self.spawn(code, process::NEW_GLOBALS | process::UI_APP, parameters)
    }

    /// What `TimGetSeconds` would give now.
    fn seconds(&self) -> u32 {
        let passed = (self.clock - self.clock_set_at) / CYCLES_PER_TICK / 100;
        self.options.seconds.wrapping_add(passed as u32)
    }

    fn preferences_title(&self) -> (&'static str, [u8; 4]) {
        if self.options.os.0 < 2 {
            SYSTEM_PREFERENCES
        } else {
            SAVED_PREFERENCES
        }
    }

    /// Queues a key, unless there is only the launcher to take it.
    fn press(&mut self, key: Event) {
        if self.process.is_some() {
            self.ui.queues.input.push_back(key);
        }
    }
}

impl Device for Builtin {
    fn describe(&self) -> String {
        format!(
            "builtin ({} screen), Palm OS {}",
            self.ui.display.kind, self.options.os
        )
    }

    fn install(&mut self, bytes: &[u8]) -> Result<()> {
        let database = Database::parse(bytes)?;
        let (name, kind) = self.preferences_title();
        if database.name == name {
            ensure!(database.kind == kind, "this {name:?} is not Palm OS's");
            self.saved = SavedPreferences::parse(&renamed(&database, SAVED_PREFERENCES))?;
            return Ok(());
        }
        let in_use = self.process.is_some() && self.image()?.database.name == database.name;
        ensure!(
            !in_use,
            "{:?} cannot be replaced while it runs",
            database.name
        );
        self.databases.retain(|old| old.name != database.name);
        self.databases.push(database);
        Ok(())
    }

    fn export(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let title = self.preferences_title();
        if name == title.0 {
            return Ok(Some(renamed(self.saved.database(), title)));
        }
        let found = self.databases.iter().find(|database| database.name == name);
        Ok(found.map(Database::to_bytes))
    }

    fn launch(&mut self, name: &str) -> Result<()> {
        self.launch_with(name, 0, &[])
    }

    fn leave(&mut self) -> Result<()> {
        self.pen_up()?;
        self.press(Event::command(events::LAUNCH_KEY));
        self.run_while_it_takes_input(LEAVING_TICKS, Until::Gone)?;
        if self.process.is_some() {
            self.end_process();
            bail!(
                "the application did not leave within {} seconds of being asked to",
                LEAVING_TICKS / 100
            );
        }
        Ok(())
    }

    fn is_running(&mut self) -> Result<bool> {
        Ok(self.process.is_some())
    }

    fn pen_down(&mut self, x: u16, y: u16) -> Result<()> {
        ensure!(x < 160 && y < 160, "({x}, {y}) is off the 160×160 screen");
        if self.process.is_some() {
            self.ui.queues.press_pen((x.into(), y.into()));
        }
        Ok(())
    }

    fn pen_up(&mut self) -> Result<()> {
        self.ui.queues.lift_pen();
        Ok(())
    }

    fn key(&mut self, key: Key) -> Result<()> {
        if let Some(events) = self
            .ui
            .navigator
            .and_then(|navigator| navigator.events(key))
        {
            return events.into_iter().try_for_each(|event| self.send(event));
        }
        Event::of_key(key, self.options.os)?
            .into_iter()
            .for_each(|event| self.press(event));
        Ok(())
    }

    fn send(&mut self, event: KeyEvent) -> Result<()> {
        self.press(Event::new(
            events::KEY_DOWN,
            &[event.character, event.code, event.modifiers],
        ));
        Ok(())
    }

    fn set_navigator(&mut self, navigator: Option<Navigator>) {
        self.ui.navigator = navigator;
    }

    fn set_clock(&mut self, seconds_since_1904: u32) -> Result<()> {
        (self.options.seconds, self.clock_set_at) = (seconds_since_1904, self.clock);
        Ok(())
    }

    fn wait(&mut self, ticks: u32) -> Result<()> {
        self.run(ticks.into(), Until::Time).map(drop)
    }

    fn settle(&mut self) -> Result<()> {
        self.run_to_rest()
    }

    fn power_cycle(&mut self) -> Result<()> {
        self.press(Event::command(events::POWER_KEY));
        self.wait(10)
    }

    fn soft_reset(&mut self) -> Result<()> {
        const SYSTEM_RESET: u16 = 5;
        self.end_process();
        let applications = self
            .databases
            .iter()
            .filter(|database| &database.kind == b"appl");
        let names: Vec<String> = applications.map(|database| database.name.clone()).collect();
        names
            .iter()
            .try_for_each(|name| self.send_launch_code(name, SYSTEM_RESET))
    }

    fn screen(&mut self) -> Result<Frame> {
        Ok(self.ui.display.frame())
    }

    fn glyphs(&mut self, font: Font) -> Result<Vec<Glyph>> {
        Ok(font::face(font).glyphs(self.ui.display.scale as usize))
    }
}
