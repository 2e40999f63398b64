//! The events that forms, menus and dialogs give, and where they put their text.

use device::{Device, Font, Frame, Glyph, Key};

use crate::guest::*;

/// Words in each font that are looked for on the screen.
const WORDS: [(Font, &str); 2] = [
    (Font::Standard, "Press Tick OK Not Done"),
    (
        Font::Bold,
        "Guest Label Open More Alert Plain Dialog Question Short first middle end. Tips Line 11 20",
    ),
];

/// What the user does in each story: a key, a tap at x,y, the pen put down at +x,y or lifted,
/// or a wait of 1.2 seconds.
const STORIES: &[&str] = &[
    "",
    "80,50",
    "110,115",
    "+110,115",
    "+110,115 +110,50 lift",
    "10,75",
    "10,5",
    "100,5",
    "x up down left right select",
    "menu",
    "menu menu",
    "menu x",
    "menu down",
    "menu 120,140",
    "menu 140,6",
    "menu 50,6 menu menu",
    "menu 50,6 50,20",
    "menu 50,6 50,20 select",
    "menu 20,38",
    "menu +20,30 +120,140 lift",
    "menu +20,6 +20,46 lift",
    "menu +20,30",
    "command",
    "command q",
    "command 80,50",
    "command 80,50 w",
    "command down",
    "command wait w",
    "command wait wait w",
    "command wait wait wait w",
    "menu command w",
    "command a",
    "menu 20,20 10,147",
    "command w 80,50 80,105",
    "command w 10,147",
    "n",
    "n 10,147",
    "command h down",
    "command h 149,154 149,154 149,154 149,146",
];

/// Logs each event with who handled it (1 the system, 2 the menus, 3 the form) and whether the
/// form's window is then the active one. Menu items 1 to 4 open things, and `n` draws two
/// words and covers the lower with a dialog, while all of the heap is taken.
fn logger() -> Vec<u8> {
    let body = format!(
        r#"tst.w d7; bne done
        MemPtrNew #4000; move.l a0,a2; move.l a0,d6; {OPEN}; move.l a3,d5
        next: ; EvtGetEvent a2, #-1; move.l a2,a4; lea 28(a2),a2
        move.w #1,24(a4); SysHandleEvent a4; tst.b d0; bne handled
        move.w #2,24(a4); MenuHandleEvent #0, a4, &26(a4); tst.b d0; bne handled
        move.w #3,24(a4); FrmHandleEvent a3, a4; tst.b d0; bne handled
        clr.w 24(a4)
        handled: ; WinGetActiveWindow; moveq #0,d0; cmp.l a0,a3; seq d0; move.w d0,26(a4)
        cmp.w #4,(a4); bne pressed; cmp.w #110,8(a4); bne next
        WinDrawChars &upper(pc), #3, #100, #30; WinDrawChars &lower(pc), #4, #100, #130
        FrmInitForm #1100; move.l a0,a3; FrmSetActiveForm a3; moveq #0,d3; move.l #32000,d4
        take: ; MemPtrNew d4; move.l a0,d0; beq less; move.l d3,(a0); move.l a0,d3; bra take
        less: lsr.l #1,d4; cmp.w #1000,d4; bge take; FrmDrawForm a3
        give: move.l d3,a0; move.l (a0),d3; MemChunkFree a0; tst.l d3; bne give; bra next
        upper: .ascii "Not"; lower: .ascii "Done"; .even
        pressed: cmp.w #9,(a4); bne chosen; cmp.l d5,a3; beq next
        FrmEraseForm a3; FrmDeleteForm a3; move.l d5,a3; FrmSetActiveForm a3
        chosen: cmp.w #22,(a4); beq stop; cmp.w #21,(a4); bne next
        MenuEraseStatus #0
        move.w 8(a4),d0; subq.w #2,d0; bmi alert; beq help; subq.w #1,d0; bne short
        FrmInitForm #1100; move.l a0,a3; FrmSetActiveForm a3; FrmDrawForm a3; bra next
        short: ; FrmCustomAlert #1200, &word(pc), #0, #0; bra next
        word: .asciz "Short"
        help: ; FrmHelp #1300; bra next
        alert: ; FrmCustomAlert #1200, &text(pc), #0, #0; move.w d0,10(a4); bra next
        text: .asciz "The first of several lines is here.\nThe middle has a well-known hyphen, and then comes the end."; .even
        stop: cmp.l d5,a3; beq last; FrmEraseForm a3; FrmDeleteForm a3
        last: ; FrmEraseForm d5; FrmDeleteForm d5
        move.l a2,d3; sub.l d6,d3; {}; MemChunkFree d6"#,
        reporting("d6", "d3")
    );
    application(&body, Vec::new())
}

fn describe(entry: &[u16]) -> Option<String> {
    let (x, y, first) = (entry[2] as i16, entry[3] as i16, entry[4]);
    let event = match entry[0] {
        // The system wakes an app when it likes, and real pens tremble.
        0 | 3 => return None,
        // What the system keeps to itself differs from model to model.
        1 | 2 | 4 if entry[12] == 1 => return None,
        1 if entry[12] == 2 => "down".into(),
        1 => format!("down({x},{y})"),
        2 => "up".into(),
        4 => format!("key({first:#x},{:#x},{})", entry[5], entry[6] & 8),
        5 => "enter".into(),
        6 => "exit".into(),
        7 | 8 => format!(
            "{}({first})",
            if entry[0] == 7 { "ctlEnter" } else { "ctlExit" }
        ),
        9 => format!("ctlSelect({first},{})", entry[7] >> 8),
        21 if first == 1 => format!("menu(1)={}", entry[5]),
        21 => format!("menu({first})"),
        22 => "stop".into(),
        kind => format!("{kind:#x}"),
    };
    let handler = ["", "", ":menu", ":form"][usize::from(entry[12])];
    Some(format!(
        "{event}{handler}{}",
        if entry[13] == 0 { "*" } else { "" }
    ))
}

/// Where a word first stands, in any two colours.
fn find(frame: &Frame, font: &[Glyph], word: &str) -> Option<(usize, usize)> {
    let glyphs: Vec<&Glyph> = word
        .chars()
        .map(|c| font.iter().find(|glyph| glyph.character == c).unwrap())
        .collect();
    let (scale, width) = (
        frame.scale,
        glyphs.iter().map(|glyph| glyph.width).sum::<usize>(),
    );
    // Most places are plain, and the first inked pixel is enough to rule them out.
    let first = glyphs[0].ink.iter().position(|&inked| inked).unwrap();
    let (across, down) = (first % glyphs[0].width, first / glyphs[0].width);
    let may_be_at = |&(x, y): &(usize, usize)| {
        frame.pixel(x * scale, y * scale) != frame.pixel(x * scale + across, y * scale + down)
    };
    let is_at = |&(x, y): &(usize, usize)| {
        let (mut left, paper) = (x * scale, frame.pixel(x * scale, y * scale));
        glyphs.iter().all(|glyph| {
            left += glyph.width;
            let pixel = |at| {
                frame.pixel(
                    left - glyph.width + at % glyph.width,
                    y * scale + at / glyph.width,
                )
            };
            glyph
                .ink
                .iter()
                .enumerate()
                .all(|(at, &inked)| inked == (pixel(at) != paper))
        })
    };
    (0..150)
        .flat_map(|y| (0..=160 - width / scale).map(move |x| (x, y)))
        .filter(may_be_at)
        .find(is_at)
}

fn act(device: &mut dyn Device, action: &str) {
    let keys = [
        ("menu", Key::Menu),
        ("command", Key::Command),
        ("up", Key::Up),
        ("down", Key::Down),
        ("left", Key::Left),
        ("right", Key::Right),
        ("select", Key::Select),
    ];
    match action
        .trim_start_matches('+')
        .split_once(',')
        .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
    {
        Some((x, y)) if action.starts_with('+') => device.pen_down(x, y).unwrap(),
        Some((x, y)) => tap(device, x, y),
        None if action == "wait" => device.wait(120).unwrap(),
        None if action == "lift" => device.pen_up().unwrap(),
        None => {
            let named = keys.iter().find(|(name, _)| *name == action);
            device
                .key(named.map_or(Key::Char(action.as_bytes()[0]), |&(_, key)| key))
                .unwrap();
        }
    }
    device.settle().unwrap();
}

pub fn transcript(device: &mut dyn Device) -> String {
    let fonts = WORDS.map(|(font, words)| (device.glyphs(font).unwrap(), words));
    device.install(&logger()).unwrap();
    let mut text = String::new();
    for &story in STORIES {
        device.launch(NAME).unwrap();
        device.settle().unwrap();
        story
            .split_whitespace()
            .for_each(|action| act(device, action));
        let frame = device.screen().unwrap();
        text += &format!("[{story}] shows");
        for (font, words) in &fonts {
            for word in words.split(' ') {
                if let Some((x, y)) = find(&frame, font, word) {
                    text += &format!(" {word}@{x},{y}");
                }
            }
        }
        device.leave().unwrap();
        let events: Vec<String> = report(device).chunks(14).filter_map(describe).collect();
        text += &format!("\n[{story}] gives {}\n", events.join(" "));
    }
    text
}
