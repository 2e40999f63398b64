//! Undoes what word processors, terminals and markup do to a line.

use std::borrow::Cow;

/// Markup for rows and cells, and the punctuation that means the same.
const MARKUP: [(&str, &str); 18] = [
    ("\\\\", ";"),
    ("\\hline", " "),
    ("\\r\\n", ";"),
    ("\\n", ";"),
    ("\\/", "/"),
    ("\\#", "#"),
    ("<br>", ";"),
    ("<br/>", ";"),
    ("<br />", ";"),
    ("<table>", "["),
    ("</table>", "]"),
    ("<tr>", "["),
    ("</tr>", "]"),
    ("<td>", " "),
    ("</td>", ","),
    ("<pre>", " "),
    ("</pre>", " "),
    ("&nbsp;", " "),
];

pub fn tidy(text: &str) -> Cow<'_, str> {
    if !text.contains(|c| matches!(c, '\x1b' | '\\' | '<' | '\u{80}'..)) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            // A terminal's colour code ends at a letter.
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '…' => plain.push_str("..."),
            '–' | '−' | '‐' | '‑' => plain.push('-'),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '│' | '┃' | '║' | '┆' | '┊' => plain.push('|'),
            // The pieces of tall brackets.
            '⎛'..='⎭' => plain.push(' '),
            // These choose how an emoji looks, or make a key of a digit.
            '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => {}
            // The full-width forms of ASCII.
            '！'..='～' => plain.extend(char::from_u32(character as u32 - 0xfee0)),
            _ if character.is_whitespace() && character != '\t' => plain.push(' '),
            _ => plain.push(character),
        }
    }
    for (markup, meaning) in MARKUP {
        if plain.contains(markup) {
            plain = plain.replace(markup, meaning);
        }
    }
    plain.into()
}

/// `"# #"` as `"#.#"`, if the strings on the line are of one length, and of one symbol and spaces.
pub fn dot_spaces(text: &str) -> Option<String> {
    let quote = ['"', '\''].into_iter().find(|&c| text.contains(c))?;
    let strings = || text.split(quote).skip(1).step_by(2);
    let length = strings().next()?.len();
    let lit = strings().flat_map(str::chars).find(|&c| c != ' ');
    let is_drawn =
        |string: &str| string.len() == length && string.chars().all(|c| c == ' ' || Some(c) == lit);
    // In `"# # #"` the spaces may only part the cells.
    let is_telling = |string: &str| {
        string.contains(' ') && (length < 5 || string.split(' ').any(|cell| cell.len() != 1))
    };
    let is_picture = length >= 3
        && lit.is_none_or(|lit| "#*xX@".contains(lit))
        && strings().all(is_drawn)
        && strings().any(is_telling);
    let dotted = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => format!("\"{}\"", part.replace(' ', ".")),
    };
    is_picture.then(|| text.split(quote).enumerate().map(dotted).collect())
}

/// `[x][ ][x]` as `|x| |x|`.
pub fn unbox_cells(text: &str) -> Option<String> {
    let mut rest = text.trim();
    let (mut row, mut count) = (String::new(), 0);
    while !rest.is_empty() {
        let (cell, after) = rest.strip_prefix(['[', '('])?.split_once([']', ')'])?;
        if cell.is_empty() || cell.trim().chars().count() > 1 {
            return None;
        }
        row.extend(["|", cell]);
        (rest, count) = (after.trim_start(), count + 1);
    }
    (count > 1).then(|| row + "|")
}
