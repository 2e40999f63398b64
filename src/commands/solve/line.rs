//! What one line of input holds.

/// The fewest cells in a row of any board. Fewer, as in `#1` or `10.`, are a heading.
const NARROWEST: usize = 3;
/// The most cells in a row of any board, and one for a slip.
const WIDEST: usize = 7;

/// The cells of a row, as typed, but in upper case.
pub type Row = Vec<char>;

pub enum Content {
    Blank,
    /// Text that is no part of a board, unless it is a mistyped row.
    Title(Title),
    /// One row, or several between slashes.
    Rows(Vec<Row>),
    /// A board beyond doubt, with this fault.
    Faulty(String),
}

pub struct Title {
    /// Why it is not a row.
    pub reason: String,
    /// Its number of symbols, if a row could have that many.
    pub width: Option<usize>,
}

/// Whether `symbol` is a lit cell or a dark one, if it is a cell.
pub fn is_lit(symbol: char) -> Option<bool> {
    match symbol {
        '#' | '1' | 'X' => Some(true),
        '.' | '0' | 'O' | '-' => Some(false),
        _ => None,
    }
}

/// What a spreadsheet puts between fields.
fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '[' | ']' | '|')
}

/// A row of a numeric matrix, saved as `1.0` and `0.0` or as `1.00e+00` and `0.00e+00`.
fn decimals(text: &str) -> Option<Row> {
    let fields = text.split(|character| is_delimiter(character) || is_padding(character));
    let cell = |field: &str| {
        let is_decimal = field.len() >= 3 && field.starts_with(['0', '1']) && field.contains('.');
        match field.parse().ok().filter(|_| is_decimal)? {
            0.0 => Some('0'),
            1.0f64 => Some('1'),
            _ => None,
        }
    };
    let row: Row = fields
        .filter(|field| !field.is_empty())
        .map(cell)
        .collect::<Option<_>>()?;
    (row.len() >= NARROWEST).then_some(row)
}

fn symbols(text: &str) -> Row {
    if let Some(row) = decimals(text) {
        return row;
    }
    let mut row = Row::new();
    for character in text.chars() {
        match character {
            // Word processors make these of three full stops and of a hyphen.
            '…' => row.extend(['.'; 3]),
            '–' => row.push('-'),
            'x' | 'o' => row.push(character.to_ascii_uppercase()),
            _ if is_delimiter(character) || is_padding(character) => {}
            _ => row.push(character),
        }
    }
    row
}

pub fn read(text: &str) -> Content {
    let rows: Vec<Row> = text
        .split('/')
        .map(symbols)
        .filter(|row| !row.is_empty())
        .collect();
    let total = rows.iter().map(Vec::len).sum();
    let mut strangers = rows
        .iter()
        .flatten()
        .filter(|&&symbol| is_lit(symbol).is_none());
    let title = |reason| {
        Content::Title(Title {
            reason,
            width: Some(total).filter(|total| (NARROWEST..=WIDEST).contains(total)),
        })
    };
    if let Some(stranger) = strangers.next() {
        let reason = format!("{stranger:?} is not a cell (lit is #, 1 or X; dark is ., 0, O or -)");
        return if is_mistyped_board(&rows, total, 1 + strangers.count()) {
            Content::Faulty(reason)
        } else {
            title(reason)
        };
    }
    match &rows[..] {
        [] => Content::Blank,
        [row] if total < NARROWEST || is_rule(row) => {
            title(format!("no board has rows of {total}"))
        }
        _ if text.split('/').any(has_empty_cell) => {
            Content::Faulty("a cell is empty; write dark cells as ., 0, O or -".into())
        }
        _ => Content::Rows(rows),
    }
}

/// A line of dashes or hashes too long to be a row, as goes under a title or between boards.
fn is_rule(row: &Row) -> bool {
    row.len() > WIDEST
        && ['-', '#']
            .iter()
            .any(|rule| row.iter().all(|symbol| symbol == rule))
}

/// A whole board on one line would vanish without trace if it were taken for a title, so this
/// leans towards calling it a board, short of dates and such titles as `Easy/Hard`.
fn is_mistyped_board(rows: &[Row], total: usize, strangers: usize) -> bool {
    let row_like = rows
        .iter()
        .filter(|row| (NARROWEST..=WIDEST).contains(&row.len()))
        .count();
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    let whole_rows = rows
        .iter()
        .filter(|row| row.len() >= NARROWEST && row.iter().all(|&symbol| is_lit(symbol).is_some()))
        .count();
    (row_like >= 2 && (whole_rows > 0 || 2 * strangers < total))
        || (row_like >= 3 && is_even)
        || (total >= 16 && strangers <= 2)
}

/// A spreadsheet that leaves dark cells empty would read as a smaller, brighter board.
fn has_empty_cell(row: &str) -> bool {
    let is_empty: Vec<bool> = row
        .trim_matches(' ')
        .split(is_delimiter)
        .map(|field| field.chars().all(is_padding))
        .collect();
    let (Some(first), Some(last)) = (
        is_empty.iter().position(|&empty| !empty),
        is_empty.iter().rposition(|&empty| !empty),
    ) else {
        return false;
    };
    // Empty columns to one side, or around a row that spells out its dark cells, are just margins.
    let is_inset = first > 0 && last + 1 < is_empty.len();
    (is_inset || is_empty[first..last].contains(&true))
        && symbols(row)
            .iter()
            .all(|&symbol| is_lit(symbol) == Some(true))
}
