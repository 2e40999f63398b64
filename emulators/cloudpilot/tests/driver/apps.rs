//! Tiny applications, in 68000 machine code.

use palm_db::{Database, Resource};

pub const NAME: &str = "Probe \"1\"";
pub const RECORDS: u32 = 0x7072_2020;
const CREATOR: [u8; 4] = *b"prob";

const TRAP: u16 = 0x4E4F;

/// An application that runs `body` at a normal launch, with 24 bytes free at -40(A6).
pub fn app(body: &[u16]) -> Vec<u8> {
    let start: [&[u16]; 7] = [
        &[0x4E56, 0xFFD8],                                 // link a6,#-40
        &[0x486E, 0xFFFC, 0x486E, 0xFFF8, 0x486E, 0xFFF4], // pea -4(a6), -8(a6), -12(a6)
        &[TRAP, 0xA08F],                                   // SysAppStartup
        &[0x2F03],                                         // move.l d3,-(sp)
        &[0x206E, 0xFFF4],                                 // movea.l -12(a6),a0
        &[0x4A50],                                         // tst.w (a0): the launch code
        &[0x6600, 2 + 2 * body.len() as u16],              // bne past the body
    ];
    let end: [&[u16]; 4] = [
        &[0x261F],                                         // move.l (sp)+,d3
        &[0x2F2E, 0xFFFC, 0x2F2E, 0xFFF8, 0x2F2E, 0xFFF4], // push the same three
        &[TRAP, 0xA090],                                   // SysAppExit
        &[0x4E5E, 0x7000, 0x4E75],                         // unlk a6; moveq #0,d0; rts
    ];
    let code = [&start.concat(), body, &end.concat()].concat();
    let data = code.iter().flat_map(|word| word.to_be_bytes()).collect();
    // Palm OS 1 cannot run an application without globals: their two sizes, and no data for them.
    let resources = [
        (*b"code", 0, vec![0, 0, 0, 48, 0, 0, 0, 0]),
        (*b"code", 1, data),
        (*b"data", 0, vec![0; 44]),
    ];
    let resources = resources.map(|(kind, id, data)| Resource { kind, id, data });
    Database::resources(NAME, *b"appl", CREATOR, resources.into()).to_bytes()
}

/// Saves each pen-down and key that the system leaves to it, as the preference of one creator
/// after another from [`RECORDS`]. That is the only kind that Palm OS 1 has. The time replaces the
/// event's last four bytes.
pub fn recorder() -> Vec<u8> {
    let body: [&[u16]; 16] = [
        &[0x263C, 0x7072, 0x2020],       // move.l #RECORDS,d3
        &[0x2F3C, 0xFFFF, 0xFFFF],       // next: move.l #-1,-(sp)
        &[0x486E, 0xFFD8, TRAP, 0xA11D], // EvtGetEvent(&event, for ever)
        &[TRAP, 0xA0A9, 0x508F],         // SysHandleEvent(&event); addq.l #8,sp
        &[0x4A00, 0x66E8],               // tst.b d0; bne next
        &[0x302E, 0xFFD8],               // move.w -40(a6),d0
        &[0x0C40, 22, 0x672C],           // appStopEvent: beq past the end
        &[0x5340, 0x6704],               // penDownEvent: beq save
        &[0x5740, 0x66D6],               // not keyDownEvent: bne next
        &[TRAP, 0xA0F5, 0x2D40, 0xFFEC], // save: TimGetSeconds; move.l d0,-20(a6)
        &[0x3F3C, 24],                   // size
        &[0x486E, 0xFFD8],               // &event
        &[0x3F3C, 1, 0x2F03],            // version, creator
        &[TRAP, 0xA22F],                 // PrefSetAppPreferencesV10
        &[0x4FEF, 12, 0x5243],           // lea 12(sp),sp; addq.w #1,d3
        &[0x6000, 0xFFB4],               // bra next
    ];
    app(&body.concat())
}

/// Shows a fatal alert that says "Oh no".
pub fn fatal() -> Vec<u8> {
    let body: [&[u16]; 3] = [
        &[0x6106, 0x4F68, 0x206E, 0x6F00], // bsr over the text, which pushes its address
        &[0x3F3C, 1, 0x2F2F, 2],           // a line, and the text again as the file's name
        &[TRAP, 0xA084],                   // ErrDisplayFileLineMsg
    ];
    app(&body.concat())
}

/// At the character `a`, asks for this many bytes of heap, and divides by zero if it gets none.
pub fn needing_heap(bytes: u16) -> Vec<u8> {
    let body: [&[u16]; 6] = [
        &[0x2F3C, 0xFFFF, 0xFFFF],               // next: move.l #-1,-(sp)
        &[0x486E, 0xFFD8, TRAP, 0xA11D, 0x508F], // EvtGetEvent(&event, for ever)
        &[0x0C6E, 0x61, 0xFFE0, 0x66E8],         // cmpi.w #'a',-32(a6); bne next
        &[0x2F3C, 0, bytes, TRAP, 0xA013],       // MemPtrNew(bytes)
        &[0x426E, 0xFFE0, 0x2008, 0x66D6],       // clr.w -32(a6); move.l a0,d0; bne next
        &[0x80FC, 0],                            // divu #0,d0
    ];
    app(&body.concat())
}

/// Counts down, draws a line and waits until it is asked to stop.
pub fn spin_then_draw(turns: u16) -> Vec<u8> {
    let body: [&[u16]; 5] = [
        &[0x303C, turns, 0x51C8, 0xFFFE], // move.w #turns,d0; dbra d0,itself
        &[0x42A7, 0x42A7, TRAP, 0xA213, 0x508F], // WinDrawLine(0, 0, 0, 0)
        &[0x2F3C, 0xFFFF, 0xFFFF],        // next: move.l #-1,-(sp)
        &[0x486E, 0xFFD8, TRAP, 0xA11D, 0x508F], // EvtGetEvent(&event, for ever)
        &[0x0C6E, 22, 0xFFD8, 0x66E8],    // not appStopEvent: bne next
    ];
    app(&body.concat())
}
