//! The command, run as a user runs it.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const LIGHTSOUT: &str = env!("CARGO_BIN_EXE_lightsout");
pub const WIN: &str = "menu Help/Solve\nfollow\n";

/// A scratch folder to run the command in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, arguments: &str, input: &str) -> (i32, String, String) {
        let mut child = Command::new(LIGHTSOUT)
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .envs([("CLOUDPILOT", LIGHTSOUT), ("PALM_ROM", "absent.rom")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // It may rightly have exited already.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.code().unwrap(),
            text(output.stdout),
            text(output.stderr),
        )
    }

    #[track_caller]
    pub fn succeeds(&self, arguments: &str, input: &str) -> String {
        let (status, out, errors) = self.run(arguments, input);
        assert_eq!((status, errors.as_str()), (0, ""));
        out
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, input: &str, wanted: i32, cause: &str) {
        let (status, out, errors) = self.run(arguments, input);
        assert_eq!(
            (status, out.as_str(), errors.lines().count()),
            (wanted, "", 1),
            "{arguments}: {errors}"
        );
        assert!(errors.contains(cause), "{arguments}: {errors}");
    }
}
