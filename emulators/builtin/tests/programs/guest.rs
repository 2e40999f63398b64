//! Small Palm applications, written in assembly.
//!
//! Statements end at a line's end or a semicolon. One that begins with the name of a system call
//! makes that call, with the operands after it as arguments; `&` passes an address. A4 points at
//! 128 bytes of scratch space, and every register may be used.

use std::{fs, process::Command};

use builtin::{Builtin, Options, Os};
use device::Device;
use palm_api::Kind;
use palm_db::ui::*;
use palm_db::{Database, Resource};

pub const NAME: &str = "Guest";
pub const CREATOR: [u8; 4] = *b"Gues";

fn expand(statement: &str) -> String {
    let (name, operands) = statement
        .trim()
        .split_once(' ')
        .unwrap_or((statement.trim(), ""));
    let Some(call) = palm_api::by_name(name) else {
        return format!("{statement}\n");
    };
    let operands: Vec<&str> = operands
        .split(", ")
        .filter(|operand| !operand.is_empty())
        .collect();
    assert_eq!(operands.len(), call.args.len(), "the arguments of {name}");
    let mut text = String::new();
    for (operand, kind) in operands.iter().zip(&call.args).rev() {
        text += &match (operand.strip_prefix('&'), kind) {
            (Some(place), _) => format!("pea {place}\n"),
            (_, Kind::Byte) => format!("move.b {operand},-(sp)\n"),
            (_, Kind::Word) => format!("move.w {operand},-(sp)\n"),
            _ => format!("move.l {operand},-(sp)\n"),
        };
    }
    if let Some(selector) = call.selector {
        text += &format!("moveq #{selector},d2\n");
    }
    let bytes: u32 = call.args.iter().map(|kind| kind.stack_bytes()).sum();
    text + &format!("trap #15\n.word {}\nlea {bytes}(sp),sp\n", call.trap)
}

/// Machine code, with nothing added.
pub fn assemble(source: &str) -> Vec<u8> {
    let directory = tempfile::tempdir().unwrap();
    let source: String = source.split(['\n', ';']).map(expand).collect();
    fs::write(directory.path().join("guest.s"), source).unwrap();
    for line in [
        "m68k-linux-gnu-as -m68020 --register-prefix-optional guest.s -o guest.o",
        "m68k-linux-gnu-objcopy -O binary -j .text guest.o guest.bin",
    ] {
        let words: Vec<&str> = line.split(' ').collect();
        let status = Command::new(words[0])
            .args(&words[1..])
            .current_dir(&directory)
            .status();
        assert!(
            status
                .expect("these tests need m68k binutils: run scripts/setup")
                .success()
        );
    }
    fs::read(directory.path().join("guest.bin")).unwrap()
}

pub fn resource(kind: &[u8; 4], id: u16, data: Vec<u8>) -> Resource {
    Resource {
        kind: *kind,
        id,
        data,
    }
}

pub fn package(resources: Vec<Resource>) -> Vec<u8> {
    Database::resources(NAME, *b"appl", CREATOR, resources).to_bytes()
}

/// An application that runs `body` on any launch, with the launch code in D7. `body` may end
/// early by branching to `done`.
pub fn application(body: &str, more: Vec<Resource>) -> Vec<u8> {
    let code = assemble(&format!(
        "link a6,#-140; movem.l d3-d7/a2-a4,-(sp); lea -140(a6),a4
         SysAppStartup &-4(a6), &-8(a6), &-12(a6)
         move.l -4(a6),a0; move.w (a0),d7
         {body}
         done: ; SysAppExit -4(a6), -8(a6), -12(a6)
         moveq #0,d0; movem.l (sp)+,d3-d7/a2-a4; unlk a6; rts"
    ));
    let no_globals = [
        resource(b"code", 0, vec![0, 0, 0, 40, 0, 0, 0, 0]),
        resource(b"data", 0, vec![0; 43]),
    ];
    let mut resources = vec![resource(b"code", 1, code)];
    for new in more.into_iter().chain(no_globals).chain(interface()) {
        if !resources
            .iter()
            .any(|old| (old.kind, old.id) == (new.kind, new.id))
        {
            resources.push(new);
        }
    }
    package(resources)
}

fn bounds([x, y, width, height]: [i16; 4]) -> Bounds {
    Bounds {
        x,
        y,
        width,
        height,
    }
}

/// Form 1000, with menus; the dialog 1100; alert 1200; and the help string 1300.
fn interface() -> Vec<Resource> {
    let control = |id, style, text: &str, place| {
        let (bounds, text) = (bounds(place), text.into());
        Object::Control(Control {
            id,
            bounds,
            style,
            usable: true,
            on: false,
            font: 0,
            text,
        })
    };
    let form = |id, place, menu, objects| {
        let (bounds, modal) = (bounds(place), menu == 0);
        let form = Form {
            id,
            bounds,
            modal,
            save_behind: modal,
            menu,
            help: 0,
            default_button: 0,
            objects,
        };
        resource(b"tFRM", id, form.to_bytes())
    };
    let item = |id, shortcut, text: &str| MenuItem {
        id,
        shortcut,
        text: text.into(),
    };
    let menu = |title: &str, title_place, place, items| Menu {
        title: title.into(),
        title_bounds: bounds(title_place),
        bounds: bounds(place),
        items,
    };
    let menus = vec![
        menu(
            "Open",
            [4, 0, 34, 12],
            [6, 14, 70, 38],
            vec![
                item(1, Some('A'), "Alert"),
                item(2, Some('H'), "Help"),
                item(9, None, "-"),
                item(3, Some('W'), "Dialog"),
            ],
        ),
        menu(
            "More",
            [38, 0, 34, 12],
            [40, 14, 60, 11],
            vec![item(4, None, "Plain")],
        ),
    ];
    let alert = Alert {
        kind: AlertKind::Confirmation,
        help: 0,
        default_button: 1,
        title: "Question".into(),
        text: "^1".into(),
        buttons: vec!["OK".into(), "Not just now".into()],
    };
    let help: String = (1..=30).map(|number| format!("Line {number}\n")).collect();
    vec![
        form(
            1000,
            [0, 0, 160, 160],
            1000,
            vec![
                Object::Title("Guest".into()),
                control(1001, ControlStyle::Button, "Press", [100, 110, 35, 12]),
                control(1002, ControlStyle::Checkbox, "Tick", [5, 70, 60, 12]),
                Object::Label {
                    id: 1003,
                    at: [90, 70],
                    usable: true,
                    font: 1,
                    text: "Label".into(),
                },
            ],
        ),
        form(
            1100,
            [2, 100, 156, 58],
            0,
            vec![
                Object::Title("Dialog".into()),
                control(1101, ControlStyle::Button, "OK", [5, 41, 36, 12]),
            ],
        ),
        resource(b"MBAR", 1000, MenuBar { menus }.to_bytes()),
        resource(b"Talt", 1200, alert.to_bytes()),
        resource(b"tSTR", 1300, [help.trim_end().as_bytes(), &[0]].concat()),
    ]
}

/// Opens form 1000, as A3.
pub const OPEN: &str = "FrmInitForm #1000; move.l a0,a3; FrmSetActiveForm a3; FrmDrawForm a3";

/// Handles events until asked to stop, then closes the form in A3.
pub const EVENT_LOOP: &str = "
    next: ; EvtGetEvent a4, #-1
    SysHandleEvent a4; tst.b d0; bne next
    MenuHandleEvent #0, a4, &24(a4); tst.b d0; bne next
    FrmHandleEvent a3, a4
    cmp.w #22,(a4); bne next
    FrmEraseForm a3; FrmDeleteForm a3";

pub fn device(os: Os, prc: &[u8]) -> Builtin {
    let mut device = Builtin::new(Options {
        os,
        ..Options::default()
    })
    .unwrap();
    device.install(prc).unwrap();
    device
}

/// A device on which `body` has been launched, but has not yet run.
pub fn launched(os: Os, body: &str) -> Builtin {
    let mut device = device(os, &application(body, Vec::new()));
    device.launch(NAME).unwrap();
    device
}

pub fn tap(device: &mut dyn Device, x: u16, y: u16) {
    device.pen_down(x, y).unwrap();
    device.pen_up().unwrap();
    device.settle().unwrap();
}

/// A statement that stores `bytes` bytes from `address` for [`report`].
pub fn reporting(address: &str, bytes: &str) -> String {
    format!(
        "PrefSetAppPreferencesV10 #{}, #1, {address}, {bytes}",
        u32::from_be_bytes(CREATOR)
    )
}

/// The words that the guest has stored as its preference.
pub fn report(device: &mut dyn Device) -> Vec<u16> {
    let names = ["Saved Preferences", "System Preferences"];
    let file = names
        .into_iter()
        .find_map(|name| device.export(name).unwrap());
    let preferences = Database::parse(&file.unwrap()).unwrap();
    let record = preferences.resource(&CREATOR, 0).unwrap_or(&[0; 2]);
    record[2..]
        .chunks(2)
        .map(|pair| u16::from_be_bytes([pair[0], pair[1]]))
        .collect()
}
