//! Ctrl+C, `kill` and a terminal that closes, put off until what was played has been saved.

use std::io::{self, PipeReader, Write};
use std::sync::OnceLock;
use std::time::Duration;
use std::{mem, ptr, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// How long a signal is put off at most, so that a command that is stuck can still be stopped.
const GRACE: Duration = Duration::from_secs(15);

static CAUGHT: OnceLock<i32> = OnceLock::new();

/// From here on a signal only makes [`caught`] true, and the returned pipe readable.
pub fn put_off() -> Result<PipeReader> {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))
        .context("cannot catch signals")?;
    let (reader, mut writer) = io::pipe()?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            _ = CAUGHT.set(signal);
            _ = writer.write(&[0]);
            thread::sleep(GRACE);
            pass_on();
        }
    });
    Ok(reader)
}

pub fn caught() -> bool {
    CAUGHT.get().is_some()
}

/// Ends the process as the signal would have, if there has been one. That is how a shell knows to
/// stop its script too.
pub fn pass_on() {
    if let Some(&signal) = CAUGHT.get() {
        _ = emulate_default_handler(signal);
    }
}

/// As `nohup` arranges.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
