//! What Palm OS and the hardware ask of a program, beyond its answers.

use crate::machines::{Case, check, installed, module, on_builtin};
use anyhow::{Context, Result};
use builtin::{Argument, Builtin};
use device::Device;
use palm_build::{Code, Toolchain};

pub fn each_volatile_access_is_one_move(toolchain: Toolchain) -> Result<()> {
    let text = "declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
        define i32 @subject(ptr %p) {
            %next = getelementptr i8, ptr %p, i32 2
            store volatile i16 0, ptr %p, align 2
            store volatile i16 0, ptr %next, align 2
            store volatile i8 0, ptr %p
            store volatile i32 0, ptr %p, align 2
            %unread = load volatile i16, ptr %p, align 2
            %old = load volatile i16, ptr %p, align 2
            %new = or i16 %old, 1
            store volatile i16 %new, ptr %p, align 2
            %copied = load volatile i8, ptr %p
            store volatile i8 %copied, ptr %next
            call void @llvm.memset.p0.i32(ptr align 2 %p, i8 0, i32 2, i1 true)
            %wide = load volatile i32, ptr %p, align 2
            %bit = and i32 %wide, 4
            ret i32 %bit
        }";
    let code = module("volatile", text, toolchain)?.compile()?;
    let listing = std::fs::read_to_string(code.elf.with_extension("s"))?;
    let accesses = listing
        .lines()
        .filter(|line| line.contains("(%a") && !line.contains("lea"));
    let accesses = accesses.map(|line| {
        let way = if line.ends_with(')') { "to" } else { "from" };
        assert_eq!(line.matches('(').count(), 1, "{line}");
        format!("{} {way}", &line.trim()[..6])
    });
    assert_eq!(
        accesses.collect::<Vec<_>>().join(", "),
        "move.w to, move.w to, move.b to, move.l to, move.w from, move.w from, move.w to, \
         move.b from, move.b to, move.w to, move.l from"
    );
    Ok(())
}

/// A `PilotMain` that reads a static of so many bytes, for the launch codes 0 and 7.
fn with_static(bytes: usize) -> String {
    format!(
        "@table = internal global {{ i32, [{} x i8] }} {{ i32 77, [{0} x i8] zeroinitializer }}
        define internal i32 @read() {{ %n = load i32, ptr @table, align 2\n ret i32 %n }}
        define i32 @PilotMain(i32 %code) {{
            %normal = icmp eq i32 %code, 0
            br i1 %normal, label %run, label %other
        other:
            switch i32 %code, label %ignore [i32 7, label %run]
        run:
            %n = call i32 @read()
            ret i32 %n
        ignore:
            ret i32 1
        }}",
        bytes - 4
    )
}

/// What a call gives, and the bytes of stack that it takes.
fn call(code: &Code, function: &str, argument: Argument) -> Result<(u32, u32)> {
    let (mut palm, symbol) = (
        installed(code)?,
        code.symbol(function).context("it is exported")?,
    );
    let returned = palm.call("Test", symbol.offset as u32, &mut [argument])?;
    Ok((returned.d0, palm.counters().stack_bytes))
}

pub fn only_launches_that_may_use_statics_pay_for_them(toolchain: Toolchain) -> Result<()> {
    let code = module("statics", &with_static(2000), toolchain)?.compile()?;
    for (launch, answer, stack) in [(0, 77, 2000..2100), (7, 77, 2000..2100), (1, 1, 0..50)] {
        let found = call(&code, "PilotMain", Argument::Long(launch))?;
        assert!(
            found.0 == answer && stack.contains(&found.1),
            "{launch}: {found:?}"
        );
    }
    Ok(())
}

pub fn what_cannot_fit_the_stack_is_refused(toolchain: Toolchain) -> Result<()> {
    let frame = "define i32 @PilotMain() {
        %a = alloca [3200 x i8]\n store volatile i8 1, ptr %a\n ret i32 0 }";
    for (text, needs, culprit) in [
        (&*with_static(8192), "needs 82", "for the statics"),
        (frame, "needs 32", "for `PilotMain`"),
    ] {
        let refused = module("too-deep", text, toolchain)?.compile();
        let message = refused.expect_err("it is refused").to_string();
        for part in [needs, culprit, "3072 of 4096"] {
            assert!(message.contains(part), "{message}");
        }
    }
    Ok(())
}

pub fn a_callback_needs_no_statics(toolchain: Toolchain) -> Result<()> {
    let text = with_static(2000)
        + "define i8 @handler(ptr %event) {
            %kind = load i16, ptr %event, align 2
            %mine = icmp eq i16 %kind, 26
            %handled = zext i1 %mine to i8
            ret i8 %handled
        }
        define i32 @distance(i32 %unused) {
            %to = ptrtoint ptr @handler to i32
            %from = ptrtoint ptr @distance to i32
            %bytes = sub i32 %to, %from
            ret i32 %bytes
        }";
    let code = module("callback", &text, toolchain)?.compile()?;
    let offset = |name| code.symbol(name).map_or(0, |symbol| symbol.offset as u32);
    let (distance, stack) = call(&code, "distance", Argument::Long(0))?;
    assert_eq!(distance, offset("handler").wrapping_sub(offset("distance")));
    assert!(stack < 50, "{stack}");
    for (kind, handled) in [(26, 1), (25, 0)] {
        let (answer, stack) = call(&code, "handler", Argument::Buffer(&mut [0, kind]))?;
        assert_eq!((answer as u8, stack < 50), (handled, true));
    }
    Ok(())
}

/// The function that the alert names, for a call that panics with nothing on the stack.
fn culprit(code: &Code, function: &str, argument: u32) -> Result<String> {
    let shows = [0x4e, 0x4f, 0xa0, 0x84, 0x4f, 0xef, 0, 10, 0x60];
    // In place of the alert: the line number to D0, and a return from the function.
    let returns = [0x30, 0x2f, 0, 4, 0x4f, 0xef, 0, 14, 0x4e, 0x75];
    let mut patched = code.clone();
    while let Some(at) = patched.bytes.windows(9).position(|bytes| bytes == shows) {
        patched.bytes[at..at + 10].copy_from_slice(&returns);
    }
    let line = on_builtin(&patched, &[Case::new(function, [argument], 0)])?[0] as u16;
    assert_eq!(code.panicked_in(line + 1), None);
    Ok(code
        .panicked_in(line)
        .context("nothing panics there")?
        .name
        .clone())
}

/// A function that panics if it is given 0, in just the same way as any other.
fn fussy(name: &str) -> String {
    format!(
        "define i32 @{name}(i32 %n) {{
            switch i32 %n, label %fine [i32 0, label %bad]
        bad:\n call void @llvm.trap()\n unreachable
        fine:\n ret i32 %n
        }}\n"
    )
}

pub fn a_panic_says_where_it_happened(toolchain: Toolchain) -> Result<()> {
    let names = ["first", "second", "third"];
    let code = module("panics", &names.map(fussy).concat(), toolchain)?.compile()?;
    for name in names {
        assert_eq!(culprit(&code, name, 0)?, name);
    }
    Ok(())
}

/// Large tables part the functions, which makes several resources of very little code.
pub fn several_resources_reach_one_another(toolchain: Toolchain) -> Result<()> {
    let mut text = fussy("z_last");
    for part in 0..4 {
        // Each calls the next directly, and the one after that through a static.
        let (next, after, mark) = ((part + 1) % 4, (part + 2) % 4, part + 1);
        text += &format!(
            "@table{part} = internal constant {{ [24000 x i8], i32 }} {{ [24000 x i8] zeroinitializer, i32 {mark} }}
            @pointer{part} = internal global ptr @step{after}, align 2
            define internal i32 @step{part}(i32 %n, ptr %table) {{
                %end = getelementptr i8, ptr %table, i32 24000
                %mark = load i32, ptr %end, align 2
                switch i32 %n, label %on [i32 0, label %done]
            done:\n ret i32 %mark
            on:
                %less = sub i32 %n, 1
                %a = call i32 @step{next}(i32 %less, ptr @table{part})
                %pointer = load ptr, ptr @pointer{part}, align 2
                %b = call i32 %pointer(i32 %less, ptr @table{after})
                %shifted = mul i32 %a, 5
                %sum = add i32 %shifted, %b
                %all = add i32 %sum, %mark
                ret i32 %all
            }}\n"
        );
    }
    fn step(part: u32, n: u32, table: u32) -> u32 {
        let (next, after) = ((part + 1) % 4, (part + 2) % 4);
        let rest = |less| step(next, less, part) * 5 + step(after, less, after);
        n.checked_sub(1).map_or(0, rest) + table + 1
    }
    text += &format!(
        "define i32 @run(i32 %n) {{ %a = call i32 @step0(i32 %n, ptr @table3)\n ret i32 %a }}
        define i32 @PilotMain() {{
            %a = call i32 @run(i32 5)
            switch i32 %a, label %bad [i32 {}, label %fine]
        bad:\n call void @llvm.trap()\n unreachable
        fine:\n ret i32 0
        }}",
        step(0, 5, 3)
    );
    let build = module("several", &text, toolchain)?;
    let code = check(
        &build,
        &[0, 1, 6].map(|n| Case::new("run", [n], step(0, n, 3))),
    )?;
    assert!(code.resources().len() >= 4);
    assert_eq!(culprit(&code, "z_last", 0)?, "z_last.inside");

    // Builtin checks that each launch gives back its locks. A reset's has no globals.
    let mut palm = Builtin::new(builtin::Options::default())?;
    palm.install(&build.prc(&code, "../../palm-app/hello/resources")?)?;
    palm.launch("Hello")?;
    palm.settle()?;
    palm.soft_reset()
}
