//! An app's records in the saved preferences, which HotSync backs up.
//!
//! Each is a resource whose type is the app's creator, and which begins with its version. Palm OS
//! 1.0's calls reach only record 0, and do not tell its length, so there the resources are used.

use crate::resource::Resource;
use crate::system;
use core::ffi::c_void;
use core::ptr::{NonNull, null_mut};
use palmos_sys as sys;

/// The bytes of a record's version.
const VERSION: u32 = 2;

fn has_records() -> bool {
    system::version() >= 0x0200
}

/// [`read_record`] for record 0.
pub fn read<const N: usize>(creator: u32, into: &mut [u8; N]) -> Option<(i16, usize)> {
    read_record(creator, 0, into)
}

/// [`write_record`] for record 0.
pub fn write<const N: usize>(creator: u32, version: i16, record: &[u8; N]) {
    write_record(creator, 0, version, record);
}

/// Reads as much of a record as fits, and returns its version and its whole length, if there is
/// one (`PrefGetAppPreferences`).
#[inline(always)] // So that its result need not go through memory.
pub fn read_record<const N: usize>(
    creator: u32,
    id: u16,
    into: &mut [u8; N],
) -> Option<(i16, usize)> {
    let (version, len) = read_into(creator, id, &mut into[..N.min(u16::MAX.into())]);
    (version != sys::noPreferenceFound).then_some((version, len.into()))
}

fn read_into(creator: u32, id: u16, into: &mut [u8]) -> (i16, u16) {
    let (mut version, mut len) = (sys::noPreferenceFound, into.len() as u16);
    if has_records() {
        let into = into.as_mut_ptr().cast();
        // SAFETY: the system writes at most `len` bytes.
        version = unsafe { sys::PrefGetAppPreferences(creator, id, into, &mut len, 1) };
    } else if let Some(_open) = Database::open()
        && let Some(resource) = Resource::try_get(creator, id)
        && let [high, low, ref record @ ..] = *resource.bytes()
    {
        (version, len) = (i16::from_be_bytes([high, low]), record.len() as u16);
        let common = record.len().min(into.len());
        into[..common].copy_from_slice(&record[..common]);
    }
    (version, len)
}

/// Writes a record (`PrefSetAppPreferences`). The system reports no failure, so check
/// [`free_storage`] before, and [`read_record`] after.
pub fn write_record<const N: usize>(creator: u32, id: u16, version: i16, record: &[u8; N]) {
    const { assert!(N > 0 && N < u16::MAX as usize) };
    let (record, size) = (record.as_ptr().cast_mut().cast(), N as u32);
    // SAFETY: the system reads `N` bytes, and writes them to a resource that has room for them.
    unsafe {
        if has_records() {
            sys::PrefSetAppPreferences(creator, id, version, record, N as u16, 1);
        } else if let Some(database) = Database::open() {
            let old = Resource::find(creator, id);
            let handle = if old.is_null() {
                sys::DmNewResource(database.0.as_ptr(), creator, id, VERSION + size)
            } else {
                sys::DmResizeResource(old, VERSION + size)
            };
            if let Some(resource) = Resource::lock(handle) {
                let start = resource.start.cast_mut().cast();
                sys::DmWrite(start, 0, (&raw const version).cast(), VERSION);
                sys::DmWrite(start, VERSION, record, size);
            }
        }
    }
}

/// Palm OS 1.0's database of preferences, open for writing (`PrefOpenPreferenceDBV10`).
struct Database(NonNull<c_void>);

impl Database {
    fn open() -> Option<Database> {
        // SAFETY: it takes nothing, and failure is a null pointer.
        NonNull::new(unsafe { sys::PrefOpenPreferenceDBV10() }).map(Database)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // SAFETY: it is open, and its resources were locked later, so have been unlocked.
        unsafe { sys::DmCloseDatabase(self.0.as_ptr()) };
    }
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
