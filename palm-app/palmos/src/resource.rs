//! The app's own resources.

use core::ffi::CStr;
use core::ptr::NonNull;
use palmos_sys as sys;

/// A resource, locked in place (`DmGetResource`, `MemHandleLock`).
pub struct Resource {
    handle: NonNull<()>,
    pub(crate) start: *const u8,
    #[cfg(feature = "packed-text")]
    unpacked: crate::packed::Unpacked,
}

impl Resource {
    /// Locks a resource.
    ///
    /// # Panics
    /// If the app has no such resource.
    pub fn get(kind: [u8; 4], id: u16) -> Resource {
        Resource::try_get(u32::from_be_bytes(kind), id).unwrap()
    }

    /// Locks a string, or a list of them.
    ///
    /// # Panics
    /// If the app has no such resource.
    #[inline(never)]
    pub fn strings(id: u16) -> Resource {
        Resource::get(*b"tSTR", id)
    }

    #[inline(always)] // So that it is built in place.
    pub(crate) fn try_get(kind: u32, id: u16) -> Option<Resource> {
        // SAFETY: the handle is fresh from the system.
        unsafe { Resource::lock(Resource::find(kind, id)) }
    }

    /// Its handle in any open database, or null.
    pub(crate) fn find(kind: u32, id: u16) -> sys::MemHandle {
        // SAFETY: any kind and id may be asked for.
        unsafe { sys::DmGetResource(kind, id) }
    }

    /// # Safety
    /// The handle must be null or a resource's.
    #[inline(always)] // As for `try_get`.
    pub(crate) unsafe fn lock(handle: sys::MemHandle) -> Option<Resource> {
        Some(Resource {
            handle: NonNull::new(handle)?.cast(),
            // SAFETY: the caller has promised a resource.
            start: unsafe { sys::MemHandleLock(handle) }.cast(),
            #[cfg(feature = "packed-text")]
            unpacked: Default::default(),
        })
    }

    fn handle(&self) -> sys::MemHandle {
        self.handle.as_ptr().cast()
    }

    /// Its contents as they are stored (`MemHandleSize`).
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the chunk is that long, read-only, and locked for as long as `self` lives.
        unsafe {
            core::slice::from_raw_parts(self.start, sys::MemHandleSize(self.handle()) as usize)
        }
    }

    /// One of its [`string`]s. One that is packed takes room in the heap until this is dropped.
    pub fn string(&self, index: u8) -> &CStr {
        let string = string(self.bytes(), index);
        #[cfg(feature = "packed-text")]
        let string = self.unpacked.get(string);
        string
    }
}

/// One of a run of zero-terminated strings, counted from 0; empty if there are too few.
pub fn string(bytes: &[u8], mut index: u8) -> &CStr {
    let mut start = 0;
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == 0 {
            if index == 0 {
                // SAFETY: `start..=at` is in bounds, and its only zero is its last byte.
                return unsafe {
                    CStr::from_bytes_with_nul_unchecked(bytes.get_unchecked(start..at + 1))
                };
            }
            index -= 1;
            start = at + 1;
        }
    }
    c""
}

impl Drop for Resource {
    fn drop(&mut self) {
        // SAFETY: `lock` locked the handle once, and no borrow of its bytes is left.
        unsafe {
            sys::MemHandleUnlock(self.handle());
            sys::DmReleaseResource(self.handle());
        }
    }
}

/// The bitmap that the system has for an alert that informs.
pub const INFORMATION_SIGN: u16 = sys::InformationAlertBitmap;
/// The same for one that warns.
pub const WARNING_SIGN: u16 = sys::WarningAlertBitmap;

/// Draws a bitmap resource with its top left corner at `x`, `y` (`WinDrawBitmap`).
pub fn draw_bitmap(id: u16, x: i16, y: i16) {
    let bitmap = Resource::get(*b"Tbmp", id);
    // SAFETY: a `Tbmp` resource is a bitmap, and the call only reads it.
    unsafe { sys::WinDrawBitmap(bitmap.start.cast_mut().cast(), x, y) }
}
