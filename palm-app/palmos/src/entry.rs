//! Where Palm OS starts an app.

/// Makes a `fn()` the application: it is called when the user starts the app.
///
/// Find, HotSync and reset start every app too, with other launch codes and on another app's
/// stack. Those return at once, and use none of it.
///
/// A panic shows the system's Fatal Alert, which says where it happened.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        const _: () = {
            #[inline(never)]
            fn normal_launch() {
                $main()
            }

            #[allow(unsafe_code, reason = "the start-up code calls it by name")]
            #[unsafe(no_mangle)]
            extern "C" fn PilotMain(code: u16, _: *mut ::core::ffi::c_void, _: u16) -> u32 {
                if code == $crate::system::NORMAL_LAUNCH {
                    normal_launch();
                }
                0
            }

            // rustc asks for one, though each panic is compiled as a jump to the alert. It is not
            // in this crate itself, so that an app may still write its own `PilotMain` and handler.
            #[cfg(target_arch = "m68k")]
            #[panic_handler]
            fn panic(_: &::core::panic::PanicInfo) -> ! {
                loop {}
            }
        };
    };
}
