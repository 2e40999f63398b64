//! Greets you, and puts a dot wherever you tap.

#![no_std]

use palmos::event::{Event, Kind};
use palmos::form::Form;
use palmos::{draw, system};

#[allow(dead_code, reason = "it has no use for its creator")]
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

/// Find, HotSync and reset launch every application too, with other codes.
#[unsafe(no_mangle)]
extern "C" fn PilotMain(launch_code: u16, _: *mut core::ffi::c_void, _flags: u16) -> u32 {
    if launch_code == system::NORMAL_LAUNCH {
        run();
    }
    0
}

fn run() {
    let form = Form::open(ids::MAIN_FORM);
    let mut event = Event::NOTHING;
    loop {
        if form.is_in_front() {
            draw::text(b"Hello from Rust", 46, 70);
        }
        event.wait(None);
        if event.offer_to_system() || event.offer_to_form(&form) {
            continue;
        }
        let (x, y) = event.pen();
        match event.kind() {
            Kind::PenDown if y < 160 => draw::fill(x - 2, y - 2, 5, 5),
            Kind::Update => form.draw(),
            Kind::Stop => return,
            _ => {}
        }
    }
}

/// Never called: the toolchain turns each panic into a jump to its own Fatal Alert.
#[cfg(target_arch = "m68k")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
