//! Forms, and the dialogs that the system runs by itself.
//!
//! An id that the app's resources lack, or that is of the wrong kind, ends in a fatal alert.

use core::ffi::CStr;
use core::mem::MaybeUninit;
use palmos_sys as sys;

/// An open form. Dropping it closes it, and returns to the one that it was opened over if that
/// is still open.
pub struct Form {
    pub(crate) raw: *mut sys::FormType,
    /// An id and not a pointer, since that form may be closed first.
    beneath: u16,
    id: u16,
}

impl Form {
    /// Opens and draws a form, and brings it to the front (`FrmInitForm`, `FrmSetActiveForm`).
    pub fn open(id: u16) -> Form {
        // SAFETY: `FrmInitForm` returns a valid form or does not return.
        let form = unsafe {
            let beneath = sys::FrmGetActiveFormID();
            let raw = sys::FrmInitForm(id);
            sys::FrmSetActiveForm(raw);
            Form { raw, beneath, id }
        };
        form.draw();
        // It is there once two events have been taken, which come before any other: that of
        // leaving the last window, if there was one, and that of entering this.
        for _ in 0..2_u8 {
            if !form.is_in_front() {
                // SAFETY: the system writes one event, which is not read.
                unsafe { sys::EvtGetEvent(MaybeUninit::uninit().as_mut_ptr(), 0) };
            }
        }
        form
    }

    /// Its resource id.
    pub fn id(&self) -> u16 {
        self.id
    }

    /// Draws its title and controls (`FrmDrawForm`).
    pub fn draw(&self) {
        // SAFETY: the form is open.
        unsafe { sys::FrmDrawForm(self.raw) }
    }

    /// Whether it is in front, with no menu over it, so that the app may draw.
    pub fn is_in_front(&self) -> bool {
        // SAFETY: the form is open.
        unsafe { is_in_front(self.raw) }
    }

    /// Shows a control (`FrmShowObject`).
    pub fn show(&self, id: u16) {
        // SAFETY: the form is open, and the index is its own.
        unsafe { sys::FrmShowObject(self.raw, self.index(id)) }
    }

    /// Hides a control (`FrmHideObject`).
    pub fn hide(&self, id: u16) {
        // SAFETY: as for `show`.
        unsafe { sys::FrmHideObject(self.raw, self.index(id)) }
    }

    /// Whether a check box is ticked (`FrmGetControlValue`).
    pub fn is_checked(&self, id: u16) -> bool {
        // SAFETY: the form is open, and the index is that of one of its controls.
        unsafe { sys::FrmGetControlValue(self.raw, self.control(id)) != 0 }
    }

    /// Ticks or clears a check box (`FrmSetControlValue`).
    pub fn set_checked(&self, id: u16, checked: bool) {
        // SAFETY: as for `is_checked`.
        unsafe { sys::FrmSetControlValue(self.raw, self.control(id), checked.into()) }
    }

    /// Draws a ring round a control, just outside a button's frame, or erases it
    /// (`FrmGetObjectBounds`, `WinDrawRectangleFrame`).
    pub fn ring(&self, id: u16, drawn: bool) {
        let mut ring = MaybeUninit::uninit();
        // SAFETY: the form is open, the index is its own, and the first call fills the rectangle.
        unsafe {
            sys::FrmGetObjectBounds(self.raw, self.index(id), ring.as_mut_ptr());
            let ring = ring.assume_init_mut();
            ring.topLeft.x -= 1;
            ring.topLeft.y -= 1;
            ring.extent.x += 2;
            ring.extent.y += 2;
            if drawn {
                sys::WinDrawRectangleFrame(sys::simpleFrame, ring);
            } else {
                sys::WinEraseRectangleFrame(sys::simpleFrame, ring);
            }
        }
    }

    /// Whether one of its objects is at this address (`FrmGetObjectPtr`).
    pub(crate) fn holds(&self, object: sys::MemPtr) -> bool {
        // SAFETY: the form is open, and each index is its own.
        unsafe {
            let mut index = sys::FrmGetNumberOfObjects(self.raw);
            while index > 0 {
                index -= 1;
                if sys::FrmGetObjectPtr(self.raw, index) == object {
                    return true;
                }
            }
        }
        false
    }

    /// Later systems report a missing object, and then follow that index all the same.
    fn index(&self, id: u16) -> u16 {
        // SAFETY: the form is open.
        let index = unsafe { sys::FrmGetObjectIndex(self.raw, id) };
        assert!(index != sys::frmInvalidObjectId);
        index
    }

    /// Only a debug ROM checks that what it is told to treat as a control is one.
    fn control(&self, id: u16) -> u16 {
        let index = self.index(id);
        // SAFETY: the form is open, and the index is its own.
        assert!(unsafe { sys::FrmGetObjectType(self.raw, index) } == sys::frmControlObj);
        index
    }
}

impl Drop for Form {
    fn drop(&mut self) {
        // SAFETY: the form is open and is not used again, and the system finds only open ones.
        unsafe {
            let mut next = sys::FrmGetActiveFormID();
            if next == self.id {
                next = self.beneath;
            }
            sys::FrmEraseForm(self.raw);
            // Otherwise an entry into this window may still be to come, and a form that is
            // already the active one would not get its window back.
            sys::FrmSetActiveForm(core::ptr::null_mut());
            sys::FrmDeleteForm(self.raw);
            let next = sys::FrmGetFormPtr(next);
            if next.is_null() {
                // Drawing must always have a window to go to.
                sys::WinSetDrawWindow(sys::WinGetDisplayWindow());
            } else {
                sys::FrmSetActiveForm(next);
            }
        }
    }
}

/// # Safety
/// The form must be open.
pub(crate) unsafe fn is_in_front(form: *mut sys::FormType) -> bool {
    // SAFETY: the caller has promised an open form.
    unsafe { sys::WinGetActiveWindow() == sys::FrmGetWindowHandle(form) }
}

/// Takes a Graffiti shortcut's status bar off the screen, which would otherwise later restore
/// the stale pixels beneath it (`MenuEraseStatus`).
pub fn erase_menu_status() {
    // SAFETY: null means the current menu bar, if there is one.
    unsafe { sys::MenuEraseStatus(core::ptr::null_mut()) }
}

/// Shows an alert with `text` in place of its `^1`, and returns the button tapped, from 0
/// (`FrmCustomAlert`).
pub fn alert(id: u16, text: &CStr) -> u16 {
    let text = text.as_ptr().cast();
    // SAFETY: the string is terminated. OS 1 and 2 cannot take null for the other two.
    unsafe { sys::FrmCustomAlert(id, text, text, text) }
}

/// As [`alert`], with a text for each of `^1`, `^2` and `^3`.
pub fn alert_with(id: u16, texts: [&CStr; 3]) -> u16 {
    let [first, second, third] = texts.map(|text| text.as_ptr().cast());
    // SAFETY: the strings are terminated.
    unsafe { sys::FrmCustomAlert(id, first, second, third) }
}

/// Shows a string resource in the system's scrolling Tips dialog (`FrmHelp`).
pub fn help(id: u16) {
    // SAFETY: it takes only an id.
    unsafe { sys::FrmHelp(id) }
}
