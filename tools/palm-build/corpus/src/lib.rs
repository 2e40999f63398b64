//! Programs that must give the same answers on a 68000 as on the host.
//!
//! Each turns a seed into a checksum. None may depend on byte order or the width of `usize`.

#![no_std]

mod algorithms;
mod language;

macro_rules! programs {
    ($($module:ident::$name:ident),*) => {
        /// Each program, by the name under which it is exported.
        #[cfg(not(target_arch = "m68k"))]
        pub const PROGRAMS: &[(&str, fn(u32) -> u32)] = &[$((stringify!($name), $module::$name)),*];

        $(#[cfg(target_arch = "m68k")]
        #[unsafe(no_mangle)]
        extern "C" fn $name(seed: u32) -> u32 {
            $module::$name(seed)
        })*
    };
}

programs!(
    algorithms::exhaustive_search,
    algorithms::breadth_first,
    algorithms::binary_rank,
    algorithms::sorting,
    algorithms::long_division,
    algorithms::recursion,
    language::state_machine,
    language::formatting,
    language::trait_objects,
    language::packed_bytes,
    language::slices,
    language::many_arguments
);

/// Panics if `index` is past 3.
#[cfg(target_arch = "m68k")]
#[unsafe(no_mangle)]
extern "C" fn out_of_bounds(index: usize) -> u32 {
    [2, 3, 5, 7][index]
}

/// Adds to a static twice. Statics last for one call from outside, so the host has no counterpart.
#[cfg(target_arch = "m68k")]
#[unsafe(no_mangle)]
extern "C" fn mutable_static(step: u32) -> u32 {
    static mut TOTAL: u32 = 100;
    #[inline(never)]
    fn add(step: u32) -> u32 {
        // SAFETY: there is one thread, and no reference to it is made.
        unsafe {
            TOTAL += step;
            TOTAL
        }
    }
    add(step) * add(step)
}

#[cfg(target_arch = "m68k")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

/// Both a source of numbers and a checksum of them.
struct Mixer(u32);

impl Mixer {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 ^ self.0 >> 15
    }

    fn next_wide(&mut self) -> u64 {
        u64::from(self.next()) << 32 | u64::from(self.next())
    }

    fn add(&mut self, value: impl Into<u64>) {
        let value = value.into();
        self.0 ^= value as u32;
        self.next();
        self.0 ^= (value >> 32) as u32;
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.add(byte));
    }
}
