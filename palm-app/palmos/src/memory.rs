//! Memory from the dynamic heap, for what is too big for a Palm's stack.

use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;
use palmos_sys as sys;

/// A value in the dynamic heap (`MemPtrNew`, `MemChunkFree`).
pub struct Chunk<T: ?Sized>(NonNull<T>);

fn allocate(size: u32) -> Option<NonNull<u8>> {
    // SAFETY: any size may be asked for; failure is a null pointer.
    NonNull::new(unsafe { sys::MemPtrNew(size) }.cast())
}

impl<T> Chunk<T> {
    /// Puts the result of `make` in the heap, or returns `None` if there is no room.
    #[inline(always)] // So that the value is built in place, not on the stack.
    pub fn new(make: impl FnOnce() -> T) -> Option<Chunk<T>> {
        #[cfg(target_arch = "m68k")]
        const {
            // rustc aligns `u64` on 4, but the translated code needs only a chunk's even address.
            assert!(align_of::<T>() <= 4);
        }
        let place = allocate(size_of::<T>() as u32)?.cast::<T>();
        // SAFETY: the chunk is new, big enough and aligned.
        unsafe { place.write(make()) };
        Some(Chunk(place))
    }
}

impl Chunk<[u8]> {
    /// `len` zero bytes at an even address, or `None` if there is no room.
    pub fn zeroed(len: u16) -> Option<Chunk<[u8]>> {
        let place = allocate(len.into())?;
        // SAFETY: the chunk is new, and `len` bytes long.
        unsafe { place.write_bytes(0, len.into()) };
        Some(Chunk(NonNull::slice_from_raw_parts(place, len.into())))
    }
}

impl<T: ?Sized> Deref for Chunk<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the chunk is initialised, cannot move, and is ours until dropped.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for Chunk<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`, and the borrow of `self` is exclusive.
        unsafe { self.0.as_mut() }
    }
}

impl<T: ?Sized> Drop for Chunk<T> {
    fn drop(&mut self) {
        // SAFETY: the value is live, came from `MemPtrNew`, and is not used again.
        unsafe {
            self.0.drop_in_place();
            sys::MemChunkFree(self.0.as_ptr().cast());
        }
    }
}
