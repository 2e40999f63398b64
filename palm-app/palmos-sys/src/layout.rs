//! The sizes and offsets that Palm OS expects, asserted at compile time: a compiler's default
//! layout makes `EventType` 32 bytes, and the system would then write to the wrong fields.

use crate::*;
use core::mem::offset_of;

macro_rules! layout {
    ($name:ident $(($size:literal))? { $($($field:ident).+ @ $offset:literal),* $(,)? }) => {
        const _: () = {
            assert!(align_of::<$name>() == 2);
            $(assert!(size_of::<$name>() == $size);)?
            $(assert!(offset_of!($name, $($field).+) == $offset);)*
        };
    };
}

layout!(PointType(4) { x @ 0, y @ 2 });
layout!(RectangleType(8) { topLeft @ 0, extent @ 4 });
layout!(SndCommandType(10) { cmd @ 0, param1 @ 2, param2 @ 6, param3 @ 8 });
layout!(BitmapTypeV0(16) { width @ 0, height @ 2, rowBytes @ 4, flags @ 6 });
layout!(BitmapTypeV1(16) {
    width @ 0, height @ 2, rowBytes @ 4, flags @ 6, pixelSize @ 8, version @ 9,
    nextDepthOffset @ 10,
});
layout!(BitmapTypeV2(16) {
    width @ 0, height @ 2, rowBytes @ 4, flags @ 6, pixelSize @ 8, version @ 9,
    nextDepthOffset @ 10, transparentIndex @ 12, compressionType @ 13,
});
layout!(BitmapTypeV3(24) {
    width @ 0, height @ 2, rowBytes @ 4, flags @ 6, pixelSize @ 8, version @ 9, size @ 10,
    pixelFormat @ 11, compressionType @ 13, density @ 14, transparentValue @ 16,
    nextBitmapOffset @ 20,
});

// These hold pointers, which on a desktop are twice as wide.
#[cfg(target_arch = "m68k")]
layout!(SysAppInfoType { cmd @ 0, cmdPBP @ 2, launchFlags @ 6 });
#[cfg(target_arch = "m68k")]
layout!(EventType(24) {
    eType @ 0, penDown @ 2, tapCount @ 3, screenX @ 4, screenY @ 6,
    data.generic.datum @ 8,
    data.penUp.start @ 8, data.penUp.end @ 12,
    data.keyDown.chr @ 8, data.keyDown.keyCode @ 10, data.keyDown.modifiers @ 12,
    data.winEnter.enterWindow @ 8, data.winEnter.exitWindow @ 12,
    data.winExit.enterWindow @ 8, data.winExit.exitWindow @ 12,
    data.ctlSelect.controlID @ 8, data.ctlSelect.pControl @ 10, data.ctlSelect.on @ 14,
    data.menu.itemID @ 8,
    data.frmUpdate.formID @ 8, data.frmUpdate.updateCode @ 10,
});
#[cfg(target_arch = "m68k")]
layout!(ExgSocketType(60) { target @ 6, length @ 14, description @ 48 });
