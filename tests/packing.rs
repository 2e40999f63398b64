//! What is in the PRCs that the command writes.

use palm_db::Database;
use palm_db::ui::{Alert, AlertKind, Bitmap, MenuBar};
use puzzles::Board;
use std::{path::Path, process::Command};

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

        let expected = "code 0,code 1,data 0,pref 0,tAIB 1000,tAIB 1001,tAIN 1000,taic 1000,tver 1,tFRM,MBAR,Talt,tSTR";
        for wanted in expected.split(',') {
            let listed = resources
                .lines()
                .any(|line| line.starts_with(&format!("{wanted} ")));
            assert!(listed, "{wanted} is not among:\n{resources}");
        }

        let bytes = std::fs::read(&file).unwrap();
        let ours = Database::parse(&bytes).unwrap();
        let each = ours.all_resources().iter().map(|resource| {
            let kind = String::from_utf8_lossy(&resource.kind);
            format!("{kind} {} {}\n", resource.id, resource.data.len())
        });
        assert_eq!(resources, each.collect::<String>());
    }
}

fn game(whole: bool) -> Database {
    let path = [env!("LIGHTSOUT_CLASSIC_PRC"), env!("LIGHTSOUT_PRC")][usize::from(whole)];
    Database::parse(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn there_is_an_icon_for_each_screen() {
    let shapes = |whole, id| {
        let icon = Bitmap::parse_family(game(whole).resource(b"tAIB", id).unwrap()).unwrap();
        icon.iter()
            .map(|b| (b.width, b.height, b.depth))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        shapes(true, 1000),
        [(32, 32, 1), (32, 22, 2), (32, 22, 8), (64, 44, 8)]
    );
    assert_eq!(shapes(true, 1001), [(15, 9, 1), (15, 9, 8), (30, 18, 8)]);
    assert_eq!(
        [shapes(false, 1000), shapes(false, 1001)],
        [[(32, 32, 1)], [(15, 9, 1)]]
    );
}

#[test]
fn the_large_icon_is_blank_where_palm_os_1_writes_its_name() {
    let icon = Bitmap::parse_family(game(true).resource(b"tAIB", 1000).unwrap()).unwrap();
    let (shown, below) = icon[0].pixels.split_at(32 * 22);
    assert!(below == [0; 32 * 10] && shown.contains(&1));
}

#[test]
fn it_is_filed_numbered_and_warns_as_palm_advises() {
    for game in [game(true), game(false)] {
        assert_eq!(game.resource(b"taic", 1000).unwrap(), b"Games\0");
        for resource in game.all_resources() {
            let is_fixed = [b"code", b"data", b"pref", b"rloc", b"tver"].contains(&&resource.kind);
            assert!(is_fixed || resource.id > 128, "{resource:?}");
        }
        let alerts = game.all_resources().iter().filter(|r| &r.kind == b"Talt");
        let questions: Vec<_> = alerts
            .map(|alert| Alert::parse(&alert.data).unwrap())
            .filter(|alert| alert.buttons == ["OK", "Cancel"])
            .map(|alert| alert.kind)
            .collect();
        assert_eq!(questions, [AlertKind::Warning]);
    }
}

#[test]
fn both_board_menus_have_every_board_in_order() {
    let game = game(true);
    let bars = game.all_resources().iter().filter(|r| &r.kind == b"MBAR");
    let menus: Vec<_> = bars
        .flat_map(|bar| MenuBar::parse(&bar.data).unwrap().menus)
        .filter(|menu| menu.title == "Board")
        .collect();
    assert_eq!(menus.len(), 2);
    for menu in menus {
        for (place, board) in (0..).zip(Board::every()) {
            let item = &menu.items[usize::from(place)];
            assert_eq!(item.text.as_bytes(), board.title());
            assert_eq!(item.id, menu.items[0].id + place);
            assert_eq!(item.shortcut, char::from_digit(u32::from(place) + 1, 10));
        }
    }
}

#[test]
#[expect(deprecated)]
fn the_resources_compile_to_either_build_without_their_crate() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("resources");
    for whole in [true, false] {
        let game = game(whole);
        let mut packed = game.all_resources().to_vec();
        packed.retain(|r| ![b"code", b"data", b"pref", b"rloc"].contains(&&r.kind));
        let mut compiled = palm_rc::compile(&folder, whole).unwrap();
        for list in [&mut packed, &mut compiled] {
            list.sort_by_key(|resource| (resource.kind, resource.id));
        }
        assert!(packed == compiled, "whole: {whole}");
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
