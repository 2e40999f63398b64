//! Each strict check, proved by a program that has the fault.

use builtin::{Beam, Os};
use device::{Device, Key};

use crate::guest::*;

const LOCK: &str = "DmGetResource #0x74535452, #1300; move.l a0,a2; MemHandleLock a2; move.l a0,a3";

#[track_caller]
fn caught_on(os: Os, body: &str, cause: &str) {
    let mut device = launched(os, body);
    let outcome = device.settle().and_then(|()| device.leave());
    let error = outcome.expect_err(body).to_string();
    assert!(
        error.contains(cause) && !error.contains('\n'),
        "{body}\ngave: {error}"
    );
    assert!(!device.is_running().unwrap());
}

#[track_caller]
fn caught(body: &str, cause: &str) {
    caught_on(Os(3, 5), body, cause);
}

#[test]
fn a_sound_program_passes_on_every_version() {
    let body = format!(
        "MemPtrNew #10; move.l #1,6(a0); MemChunkFree a0
         {LOCK}; tst.b (a3); MemHandleUnlock a2; DmReleaseResource a2
         {OPEN}; {EVENT_LOOP}"
    );
    for os in [Os(1, 0), Os(2, 0), Os(3, 3), Os(3, 5), Os(4, 1), Os(5, 0)] {
        let mut device = launched(os, &body);
        device.settle().unwrap();
        assert!(device.is_running().unwrap());
        device.leave().unwrap();
        assert!(!device.is_running().unwrap());
    }
}

#[test]
fn odd_addresses() {
    caught("move.w 1(a4),d0", "odd address");
    caught("clr.l 3(a4)", "odd address");
    // The instruction is sound the first time, so it is the replay that must notice.
    caught(
        "again: move.w (a4),d0; addq.l #1,a4; bra again",
        "odd address",
    );
    caught("lea done+1(pc),a0; jmp (a0)", "odd address");
    caught(
        "WinDrawRectangle &1(a4), #0",
        "WinDrawRectangle: a word access at the odd address",
    );
}

#[test]
fn instructions_of_the_68020() {
    for instruction in [
        "extb.l d0",
        "mulu.l d1,d0",
        "divs.l #3,d0",
        "bfextu d0{1:2},d1",
        "link.l a3,#-4",
        "tst.l a0",
        "bra.l done; nop",
        "moveq #1,d0; move.w (0,a4,d0.w*2),d1",
        "moveq #1,d0; divu.w (0,a4,d0.w*4),d1",
        "moveq #0,d0; lea (1000,a4,d0.l),a0",
    ] {
        caught(instruction, "a 68000 does not have");
    }
}

#[test]
fn processor_exceptions() {
    caught("moveq #0,d0; divu d0,d1", "division by zero");
    caught("trap #8", "unexpected trap #8");
    caught("stop #0x2000", "processor was stopped");
}

#[test]
fn writes_to_storage() {
    caught("lea done(pc),a0; clr.w (a0)", "a write to code");
    caught("EvtGetEvent &done(pc), #0", "a write to code");
    caught(
        &format!("{LOCK}; clr.b (a3)"),
        "a write to a write-protected resource",
    );
}

#[test]
fn wild_accesses() {
    caught("move.w 0x100,d0", "a read of low memory");
    caught(
        "MemPtrNew #10; move.b d0,10(a0)",
        "a write to memory that is not the app's",
    );
    caught(
        "MemPtrNew #10; tst.l 8(a0)",
        "a read of memory that is not the app's",
    );
    caught(
        "MemPtrNew #10; tst.b -1(a0)",
        "a read of memory that is not the app's",
    );
    caught(
        "MemPtrNew #10; move.l a0,a2; MemChunkFree a2; MemPtrNew #10; tst.b (a2)",
        "a read of a freed chunk",
    );
    caught(
        &format!("{LOCK}; MemHandleUnlock a2; tst.b (a3)"),
        "a read of an unlocked resource",
    );
    caught(
        "MemPtrNew #10; WinDrawChars a0, #11, #0, #0",
        "WinDrawChars: a read of memory",
    );
    caught(
        "FrmInitForm #1000; tst.w (a0)",
        "a read of memory that is not the app's",
    );
    caught("jsr (a4)", "which is not code");
    caught("sub.l a0,a0; jsr (a0)", "a jump to 0x0, which is not code");
}

#[test]
fn a_fault_names_its_place() {
    let mut device = device(
        Os(2, 0),
        &package(vec![resource(
            b"code",
            1,
            assemble("nop; nop; move.b d0,0"),
        )]),
    );
    device.launch(NAME).unwrap();
    let error = device.settle().unwrap_err().to_string();
    assert_eq!(
        error,
        "a write to low memory (a null pointer?) at 0x0 (at 'code' 1 + 0x4)"
    );
}

#[test]
fn stack_overflow() {
    caught("deeper: bsr deeper", "stack overflow");
    let deep_call = "lea -1500(sp),sp; TimGetTicks; lea 1500(sp),sp";
    caught_on(
        Os(2, 0),
        deep_call,
        "stack overflow: TimGetTicks is left only",
    );
    launched(Os(3, 5), deep_call).settle().unwrap();
}

#[test]
fn leaks() {
    caught("MemPtrNew #24", "left behind a chunk of 24 bytes");
    caught("FrmInitForm #1100", "left behind form 1100");
    caught(LOCK, "left behind a lock on 'tSTR' 1300");
    caught(
        "move.l #2,(a4); WinScreenMode #3, #0, #0, a4, #0",
        "left behind the screen at depth 2",
    );
}

#[test]
fn unknown_and_newer_calls() {
    caught("trap #15; .word 0xA7FF", "unknown system call 0xA7FF");
    caught_on(
        Os(1, 0),
        "EvtEventAvail",
        "EvtEventAvail needs Palm OS 2.0, and this is 1.0",
    );
    caught_on(
        Os(2, 0),
        "WinScreenMode #1, #0, #0, a4, #0",
        "WinScreenMode needs Palm OS 3.0",
    );
    caught_on(
        Os(4, 1),
        "WinScreenGetAttribute #5, a4",
        "WinScreenGetAttribute needs Palm OS 5.0",
    );
    caught_on(Os(2, 0), "PrefGetPreference #31", "no preference 31");
    caught_on(
        Os(2, 0),
        "move.b #3,(a4); SndDoCmd #0, a4, #0",
        "needs Palm OS 3.0",
    );
    let bitmap = "WinDrawBitmap &it(pc), #0, #0; bra done; it: .word 1,1,2,0,0x0402,0,0,0,0";
    caught_on(Os(3, 3), bitmap, "a version 2 bitmap needs Palm OS 3.5");
}

#[test]
fn misuse() {
    caught(
        "MemPtrNew #4; move.l a0,a2; MemChunkFree a2; MemChunkFree a2",
        "already been freed",
    );
    caught("MemChunkFree a4", "not a chunk of the app's");
    caught("MemHandleLock #0", "0x0 is not a handle");
    caught(
        &format!("{LOCK}; MemHandleUnlock a2; MemHandleUnlock a2"),
        "is not locked",
    );
    caught(
        &format!("again: ; {LOCK}; bra again"),
        "locked too many times",
    );
    caught("FrmInitForm #7", "no resource 'tFRM' 7");
    caught(
        "FrmCustomAlert #1200, #0, #0, #0",
        "FrmCustomAlert: a read of low memory",
    );
    caught(
        &format!("{OPEN}; FrmDeleteForm a3; FrmDrawForm a3"),
        "has been deleted",
    );
    caught(
        &format!("{OPEN}; FrmDeleteForm a3; WinDrawLine #0, #0, #1, #1"),
        "no draw window",
    );
    caught(
        &format!("{OPEN}; FrmGetObjectIndex a3, #5"),
        "form 1000 has no object 5",
    );
    caught(
        &format!("{OPEN}; FrmShowObject a3, #1001"),
        "no object at index 1001",
    );
    caught(
        &format!("{OPEN}; FrmGetControlValue a3, #3"),
        "is not a control",
    );
    caught(
        "again: ; EvtAddEventToQueue a4; bra again",
        "queue has overflowed",
    );
    caught("sub.l a5,a5; TimGetTicks", "A5 changed");
    caught("clr.l -4(a6)", "not those that SysAppStartup gave");
    caught("clr.l (sp)", "did not preserve D3");
    caught(
        "MemPtrNew #18; move.l #0x100010,(a0); move.l #0x20000,4(a0); clr.l 8(a0); WinDrawBitmap a0, #0, #0",
        "WinDrawBitmap",
    );
}

#[test]
fn drawing_over_an_open_menu() {
    let body = format!(
        "{OPEN}; again: ; EvtGetEvent a4, #-1; MenuHandleEvent #0, a4, &24(a4); WinDrawLine #0, #20, #9, #20; bra again"
    );
    let mut device = launched(Os(3, 5), &body);
    device.settle().unwrap();
    device.key(Key::Menu).unwrap();
    assert!(
        device
            .settle()
            .unwrap_err()
            .to_string()
            .contains("while a menu is open")
    );
}

#[test]
fn a_panic_is_reported_with_its_message() {
    let body = r#"pea why(pc); clr.w -(sp); pea why(pc); trap #15; .word 0xA084; why: .asciz "Oh no"; .even"#;
    caught(body, "stopped with \"Oh no\"");
}

#[test]
fn hanging_and_refusing_to_leave() {
    caught("moveq #-1,d0; again: mulu d0,d1; bra again", "hangs");
    caught("again: ; EvtGetEvent a4, #1; bra again", "hangs");
    caught(
        "again: ; EvtGetEvent a4, #-1; SysHandleEvent a4; bra again",
        "did not leave",
    );
}

#[test]
fn registers_and_stack_do_not_survive_a_call() {
    for register in ["a0", "a1", "d0", "d1", "d2"] {
        caught(
            &format!("move.l a4,{register}; WinResetClip; move.l {register},a2; tst.b (a2)"),
            "a read of memory",
        );
    }
    caught(
        "move.l a4,-8(sp); WinResetClip; move.l -8(sp),a2; tst.b (a2)",
        "a read of",
    );
}

#[test]
fn bad_manners_on_other_launch_codes() {
    for (body, cause) in [
        ("tst.w -2(a5)", "a read of memory that is not the app's"),
        ("WinDrawLine #0, #0, #9, #9", "drew on launch code 1"),
        (
            "EvtGetEvent a4, #-1",
            "waited for an event on launch code 1",
        ),
    ] {
        let error = device(Os(3, 5), &application(body, Vec::new()))
            .send_launch_code(NAME, 1)
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn beams() {
    const SOCKET: &str = "clr.l (a4); clr.w 4(a4); clr.b 60(a4); lea 60(a4),a0; move.l a0,48(a4)";
    caught_on(Os(2, 0), "ExgPut a4", "needs Palm OS 3.0");
    caught("move.w #1,(a4); ExgPut a4", "has not been zeroed");
    caught("ExgSend a4, a4, #1, &62(a4)", "not connected");
    caught("ExgDisconnect a4, #0", "not connected");
    for (then, cause) in [
        ("", "an open beam"),
        ("ExgPut a4", "already open"),
        ("ExgReceive a4, &64(a4), #1, &62(a4)", "no beam is arriving"),
    ] {
        caught(&format!("{SOCKET}; ExgPut a4; {then}"), cause);
    }
}

#[test]
fn a_launch_after_a_beam() {
    const SWITCH: &str = "SysCurAppDatabase a4, &2(a4); SysUIAppSwitch (a4), 2(a4), #0x8000, a3";
    let beam = Beam {
        creator: CREATOR,
        description: String::new(),
        bytes: vec![1],
    };
    for (body, cause) in [
        ("ExgAccept a4", "not the launch's socket"),
        ("MemPtrSetOwner a3, #0", "a chunk of 8 bytes"),
        (SWITCH, "not a chunk that was given to the system"),
    ] {
        let body = format!("cmp.w #26,d7; bne done; MemPtrNew #8; move.l a0,a3; {body}");
        let mut device = device(Os(3, 5), &application(&body, Vec::new()));
        let error = device.receive(&beam).unwrap_err().to_string();
        assert!(error.contains(cause), "{body}\ngave: {error}");
    }
}
