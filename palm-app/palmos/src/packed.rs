//! Unpacks the strings that `palm-rc` has packed.
//!
//! A byte from 128, or a control character other than a line feed, stands for two of the resource
//! `pair` 1000, either of which may stand for two more. A string grows by no more than a quarter
//! over its own length, and 16 bytes.

use crate::resource::Resource;
use core::cell::Cell;
use core::ffi::CStr;
use palmos_sys as sys;

const LINK: usize = size_of::<*mut u8>();

/// Strings in the heap, the newest first. Each chunk begins with the address of the one before.
#[derive(Default)]
pub struct Unpacked(Cell<*mut u8>);

impl Unpacked {
    /// The string as it reads, or else a few words to say that the heap has no room for it.
    pub fn get<'s>(&'s self, string: &'s CStr) -> &'s CStr {
        let packed = string.to_bytes_with_nul();
        if !packed.iter().any(|&byte| is_pair(byte)) {
            return string;
        }
        let gap = packed.len() + packed.len() / 4 + 16;
        // SAFETY: the chunk has room for the link, the gap and the packed bytes. It lasts as long
        // as `self`, and `expand` leaves a string at its start that ends at the first zero.
        unsafe {
            let chunk: *mut u8 = sys::MemPtrNew((LINK + gap + packed.len()) as u32).cast();
            if chunk.is_null() {
                return c"No memory";
            }
            chunk.cast::<*mut u8>().write(self.0.replace(chunk));
            let start = chunk.add(LINK);
            packed
                .as_ptr()
                .copy_to_nonoverlapping(start.add(gap), packed.len());
            let end = expand(start, start.add(gap));
            let length = end.offset_from_unsigned(start);
            CStr::from_bytes_with_nul_unchecked(core::slice::from_raw_parts(start, length))
        }
    }
}

fn is_pair(byte: u8) -> bool {
    byte.cast_signed() < 32 && byte != b'\n' && byte != 0
}

/// Unpacks in place: a pair goes back in front of what is still to be read. Returns the end.
///
/// # Safety
/// `from` must be after `to` in one chunk, in which a zero must follow.
unsafe fn expand(mut to: *mut u8, mut from: *mut u8) -> *mut u8 {
    let table = Resource::get(*b"pair", 1000);
    let pairs: &[u8; 320] = table.bytes().first_chunk().unwrap();
    // SAFETY: `from` never falls behind `to`, and neither passes the zero.
    unsafe {
        loop {
            let byte = from.read();
            if is_pair(byte) && from != to {
                let place = 2 * usize::from(byte ^ 0x80);
                from.write(pairs[place + 1]);
                from = from.sub(1);
                from.write(pairs[place]);
            } else {
                to.write(byte);
                (to, from) = (to.add(1), from.add(1));
                if byte == 0 {
                    return to;
                }
            }
        }
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        let mut chunk = self.0.get();
        while !chunk.is_null() {
            // SAFETY: `get` made the chunk and wrote its link, and no borrow of it is left.
            unsafe {
                let older = chunk.cast::<*mut u8>().read();
                sys::MemChunkFree(chunk.cast());
                chunk = older;
            }
        }
    }
}
