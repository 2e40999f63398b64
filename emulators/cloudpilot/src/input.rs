//! The pen, keys and buttons of both of CloudpilotEmu's programs.
//!
//! Points and characters go into the system's queues, and we see each arrive. Buttons go through
//! the emulated hardware, which needs time to notice them.

use anyhow::{Result, bail, ensure};
use device::{Key, KeyEvent};

use crate::process::{Goal, HANG_TICKS, Process};

/// Long enough for the hardware to notice, and too short for a key to repeat.
const HOLD_TICKS: u32 = 7;

const MENU: u16 = 0x105;
const COMMAND_STROKE: u16 = 0x106;
const LAUNCH: u16 = 0x108;
/// The modifier that marks those three as commands, not text.
const COMMAND_KEY: u16 = 0x08;

/// SDL's codes for the keys to which the programs bind the hardware's buttons.
mod sdl {
    const SPECIAL: u32 = 1 << 30;
    pub const F1: u32 = SPECIAL | 58;
    pub const RIGHT: u32 = SPECIAL | 79;
    pub const LEFT: u32 = SPECIAL | 80;
    pub const DOWN: u32 = SPECIAL | 81;
    pub const UP: u32 = SPECIAL | 82;
    pub const RETURN: u32 = 13;
    pub const ESCAPE: u32 = 27;
}

/// Puts the pen down at a point, or lifts it.
pub fn pen(process: &mut Process, point: Option<(u16, u16)>) -> Result<()> {
    ensure!(
        process.pen(point, HANG_TICKS)?,
        "the application takes no input"
    );
    Ok(())
}

pub fn tap(process: &mut Process, point: (u16, u16)) -> Result<()> {
    pen(process, Some(point))?;
    pen(process, None)
}

pub fn key(process: &mut Process, key: Key) -> Result<()> {
    let arm = process.status.arm;
    let button = match key {
        Key::Up => sdl::UP,
        Key::Down => sdl::DOWN,
        Key::Left if arm => sdl::LEFT,
        Key::Right if arm => sdl::RIGHT,
        Key::Select if arm => sdl::RETURN,
        Key::Hard(n @ 1..=4) if arm => sdl::F1 + u32::from(n - 1),
        Key::Hard(n @ 1..=4) => b"uiop"[usize::from(n - 1)].into(),
        Key::Hard(n) => bail!("there is no application button {n}"),
        Key::Menu => return write(process, MENU, COMMAND_KEY),
        Key::Command => return write(process, COMMAND_STROKE, COMMAND_KEY),
        Key::Left => return write(process, 0x1C, 0),
        Key::Right => return write(process, 0x1D, 0),
        Key::Select => return write(process, b'\n'.into(), 0),
        Key::Char(code) => return write(process, code.into(), 0),
    };
    process.button(button, HOLD_TICKS)
}

/// Taps Applications.
pub fn home(process: &mut Process) -> Result<()> {
    write(process, LAUNCH, COMMAND_KEY)
}

/// Presses the button on the cradle.
pub fn cradle(process: &mut Process) -> Result<()> {
    process.button(b'j'.into(), HOLD_TICKS)
}

/// Wakes the application with a character that means nothing.
pub fn nudge(process: &mut Process) -> Result<()> {
    write(process, 0, COMMAND_KEY)
}

/// Presses the power button, and again once the device is off.
pub fn power_cycle(process: &mut Process) -> Result<()> {
    let arm = process.status.arm;
    let power = if arm { sdl::ESCAPE } else { b'm'.into() };
    process.button(power, HOLD_TICKS)?;
    ensure!(
        arm || process.run(Goal::Asleep, HANG_TICKS)?,
        "the device does not switch off"
    );
    process.run(Goal::Time, 100)?;
    process.button(power, HOLD_TICKS)?;
    // Until it is awake, the emulator would drop the pen.
    process.run(Goal::Time, 50).map(drop)
}

/// Queues a character, as Graffiti does.
fn write(process: &mut Process, character: u16, modifiers: u16) -> Result<()> {
    let event = KeyEvent {
        character,
        code: 0,
        modifiers,
    };
    send(process, event)
}

/// Queues a key event, as a key's driver does.
pub fn send(process: &mut Process, event: KeyEvent) -> Result<()> {
    ensure!(
        process.key(event, HANG_TICKS)?,
        "the application takes no input"
    );
    Ok(())
}
