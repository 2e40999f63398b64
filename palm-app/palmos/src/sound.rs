//! Notes on the speaker.

use crate::system;
use palmos_sys as sys;

/// How loud the user wants games to be, 0 for silent (`PrefGetPreference`). Palm OS 1.0 has
/// one switch for all sounds, which [`note`] obeys by itself.
pub fn game_volume() -> u16 {
    let version = system::version();
    // SAFETY: each choice is asked only of an OS that has it.
    unsafe {
        if version >= 0x0300 {
            sys::PrefGetPreference(sys::prefGameSoundVolume) as u16
        } else if version < 0x0200
            || sys::PrefGetPreference(sys::prefGameSoundLevelV20) == sys::slOn
        {
            sys::sndMaxAmp
        } else {
            0
        }
    }
}

/// Plays a note, and returns when it ends (`SndDoCmd`). At volume 0 it returns at once.
pub fn note(hertz: u16, milliseconds: u16, volume: u16) {
    if volume == 0 {
        return;
    }
    let mut command = sys::SndCommandType {
        cmd: sys::sndCmdFreqDurationAmp,
        reserved: 0,
        param1: hertz.into(),
        param2: milliseconds,
        param3: volume,
    };
    // SAFETY: null is the shared channel, and the command outlives the call.
    unsafe { sys::SndDoCmd(core::ptr::null_mut(), &mut command, 0) };
}
