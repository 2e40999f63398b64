//! Rectangles and text, in the coordinates of the open form.

use palmos_sys as sys;

/// The height of a line in either font.
pub const LINE: i16 = 11;

/// A system font.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Font {
    /// `stdFont`.
    Standard = sys::stdFont,
    /// `boldFont`.
    Bold = sys::boldFont,
}

/// Where text sits in a wider space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// In the middle.
    Centre,
    /// At the right.
    Right,
}

fn area(x: i16, y: i16, width: i16, height: i16) -> sys::RectangleType {
    sys::RectangleType {
        topLeft: sys::PointType { x, y },
        extent: sys::PointType {
            x: width,
            y: height,
        },
    }
}

/// Makes a rectangle black (`WinDrawRectangle`).
pub fn fill(x: i16, y: i16, width: i16, height: i16) {
    // SAFETY: the rectangle outlives the call, and the system clips it.
    unsafe { sys::WinDrawRectangle(&area(x, y, width, height), 0) }
}

/// Draws a black frame just outside a rectangle (`WinDrawRectangleFrame`). A bold one is two thick,
/// with round corners.
pub fn frame(x: i16, y: i16, width: i16, height: i16, bold: bool) {
    let kind = if bold {
        sys::boldRoundFrame
    } else {
        sys::simpleFrame
    };
    // SAFETY: as for `fill`.
    unsafe { sys::WinDrawRectangleFrame(kind, &area(x, y, width, height)) }
}

/// Makes a rectangle white (`WinEraseRectangle`).
pub fn erase(x: i16, y: i16, width: i16, height: i16) {
    if width > 0 {
        // SAFETY: as for `fill`.
        unsafe { sys::WinEraseRectangle(&area(x, y, width, height), 0) }
    }
}

/// Swaps black and white in a rectangle (`WinInvertRectangle`).
pub fn invert(x: i16, y: i16, width: i16, height: i16) {
    // SAFETY: as for `fill`.
    unsafe { sys::WinInvertRectangle(&area(x, y, width, height), 0) }
}

/// Chooses the font of the text that follows (`FntSetFont`).
pub fn set_font(font: Font) {
    // SAFETY: every OS has these fonts.
    unsafe { sys::FntSetFont(font as u8) };
}

/// A length that the system cannot take for a negative one, and never more than the text has.
fn length(text: &[u8]) -> i16 {
    text.len() as i16 & i16::MAX
}

/// The width of some text in the chosen font (`FntCharsWidth`).
pub fn width(text: &[u8]) -> i16 {
    // SAFETY: the system reads that many bytes.
    unsafe { sys::FntCharsWidth(text.as_ptr(), length(text)) }
}

/// Draws text, background and all, from its top left corner (`WinDrawChars`).
pub fn text(text: &[u8], x: i16, y: i16) {
    // SAFETY: the system reads that many bytes, and clips what it draws.
    unsafe { sys::WinDrawChars(text.as_ptr(), length(text), x, y) }
}

/// Replaces whatever a line of `space` coordinates held. Only the margins are erased, so no
/// pixel is painted twice and nothing flickers.
pub fn field(line: &[u8], font: Font, align: Align, x: i16, y: i16, space: i16) {
    set_font(font);
    let spare = space - width(line);
    let before = if align == Align::Right {
        spare
    } else {
        (spare + 1) >> 1
    };
    let after = spare - before;
    erase(x, y, before, LINE);
    text(line, x + before, y);
    erase(x + space - after, y, after, LINE);
}

/// Splits off as much of a zero-terminated text as makes one line of that width in the chosen
/// font, with the space or line feed that ends it (`FldWordWrap`). Text with no zero at its end
/// is all one line.
#[inline(always)] // So that its result need not go through memory.
pub fn wrap(text: &[u8], width: u16) -> (&[u8], &[u8]) {
    let length = match text {
        // SAFETY: the system reads no further than the zero.
        [.., 0] => unsafe { sys::FldWordWrap(text.as_ptr(), width as i16) }.into(),
        _ => text.len(),
    };
    text.split_at(length)
}

/// Confines drawing to a rectangle until it is dropped (`WinSetClip`, `WinResetClip`).
pub struct Clip(());

impl Clip {
    /// Begins to clip.
    pub fn to(x: i16, y: i16, width: i16, height: i16) -> Clip {
        // SAFETY: the rectangle outlives the call, which copies it.
        unsafe { sys::WinSetClip(&area(x, y, width, height)) };
        Clip(())
    }
}

impl Drop for Clip {
    fn drop(&mut self) {
        // SAFETY: it takes nothing.
        unsafe { sys::WinResetClip() }
    }
}
