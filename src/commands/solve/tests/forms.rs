//! Seeded boards, printed as many languages and tools print them, and read back.

use puzzles::random::Rng;

use super::Reading;

pub struct Grid {
    pub width: usize,
    pub cells: Vec<u8>,
}

impl Grid {
    /// Some are nearly dark or nearly full, since rows of one symbol look like rules.
    pub fn random(width: usize, height: usize, colours: u16, rng: &mut Rng) -> Self {
        let lit = [2, 5, 5, 8][usize::from(rng.below(4))];
        let cell = |_| u8::from(rng.below(10) < lit) * (1 + rng.below(colours - 1) as u8);
        let cells = (0..width * height).map(cell).collect();
        Self { width, cells }
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn text(&self, colours: u16) -> String {
        let symbols = if colours == 2 { [".", "#", ""] } else { DIGITS };
        self.print(
            symbols,
            &Form {
                between: "/",
                ..LINES
            },
        )
    }

    pub fn print(&self, symbols: Symbols, form: &Form) -> String {
        let columns = |name: fn(usize) -> String| {
            (0..self.width)
                .map(name)
                .collect::<Vec<_>>()
                .join(form.cell)
        };
        let fill = |text: &str, row: usize| {
            if !text.contains('$') {
                return text.to_owned();
            }
            text.replace("$w", &self.width.to_string())
                .replace("$h", &self.height().to_string())
                .replace("$0", &row.to_string())
                .replace("$1", &(row + 1).to_string())
                .replace("$d", &(self.height() - row).to_string())
                .replace("$A", &letter(row))
                .replace("$c0", &columns(|column| column.to_string()))
                .replace("$c1", &columns(|column| (column + 1).to_string()))
                .replace("$cA", &columns(letter))
                .replace("$cR", &columns(|column| format!("[,{}]", column + 1)))
                .replace("$-", &"---|".repeat(self.width))
                .replace("$+", &"---+".repeat(self.width))
                .replace("$=", &"─".repeat(2 * self.width))
        };
        let row = |(index, row): (usize, &[u8])| {
            let cells: Vec<&str> = row.iter().map(|&cell| symbols[usize::from(cell)]).collect();
            fill(form.row.0, index) + &cells.join(form.cell) + &fill(form.row.1, index)
        };
        let rows: Vec<String> = self.cells.chunks(self.width).enumerate().map(row).collect();
        fill(form.all.0, 0) + &rows.join(&fill(form.between, 0)) + &fill(form.all.1, 0)
    }
}

fn letter(index: usize) -> String {
    char::from(b'A' + index as u8).into()
}

/// What goes around the board, around each row, between rows and between cells.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    all: (&'static str, &'static str),
    row: (&'static str, &'static str),
    between: &'static str,
    cell: &'static str,
}

const fn form(
    all: (&'static str, &'static str),
    row: (&'static str, &'static str),
    between: &'static str,
    cell: &'static str,
) -> Form {
    Form {
        all,
        row,
        between,
        cell,
    }
}

const BARE: (&str, &str) = ("", "");
pub const LINES: Form = form(BARE, BARE, "\n", "");

#[rustfmt::skip]
pub const FORMS: [Form; 52] = [
    LINES,
    form(BARE, BARE, "/", ""),
    form(BARE, BARE, " / ", " "),
    form(BARE, BARE, "\n", " "),
    form(BARE, BARE, "\r\n", ","),
    form(BARE, BARE, "\n", "\t"),
    form(BARE, ("\"", "\""), "\n", "\";\""),
    form(BARE, (",,", ","), "\n", ","),
    form(BARE, ("\t", ""), "\n", " "),
    form(BARE, ("", "|"), "", ""),
    form(BARE, BARE, " ", ""),
    form(("$h $w\n", ""), BARE, "\n", " "),
    form(("$w $h\n", ""), BARE, "\n", ""),
    form(("Case #1:\n", ""), BARE, "\n", ""),
    form(("### Level 101\n```text\n", "\n```"), BARE, "\n", ""),
    form(BARE, ("> ", ""), "\n", " "),
    form(BARE, ("- ", ""), "\n", ""),
    form(("[", "]"), ("[", "]"), ",", ","),
    form(("board = [\n", "\n]"), ("    [", "],  # row $1"), "\n", ", "),
    form(("(", ")"), ("(", ")"), ", ", ", "),
    form(("Out[12]:\narray([", "], dtype=int8)"), ("[", "]"), ",\n       ", ", "),
    form(("[", "]"), ("[", "]"), "\n ", " "),
    form(("int b[$h][$w] = {\n", "\n};"), ("  {", "}, // $0"), "\n", ", "),
    form(("static const char b[] = {\n", "\n};"), ("  ", ","), "\n", ", "),
    form(("let b = vec![", "];"), ("vec![", "]"), ", ", ", "),
    form(("m <- rbind(", ")"), ("c(", ")"), ",\n", ", "),
    form(BARE, ("b[$0] = {", "};"), "\n", ","),
    form(("A = [", "];"), BARE, "; ", " "),
    form(("$h×$w Matrix{Int64}:\n", ""), (" ", ""), "\n", "  "),
    form(("     $cR\n", ""), ("[$1,]    ", ""), "\n", "    "),
    form(("   $c0\n", ""), ("$0  ", ""), "\n", "  "),
    form((",$c0\n", ""), ("$0,", ""), "\n", ","),
    form(("  $cA\n", ""), ("$1 ", ""), "\n", " "),
    form(("", "\n  $cA"), ("$d | ", ""), "\n", " "),
    form(("  $c1\n", ""), ("$A ", " $A"), "\n", " "),
    form(BARE, ("Row $1: ", ""), "\n", " "),
    form(BARE, ("$1. ", ""), "\n", ""),
    form(BARE, ("$1) ", ""), "\n", ""),
    form(("{\"id\": 7, \"grid\": [", "]}"), ("[", "]"), ", ", ", "),
    form(("{\n  \"grid\": [\n", "\n  ]\n}"), ("    [\n      ", "\n    ]"), ",\n", ",\n      "),
    form(("[", "]"), ("'", "'"), ", ", ""),
    form(("rows = [\n", "\n]"), ("  \"", "\","), "\n", ""),
    form(("[", "]"), ("['", "']"), ", ", "', '"),
    form(("String s =\n", ";"), ("  \"", "\\n\""), " +\n", ""),
    form(("grid:\n", ""), ("  - [", "]"), "\n", ", "),
    form(("\\begin{pmatrix}\n", "\n\\end{pmatrix}"), BARE, " \\\\\n", " & "),
    form(("| $cA |\n|$-\n", ""), ("| ", " |"), "\n", " | "),
    form(("+$+\n", "\n+$+"), ("| ", " |"), "\n+$+\n", " | "),
    form(("┌$=┐\n", "\n└$=┘"), ("│", "│"), "\n", " "),
    form(("<table>\n", "\n</table>"), ("<tr><td>", "</td></tr>"), "\n", "</td><td>"),
    form(BARE, ("[", "]"), "\n", "]["),
    form(BARE, ("\x1b[33m", "\x1b[0m"), "\n", " "),
];

/// Dark, lit, and the third colour.
pub type Symbols = [&'static str; 3];

const DIGITS: Symbols = ["0", "1", "2"];

/// With the flag that each needs.
pub const SYMBOLS: [(Symbols, &str); 13] = [
    (DIGITS, ""),
    ([".", "#", ""], ""),
    ([".", "*", ""], ""),
    (["O", "X", ""], ""),
    (["-", "x", ""], ""),
    (["⬛", "🟨", ""], ""),
    (["#", "O", ""], "--lit O"),
    (["w", "b", ""], "--lit b"),
    (["0.", "1.", ""], ""),
    (["0.000000e+00", "1.000000e+00", ""], ""),
    (["False", "True", ""], ""),
    (["off", "on", ""], ""),
    (["asleep", "awake", ""], "--lit awake"),
];

/// Whether anyone would print these symbols so.
pub fn suits(symbols: Symbols, form: &Form) -> bool {
    let is_long = symbols[0].chars().count() > 1;
    let is_digits = symbols == DIGITS;
    let is_plain = form.all == BARE && form.row == BARE
        || form.row.1.contains(']') && !form.row.1.contains('#');
    match form.cell {
        // A bullet is then one more cell.
        _ if form.row.0 == "- " && symbols.iter().any(|symbol| ["-", "*"].contains(symbol)) => {
            false
        }
        " & " => is_digits,
        "" | "][" => !is_long,
        _ => {
            symbols[0] != "asleep" || is_plain && form.between != " / " && !form.cell.contains('\n')
        }
    }
}

fn check(flags: &str, text: &str, expected: &[String]) -> Vec<String> {
    let reading = Reading::of(flags, text);
    assert!(
        reading.error.is_none() && reading.texts() == expected,
        "{flags}\n{text}\n{reading:?}"
    );
    reading.notes
}

#[test]
fn squares_read_back_in_every_form_with_no_size_given() {
    let rng = &mut Rng::new(1);
    for form in &FORMS {
        for (symbols, flags) in SYMBOLS.into_iter().filter(|pair| suits(pair.0, form)) {
            for side in [3, 4, 5, 5, 7, 9, 12] {
                let grids = [0; 3].map(|_| Grid::random(side, side, 2, rng));
                if form.row.0 == ",," && grids.iter().any(|grid| !grid.cells.contains(&0)) {
                    // Its margins may as well be dark cells.
                    continue;
                }
                let count = 1 + usize::from(rng.below(3));
                let texts: Vec<String> = grids[..count]
                    .iter()
                    .map(|grid| grid.print(symbols, form))
                    .collect();
                let between =
                    ["\n\n", "\nThe next\n", "\n\n=======\n\n"][usize::from(rng.below(3))];
                let expected: Vec<String> =
                    grids[..count].iter().map(|grid| grid.text(2)).collect();
                let notes = check(flags, &texts.join(between), &expected);
                // Nothing is guessed here.
                if side == 5 && matches!(symbols[1], "1" | "#" | "True") {
                    assert!(notes.is_empty(), "{texts:?}: {notes:?}");
                }
            }
        }
    }
}

#[test]
fn oblongs_and_three_colours_read_back_in_every_form() {
    let rng = &mut Rng::new(2);
    for form in &FORMS {
        for (width, height) in [(7, 5), (5, 7), (6, 5), (3, 8), (10, 4), (6, 6), (5, 5)] {
            for colours in [2, 3] {
                let mut grid = Grid::random(width, height, colours, rng);
                grid.cells[width + 1] = colours as u8 - 1;
                let (text, expected) = (grid.print(DIGITS, form), [grid.text(colours)]);
                check(
                    &format!("--board {width}x{height} --colours {colours}"),
                    &text,
                    &expected,
                );
                if (width, height, colours) != (6, 6, 2) {
                    check("", &text, &expected);
                }
            }
        }
    }
}

#[test]
fn every_size_reads_back_from_lines_slashes_and_arrays() {
    let rng = &mut Rng::new(3);
    let sides = [1, 2, 3, 4, 9, 16, 25, 100];
    for (width, height) in sides
        .into_iter()
        .flat_map(|width| sides.map(|height| (width, height)))
    {
        let grid = Grid::random(width, height, 2, rng);
        for form in [0, 1, 3, 4, 17, 21].map(|index| &FORMS[index]) {
            for (symbols, _) in &SYMBOLS[..2] {
                check(
                    &format!("--board {width}x{height}"),
                    &grid.print(*symbols, form),
                    &[grid.text(2)],
                );
                if width == height && (width != 2 || form.cell.is_empty()) {
                    check("", &grid.print(*symbols, form), &[grid.text(2)]);
                }
            }
        }
    }
}

#[test]
fn long_files_are_given_out_as_they_come() {
    let rng = &mut Rng::new(4);
    let cases = [
        (0, 0, "\n", ""),
        (0, 1, "\n\n", ""),
        (0, 0, "\n-----\n", ""),
        (0, 4, "\n-----\n", "--dashes rules"),
        (0, 4, "\n", ""),
        (17, 0, ",\n", ""),
        (32, 0, "\n", ""),
        (36, 1, "\n", ""),
    ];
    for (form, symbols, between, flags) in cases {
        let grids: Vec<Grid> = (0..5000).map(|_| Grid::random(5, 5, 2, rng)).collect();
        let texts: Vec<String> = grids
            .iter()
            .map(|grid| grid.print(SYMBOLS[symbols].0, &FORMS[form]))
            .collect();
        let (mut reader, mut boards) = (super::reader(flags), Vec::new());
        for line in text_input::Lines::new(texts.join(between).as_bytes()) {
            reader.feed(&line.unwrap()).unwrap();
        }
        boards.extend(reader.take_boards());
        assert!(boards.len() > 2500, "{form} {between:?}");
        reader.finish().unwrap();
        boards.extend(reader.take_boards());
        let is_same = boards
            .iter()
            .map(|board| &board.cells)
            .eq(grids.iter().map(|grid| &grid.cells));
        assert!(is_same, "{form} {between:?}");
    }
}
