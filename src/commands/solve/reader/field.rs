//! Cuts text into fields, and tells cells from words.

use super::symbol::{Symbol, alphabet, is_cell};

/// What comes before a field. Of those on a line, the strongest may part rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Comma,
    Semicolon,
    Bar,
    Slash,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Cell(Symbol),
    /// A cell for each character.
    Cells,
    /// Rows between slashes.
    Board,
    /// A name that ends in a colon or an equals sign.
    Name,
    Word,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub text: &'a str,
    pub sort: Sort,
    pub gap: Gap,
}

impl Field<'_> {
    pub fn is_cells(&self) -> bool {
        matches!(self.sort, Sort::Cell(_) | Sort::Cells)
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        match self.sort {
            Sort::Cells => self.text.chars().count(),
            _ => 1,
        }
    }

    /// Its place among labels that count, with letters far from numbers.
    pub fn ordinal(&self) -> Option<i32> {
        match *self.text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(i32::from(letter) - 1000),
            _ => {
                let number = self.text.strip_suffix('.').unwrap_or(self.text);
                number
                    .parse()
                    .ok()
                    .filter(|_| is_integer(number) && number.len() <= 3)
            }
        }
    }
}

pub fn is_integer(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Counted only as far as four.
fn different(characters: impl Iterator<Item = char>) -> usize {
    let mut seen = heapless::Vec::<char, 4>::new();
    for character in characters {
        if !seen.contains(&character) && seen.push(character).is_err() {
            break;
        }
    }
    seen.len()
}

/// The commonest delimiter, which alone has empty fields, and whether `&` is one.
fn delimiter(text: &str) -> (char, bool) {
    let count = |byte| text.bytes().filter(|&other| other == byte).count();
    let mut counts = [b'\t', b'&', b'|', b';', b','].map(|byte| (count(byte), byte));
    // An ampersand parts LaTeX's digits, and is otherwise a symbol like any other.
    let is_latex = counts[1].0 > 0 && text.contains(['0', '1']);
    counts[1].0 *= usize::from(is_latex);
    // Tabs beside another delimiter only lay it out.
    counts[0].0 *= usize::from(counts[1..].iter().all(|&(count, _)| count < 2));
    let most = counts.iter().max_by_key(|(count, _)| count);
    (most.map_or(',', |&(_, byte)| byte as char), is_latex)
}

pub fn split(text: &str) -> Vec<Field<'_>> {
    let (delimiter, is_latex) = delimiter(text);
    let mut fields = Vec::with_capacity(text.len().min(32));
    let (mut start, mut gap) = (0, Gap::Space);
    // The delimiter that began this field, and whether anything is in it yet.
    let (mut opener, mut is_filled) = (None, false);
    for (at, character) in text.char_indices().chain([(text.len(), '\n')]) {
        let strength = match character {
            ',' => Gap::Comma,
            '\t' if delimiter == '\t' => Gap::Comma,
            '&' if is_latex => Gap::Comma,
            ';' => Gap::Semicolon,
            '|' => Gap::Bar,
            '"' | '\'' => Gap::Space,
            _ if character.is_whitespace() => Gap::Space,
            _ => continue,
        };
        if start < at {
            gap = add_word(&text[start..at], gap, &mut fields);
            is_filled = true;
        }
        start = at + character.len_utf8();
        if strength > Gap::Space || character == '\n' {
            let sides = [opener, Some(character)].map(|side| side == Some(delimiter));
            // A bar at either end is the frame.
            if !is_filled && (sides == [true; 2] || sides.contains(&true) && delimiter != '|') {
                let (text, sort) = ("", Sort::Cell(Symbol::EMPTY));
                fields.push(Field { text, sort, gap });
                gap = Gap::Space;
            }
            (opener, is_filled) = (Some(character), false);
        }
        gap = gap.max(strength);
    }
    find_names(&mut fields);
    find_remark(&mut fields);
    find_strange_cells(&mut fields);
    fields
}

/// Adds the fields of some text that has no spaces or delimiters. Gives the gap after them.
fn add_word<'a>(mut word: &'a str, mut gap: Gap, fields: &mut Vec<Field<'a>>) -> Gap {
    let mut add = |text, sort| {
        let gap = std::mem::replace(&mut gap, Gap::Space);
        fields.push(Field { text, sort, gap });
    };
    if let &[byte] = word.as_bytes()
        && byte != b'/'
    {
        add(word, Sort::Cell(Symbol::of(byte as char)));
        return gap;
    }
    // Emoji as chat programs spell them: `:bulb::black_circle:`.
    if let Some(names) = word
        .strip_prefix(':')
        .and_then(|rest| rest.strip_suffix(':'))
        && names
            .split("::")
            .all(|name| name.len() > 2 && !name.contains(':'))
        && names.contains(char::is_alphabetic)
    {
        names
            .split("::")
            .for_each(|name| add(name, Sort::Cell(Symbol::word(name))));
        return gap;
    }
    if let Some(at) = word.find([':', '='])
        && word[..at].ends_with(char::is_alphanumeric)
        && !word[at + 1..].contains([':', '='])
    {
        add(&word[..=at], Sort::Name);
        word = &word[at + 1..];
    }
    if word.starts_with("//") || matches!(word, "/*" | "*/") {
        add(word, Sort::Word);
    } else if let Some(board) = board(word) {
        add(board, Sort::Board);
    } else {
        for (index, part) in word.split('/').enumerate() {
            if index > 0 {
                gap = Gap::Slash;
            }
            if !part.is_empty() {
                let (text, sort) = classify(part);
                fields.push(Field { text, sort, gap });
                gap = Gap::Space;
            }
        }
    }
    gap
}

/// The rows between slashes that `word` is, even if mistyped: a title would hide the mistake.
fn board(word: &str) -> Option<&str> {
    let width = word.split('/').find(|row| !row.is_empty())?.chars().count();
    // The end of a sentence.
    let word = match word.char_indices().next_back() {
        Some((end, mark @ ('.' | '?' | '!')))
            if !word[..end].contains(mark)
                && word.rsplit('/').next()?.chars().count() == width + 1 =>
        {
            &word[..end]
        }
        _ => word,
    };
    let rows = || word.split('/').filter(|row| !row.is_empty());
    // After one cell, the slashes are between cells, or between rows that have spaces in them.
    if Symbol::whole(rows().next()?).is_some() && rows().count() == 2 || width == 1 {
        return None;
    }
    let letters = || word.chars().filter(|&c| c != '/');
    let (all, cells) = (letters().count(), letters().filter(|&c| is_cell(c)).count());
    let wide = rows().filter(|row| row.chars().count() >= 3).count();
    let is_even = rows().all(|row| row.chars().count() == width);
    let is_board = match rows().count() {
        ..2 => false,
        _ if wide < 2 => is_even && cells == all,
        2 => is_even && cells == all || different(letters()) <= 2,
        _ => 2 * cells > all || different(letters()) <= 3,
    };
    is_board.then_some(word)
}

fn classify(word: &str) -> (&str, Sort) {
    if let Some(symbol) = Symbol::whole(word) {
        return (word, Sort::Cell(symbol));
    }
    let is_binary = |text: &str| text.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    if let Some(bits) = word
        .strip_prefix("0b")
        .filter(|bits| bits.len() > 1 && is_binary(bits))
    {
        return (bits, Sort::Cells);
    }
    let bare = word.strip_suffix('.').unwrap_or(word);
    if bare.len() > 2 && is_binary(bare) && bare.contains('0') && bare.contains('1') {
        return (bare, Sort::Cells);
    }
    let is_cells = word.chars().all(is_cell);
    // A small number that is not made of cells is a label, or one value.
    if is_integer(bare) && bare.len() <= 3 && !is_cells {
        return (bare, Sort::Cell(Symbol::word(bare)));
    }
    // `#12` and `10x10` are made of cells, but no board's.
    let is_number = word
        .strip_prefix('#')
        .is_some_and(|rest| is_integer(rest) && rest.contains(['1', '2']));
    let is_size = word
        .split_once('x')
        .is_some_and(|(one, _)| is_integer(one) && !one.starts_with('0'));
    (
        word,
        if is_cells && !is_number && !is_size {
            Sort::Cells
        } else {
            Sort::Word
        },
    )
}

/// Marks `b =` and `"row 1":`, and the number in `row 1 #..#`.
fn find_names(fields: &mut [Field]) {
    let is_sign = |field: &Field| matches!(field.text, "=" | ":" | ":=" | "=>" | "->" | "<-");
    for at in 1..fields.len() {
        let name = fields[at - 1].text;
        let is_once = || !fields[at + 1..].iter().take(2).any(is_sign) && at <= 3;
        if is_sign(&fields[at])
            && name.ends_with(char::is_alphanumeric)
            && (fields[at - 1].sort == Sort::Word || name.len() <= 3 && is_once())
        {
            fields[at - 1].sort = Sort::Name;
            fields[at].sort = Sort::Name;
        } else if is_integer(fields[at].text)
            && name.eq_ignore_ascii_case("row")
            && fields[at].gap == Gap::Space
        {
            fields[at].sort = Sort::Name;
        }
    }
}

/// Marks the sign that begins a comment after some cells.
fn find_remark(fields: &mut [Field]) {
    let is_sign = |pair: &[Field]| {
        matches!(pair[0].text, "#" | "%" | "--") && matches!(pair[1].sort, Sort::Word | Sort::Name)
    };
    let Some(at) = fields.windows(2).position(is_sign) else {
        return;
    };
    let is_used = fields[..at]
        .iter()
        .any(|field| field.text == fields[at].text);
    if !is_used && (at == 0 || fields[at - 1].text != ".") {
        fields[at].sort = Sort::Word;
    }
}

/// Words are cells if the line, but for a label, has nothing else and only two of them; and so are
/// their letters if there are only two of those.
fn find_strange_cells(fields: &mut [Field]) {
    let name = fields.iter().rposition(|field| field.sort == Sort::Name);
    let fields = &mut fields[name.map_or(0, |at| at + 1)..];
    let labels =
        usize::from(fields.len() > 1 && (fields[0].ordinal().is_some() || fields[0].text == "-"));
    for skipped in 0..=labels {
        let fields = &mut fields[skipped..];
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let has = |sort| filled().any(|field| field.sort == sort);
        if !has(Sort::Word)
            || has(Sort::Board)
            || filled().any(|field| super::text::size(field.text).is_some())
        {
            return;
        }
        let first = filled().next().map_or("", |field| field.text);
        let letters = || filled().flat_map(|field| field.text.chars());
        let (count, kinds) = (filled().count(), different(letters()));
        let is_even = filled().all(|field| field.text.chars().count() == first.chars().count());
        let is_repeated = count > 1 && kinds > 1 && filled().all(|field| field.text == first);
        let is_few = kinds <= 2 || letters().all(|c| ".0RGrg".contains(c));
        if is_even && is_few && !is_repeated && first.chars().count() >= 3 {
            let words = fields.iter_mut().filter(|field| field.sort == Sort::Word);
            return words.for_each(|field| field.sort = Sort::Cells);
        }
        let words: Vec<Symbol> = filled().map(|field| Symbol::word(field.text)).collect();
        // In `r1 0 0 0` the word is a label.
        let is_known =
            |field: &Field| matches!(field.sort, Sort::Cell(cell) if cell.shade().is_some());
        let is_label =
            filled().skip(1).all(is_known) && first.contains(|c: char| c.is_ascii_digit());
        if count >= 3 && !has(Sort::Cells) && !is_label && alphabet(&words).len() <= 2 {
            let words = fields
                .iter_mut()
                .filter(|field| !matches!(field.sort, Sort::Cell(_)));
            return words.for_each(|field| field.sort = Sort::Cell(Symbol::word(field.text)));
        }
    }
}
