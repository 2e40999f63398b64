//! Runs a GCC for the 68000: Debian's cross compiler, or that of prc-tools.

use crate::tool;
use anyhow::{Result, anyhow};
use cc::{BuildMessage, BuildMessageKind, BuildMessageLogger};
use std::any::Any;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

/// What any C needs in order to run on a Palm. A5 is the system's, and its calls spoil D2.
///
/// This GCC ignores `-mstrict-align`, so each pass that would join bytes into a word is off.
const MACHINE: &str = "-m68000 -mpcrel -ffixed-a5 -fcall-used-d2 -ffreestanding \
    -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-reorder-blocks-and-partition \
    -fno-store-merging -fno-tree-vectorize -fdisable-tree-bswap";

/// For translated Rust, which has its own rules for aliasing, overflow and null, and which LLVM
/// has inlined as far as it should be. `shrink` counts on plain calls.
const TRANSLATED: &str = "-std=gnu89 -Oz -fno-strict-aliasing -fwrapv \
    -fno-delete-null-pointer-checks -fno-inline -fno-ipa-icf -fno-tree-loop-distribute-patterns \
    -fno-ipa-ra -fno-optimize-sibling-calls";

/// Choices that were measured to make code smaller.
const SMALLER: &str = "-fno-move-loop-invariants -fno-thread-jumps -fno-caller-saves \
    -freorder-blocks-algorithm=stc";

/// Each makes the whole no smaller, but some functions.
const VARIANTS: [&str; 9] = [
    "-fthread-jumps",
    "-fno-guess-branch-probability",
    "-fno-tree-forwprop -fira-algorithm=priority",
    "-fno-tree-ter -fno-code-hoisting -fno-tree-fre",
    "-fdisable-rtl-combine",
    "-fno-jump-tables -fno-bit-tests -fno-tree-switch-conversion",
    "-fmove-loop-invariants -fcaller-saves -fno-expensive-optimizations",
    "-fno-tree-dominator-opts -fno-tree-vrp",
    "-fno-ivopts -fno-tree-sink -fno-tree-reassoc",
];

pub struct Compiler {
    /// What the names of its programs begin with.
    pub target: &'static str,
    /// What to do if one of them is missing.
    pub remedy: &'static str,
    /// For translated Rust.
    pub flags: Vec<OsString>,
    /// Further flags, which make some functions smaller.
    pub variants: &'static [&'static str],
    pub int_bytes: usize,
    /// The extension of its executables.
    pub executable: &'static str,
}

pub fn words(flags: &str) -> Vec<OsString> {
    flags.split_whitespace().map(OsString::from).collect()
}

/// What the compiler wrote to its standard error.
#[derive(Default)]
struct Complaints(Mutex<String>);

impl BuildMessageLogger for Complaints {
    fn log(&self, kind: BuildMessageKind, message: BuildMessage, _: &dyn Any) {
        if let (BuildMessageKind::StderrForwarding, Ok(mut text)) = (kind, self.0.lock()) {
            *text += &format!("\n{message}");
        }
    }
}

impl Compiler {
    pub fn debian() -> Self {
        Self {
            target: "m68k-linux-gnu",
            remedy: "run scripts/setup, or install the package gcc-m68k-linux-gnu",
            flags: words(&[MACHINE, TRANSLATED, SMALLER].join(" ")),
            variants: &VARIANTS,
            int_bytes: 4,
            executable: "elf",
        }
    }

    /// Runs one of its programs, such as `as`.
    pub fn run(&self, program: &str, arguments: &[&Path]) -> Result<String> {
        let mut command = Command::new(format!("{}-{program}", self.target));
        tool::run(command.args(arguments), self.remedy)
    }

    /// The assembly for a file that a person wrote. The work is done beside `source`.
    pub fn handwritten(&self, file: &Path, source: &Path) -> Result<String> {
        self.assembly(file, source, &words(&format!("{MACHINE} -O2 -Wextra")))
    }

    /// GCC is the slowest step, so its output is kept, under a line that says what it came from.
    pub fn translated(&self, source: &Path, more_flags: &str) -> Result<String> {
        let flags = [self.flags.clone(), words(more_flags)].concat();
        let mut hasher = DefaultHasher::new();
        let version = self.run("gcc", &["--version".as_ref()])?;
        (tool::read(source)?, version, &flags).hash(&mut hasher);
        let stamp = format!("| {:016x}\n", hasher.finish());
        let kept = source.with_extension(format!("gcc{}.s", more_flags.replace(' ', "")));
        if let Ok(text) = std::fs::read_to_string(&kept)
            && text.starts_with(&stamp)
        {
            return Ok(text);
        }
        let assembly = match self.assembly(source, source, &flags) {
            // GCC 2.95 now and then loses count of a frame that has no pointer, and gives up.
            Err(error) if error.to_string().contains("verify_initial_elim_offsets") => {
                let flags = [flags, words("-fno-omit-frame-pointer")].concat();
                self.assembly(source, source, &flags)
            }
            result => result,
        };
        let text = stamp + &assembly?;
        tool::write(&kept, &text)?;
        Ok(text)
    }

    fn assembly(&self, file: &Path, beside: &Path, flags: &[OsString]) -> Result<String> {
        // Says plainly if there is no such compiler.
        self.run("gcc", &["--version".as_ref()])?;
        let (program, complaints) = (
            format!("{}-gcc", self.target),
            Arc::new(Complaints::default()),
        );
        // CFLAGS, wrappers and the like are meant for the host.
        let harmless = ["PATH", "LD_LIBRARY_PATH", "TMPDIR", "GCC_EXEC_PREFIX"];
        let variables =
            std::env::vars_os().filter(|(name, _)| harmless.iter().any(|each| name == each));
        let compiled = cc::Build::new()
            .set_envs_snapshot(variables)
            .compiler(&program)
            .target("m68k-unknown-linux-gnu")
            .host(std::env::consts::ARCH)
            .no_default_flags(true)
            .inherit_rustflags(false)
            .opt_level(0)
            .debug(false)
            .cargo_metadata(false)
            .cargo_warnings(false)
            .message_logger(Some(complaints.clone()))
            .warnings(true)
            .extra_warnings(false)
            .warnings_into_errors(true)
            .flags(flags)
            // Its "object" is then assembly.
            .flag("-S")
            .out_dir(beside.with_file_name("cc"))
            .file(file)
            .try_compile_intermediates();
        let outputs = compiled.map_err(|error| match complaints.0.lock() {
            Ok(text) if !text.is_empty() => anyhow!("{program} failed:{text}"),
            _ => error.into(),
        })?;
        Ok(String::from_utf8_lossy(&tool::read(&outputs[0])?).into_owned())
    }
}
