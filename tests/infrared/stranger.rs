//! Another application, in 68000 machine code, that beams what is no puzzle to the game.

#[allow(dead_code, reason = "only its frame for an application is wanted")]
#[path = "../../emulators/cloudpilot/tests/driver/apps.rs"]
mod apps;

pub use apps::NAME;

const TRAP: u16 = 0x4E4F;

/// Beams so many bytes, from its own code on, to the application with this creator.
pub fn beaming(creator: [u8; 4], bytes: u16) -> Vec<u8> {
    let [high, low] = [0, 2].map(|at| u16::from_be_bytes([creator[at], creator[at + 1]]));
    let body: [&[u16]; 8] = [
        &[0x700E, 0x42A7, 0x51C8, 0xFFFC],   // push a socket of 60 zeros
        &[0x2F7C, high, low, 6],             // its target
        &[0x41EF, 56, 0x2F48, 48],           // its description, which is empty
        &[0x260F, 0x2F03, TRAP, 0xA309],     // move.l sp,d3; ExgPut(socket)
        &[0x486E, 0xFFD8, 0x2F3C, 0, bytes], // &error, bytes
        &[0x487A, 0, 0x2F03, TRAP, 0xA30D],  // here, socket; ExgSend
        &[0x4267, 0x2F03, TRAP, 0xA30C],     // ExgDisconnect(socket, 0)
        &[0x4FEF, 86],                       // lea 86(sp),sp
    ];
    apps::app(&body.concat())
}
