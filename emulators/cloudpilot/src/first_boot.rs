//! Takes a ROM or an image to its launcher, through Palm's set-up screens if they appear.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use device::Key;
use serde::{Deserialize, Serialize};

use crate::glyphs::Fonts;
use crate::process::{Goal, HANG_TICKS, Process};
use crate::setup::Setup;
use crate::system_call::Argument::{Long, Pointer, Word};
use crate::{input, lcd};

const FTR_GET: u16 = 0xA27B;

/// Where a device rests between applications.
pub const LAUNCHER: &str = "Launcher";
/// Before Palm OS 3 the launcher is a dialog over the running application, so this stands in.
const MEMO_PAD: &str = "Memo Pad";

/// Where the digitizer's calibration asks to be tapped.
const TARGETS: [(u16, u16); 3] = [(10, 10), (150, 150), (80, 60)];
/// The set-up's Next and Done buttons; its other pages take a tap anywhere.
const NEXT: (u16, u16) = (70, 152);

/// What was learnt of a device at its first boot.
#[derive(Serialize, Deserialize)]
pub struct Facts {
    pub description: String,
    /// [`LAUNCHER`], or what stands in for it.
    pub home: String,
    pub fonts: Fonts,
}

/// Boots the device, saves it to `image`, and returns what it learnt.
pub fn prepare(setup: &Setup, image: &Path) -> Result<Facts> {
    let mut process = Process::start(setup, &setup.rom, 0)?;
    let banner = process.output();
    let arm = process.status.arm;
    process.poll(true)?;
    // An image is running already, perhaps asleep in a call that we did not see begin.
    process.run(Goal::Idle, 3000)?;
    let home = finish_set_up(&mut process)?;
    go_home(&mut process, home)?;

    let version @ (major, minor) = os_version(&mut process)?;
    let fonts = Fonts::read(&mut process, version)?;
    go_home(&mut process, home)?;
    fs::copy(process.save_image()?, image)?;
    let model = if arm {
        arm_model(&banner)
    } else {
        model(&device_id(image)?)
    };
    Ok(Facts {
        description: format!("{model}, Palm OS {major}.{minor}"),
        home: home.to_owned(),
        fonts,
    })
}

/// Erases everything, as the power button held through a reset does, and goes through set-up.
pub fn hard_reset(process: &mut Process) -> Result<()> {
    process.reset(true)?;
    // It asks whether to erase, and takes the scroll-up button for yes.
    process.run(Goal::Time, 500)?;
    input::key(process, Key::Up)?;
    process.run(Goal::Idle, 3000)?;
    let home = finish_set_up(process)?;
    go_home(process, home)
}

/// After a reset, waits for the system to come up.
pub fn reach_home(process: &mut Process, home: &str) -> Result<()> {
    ensure!(
        process.run(Goal::Switched, HANG_TICKS)?,
        "Palm OS does not start after the reset"
    );
    process.settle()?;
    go_home(process, home)
}

fn go_home(process: &mut Process, home: &str) -> Result<()> {
    process.launch(home)?;
    process.settle()
}

/// Returns the name of the application that it ends in.
fn finish_set_up(process: &mut Process) -> Result<&'static str> {
    let mut targets = TARGETS.into_iter().cycle();
    let mut obeyed = false;
    for _ in 0..30 {
        // The set-up's screens are the ones that ignore a request to leave. One launch proves
        // nothing, since it may be the set-up's own.
        let before = process.status.launches;
        let home = if process.ask_for(LAUNCHER)? {
            LAUNCHER
        } else {
            ensure!(process.ask_for(MEMO_PAD)?, "the ROM does not start Palm OS");
            MEMO_PAD
        };
        process.run(Goal::Time, 100)?;
        if process.status.launches != before {
            process.settle()?;
            if std::mem::replace(&mut obeyed, true) {
                return Ok(home);
            }
            continue;
        }
        obeyed = false;
        // Only the calibration screen has no line under a title.
        let frame = lcd::frame(process)?;
        let titled = frame.pixel(80 * frame.scale, 14 * frame.scale)
            != frame.pixel(80 * frame.scale, 16 * frame.scale);
        input::tap(
            process,
            if titled {
                NEXT
            } else {
                targets.next().unwrap_or(NEXT)
            },
        )?;
        process.settle()?;
    }
    bail!(
        "cannot get through this ROM's set-up: finish it in CloudpilotEmu, and give the saved image as PALM_ROM"
    )
}

fn os_version(process: &mut Process) -> Result<(u8, u8)> {
    let system = u32::from_be_bytes(*b"psys");
    let result = process.system_call(FTR_GET, &[Long(system), Word(1), Pointer(&[0; 4])])?;
    let [major, minor] = result.data[0].to_be_bytes();
    Ok((major, minor >> 4))
}

/// A saved image is 12 bytes and a zlib stream, which has the length of the device's name in
/// its first word and the name itself after the fifth.
fn device_id(image: &Path) -> Result<String> {
    let mut file = File::open(image)?;
    file.read_exact(&mut [0; 12])?;
    let mut head = [0; 36];
    flate2::read::ZlibDecoder::new(file).read_exact(&mut head)?;
    let name = head
        .get(20..20 + usize::from(head[0]))
        .context("the saved image names no device")?;
    Ok(String::from_utf8_lossy(name).into_owned())
}

fn model(id: &str) -> String {
    match id.strip_prefix("Palm") {
        None | Some("Pilot") => id.to_owned(),
        Some(rest) if rest.ends_with(|last: char| last.is_ascii_digit()) => {
            format!("Palm {}", rest.to_lowercase())
        }
        Some(rest) => format!("Palm {rest}"),
    }
}

fn arm_model(banner: &str) -> String {
    let name = banner
        .lines()
        .find_map(|line| line.strip_prefix("device: ")?.split(" / ").next());
    name.unwrap_or("ARM device").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn models_are_spelt_as_on_their_cases() {
        let ids = ["PalmV", "PalmIIIc", "PalmM515", "PalmPilot", "PEG-S300"];
        assert_eq!(
            ids.map(model),
            ["Palm V", "Palm IIIc", "Palm m515", "PalmPilot", "PEG-S300"]
        );
        assert_eq!(arm_model("card: x\ndevice: Tungsten E2\n"), "Tungsten E2");
    }
}
