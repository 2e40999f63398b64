//! Raw bindings to the Palm OS calls that the game makes, under the names in Palm's manuals.
//!
//! bindgen writes them from `include/`. Each call is an ordinary `extern "C"` function here, and
//! becomes a trap when the app is translated to C.

#![no_std]

mod layout;

pub use bindings::*;

#[allow(missing_docs, nonstandard_style, clippy::all, reason = "generated")]
mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

/// C's types at the widths that they have on a Palm, whatever machine the crate is checked on.
#[allow(missing_docs, non_camel_case_types, reason = "C's own names")]
pub mod c {
    pub use core::ffi::c_void;
    /// Unsigned, so that text is a pointer to Rust's bytes.
    pub type c_char = u8;
    pub type c_schar = i8;
    pub type c_uchar = u8;
    pub type c_short = i16;
    pub type c_ushort = u16;
    pub type c_long = i32;
    pub type c_ulong = u32;
}
