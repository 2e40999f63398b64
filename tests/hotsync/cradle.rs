//! Joins an emulated Palm's cradle to the user's `pilot-xfer`, through a pseudo-terminal.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cloudpilot::{Cloudpilot, Port};
use device::Device;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

/// Real time for one HotSync, far more than any needs on a busy machine.
const PATIENCE: Duration = Duration::from_secs(180);
/// Emulated time between two looks at the line.
const STEP_MS: u32 = 10;
/// How long each look waits for the client, so that the Palm's clock cannot run far ahead of it
/// and time it out.
const PAUSE: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 4_000_000,
};

/// Ends the client, however the HotSync ends.
struct Client(Child);

impl Drop for Client {
    fn drop(&mut self) {
        // These fail only if it has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs `pilot-xfer` with one action on one path, and presses the cradle's button.
pub fn sync(palm: &mut Cloudpilot, action: &str, path: impl AsRef<OsStr>) -> Result<()> {
    let program =
        env::var_os("PILOT_XFER").context("PILOT_XFER is not set: it names pilot-xfer")?;
    let mut line = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?);
    pty::grantpt(&line)?;
    pty::unlockpt(&line)?;
    let port = pty::ptsname(&line, Vec::new())?;
    // Held open, or the line would hang up whenever the client closed it.
    let far_end = pty::ioctl_tiocgptpeer(&line, OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    let mut raw = termios::tcgetattr(&far_end)?;
    raw.make_raw();
    termios::tcsetattr(&far_end, OptionalActions::Now, &raw)?;
    rustix::io::ioctl_fionbio(&line, true)?;

    let log = tempfile::NamedTempFile::new()?;
    let child = Command::new(&program)
        .args([OsStr::new("--port"), OsStr::from_bytes(port.as_bytes())])
        .args([action.as_ref(), path.as_ref()])
        .env("PILOTRATE", "115200")
        .stdin(Stdio::null())
        .stdout(log.as_file().try_clone()?)
        .stderr(log.as_file().try_clone()?)
        .spawn();
    let mut client = Client(child.with_context(|| format!("cannot run {}", program.display()))?);

    // Whatever the Palm sent after an earlier HotSync is not for this client.
    palm.exchange(Port::Cradle, &[], 0)?;
    palm.press_cradle_button()?;
    let carried = carry(palm, &mut line, &mut client);
    let said = String::from_utf8_lossy(&fs::read(log.path())?).into_owned();
    carried.with_context(|| format!("pilot-xfer {action} said:\n{said}"))?;
    // The client's last packet, and the Palm's tidying up.
    palm.exchange(Port::Cradle, &receive(&mut line)?, 3000)?;
    palm.settle()
}

/// Carries bytes both ways until the client ends.
fn carry(palm: &mut Cloudpilot, line: &mut File, client: &mut Client) -> Result<()> {
    let began = Instant::now();
    loop {
        if let Some(status) = client.0.try_wait()? {
            ensure!(status.success(), "the client ended with {status}");
            return Ok(());
        }
        ensure!(began.elapsed() < PATIENCE, "no end after {PATIENCE:?}");
        let sent = palm.exchange(Port::Cradle, &receive(line)?, STEP_MS)?;
        line.write_all(&sent).context("the client does not read")?;
    }
}

fn receive(line: &mut File) -> Result<Vec<u8>> {
    let mut bytes = vec![0; 4096];
    let ready = poll(&mut [PollFd::new(line, PollFlags::IN)], Some(&PAUSE))? > 0;
    let length = if ready { line.read(&mut bytes)? } else { 0 };
    bytes.truncate(length);
    Ok(bytes)
}
