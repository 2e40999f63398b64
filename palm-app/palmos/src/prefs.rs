//! An app's record in the saved preferences, which HotSync backs up.

use core::ptr::null_mut;
use palmos_sys as sys;

/// Each app has one record here.
const ID: u16 = 0;

/// Reads as much of the record as fits, and returns its version and its whole length, if there
/// is one (`PrefGetAppPreferences`).
pub fn read<const N: usize>(creator: u32, into: &mut [u8; N]) -> Option<(i16, usize)> {
    let mut len = N as u16;
    // SAFETY: the system writes at most `len` bytes.
    let version =
        unsafe { sys::PrefGetAppPreferences(creator, ID, into.as_mut_ptr().cast(), &mut len, 1) };
    (version != sys::noPreferenceFound).then_some((version, len.into()))
}

/// Writes the record (`PrefSetAppPreferences`). The system reports no failure, so check
/// [`free_storage`] before, and [`read`] after.
pub fn write<const N: usize>(creator: u32, version: i16, record: &[u8; N]) {
    const { assert!(N > 0 && N <= u16::MAX as usize) };
    // SAFETY: the system reads `N` bytes.
    unsafe { sys::PrefSetAppPreferences(creator, ID, version, record.as_ptr() as _, N as u16, 1) }
}

/// The free bytes of storage (`MemCardInfo`).
pub fn free_storage() -> u32 {
    let mut free = 0;
    // SAFETY: card 0 always exists, and null declines a result.
    unsafe {
        sys::MemCardInfo(
            0,
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            &mut free,
        )
    };
    free
}
