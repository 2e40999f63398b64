//! Each pass on a few lines that it must change, and on some much like them that it must not.

use super::*;
use crate::asm::{self, Line};

/// Instructions are parted by semicolons. A call or return may say what it passes on.
fn parse(text: &str) -> Vec<Unit> {
    let text = text.replace(';', "\n").replace(": ", ":\n");
    let text = text.replace("ret ", "rts\n|leave ");
    let mut units = asm::units(&text, "").unwrap();
    for op in units.iter_mut().flat_map(Unit::instructions_mut) {
        op.passes = op
            .passes
            .or((op.name == "bsr" && !op.is_panic()).then_some(0));
    }
    units
}

fn print(units: &[Unit]) -> String {
    let lines = |unit: &Unit| {
        let each = unit.lines.iter().map(|line| match line {
            Line::Op(op) => format!("{}; ", op.to_string().trim()),
            other => format!("{}: ", other.label().unwrap_or_default()),
        });
        format!("{}: {}", unit.name, each.collect::<String>())
    };
    let text: String = units.iter().map(lines).collect();
    text.trim_end_matches([';', ' ']).to_owned()
}

#[track_caller]
fn assert_gives(pass: fn(&mut Unit), before: &str, after: &str) {
    let mut units = parse(&format!("f: {before}"));
    pass(&mut units[0]);
    assert_eq!(print(&units), print(&parse(&format!("f: {after}"))));
}

#[track_caller]
fn assert_leaves(pass: fn(&mut Unit), text: &str) {
    assert_gives(pass, text, text);
}

#[test]
fn jumps_go_straight_to_where_they_end_up() {
    assert_gives(
        jumps::straighten,
        "beq .L1; bra .L2; .L1: nop; .L2: bra .L3; swap %d0; .L3: nop; rts",
        "bne .L3; nop; .L3: nop; rts",
    );
    assert_leaves(jumps::straighten, ".L1: bra .L1");
    assert_gives(
        jumps::share_panics,
        "beq .L9; bsr ir_panic; .L9: bsr ir_panic",
        "beq .L9; .L1.f: bsr ir_panic; .L9: bra .L1.f",
    );
}

#[test]
fn a_last_call_is_a_jump_unless_it_panics() {
    assert_gives(jumps::use_tail_calls, "bsr g; rts", "bra g; rts");
    assert_leaves(jumps::use_tail_calls, "bsr g; addq.l #4,%sp; rts");
    assert_leaves(jumps::use_tail_calls, "beq .L1; bsr ir_panic; .L1: rts");
}

#[test]
fn copies_are_read_from_their_source_while_it_lasts() {
    assert_gives(
        copies::simplify,
        "move.l %a0,%a2; tst.b 4(%a2); move.l %a2,%a0; rts",
        "move.l %a0,%a2; tst.b 4(%a0); rts",
    );
    assert_gives(
        copies::simplify,
        "moveq #9,%d1; cmp.w #9,%d0; rts",
        "moveq #9,%d1; cmp.w %d1,%d0; rts",
    );
    for text in [
        "move.b %d0,%d3; move.w %d3,(%a0); rts",
        "move.l %d0,%d3; bsr g; move.l %d3,%d0; rts",
        "move.l %a0,%a1; move.b (%a0)+,(%a1); rts",
        "move.w %d0,%a0; move.l %a0,(%a1); rts",
        "beq .L1; move.l %d0,%d1; .L1: move.l %d1,(%a0); rts",
    ] {
        assert_leaves(copies::simplify, text);
    }
}

/// `main` stays as it is, and so fixes how `f` is called.
fn reassigned(f: &str, g: &str) -> [String; 2] {
    let mut units = parse(&format!(
        "main: bsr f |reads %a0.l; nop; rts; f: {f}; g: {g}"
    ));
    let order = callees_first(&units);
    registers::note_results(&mut units);
    registers::reassign(&mut units, &order, 1 << 13);
    [1, 2].map(|index| print(&units[index..=index]))
}

#[test]
fn a_value_stays_in_one_register_through_calls_that_spare_it() {
    let call = "move.l %a2,%a0; bsr g |reads %a0.l";
    let f = format!(
        "move.l %a2,-(%sp); move.l %a0,%a2; {call}; {call}; move.b (%a2),%d0; \
         move.l (%sp)+,%a2; ret %d0.b"
    );
    assert_eq!(
        reassigned(&f, "clr.b (%a0); ret ")[0],
        "f: bsr g; bsr g; move.b (%a0),%d0; rts"
    );
    // Something must keep it from a system call, and from a function that steps it.
    for g in ["systrap 0xa000 |reads; ret ", "clr.b (%a0)+; ret "] {
        assert!(reassigned(&f, g).concat().contains("move.l %a"), "{g}");
    }
}

#[test]
fn the_frame_is_found_once_nothing_is_saved_below_it() {
    let body = |at: i32, data: &str| {
        format!(
            "clr.w {at}(%sp); moveq #{at},{data}; add.l %sp,{data}; move.l {data},-(%sp); \
             move.w {}(%sp),(%sp); addq.l #4,%sp",
            at + 4
        )
    };
    let f = format!(
        "subq.l #2,%sp; move.l %d3,-(%sp); {}; move.l (%sp)+,%d3; addq.l #2,%sp; ret ",
        body(4, "%d3")
    );
    let [f, _] = reassigned(&f, "rts");
    let saves_first = |number| {
        let data = format!("%d{number}");
        let framed = format!("subq.l #2,%sp; {}; addq.l #2,%sp", body(0, &data));
        let whole = format!("f: move.l {data},-(%sp); {framed}; move.l (%sp)+,{data}; rts");
        f == print(&parse(&whole))
    };
    assert!((0..8).any(saves_first), "{f}");
}

#[test]
fn bits_known_to_be_zero_are_not_cleared_again() {
    assert_gives(
        known::simplify,
        "moveq #0,%d0; move.b (%a0),%d0; and.l #255,%d0; lsl.l #3,%d0; tst.b 0(%a0,%d0.l); rts",
        "moveq #0,%d0; move.b (%a0),%d0; lsl.w #3,%d0; tst.b 0(%a0,%d0.w); rts",
    );
    assert_leaves(
        known::simplify,
        "moveq #0,%d0; move.w (%a0),%d0; add.l %d0,%d0; tst.b 0(%a0,%d0.l); rts",
    );
    assert_leaves(known::simplify, "moveq #1,%d0; and.l #255,%d0; beq f; rts");
}

#[test]
fn the_stack_pointer_is_a_base_even_if_it_is_written_second() {
    let [second, first] = ["%a0,%sp.l", "%sp,%a0.l"]
        .map(|registers| print(&parse(&format!("f: move.b 12({registers}),%d0; rts"))));
    assert_eq!(second, first);
}

#[test]
fn only_what_is_read_is_computed() {
    assert_gives(
        narrow::simplify,
        "moveq #3,%d1; ext.l %d0; and.l #255,%d0; ret %d0.w",
        "and.w #255,%d0; rts",
    );
    assert_gives(
        narrow::simplify,
        "cmp.b #2,%d1; seq %d0; ret %d0.b",
        "subq.b #2,%d1; seq %d0; rts",
    );
    assert_gives(
        narrow::simplify,
        "cmp.b #-1,%d1; seq %d0; ret %d0.b",
        "addq.b #1,%d1; seq %d0; rts",
    );
    assert_leaves(narrow::simplify, "cmp.b #-1,%d1; scs %d0; ret %d0.b");
    assert_leaves(narrow::simplify, "cmp.b #2,%d1; seq %d0; ret %d0.b,%d1.b");
    assert_leaves(narrow::simplify, "lsr.l #1,%d0; ret %d0.b");
    assert_gives(
        narrow::simplify,
        "clr.w %d0; swap %d0; ret %d0.w",
        "swap %d0; rts",
    );
    assert_leaves(narrow::simplify, "clr.w %d0; swap %d0; ret %d0.l");
    assert_leaves(
        narrow::simplify,
        "volatile.w #0,(%a0); volatile.l (%a0),%d1; ret %d0.b",
    );
}

#[test]
fn a_value_is_set_before_the_test_if_the_other_way_does_not_want_it() {
    let text = |test: &str, other: &str| {
        format!("tst.b {test}; beq .L1; {other}; .L2: ret %d0.l; .L1: moveq #7,%d0; bra .L2")
    };
    assert_gives(
        hoist::simplify,
        &text("%d1", "moveq #1,%d0"),
        &format!(
            "moveq #7,%d0; {}",
            text("%d1", "moveq #1,%d0").replace("beq .L1", "beq .L2")
        ),
    );
    assert_leaves(hoist::simplify, &text("%d0", "moveq #1,%d0"));
    assert_leaves(hoist::simplify, &text("%d1", "addq.l #1,%d0"));
}

#[test]
fn a_repeated_sequence_is_shared_except_where_speed_matters() {
    let shared = |each: &str| {
        let mut units = parse(&format!("f: {each}; {each}; rts"));
        outline::share_sequences(&mut units, "shared");
        print(&units)
    };
    assert_eq!(
        shared("move.l 8(%sp),%d0; lea 9(%a2),%a0; bsr g"),
        "f: bsr shared.0; bsr shared.0; rts; shared.0: move.l 12(%sp),%d0; lea 9(%a2),%a0; bra g"
    );
    let kept = "move.l #70000,4(%a0); move.l #80000,8(%a0)";
    assert!(!shared(kept).contains("shared"));
    let long = "swap %d0; ".repeat(20);
    let is_quick = |text: &str| outline::is_quick(&parse(&format!("f: {text}"))[0]);
    assert!(is_quick(&format!("beq .L1; {long}rts; .L1: bsr g; rts")));
    assert!(!is_quick(&format!("beq .L1; rts; .L1: {long}bsr g; rts")));
}

#[test]
fn a_system_call_is_shared_only_with_all_its_arguments() {
    let shared = |first: &str, second: &str, bytes: u8| {
        let call = format!("move.l #70000,-(%sp); systrap 0xa000 |reads; addq.l #{bytes},%sp");
        let mut units = parse(&format!("f: {first}{call}; {second}{call}; {call}; rts"));
        outline::share_sequences(&mut units, "shared");
        print(&units[1..]).contains("trap")
    };
    assert!(shared("", "", 4));
    assert!(!shared("pea 1; ", "pea 2; ", 8));
}

#[test]
fn two_moves_become_one_if_nothing_sees_the_difference() {
    for (before, after) in [
        (
            "move.l %d1,4(%a0); move.l %a1,8(%a0)",
            "movem.l %d1/%a1,4(%a0)",
        ),
        ("move.w 4(%a0),%d1; add.w %d1,%d0", "add.w 4(%a0),%d0"),
        ("lea 4(%a0),%a1; addq.l #2,%a1", "lea 6(%a0),%a1"),
    ] {
        let [before, after] = [before, after].map(|text| format!("{text}; ret %d0.l,%a1.l"));
        assert_gives(pairs::simplify, &before, &after);
    }
    for text in [
        "move.l %d1,4(%a0); move.l %d0,8(%a0); rts",
        "move.l 4(%a0),%d0; move.l 8(%a0),%d1; rts",
        "move.l %d0,4(%a0); move.l %d1,8(%a0); seq %d2; rts",
        "move.l 4(%a0),%a1; move.l %a1,(%a1); ret %d0.l",
        "move.w 4(%a0),%d1; add.w %d1,(%a1); ret %d0.l",
        "move.w 4(%a0),%d1; add.w %d1,%d0; ret %d1.w",
    ] {
        assert_leaves(pairs::simplify, text);
    }
}

#[test]
fn a_result_is_not_tested_if_every_return_has_done_that() {
    let is_tested = |g: &str, branch: &str| {
        let f = format!("bsr g; tst.b %d0; {branch} .L9; swap %d1; .L9: rts");
        let (mut units, mut returns) = (parse(&format!("g: {g}; f: {f}")), Default::default());
        (units.iter_mut()).for_each(|unit| flags::simplify(unit, &mut returns));
        print(&units[1..]).contains("tst")
    };
    let either = |last| format!("beq .L1; moveq #1,%d0; ret %d0.b; .L1: {last}; ret %d0.b");
    assert!(!is_tested(&either("neg.b %d0; addq.l #4,%sp"), "beq"));
    assert!(is_tested(&either("neg.b %d0"), "bgt"));
    for last in [
        "neg.w %d0",
        "clr.b %d0; move.l (%sp)+,%d3",
        "clr.b %d0; seq %d0",
        "clr.b %d0; bsr h",
    ] {
        assert!(is_tested(&either(last), "beq"), "{last}");
    }
}

#[test]
fn a_function_is_taken_from_another_run_if_it_is_smaller_and_needs_nothing_new() {
    let mut units = parse("f: nop; nop; nop; rts; g: nop; rts; h: nop; nop; nop; rts");
    let others = parse("f: beq .L1; .L1: rts; g: swap %d0; swap %d0; rts; h: bra table.1");
    variants::take_smaller(&mut units, others, ".v1");
    assert_eq!(
        print(&units),
        "f: beq .L1.v1; .L1.v1: rts; g: nop; rts; h: nop; nop; nop; rts"
    );
}

#[test]
fn constants_share_bytes_and_stay_even() {
    let uses = "pea a(%pc); pea b+1(%pc); pea c(%pc); pea d(%pc); rts";
    let data = "a: .byte 1,2,3,4; b: .byte 2,3; c: .byte 4,5,6; .even; d: .byte 2";
    let mut units = parse(&format!("f: {uses}; {data}"));
    constants::overlap(&mut units);
    assert_eq!(
        print(&units[..1]),
        "f: pea a(%pc); pea a+2(%pc); pea a+3(%pc); pea d(%pc); rts"
    );
    let lengths = units[1..]
        .iter()
        .map(|unit| unit.lines.iter().map(Line::least_length).sum());
    assert_eq!(lengths.collect::<Vec<i32>>(), [6, 1]);
}

#[test]
fn blocks_are_ordered_for_few_jumps_and_short_ones() {
    let far = "nop; ".repeat(70);
    assert_gives(
        blocks::reorder,
        &format!("beq .L1; .L2: {far}rts; .L1: swap %d0; rts"),
        &format!("bne .L2; .L1: swap %d0; rts; .L2: {far}rts"),
    );
    assert_gives(
        blocks::reorder,
        "beq .L1; .L2: rts; .L1: swap %d0; bra .L2",
        "bne .L2; .L1: swap %d0; .L2: rts",
    );
}

#[test]
fn a_long_branch_rides_only_with_one_that_is_sure_to_be_taken() {
    let far = "nop; ".repeat(70);
    let long = |text: &str| {
        let units = parse(&format!("f: {text}; {far}g: .L9: rts"));
        asm::arrange(units, true, true)
            .unwrap()
            .matches(".w ")
            .count()
    };
    assert_eq!(long("beq .L9; bsr g; nop; bra .L9"), 1);
    assert_eq!(long("beq .L9; swap %d0; beq g"), 1);
    assert_eq!(long("beq .L9; bmi .L9; bsr g; bsr g"), 4);
}

#[test]
fn a_function_is_cut_where_nothing_runs_on_but_not_from_its_table() {
    let cut = |text: &str| {
        let mut units = parse(text);
        scatter::cut(&mut units);
        print(&units)
    };
    assert_eq!(
        cut("f: beq .L1; bsr g; rts; .L1: nop; rts; .L2: "),
        "f: beq .L1; bsr g; rts; f.piece3: .L1: nop; rts; .L2:"
    );
    let table = "f: lea .L2(%pc),%a0; beq .L1; rts; .L1: jmp 2(%pc,%d0.w); .L2: .word .L1-.L2";
    assert!(!cut(table).contains("piece"));
}

#[test]
fn a_small_function_is_laid_among_its_callers_and_a_jump_to_the_next_is_dropped() {
    let far = "nop; ".repeat(70);
    let mut units = parse(&format!(
        "start: rts; f: {far}bsr g; beq .L1; rts; .L1: bsr g; {far}bra h; g: rts; e: rts; h: rts"
    ));
    scatter::cut(&mut units);
    let listing = asm::arrange(units, false, true).unwrap();
    assert!(listing.starts_with("\t.even\nstart:"), "{listing}");
    assert!(
        !listing.contains(".w ") && !listing.contains("bra"),
        "{listing}"
    );
}

#[test]
fn a_function_takes_the_place_of_its_only_call() {
    let inlined = |text: &str| {
        let mut units = parse(text);
        let order = callees_first(&units);
        inline::single_calls(&mut units, &order);
        print(&units)
    };
    assert_eq!(
        inlined("f: bsr g; nop; rts; g: swap %d0; rts"),
        "f: swap %d0; bra .L1.f; .L1.f: nop; rts"
    );
    for text in [
        "f: bsr g; bsr g; rts; g: rts",
        "f: bsr g; pea g(%pc); rts; g: rts",
        "f: bsr g; rts; g: bra h",
        "f: bsr f; rts",
    ] {
        assert_eq!(inlined(text), text);
    }
}

#[test]
fn ways_that_end_alike_are_joined_sooner() {
    assert_gives(
        endings::share,
        "beq .L1; nop; swap %d0; bra .L2; .L1: swap %d1; swap %d0; .L2: rts",
        "beq .L1; nop; bra .L1.f; .L1: swap %d1; .L1.f: swap %d0; .L2: rts",
    );
    assert_leaves(
        endings::share,
        "beq .L1; swap %d0; bra .L2; .L1: swap %d1; .L2: rts",
    );
}

#[test]
fn calls_are_made_to_end_alike_if_the_order_does_not_matter() {
    let is_moved = |other: &str| {
        let call = |text: &str| format!("move.w 4(%a0),%d0; {text}bsr g");
        let text = format!("f: {}; {}; rts", call(""), call(&format!("{other}; ")));
        let mut units = parse(&text);
        line_up::arguments(&mut units);
        print(&units) != print(&parse(&text))
    };
    assert!(is_moved("moveq #1,%d1") && is_moved("move.b (%a1),%d1"));
    for other in [
        "move.w %d0,%d1",
        "addq.l #2,%a0",
        "clr.w (%a1)",
        "seq %d1",
        "volatile.b (%a1),%d1",
    ] {
        assert!(!is_moved(other), "{other}");
    }
}

#[test]
fn more_is_saved_for_a_shared_ending_but_no_result_and_no_deeper() {
    let widened = |result: &str| {
        let saving = |set: &str, result| {
            format!("movem.l {set},-(%sp); bsr h; movem.l (%sp)+,{set}; ret {result}.l")
        };
        let mut units = parse(&format!(
            "main: bsr f; subq.l #8,%sp; bsr g; addq.l #8,%sp; rts; f: {}; g: {}",
            saving("%d3/%d4", result),
            saving("%d3/%d5", "%d0"),
        ));
        units[0].exported = true;
        widen::endings(&mut units);
        [1, 2].map(|at| print(&units[at..=at]).matches("%d3/%d4/%d5").count())
    };
    assert_eq!(widened("%d0"), [2, 0]);
    assert_eq!(widened("%d5"), [0, 0]);
}

#[test]
fn a_frame_grows_to_match_another_unless_it_has_arguments_above_it() {
    let frames = |end: &str| {
        let framed = |bytes: u8, end| {
            format!(
                "move.l %d3,-(%sp); lea -{bytes}(%sp),%sp; bsr h; lea {bytes}(%sp),%sp; move.l (%sp)+,%d3; {end}"
            )
        };
        let mut units = parse(&format!(
            "f: {}; g: {}",
            framed(12, end),
            framed(20, "ret ")
        ));
        widen::endings(&mut units);
        print(&units).matches("20(%sp)").count()
    };
    assert_eq!((frames("ret "), frames("rts")), (4, 2));
}

#[test]
fn like_code_is_given_the_same_registers() {
    // In `g` the lowest address register is taken, and `f` has no other reason to avoid it.
    let each = "move.l 4(%a1),8(%a1); clr.l 12(%a1); clr.l 20(%a1); bsr h";
    let mut units = parse(&format!(
        "f: lea 2(%a0),%a1; {each}; ret ; g: lea 2(%a0),%a1; {each}; clr.b (%a0); ret "
    ));
    let order = callees_first(&units);
    registers::note_results(&mut units);
    registers::reassign(&mut units, &order, 1 << 13);
    let clears = |unit: &Unit| unit.instructions().find(|op| op.name == "clr").cloned();
    assert_eq!(clears(&units[0]), clears(&units[1]));
}

#[test]
fn addresses_and_constants_are_folded_if_nothing_sees_the_difference() {
    for (before, after) in [
        (
            "move.b %d1,%d0; and.b #15,%d0",
            "moveq #15,%d0; and.b %d1,%d0",
        ),
        (
            "add.l %d1,%a0; move.b 3(%a0),%d0",
            "move.b 3(%a0,%d1.l),%d0",
        ),
        ("move.b #1,4(%sp); clr.b 5(%sp)", "move.w #256,4(%sp)"),
        (
            "move.w (%a0),%d1; move.b 2(%a0),%d0",
            "move.w (%a0)+,%d1; move.b (%a0),%d0",
        ),
        (
            "btst #0,%d1; bne .L1; swap %d0; .L1: ",
            "lsr.b #1,%d1; bcs .L1; swap %d0; .L1: ",
        ),
    ] {
        let [before, after] = [before, after].map(|text| format!("{text}; ret %d0.b"));
        assert_gives(pairs::simplify, &before, &after);
    }
    for text in [
        "move.b %d1,%d0; and.b #15,%d0; ret %d0.w",
        "move.b 0(%a0,%d0.w),%d0; and.b #15,%d0; ret %d0.b",
        "move.w %d1,%d0; and.w #255,%d0; ret %d0.w",
        "add.l %d1,%a0; move.b 3(%a0),%d0; ret %a0.l",
        "add.l %d1,%a0; move.l %a0,4(%a0); ret %d0.b",
        "clr.b 5(%sp); clr.b 6(%sp); rts",
        "clr.b 4(%a0); clr.b 5(%a0); rts",
        "move.w (%a0),%d1; move.b 2(%a0),%d0; ret %a0.l",
        "btst #0,%d1; bne .L1; swap %d0; .L1: ret %d1.b",
    ] {
        assert_leaves(pairs::simplify, text);
    }
}

#[test]
fn a_byte_is_merged_into_a_word_without_being_widened() {
    assert_gives(
        |unit| Passes::default().simplify(unit),
        "clr.w %d0; move.b (%a0),%d0; lsl.w #8,%d0; clr.w %d1; move.b (%a1),%d1; or.w %d1,%d0; ret %d0.w",
        "move.b (%a0),%d0; lsl.w #8,%d0; move.b (%a1),%d1; or.b %d1,%d0; rts",
    );
}
