//! Where Palm OS starts an app.

/// Makes a `fn()` the application: it is called when the user starts the app.
///
/// Find, HotSync and reset start every app too, with other launch codes and on another app's
/// stack. Those return at once, and use none of it.
///
/// With `entry!(main, receives = CREATOR)`, where that is the app's own creator, it also takes what
/// is [beamed](crate::exchange) to it. `main` is then a `fn(Option<&Parcel>)`. A beam closes
/// whichever app is running, this one included, and calls `main` with its bytes.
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
        };
        $crate::entry!(@panic);
    };
    ($main:path, receives = $creator:expr) => {
        const _: () = {
            // The system finds the app by it, with nothing to register.
            const _: u32 = $creator;

            #[inline(never)]
            fn normal_launch(parcel: Option<&$crate::exchange::Parcel>) {
                $main(parcel)
            }

            #[allow(unsafe_code, reason = "the start-up code calls it by name")]
            #[unsafe(no_mangle)]
            extern "C" fn PilotMain(code: u16, block: *mut ::core::ffi::c_void, flags: u16) -> u32 {
                // SAFETY: they are this launch's own.
                if let Some(parcel) = unsafe { $crate::exchange::launch(code, block, flags) } {
                    normal_launch(parcel);
                }
                0
            }
        };
        $crate::entry!(@panic);
    };
    (@panic) => {
        // rustc asks for one, though each panic is compiled as a jump to the alert. It is not
        // in this crate itself, so that an app may still write its own `PilotMain` and handler.
        #[cfg(target_arch = "m68k")]
        const _: () = {
            #[panic_handler]
            fn panic(_: &::core::panic::PanicInfo) -> ! {
                loop {}
            }
        };
    };
}
