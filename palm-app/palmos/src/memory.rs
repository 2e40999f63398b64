//! Memory from the dynamic heap, for what is too big for a Palm's stack.

use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;
use palmos_sys as sys;

/// A value in the dynamic heap (`MemPtrNew`, `MemChunkFree`).
pub struct Chunk<T: ?Sized>(NonNull<T>);

/// The system puts every chunk at an even address, and promises no more.
const SYSTEM_ALIGNMENT: usize = 2;

/// Room for `size` bytes. If they need more than the system's alignment, the chunk begins
/// earlier, and the word before them says by how much.
#[inline(always)] // Most alignments need nothing, which only the caller's constants can show.
fn allocate(size: usize, alignment: usize) -> Option<NonNull<u8>> {
    let spare = if alignment > SYSTEM_ALIGNMENT {
        alignment
    } else {
        0
    };
    // SAFETY: any size but 0 may be asked for; failure is a null pointer.
    let chunk: NonNull<u8> =
        NonNull::new(unsafe { sys::MemPtrNew((size + spare).max(1) as u32) }.cast())?;
    if spare == 0 {
        return Some(chunk);
    }
    let gap = alignment - chunk.addr().get() % alignment;
    // SAFETY: the gap is even, at least a word, and at most the spare bytes.
    unsafe {
        let place = chunk.add(gap);
        place.cast::<u16>().sub(1).write(gap as u16);
        Some(place)
    }
}

impl<T> Chunk<T> {
    /// Puts the result of `make` in the heap, or returns `None` if there is no room.
    #[inline(always)] // So that the value is built in place, not on the stack.
    pub fn new(make: impl FnOnce() -> T) -> Option<Chunk<T>> {
        const { assert!(align_of::<T>() <= u16::MAX as usize) };
        let place = allocate(size_of::<T>(), align_of::<T>())?.cast::<T>();
        // SAFETY: the chunk is new, big enough and aligned.
        unsafe { place.write(make()) };
        Some(Chunk(place))
    }
}

impl Chunk<[u8]> {
    /// `len` zero bytes at an even address, or `None` if there is no room.
    pub fn zeroed(len: u16) -> Option<Chunk<[u8]>> {
        let place = allocate(len.into(), 1)?;
        // SAFETY: the chunk is new, and `len` bytes long.
        unsafe { place.write_bytes(0, len.into()) };
        Some(Chunk(NonNull::slice_from_raw_parts(place, len.into())))
    }
}

/// A type for which any bits are a value.
///
/// # Safety
/// It must hold only integers, with no padding.
pub unsafe trait Plain {}

// SAFETY: these are integers.
unsafe impl Plain for u16 {}
// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

impl<T: Plain> Chunk<[T]> {
    /// `len` values of whatever the heap last held, or `None` if there is no room. Clearing them
    /// would take a millisecond for every 3 KB.
    #[inline(always)]
    pub fn unwiped(len: u16) -> Option<Chunk<[T]>> {
        const { assert!(size_of::<T>() <= u16::MAX as usize) };
        let place = allocate(usize::from(len) * size_of::<T>(), align_of::<T>())?;
        Some(Chunk(NonNull::slice_from_raw_parts(
            place.cast(),
            len.into(),
        )))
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
        let mut chunk = self.0.cast::<u8>();
        // SAFETY: the value is live and is not used again, and `allocate` placed it.
        unsafe {
            if align_of_val(self.0.as_ref()) > SYSTEM_ALIGNMENT {
                chunk = chunk.sub(chunk.cast::<u16>().sub(1).read().into());
            }
            self.0.drop_in_place();
            sys::MemChunkFree(chunk.as_ptr().cast());
        }
    }
}
