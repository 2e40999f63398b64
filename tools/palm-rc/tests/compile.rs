//! Text in, resources out; and a plain error for each mistake.

use palm_db::{
    Database,
    ui::{Alert, Bitmap, ControlStyle, Form, MenuBar, Object},
};
use std::{fs, path::Path};
use tempfile::TempDir;

const UI: &str = r#"
[application]
name = "Demo"
creator = "Demo"
version = "1.5"

[[form]]
id = "main"
bounds = [2, 80, 156, 78]
modal = true
title = "Demo"
menu = "bar"
objects = [
    { id = "ok", button = "OK", bounds = [5, 60, 36, 12], default = true },
    { id = "loud", checkbox = "Loud", bounds = [5, 20, 60, 12], hidden = true },
    { label = "Hello", at = [5, 40], font = "bold" },
    { bitmap = "dot", at = [90, 20], family = true },
]

[[menu_bar]]
id = "bar"
[[menu_bar.menu]]
title = "Board"
items = [
    { id = "first_board", boards = true, family = true },
    { id = "quit", text = "Quit", shortcut = "q" },
]

[[alert]]
id = "ask"
kind = "confirmation"
title = "Sure?"
text = "Café"
buttons = ["Yes", "No"]
default = 1

[[string_list]]
id = "words"
strings = [{ id = "extra", text = "More", family = true }, { id = "about", text = "v{version}" }]

[[bitmap]]
id = "dot"
family = true
pictures = [{ file = "dot.txt", screen = "black-and-white" }, { file = "dot.txt", screen = "colour" }]
colours = { '#' = "CCFF66" }
"#;

fn resources(ui: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::create_dir(dir.path().join("ui")).unwrap();
    for (name, text) in [
        ("ui/demo.toml", ui),
        (
            "boards.toml",
            "board = [{ title = 'Big' }, { title = 'Small' }]",
        ),
        ("dot.txt", "\u{FEFF}.#\r\n#. \r\n\r\n"),
        ("ragged.txt", "..\n.\n"),
    ] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

fn demo(family: bool) -> Database {
    palm_rc::application(resources(UI).path(), family, vec![]).unwrap()
}

#[test]
fn a_form_holds_its_objects() {
    let form = Form::parse(demo(true).resource(b"tFRM", 1).unwrap()).unwrap();
    assert_eq!(
        (form.bounds, form.modal, form.menu, form.default_button),
        ([2, 80, 156, 78].into(), true, 4, 2)
    );
    let [
        Object::Title(title),
        Object::Control(ok),
        Object::Control(loud),
        label,
        dot,
    ] = &form.objects[..]
    else {
        panic!("{form:?}");
    };
    assert_eq!((&title[..], &ok.text[..], ok.usable), ("Demo", "OK", true));
    assert_eq!(
        (loud.id, loud.style, loud.usable),
        (3, ControlStyle::Checkbox, false)
    );
    assert_eq!(
        label,
        &Object::Label {
            id: 0,
            at: [5, 40],
            usable: true,
            font: 1,
            text: "Hello".into()
        }
    );
    assert_eq!(
        dot,
        &Object::Bitmap {
            id: 10,
            at: [90, 20],
            usable: true
        }
    );
}

#[test]
fn classic_leaves_the_family_out_and_keeps_every_number() {
    let items = |family| {
        let bar = MenuBar::parse(demo(family).resource(b"MBAR", 4).unwrap()).unwrap();
        bar.menus[0]
            .items
            .iter()
            .map(|i| format!("{} {} {}", i.id, i.text, i.shortcut.unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(items(true), ["5 Big 1", "6 Small 2", "7 Quit Q"]);
    assert_eq!(items(false), ["7 Quit Q"]);
    assert_eq!(demo(true).resource(b"tSTR", 8).unwrap(), b"More\0v1.5\0");
    assert_eq!(demo(false).resource(b"tSTR", 8).unwrap(), b"\0v1.5\0");
    assert_eq!(demo(false).resource(b"Tbmp", 10), None);

    let ids = palm_rc::ids(resources(UI).path(), false).unwrap();
    assert_eq!(ids, palm_rc::ids(resources(UI).path(), true).unwrap());
    for line in [
        "CREATOR: u32 = 0x44656D6F;",
        "QUIT: u16 = 7;",
        "ABOUT: u8 = 1;",
    ] {
        assert!(ids.contains(line), "{ids}");
    }
}

#[test]
fn alerts_and_pictures_are_compiled() {
    let demo = demo(true);
    let bytes = demo.resource(b"Talt", 9).unwrap();
    assert_eq!(bytes, b"\0\x01\0\0\0\x02\0\x01Sure?\0Caf\xE9\0Yes\0No\0");
    assert_eq!(Alert::parse(bytes).unwrap().buttons, ["Yes", "No"]);
    let family = Bitmap::parse_family(demo.resource(b"Tbmp", 10).unwrap()).unwrap();
    assert_eq!(
        [&family[0].pixels, &family[1].pixels],
        [&[0, 1, 1, 0], &[5, 126, 126, 5]]
    );
}

#[test]
fn a_mistake_is_named_with_its_file_and_entry() {
    for (from, to, expected) in [
        ("modal", "modl", "demo.toml:10: unknown field `modl`"),
        (
            "\"OK\"",
            "\"Much too long\"",
            "demo.toml: main: ok: \"Much too long\" is 57 pixels wide, with room for 36",
        ),
        (
            "[5, 60,",
            "[5, 70,",
            "demo.toml: main: ok: it is not within its form",
        ),
        (
            "menu = \"bar\"",
            "menu = \"ask\"",
            "demo.toml: main: no MenuBar has the id \"ask\"",
        ),
        (
            "\"quit\"",
            "\"ok\"",
            "demo.toml: the id \"ok\" is already taken",
        ),
        ("\"loud\"", "\"ok\"", "demo.toml: main: ok is in it twice"),
        (
            "\"q\"",
            "\"2\"",
            "demo.toml: bar: two items have the shortcut 2",
        ),
        (
            "Café",
            "Wait…",
            "demo.toml: ask: '…' is not in every Palm's character set",
        ),
        (
            "default = 1",
            "default = 2",
            "demo.toml: ask: it has no button 2",
        ),
        (
            "dot.txt",
            "ragged.txt",
            "demo.toml: dot: ragged.txt: line 2 is not 2 pixels",
        ),
        (
            "CCFF66",
            "CCFF67",
            "demo.toml: dot: dot.txt: line 1: \"CCFF67\" is not RRGGBB",
        ),
        (
            "\"colour\"",
            "\"high-density\"",
            "demo.toml: dot: dot.txt must be 4×4",
        ),
    ] {
        let error = palm_rc::ids(resources(&UI.replace(from, to)).path(), true).unwrap_err();
        let error = format!("{error:#}");
        assert!(error.contains(expected) && !error.contains('\n'), "{error}");
    }
    let needy = resources(&UI.replace("20], family = true", "20]"));
    let error = palm_rc::ids(needy.path(), false).unwrap_err().to_string();
    assert!(
        error.ends_with("main needs dot, which only the whole build has"),
        "{error}"
    );
}

#[test]
fn the_game_has_an_icon_for_each_screen() {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../resources");
    let shapes = |family, id| {
        let game = palm_rc::application(&dir, family, vec![]).unwrap();
        let icon = Bitmap::parse_family(game.resource(b"tAIB", id).unwrap()).unwrap();
        icon.iter()
            .map(|b| (b.width, b.height, b.depth))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        shapes(true, 1000),
        [(32, 22, 1), (32, 22, 2), (32, 22, 8), (64, 44, 8)]
    );
    assert_eq!(shapes(true, 1001), [(15, 9, 1), (15, 9, 8), (30, 18, 8)]);
    assert_eq!(
        [shapes(false, 1000), shapes(false, 1001)],
        [[(32, 22, 1)], [(15, 9, 1)]]
    );
}
