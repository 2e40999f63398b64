//! Files: written and read back, cut short, and read by an independent program.

use palm_db::{Database, Entries, Record, Resource, SavedPreferences};
use std::{
    io::Write,
    process::{Command, Stdio},
};

fn application() -> Database {
    let resource = |kind: &[u8; 4], id, data: &[u8]| Resource {
        kind: *kind,
        id,
        data: data.into(),
    };
    let list = vec![
        resource(b"tver", 1, b"2.0\0"),
        resource(b"code", 1, b"Nu"),
        resource(b"tSTR", 7, b""),
    ];
    Database::resources("Caf\u{e9}", *b"appl", *b"Test", list)
}

#[test]
fn both_kinds_of_database_are_read_back() {
    let records = Database {
        info: [b"app".into(), b"sort".into()],
        entries: Entries::Records(vec![Record {
            attributes_and_id: 0x4000_0001,
            data: b"one".into(),
        }]),
        ..application()
    };
    for database in [application(), records] {
        assert_eq!(Database::parse(&database.to_bytes()).unwrap(), database);
    }
}

#[test]
fn every_truncation_of_an_application_is_called_so() {
    let bytes = application().to_bytes();
    for length in 0..bytes.len() {
        let error = format!("{:#}", Database::parse(&bytes[..length]).unwrap_err());
        assert!(
            error.starts_with("truncated") && !error.contains('\n'),
            "{length}: {error}"
        );
    }
}

#[test]
fn an_offset_into_the_list_and_a_text_file_are_refused() {
    let mut bytes = application().to_bytes();
    bytes[87] = 80;
    assert_eq!(
        Database::parse(&bytes).unwrap_err().to_string(),
        "damaged: its entries overlap"
    );
    assert!(
        Database::parse(&[b'x'; 200])
            .unwrap_err()
            .to_string()
            .starts_with("not a Palm database")
    );
}

#[test]
fn a_preference_is_replaced_and_the_others_are_untouched() {
    let mut saved = SavedPreferences::new();
    saved.put(*b"memo", 0, 3, b"theirs");
    saved.put(*b"Demo", 0, 1, b"old");
    saved.put(*b"Demo", 1, 1, b"last");
    let before = saved.to_bytes();

    let mut saved = SavedPreferences::parse(&before).unwrap();
    saved.put(*b"Demo", 0, 1, b"new");
    let at = before
        .windows(5)
        .position(|bytes| bytes == b"\0\x01old")
        .unwrap()
        + 2;
    assert_eq!(
        saved.to_bytes(),
        [&before[..at], b"new", &before[at + 3..]].concat()
    );
    let theirs = saved.get(*b"memo", 0).unwrap();
    assert_eq!((theirs.version, theirs.data), (3, &b"theirs"[..]));
    assert_eq!(saved.get(*b"memo", 1), None);
}

#[test]
fn another_database_is_not_taken_for_preferences() {
    let error = SavedPreferences::parse(&application().to_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "it holds the database \"Caf\u{e9}\", not \"Saved Preferences\""
    );
}

#[test]
fn libpalm_perl_reads_what_is_written() {
    let script = r#"use Palm::PDB; use Palm::Raw; Palm::PDB::RegisterPRCHandlers("Palm::Raw", "");
        my $d = Palm::PDB->new; $d->Load($ARGV[0]);
        print "$d->{type} $d->{creator} $d->{attributes}{backup}";
        print " $_->{type}/$_->{id}/", length $_->{data} for @{$d->{resources}}"#;
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&application().to_bytes()).unwrap();
    let perl = Command::new("perl")
        .args(["-e", script])
        .arg(file.path())
        .stderr(Stdio::inherit())
        .output();
    let listing = perl.expect("this test needs perl and libpalm-perl").stdout;
    assert_eq!(
        String::from_utf8_lossy(&listing),
        "appl Test 1 code/1/2 tSTR/7/0 tver/1/4"
    );
}

#[test]
#[should_panic(expected = "at most 65535 entries")]
fn a_count_that_does_not_fit_is_never_written() {
    let mut database = application();
    let resource = database.all_resources()[0].clone();
    database.entries = Entries::Resources(vec![resource; 1 << 16]);
    database.to_bytes();
}
