//! The PRCs that the command writes, as a reader that is none of ours sees them.

use std::process::Command;

const LISTING: &str = r#"
    use Palm::PDB; use Palm::Raw;
    Palm::PDB::RegisterPRCHandlers("Palm::Raw", ["", ""]);
    my $prc = Palm::PDB->new;
    $prc->Load($ARGV[0]);
    print "$prc->{name}, $prc->{type}, $prc->{creator}, backup $prc->{attributes}{backup}\n";
    printf "%s %d %d\n", $_->{type}, $_->{id}, length $_->{data} for @{$prc->{resources}};
"#;

fn printed(command: &mut Command) -> String {
    let output = command.output().expect("it runs");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).expect("it prints text")
}

#[test]
fn libpalm_perl_lists_every_resource() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.prc");
    for options in [&[][..], &["--classic"]] {
        let mut lightsout = Command::new(env!("CARGO_BIN_EXE_lightsout"));
        printed(lightsout.arg("prc").args(options).arg("-o").arg(&file));
        let listing = printed(Command::new("perl").args(["-e", LISTING]).arg(&file));
        let (head, resources) = listing.split_once('\n').unwrap();
        assert_eq!(head, "Lights Out, appl, LOrs, backup 1");

        let expected =
            "code 0,code 1,data 0,pref 0,tAIB 1000,tAIB 1001,tAIN 1000,tver 1,tFRM,MBAR,Talt,tSTR";
        for wanted in expected.split(',') {
            let listed = resources
                .lines()
                .any(|line| line.starts_with(&format!("{wanted} ")));
            assert!(listed, "{wanted} is not among:\n{resources}");
        }

        let bytes = std::fs::read(&file).unwrap();
        let ours = palm_db::Database::parse(&bytes).unwrap();
        let each = ours.all_resources().iter().map(|resource| {
            let kind = String::from_utf8_lossy(&resource.kind);
            format!("{kind} {} {}\n", resource.id, resource.data.len())
        });
        assert_eq!(resources, each.collect::<String>());
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let mut lightsout = Command::new(env!("CARGO_BIN_EXE_lightsout"));
    let output = lightsout
        .args(["prc", "-o", "no/such/folder/game.prc"])
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), errors.lines().count()), (Some(2), 1));
    assert!(
        errors.contains("cannot write no/such/folder/game.prc"),
        "{errors}"
    );
}
