//! Text in, resources out; and a plain error for each mistake.

use palm_db::{
    Database,
    ui::{Alert, Bitmap, ControlStyle, Form, MenuBar, Object},
};
use palm_rc::{Compiled, Features};
use std::fs;
use tempfile::TempDir;

const UI: &str = r#"
[application]
name = "Demo"
creator = "Demo"
version = "1.5"
category = "Games"
characters = "latin"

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
    { bitmap = "dot", at = [90, 20], extras = true },
]

[[menu_bar]]
id = "bar"
[[menu_bar.menu]]
title = "Size"
items = [
    { id = "first_size", file = "sizes.toml", extras = true },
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
strings = [{ id = "extra", text = "More", extras = true }, { id = "about", text = "v{version}" }]

[[bitmap]]
id = "dot"
extras = true
pictures = [{ file = "dot.txt", screen = "black-and-white" }, { file = "dot.txt", screen = "colour" }]
colours = { '#' = "CCFF66" }

[[colour_list]]
id = "inks"
colours = ["FFFFFF", "FF00FF", "000033", "000000"]
"#;

const MANIFEST: &str = r#"
[features]
default = ["extras"]
extras = ["dep:more", "other/extras"]
loud = []
"#;

fn resources(ui: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::create_dir(dir.path().join("ui")).unwrap();
    for (name, text) in [
        ("ui/demo.toml", ui),
        ("Cargo.toml", MANIFEST),
        (
            "sizes.toml",
            "items = [{ text = 'Big', shortcut = '1' }, { text = 'Small', shortcut = '2' }]",
        ),
        ("dot.txt", "\u{FEFF}.#\r\n#. \r\n\r\n"),
        ("ragged.txt", "..\n.\n"),
    ] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

fn compile(ui: &str, chosen: &[&str]) -> anyhow::Result<Compiled> {
    let dir = resources(ui);
    Compiled::new(dir.path(), &Features::of_crate(dir.path(), chosen)?)
}

fn demo(whole: bool) -> Database {
    let chosen = if whole { "default" } else { "loud" };
    compile(UI, &[chosen]).unwrap().application
}

#[test]
fn a_form_holds_its_objects() {
    let form = Form::parse(demo(true).resource(b"tFRM", 1000).unwrap()).unwrap();
    assert_eq!(
        (form.bounds, form.modal, form.menu, form.default_button),
        ([2, 80, 156, 78].into(), true, 1003, 1001)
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
        (1002, ControlStyle::Checkbox, false)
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
            id: 1009,
            at: [90, 20],
            usable: true
        }
    );
}

#[test]
fn a_feature_that_is_off_leaves_its_entries_out_and_keeps_every_number() {
    let items = |whole| {
        let bar = MenuBar::parse(demo(whole).resource(b"MBAR", 1003).unwrap()).unwrap();
        bar.menus[0]
            .items
            .iter()
            .map(|i| format!("{} {} {}", i.id, i.text, i.shortcut.unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(items(true), ["1004 Big 1", "1005 Small 2", "1006 Quit Q"]);
    assert_eq!(items(false), ["1006 Quit Q"]);
    assert_eq!(demo(true).resource(b"tSTR", 1007).unwrap(), b"More\0v1.5\0");
    assert_eq!(demo(false).resource(b"tSTR", 1007).unwrap(), b"\0v1.5\0");
    assert_eq!(demo(false).resource(b"Tbmp", 1009), None);

    let ids = compile(UI, &[]).unwrap().ids;
    assert_eq!(ids, compile(UI, &["extras"]).unwrap().ids);
    for line in [
        "CREATOR: u32 = 0x44656D6F;",
        "QUIT: u16 = 1006;",
        "ABOUT: u8 = 1;",
        "INKS: [u8; 4] = [0, 5, 209, 255];",
    ] {
        assert!(ids.contains(line), "{ids}");
    }
}

#[test]
fn alerts_and_pictures_are_compiled() {
    let demo = demo(true);
    assert_eq!(demo.resource(b"taic", 1000).unwrap(), b"Games\0");
    let bytes = demo.resource(b"Talt", 1008).unwrap();
    assert_eq!(bytes, b"\0\x01\0\0\0\x02\0\x01Sure?\0Caf\xE9\0Yes\0No\0");
    assert_eq!(Alert::parse(bytes).unwrap().buttons, ["Yes", "No"]);
    let family = Bitmap::parse_family(demo.resource(b"Tbmp", 1009).unwrap()).unwrap();
    assert_eq!(
        [&family[0].pixels, &family[1].pixels],
        [&[0, 1, 1, 0], &[5, 126, 126, 5]]
    );
}

#[test]
fn a_mistake_is_named_with_its_file_and_entry() {
    for (from, to, expected) in [
        ("modal", "modl", "demo.toml:12: unknown field `modl`"),
        (
            "\"latin\"",
            "\"ascii\"",
            "demo.toml: ask: 'é' is not in every Palm's",
        ),
        (
            "characters",
            "# characters",
            "demo.toml: ask: 'é' is not in every Palm's",
        ),
        (
            "Games",
            "Games and Puzzles",
            "its category must have 1 to 15",
        ),
        ("extras", "extra", "unknown field `extra`"),
        ("hidden", "visible", "demo.toml:17: unknown field `visible`"),
        (
            "version = \"1.5\"",
            "version = \"1.5\"\nloud = true",
            "demo.toml:6: unknown field `FEATURE`",
        ),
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
        let error = compile(&UI.replace(from, to), &["default"]).unwrap_err();
        let error = format!("{error:#}");
        assert!(error.contains(expected) && !error.contains('\n'), "{error}");
    }
    let needy = UI.replace("20], extras = true", "20]");
    let error = compile(&needy, &[]).unwrap_err().to_string();
    assert!(
        error.ends_with("main needs dot, which this build leaves out"),
        "{error}"
    );
}

#[test]
fn ids_stop_short_of_the_systems() {
    let with_strings = |count| {
        let each = (0..count).map(|n| format!("[[string]]\nid = 's{n}'\ntext = ''\n"));
        compile(&format!("{UI}{}", each.collect::<String>()), &[])
    };
    assert!(with_strings(8990).unwrap().ids.contains("u16 = 9999;"));
    let error = format!("{:#}", with_strings(8991).unwrap_err());
    assert!(error.ends_with("there are over 9000 ids"), "{error}");
}

#[test]
fn strings_are_packed_unless_they_are_excepted_or_the_system_reads_them() {
    fn unpack(byte: u8, pairs: &[u8]) -> Vec<u8> {
        match byte {
            b'\n' | b' '..0x80 => vec![byte],
            _ => [0, 1]
                .map(|half| unpack(pairs[2 * usize::from(byte ^ 0x80) + half], pairs))
                .concat(),
        }
    }
    let long = "the light that is lit lights the lights, aaaaaaa";
    let ui = format!(
        "[application]\nname = 'A'\ncreator = 'Test'\nversion = '1'\ncharacters = 'ascii'\n\
         [packed_text]\nextras = true\nexcept = ['the ligh.']\n\
         [[form]]\nid = 'main'\nbounds = [0, 0, 160, 160]\nhelp = 'tips'\n\
         [[string_list]]\nid = 'list'\n\
         strings = [{{ id = 'short', text = 'the ligh.' }}, {{ id = 'long', text = '{long}' }}]\n\
         [[string]]\nid = 'tips'\ntext = '{long}'\n"
    );
    let [packed, plain] = [&["extras"][..], &[]].map(|on| compile(&ui, on).unwrap().application);
    assert!(plain.resource(b"pair", 1000).is_none());
    assert_eq!(
        packed.resource(b"tSTR", 1002).unwrap(),
        plain.resource(b"tSTR", 1002).unwrap()
    );
    let (list, pairs) = (
        packed.resource(b"tSTR", 1001).unwrap(),
        packed.resource(b"pair", 1000).unwrap(),
    );
    let rest = list.strip_prefix(b"the ligh.\0").unwrap();
    let codes = rest.split(|&byte| byte == 0).next().unwrap();
    let text: Vec<u8> = codes.iter().flat_map(|&byte| unpack(byte, pairs)).collect();
    assert_eq!(text, long.as_bytes());
    assert!(codes.len() < long.len() / 2 && codes.len() * 9 / 4 + 16 >= long.len());

    let error = compile(&ui.replace("['the", "['a"), &["extras"]).unwrap_err();
    assert!(error.to_string().contains("no string begins"), "{error}");

    let error = compile(&ui.replace("ascii", "latin"), &["extras"]).unwrap_err();
    assert!(error.to_string().contains("[packed_text] needs"), "{error}");
}

#[test]
fn an_entry_needs_all_its_features_and_a_feature_may_change_words() {
    let marks = r#""More", extras = true, loud = true, loud_file = "dot.txt" }"#;
    let ui = UI.replace(r#""More", extras = true }"#, marks);
    let ui = ui.replace(r#""v{version}""#, r#""v", loud_text = "V{version}""#);
    for (chosen, expected) in [
        (&["extras"][..], &b"\0v\0\0"[..]),
        (&["loud"], b"\0V1.5\0"),
        (&["loud", "extras"], b"More\n\n.#\n#.\0V1.5\0\0"),
    ] {
        let demo = compile(&ui, chosen).unwrap().application;
        assert_eq!(demo.resource(b"tSTR", 1007).unwrap(), expected);
    }
}

#[test]
#[expect(deprecated)]
fn with_no_crate_a_folder_may_name_one_feature_but_no_misspelt_key() {
    let unsaid = resources(&UI.replace("characters", "# characters"));
    for whole in [true, false] {
        let compiled = palm_rc::application(unsaid.path(), whole, vec![]);
        assert_eq!(compiled.unwrap(), demo(whole));
    }
    for (from, to, expected) in [
        ("modal", "modl", "unknown field `modl`"),
        ("hidden", "modal", "unknown field `modal`"),
        ("20], extras", "20], extrs", "taken to be `extras`"),
        ("\"dot\"\nextras", "\"dot\"\nextrs", "taken to be `extrs`"),
    ] {
        let error = palm_rc::ids(resources(&UI.replace(from, to)).path(), true).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
