//! Boards as people type them, and input that must be refused rather than guessed at.

use text_input::Lines;

use super::{Reading, reader};

const CLASSIC: &str = "##.../..#../#.#.#/...../....#";
const FACES: [&str; 6] = [
    "#../.../...",
    ".#./.../...",
    "..#/.../...",
    ".../#../...",
    ".../.#./...",
    "###/###/###",
];

/// Each board read, as its name and its text.
fn read(named: Option<&str>, text: &str) -> Result<Vec<String>, String> {
    let flags = named.map(|name| format!("--board {name}"));
    let reading = Reading::of(&flags.unwrap_or_default(), text);
    reading.error.map_or(Ok(reading.boards), Err)
}

fn spell(symbols: &str, between_cells: &str, between_rows: &str) -> String {
    let (lit, dark) = symbols.split_at(1);
    let row = |row: &str| {
        row.chars()
            .map(|cell| if cell == '#' { lit } else { dark })
            .collect::<Vec<_>>()
            .join(between_cells)
    };
    CLASSIC
        .split('/')
        .map(row)
        .collect::<Vec<_>>()
        .join(between_rows)
}

#[test]
fn every_spelling_reads_alike() {
    let expected = format!("classic {CLASSIC}");
    for symbols in ["#.", "10", "XO", "xo", "x-", "X-", "X."] {
        for cells in ["", " ", ",", ", ", ";", "\t", "\u{a0}", "\",\"", " | "] {
            for rows in [
                "/", " / ", "\n", "\r\n", ",\n", "\n\n", "  \n   ", "/\n", "],\n[",
            ] {
                let board = spell(symbols, cells, rows);
                assert_eq!(
                    read(None, &board).unwrap(),
                    [expected.as_str()],
                    "{board:?}"
                );
                let two =
                    format!("\u{feff}Puzzle 1\n\n{board}\n,,,,\nPuzzle 2\n{board}\n\nThe end\n");
                assert_eq!(read(None, &two), Ok(vec![expected.clone(); 2]), "{two:?}");
            }
        }
    }
}

#[test]
fn numeric_matrices_are_read() {
    let text = "1.0,0.0,0.0\n0.00e+00 1.00e+00 0.00e+00\n0,0,1";
    assert_eq!(read(None, text).unwrap(), ["3x3 #../.#./..#"]);
    assert!(read(None, &text.replace("1.0,", "0.1,")).is_err());
}

#[test]
fn titles_are_passed_over() {
    let titles = [
        "Level 10",
        "# Puzzle 1",
        "#1",
        "10",
        "No. 10",
        "5x5",
        "Box",
        "10/11/2001",
        "2001-01-01",
        "Easy/Hard",
        "A,B,C,D,E",
        "sep=;",
        "Mine\n==========",
        "Mine\n----------",
        "--- 1st ---",
        "// from the box",
        "Lights Out (1995), 10/10",
    ];
    for title in titles {
        for rows in ["/", "\n"] {
            let text = format!("{title}\n{}", spell("#.", "", rows));
            assert_eq!(
                read(None, &text),
                Ok(vec![format!("classic {CLASSIC}")]),
                "{title}"
            );
        }
    }
}

#[test]
fn sizes_are_recognised_and_may_be_mixed() {
    let text = "#..\n...\n...\n#...\n....\n....\n....\n#....\n.....\n.....\n.....\n.....\n…/…/–-x";
    let expected = [
        "3x3 #../.../...",
        "mini #.../..../..../....",
        "classic #..../...../...../...../.....",
    ];
    assert!(read(None, text).unwrap_err().contains("line 13: ambiguous"));
    assert_eq!(
        read(None, &text.replace("–-x", "..#")).unwrap()[..3],
        expected
    );
}

#[test]
fn a_cube_is_told_from_six_small_boards() {
    let cube = vec![format!("cube {}", FACES.join("/"))];
    let small = FACES.map(|face| format!("3x3 {face}")).to_vec();
    let in_rows = FACES.map(|face| face.replace('/', "\n"));
    for text in [FACES.join("/"), in_rows.join("\n")] {
        assert_eq!(read(None, &text).unwrap(), cube);
    }
    for text in [
        FACES.join("\n"),
        in_rows.join("\n"),
        in_rows.join("\n\n"),
        in_rows.join("\nNext face\n"),
    ] {
        assert_eq!(read(Some("cube"), &text).unwrap(), cube);
        assert_eq!(read(Some("3x3"), &text).unwrap(), small);
    }
    assert_eq!(read(None, &FACES.join("\n")).unwrap(), small);
    assert_eq!(read(None, &in_rows[..5].join("\n\n")).unwrap(), small[..5]);
    assert!(
        read(None, &in_rows.join("\n\n"))
            .unwrap_err()
            .contains("say which with --board")
    );
    assert!(
        read(Some("cube"), &FACES[..5].join("\n"))
            .unwrap_err()
            .contains("after 5 of its 6 faces")
    );
}

#[test]
fn faults_are_named_with_their_line() {
    let good = format!("{CLASSIC}\n");
    let cases = [
        (
            "...../..../...../...../.....",
            "line 2: row 2 has 4 cells, but row 1 has 5",
        ),
        ("...../..?../...../...../.....", "line 2: '?' is not a cell"),
        (
            ".....\n.....\n....\n.....\n.....",
            "line 4: a row of 4 cells",
        ),
        (
            ".....\n.....\n..2..\n.....\n.....",
            "line 4: '2' is not a cell",
        ),
        (
            ".....\n.....\n.....\n.....",
            "line 2: the board that starts here ends after 4 of its 5 rows",
        ),
        (
            "..2..\n.....\n.....\n.....\n.....",
            "line 2: '2' is not a cell",
        ),
        (
            "O..../...../...../...../.....",
            "line 2: ambiguous board: 'O' and '.' both mean dark",
        ),
        (
            "#..\n...\n..x",
            "line 4: ambiguous board: '#' and 'x' both mean lit",
        ),
        ("x,,x,,x\nx,,x,,x\nx,,x,,x", "line 2: a cell is empty"),
        (",x,x,x,\n,x,x,x,\n,x,x,x,", "line 2: a cell is empty"),
        (
            "....\n....\n....\n\n....\n....\n....\n....\n....",
            "line 7: cannot tell where the board that starts on line 2 ends",
        ),
        (
            "....../....../....../....../....../......",
            "could be deluxe or deluxe-x or deluxe-lit; say which with --board",
        ),
    ];
    for (text, expected) in cases {
        let error = read(None, &format!("{good}{text}")).unwrap_err();
        assert!(error.contains(expected), "{text:?} gave {error:?}");
    }
    assert_eq!(
        read(Some("mini"), &good).unwrap_err(),
        "line 1: 5 rows of 5 cells, but mini has 4 rows of 4"
    );
    assert_eq!(
        read(None, "\n\n").unwrap_err(),
        "found no board: the input is empty"
    );
    assert!(
        read(None, "hello")
            .unwrap_err()
            .starts_with("found no board; line 1: 'h' is not a cell")
    );
}

#[test]
fn stars_oblongs_lists_and_numbered_boards_are_read() {
    let cases = [
        ("...../...../...../.....", "5x4 ...../...../...../....."),
        ("*****/*****/*****", "5x3 #####/#####/#####"),
        ("*.*\n.*.\n*.*", "3x3 #.#/.#./#.#"),
        (
            "1\t6\t...../...../#.#.#/...../.....",
            "classic ...../...../#.#.#/...../.....",
        ),
        (
            ".........................",
            "classic ...../...../...../...../.....",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(
            read(None, &format!("{CLASSIC}\n{text}")).unwrap()[1..],
            [expected]
        );
    }
}

#[test]
fn boards_are_given_out_as_they_come() {
    for (board, most_waiting) in [(".....\n".repeat(5), 0), ("...\n".repeat(3), 6000)] {
        let mut reader = reader("");
        let mut given = 0;
        for line in Lines::new(board.repeat(6001).as_bytes()) {
            reader.feed(&line.unwrap()).unwrap();
            given += reader
                .take_boards()
                .map(|board| board.kind.size().1 / board.kind.size().0)
                .sum::<usize>();
        }
        assert!(given > 0 && 6001 - given <= most_waiting);
    }
}
