//! Beams a few bytes to an app on another Palm, through the Exchange Manager of OS 3.0.
//!
//! They arrive as a launch with no globals, on the stack of whichever app is running. That launch
//! only reads them, and has the system start the app afresh with them; see [`entry!`](crate::entry).

use core::ffi::{CStr, c_void};
use palmos_sys as sys;

use crate::memory::Chunk;

/// The most bytes that can be received.
pub const PARCEL: usize = 64;

/// The bytes received, padded with zeros.
pub type Parcel = [u8; PARCEL];

/// The launch code whose parameter block is a [`Parcel`].
pub const PARCEL_LAUNCH: u16 = sys::sysAppLaunchCmdCustomBase + 0x3EA3;

/// Beams `bytes` to the app that has this creator (`ExgPut`, `ExgSend`, `ExgDisconnect`). Both
/// Palms show the description.
///
/// Returns `false` only if this Palm cannot beam. The system itself reports other failures.
#[inline(never)] // So that the socket is on the stack only meanwhile.
pub fn send(creator: u32, description: &CStr, mut bytes: &[u8]) -> bool {
    if crate::system::version() < 0x0300 {
        return false;
    }
    // SAFETY: zeros are a socket's defaults. The system only reads the description and the bytes,
    // never says that it took more than it was given, and keeps no pointer once disconnected.
    unsafe {
        let mut socket: sys::ExgSocketType = core::mem::zeroed();
        socket.target = creator;
        socket.description = description.as_ptr().cast_mut().cast();
        let mut error = sys::ExgPut(&mut socket);
        if error != 0 {
            return error != sys::exgErrBadLibrary;
        }
        while error == 0 && !bytes.is_empty() {
            let (from, size) = (bytes.as_ptr().cast(), bytes.len() as u32);
            let sent = sys::ExgSend(&mut socket, from, size, &mut error);
            bytes = bytes.get_unchecked(sent as usize..);
        }
        sys::ExgDisconnect(&mut socket, error);
    }
    true
}

/// Answers a launch for [`entry!`](crate::entry). If the app is to run, returns what `main` is given.
///
/// # Safety
/// The arguments must be `PilotMain`'s, and the parcel is good only until that returns.
#[doc(hidden)]
#[inline(always)]
pub unsafe fn launch<'a>(code: u16, block: *mut c_void, flags: u16) -> Option<Option<&'a Parcel>> {
    match code {
        sys::sysAppLaunchCmdNormalLaunch => Some(None),
        PARCEL_LAUNCH if flags & sys::sysAppLaunchFlagNewGlobals != 0 => {
            // SAFETY: this code's block is a parcel, or null.
            Some(unsafe { block.cast::<Parcel>().as_ref() })
        }
        sys::sysAppLaunchCmdExgReceiveData => {
            // SAFETY: this code's block is a socket.
            unsafe { receive(block.cast()) };
            None
        }
        _ => None,
    }
}

/// Reads a transfer (`ExgAccept`, `ExgReceive`, `ExgDisconnect`). If it is whole, and fits, gives
/// it to the system for the app's next launch (`MemPtrSetOwner`, `SysUIAppSwitch`).
#[inline(never)]
unsafe fn receive(socket: *mut sys::ExgSocketType) {
    // A transfer that reaches the last byte is too long.
    const ROOM: u16 = PARCEL as u16 + 1;
    // SAFETY: the socket is the system's, and no more is asked for than the chunk has room for.
    unsafe {
        if sys::ExgAccept(socket) != 0 {
            return;
        }
        let Some(mut parcel) = Chunk::zeroed(ROOM) else {
            sys::ExgDisconnect(socket, sys::exgMemError);
            return;
        };
        let (start, mut length, mut error) = (parcel.as_mut_ptr(), 0, 0);
        loop {
            let (place, room) = (start.add(length.into()), ROOM - length);
            let more = sys::ExgReceive(socket, place.cast(), room.into(), &mut error) as u16;
            length += more;
            if length == ROOM {
                error = sys::exgErrBadData;
            }
            if error != 0 || more == 0 {
                break;
            }
        }
        if sys::ExgDisconnect(socket, error) | error == 0 && length != 0 {
            core::mem::forget(parcel);
            let (mut card, mut database) = (0, 0);
            sys::SysCurAppDatabase(&mut card, &mut database);
            sys::MemPtrSetOwner(start.cast(), 0);
            sys::SysUIAppSwitch(card, database, PARCEL_LAUNCH, start.cast());
        }
    }
}
