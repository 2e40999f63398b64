//! The screen's best mode, borrowed while the app runs.

use crate::system;
use core::ptr::null_mut;
use palmos_sys as sys;

/// What kind of pixels a bitmap has.
#[derive(Clone, Copy)]
pub struct Format {
    /// Bits to a pixel: 1, 2 or 4 for greys from white to black, 8 for the system's colours.
    pub depth: u8,
    /// Pixels to a coordinate: 1, or 2 at high density.
    pub scale: u8,
}

impl Format {
    /// Given any other, the system would misread the header and stray beyond the pixels.
    pub(crate) fn can_be_drawn(self) -> bool {
        let less = self.depth.wrapping_sub(1);
        less & (self.depth | !7) == 0
            && (less == 0 || has_depths())
            && (self.scale <= 1 || has_densities())
    }
}

fn has_depths() -> bool {
    system::version() >= 0x0350
}

fn has_densities() -> bool {
    system::feature(sys::sysFtrCreator, sys::sysFtrNumWinVersion) >= 4
}

/// The screen in its best mode. Dropping it restores the mode that it had.
pub struct Screen {
    /// The bitmaps that suit it.
    pub format: Format,
    /// The depth to go back to, or 0 if it was not changed.
    former_depth: u8,
}

/// `WinScreenMode`, with the depth going in and coming out.
fn depth_operation(operation: sys::WinScreenModeOperation, depth: u8) -> Option<u8> {
    let mut depth = u32::from(depth);
    // SAFETY: callers have checked for OS 3.5, and null leaves a setting alone.
    let error =
        unsafe { sys::WinScreenMode(operation, null_mut(), null_mut(), &mut depth, null_mut()) };
    (error == 0).then_some(depth as u8)
}

impl Screen {
    /// Switches to colour or grey if the device has either, before any form is opened.
    ///
    /// OS 3.0 to 3.3 can switch to grey too, but their forms and menus are not made for it.
    pub fn open() -> Screen {
        let mut screen = Screen {
            format: Format { depth: 1, scale: 1 },
            former_depth: 0,
        };
        if !has_depths() {
            return screen;
        }
        // Bit n - 1 is set if the screen can show n bits to a pixel.
        let depths = depth_operation(sys::winScreenModeGetSupportedDepths, 0).unwrap_or(1);
        let best = if depths & 0x80 != 0 {
            8
        } else if depths & 0x08 != 0 {
            4
        } else {
            1 + (depths >> 1 & 1)
        };
        let present = depth_operation(sys::winScreenModeGet, 0).unwrap_or(1);
        if present >= best {
            screen.format.depth = best;
        } else if depth_operation(sys::winScreenModeSet, best).is_some() {
            screen.format.depth = best;
            screen.former_depth = present;
        }

        if has_densities() {
            let mut density = 0;
            // SAFETY: that window manager has the call, and `density` outlives it.
            unsafe { sys::WinScreenGetAttribute(sys::winScreenDensity, &mut density) };
            if density >= sys::kDensityDouble.into() {
                screen.format.scale = 2;
            }
        }
        screen
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.former_depth != 0 {
            depth_operation(sys::winScreenModeSet, self.former_depth);
        }
    }
}
