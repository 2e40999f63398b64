//! The pixels that an app draws itself, and the answers of the simpler calls.

use device::{Device, Frame};
use palm_db::ui::Bitmap;

use crate::guest::*;

/// A checksum of what is below the title and clear of the form's objects. A real screen has five
/// or six bits a channel, so only the top four count.
fn digest(frame: &Frame) -> String {
    let rows = &frame.pixels[16 * frame.scale * frame.side()..68 * frame.scale * frame.side()];

    let mix = |sum: u32, channel: u8| (sum ^ u32::from(channel >> 4)).wrapping_mul(16_777_619);
    format!(
        "{:08x}",
        rows.iter().flatten().copied().fold(2_166_136_261, mix)
    )
}

/// Every value of the depth, in a picture of an odd width. Silver is left out, with the value that
/// inverts to it, since each model of screen rounds it differently.
fn chart(depth: u8, high_density: bool, transparent: Option<u8>) -> Vec<u8> {
    let width = 37 + u16::from(high_density);
    let pixels = (0..width * 14)
        .map(|at| (at / 2) as u8 & u8::MAX >> (8 - depth))
        .map(|value| if matches!(value, 225 | 30) { 0 } else { value })
        .collect();
    Bitmap::family_to_bytes(&[Bitmap {
        width,
        height: 14,
        depth,
        high_density,
        transparent,
        pixels,
    }])
}

fn picture(
    device: &mut dyn Device,
    name: &str,
    depth: u8,
    drawing: &str,
    bitmap: Vec<u8>,
) -> String {
    let body = format!(
        "tst.w d7; bne done
         move.l #{depth},(a4); WinScreenMode #3, #0, #0, a4, #0; {OPEN}
         DmGetResource #0x54626D70, #1; move.l a0,d3; MemHandleLock d3; move.l a0,a2
         {drawing}; MemHandleUnlock d3; DmReleaseResource d3
         {EVENT_LOOP}; WinScreenMode #2, #0, #0, #0, #0; bra done
         box: .word 10,20,30,10; across: .word 30,25,30,10"
    );
    device
        .install(&application(&body, vec![resource(b"Tbmp", 1, bitmap)]))
        .unwrap();
    device.launch(NAME).unwrap();
    device.settle().unwrap();
    let line = format!(
        "{name} at depth {depth}: {}\n",
        digest(&device.screen().unwrap())
    );
    device.leave().unwrap();
    line
}

/// The words that `body` stores through A2.
fn answers(device: &mut dyn Device, name: &str, body: &str) -> String {
    let body = format!(
        r#"tst.w d7; bne done; MemPtrNew #2000; move.l a0,a2; move.l a0,d6; {body}
        move.l a2,d3; sub.l d6,d3; {}; MemChunkFree d6; {OPEN}; {EVENT_LOOP}; bra done
        prose: .asciz "A well-known  line,\tthen   more.\nAfter it"; .even"#,
        reporting("d6", "d3")
    );
    device.install(&application(&body, Vec::new())).unwrap();
    device.launch(NAME).unwrap();
    device.settle().unwrap();
    device.leave().unwrap();
    format!("{name}: {:?}\n", report(device))
}

pub fn transcript(device: &mut dyn Device) -> String {
    let description = device.describe();
    let depths: &[u8] = match description.split("Palm OS ").nth(1).unwrap().as_bytes() {
        b"3.3" => &[1],
        [b'3', ..] => &[1, 2, 4],
        _ => &[8],
    };
    let ends = [
        (150, 23),
        (150, 60),
        (99, 66),
        (95, 18),
        (59, 66),
        (6, 51),
        (20, 17),
        (77, 16),
        (80, 20),
        (110, 40),
        (84, 42),
    ];
    let lines = ends
        .map(|(x, y)| format!("WinDrawLine #80, #40, #{x}, #{y}"))
        .join(";");
    let shapes = "WinDrawRectangle &box(pc), #0; WinInvertRectangle &across(pc), #0; WinDrawBitmap a2, #140, #40
        WinSetClip &across(pc); WinDrawBitmap a2, #21, #31; WinEraseRectangle &box(pc), #0; WinResetClip";
    let mut text = picture(device, "lines", depths[0], &lines, chart(1, false, None));
    for &depth in depths {
        let over = "WinDrawRectangle &box(pc), #0; WinDrawBitmap a2, #3, #22";
        text += &picture(device, "shapes", depth, shapes, chart(depth, false, None));
        text += &picture(
            device,
            "inverted bitmap",
            depth,
            "WinDrawBitmap a2, #3, #22; WinInvertRectangle &box(pc), #0",
            chart(depth, false, None),
        );
        if depths.len() > 1 || depth == 8 {
            text += &picture(
                device,
                "transparency",
                depth,
                over,
                chart(depth, false, Some(1)),
            );
        }
        for shallow in [1, 2, 4].into_iter().filter(|&shallow| shallow < depth) {
            text += &picture(
                device,
                &format!("{shallow}-bit bitmap"),
                depth,
                over,
                chart(shallow, false, None),
            );
        }
    }
    if device.screen().unwrap().scale == 2 {
        text += &picture(device, "dense bitmap", 8, shapes, chart(8, true, None));
    }
    text += &picture(
        device,
        "form drawn again",
        depths[0],
        "WinDrawRectangle &box(pc), #0; FrmDrawForm a3",
        chart(1, false, None),
    );

    let over_it =
        "FrmEraseForm a3; WinSetDrawWindow a3; WinDrawRectangle &box(pc), #0; FrmDrawForm a3";
    text += &picture(
        device,
        "hidden form drawn",
        depths[0],
        over_it,
        chart(1, false, None),
    );

    // Each width at which the answer changes, and the new answer.
    let wraps = "moveq #6,d3; moveq #0,d4; wider: ; FntWordWrap &prose(pc), d3
        cmp.w d0,d4; beq same; move.w d3,(a2)+; move.w d0,(a2)+; move.w d0,d4
        same: addq.w #1,d3; cmp.w #150,d3; blt wider";
    text += &answers(device, "word wrap", wraps);
    text += &answers(
        device,
        "word wrap of a long word",
        &wraps.replace("prose", "prose+7"),
    );
    for font in 0..2 {
        let widths = format!(
            "FntSetFont #{font}; moveq #32,d3; each: move.b d3,(a4); FntCharsWidth a4, #1; move.w d0,(a2)+; addq.w #1,d3; cmp.w #127,d3; blt each; FntSetFont #0"
        );
        text += &answers(device, &format!("widths of font {font}"), &widths);
    }
    let creator = u32::from_be_bytes(CREATOR);
    let preferences = format!(
        "move.w #8,(a2); PrefGetAppPreferences #{creator}, #9, a4, a2, #1; addq.l #2,a2; move.w d0,(a2)+
         PrefSetAppPreferences #{creator}, #1, #7, &prose(pc), #6, #1
         move.w #2,(a2); clr.l 2(a2); PrefGetAppPreferences #{creator}, #1, &2(a2), a2, #1; addq.l #6,a2; move.w d0,(a2)+
         move.w #8,(a2); PrefGetAppPreferences #{creator}, #1, a4, a2, #1; addq.l #2,a2
         clr.w (a2); PrefGetAppPreferences #{creator}, #1, #0, a2, #1; addq.l #2,a2"
    );
    text += &answers(device, "preferences", &preferences);
    let navigators = [(b"fway", 0), (b"psys", 32), (b"hsEx", 14)].map(|(creator, number)| {
        let creator = u32::from_be_bytes(*creator);
        format!("FtrGet #{creator}, #{number}, a4; move.w d0,(a2)+")
    });
    text += &answers(device, "five-way features", &navigators.join(";"));
    text + &answers(
        device,
        "screen and features",
        "WinScreenMode #1, a2, &4(a2), &8(a2), #0; lea 12(a2),a2
         WinScreenMode #4, #0, #0, a4, #0; move.w 2(a4),(a2); and.w #0xFF,(a2)+
         move.l #3,(a4); WinScreenMode #3, #0, #0, a4, #0; move.w d0,(a2)+
         moveq #-1,d0; move.l d0,(a2); FtrGet #0x70737973, #24, a2; addq.l #4,a2; move.w d0,(a2)+",
    )
}
