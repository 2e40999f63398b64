//! Runs one Gremlin in the user's POSE, with no display and every report on, and reads its log.

use std::collections::BTreeSet;
use std::path::{self, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use palm_db::Database;

/// Everything that POSE can report. The Qt port has all but one off.
const REPORTS: &str = "FreeChunkAccess HardwareRegisterAccess LockedRecords LowMemoryAccess \
    LowStackAccess MemMgrDataAccess MemMgrLeaks MemMgrSemaphore OffscreenObject OverlayErrors \
    ProscribedFunction ROMAccess ScreenAccess SizelessObject StackAlmostOverflow StrictIntlChecks \
    SysFatalAlert SystemGlobalAccess UIMgrDataAccess UnlockedChunkAccess";

/// Log faults and events, never ask, run at full speed, and open no network port.
const SETTINGS: &str = "LogErrorMessages=3 LogWarningMessages=3 WarningOn=Continue \
    WarningOff=Continue ErrorOn=NextGremlin ErrorOff=Quit WarnAboutSkinsDir=0 \
    CloseAction=SaveNever EmulationSpeed=0 TimerAccuracy=0 DebuggerSocketPort=0 RPCSocketPort=0 \
    RedirectNetLib=0 LogDequeuedEvents=2 LogFileSize=200000000";

/// Real time to start, and for each event: far more than either needs on a busy machine.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(90), Duration::from_millis(250));

/// Installs the databases, and lets Gremlin `number` loose on the first. Anything that POSE reports
/// is an error, with the log. Returns the titles of the forms that the Gremlin entered.
pub fn run(databases: &[Database], number: u32, events: u32) -> Result<BTreeSet<String>> {
    let variable =
        |name, what| env::var_os(name).with_context(|| format!("{name} is not set: {what}"));
    let program = variable("POSE", "it names the emulator")?;
    let rom = path::absolute(variable("PALM_ROM", "it names a Palm OS ROM")?)?;
    ensure!(rom.is_file(), "there is no ROM at {}", rom.display());
    let device = env::var("PALM_DEVICE").unwrap_or("PalmIIIc".into());
    let kilobytes = match &*device {
        "Pilot" | "PalmPilot" => "512",
        "PalmIII" | "PalmV" => "2048",
        _ => "8192",
    };

    let home = tempfile::tempdir()?;
    let reports = REPORTS.split(' ').map(|name| format!("Report{name}=1\n"));
    let settings = SETTINGS.split(' ').map(|setting| format!("{setting}\n"));
    fs::write(
        home.path().join(".poserrc"),
        reports.chain(settings).collect::<String>(),
    )?;
    let mut files = Vec::new();
    for (index, database) in databases.iter().enumerate() {
        let file = home.path().join(format!("{index}.prc"));
        fs::write(&file, database.to_bytes())?;
        files.push(file.display().to_string());
    }

    let output = fs::File::create(home.path().join("output"))?;
    let mut command = Command::new(program);
    command
        .arg("-rom")
        .arg(rom)
        .args(["-device", &device, "-ram", kilobytes])
        .args(["-load_apps", &files.join(",")])
        .args(["-horde", &number.to_string()])
        .args(["-horde_apps", &databases[0].name])
        .args(["-horde_depth_max", &events.to_string()])
        .arg("-horde_quit_when_done")
        .env("POSER_DIR", home.path())
        .env("QT_QPA_PLATFORM", "offscreen")
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output);
    let status = finish(command, PATIENCE.0 + PATIENCE.1 * events);
    let log = logs(home.path())?;
    let (taken, log): (Vec<_>, Vec<_>) = log.lines().partition(|line| line.contains("<-  Evt"));
    let title = |line: &&str| {
        Some(
            line.split_once("Enter Form: \"")?
                .1
                .split('"')
                .next()?
                .to_owned(),
        )
    };
    let (forms, log) = (taken.iter().filter_map(title).collect(), log.join("\n"));
    let verdict = status.and_then(|status| {
        ensure!(
            !log.contains("=== ERROR") && !log.contains("=== WARNING"),
            "it found a fault"
        );
        ensure!(status.success(), "it ended with {status}");
        // It also ends well when it has done nothing.
        let evidence = format!("Gremlin #{number} finished successfully to event #{events}");
        ensure!(log.contains(&evidence), "its log does not say {evidence:?}");
        Ok(forms)
    });
    let said = fs::read(home.path().join("output"))?;
    verdict.or_else(|why| {
        bail!(
            "POSE, as a {device}: {why:#}\n{}{log}",
            String::from_utf8_lossy(&said)
        )
    })
}

fn finish(mut command: Command, patience: Duration) -> Result<ExitStatus> {
    let mut child = command.spawn().context("it cannot be run")?;
    let began = Instant::now();
    while began.elapsed() < patience {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(100));
    }
    child.kill()?;
    child.wait()?;
    bail!("no end after {patience:?}; does the ROM suit PALM_DEVICE?")
}

/// The text of every log in or under a folder.
fn logs(folder: &Path) -> Result<String> {
    let mut text = String::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            text += &logs(&entry.path())?;
        } else if entry.file_name().to_string_lossy().starts_with("Log_") {
            text += &String::from_utf8_lossy(&fs::read(entry.path())?);
        }
    }
    Ok(text)
}
