//! Copies of `palm-app/hello`, built outside the repository as the manual says.

use anyhow::Result;
use builtin::{Argument, Builtin, Options};
use device::Device;
use palm_build::{Build, Toolchain};
use std::{fs, path::Path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `MemMove`, which our header does not have.
const OWN_CALL: &str = r#"
#[allow(unsafe_code)]
mod own {
    unsafe extern "C" {
        #[link_name = "palm_trap_A026"]
        fn MemMove(to: *mut u8, from: *const u8, bytes: i32) -> u16;
    }

    #[unsafe(no_mangle)]
    extern "C" fn first_three_bytes(from: u32) -> u32 {
        let (from, mut to) = (from.to_be_bytes(), [0; 4]);
        unsafe { MemMove(to.as_mut_ptr(), from.as_ptr(), 3) };
        u32::from_be_bytes(to)
    }
}
"#;

/// An application with its own entry point and panic handler, as version 2.0 had them written.
const BY_HAND: [(&str, &str); 3] = [
    (
        "src/lib.rs",
        r#"#![no_std]
        #![allow(dead_code)]
        include!(concat!(env!("OUT_DIR"), "/ids.rs"));

        #[unsafe(no_mangle)]
        extern "C" fn PilotMain(_: u16, _: *mut core::ffi::c_void, _: u16) -> u32 {
            let _form = palmos::form::Form::open(MAIN_FORM);
            palmos::draw::fill(38, 118, 5, 5);
            let mut event = palmos::event::Event::NOTHING;
            while event.kind() != palmos::event::Kind::Stop {
                event.wait(None);
                event.offer_to_system();
            }
            0
        }

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            loop {}
        }"#,
    ),
    (
        "build.rs",
        r#"#![allow(deprecated)]
        fn main() {
            println!("cargo::rerun-if-changed=resources");
            let ids = palm_rc::ids("resources".as_ref(), true).unwrap();
            std::fs::write(std::env::var("OUT_DIR").unwrap() + "/ids.rs", ids).unwrap();
        }"#,
    ),
    // It comes first, and so gives the form another number.
    (
        "resources/ui/extra.toml",
        "string = [{ id = 'extra', text = 'More', family = true }]",
    ),
];

fn copy_hello(to: &Path) -> Result<()> {
    let root = Path::new(ROOT);
    for file in [
        "Cargo.toml",
        "build.rs",
        "src/lib.rs",
        "resources/ui/hello.toml",
    ] {
        let text = fs::read_to_string(root.join("palm-app/hello").join(file))?;
        let text = text.replace("path = \"../", &format!("path = \"{ROOT}/palm-app/"));
        fs::create_dir_all(to.join(file).with_file_name(""))?;
        fs::write(to.join(file), text)?;
    }
    // The same versions of other crates need no network, and are built already.
    fs::copy(root.join("Cargo.lock"), to.join("Cargo.lock"))?;
    Ok(())
}

fn build(package: &Path) -> Build {
    Build::new(
        package,
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("palm"),
    )
}

fn launch(prc: &[u8]) -> Result<Builtin> {
    let mut palm = Builtin::new(Options::default())?;
    palm.install(prc)?;
    palm.launch("Hello")?;
    palm.settle()?;
    Ok(palm)
}

fn has_dot(palm: &mut Builtin) -> Result<bool> {
    Ok(palm.screen()?.pixel(40, 120) == [0; 3])
}

/// Both are called `hello`, and both are written before either is built.
fn two_copies_each_build_as_themselves(toolchain: Toolchain) -> Result<()> {
    let outside = tempfile::tempdir()?;
    let folders = ["one/hello", "other/hello"].map(|path| outside.path().join(path));
    let [one, other] = &folders;
    folders.iter().try_for_each(|folder| copy_hello(folder))?;
    let source = one.join("src/lib.rs");
    fs::write(&source, fs::read_to_string(&source)? + OWN_CALL)?;
    for (file, text) in BY_HAND {
        fs::write(other.join(file), text)?;
    }

    let builds = [one, other].map(|folder| build(folder).toolchain(toolchain));
    let codes = [builds[0].compile()?, builds[1].compile()?];
    assert_ne!(codes[0].elf, codes[1].elf);
    let prc = |n: usize| builds[n].prc(&codes[n], folders[n].join("resources"));

    let mut palm = launch(&prc(0)?)?;
    assert!(!has_dot(&mut palm)?);
    palm.pen_down(40, 120)?;
    palm.pen_up()?;
    palm.settle()?;
    assert!(has_dot(&mut palm)?);
    palm.leave()?;
    let function = codes[0].symbol("first_three_bytes").unwrap().offset as u32;
    let returned = palm.call("Hello", function, &mut [Argument::Long(0x1234_5678)])?;
    assert_eq!(returned.d0, 0x1234_5600);

    let mut palm = launch(&prc(1)?)?;
    assert!(has_dot(&mut palm)?);
    palm.leave()
}

#[test]
fn copies_build_anywhere_and_may_declare_a_system_call() -> Result<()> {
    two_copies_each_build_as_themselves(Toolchain::Gcc)
}

#[test]
#[ignore = "needs prc-tools on the PATH, and PALM_SDK"]
fn copies_build_with_prc_tools() -> Result<()> {
    two_copies_each_build_as_themselves(Toolchain::PrcTools)
}
