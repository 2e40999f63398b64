//! Whatever is not handled stops the build, by name.

use crate::machines::{build, scratch};

#[track_caller]
fn assert_refused(globals: &str, body: &str, named: &str) {
    let module =
        format!("{globals}\ndefine i32 @subject(i32 %n, ptr %p) {{\n{body}\nret i32 %n\n}}\n");
    let file = scratch(
        &format!("refused-{}.ll", std::panic::Location::caller().line()),
        &module,
    )
    .unwrap();
    let message = format!("{:#}", build(file).compile().expect_err("it is refused"));
    assert!(
        message.contains(named) && !message.contains('\n'),
        "{message}"
    );
}

#[test]
fn types() {
    assert_refused(
        "",
        "%a = load float, ptr %p",
        "in subject: the type `float`",
    );
    assert_refused("", "%a = zext i32 %n to i128", "`i128`");
    assert_refused("", "store i65 1, ptr %p", "`i65`");
    assert_refused("", "%a = load <4 x i8>, ptr %p", "`<4 x i8>`");
    assert_refused(
        "@pi = constant double 3.0",
        "store ptr @pi, ptr %p",
        "`double`",
    );
}

#[test]
fn instructions() {
    assert_refused("", "%a = sitofp i32 %n to double", "`sitofp`");
    assert_refused(
        "",
        "%a = atomicrmw add ptr %p, i32 1 seq_cst",
        "`atomicrmw`",
    );
    assert_refused("", "fence seq_cst", "`fence`");
    assert_refused(
        "",
        "%a = load atomic i32, ptr %p acquire, align 4",
        "atomic `load`",
    );
    assert_refused("", "indirectbr ptr %p, [label %on]\non:", "`indirectbr`");
    assert_refused("", "%a = alloca i8, i32 %n", "counted `alloca`");
    assert_refused("", "%a = alloca i8, align 64", "alignment of 64");
    assert_refused("", "%a = alloca [70000 x i8]", "70000 bytes");
}

#[test]
fn calls() {
    assert_refused(
        "",
        "%a = call ptr @llvm.returnaddress(i32 0)",
        "`llvm.returnaddress",
    );
    assert_refused("", "call void asm \"nop\", \"\"()", "inline assembly");
    assert_refused("module asm \"nop\"", "", "global assembly");
    assert_refused(
        "declare void @f(i32, ...)",
        "call void (i32, ...) @f(i32 1)",
        "variadic",
    );
    assert_refused("", "call void %p(ptr byval([8 x i8]) %p)", "`byval`");
    assert_refused(
        "declare i64 @f()",
        "%a = call i64 @f()",
        "wider than 32 bits",
    );
    assert_refused(
        "declare void @WinSparkle()",
        "call void @WinSparkle()",
        "`WinSparkle` is neither",
    );
}

#[test]
fn data() {
    assert_refused(
        "@errno = external global i32",
        "store i32 1, ptr @errno",
        "external static `errno`",
    );
    assert_refused(
        "@count = internal global i8 0
        declare void @MemPtrFree(ptr)
        define i8 @handler(ptr %event) { %n = load i8, ptr @count\n ret i8 %n }",
        "call void @MemPtrFree(ptr @handler)",
        "the callback `handler` uses statics",
    );
    let far_end = "store volatile ptr @a, ptr %p";
    assert_refused(
        "@a = constant [65000 x i8] zeroinitializer",
        far_end,
        "a resource holds only",
    );
}

#[test]
fn a_warning_in_c() {
    let file = scratch("warns.c", "int f(void) { int idle; return 0; }").unwrap();
    let build = build(scratch("warns.ll", "").unwrap()).c_file(file);
    let message = build.compile().expect_err("it is refused").to_string();
    assert!(message.contains("-Werror=unused-variable"), "{message}");
}

#[test]
fn a_missing_piece_of_the_other_toolchain_is_named_with_where_it_is_published() {
    let folder = tempfile::tempdir().unwrap();
    let assert_named = |sdk: &str, piece: &str, place: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_palm-build"));
        command
            .args(["--toolchain", "prc-tools"])
            .env("PATH", folder.path())
            .env("PALM_SDK", sdk);
        let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(
            message.contains(piece) && message.contains(place) && message.lines().count() == 1,
            "{message}"
        );
    };
    for program in ["m68k-palmos-gcc", "build-prc"] {
        assert_named(
            "",
            &format!("{program} is not on the PATH"),
            "prc-tools.sourceforge.net",
        );
        std::os::unix::fs::symlink("/bin/true", folder.path().join(program)).unwrap();
    }
    assert_named("", "PALM_SDK is not set", "palm-os-sdk");
    assert_named("src", "has no PalmOS.h", "palm-os-sdk");
}
