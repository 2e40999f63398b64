//! `lightsout run --prefs`, with files and interruptions as awkward as a desktop's.

use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use palm_db::{Database, Resource, SavedPreferences};
use scenario::prefs::RECORD;

use crate::desk::{Desk, LIGHTSOUT, WIN};
use crate::palm::{record_of, say};

const RUN: &str = "run --prefs p.prc -";

/// A run that has won a puzzle and made a move, and is held up by output that nobody reads.
struct Stalled(Child);

impl Stalled {
    fn start(desk: &Desk, shell: &str) -> Self {
        let script = format!("{WIN}light 1 1\n{}", "show\n".repeat(600));
        desk.write("long.txt", script.as_bytes());
        let mut child = in_shell(desk, shell, "run --prefs p.prc long.txt")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).lines();
        lines.next().unwrap().unwrap();
        Self(child)
    }

    fn signal(self, name: &str) -> Self {
        let kill = format!("kill -{name} {}", self.0.id());
        let status = Command::new("sh").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
        self
    }

    fn finish(mut self) -> ExitStatus {
        io::copy(self.0.stdout.as_mut().unwrap(), &mut io::sink()).unwrap();
        self.0.wait().unwrap()
    }
}

/// The command, after some lines of shell.
fn in_shell(desk: &Desk, shell: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            &format!("{shell}\nexec \"$0\" {arguments}"),
            LIGHTSOUT,
        ])
        .current_dir(desk.path(""));
    command
}

/// A backup of other applications' records, with the game's as the last of them or without it.
fn crowded(entries: u16, with_game: bool) -> Vec<u8> {
    let resource = |kind, id, data| Resource { kind, id, data };
    let others = (0..entries - u16::from(with_game)).map(|id| resource(*b"else", id, vec![0, 1]));
    let game = with_game.then(|| resource(RECORD.0, 0, [vec![0, 1], record_of(|_| ())].concat()));
    let all = others.chain(game).collect();
    Database::resources("Saved Preferences", *b"sprf", *b"psys", all).to_bytes()
}

#[test]
fn a_second_run_is_refused_under_any_name() {
    let desk = Desk::new();
    fs::create_dir(desk.path("folder")).unwrap();
    symlink("../p.prc", desk.path("folder/link.prc")).unwrap();
    symlink(".", desk.path("here")).unwrap();
    // The file is new, and then it is not.
    for level in [2, 3] {
        let first = Stalled::start(&desk, "");
        _ = fs::hard_link(desk.path("p.prc"), desk.path("hard.prc"));
        for name in "p.prc folder/../p.prc folder/link.prc here/p.prc hard.prc".split(' ') {
            desk.fails(&format!("run --prefs {name} -"), WIN, 2, "already open");
        }
        desk.succeeds("run --prefs neighbour.prc -", WIN);
        assert!(first.finish().success());
        desk.succeeds(RUN, &format!("expect level {level}"));
        fs::remove_file(desk.path("hard.prc")).unwrap();
    }
}

#[test]
fn a_backup_that_was_replaced_meanwhile_is_kept() {
    let desk = Desk::new();
    let run = Stalled::start(&desk, "");
    let synced = include_bytes!("../fixtures/saved-preferences-1.prc");
    desk.write("p.prc", synced);
    assert_eq!(run.finish().code(), Some(2));
    assert_eq!(desk.read("p.prc"), synced);
}

#[test]
fn a_signal_keeps_what_was_played() {
    // Under `nohup` the game would rightly go on ignoring a hang-up.
    // SAFETY: it installs no handler.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let desk = Desk::new();
        let status = Stalled::start(&desk, "").signal(name).finish();
        assert_eq!(status.signal(), Some(number));
        desk.succeeds(RUN, "expect level 2\nexpect moves 1");
    }
    let desk = Desk::new();
    let under_nohup = Stalled::start(&desk, "trap '' HUP");
    assert!(under_nohup.signal("HUP").finish().success());
}

#[test]
fn a_kill_while_writing_leaves_the_old_file_and_no_other() {
    let desk = Desk::new();
    let old = crowded(1000, false);
    desk.write("p.prc", &old);
    desk.write("win.txt", WIN.as_bytes());
    // Passing the limit on a file's size is fatal.
    let limits = "ulimit -c 0; ulimit -f 1";
    let status = in_shell(&desk, limits, "run --prefs p.prc win.txt").status();
    assert!(status.unwrap().signal().is_some());
    assert_eq!(desk.read("p.prc"), old);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
    desk.succeeds(RUN, WIN);
}

#[test]
fn a_read_only_backup_is_read_but_never_written() {
    let desk = Desk::new();
    desk.succeeds(RUN, WIN);
    let old = desk.read("p.prc");
    fs::set_permissions(desk.path("p.prc"), Permissions::from_mode(0o444)).unwrap();
    desk.succeeds(RUN, "expect level 2");
    desk.fails(RUN, WIN, 2, "p.prc: it is read-only");
    assert_eq!(desk.read("p.prc"), old);
}

#[test]
fn links_stay_links_even_if_they_dangle() {
    let desk = Desk::new();
    fs::create_dir(desk.path("sync")).unwrap();
    for (link, target) in [
        ("p.prc", "sync/next.prc"),
        ("sync/next.prc", "real.prc"),
        ("lost.prc", "unmounted/real.prc"),
        ("circle.prc", "circle.prc"),
    ] {
        symlink(target, desk.path(link)).unwrap();
    }
    desk.succeeds(RUN, WIN);
    desk.succeeds(RUN, WIN);
    desk.succeeds("run --prefs sync/real.prc -", "expect level 3");
    desk.fails("run --prefs lost.prc -", WIN, 2, "no folder ./unmounted");
    desk.fails("run --prefs circle.prc -", WIN, 2, "in a circle");
    desk.fails("run --prefs sync -", WIN, 2, "not an ordinary file");
    desk.fails("run --prefs - -", WIN, 2, "must name a file");
    for link in ["p.prc", "sync/next.prc", "lost.prc", "circle.prc"] {
        assert!(desk.path(link).is_symlink());
    }
}

#[test]
fn root_leaves_the_file_its_owners() {
    let desk = Desk::new();
    if chown(desk.path(""), Some(1201), Some(1202)).is_err() {
        return say("SKIPPED: keeping a backup's owner, which only root can test");
    }
    let now = || fs::metadata(desk.path("p.prc")).unwrap();
    desk.succeeds(RUN, WIN);
    assert_eq!((now().uid(), now().gid()), (1201, 1202));
    chown(desk.path("p.prc"), Some(1203), Some(1204)).unwrap();
    fs::set_permissions(desk.path("p.prc"), Permissions::from_mode(0o640)).unwrap();
    desk.succeeds(RUN, WIN);
    assert_eq!(
        (now().uid(), now().gid(), now().mode() & 0o777),
        (1203, 1204, 0o640)
    );
}

#[test]
fn a_backup_that_cannot_take_the_record_is_left_whole() {
    let desk = Desk::new();
    let mut large = SavedPreferences::new();
    large.put(*b"else", 0, 1, &vec![0; (16 << 20) - 200]);
    for (old, cause) in [
        (crowded(u16::MAX, false), "at most 65,535 entries"),
        (large.to_bytes(), "over 16 MB"),
    ] {
        desk.write("p.prc", &old);
        desk.fails(RUN, WIN, 2, cause);
        assert!(desk.read("p.prc") == old);
    }
    desk.write("p.prc", &crowded(u16::MAX, true));
    desk.succeeds(RUN, WIN);
    desk.succeeds(RUN, "expect level 2");
}

#[test]
fn records_that_the_game_does_not_know_are_left_whole() {
    let desk = Desk::new();
    let mut old = SavedPreferences::new();
    old.put(RECORD.0, 3, 9, b"from a later version");
    old.put(RECORD.0, 900, -2, &[7; 3000]);
    desk.write("p.prc", &old.to_bytes());
    desk.succeeds(RUN, WIN);
    let new = SavedPreferences::parse(&desk.read("p.prc")).unwrap();
    assert!(new.get(RECORD.0, 0).is_some());
    for id in [3, 900] {
        assert_eq!(new.get(RECORD.0, id), old.get(RECORD.0, id));
    }
}
