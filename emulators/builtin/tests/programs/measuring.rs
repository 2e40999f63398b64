//! The hooks that benchmarks and tests measure with.

use builtin::{Argument, Os, Rect};
use device::Device;

use crate::guest::*;

/// At 0, `outer` calls `inner`, at 6, twice. The second time is a tail call.
const NESTED: &str = "nop; bsr.s inner; nop; inner: moveq #7,d0; rts";

fn bare(source: &str) -> builtin::Builtin {
    device(
        Os(3, 5),
        &package(vec![resource(b"code", 1, assemble(source))]),
    )
}

#[test]
fn a_function_is_called_with_its_arguments() {
    let mut device =
        bare("nop; move.l 4(sp),d0; add.w 8(sp),d0; move.l 10(sp),a0; not.b 1(a0); rts");
    let mut bytes = [1, 2];
    let arguments = &mut [
        Argument::Long(0x1_0000),
        Argument::Word(5),
        Argument::Buffer(&mut bytes),
    ];
    let returned = device.call(NAME, 2, arguments).unwrap();
    assert_eq!(
        (returned.d0, returned.cycles),
        (0x1_0005, 16 + 12 + 16 + 16 + 16)
    );
    assert_eq!(bytes, [1, 253]);
}

#[test]
fn a_profile_counts_by_address_and_by_call() {
    let mut device = bare(NESTED);
    device.start_profile(&[0, 6]);
    assert_eq!(device.call(NAME, 0, &mut []).unwrap().cycles, 66);
    let profile = device.take_profile();
    assert_eq!(
        (profile.calls(0), profile.calls(6)),
        (&[66][..], &[20, 20][..])
    );
    assert_eq!(
        Vec::from_iter(profile.by_offset()),
        [(0, 4), (2, 18), (4, 4), (6, 8), (8, 32)]
    );
}

#[test]
fn the_deepest_stack_is_kept_after_the_app_has_left() {
    let mut device = bare("link a6,#-300; unlk a6; rts");
    device.launch(NAME).unwrap();
    device.settle().unwrap();
    assert_eq!(device.counters().stack_bytes, 4 + 4 + 300);
}

#[test]
fn wakeups_are_counted() {
    for (timeout, wakeups) in [(-1, 0), (50, 120)] {
        let mut device = launched(
            Os(3, 5),
            &format!("again: ; EvtGetEvent a4, #{timeout}; bra again"),
        );
        device.settle().unwrap();
        device.wait(6000).unwrap();
        assert_eq!(device.counters().wakeups, wakeups);
    }
}

#[test]
fn a_recording_has_each_frame_and_shows_flicker() {
    let mut device = launched(
        Os(3, 5),
        "WinDrawRectangle &box(pc), #0; EvtGetEvent a4, #10
         WinDrawRectangle &box(pc), #0; EvtGetEvent a4, #20
         WinEraseRectangle &box(pc), #0; WinDrawLine #10, #20, #13, #20; EvtGetEvent a4, #-1
         box: .word 10,20,4,3",
    );
    let start = device.ticks();
    device.start_recording();
    device.settle().unwrap();
    let repaints = device.take_recording();
    let figures: Vec<_> = repaints
        .iter()
        .map(|r| (r.ticks - start, r.painted, r.changed, r.flickered))
        .collect();
    assert_eq!(figures, [(0, 12, 12, 0), (10, 12, 0, 0), (30, 12, 12, 4)]);
    assert_eq!(
        [0, 2].map(|at| repaints[at].frame.pixel(10, 21)),
        [[0; 3], [255; 3]]
    );
    let calls: Vec<_> = repaints[2]
        .drawings
        .iter()
        .map(|drawing| drawing.call)
        .collect();
    assert_eq!(calls, ["WinEraseRectangle", "WinDrawLine"]);
    assert_eq!(
        repaints[0].drawings[0].area,
        Rect {
            left: 10,
            top: 20,
            right: 14,
            bottom: 23
        }
    );
}
