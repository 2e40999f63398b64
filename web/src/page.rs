//! What the page's script provides. `page/palm.js` is the other side.

use anyhow::Result;
use builtin::Sound;
use device::Frame;

mod imported {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub fn take(room: *mut u8);
        pub fn fail(text: *const u8, length: usize);
        pub fn keep(backup: *const u8, length: usize);
        pub fn reply(text: *const u8, length: usize);
        pub fn say(text: *const u8, length: usize);
        pub fn paint(rgba: *const u8, side: usize);
        pub safe fn tone(hertz: u32, milliseconds: u32, amplitude: u32);
    }
}

/// The next of a call's arguments that are bytes, for which the call itself gives the length.
pub fn take(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the page writes as many bytes as it said.
    unsafe { imported::take(bytes.as_mut_ptr()) };
    bytes
}

/// Does the work of a call. An error is thrown in the page once the call has returned.
pub fn answer<T: Default>(work: impl FnOnce() -> Result<T>) -> T {
    work().unwrap_or_else(|error| {
        let text = format!("{error:#}");
        // SAFETY: the page only reads, and keeps no pointer. So it is in each call below.
        unsafe { imported::fail(text.as_ptr(), text.len()) };
        T::default()
    })
}

/// Hands over a backup.
pub fn keep(backup: &[u8]) {
    // SAFETY: as above.
    unsafe { imported::keep(backup.as_ptr(), backup.len()) }
}

/// Hands over the text that a call was for.
pub fn reply(text: &str) {
    // SAFETY: as above.
    unsafe { imported::reply(text.as_ptr(), text.len()) }
}

/// Gives what a screen reader should know.
pub fn say(text: &str) {
    // SAFETY: as above.
    unsafe { imported::say(text.as_ptr(), text.len()) }
}

/// Shows the screen, or that the app is closed.
pub fn paint(screen: Option<&Frame>) {
    let pixels = screen.iter().flat_map(|frame| &frame.pixels);
    let rgba: Vec<[u8; 4]> = pixels.map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    // SAFETY: as above, and a frame is square.
    unsafe { imported::paint(rgba.as_ptr().cast(), screen.map_or(0, Frame::side)) }
}

/// Plays a sound, after any that are still playing.
pub fn play(sound: Sound) {
    const CLICK: u8 = 7;
    match sound {
        Sound::Tone {
            hertz,
            milliseconds,
            amplitude,
        } => imported::tone(hertz, milliseconds.into(), amplitude.into()),
        Sound::System(CLICK) => imported::tone(200, 9, 64),
        Sound::System(_) => imported::tone(500, 70, 64),
    }
}
