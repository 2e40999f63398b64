//! The pen, keys and buttons of both of CloudpilotEmu's programs.
//!
//! `cloudpilot-emu` puts points and characters in the system's queues, and we see each arrive.
//! `cp-uarm` emulates the hardware, which needs time to notice them.

use anyhow::{Result, bail, ensure};
use device::{Key, KeyEvent};

use crate::process::{Goal, HANG_TICKS, Process};
use crate::system_call::Argument::Word;

const EVT_ENQUEUE_KEY: u16 = 0xA12D;

/// Long enough for the hardware to notice, and too short for a key to repeat.
const HOLD_TICKS: u32 = 7;

const MENU: u16 = 0x105;
const COMMAND_STROKE: u16 = 0x106;
const LAUNCH: u16 = 0x108;
/// The modifier that marks those three as commands, not text.
const COMMAND_KEY: u16 = 0x08;

/// Buttons on the silk screen, which work on Palm OS 5 even while it shows a dialog.
const SILK_HOME: (u16, u16) = (13, 175);
const SILK_MENU: (u16, u16) = (13, 205);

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
    let ticks = if process.status.arm {
        HOLD_TICKS
    } else {
        HANG_TICKS
    };
    ensure!(process.pen(point, ticks)?, "the application takes no input");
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
        Key::Menu if arm => return tap(process, SILK_MENU),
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
    if process.status.arm {
        tap(process, SILK_HOME)
    } else {
        write(process, LAUNCH, COMMAND_KEY)
    }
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
    if !process.status.arm {
        ensure!(
            process.key(event, HANG_TICKS)?,
            "the application takes no input"
        );
        return Ok(());
    }
    // `cp-uarm` has no keyboard, so the application has to make the call. That cannot be done
    // under one of the system's own dialogs, which have no use for characters anyway.
    while !process.status.listening && !process.run(Goal::Idle, 100)? {}
    if process.status.listening {
        process.system_call(
            EVT_ENQUEUE_KEY,
            &[
                Word(event.character),
                Word(event.code),
                Word(event.modifiers),
            ],
        )?;
    }
    Ok(())
}
