use super::*;

const EVERY_FORM: &str = "\
light 3 1
nowait tap 0 159
pen down 5 6
pen up
button P/E
menu Board/Deluxe X
shortcut R
select 12
enter 2XNR322S
date 2028-02-29T23:59:30
follow
follow 2
key up
key hard2
key space
key ,
key #
key A
key find
keys jog
keys own
wait 120
relaunch
power
reset
screenshot my board.png
remember
expect moves \"3\"
expect moves \"null\"
expect level null
expect lights not remembered
expect lights \"#../.#./...\"
expect dialog not contains \"no solution\"
expect screen remembered
expect screen saved
show
";

fn plain(typed: &str) -> String {
    typed.parse::<Script>().unwrap().to_string()
}

fn complaint(typed: &str) -> String {
    let error = format!("{:#}", typed.parse::<Script>().unwrap_err());
    assert!(!error.contains('\n'), "{error}");
    error
}

#[test]
fn every_verb_prints_as_it_is_read() {
    assert_eq!(plain(EVERY_FORM), EVERY_FORM);
}

#[test]
fn files_as_people_type_them_read_like_clean_ones() {
    let clean = "light 3 1\nmenu Mode/Random\nexpect lights \"#../.#./...\"\n";
    for typed in [
        "\u{feff}light 3 1\r\nmenu Mode/Random\r\nexpect lights #../.#./...",
        "My first test\n\n  LIGHT  3, 1 \n\n  # why\nMenu Mode / Random\nExpect Lights XOO/OXO/OOO\n",
        "Lights Out, puzzle 1\nlight;3;1\n;;\nmenu;Mode/Random;\nexpect;lights;1 0 0/0 1 0/0 0 0\n",
        "Steps:\nlight\t3\t1\nmenu\tMode > Random\t\nexpect\tlights\tx--/-x-/---\n",
        "\"light\",\"3\",\"1\"\n\"# why\",,\n\"menu\",\"Mode/Random\",\n\"expect\",\"lights\",\"#../.#./...\"\n",
    ] {
        assert_eq!(plain(typed), clean, "{typed:?}");
    }
}

#[test]
fn a_mistyped_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("lihgt 3 1", "did you mean `light`?"),
        ("frobnicate", "unknown verb \"frobnicate\""),
        ("A second title", "unknown verb"),
        ("light 3", "the column is missing"),
        ("light 0 1", "from 1 to 99, not \"0\""),
        ("light 3 1 4", "\"4\" is one word too many"),
        ("tap 160 0", "from 0 to 159, not \"160\""),
        ("wait 1.5", "whole number"),
        ("wait 99999999999999999999", "from 0 to 360000"),
        ("menu Random", "with a slash"),
        ("key upp", "neither one Graffiti character"),
        ("key 中", "neither one Graffiti character"),
        ("keys mouse", "not one of own, treo"),
        ("assert moves 3", "did you mean `expect`?"),
        ("button", "the label is missing"),
        ("show all", "nothing may follow"),
        ("nowait", "needs a verb"),
        ("expect movs 3", "\"movs\" is not a field"),
        ("expect moves", "the value is missing"),
        ("expect lights o../...", "is not a board"),
    ] {
        let error = complaint(&format!("# a comment\nshow\n{line}\nshow\n"));
        assert!(
            error.starts_with("line 3: ") && error.contains(cause),
            "{line}: {error}"
        );
    }
}

#[test]
fn a_mistyped_first_line_is_not_taken_for_a_title() {
    for line in [
        "Lihgt 3 1",
        "Buton Restart",
        "Expect movs 3",
        "Frobnicate 3",
        "Assert moves 3",
        "Assert movs 3",
        "Frobnicate level null",
        "Check title Lights Out",
        "Press Restart",
        "Entr 2XNR322S",
        "Date 2027-02-29",
        "Choose Mode/Random",
        "jump to it",
    ] {
        assert!(
            complaint(&format!("{line}\nshow\n")).starts_with("line 1: "),
            "{line}"
        );
    }
    for title in [
        "Check that Undo works",
        "Enter the maze",
        "Center tap",
        "Date night",
        "Test level selection",
        "The dialog test",
    ] {
        assert_eq!(plain(&format!("{title}\nshow\n")), "show\n");
    }
    assert!(complaint("Only a title\n").starts_with("line 1: "));
}
